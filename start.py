#!/usr/bin/env python3
"""Sets upcard up in `.venv` beside this file, then runs it.

python3 start.py              audit a sample game and show its scores
python3 start.py test [ARGS]  run the tests
python3 start.py lint         run Ruff, mypy and the check of the import layers
python3 start.py bench [ARGS] run the benchmarks
python3 start.py ARGS         run `upcard ARGS`
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def run(program: str, *arguments: str, folder: Path | None = ROOT) -> None:
    """Runs a program of the environment, and stops if it fails."""
    if status := subprocess.call([str(PROGRAMS / program), *arguments], cwd=folder):
        sys.exit(status)


def install(extra: str = "") -> None:
    """Installs the project, unless this `pyproject.toml` was installed from this folder before."""
    stamp = ENVIRONMENT / f"installed-{extra or 'upcard'}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up {ENVIRONMENT} ...", file=sys.stderr)
    if not any(PROGRAMS.glob("pip*")):
        try:
            venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"Cannot make an environment ({error}). On Debian or Ubuntu, install python3-venv.")
    project = f".[{extra}]" if extra else "."
    run("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", project)
    run("python", "-m", "compileall", "-q", "notation", "replay")  # as pip does for any other install
    for installed in stamp, ENVIRONMENT / "installed-upcard":
        installed.write_text(wanted)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("upcard needs Python 3.11 or newer.")
    command, rest = arguments[:1], arguments[1:]
    if command == ["test"]:
        install("test")
        run("python", "-m", "pytest", *(rest or ["-q", "-n", "auto"]))
    elif command == ["lint"]:
        install("lint")
        run("ruff", "check", ".")
        run("ruff", "format", "--check", ".")
        run("mypy")
        run("lint-imports")
    elif command == ["bench"]:
        install("bench")
        run("python", "-m", "tests.benchmarks", *rest)
    elif arguments:
        install()
        run("upcard", *arguments, folder=None)
    else:
        install()
        run("upcard", "check", "sample:five-crowns")
        print(flush=True)
        run("upcard", "score", "sample:five-crowns")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
