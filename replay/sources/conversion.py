"""From games of any source to the text of another form."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Literal

from notation.diagnostics import Diagnostic
from notation.events import Event, GameName, HouseRule
from notation.grid.events import write_events
from notation.json.writer import write_document, write_lines
from notation.log import Line, Log
from notation.text.formatter import UnwritableError, fitted, format_log
from replay.rules.games import Game
from replay.rules.presets import preset_named, slug

OutputForm = Literal["json", "jsonl", "rummy", "csv"]

Tell = Callable[[str, Diagnostic], None]
"""Hears of each problem, with the name of its file. A game with an error is left out."""


def _respelt_event(event: Event) -> Event:
    if isinstance(event, GameName):
        return GameName(name=preset_named(event.name))
    if isinstance(event, HouseRule):
        return HouseRule(name=slug(event.name), value=event.value)
    return event


def respelt(game: Game) -> Log:
    """A readable game's log, with the written names of its game and options, and all its house rules."""
    log = game.log
    added = [
        Line(log.header[-1].number, None, (HouseRule(name=name, value=" ".join(value.split())),))
        for name, value in game.house[len(log.find(HouseRule)) :]
    ]
    lines = [line._replace(events=tuple(map(_respelt_event, line.events))) for line in log.header + added]
    return replace(log, header=lines)


def _readable(games: Iterable[Game], tell: Tell) -> Iterator[Log]:
    for game in games:
        for problem in game.log.problems:
            tell(game.log.source.name, problem)
        if game.rules is not None:
            yield respelt(game)


def _as_logs(logs: Iterable[Log], tell: Tell) -> Iterator[str]:
    gap = ""
    for log in logs:
        fit, warnings = fitted(log)
        for warning in warnings:
            tell(log.source.name, warning)
        try:
            text = format_log(fit)
        except UnwritableError as error:
            tell(log.source.name, error.problem)
        else:
            yield gap + text
            gap = "\n"


def convert(games: Iterable[Game], form: OutputForm, tell: Tell) -> Iterator[str]:
    """The text of the games, in pieces of about one game. Illegal games are converted like any other."""
    logs = _readable(games, tell)
    if form == "rummy":
        return _as_logs(logs, tell)
    if form == "csv":
        return write_events(logs)
    return write_document(logs) if form == "json" else write_lines(logs)
