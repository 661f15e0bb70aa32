"""The words of the record book, for the terminal and the page alike."""

import datetime
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple

from notation.words import counted, listed
from replay.analysis.record_book.book import Book, Counts, Meetings, RecordBook
from replay.analysis.record_book.feats import Feat, Holder
from replay.analysis.record_book.games import BookEntry
from replay.analysis.record_book.left_out import left_out_notes
from replay.analysis.record_book.season import Season

_MOST_RIVALS = 8
_MARGINS = {"biggest-win": " clear", "closest-finish": " clear", "biggest-comeback": " behind"}


class Holding(NamedTuple):
    """`Ann`, `12 July 2026`"""

    player: str
    when: str
    has_faults: bool = False


class Record(NamedTuple):
    """`Best game`, `41`, `points`, and each player who holds it."""

    heading: str
    number: int
    unit: str
    holders: list[Holding]


def day(date: datetime.date) -> str:
    return f"{date.day} {date:%B %Y}"


def occasion(game: BookEntry) -> str:
    """A page that is passed round does not show its maker's folders."""
    return day(game.date) if game.date else game.title or PurePath(game.file).name


def span(games: Sequence[BookEntry]) -> str:
    """`12 games (1 with faults), 3 May 2026 to 12 July 2026`"""
    dates = sorted({game.date for game in games if game.date})
    days = " to ".join(dict.fromkeys(map(day, dates[:1] + dates[-1:])))
    if days and (dated := sum(game.date is not None for game in games)) < len(games):
        days = f"{dated} of them dated {days}"
    faulty = sum(bool(game.faults) for game in games)
    count = counted(len(games), "game") + (f" ({faulty} with faults)" if faulty else "")
    return ", ".join(filter(None, [count, days]))


def season(days: Season) -> str:
    """`from 1 March 2026 to 31 May 2026`; empty if it has no end."""
    if days.since and days.until:
        return f"from {day(days.since)} to {day(days.until)}"
    if days.since:
        return f"since {day(days.since)}"
    return f"until {day(days.until)}" if days.until else ""


def why_empty(records: RecordBook) -> str:
    if not records.left_out:
        return "there is no game that can be read"
    nothing = f"there is no game to count {season(records.season)}".strip()
    return "; ".join([nothing, *left_out_notes(records.left_out)])


def share_won(counts: Counts) -> str:
    """Of the games that have a winner."""
    return f"{counts.wins / counts.decided:.0%}" if counts.decided else "-"


def outcome(game: BookEntry) -> str:
    if game.winners:
        return f"{listed(game.winners)} {'won' if len(game.winners) == 1 else 'shared the win'}"
    return "winner not known" if game.finished else "not finished"


def leaders(players: Mapping[str, Counts]) -> str:
    most = max(counts.wins for counts in players.values())
    names = [name for name, counts in players.items() if counts.wins == most]
    if not most:
        return "No game has a winner yet"
    if len(names) == 1:
        return f"{names[0]} leads with {counted(most, 'win')}"
    who = listed(names) if len(names) <= _MOST_RIVALS else counted(len(names), "player")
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
    found = [_record(feat, book) for feat in book.records]
    longest = max(career.longest_streak for career in book.players.values())
    if longest > 1:
        holders = [
            Holding(name, "still going" if career.current_streak == longest else "")
            for name, career in book.players.items()
            if career.longest_streak == longest
        ]
        found.append(Record("Longest streak", longest, "wins in a row", holders))
    return found


def _record(feat: Feat, book: Book) -> Record:
    unit = ("point" if feat.points == 1 else "points") + _MARGINS.get(feat.name, "")
    times: dict[str, list[Holder]] = {}
    for holder in feat.holders:
        times.setdefault(holder.player, []).append(holder)
    holders = [_holding(own, book) for own in times.values()]
    return Record(feat.name.replace("-", " ").capitalize(), feat.points, unit, holders)


def _holding(times: list[Holder], book: Book) -> Holding:
    """A player's first time, and how many followed."""
    first, *later = times
    game = book.games[first.game]
    when = occasion(game)
    if hand := first.hand:
        when += f", round {hand.round}" + (f": {' '.join(hand.cards)}" if hand.cards else "")
    if later:
        when += f", and in {counted(len(later), 'more game')}"
    return Holding(first.player, when, bool(game.faults))
