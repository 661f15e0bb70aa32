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
from notation.text.decoding import peek, preview
from replay.sources.kinds import is_event_table, kind_of
from replay.sources.paths import file_names, open_file
from replay.views.terminal.problems import print_text, say

Content = Literal["a log", "games as JSON", "a table of events", "a page"]

STANDARD_OUTPUT = "-"

_OUR_PAGE = re.compile(
    r"\s*<!doctype html>.*Content-Security-Policy\" content=\"default-src 'none';", re.DOTALL
)
_GAME = re.compile(r'"game"\s*:\s*"')
_OTHERS = {"json": "other JSON", "sheet": "a score sheet"}
_IN_MEMORY = 1 << 20


class Output:
    """A file that may be written, or standard output."""

    def __init__(self, name: str, content: Content, inputs: Iterable[str | None], force: bool) -> None:
        """Raises `UpcardError` or `OSError` if something would be lost. No work need be done to find out."""
        self.name, path = name, Path(name)
        if name != STANDARD_OUTPUT and path.is_file():
            if any(_is_read_as(path, each) for each in file_names(filter(None, inputs))):
                raise UpcardError(f"{name} is also being read by this command; write to another file")
            check_writable(path)
        self.is_standard = name == STANDARD_OUTPUT or _is_open_as(path, sys.stdout)
        if (
            not (self.is_standard or force)
            and path.is_file()
            and (held := _held(path)) not in (None, content)
        ):
            raise UpcardError(
                f"{name} holds {held}, and is not replaced by {content}; choose another name, or add --force"
            )

    def write(self, pieces: Iterable[str]) -> None:
        """A file is replaced once all the pieces have come."""
        if self.is_standard:
            print_text(pieces)
            return
        with replacing(self.name) as stream:
            stream.writelines(piece.encode() for piece in pieces)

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
        return stream is not None and os.path.samestat(path.stat(), os.fstat(stream.fileno()))
    return False


def _is_read_as(path: Path, name: str) -> bool:
    if Path(name).exists() and not Path(name).is_file():  # opening a pipe would use it up
        return False
    with suppress(OSError, UnreadableError), open_file(name) as stream:
        return _is_open_as(path, stream)
    return False


def _held(path: Path) -> str | None:
    """What a file holds, by its content alone. `None` if it is empty."""
    with path.open("rb") as stream:
        sample, _ = peek(stream)
    start, kind = preview(sample), kind_of("", sample)
    if not start.strip() and len(sample) == path.stat().st_size:
        return None
    if _OUR_PAGE.match(start):
        return "a page"
    if is_event_table(sample):
        return "a table of events"
    if kind == "json" and _GAME.search(start) and not re.search(r'"(?:verdict|file)"\s*:', start):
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
