"""Imports go one way, and each native library has one door."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
LAYERS = ["dicts", "lm", "profiles", "engine", "benchmarks", "frontends"]
SOURCES = [path for layer in LAYERS for path in (ROOT / layer).rglob("*.py")]
# Inside a layer: a module may import those that come earlier.
RANKS = {
    "engine": ["input", "options view", "conversion", "learning completion", "editing", "engine", "__init__"],
    "profiles": ["entry", "storage", "profile", "shortcuts user_model forgetting", "adapter", "exchange", "__init__"],
}


def modules_imported(path):
    """Each as a list of names: from the top of the checkout, or of an outside package."""
    package = path.relative_to(ROOT).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else ()
            yield [*base, *(node.module or node.names[0].name).split(".")]


def imports_of(path):
    return [module[0] for module in modules_imported(path)]


def test_imports_go_one_way():
    for path in SOURCES:
        layer = path.relative_to(ROOT).parts[0]
        assert not {"shunshou", *LAYERS[LAYERS.index(layer) + 1 :]} & set(imports_of(path)), path


@pytest.mark.parametrize("layer", RANKS)
def test_imports_go_one_way_inside_a_layer(layer):
    rank = {name: at for at, names in enumerate(RANKS[layer]) for name in names.split()}
    for path in (ROOT / layer).rglob("*.py"):
        own = path.relative_to(ROOT / layer).parts[0].removesuffix(".py")
        for module in modules_imported(path):
            if module[0] == layer and len(module) > 1:
                assert module[1] == own or rank[module[1]] < rank[own], (path, module)
    assert len(list((ROOT / layer).glob("*.py"))) <= 8


def test_front_ends_use_the_public_names_alone():
    for path in (ROOT / "frontends").rglob("*.py"):
        for module in modules_imported(path):
            assert module[0] != "profiles", path
            assert module[0] != "engine" or len(module) == 1, path


@pytest.mark.parametrize("library", ["kenlm", "marisa_trie", "sqlite_utils"])
def test_a_native_library_is_imported_in_one_place(library):
    assert sum(library in set(imports_of(path)) for path in SOURCES) == 1


def test_every_folder_of_code_is_installed():
    assert [path for path in SOURCES if not (path.parent / "__init__.py").exists()] == []


def test_typing_loads_no_slow_library(tmp_path):
    program = (
        "import sys; before = set(sys.modules); from shunshou.engine import Engine\n"
        "assert Engine(profile=sys.argv[1]).convert_keys('su3cl3') == '你好'\n"
        "print(*sys.modules.keys() - before)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program, tmp_path / "new"], text=True, cwd=tmp_path).split()
    assert "kenlm" in loaded
    assert not {"numpy", "sqlite_utils", "click", "rich", "opencc", "hashlib", "typing"} & set(loaded)
