"""Compiles the hot modules with Cython: each .py that has a .pxd beside it. All else is in pyproject.toml.

Without a C compiler, or with SHUNSHOU_PURE=1, the same files run uncompiled.
"""

import compileall
import os
import shutil
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import BaseError, CCompilerError

LAYERS = [Path(name) for name in ("dicts", "lm", "profiles", "engine", "benchmarks", "frontends")]
PACKAGES = sorted(path.parent for layer in LAYERS for path in layer.rglob("__init__.py"))
DECLARATIONS = sorted(path for package in PACKAGES for path in package.glob("*.pxd"))
# Without `binding`, which gives functions their signatures, a module is a quarter smaller. Public ones turn it on.
DIRECTIVES = {"annotation_typing": False, "auto_pickle": False, "binding": False, "cpow": True, "language_level": 3}
# Cython's own support code, such as typed memoryviews. Most modules would otherwise carry 110 KB of it each.
SHARED = "shunshou.dicts._cython_support"


class BuildWithoutThisFile(build_py):
    """The checkout is the package `shunshou`, but this file is no module of it."""

    def find_package_modules(self, package, package_dir):
        return [
            found for found in super().find_package_modules(package, package_dir) if found[:2] != ("shunshou", "setup")
        ]


class BuildAllOrNothing(build_ext):
    """Compiled modules reach into each other's objects, so a mix of compiled and plain ones cannot work."""

    def run(self):
        if self.inplace:  # an editable install: installers compile only what they copy, and start-up doubles without
            for layer in LAYERS:
                compileall.compile_dir(layer, quiet=1)
        try:
            if os.environ.get("SHUNSHOU_PURE") != "1":
                return super().run()
        except (BaseError, CCompilerError) as error:
            self.warn(f"Shunshou will run uncompiled: {error}")
        for extension in self.extensions:
            Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            Path(self.build_lib, self.get_ext_filename(extension.name)).unlink(missing_ok=True)
        self.extensions = []
        return None

    def build_extensions(self):
        from Cython.Build import cythonize
        from Cython.Compiler.Options import get_directive_defaults

        # No compiled object is part of a cycle. This directive has no effect in a .pxd, and a .py cannot import it.
        get_directive_defaults()["no_gc"] = True

        # Cython finds a module's declarations by its full name, so it needs a folder called shunshou.
        stage = Path(self.build_temp, "source")
        for declaration in DECLARATIONS:
            folder = stage / "shunshou" / declaration.parent
            folder.mkdir(parents=True, exist_ok=True)
            for package in (folder, *folder.parents[: len(declaration.parts) - 1]):
                (package / "__init__.py").touch()
            shutil.copy2(declaration, folder)
            shutil.copy2(declaration.with_suffix(".py"), folder)
        probe = stage / "probe.c"  # fail now, rather than after translating everything
        probe.write_text("#include <Python.h>\n")
        self.compiler.compile([str(probe)], self.build_temp)
        sources = [str(stage / "shunshou" / path.with_suffix(".py")) for path in DECLARATIONS]
        translated = cythonize(
            [*sources, Extension(SHARED, [str(stage / "_cython_support.c")])],
            include_path=[str(stage)],
            compiler_directives=DIRECTIVES,
            shared_utility_qualified_name=SHARED,
            quiet=True,
        )
        for extension in self.extensions:
            extension.sources = next(other.sources for other in translated if other.name == extension.name)
            level = "-O3" if extension.name.endswith(".network") else "-O2"  # only its loops gain from vectorising
            extension.extra_compile_args = [level, "-g0"] if self.compiler.compiler_type == "unix" else []
        self.parallel = os.cpu_count()
        super().build_extensions()


setup(
    packages=["shunshou"] + [".".join(["shunshou", *package.parts]) for package in PACKAGES],
    ext_modules=[
        Extension(".".join(["shunshou", *path.with_suffix("").parts]), [str(path.with_suffix(".py"))])
        for path in DECLARATIONS
    ]
    + [Extension(SHARED, [])],
    cmdclass={"build_ext": BuildAllOrNothing, "build_py": BuildWithoutThisFile},
)
