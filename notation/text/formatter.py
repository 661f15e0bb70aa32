"""Writes a game as a log, and makes sure that the log says the same."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from notation import events as e
from notation.diagnostics import Diagnostic, UpcardError
from notation.log import Line, Log, Round
from notation.text.reader import read_text
from notation.text.writer import blocks, write_line, write_log
from notation.words import quoted

UNWRITABLE = "unwritable"

_SPACES = re.compile(r"[\s\x00]+")
_BREAK = re.compile(r"[\n\r\x00]")


class UnwritableError(UpcardError):
    """A line of a game would mean something else in a log."""

    def __init__(self, problem: Diagnostic) -> None:
        super().__init__(problem.message)
        self.problem, self.help = problem, problem.help


def _one_line(text: str) -> str:
    return _SPACES.sub(lambda spaces: " " if _BREAK.search(spaces[0]) else spaces[0], text)


def _fitted_text(text: str) -> str:
    return _one_line(text).replace("#", "＃").strip()


def _fitted_event(event: e.Event) -> e.Event:
    if isinstance(event, e.Note):
        return e.Note(text=_fitted_text(event.text))
    if isinstance(event, e.Tag):
        return e.Tag(key=_fitted_text(event.key), value=_fitted_text(event.value))
    return event


def fitted_line(line: Line) -> Line:
    if line.player is None:
        line = line._replace(events=tuple(map(_fitted_event, line.events)))
    return line._replace(comment=_one_line(line.comment)) if line.comment else line


def fitted(log: Log) -> tuple[Log, list[Diagnostic]]:
    """The game with free text that a log can hold, and a warning for each line that had to change.

    JSON and score sheets may have a line break or a `#` in a tag or a note.
    """
    rounds = [Round(fitted_line(each.heading), list(map(fitted_line, each.lines))) for each in log.rounds]
    fit = replace(log, header=list(map(fitted_line, log.header)), rounds=rounds)
    message = "a log cannot hold this text as it is: a line break is written as a space, and `#` as `＃`"
    return fit, [
        Diagnostic.at(log.source.place(before), message, code=UNWRITABLE, severity="warning")
        for before, after in zip(log.lines(), fit.lines(), strict=True)
        if before != after
    ]


def _meaning(line: Line | None) -> object:
    return line and (line.player, line.events, line.comment and line.comment.rstrip())


def _written_lines(log: Log) -> Iterator[Line]:
    return (line for block in blocks(log) for line in block if line.events or line.comment is not None)


def _understood(log: Log) -> Iterator[Line]:
    """The reader makes up a heading for a first round whose own it cannot read."""
    refused = {problem.line for problem in log.problems if problem.severity == "error"}
    return (line for line in log.lines() if line.number not in refused)


def format_log(log: Log) -> str:
    """The game in the written spelling. Raises `UnwritableError` unless that reads back as the same game."""
    text = write_log(log)
    read_back = (line for each in read_text(text) for line in _understood(each))
    last = log.header[0]
    for line, reread in zip_longest(_written_lines(log), read_back):
        last = line or last
        if _meaning(line) != _meaning(reread):
            raise UnwritableError(_unwritable(log, last))
    return text


def _unwritable(log: Log, line: Line) -> Diagnostic:
    is_tag = any(isinstance(event, e.Tag) for event in line.events)
    help = "give the tag another name" if is_tag else "shorten it, or rename a player whose name misleads"
    message = f"{quoted(write_line(line), 60)} would mean something else in a log, or could not be read"
    return Diagnostic.at(log.source.place(line), message, code=UNWRITABLE, help=help)
