"""The records of a book: the best game, the worst hand, the closest finish."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import Field

from replay.analysis.record_book.games import Entry, Hand, Model

FeatName = Literal["best-game", "worst-hand", "biggest-win", "closest-finish", "biggest-comeback"]


class Feat(Model):
    """A record, held by whoever set it first."""

    name: FeatName
    player: str
    points: int
    game: int = Field(description="The index of the game in its book's `games`.")
    hand: Hand | None = None


def feats(games: Sequence[Entry]) -> list[Feat]:
    best: dict[FeatName, Feat] = {}
    for index, game in enumerate(games):
        for feat in _candidates(game, index):
            sign = -1 if feat.name in ("best-game", "closest-finish") else 1
            if feat.name not in best or sign * feat.points > sign * best[feat.name].points:
                best[feat.name] = feat
    if "biggest-win" in best and best["biggest-win"].game == best["closest-finish"].game:
        del best["closest-finish"]
    return sorted(best.values(), key=lambda feat: feat.name)


def _candidates(game: Entry, index: int) -> Iterator[Feat]:
    totals = {name: r.total for name, r in game.players.items() if r.whole and r.total is not None}
    for name, result in game.players.items():
        if name in totals:
            yield Feat(name="best-game", player=name, points=totals[name], game=index)
        if hand := result.worst_hand:
            yield Feat(name="worst-hand", player=name, points=hand.points, game=index, hand=hand)
    for winner in (name for name in game.winners if name in totals):
        others = [r.total for name, r in game.players.items() if name != winner and not r.left]
        margin = min((total - totals[winner] for total in others if total is not None), default=0)
        if margin > 0:
            yield Feat(name="biggest-win", player=winner, points=margin, game=index)
            yield Feat(name="closest-finish", player=winner, points=margin, game=index)
        if (behind := _furthest_behind(game, winner, list(totals))) > 0:
            yield Feat(name="biggest-comeback", player=winner, points=behind, game=index)


def _furthest_behind(game: Entry, winner: str, rivals: list[str]) -> int:
    own = game.players[winner].running
    pairs = (pair for rival in rivals for pair in zip(own, game.players[rival].running, strict=True))
    return max(
        (mine - theirs for mine, theirs in pairs if mine is not None and theirs is not None), default=0
    )
