"""The words of the record book, for the terminal and the page alike."""

import datetime
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from notation.words import counted, listed
from replay.analysis.record_book.book import Book, Meetings
from replay.analysis.record_book.feats import Feat
from replay.analysis.record_book.games import Entry

_MOST_RIVALS = 8
_MARGINS = {"biggest-win": " clear", "closest-finish": " clear", "biggest-comeback": " behind"}


class Record(NamedTuple):
    """`Best game`, `41`, `points`, `Ann`, `12 July 2026`"""

    heading: str
    number: int
    unit: str
    holder: str
    when: str
    has_faults: bool = False


def day(date: datetime.date) -> str:
    return f"{date.day} {date:%B %Y}"


def occasion(game: Entry) -> str:
    """A page that is passed round does not show its maker's folders."""
    return day(game.date) if game.date else game.title or PurePath(game.file).name


def span(games: Sequence[Entry]) -> str:
    """`12 games (1 with faults), 3 May 2026 to 12 July 2026`"""
    dates = sorted({game.date for game in games if game.date})
    days = " to ".join(dict.fromkeys(map(day, dates[:1] + dates[-1:])))
    if days and (dated := sum(game.date is not None for game in games)) < len(games):
        days = f"{dated} of them dated {days}"
    faulty = sum(bool(game.faults) for game in games)
    count = counted(len(games), "game") + (f" ({faulty} with faults)" if faulty else "")
    return ", ".join(filter(None, [count, days]))


def outcome(game: Entry) -> str:
    if game.winners:
        return f"{listed(game.winners)} {'won' if len(game.winners) == 1 else 'shared the win'}"
    return "winner not known" if game.finished else "not finished"


def leaders(book: Book) -> str:
    most = max(career.wins for career in book.players.values())
    names = [name for name, career in book.players.items() if career.wins == most]
    if not most:
        return "No game has a winner yet"
    if len(names) == 1:
        return f"{names[0]} leads with {counted(most, 'win')}"
    who = listed(names) if len(names) < 5 else counted(len(names), "player")
    return f"{who} lead with {counted(most, 'win')} each"


def rivals(book: Book) -> list[str]:
    """The players of the head-to-head table: those who played most, in the order of the standings."""
    met = [name for name, career in book.players.items() if career.head_to_head]
    regulars = sorted(met, key=lambda name: -book.players[name].games)[:_MOST_RIVALS]
    return [name for name in met if name in regulars and book.players[name].head_to_head.keys() & regulars]


def tally(meetings: Meetings | None) -> str:
    if meetings is None:
        return ""
    return f"{meetings.ahead}–{meetings.behind}" + (f"–{meetings.level}" if meetings.level else "")


def records(book: Book) -> list[Record]:
    found = [_record(feat, book.games[feat.game]) for feat in book.records]
    longest = max(career.longest_streak for career in book.players.values())
    if longest > 1:
        holders = {name: career for name, career in book.players.items() if career.longest_streak == longest}
        goes_on = all(career.current_streak == longest for career in holders.values())
        found.append(
            Record("Longest streak", longest, "wins in a row", listed(holders), "still going" * goes_on)
        )
    return found


def _record(feat: Feat, game: Entry) -> Record:
    unit, when = "point" if feat.points == 1 else "points", occasion(game)
    if feat.hand:
        when += f", round {feat.hand.round}" + (f": {' '.join(feat.hand.cards)}" if feat.hand.cards else "")
    unit += _MARGINS.get(feat.name, "")
    return Record(
        feat.name.replace("-", " ").capitalize(), feat.points, unit, feat.player, when, bool(game.faults)
    )
