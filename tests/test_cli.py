"""The command line, as a shell runs it."""

import os
import signal
import subprocess
import sys
from threading import Thread, Timer

import pytest
from shunshou.engine import Engine
from shunshou.frontends.settings import default_profile

SHUNSHOU = [sys.executable, "-m", "shunshou.frontends"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
LONG_LINE = "su3cl3" + " " * 250 + "\n"  # much input for little work


def shunshou(*arguments, data=b"", **env):
    done = subprocess.run([*SHUNSHOU, *arguments], input=data, capture_output=True, env=os.environ | env)
    out = done.stdout.decode(env.get("PYTHONIOENCODING", "utf-8"))
    return done.returncode, out.replace(os.linesep, "\n"), done.stderr.decode()


def answer(process, line):
    process.stdin.write(line.encode())
    process.stdin.flush()
    return next_line(process)


def next_line(process):
    (watchdog := Timer(60, process.kill)).start()
    line = process.stdout.readline()
    watchdog.cancel()
    return line.decode().replace(os.linesep, "\n")


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        (["convert", "su3cl3"], "你好"),
        (["convert", "ㄋㄧˇ", "ㄏㄠˇ"], "你好"),
        (["convert", "-6y3"], "兒子"),
        (["--toneless", "convert", "ㄊㄞㄨㄢ", "--simplified"], "台湾"),
        (["read", "銀行\x1b"], "ㄧㄣˊ ㄏㄤˊ \\x1b"),
    ],
)
def test_arguments(arguments, text):
    assert shunshou(*arguments) == (0, text + "\n", "")
    assert not os.path.exists(default_profile())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["convert", "你好"], "not Zhuyin"),
        (["convert", "--tonless", "su3"], "--tonless"),
        (["convert", "--layout", "dvorak", "su3"], "dvorak"),
        (["convert", "--file", "absent\x1b.txt"], "absent\\x1b.txt"),
        (["convert", __file__], "--file"),
        (["convert", "--model", "absent", "su3"], "model"),
        (["train", "-o", "unused"], "--recipe"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    status, out, err = shunshou(*arguments)
    assert status != 0 and out == "" and cause in err and err.count("\n") == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp950"])
def test_piped_lines_in_any_usual_encoding(encoding):
    assert shunshou(data="ㄋㄧˇ ㄏㄠˇ。\r\n\r\nji3".encode(encoding)) == (0, "你好。\n\n我\n", "")


def test_an_error_names_its_file_and_line(tmp_path):
    (tmp_path / "keys.txt").write_text("su3cl3\nzzz\nji3\n")
    status, out, err = shunshou("convert", "--file", tmp_path / "keys.txt")
    assert (status, out) == (1, "你好\n") and "keys.txt, line 2" in err


def test_the_usual_profile_is_used():
    with Engine(default_profile()) as engine:
        engine.add_phrase("璧鞍", "ㄅㄧˋ ㄢ")
    assert shunshou("convert", "1u40")[1] == "璧鞍\n"
    assert shunshou("convert", "1u40", "--no-profile")[1] not in ("璧鞍\n", "")


def test_many_cores_keep_the_order_and_stop_at_an_error():
    data = ((LONG_LINE + "ji3\n") * 900 + "zzz\n" + LONG_LINE * 300).encode()
    status, out, err = shunshou("convert", "--jobs", "2", data=data)
    assert (status, out) == (1, "你好\n我\n" * 900) and "line 1801" in err


def test_a_slow_pipe_is_answered_by_line_even_after_a_flood():
    with subprocess.Popen([*SHUNSHOU, "convert", "--jobs", "2"], bufsize=0, **PIPES) as process:
        assert answer(process, "ji3\n") == "我\n"
        # From a thread, since on Windows the answers overflow their pipe.
        (flood := Thread(target=process.stdin.writelines, args=[[LONG_LINE.encode() * 50] * 12])).start()
        assert {next_line(process) for _ in range(600)} == {"你好\n"}
        flood.join()
        assert answer(process, "ji3\n") == "我\n"
        if sys.platform == "win32":  # Ctrl+C can come only from a console there
            return
        process.send_signal(signal.SIGINT)
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:  # Python misses a signal that comes just as it starts to wait for input
            process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read().strip()) == (130, b"")


def test_a_closed_pipe_is_quiet():
    with subprocess.Popen([*SHUNSHOU, "convert"], **PIPES) as process:
        process.stdout.close()
        process.stdin.write(b"su3cl3\n")
        process.stdin.close()
        assert process.stderr.read() == b""


def test_narrow_output_encodings():
    assert shunshou("convert", "--simplified", "w96j0", PYTHONIOENCODING="cp950") == (0, "台\\u6e7e\n", "")
    done = subprocess.run([*SHUNSHOU, "convert", "su3"], env=os.environ | {"PYTHONIOENCODING": "ascii"}, **PIPES)
    assert done.stdout.decode() == "你" + os.linesep


def test_convert_imports_nothing_slow():
    imported = {line.split()[-1] for line in shunshou("convert", "su3", PYTHONPROFILEIMPORTTIME="1")[2].splitlines()}
    assert "click" in imported
    assert not imported & {"rich", "prompt_toolkit", "numpy", "sqlite_utils", "charset_normalizer", "multiprocessing"}


def test_version():
    status, out, _ = shunshou("--version")
    assert status == 0 and out.startswith("shunshou ")


def test_training_from_a_recipe(tmp_path):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/a.txt").write_text("妳好。妳好嗎。妳很好。", encoding="utf-8")
    (tmp_path / "texts/b.txt").write_text("only English")
    (tmp_path / "words.txt").write_text("妳 ㄋㄧˇ\n好 ㄏㄠˇ\n嗎 ㄇㄚ˙\n很 ㄏㄣˇ\n", encoding="utf-8")
    (tmp_path / "recipe.toml").write_text(
        'shipped_lexicon = false\nclasses = 8\ntexts = [{path = "texts"}]\nlists = [{path = "words.txt"}]'
    )
    status, _, err = shunshou("train", "--recipe", tmp_path / "recipe.toml", "-o", tmp_path / "model", PATH="")
    assert status == 0 and "b.txt: no Chinese text" in err and "build_binary" in err
    assert shunshou("convert", "su3cl3", "--model", tmp_path / "model")[1] == "妳好\n"
