"""The records of a book: the best game, the worst hand, the closest finish."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from pydantic import Field

from replay.analysis.record_book.games import BookEntry, BookModel, WorstHand

FeatName = Literal["best-game", "worst-hand", "biggest-win", "closest-finish", "biggest-comeback"]


class Holder(BookModel):
    """Somebody who set a record or equalled it, and where."""

    player: str
    game: int = Field(description="The index of the game in its book's `games`.")
    hand: WorstHand | None = None


class Feat(BookModel):
    """A record. `player`, `game` and `hand` are of whoever set it first."""

    name: FeatName
    player: str
    points: int
    game: int = Field(description="The index of the game in its book's `games`.")
    hand: WorstHand | None = None
    holders: tuple[Holder, ...] = Field(description="Each time that it was set or equalled, the first too.")


class _Try(NamedTuple):
    name: FeatName
    points: int
    player: str
    hand: WorstHand | None = None


def feats(games: Sequence[BookEntry]) -> list[Feat]:
    tries: dict[FeatName, list[tuple[int, _Try]]] = {}
    for index, game in enumerate(games):
        for each in _tries(game):
            tries.setdefault(each.name, []).append((index, each))
    best = {name: _feat(name, tries[name]) for name in sorted(tries)}
    if "biggest-win" in best and best["biggest-win"].points == best["closest-finish"].points:
        del best["closest-finish"]
    return list(best.values())


def _feat(name: FeatName, tries: list[tuple[int, _Try]]) -> Feat:
    best_of = min if name in ("best-game", "closest-finish") else max
    points = best_of(each.points for _, each in tries)
    holders = tuple(
        Holder(player=each.player, game=index, hand=each.hand)
        for index, each in tries
        if each.points == points
    )
    first = holders[0]
    return Feat(
        name=name, player=first.player, points=points, game=first.game, hand=first.hand, holders=holders
    )


def _tries(game: BookEntry) -> Iterator[_Try]:
    totals = {name: r.total for name, r in game.players.items() if r.whole and r.total is not None}
    for name, result in game.players.items():
        if name in totals:
            yield _Try("best-game", totals[name], name)
        if hand := result.worst_hand:
            yield _Try("worst-hand", hand.points, name, hand)
    for winner in (name for name in game.winners if name in totals):
        others = [r.total for name, r in game.players.items() if name != winner and not r.left]
        margin = min((total - totals[winner] for total in others if total is not None), default=0)
        if margin > 0:
            yield _Try("biggest-win", margin, winner)
            yield _Try("closest-finish", margin, winner)
        if (behind := _furthest_behind(game, winner, list(totals))) > 0:
            yield _Try("biggest-comeback", behind, winner)


def _furthest_behind(game: BookEntry, winner: str, rivals: list[str]) -> int:
    own = game.players[winner].running
    pairs = (pair for rival in rivals for pair in zip(own, game.players[rival].running, strict=True))
    return max(
        (mine - theirs for mine, theirs in pairs if mine is not None and theirs is not None), default=0
    )
