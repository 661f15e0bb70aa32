"""Where the app is built: in the user's cache, so that an installed package stays as it is."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path

from notation.diagnostics import UpcardError

Tell = Callable[[str], None]
"""Hears of each slow step before it starts."""

_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14", "--only-binary", ":all:")
_PACKAGES = {
    "notation": "notation",
    "notation/grammars": "notation.grammars",
    "replay": "replay",
    "replay/samples": "replay.samples",
}
_NOT_IN_THE_ENGINE = ("replay/cli/", "replay/views/html/", "replay/views/terminal/", "replay/web/app/")
_LAST_LINES, _LONGEST_LINE = 30, 300


def _cache() -> Path:
    named = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return (Path(named) if named else Path.home() / ".cache") / "upcard" / "web"


def _files_of(package: str, folder: str = "") -> dict[str, Path]:
    root = Path(str(files(package))) / folder
    found = {file.relative_to(root).as_posix(): file for file in sorted(root.rglob("*")) if file.is_file()}
    return {
        name: file for name, file in found.items() if not {"__pycache__", "node_modules"} & {*name.split("/")}
    }


def _sources() -> dict[str, bytes]:
    """All that a site is made from, by its place in the workshop."""
    python = {
        f"{at}/{name}": file for at, package in _PACKAGES.items() for name, file in _files_of(package).items()
    }
    drawing = _files_of("replay.views.html", "templates/drawing")
    paths = (
        {f"python/{name}": file for name, file in python.items() if not name.startswith(_NOT_IN_THE_ENGINE)}
        | {f"src/drawing/{name}": file for name, file in drawing.items()}
        | _files_of("replay.web", "app")
    )
    return {name: file.read_bytes() for name, file in paths.items()}


def _digest(sources: dict[str, bytes], *prefixes: str) -> str:
    chosen = sorted(
        (name, hashlib.sha256(data).hexdigest())
        for name, data in sources.items()
        if name.startswith(prefixes)
    )
    return hashlib.sha256(repr(chosen).encode()).hexdigest()


class Workshop:
    def __init__(self, folder: Path, tell: Tell) -> None:
        self.folder, self._tell, self._sources = folder, tell, _sources()

    @contextmanager
    def _step(self, name: str, *inputs: str) -> Iterator[bool]:
        """Says whether a step must be done, which it need not if its inputs are those of its last success."""
        stamp, wanted = self.folder / f"{name}.done", _digest(self._sources, *inputs)
        is_due = not stamp.exists() or stamp.read_text("ascii") != wanted
        if is_due:
            stamp.unlink(missing_ok=True)
        yield is_due
        stamp.write_text(wanted, "ascii")

    def _run(self, doing: str, *command: str) -> None:
        self._tell(doing)
        done = subprocess.run(
            command, cwd=self.folder, stdin=subprocess.DEVNULL, capture_output=True, check=False
        )
        if done.returncode:
            said = (done.stdout + done.stderr).decode(errors="replace").strip().splitlines()[-_LAST_LINES:]
            raise BuildError(f"{doing} failed", [line[:_LONGEST_LINE] for line in said])

    def npm(self, doing: str, *arguments: str) -> None:
        if not (program := shutil.which("npm")):
            raise UpcardError(
                "building the app needs npm, which comes with Node.js 20.19 or newer: see https://nodejs.org"
            )
        self._run(doing, program, *arguments)

    def lay_out(self) -> None:
        """Copies the sources in, installs the tools, and generates the types."""
        from replay.web.schema import calls_schema

        for folder in "python", "scripts", "src":
            shutil.rmtree(self.folder / folder, ignore_errors=True)
        for name, data in self._sources.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(data)
        with self._step("tools", "package") as is_due:
            if is_due:
                self.npm(
                    "installing the app's tools with npm",
                    "ci",
                    "--include=dev",
                    "--ignore-scripts",
                    "--no-audit",
                    "--no-fund",
                )
        (self.folder / "calls.schema.json").write_text(json.dumps(calls_schema()), "utf-8")

    def site(self) -> Path:
        """The built site. Raises `UpcardError`."""
        with self._step("site", "") as is_due:
            if is_due or not (self.folder / "dist" / "index.html").exists():
                self.lay_out()
                self._engine()
                self.npm("bundling the app", "run", "build")
        return self.folder / "dist"

    def _engine(self) -> None:
        requirements = "python/replay/web/requirements.txt"
        with self._step("wheels", requirements) as is_due:
            if is_due:
                shutil.rmtree(self.folder / "wheels", ignore_errors=True)
                pip = sys.executable, "-m", "pip", "download", "--disable-pip-version-check", "--no-deps"
                self._run(
                    "downloading the engine's libraries with pip",
                    *pip,
                    *_PLATFORM,
                    "-d",
                    "wheels",
                    "-r",
                    requirements,
                )
        with self._step("engine", "python/", "package", "scripts/engine", "scripts/pack") as is_due:
            if is_due:
                self.npm("compiling the engine under Pyodide", "run", "engine")


class BuildError(UpcardError):
    """A tool failed. `said` is the end of its output."""

    def __init__(self, message: str, said: list[str]) -> None:
        super().__init__(message)
        self.said = said


@contextmanager
def workshop(tell: Tell) -> Iterator[Workshop]:
    """One build at a time, where the system can lock a file."""
    folder = _cache()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / "lock").open("w", encoding="ascii") as lock:
            if sys.platform != "win32":
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX)
            yield Workshop(folder, tell)
    except OSError as error:
        raise UpcardError(
            f"the app cannot be built in {folder}: {(error.strerror or str(error)).lower()}"
        ) from None
