"""From `Log`s to the JSON form, a game at a time."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from notation import events as e
from notation.cards import Rank, spelling
from notation.log import Line, Log, Round
from notation.safe import safe_json
from notation.text.writer import remembered

VERSION = 1

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode

_FIELDS: dict[type[e.Event], Callable[[Any], dict[str, object]]] = {
    e.Dealer: lambda x: {"player": x.name},
    e.Upcard: lambda x: {"cards": [x.card]},
    e.Scores: lambda x: {"points": dict(x.points)},
    e.Totals: lambda x: {"points": dict(x.points)},
    e.BuyCounts: lambda x: {"counts": dict(x.counts)},
    e.Winner: lambda x: {"players": x.names},
    e.Swap: lambda x: {"cards": [x.card], "wild": x.wild} | _given({"on": x.on, "meld": x.meld}),
    e.Buy: lambda x: _given({"cards": [x.card], "penalty": x.penalty}),
}
"""The keys of the events whose fields are not their keys."""


class _Indents(NamedTuple):
    """What stands before a game's keys, its rounds and their events."""

    key: str
    round: str
    event: str


_ONE_LINE = _Indents("", "", "")
_INDENTED = _Indents("\n    ", "\n      ", "\n        ")


def write_document(logs: Iterable[Log]) -> Iterator[str]:
    """The pieces of `{"version": 1, "games": [...]}`, with an event a line. No games give no pieces."""
    opening = f'{{"version": {VERSION}, "games": ['
    before = opening
    for log in logs:
        yield f"{before}\n  {_game(log, {}, _INDENTED)}"
        before = ","
    if before != opening:
        yield "\n]}\n"


def write_lines(logs: Iterable[Log]) -> Iterator[str]:
    """The lines of JSON Lines, a game each."""
    return (_game(log, {"version": VERSION}, _ONE_LINE) + "\n" for log in logs)


def move_events(line: Line) -> list[dict[str, Any]]:
    """The events of a line that is in no log yet."""
    written = map(json.loads, _events([line], _players([line.player] if line.player else [])))
    return [{key: value for key, value in event.items() if key != "line"} for event in written]


def _players(names: Iterable[str]) -> dict[str | None, str]:
    """What stands for each in an event."""
    return {None: "", **{name: f'"player": {_encode(name)}, ' for name in names}}


def _given(fields: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in fields.items() if value is not None}


def _with_marks(value: object) -> object:
    """A card of unknown suit gets its question mark."""
    if isinstance(value, list | tuple):
        return [_with_marks(each) for each in value]
    return spelling(value) if isinstance(value, Rank) else value


@remembered
def _halves(event: e.Event) -> tuple[str, str]:
    """What stands before an event's player, and what stands between that and its line."""
    fields = _given(vars(event))
    kind = fields.pop("type")
    if type(event) in _FIELDS:
        fields = _FIELDS[type(event)](event)
    if not isinstance(event, e.Show | e.Hold):
        fields = {key: _with_marks(value) for key, value in fields.items()}
    return f'{{"type": "{kind}", ', f"{_encode(fields)[1:-1]}, " if fields else ""


def _events(lines: list[Line], players: dict[str | None, str]) -> list[str]:
    written = []
    for number, player, events, _, comment in lines:
        who, end = players[player], f'"line": {number}}}'
        for event in events:
            before, after = _halves(event)
            written.append(f"{before}{who}{after}{end}")
        if comment is not None and events:
            written[-1] = f'{written[-1][:-1]}, "comment": {_encode(comment.rstrip())}}}'
        elif comment is not None:
            written.append(_encode({"type": "comment", "text": comment.rstrip(), "line": number}))
    return written


def _joined(items: list[str], indent: str) -> str:
    return indent + ("," + (indent or " ")).join(items) + indent[:-2] if items else ""


def _round(round_: Round, players: dict[str | None, str], indents: _Indents) -> str:
    name, comment = round_.start.name, round_.heading.comment
    heading = _given({"round": name, "line": round_.heading.number, "comment": comment and comment.rstrip()})
    return f'{_encode(heading)[:-1]}, "events": [{_joined(_events(round_.lines, players), indents.event)}]}}'


def _line_of(kind: type[e.Event], log: Log) -> int:
    line = log.line_of(kind)
    return line.number


def _header(log: Log) -> dict[str, object]:
    return {
        "game": log.game,
        "line": _line_of(e.GameName, log),
        "players": log.players,
        "players_line": _line_of(e.Players, log),
        "rules": [{"name": x.name, "value": x.value, "line": at.number} for at, x in log.find(e.HouseRule)],
        "tags": [{"name": x.key, "value": x.value, "line": at.number} for at, x in log.find(e.Tag)],
        "cut": [
            {"player": name, "cards": [_with_marks(card)], "line": at.number}
            for at, cut in log.find(e.Cut)
            for name, card in cut.cards
        ],
        "comments": [
            {"text": at.comment.rstrip(), "line": at.number} for at in log.header if at.comment is not None
        ],
    }


def _game(log: Log, first: dict[str, object], indents: _Indents) -> str:
    players = _players(log.players)
    keys = [f'"{key}": {_encode(value)}' for key, value in (first | _header(log)).items()]
    rounds = [_round(round_, players, indents) for round_ in log.rounds]
    return safe_json(
        "{" + _joined([*keys, f'"rounds": [{_joined(rounds, indents.round)}]'], indents.key) + "}"
    )
