"""start.py under a Python that is too old for upcard. Shell scripts stand in for the other Pythons."""

import ast
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from start import OLDEST

ROOT = Path(__file__).parents[1]
AS_PYTHON_3_9 = (
    "import runpy, sys; sys.version_info = (3, 9, 18); runpy.run_path('start.py', run_name='__main__')"
)
TOO_OLD = "exit 1"
BROKEN_SHIM = "echo 'command not found' >&2; exit 127"
NEW_ENOUGH = """
PATH=/usr/bin:/bin
case "$1 $2" in
  "-m venv")
    echo "made by $0"
    if [ "$4" = --clear ]; then rm -r "$3"; fi
    mkdir -p "$3/bin"
    touch "$3/pyvenv.cfg"
    for program in python pip upcard; do cp "$0" "$3/bin/$program"; done;;
  -*) ;;
  *) echo "ran ${0##*/} $*";;
esac
"""

needs_a_shell = pytest.mark.skipif(os.name == "nt", reason="the stand-ins are shell scripts")


@pytest.fixture
def checkout(tmp_path):
    for file in "start.py", "pyproject.toml":
        shutil.copy(ROOT / file, tmp_path)
    return tmp_path


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def old_environment(folder):
    script(folder / "bin/python", TOO_OLD)
    script(folder / "bin/pip", TOO_OLD)
    (folder / "pyvenv.cfg").touch()
    return script(folder / "bin/leftover", "")


def start(checkout):
    path = os.pathsep.join(str(checkout / folder) for folder in ("shims", "missing", "bin"))
    call = [sys.executable, "-c", AS_PYTHON_3_9, "rules"]
    return subprocess.run(call, cwd=checkout, env=os.environ | {"PATH": path}, capture_output=True, text=True)


def test_start_has_no_syntax_or_annotation_that_python_3_6_refuses():
    tree = ast.parse((ROOT / "start.py").read_text("utf-8"), feature_version=(3, 6))
    hints = [getattr(node, field, None) for node in ast.walk(tree) for field in ("annotation", "returns")]
    assert {type(hint) for hint in hints if hint} == {ast.Name, ast.Constant}


def test_start_asks_for_the_python_that_the_project_requires():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["requires-python"] == ">={}.{}".format(*OLDEST)


@needs_a_shell
def test_an_old_python_finds_a_newer_one_behind_a_shim_that_fails(checkout):
    script(checkout / "shims/python3.12", BROKEN_SHIM)
    script(checkout / "shims/python3", TOO_OLD)
    script(checkout / "bin/python3.12-config", NEW_ENOUGH)
    script(checkout / "bin/python3.11", NEW_ENOUGH)
    newest = script(checkout / "bin/python3.12", NEW_ENOUGH)
    done = start(checkout)
    assert (done.returncode, done.stdout) == (0, f"made by {newest}\nran upcard rules\n")
    assert "not found" not in done.stderr


@needs_a_shell
def test_without_a_newer_python_start_says_which_it_needs_and_removes_nothing(checkout):
    script(checkout / "shims/python3.12", BROKEN_SHIM)
    leftover = old_environment(checkout / ".venv")
    done = start(checkout)
    assert (done.returncode, leftover.exists()) == (1, True)
    assert "upcard needs Python 3.11 or newer. This is 3.9," in done.stderr


@needs_a_shell
def test_an_environment_that_is_set_up_needs_no_python_on_the_path(checkout):
    python = script(checkout / "bin/python3.11", NEW_ENOUGH)
    start(checkout)
    python.unlink()
    done = start(checkout)
    assert (done.stdout, done.stderr) == ("ran upcard rules\n", "")


@needs_a_shell
def test_an_environment_of_an_old_python_is_made_anew(checkout):
    script(checkout / "bin/python3.11", NEW_ENOUGH)
    leftover = old_environment(checkout / ".venv")
    assert start(checkout).stdout.endswith("ran upcard rules\n")
    assert not leftover.exists()


@needs_a_shell
def test_an_environment_whose_python_is_gone_is_made_anew(checkout):
    python = script(checkout / "bin/python3.11", NEW_ENOUGH)
    start(checkout)
    (checkout / ".venv/bin/python").unlink()
    assert start(checkout).stdout == f"made by {python}\nran upcard rules\n"


@needs_a_shell
def test_an_old_environment_that_is_only_linked_to_is_left_alone(checkout):
    script(checkout / "bin/python3.11", NEW_ENOUGH)
    leftover = old_environment(checkout / "elsewhere")
    (checkout / ".venv").symlink_to(checkout / "elsewhere")
    done = start(checkout)
    assert (done.returncode, leftover.exists(), "Remove the link" in done.stderr) == (1, True, True)
