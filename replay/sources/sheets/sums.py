"""Telling a row of totals from a round by its numbers, where no label does."""

from collections.abc import Callable
from itertools import pairwise

from replay.sources.sheets.body import SheetEntries, SheetRound


def share_of_sums(row: SheetEntries, rounds: list[SheetRound]) -> float:
    """How much of a row is the sums of these rounds. Zeros prove nothing."""
    sums = {name: sum(r.values[name].points for r in rounds if name in r.values) for name in row}
    return _share_equal(row, sums)


def share_repeated(row: SheetEntries, rounds: list[SheetRound]) -> float:
    """How much of a row is each player's last number again, as a total row is under running totals."""
    last = {name: e.points for round_ in rounds for name, e in round_.values.items() if not e.is_dash}
    return _share_equal(row, last)


def _share_equal(row: SheetEntries, numbers: dict[str, int]) -> float:
    pairs = [(entry.points, numbers.get(name, 0)) for name, entry in row.items()]
    telling = [written == number for written, number in pairs if written or number]
    return sum(telling) / len(telling) if telling else 0


def only_rise(rows: list[SheetEntries]) -> bool:
    """Whether the numbers only go up, but for a rare slip."""
    names = {name for row in rows for name in row}
    columns = [[row[name].points for row in rows if name in row and not row[name].is_dash] for name in names]
    falls = [later < earlier for column in columns for earlier, later in pairwise(column)]
    return sum(falls) <= len(falls) // 12


def adds_up(row: SheetEntries, rounds: list[SheetRound]) -> bool:
    """Whether a row holds the sums of round scores, if with a slip. With no 0 in it, it is hardly a round."""
    somebody_out = any(entry.points == 0 for entry in row.values())
    return share_of_sums(row, rounds) > (0.5 if somebody_out else 0.3)


def is_ranking(row: SheetEntries) -> bool:
    places = [entry.points for entry in row.values()]
    return 1 in places and all(1 <= place <= len(places) for place in places)


def tied_leaders(rounds: list[SheetRound], total: Callable[[list[int]], int]) -> set[str]:
    """Who has the lowest total, which `total` works out from a player's column."""
    columns = {name: [r.values[name].points for r in rounds if name in r.values] for name in rounds[-1].cells}
    totals = {name: total(column) for name, column in columns.items() if len(column) >= len(rounds) / 2}
    return {name for name, points in totals.items() if points == min(totals.values())}
