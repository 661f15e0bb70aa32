"""The games that can be read, and still do not count."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import Literal

from notation.words import counted, listed
from replay.analysis.record_book.games import BookEntry, BookModel
from replay.analysis.record_book.season import Season

_MOST_NAMED = 3

WhyLeftOut = Literal["no-play", "undated", "outside"]


class LeftOut(BookModel):
    file: str
    line: int
    why: WhyLeftOut
    help: str | None = None


def left_out(game: BookEntry, season: Season) -> LeftOut | None:
    """A game counts once a round of it has ended, and in a season only if its date is known."""
    if game.date and not season.holds(game.date):
        return LeftOut(file=game.file, line=game.line, why="outside")
    if not game.rounds:
        return LeftOut(file=game.file, line=game.line, why="no-play")
    if season.is_limited and not game.date:
        return LeftOut(file=game.file, line=game.line, why="undated", help=game.date_problem)
    return None


def left_out_notes(games: Sequence[LeftOut]) -> Iterator[str]:
    """They name no folder, so that a page may show them."""
    if outside := [game for game in games if game.why == "outside"]:
        yield f"left out: {counted(len(outside), 'game')} outside these dates"
    if undated := [game for game in games if game.why == "undated"]:
        help = next((f"; {game.help}" for game in undated if game.help), "")
        yield f"left out: {counted(len(undated), 'game')} without a date ({_places(undated)}){help}"
    if empty := [game for game in games if game.why == "no-play"]:
        count = counted(len(empty), "game")
        yield f"left out: {count} without play, as no round has ended ({_places(empty)})"


def _places(games: Sequence[LeftOut]) -> str:
    places = [f"{PurePath(game.file).name}:{game.line}" for game in games[:_MOST_NAMED]]
    more = len(games) - len(places)
    return listed([*places, f"{more} more"] if more else places)
