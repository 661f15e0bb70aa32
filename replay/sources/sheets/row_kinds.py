"""Which rows of a table may be rounds, by their labels and their place."""

import re
from itertools import pairwise

from notation.grid.cells import GridRow
from replay.sources.sheets.table import ScoreTable
from replay.sources.sheets.words import ASIDES, Label, Meaning, leading_meaning, names_a_round

_NOT_ROUNDS = (
    Meaning.TIEBREAK,
    Meaning.CARRIED,
    *ASIDES,
    Meaning.WINNER,
    Meaning.BONUS,
    Meaning.PENALTY,
)
_FINAL = re.compile(r"final(?: round| hand)?", re.IGNORECASE)
"""A label of the last round or of the totals: only the numbers tell which."""


def row_meaning(table: ScoreTable, row: GridRow) -> Meaning | None:
    """What a row is, if its label says that it is no round."""
    texts = [cell.text for cell in table.beside(row) if not _FINAL.fullmatch(cell.text)]
    meanings = [leading_meaning(text) for text in texts]
    if Meaning.TOTAL in meanings:
        return Meaning.TOTAL
    return (
        None if table.label(row) else next((meaning for meaning in meanings if meaning in _NOT_ROUNDS), None)
    )


def round_rows(table: ScoreTable) -> list[GridRow]:
    """The rows that may be rounds, played or not."""
    rows = [
        row
        for row in table.body
        if not row_meaning(table, row)
        and (table.scores(row) or table.label(row) or any(names_a_round(c.text) for c in table.beside(row)))
    ]
    full = [at for at, row in enumerate(rows) if table.label(row) and len(table.scores(row)) > 1]
    end = full[-1] + 1 if full else len(rows)
    while end < len(rows) and _follows(table.label(rows[end - 1]), table.label(rows[end])):
        end += 1
    return rows[:end] + [row for row in rows[end:] if not _is_footnote(table, row)]


def _follows(earlier: Label | None, later: Label | None) -> bool:
    return bool(earlier and later and abs(later.value - earlier.value) == 1)


def _is_footnote(table: ScoreTable, row: GridRow) -> bool:
    """Under the rounds people note what a joker costs, or list the players by their totals."""
    names = {seat.name for seat in table.columns.seats}
    return len(table.scores(row)) < 2 or any(cell.text in names for cell in table.beside(row))


def rows_apart(table: ScoreTable, rounds: list[GridRow]) -> list[GridRow]:
    """The rows from the first gap under the rounds. A grid has no empty rows, so only addresses show one."""
    last = next((at for at, row in enumerate(table.body) if rounds and row is rounds[-1]), 0)
    places = [row[table.columns.seats[0].column] for row in table.body[last:]]
    gaps = (
        at
        for at, (a, b) in enumerate(pairwise(places), last + 1)
        if b.row - a.row > 1 or (not b.end and b.column - a.column > 1)
    )
    return table.body[next(gaps, len(table.body)) :]
