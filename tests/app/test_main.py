import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

QT_WATCHING_MAIN = """
import atexit, sys
atexit.register(lambda: print("Qt" * ("PySide6" in sys.modules), file=sys.stderr, end=""))
from phrasescope_app.main import main
main()
"""


def run(*arguments, **environment):
    program = [sys.executable, "-c", QT_WATCHING_MAIN, *arguments]
    return subprocess.run(program, capture_output=True, env=os.environ | environment, check=True)


def test_results_are_utf8_whatever_the_code_page(tmp_path):
    (tmp_path / "v.txt").write_text("tea 1 0\n茶 1 0.1\n", "utf-8")
    printed = run("neighbours", tmp_path / "v.txt", "tea", "--json", PYTHONIOENCODING="cp1252").stdout
    assert json.loads(printed.decode("utf-8"))["neighbours"][0]["word"] == "茶"


def test_errors_are_utf8_too(tmp_path):
    with pytest.raises(subprocess.CalledProcessError) as raised:
        run("info", tmp_path / "茶.txt", PYTHONIOENCODING="cp1252")
    assert "茶.txt: there is no such file" in raised.value.stderr.decode("utf-8")


def test_a_folder_given_for_a_file_is_called_one(cli, tmp_path):
    (tmp_path / "a.txt").write_text("tea 1 0\n")
    (tmp_path / "b.csv").mkdir()
    assert "b.csv: this is a folder" in cli("evaluate", tmp_path / "a.txt", tmp_path / "b.csv").err
    assert "b.csv: this is a folder" in cli("parse", tmp_path / "b.csv", tmp_path / "a.txt").err


def test_chinese_arguments_are_read_under_an_ascii_locale(tmp_path):
    (tmp_path / "词.txt").write_text("tea 1 0\n茶 1 0.1\n", "utf-8")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert run("neighbours", tmp_path / "词.txt", "茶", **ascii_only).stdout.startswith(b"tea")


@pytest.mark.skipif(sys.platform != "linux", reason="needs names of any bytes, and /dev/full")
def test_a_name_that_is_not_utf8_and_a_full_disk_give_no_traceback(tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9.txt")
    path.write_text("tea 1 0\n")
    assert json.loads(run("info", path, "--json").stdout)["sources"] == [path.name]
    program = [sys.executable, "-m", "phrasescope_app", "info", path]
    with Path("/dev/full").open("w") as full:
        outcome = subprocess.run(program, stdout=full, stderr=subprocess.PIPE, text=True)
    assert outcome.returncode == 1
    assert outcome.stderr == "Error: The result cannot be written: No space left on device.\n"


def test_listing_every_subcommand_imports_no_qt():
    outcome = run("--help")
    assert b"train-parser" in outcome.stdout
    assert outcome.stderr == b""


@pytest.mark.parametrize(
    ("family", "name"), [("trainers", "cbow"), ("operators", "tensor"), ("parsers", "cvg")]
)
def test_methods_lists_each_family(cli, family, name):
    assert name in cli("methods", "--json").json[family]


def test_methods_shows_one_methods_settings(cli):
    assert cli("methods", "skipgram", "--json").json["dimensions"]["default"] == 200
    assert "Choose from: skipgram" in cli("methods", "skipgrams").err


def test_the_first_neighbours_wait_for_no_trainer_parser_or_command():
    modules = ", ".join(f"phrasescope_app.{name}" for name in ("main", "launch", "views.explore.tab"))
    imported = subprocess.check_output(
        [sys.executable, "-c", f"import sys, {modules}; print(*sys.modules)"], text=True
    )
    heavy = {
        "click",
        "numba",
        "pyqtgraph",
        "scipy.sparse",
        "phrasescope.training.table",
        "phrasescope.parsing.parser",
        "phrasescope.reading.identify",
    }
    assert "phrasescope_app.window" in imported and not heavy & set(imported.split())
