#!/usr/bin/env python3
"""Sets upcard up in `.venv` beside this file, then runs it.

python3 start.py              audit a sample game and show its scores
python3 start.py web          build the app for the phone, and serve it
python3 start.py test [ARGS]  run the tests
python3 start.py lint         run Ruff, mypy, the check of the import layers, and Biome and tsc on the app
python3 start.py bench [ARGS] run the benchmarks
python3 start.py ARGS         run `upcard ARGS`
"""

# The `python3` that runs this file may be as old as 3.6, so it keeps to that syntax and quotes newer types.

import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
OLDEST = (3, 11)


def run(program: str, *arguments: str, folder: "Path | None" = ROOT) -> None:
    """Runs a program of the environment, and stops if it fails."""
    status = subprocess.call([str(PROGRAMS / program), *arguments], cwd=folder)
    if status:
        sys.exit(status)


def is_new_enough(python: "list[str]") -> bool:
    """Runs it to find out, since a version manager's shim can be on the path and yet fail."""
    question = f"import sys; sys.exit(sys.version_info < {OLDEST})"
    quiet = subprocess.DEVNULL
    try:
        return subprocess.call([*python, "-c", question], stdin=quiet, stdout=quiet, stderr=quiet) == 0
    except OSError:
        return False


def pythons_on_the_path() -> "list[list[str]]":
    """The command of each, in the order of the path, and within a folder the newest first."""
    commands = [["py", "-3"]] if os.name == "nt" else []
    for folder in os.get_exec_path():
        files = sorted(
            Path(folder).glob("python*"), key=lambda file: (len(file.name), file.name), reverse=True
        )
        commands += [
            [str(f.absolute())] for f in files if re.fullmatch(r"python(3(\.\d+)?)?(\.exe)?", f.name)
        ]
    return commands


def find_python() -> "list[str]":
    """The command of a Python that can run upcard: this one, if it can."""
    if sys.version_info >= OLDEST:
        return [sys.executable]
    for python in pythons_on_the_path():
        if is_new_enough(python):
            return python
    needed, running = (".".join(map(str, version[:2])) for version in (OLDEST, sys.version_info))
    sys.exit(f"upcard needs Python {needed} or newer. This is {running}, and none on the path is new enough.")


def make_environment() -> None:
    """Makes `.venv`, unless there is one with pip and a Python that can run upcard."""
    is_usable = is_new_enough([str(PYTHON)])
    if is_usable and any(PROGRAMS.glob("pip*")):
        return
    command = [*find_python(), "-m", "venv", str(ENVIRONMENT)]
    if not is_usable and (ENVIRONMENT / "pyvenv.cfg").exists():
        if ENVIRONMENT.is_symlink():  # what it leads to may serve other projects
            sys.exit(
                f"{ENVIRONMENT} links to an environment whose Python is too old or gone. Remove the link."
            )
        print("Its Python is too old or gone, so it is made anew.", file=sys.stderr)
        command.append("--clear")
    if subprocess.call(command):
        sys.exit("Cannot make an environment. On Debian or Ubuntu, install python3-venv.")


def install(extra: str = "") -> None:
    """Installs the project, unless this `pyproject.toml` was installed from this folder before."""
    stamp = ENVIRONMENT / f"installed-{extra or 'upcard'}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up {ENVIRONMENT} ...", file=sys.stderr)
    make_environment()
    project = f".[{extra}]" if extra else "."
    run("python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", project)
    run("python", "-m", "compileall", "-q", "notation", "replay", "upcard")  # as pip does for other installs
    for installed in stamp, ENVIRONMENT / "installed-upcard":
        installed.write_text(wanted)


def main(arguments: "list[str]") -> None:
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
        run("python", "-m", "replay.web.lint")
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
