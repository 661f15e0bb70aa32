"""What stands beside a round's scores: the buys, the dealer, and who went out."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from notation.grid.cells import GridCell, GridRow
from notation.words import quoted
from replay.sources.sheets.body import Body, SheetEntries, SheetEntry, SheetRound
from replay.sources.sheets.cells import MOST_BUYS, count_in, is_ticked, value_of
from replay.sources.sheets.findings import SheetCode, SheetFinding, Unread
from replay.sources.sheets.names import meant_by
from replay.sources.sheets.table import ScoreTable
from replay.sources.sheets.winners import players_named
from replay.sources.sheets.words import Meaning

_BUYER = re.compile(r"([^\W\d][^\d,;()]*?)[ (:=x×]*(?:(\d)\)?|[,;]|$)")


def buys_in(cells: dict[str, GridCell]) -> SheetEntries:
    counts = {name: count_in(cell.text) for name, cell in cells.items()}
    return {name: SheetEntry(cells[name], count) for name, count in counts.items() if count is not None}


def read_asides(table: ScoreTable, row: GridRow, round_: SheetRound, body: Body) -> None:
    """Adds them to the round. What names no player is left unread."""
    seats = table.columns.seats
    naming = {meaning: row[at] for meaning, at in table.columns.naming.items() if is_ticked(row[at].text)}
    counts = {seat.name: row[seat.buys] for seat in seats if seat.buys is not None and row[seat.buys].text}
    round_.buys = buys_in(counts)
    body.unread += [Unread(cell) for name, cell in counts.items() if name not in round_.buys]
    for name, cell in round_.cells.items():
        if (count := value_of(cell.text).buys) is not None:
            round_.buys[name] = SheetEntry(cell, count)
    flags = {seat.name: row[seat.out] for seat in seats if seat.out is not None}
    round_.out = {name: cell for name, cell in flags.items() if is_ticked(cell.text)}
    for meaning, cell in naming.items() if round_.values else ():
        named = players_named(table, [cell])
        if meaning is Meaning.BUYS:
            round_.buys |= (buyers := _buyers(cell, table.names))
            named = dict.fromkeys(buyers, cell)
        elif meaning is Meaning.DEALER and len(named) == 1:
            (round_.dealer,) = named.items()
        elif meaning is Meaning.OUT or (meaning is Meaning.WINNER and _names_round_winners(table)):
            round_.out |= named
        elif (
            meaning is Meaning.WINNER
            and sum(bool(each[table.columns.naming[meaning]].text) for each in table.body) == 1
        ):
            body.winners = named
        else:
            named = {}
        if not named:
            body.unread.append(Unread(cell))


def settle_brackets(table: ScoreTable, rounds: list[SheetRound]) -> None:
    """`45 (2)` counts buys, in a record that speaks of them and has only such small numbers there."""
    texts = (*table.around, *(cell.text for cell in table.above))
    highest = max((entry.points for round_ in rounds for entry in round_.beside.values()), default=0)
    if highest <= MOST_BUYS and any(re.search(r"(?i)\bbuys?\b", text) for text in texts):
        for round_ in rounds:
            round_.buys, round_.beside = round_.beside | round_.buys, {}


def _names_round_winners(table: ScoreTable) -> bool:
    """A `Winner` column may also name the leader so far, or the winner of the game."""
    at, columns = (
        table.columns.naming[Meaning.WINNER],
        {seat.name: seat.column for seat in table.columns.seats},
    )
    named = [row[columns[name]].text for row in table.body for name in players_named(table, [row[at]])]
    return len(named) > 1 and sum(not value_of(text).points for text in named) >= 0.7 * len(named)


def _buyers(cell: GridCell, names: list[str]) -> SheetEntries:
    """`Ann 2, Ben 1` or `Ann, Ann, Ben`"""
    counts = Counter[str]()
    for written, count in _BUYER.findall(cell.text):
        if name := meant_by(written, names):
            counts[name] += int(count or 1)
    return {name: SheetEntry(cell, count) for name, count in counts.items()}


def seat_order(players: list[str], rounds: list[SheetRound]) -> list[str]:
    """The order in which the deal went round, since columns need not be in that of the seats."""
    dealers = [round_.dealer[0] if round_.dealer else "" for round_ in rounds]
    passes = [(giver, taker) for giver, taker in pairwise(dealers) if giver in players and taker in players]
    named = [dealer for dealer in dealers if dealer in players]
    orders = [players, *(list(dict.fromkeys([*named[at:], *named, *players])) for at in range(len(named)))]

    def passes_left(order: list[str]) -> int:
        left_of = dict(pairwise([*order, order[0]]))
        return sum(left_of[giver] == taker for giver, taker in passes)

    best = max(orders, key=passes_left)
    first = best.index(players[0])
    return best[first:] + best[:first]


def not_out(rounds: list[SheetRound], scores: list[dict[str, int]]) -> Iterator[SheetFinding]:
    """Who is said to have gone out has no points in that round."""
    for round_, scored in zip(rounds, scores, strict=True):
        for name, cell in round_.out.items():
            if scored.get(name, 0) > 0:
                message = f"{name} is said to have gone out, but scores {scored[name]}"
                help = f"who goes out has no cards left; check {quoted(cell.text)}, and the score"
                yield SheetFinding(cell, message, SheetCode.CONTRADICTION, help, round_.number, name)
