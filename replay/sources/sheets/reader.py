"""The games in a score sheet or a workbook."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import BinaryIO

from notation.grid.cells import Grid, GridCell
from notation.grid.reader import read_grids
from notation.words import listed, quoted
from replay.sources.settings import Pending, Settings
from replay.sources.sheets.cells import is_score, value_of
from replay.sources.sheets.findings import RefusalError, SheetCode, SheetFinding
from replay.sources.sheets.games import Found, doubt_about, games_of, guessed_encoding, left_out, refused
from replay.sources.sheets.leftovers import used_by, with_leftovers
from replay.sources.sheets.results import lists_results
from replay.sources.sheets.source import SheetSource
from replay.sources.sheets.standings import with_standings
from replay.sources.sheets.table import ScoreTable
from replay.sources.sheets.tables import find_tables

_LAYOUT = "a score sheet has a row of two or more names, and under it a row of whole numbers for each round"
_MOST_TEXTS = 50


def sheet_games(stream: BinaryIO, name: str, settings: Settings) -> Iterator[Pending]:
    """A game for each table of scores. Raises `UnreadableError` if the file cannot be opened as a sheet."""
    every = read_grids(stream, name)
    grids = [grid for grid in every if grid.rows] or [Grid(None, [])]
    elsewhere = [text for grid in grids[:_MOST_TEXTS] for text in _texts(grid)[:3]]
    found: list[Found] = []
    without: list[tuple[SheetSource, SheetFinding]] = []
    for grid in grids:
        source = SheetSource(name, grid.worksheet, {row[0].row: row for row in grid.rows})
        try:
            tables = _tables(grid)
        except RefusalError as refusal:
            without.append((source, refusal.finding))
            continue
        found += [Found(replace(table, around=(*table.around, *elsewhere)), source) for table in tables]
    skipped = [source for source, finding in without if finding.code == SheetCode.NOT_A_SHEET]
    if found:
        first = found[0].table
        notes = _worksheets_not_read(skipped, [grid for grid in every if grid.is_hidden])
        first.columns.findings[:0] = [SheetFinding(first.corner, note) for note in notes]
    yield from games_of(found, settings)
    refusals = [each for each in without if each[0] not in skipped] or ([] if found else without[:1])
    yield from (partial(refused, *each) for each in refusals)


def _texts(grid: Grid) -> list[str]:
    texts = (cell.text for row in grid.rows for cell in row if len(cell.text) > 4 and not is_score(cell.text))
    return list(dict.fromkeys(texts))[:_MOST_TEXTS]


def _worksheets_not_read(skipped: list[SheetSource], hidden: list[Grid]) -> Iterator[str]:
    if skipped:
        yield f"no scores were found on worksheet {listed(quoted(each.worksheet or '') for each in skipped)}"
    if hidden:
        yield f"hidden, and not read: worksheet {listed(quoted(each.worksheet or '') for each in hidden)}"


def _tables(grid: Grid) -> list[ScoreTable]:
    """The grid's games. Raises `RefusalError` if it has none."""
    around = (grid.worksheet or "", *_texts(grid))
    tables = [replace(table, around=around) for table in find_tables(grid.rows)]
    doubts = [(table, doubt_about(table)) for table in tables]
    games = [table for table, doubt in doubts if not doubt]
    if not games:
        first = next((cell for row in grid.rows for cell in row if cell.text), GridCell(1, 1, ""))
        cause = (
            doubts[0][1] if tables else "it has no table of names and scores" if grid.rows else "it is empty"
        )
        message = f"this is not a score sheet: {cause}"
        raise RefusalError(tables[0].corner if tables else first, SheetCode.NOT_A_SHEET, message, _LAYOUT)
    if not any(map(lists_results, games)):
        games = with_standings(games, grid.rows)
    used = {cell[:2] for table in games for row in table.body[-2:] for cell in row}
    passed = [
        (table, doubt) for table, doubt in doubts if doubt and used.isdisjoint(c[:2] for c in used_by(table))
    ]
    games[0].columns.findings += [*(left_out(*each) for each in passed), *_about_the_file(grid, games[0])]
    return with_leftovers(games, grid.rows, [table for table, _ in passed])


def _about_the_file(grid: Grid, table: ScoreTable) -> Iterator[SheetFinding]:
    """What somebody who looks at the sheet would not see."""
    cells = [cell for row in grid.rows for cell in row if cell.text]
    if grid.is_guessed:
        yield guessed_encoding(table)
    if rows := sorted({cell.row for cell in cells} & {*grid.hidden_rows}):
        yield SheetFinding(table.corner, f"hidden rows are read like the others: {_some(map(str, rows))}")
    columns = {cell.column: cell.place for cell in reversed(cells)}
    if hidden := [columns[column] for column in sorted(columns.keys() & {*grid.hidden_columns})]:
        yield SheetFinding(table.corner, f"hidden columns are read like the others: those of {_some(hidden)}")
    if formulas := [
        cell for cell in cells if cell.text.startswith("=") and value_of(cell.text).kind == "unknown"
    ]:
        message = f"a formula with no saved value is not checked: {_some(cell.place for cell in formulas)}"
        yield SheetFinding(formulas[0], message, help="open the file in a spreadsheet program, and save it")


def _some(places: Iterable[str]) -> str:
    every = list(places)
    return listed(every) if len(every) < 9 else f"{every[0]} and {len(every) - 1} more, up to {every[-1]}"
