"""From paths to games, one at a time."""

import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from importlib.resources import files
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from notation.diagnostics import ReadCode, UnreadableError
from notation.events import Action, Cut, HouseRule, Scores
from notation.log import Log
from notation.text.chunks import chunks
from notation.text.decoding import decode, peek, preview
from notation.text.reader import read_chunk, read_text, unreadable
from replay.rules.games import Game, with_rules
from replay.sources.kinds import LOG_SUFFIXES, SUFFIXES, FileKind, is_event_table, kind_of, shows_play
from replay.sources.settings import AS_WRITTEN, Pending, Settings
from replay.sources.sheets.findings import SheetCode

STANDARD_INPUT = "-"
SAMPLE = "sample:"
SOURCE_FAULTS = (SheetCode.CONTRADICTION.value,)
"""The codes of faults that a reader finds in a game that it can read."""

_NO_GAME = (ReadCode.MISSING_HEADER, SheetCode.NOT_A_SHEET, SheetCode.STORY)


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
    for path in map(str, paths):
        has_games = False
        for name in file_names([path]):
            found = _found(shown_name(name), partial(open_file, name), settings)
            may_be_other = name != path and Path(name).suffix.lower() not in LOG_SUFFIXES
            for pending in _if_any(name, found, settings) if may_be_other else found:
                has_games = True
                yield pending
        if not has_games:
            yield _failure(shown_name(path), ReadCode.CANNOT_OPEN, "this folder has no games in it")


def _if_any(name: str, found: Iterator[Pending], settings: Settings) -> Iterator[Pending]:
    """The games of a file in a folder, which may hold other things too."""
    first = list(islice(found, 2))
    if len(first) != 1 or not (reason := _why_no_game(first[0]())):
        yield from chain(first, found)
    elif settings.passed_over:
        settings.passed_over(shown_name(name), reason)


def _why_no_game(log: Log) -> str | None:
    is_empty = log.game is None and not log.players
    return next((each.message for each in log.problems if each.code in _NO_GAME and is_empty), None)


def is_a_file(shown: str) -> bool:
    """Whether a source's name is a path."""
    return shown != shown_name(STANDARD_INPUT) and not shown.startswith(SAMPLE)


def shown_name(name: str) -> str:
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
    if is_event_table(sample):
        message = "this is a table of events from `upcard convert`, which is not read back"
        raise UnreadableError(SheetCode.NOT_A_SHEET, message, help="give the games that it was made from")
    kind = kind_by_content(sample, name, settings)
    if kind == "json":
        from notation.json.reader import json_games

        return json_games(stream, name)
    if kind == "sheet":
        from replay.sources.sheets.reader import sheet_games

        return sheet_games(stream, name, settings)
    if kind == "note":
        return _notes(stream, name, settings)
    return (partial(read_chunk, chunk, name) for chunk in chunks(decode(stream)))


def kind_by_content(sample: bytes, name: str = "", settings: Settings = AS_WRITTEN) -> FileKind:
    """`kind_of`, with a closer look at what starts like a log."""
    kind = kind_of(name, sample)
    return "note" if kind == "log" and not shows_play(sample) and _is_a_note(sample, name, settings) else kind


def _notes(stream: BinaryIO, name: str, settings: Settings) -> Iterator[Pending]:
    from replay.sources.notes.reader import note_games

    return note_games(stream, name, settings)


def _is_a_note(sample: bytes, name: str, settings: Settings) -> bool:
    """A note may start with `game:` and `players:` too. Read as a log, it would lose its scores."""
    logs = read_text(preview(sample))
    lines = [line for log in logs for round_ in log.rounds for line in round_.lines]
    if any(isinstance(event, Action | Scores) for line in lines for event in line.events):
        return False
    is_notation = any(log.readable and (log.rounds or log.find(Cut) or log.find(HouseRule)) for log in logs)
    if is_notation or not re.search(r"\d.*\d", preview(sample), re.DOTALL):
        return False
    if name.lower().endswith(LOG_SUFFIXES) and not all(log.readable for log in logs):
        return False
    notes = [pending() for pending in _notes(io.BytesIO(sample), name, settings)]
    return any(note.readable if logs[0].readable else note.players for note in notes)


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
