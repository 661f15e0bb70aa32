"""Totals and a winner that stand apart from their table: over it, beside it or under it."""

from itertools import pairwise

from notation.grid.cells import GridCell, GridRow
from notation.text.names import Names
from replay.sources.sheets.cells import value_of
from replay.sources.sheets.row_kinds import round_rows, row_meaning
from replay.sources.sheets.table import Gathered, ScoreTable, with_rows
from replay.sources.sheets.winners import players_named
from replay.sources.sheets.words import Meaning, meaning_of


def possible_totals(table: ScoreTable) -> dict[str, set[int]]:
    """Each player's total if the cells are scores, and if they are running totals."""
    rows = round_rows(table)
    cells = {
        seat.name: [value_of(row[seat.column].text).points for row in rows] for seat in table.columns.seats
    }
    columns = {name: [points for points in column if points] for name, column in cells.items()}
    return {name: {sum(column), *column[-1:]} for name, column in columns.items()}


def with_standings(table: ScoreTable, rows: list[GridRow]) -> ScoreTable:
    """`rows` are the cells of its worksheet that are no part of it. It must be the only game there."""
    found = [_totals(table, rows), _winner(table, rows)]
    return with_rows(table, [row for row in found if row])


def _totals(table: ScoreTable, rows: list[GridRow]) -> Gathered | None:
    """Names with a number after them, or under them, of which most are the totals."""
    names, totals = Names(table.names), possible_totals(table)
    filled = [[cell for cell in row if cell.text] for row in rows]
    under = {(cell.row - 1, cell.column): cell for row in filled for cell in row}
    beside = [pair for row in filled for pair in pairwise(row)]
    below = [(cell, under[cell[:2]]) for row in filled for cell in row if cell[:2] in under]
    for pairs in beside, below:
        named = ((names.find(cell.text), number) for cell, number in reversed(pairs))
        cells = {name: number for name, number in named if name and value_of(number.text).kind == "number"}
        right = sum(value_of(cell.text).points in totals[name] for name, cell in cells.items())
        if len(cells) > 1 and right >= len(cells) / 2:
            return _row("Total", cells)
    return None


def _winner(table: ScoreTable, rows: list[GridRow]) -> Gathered | None:
    if any(row_meaning(table, row) is Meaning.WINNER for row in table.body):
        return None
    for row in rows:
        filled = [cell for cell in row if cell.text]
        for at, cell in enumerate(filled):
            is_said = meaning_of(cell.text.partition(":")[0]) is Meaning.WINNER
            if is_said and (named := players_named(table, filled[at : at + 2])):
                return _row("Winner", {name: each._replace(text="winner") for name, each in named.items()})
    return None


def _row(label: str, cells: dict[str, GridCell]) -> Gathered:
    start = min(cells.values())
    return Gathered(
        start, {"Round": start._replace(text=label)}, {(name, "column"): c for name, c in cells.items()}
    )
