"""One move in the JSON form: an event, a list of one player's events, or the start of a round."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from notation.diagnostics import ReadCode, UnreadableError
from notation.json.assembly import lines_of
from notation.json.loading import load
from notation.json.mistakes import Mistake, causes
from notation.json.models import Round
from notation.json.text import NotANumberError
from notation.json.values import described
from notation.log import Line
from notation.text.formatter import fitted_line
from notation.text.names import Names
from notation.text.writer import write_line

_MOST_EVENTS = 50


def read_move(move: object, names: Names) -> Line:
    """The line that it would be in a log. Raises `UnreadableError`."""
    try:
        data, _, hidden = load(json.dumps(move, default=_plain))
    except (TypeError, ValueError, RecursionError) as error:
        cause = "JSON has no `NaN` and no `Infinity`" if isinstance(error, NotANumberError) else error
        raise UnreadableError(ReadCode.SYNTAX, f"this move cannot be written as JSON: {cause}") from None
    _refuse([*hidden])
    if isinstance(data, dict) and data.get("type", "round") == "round" and data.keys() & {"round", "type"}:
        if "events" in data:
            raise UnreadableError(ReadCode.SYNTAX, "a round's events are moves of their own")
        (line,) = _lines({key: value for key, value in data.items() if key != "type"}, names)
    else:
        _, *lines = _lines({"round": 1, "events": _events(data)}, names)
        line = _joined(lines)
    line = fitted_line(line)
    return line._replace(text=write_line(line))


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"JSON has no `{type(value).__name__}`")


def _events(data: Any) -> list[Any]:
    if not isinstance(data, dict | list):
        message = f"a move is a line of the notation or a JSON event, but this is {described(data)}"
        raise UnreadableError(ReadCode.SYNTAX, message)
    if isinstance(data, list) and not 0 < len(data) <= _MOST_EVENTS:
        raise UnreadableError(ReadCode.SYNTAX, f"a move has from 1 to {_MOST_EVENTS} events")
    events = data if isinstance(data, list) else [data]
    for item in (item for item in events if not isinstance(item, dict)):
        message = f"each item of a move's list is a JSON event, but this is {described(item)}"
        raise UnreadableError(ReadCode.SYNTAX, message, help="a line of the notation stands in no list")
    return events


def _lines(round_: dict[str, Any], names: Names) -> list[Line]:
    try:
        lines, mistakes = lines_of(Round.model_validate(round_), names)
    except ValidationError as error:
        errors = error.errors(include_url=False)
        lines, mistakes = [], causes({**each, "loc": ("rounds", 0, *each["loc"])} for each in errors)
    _refuse(mistakes)
    return lines


def _joined(lines: list[Line]) -> Line:
    if len(lines) < 2:
        return lines[0] if lines else Line(0, None, ())
    if lines[0].player is None or any(line.player != lines[0].player for line in lines):
        raise UnreadableError(ReadCode.SYNTAX, "a list of events is one move only if they are one player's")
    return one_line(lines)


def one_line(lines: Sequence[Line]) -> Line:
    """One player's lines as one, without its text."""
    comments = [line.comment for line in lines if line.comment is not None]
    events = tuple(event for line in lines for event in line.events)
    return Line(0, lines[0].player, events, "", ";".join(comments) if comments else None)


def _refuse(mistakes: list[Mistake]) -> None:
    for mistake in mistakes:
        raise UnreadableError(mistake.code, mistake.message, help=mistake.help)
