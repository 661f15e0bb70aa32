"""The public names, which `import upcard` offers. Everything else may change between releases."""

import os
from collections.abc import Iterator, Mapping

from notation.cards import Card
from notation.diagnostics import Diagnostic, UpcardError
from replay.analysis.solver.arrangement import Best
from replay.analysis.solver.hands import best
from replay.referee.live.referee import IllegalMoveError, Referee
from replay.referee.live.snapshot import Snapshot
from replay.referee.live.steps import Step, steps
from replay.referee.match.audit import judge as check
from replay.referee.report import GameReport, RoundReport
from replay.rules.games import Game
from replay.rules.presets import house_of, preset_named
from replay.sources.paths import read_bytes, read_games
from replay.sources.settings import Settings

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
    """The games in a text, or in the bytes of a file. `rules` and `game` are those of `read`."""
    content = data.encode("utf-8", "replace") if isinstance(data, str) else data
    return list(read_bytes(content, "<text>", _settings(rules, game)))
