"""The games in a score sheet or a workbook."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import BinaryIO

from notation.grid.reader import Cell, Grid, read_grids
from notation.log import Log
from notation.words import listed, quoted
from replay.sources.paths import Pending, Settings
from replay.sources.sheets.cells import value_of
from replay.sources.sheets.dates import date_in
from replay.sources.sheets.findings import Finding, RefusalError, SheetCode
from replay.sources.sheets.log import read_table
from replay.sources.sheets.rows import round_rows
from replay.sources.sheets.source import SheetSource
from replay.sources.sheets.tables import Table, find_tables
from replay.sources.sheets.words import Topic, names_a_round, topic_of

_MOST_ROWS = 200
_LAYOUT = "a score sheet has a row of two or more names, and under it a row of whole numbers for each round"


def sheet_games(stream: BinaryIO, name: str, settings: Settings) -> Iterator[Pending]:
    """A game for each table of scores. Raises `UnreadableError` if the file cannot be opened as a sheet."""
    grids = [grid for grid in read_grids(stream, name) if grid.rows] or [Grid(None, [])]
    found = [(grid, _tables(grid)) for grid in grids]
    scored = [(grid, tables) for grid, tables in found if not _is_no_sheet(tables[0])]
    skipped = [quoted(grid.worksheet or "") for grid, tables in found if _is_no_sheet(tables[0])]
    for grid, tables in scored or found[:1]:
        rows = {row[0].row: row for row in grid.rows}
        for table in tables:
            if isinstance(table, Finding):
                yield partial(_refused, SheetSource(name, grid.worksheet, rows), table)
                continue
            if skipped:
                table.columns.findings.insert(
                    0, Finding(table.corner, f"no scores were found on worksheet {listed(skipped)}")
                )
                skipped = []
            own = {cell.row: rows[cell.row] for row in (table.header, *table.body) for cell in row}
            yield partial(read_table, table, SheetSource(name, grid.worksheet, own), settings)


def _refused(source: SheetSource, finding: Finding) -> Log:
    return Log(source, finding.cell.row, problems=[source.diagnostic(finding)])


def _is_no_sheet(table: Table | Finding) -> bool:
    return isinstance(table, Finding) and table.code == SheetCode.NOT_A_SHEET


def _tables(grid: Grid) -> list[Table | Finding]:
    """The grid's games, or why it has none."""
    try:
        tables = find_tables(grid.rows)
    except RefusalError as refusal:
        return [refusal.finding]
    doubts = [_doubt(table) for table in tables]
    games = [table for table, doubt in zip(tables, doubts, strict=True) if not doubt]
    for table, doubt in zip(tables, doubts, strict=True):
        if games and doubt:
            games[0].columns.findings.append(
                Finding(table.corner, f"the table at {table.corner.address} is left out: {doubt}")
            )
    if games:
        return list(games)
    first = next((cell for row in grid.rows for cell in row if cell.text), Cell(1, 1, ""))
    cause = doubts[0] if tables else "it has no table of names and scores" if grid.rows else "it is empty"
    message = f"this is not a score sheet: {cause}"
    return [Finding(tables[0].corner if tables else first, message, SheetCode.NOT_A_SHEET, _LAYOUT)]


def _doubt(table: Table) -> str | None:
    """Why a table of names and numbers is not the rounds of a game."""
    rows = [row for row in round_rows(table) if table.scores(row)]
    if not rows:
        return "it has no round with scores"
    if len(table.body) > _MOST_ROWS:
        return f"it has {len(table.body):,} rows, too many for the rounds of one game"
    headings = [topic_of(table.header[at].text) for at in table.columns.labels]
    beside = [cell.text for row in rows for cell in table.beside(row)]
    is_headed = any(topic in (Topic.ROUND, Topic.WILD, Topic.CONTRACT) for topic in headings)
    if is_headed or sum(map(names_a_round, beside)) > len(rows) / 2:
        return None
    numbers = [[value_of(row[seat.column].text).points for seat in table.columns.seats] for row in rows]
    if sum(_somebody_out(row, before) for before, row in pairwise([[], *numbers])) >= len(rows) / 2:
        return None
    if any(date_in(text) or topic_of(text) is Topic.GAME for text in beside) or Topic.GAME in headings:
        return "its rows look like whole games or dated entries, not rounds"
    return "no rounds are labelled, and in most rows nobody scores 0"


def _somebody_out(row: list[int | None], before: list[int | None]) -> bool:
    unchanged = any(now == earlier for now, earlier in zip(row, before, strict=False))
    return unchanged or any(points is None or points <= 0 for points in row)
