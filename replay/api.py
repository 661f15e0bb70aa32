"""The public names of upcard. Everything else may change from one release to the next."""

import os
from collections.abc import Iterator, Mapping

from notation.cards import Card
from notation.diagnostics import Diagnostic, UpcardError
from replay.analysis.solver.hands import Best, best
from replay.referee.live.referee import IllegalMoveError, Referee
from replay.referee.live.snapshot import Snapshot
from replay.referee.live.steps import Step, steps
from replay.referee.match.passes import judge as check
from replay.referee.report import GameReport, RoundReport
from replay.rules.mappings import house_of
from replay.rules.presets import preset_named
from replay.sources.games import Game
from replay.sources.paths import Settings, read_bytes, read_games

__all__ = [
    "Best",
    "Card",
    "Diagnostic",
    "Game",
    "GameReport",
    "IllegalMoveError",
    "Referee",
    "RoundReport",
    "Snapshot",
    "Step",
    "UpcardError",
    "best",
    "check",
    "parse",
    "read",
    "steps",
]


def _settings(rules: Mapping[str, object] | None, game: str | None) -> Settings:
    return Settings(house_of(rules), game and preset_named(game))


def read(
    *paths: str | os.PathLike[str], rules: Mapping[str, object] | None = None, game: str | None = None
) -> Iterator[Game]:
    """The games in files, folders or samples (`sample:NAME`), one at a time.

    `rules` lays house rules over those in a log, and `game` names the game of a score sheet. A file that
    cannot be read gives a game whose report is `unreadable`.
    """
    return read_games([os.fspath(path) for path in paths], _settings(rules, game))


def parse(
    data: str | bytes, *, rules: Mapping[str, object] | None = None, game: str | None = None
) -> list[Game]:
    """The games in a text, or in the bytes of a file. Otherwise the same as `read`."""
    content = data.encode("utf-8", "replace") if isinstance(data, str) else data
    return list(read_bytes(content, "<text>", _settings(rules, game)))
