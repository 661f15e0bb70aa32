"""An install outside the checkout has everything: the grammar, the presets, the samples and the pages."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.commands import ENVIRONMENT

ROOT = Path(__file__).parents[1]
FOLDERS = {
    "notation": "notation",
    "replay": "replay",
    "grammars": "notation/grammars",
    "samples": "replay/samples",
}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in "pyproject.toml", "README.md":
        shutil.copy(ROOT / file, source)
    build = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "dist", "."]
    subprocess.run(build, cwd=source, check=True)
    return zipfile.ZipFile(next((source / "dist").glob("*.whl")))


def test_the_wheel_holds_every_file(wheel):
    expected = {
        f"{inside}/{file.relative_to(ROOT / folder).as_posix()}"
        for folder, inside in FOLDERS.items()
        for file in (ROOT / folder).rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }
    assert {name for name in wheel.namelist() if ".dist-info" not in name} == expected
    assert "replay/py.typed" in expected


def test_the_wheel_checks_a_sample(wheel, tmp_path):
    wheel.extractall(tmp_path)
    program = "import replay.cli.app as app, replay.samples as s; print(app.__file__, s.__file__); app.main()"
    call = [sys.executable, "-c", program, "check", "sample:shanghai"]
    done = subprocess.run(call, cwd=tmp_path, env=ENVIRONMENT, capture_output=True, text=True, check=True)
    assert done.stdout.count(str(tmp_path)) == 2
    assert "legal" in done.stdout
