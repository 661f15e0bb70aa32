"""The public front, and that an install of any kind has everything: grammar, presets, samples and pages."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import venv
import zipfile
from pathlib import Path

import pytest

import upcard
from replay import api
from tests import commands

ROOT = Path(__file__).parents[1]
INSTALLED_AS = {
    "upcard": "upcard",
    "notation": "notation",
    "replay": "replay",
    "grammars": "notation/grammars",
    "samples": "replay/samples",
}
FOLDERS = [*INSTALLED_AS, "docs", "tests"]
FILES = ["pyproject.toml", "MANIFEST.in", "README.md", "start.py"]
UNLISTED = ["replay/new/__init__.py", "replay/new/some-data/deeper/table.unheard-of", "samples/new.txt"]
"""Files that the build must find without being told of them."""
BYTECODE = ["replay/__pycache__/stale.cpython-311.pyc", "tests/__pycache__/stale.cpython-311.pyc"]


def run(*call, cwd, **environment):
    """What a command that must succeed prints on both streams."""
    done = subprocess.run(
        list(map(str, call)), cwd=cwd, env=commands.ENVIRONMENT | environment, encoding="utf-8",
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
    )  # fmt: skip
    assert done.returncode == 0, done.stdout
    return done.stdout


def copy_of_the_project(source):
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in FILES:
        shutil.copy(ROOT / file, source)
    for file in UNLISTED + BYTECODE:
        (source / file).parent.mkdir(parents=True, exist_ok=True)
        (source / file).touch()
    return source


def files_in(folder):
    files = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    return {file.as_posix() for file in files if "__pycache__" not in file.parts}


def install(folder, *what):
    """The programs of a new environment with upcard in it, which borrows the libraries of this one."""
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    # Python ignores the .pth files of a folder that is added so, which keeps the checkout out of reach.
    Path(paths["purelib"], "libraries.pth").write_text(sysconfig.get_path("purelib"))
    programs = Path(paths["scripts"])
    offline = "--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed", "--no-compile"
    run(programs / "python", "-m", "pip", "install", *offline, *what, cwd=folder)
    return programs


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A copy of the project, with an sdist and the wheel that is built from it in `dist`."""
    source = copy_of_the_project(tmp_path_factory.mktemp("source"))
    # Setuptools would warn of PYTHONDONTWRITEBYTECODE, which is no fault of the project's.
    log = run(sys.executable, "-m", "build", "--no-isolation", cwd=source, PYTHONDONTWRITEBYTECODE="")
    (source / "build.log").write_text(log, "utf-8")
    return source


@pytest.fixture(scope="module")
def wheel(built):
    return next((built / "dist").glob("*.whl"))


@pytest.fixture(scope="module")
def from_the_wheel(wheel, tmp_path_factory):
    return install(tmp_path_factory.mktemp("environment"), wheel)


def test_the_build_gives_no_warning(built):
    lines = (built / "build.log").read_text("utf-8").splitlines()
    assert [line for line in lines if re.search(r"(?i)warning[:!]", line)] == []


def test_the_sdist_holds_every_file_and_no_bytecode(built):
    with tarfile.open(next((built / "dist").glob("*.tar.gz"))) as sdist:
        held = {member.name.partition("/")[2] for member in sdist if member.isfile()}
    expected = {*FILES, *(f"{folder}/{file}" for folder in FOLDERS for file in files_in(built / folder))}
    assert {name for name in held if ".egg-info" not in name} - {"PKG-INFO", "setup.cfg"} == expected


def test_the_wheel_holds_every_file_of_the_packages_and_no_other(built, wheel):
    expected = {
        f"{place}/{file}" for folder, place in INSTALLED_AS.items() for file in files_in(built / folder)
    }
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info" not in name} == expected
    assert {"upcard/py.typed", "notation/py.typed", "replay/py.typed"} <= expected


def assert_it_works(programs, home, cwd):
    """The script and the module check a sample, with packages that all lie under `home`."""
    script = run(programs / "upcard", "check", "sample:shanghai", cwd=cwd)
    assert ": legal" in script
    assert run(programs / "python", "-m", "upcard", "check", "sample:shanghai", cwd=cwd) == script
    for package in INSTALLED_AS.values():
        program = f"import {package.replace('/', '.')} as package; print(package.__file__)"
        assert Path(run(programs / "python", "-c", program, cwd=cwd).strip()).is_relative_to(home)


def test_an_install_from_the_wheel_works(from_the_wheel, tmp_path):
    assert_it_works(from_the_wheel, from_the_wheel.parent, tmp_path)


def test_an_install_from_the_folder_works(tmp_path):
    programs = install(tmp_path / "environment", copy_of_the_project(tmp_path / "source"))
    assert_it_works(programs, tmp_path / "environment", tmp_path)


def test_an_editable_install_works(tmp_path):
    programs = install(tmp_path / "environment", "--editable", copy_of_the_project(tmp_path / "source"))
    assert_it_works(programs, tmp_path / "source", tmp_path)


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_an_install_from_a_git_repository_works(tmp_path):
    source = copy_of_the_project(tmp_path / "source")
    author = "-c", "user.name=Ann", "-c", "user.email=ann@example.invalid"
    for command in ["init"], ["add", "."], ["commit", "--message", "Everything"]:
        run("git", *author, *command, cwd=source, GIT_CONFIG_GLOBAL=os.devnull)
    programs = install(tmp_path / "environment", f"git+{source.as_uri()}")
    assert_it_works(programs, tmp_path / "environment", tmp_path)


def test_mypy_sees_the_types_of_the_installed_names(from_the_wheel, tmp_path):
    # Under --strict a `type: ignore` that is not needed is an error, so these lines must be refused.
    program = f"""\
from typing import assert_type
import upcard
from upcard import {", ".join(api.__all__)}
game = next(upcard.read("sample:mistakes"))
assert_type(upcard.check(game), upcard.GameReport)
assert_type(next(upcard.steps(game)).line.number, int)
upcard.check("a game")  # type: ignore[arg-type]
upcard.chek(game)  # type: ignore[attr-defined]
"""
    (tmp_path / "program.py").write_text(program, "utf-8")
    python = shutil.which("python", path=from_the_wheel)
    checked = run(
        sys.executable, "-m", "mypy", "--strict", "--python-executable", python, "program.py", cwd=tmp_path
    )
    assert checked.startswith("Success")


def test_upcard_offers_the_objects_of_replay_api_and_no_others():
    assert upcard.__all__ == api.__all__
    assert [name for name in dir(upcard) if not name.startswith("_")] == api.__all__
    assert [name for name in api.__all__ if getattr(upcard, name) is not getattr(api, name)] == []
    assert not hasattr(upcard, "Settings")


def test_python_m_upcard_calls_itself_upcard(tmp_path):
    assert "Usage: upcard check " in run(sys.executable, "-m", "upcard", "check", "--help", cwd=tmp_path)


def test_python_m_upcard_loads_no_more_of_the_project_than_the_script(tmp_path):
    def loaded(*command):
        lines = run(*command, "schema", "log", cwd=tmp_path, PYTHONPROFILEIMPORTTIME="1").splitlines()
        modules = {line.rpartition("|")[2].strip() for line in lines if line.startswith("import time:")}
        return {name for name in modules if name.partition(".")[0] in INSTALLED_AS}

    by_the_script = loaded(commands.UPCARD)
    assert "replay.cli.app" in by_the_script and "replay.api" not in by_the_script
    assert loaded(sys.executable, "-m", "upcard") - by_the_script == {"upcard"}


def test_python_m_upcard_can_spawn_its_workers(tmp_path):
    starts = tmp_path / "starts"
    (tmp_path / "sitecustomize.py").write_text(
        "import multiprocessing, sys\n"
        "multiprocessing.set_start_method('spawn')\n"
        f"with open({str(starts)!r}, 'a') as file: print(sys.orig_argv, file=file)\n"
    )
    call = "check", "sample:shanghai", "sample:five-crowns", "--format", "jsonl"
    spawned = run(
        sys.executable, "-m", "upcard", *call, "--jobs", "2", cwd=tmp_path, PYTHONPATH=str(tmp_path)
    )
    assert spawned == commands.upcard(*call).stdout
    assert "spawn_main" in starts.read_text()
