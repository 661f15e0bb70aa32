"""Where `-o` and `--html` write, and what they refuse to replace."""

import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any, Literal

from notation.diagnostics import UnreadableError, UpcardError
from notation.files import check_writable, replacing
from notation.grid.reader import WORKBOOK_MARKS
from notation.text.decoding import preview
from replay.sources.kinds import is_event_table
from replay.sources.paths import file_names, kind_by_content, open_file
from replay.views.terminal.problems import print_text, say

Content = Literal["a log", "games as JSON", "a table of events", "a page"]

STANDARD_OUTPUT = "-"

_OUR_PAGE = re.compile(
    r"(?is)\s*<!doctype html>.{0,400}Content-Security-Policy\" content=\"default-src 'none'; "
    r"(?:script-src 'sha256-\S+ )?style-src 'unsafe-inline'"
)
_GAME = re.compile(r'"game"\s*:\s*"')
_PLAYERS = re.compile(r'"players"\s*:\s*\[\s*"')
_NO_GAME = re.compile(r'"(?:verdict|file|do)"\s*:\s*"')
"""The keys of a report, and of a request to `upcard referee`."""
_OTHERS = {"json": "other JSON", "sheet": "a score sheet"}
_IN_MEMORY = 1 << 20
_SAMPLE = 1 << 16


class Output:
    """A file that may be written, or standard output."""

    def __init__(self, name: str, content: Content, inputs: Iterable[str | None], force: bool) -> None:
        """Raises `UpcardError` or `OSError` if something would be lost. No work need be done to find out."""
        self.name, path = name, Path(name)
        self.is_standard = name == STANDARD_OUTPUT or _is_open_as(path, sys.stdout)
        if name == STANDARD_OUTPUT:
            return
        _check_place(name)
        if not path.is_file():
            return
        held = _held(path)
        is_passed_over = held == "a table of events"  # also where it lies in a folder of games
        if not is_passed_over and any(_is_read_as(path, each) for each in file_names(filter(None, inputs))):
            raise UpcardError(f"{name} is also being read by this command; write to another file")
        check_writable(path)
        if held not in (None, content) and not (self.is_standard or force):
            cure = "choose another name, or add --force"
            raise UpcardError(f"{name} was not written: it holds {held}, not {content}; {cure}")

    def write(self, pieces: Iterable[str]) -> None:
        """A file is replaced once all the pieces have come."""
        if self.is_standard:
            print_text(pieces)
            return
        with replacing(self.name) as stream:
            stream.writelines(pieces)

    def write_page(self, page: str, advice: str) -> None:
        self.write([page])
        if not self.is_standard:
            say(f"wrote {self.name}; {advice}")

    def write_csv(self, pieces: Iterable[str]) -> None:
        if self.is_standard:
            print_csv(pieces)
        else:
            self.write(_marked(pieces))


def print_csv(pieces: Iterable[str]) -> None:
    print_text(_marked(pieces) if _output_is_saved() else pieces)


def _is_open_as(path: Path, stream: IO[Any] | None) -> bool:
    with suppress(OSError, ValueError):
        about = path.stat()  # on Windows, devices and pipes all have the number 0
        return bool(stream and about.st_ino and os.path.samestat(about, os.fstat(stream.fileno())))
    return False


def _is_read_as(path: Path, name: str) -> bool:
    if Path(name).exists() and not Path(name).is_file():  # opening a pipe would use it up
        return False
    with suppress(OSError, UnreadableError), open_file(name) as stream:
        return _is_open_as(path, stream)
    return False


def _check_place(name: str) -> None:
    path = Path(name)
    if path.is_dir() or name.endswith(("/", os.sep)):
        raise UpcardError(f"{name or '.'} is a folder; name a file, or `-` for standard output")
    if not path.parent.is_dir():
        raise UpcardError(f"{name}: there is no folder {path.parent}")


def _held(path: Path) -> str | None:
    """What a file holds, by its content alone. `None` if it is empty."""
    with path.open("rb") as stream:
        sample = stream.read(_SAMPLE)
    start, kind = preview(sample), kind_by_content(sample)
    if not start.strip() and len(sample) < _SAMPLE:
        return None
    if _OUR_PAGE.match(start):
        return "a page"
    if is_event_table(sample):
        return "a table of events"
    if kind == "json" and _GAME.search(start) and _PLAYERS.search(start) and not _NO_GAME.search(start):
        return "games as JSON"
    if kind == "log" and re.search(r"(?i)\bgame\s*:", start):
        return "a log"
    return "something else" if sample.startswith(WORKBOOK_MARKS) else _OTHERS.get(kind, "something else")


def _output_is_saved() -> bool:
    """Whether standard output starts a file. PowerShell's `>` is a pipe, so on Windows any pipe may."""
    with suppress(OSError, ValueError):
        about = os.fstat(sys.stdout.fileno())
        if stat.S_ISREG(about.st_mode):
            return not about.st_size
        return sys.platform == "win32" and not sys.stdout.isatty()
    return False


def _marked(pieces: Iterable[str]) -> Iterator[str]:
    """Excel takes a CSV for UTF-8 only by a byte order mark. One in plain ASCII needs none."""
    rest = iter(pieces)
    with SpooledTemporaryFile(_IN_MEMORY, "w+", encoding="utf-8", newline="") as held:
        for piece in rest:
            held.write(piece)
            if not piece.isascii():
                yield "\ufeff"
                break
        held.seek(0)
        yield from chain(held, rest)
