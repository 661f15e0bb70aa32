"""From paths to games, one at a time."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import BinaryIO, Literal

from notation.diagnostics import ReadCode, UnreadableError
from notation.grid.reader import WORKBOOK_MARKS, WORKBOOK_SUFFIXES
from notation.log import Log
from notation.text.chunks import chunks
from notation.text.decoding import decode, peek, preview
from notation.text.reader import read_chunk, unreadable
from replay.rules.presets import House
from replay.sources.games import Game, with_rules

STANDARD_INPUT = "-"
SAMPLE = "sample:"
LOG_SUFFIXES = (".rummy",)
JSON_SUFFIXES = (".json", ".jsonl")
SHEET_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)
SUFFIXES = (*LOG_SUFFIXES, *JSON_SUFFIXES, *SHEET_SUFFIXES)

_HEADER_KEY = r"(?im)(?:^|\r)[ \t]*{}\s*:"
_ROW_OF_NUMBERS = r'(?m)[,;\t|] *"?\d+"? *(?:[,;\t|\r]|$)|\d +\d+ *\r?$'

Pending = Callable[[], Log]
"""A game that is found but not yet parsed. It can be pickled, so another process can do that."""


@dataclass(frozen=True, slots=True)
class Settings:
    """How to read what a file does not say itself."""

    house: House = ()
    game: str | None = None
    """The game of a score sheet."""
    sheet: Literal["scores", "totals"] | None = None
    """What the cells of a score sheet hold."""


AS_WRITTEN = Settings()


def read_games(paths: Iterable[str | Path], settings: Settings = AS_WRITTEN) -> Iterator[Game]:
    """The games in files, folders, samples (`sample:NAME`) or standard input (`-`).

    Never raises for a bad file: that gives one game that is unreadable.
    """
    return (with_rules(pending(), settings.house) for pending in find_games(paths, settings))


def read_bytes(data: bytes, name: str, settings: Settings = AS_WRITTEN) -> Iterator[Game]:
    """The games of a file in memory. Never raises, like `read_games`."""
    found = _found(name, lambda: nullcontext(io.BytesIO(data)), settings)
    return (with_rules(pending(), settings.house) for pending in found)


def find_games(paths: Iterable[str | Path], settings: Settings) -> Iterator[Pending]:
    for name in file_names(paths):
        yield from _found(_shown(name), partial(open_file, name), settings)


def _shown(name: str) -> str:
    """A file's name as text, also where the locale could not decode it."""
    if re.search("[\ud800-\udfff]", name):
        return os.fsencode(name).decode("utf-8", "replace")
    return "<stdin>" if name == STANDARD_INPUT else name


def _found(
    name: str, opened: Callable[[], AbstractContextManager[BinaryIO]], settings: Settings
) -> Iterator[Pending]:
    try:
        with opened() as stream:
            yield from games_in(stream, name, settings)
    except OSError as error:
        yield _failure(name, ReadCode.CANNOT_OPEN, _cause(name, error))
    except UnreadableError as error:
        yield _failure(name, error.code, str(error), error.help, getattr(error, "line", None) or 1)


def games_in(stream: BinaryIO, name: str, settings: Settings) -> Iterator[Pending]:
    """The games in one file of any kind. Raises `UnreadableError`."""
    sample, stream = peek(stream)
    kind = kind_of(name, sample)
    if kind == "json":
        from notation.json.reader import json_games

        return json_games(stream, name)
    if kind == "sheet":
        from replay.sources.sheets.reader import sheet_games

        return sheet_games(stream, name, settings)
    return (partial(read_chunk, chunk, name) for chunk in chunks(decode(stream)))


def kind_of(name: str, sample: bytes) -> Literal["log", "json", "sheet"]:
    """What a file is, by its suffix or else by its first bytes."""
    suffix, start = Path(name).suffix.lower(), preview(sample)
    if suffix in SHEET_SUFFIXES:
        return "sheet"
    if suffix in JSON_SUFFIXES:
        return "json"
    is_log = all(re.search(_HEADER_KEY.format(key), start) for key in ("game", "players"))
    if start.lstrip().startswith(("{", "[")) and not is_log:
        return "json"
    if suffix in LOG_SUFFIXES or is_log:
        return "log"
    return "sheet" if sample.startswith(WORKBOOK_MARKS) or re.search(_ROW_OF_NUMBERS, start) else "log"


def file_names(paths: Iterable[str | Path], suffixes: tuple[str, ...] = SUFFIXES) -> Iterator[str]:
    """The paths, with each folder replaced by the games in it. One without any stays, to be reported."""
    for path in map(str, paths):
        folder = Path(path)
        try:
            found = sorted(folder.rglob("*")) if path != STANDARD_INPUT and folder.is_dir() else []
        except OSError:
            found = []
        visible = [
            f for f in found if not any(p.startswith((".", "~$")) for p in f.relative_to(folder).parts)
        ]
        yield from [str(f) for f in visible if f.suffix.lower() in suffixes and not f.is_dir()] or [path]


def samples() -> dict[str, str]:
    """The file of each sample, by the sample's name."""
    names = sorted(file.name for file in files("replay.samples").iterdir())
    return {name.rpartition(".")[0]: name for name in names if name.endswith(SUFFIXES)}


def open_file(name: str) -> BinaryIO | nullcontext[BinaryIO]:
    if name == STANDARD_INPUT:
        if sys.stdin is None:
            raise UnreadableError(ReadCode.CANNOT_OPEN, "standard input is closed")
        return nullcontext(sys.stdin.buffer)
    if name.startswith(SAMPLE):
        if (file := samples().get(name.removeprefix(SAMPLE))) is None:
            message = f"there is no such sample; the samples are {', '.join(samples())}"
            raise UnreadableError(ReadCode.CANNOT_OPEN, message)
        return files("replay.samples").joinpath(file).open("rb")  # type: ignore[return-value]
    return Path(name).open("rb")


def _cause(name: str, error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return "there is no such file"
    if isinstance(error, IsADirectoryError | PermissionError) and Path(name).is_dir():
        return f"this folder has no games in it (files ending in {', '.join(SUFFIXES)})"
    return f"the file cannot be read: {(error.strerror or str(error)).lower()}"


def _failure(name: str, code: str, message: str, help: str | None = None, line: int = 1) -> Pending:
    return partial(_failed, name, code, message, help, line)


def _failed(name: str, code: str, message: str, help: str | None, line: int) -> Log:
    return unreadable(name, UnreadableError(code, message, help=help), line)
