"""From the JSON form to `Log`s. Every key is understood or reported."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, BinaryIO

from pydantic import ValidationError

from notation.diagnostics import Diagnostic, ReadCode, UnreadableError
from notation.json.assembly import assemble
from notation.json.loading import load
from notation.json.mistakes import Mistake, causes, version_mistake
from notation.json.models import Game
from notation.json.source import JsonSource
from notation.json.stream import pieces
from notation.json.text import JsonText
from notation.log import Log
from notation.text.decoding import decode
from notation.text.names import Names
from notation.text.parser import TextSource
from notation.words import quoted

_MOST_PROBLEMS = 20
_MOST_MISTAKES = 2000
_MOST_EVENTS = 500_000
_LONG_GAME = 1_000_000


def json_games(stream: BinaryIO, name: str) -> Iterator[Callable[[], Log]]:
    """The games of a JSON or JSON Lines file, each to be parsed by a call that can be pickled.

    Raises `UnreadableError` if the file is not text or has no games.
    """
    count = 0
    for count, piece in enumerate(pieces(decode(stream)), 1):
        yield (
            partial(_read_game, piece, name, count)
            if isinstance(piece, JsonText)
            else partial(_no_game, piece, name)
        )
    if not count:
        help = 'write one game a line, or `{"version": 1, "games": [...]}`'
        raise UnreadableError(ReadCode.MISSING_HEADER, "there is no game in this file", help=help)


def _no_game(problem: Diagnostic, name: str) -> Log:
    return Log(TextSource(name, Names()), problem.line, problems=[problem])


def _round_names(data: Any) -> list[str]:
    rounds = data.get("rounds") if isinstance(data, dict) else None
    names = (
        [each.get("round") if isinstance(each, dict) else None for each in rounds]
        if isinstance(rounds, list)
        else []
    )
    return [
        str(name) if type(name) in (int, str) and re.fullmatch(r"\w{1,9}", str(name)) else f"#{position}"
        for position, name in enumerate(names, 1)
    ]


def _other_format(data: Any) -> Mistake | None:
    if not isinstance(data, dict):
        return None
    if mistake := version_mistake(data.get("version")):
        return Mistake(("version",), *mistake)
    if "verdict" in data and "diagnostics" in data:
        return Mistake((), "this is a report of `upcard check`, not a game", "give the game that was checked")
    if not data.keys() & {"game", "players", "rounds"}:
        keys = f"its first key is {quoted(next(iter(data)))}" if data else "it is empty"
        help = "a game has `game`, `players` and `rounds`; `upcard schema log` describes it"
        return Mistake((), f"this object is not a game: {keys}", help, ReadCode.MISSING_HEADER)
    return None


def _start_of(value: Any) -> Any:
    """A JSON value with its long lists cut short."""
    if isinstance(value, list):
        return [_start_of(item) for item in value[:_MOST_MISTAKES]]
    return {key: _start_of(item) for key, item in value.items()} if isinstance(value, dict) else value


def _validated(source: JsonSource) -> Game | list[Mistake]:
    text = source.json.text
    data, objects, hidden = load(text)
    if objects > _MOST_EVENTS:
        return [Mistake((), f"this game has more than {_MOST_EVENTS:,} events", code=ReadCode.TOO_LARGE)]
    source.rounds = _round_names(data)
    if mistakes := list(hidden):
        return mistakes
    if mistake := _other_format(data):
        return [mistake]
    try:
        if len(text) > _LONG_GAME:  # a mistake that is made a million times over would fill the memory
            Game.model_validate(_start_of(data))
        return Game.model_validate(data)
    except ValidationError as error:
        return causes(error.errors(include_url=False)[:_MOST_MISTAKES])


def _read_game(text: JsonText, name: str, position: int) -> Log:
    source = JsonSource(name, text, position)
    try:
        game = _validated(source)
        log, mistakes = (Log(source, text.line), game) if isinstance(game, list) else assemble(game, source)
        log.problems += _diagnostics(source, mistakes)
    except RecursionError:  # the text was parsed before, but from another depth of the stack
        message = "the JSON is nested too deeply to be a game"
        return _no_game(Diagnostic.at(text.place(0), message, code=ReadCode.SYNTAX), name)
    return log


def _diagnostics(source: JsonSource, mistakes: list[Mistake]) -> list[Diagnostic]:
    """An exporter makes one mistake many times over, so each is reported once, with its count."""
    counts = Counter(mistake.message for mistake in mistakes)
    firsts = {mistake.message: mistake for mistake in reversed(mistakes)}
    problems = []
    for message, count in list(counts.items())[:_MOST_PROBLEMS]:
        least = "at least " if len(mistakes) >= _MOST_MISTAKES / 2 else ""
        again = f" ({least}{count:,} times in this game)" if count > 1 else ""
        problems.append(source.diagnostic(firsts[message]._replace(message=message + again)))
    return sorted(problems, key=lambda problem: (problem.line, problem.column))
