"""Totals and a winner that stand apart from their table: over it, beside it or under it."""

from dataclasses import replace
from itertools import pairwise

from notation.grid.cells import GridCell, GridRow
from notation.text.names import Names
from replay.sources.sheets.cells import is_score, value_of
from replay.sources.sheets.leftovers import used_by
from replay.sources.sheets.row_kinds import round_rows, row_meaning
from replay.sources.sheets.table import Gathered, ScoreTable, with_rows
from replay.sources.sheets.winners import FIRST, players_named, says_winner
from replay.sources.sheets.words import Meaning, meaning_of


def possible_totals(table: ScoreTable) -> dict[str, set[int]]:
    """Each player's total if the cells are scores, and if they are running totals."""
    rows = round_rows(table)
    cells = {
        seat.name: [value_of(row[seat.column].text).points for row in rows] for seat in table.columns.seats
    }
    columns = {name: [points for points in column if points] for name, column in cells.items()}
    return {name: {sum(column), *column[-1:]} for name, column in columns.items()}


def with_standings(tables: list[ScoreTable], grid: list[GridRow]) -> list[ScoreTable]:
    """A game that has its worksheet to itself may have them anywhere. One of several has them just below."""
    if len(tables) > 1:
        by_row = {row[0].row: row for row in grid}
        return [with_rows(table, _winner(table, _below(table, by_row))) for table in tables]
    (table,) = tables
    own = {cell[:2] for cell in used_by(replace(table, above=()))}
    rows = [[cell for cell in row if cell[:2] not in own] for row in grid]
    winner = _winner(table, [*rows, _end_of_header(table)]) or _first(table, rows)
    return [with_rows(table, _totals(table, rows) + winner)]


def _end_of_header(table: ScoreTable) -> GridRow:
    """The last two headings, if neither has scores under it: they may be `Winner` and a name."""
    last = [at for at, cell in enumerate(table.header) if cell.text][-2:]
    has_scores = any(is_score(row[at].text) for row in table.body for at in last)
    return [] if has_scores else [table.header[at] for at in last]


def _below(table: ScoreTable, rows: dict[int, GridRow]) -> list[GridRow]:
    scores = [table.corner, *(cell for row in table.body for cell in table.scores(row))]
    bottom, right = max(cell.row for cell in scores), max(cell.column for cell in scores)
    left = min(cell.column for cell in scores) - 1
    under = (rows.get(number, []) for number in (bottom + 1, bottom + 2))
    beside = [cell for cell in rows.get(bottom, []) if cell.column == right + 1]
    return [beside, *([cell for cell in row if left <= cell.column <= right] for row in under)]


def _totals(table: ScoreTable, rows: list[GridRow]) -> list[Gathered]:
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
            return [_row("Total", cells)]
    return []


def _winner(table: ScoreTable, rows: list[GridRow]) -> list[Gathered]:
    if any(row_meaning(table, row) is Meaning.WINNER for row in table.body):
        return []
    for row in rows:
        filled = [cell for cell in row if cell.text]
        for at, cell in enumerate(filled):
            named = players_named(table, [cell]) or players_named(table, filled[at + 1 : at + 2])
            if named and says_winner(cell):
                return [_row("Winner", {name: each._replace(text="winner") for name, each in named.items()})]
    return []


def _first(table: ScoreTable, rows: list[GridRow]) -> list[Gathered]:
    """With the players down the side, a column of places may stand before their names."""
    names = {seat.cell.row: seat.name for seat in table.columns.seats}
    headings = [cell for row in rows for cell in row if meaning_of(cell.text) is Meaning.RANK]
    headings = [cell for cell in headings if not cell.text.casefold().startswith("pos")]  # may be the seat
    columns = {cell.column for cell in headings if cell.row == min(names) - 1}
    places = [cell for row in rows for cell in row if cell.row in names and cell.column in columns]
    firsts = {names[cell.row]: cell._replace(text="winner") for cell in places if FIRST.fullmatch(cell.text)}
    is_announced = any(row_meaning(table, row) in (Meaning.WINNER, Meaning.RANK) for row in table.body)
    return [_row("Winner", firsts)] if firsts and len(names) > 1 and not is_announced else []


def _row(label: str, cells: dict[str, GridCell]) -> Gathered:
    start = min(cells.values())
    return Gathered(
        start, {"Round": start._replace(text=label)}, {(name, "column"): c for name, c in cells.items()}
    )
