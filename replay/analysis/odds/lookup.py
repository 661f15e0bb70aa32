"""Finds the moment of a record that a line number means, and the odds there."""

from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from notation.diagnostics import UpcardError
from notation.events import Draw, Take
from notation.text.names import Names
from notation.words import listed, quoted
from replay.analysis.odds.next_draw import NoOddsError, Odds, odds, why_no_odds
from replay.referee.live.snapshot import Snapshot
from replay.referee.live.steps import Step, steps
from replay.rules.games import Game


class OddsAtLine(NamedTuple):
    line: int
    table: Snapshot
    odds: Odds


def game_at(games: Iterable[Game], line: int | None) -> Game:
    """The game in which a line stands; without a line, the last. Raises `UpcardError`."""
    found = None
    for game in games:
        if found and found.log.source.name != game.log.source.name:
            raise UpcardError("odds are for one file; name the file, not its folder")
        if found and line is not None and game.log.line > line:
            break
        found = game
    assert found, "every path gives a game, if only an unreadable one"
    if found.rules is None:
        problem = next(problem for problem in found.log.problems if problem.severity == "error")
        raise UpcardError(f"{found.log.source.name}:{problem.line}: {problem.message}")
    return found


def _player_named(name: str, game: Game) -> str:
    if found := Names(game.log.players).find(name):
        return found
    raise UpcardError(
        f"{quoted(name)} does not play in this game; the players are {listed(game.log.players)}"
    )


def _index_at(line: int, game: Game, played: list[Step]) -> int:
    first, last = game.log.rounds[0].heading.number, max(each.number for each in game.log.lines())
    if not first <= line <= last:
        raise UpcardError(f"line {line} is out of range: this game's rounds are on lines {first} to {last}")
    return max((index for index, step in enumerate(played) if step.line.number <= line), default=0)


def _last_index(player: str | None, played: list[Step]) -> int:
    """The end of the record, or the last moment before it at which there is a draw to think about."""
    for index in reversed(range(len(played))):
        table = played[index].table
        if (name := player or table.turn) and not table.has_drawn and not why_no_odds(table, name):
            return index
        if not table.over and index == len(played) - 1:
            break
    return len(played) - 1


def _starter(rest: list[Step]) -> str | None:
    """Without a known dealer, only the round's first turn shows whose it was."""
    in_round = takewhile(lambda step: step.event and not step.table.over, rest)
    return next((step.player for step in in_round if isinstance(step.event, Draw | Take)), None)


def odds_at(game: Game, line: int | None, player: str | None) -> OddsAtLine:
    """The odds after a line, by default for the player in turn. Raises `UpcardError`."""
    name = game.log.source.name
    if not game.log.rounds:
        raise UpcardError(f"{name}: the game has no round yet")
    player = None if player is None else _player_named(player, game)
    played = list(steps(game))
    index = _last_index(player, played) if line is None else _index_at(line, game, played)
    step = played[index]
    line = line or step.line.number
    if step.round.level == "scores":
        raise UpcardError(f"{name}:{line}: this round records only scores, and odds need a hand")
    if not (player := player or step.table.turn or _starter(played[index:])):
        cause = "the round is over" if step.table.over else "it is not known who starts; name a `--player`"
        raise UpcardError(f"{name}:{line}: {cause}")
    table = list(steps(game, player))[index].table
    try:
        return OddsAtLine(line, table, odds(table, player))
    except NoOddsError as error:
        raise NoOddsError(f"{name}:{line}: {error}") from None
