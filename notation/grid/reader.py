"""A score sheet as rows of text, whatever program saved it. What the cells mean is decided elsewhere."""

import csv
import io
import re
from pathlib import PurePath
from typing import BinaryIO

from notation.diagnostics import ReadCode, UnreadableError
from notation.grid.cells import MOST_CELLS, Grid, GridCell, GridRow, tidy, too_large
from notation.text.decoding import peek, read_whole

WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")
MOST_SHEET_CHARACTERS = 2_000_000

_SEPARATORS = ",;\t|"
_NUMBER = re.compile(r"\s*(?:[-+]?\d+(?:[.,]\d+)?(?: ?\(\d+\)| / \d+|\*)?|-)\s*")
_END = "\ue000"


def read_grids(stream: BinaryIO, name: str) -> list[Grid]:
    """The worksheets of a workbook, or the one grid of a text file. Raises `UnreadableError`."""
    sample, stream = peek(stream)
    if sample.startswith(WORKBOOK_MARKS):
        from notation.grid.workbook import worksheets  # zipfile and subprocess are slow to load

        return [
            Grid(tidy(name), _rows(cells), is_hidden, tuple(rows), tuple(columns))
            for name, cells, is_hidden, rows, columns in worksheets(stream)
        ]
    try:
        text, is_guessed = read_whole(stream, MOST_SHEET_CHARACTERS + 1)
    except UnreadableError:
        is_workbook = PurePath(name).suffix.lower() in WORKBOOK_SUFFIXES
        message = "this workbook is damaged" if is_workbook else "this is neither text nor a workbook"
        raise UnreadableError(ReadCode.NOT_TEXT, message, help="save it again as .xlsx or .csv") from None
    if len(text) > MOST_SHEET_CHARACTERS:
        raise too_large(f"it is longer than {MOST_SHEET_CHARACTERS:,} characters")
    cells = [(r, c, text) for r, row in enumerate(_split(text), 1) for c, text in enumerate(row, 1) if text]
    return [Grid(None, _rows(cells), is_guessed=is_guessed)]


def _rows(cells: list[tuple[int, int, str]]) -> list[GridRow]:
    filled = {(row, column): kept for row, column, text in cells[: MOST_CELLS + 1] if (kept := tidy(text))}
    rows, columns = sorted({row for row, _ in filled}), sorted({column for _, column in filled})
    if max(len(cells), len(rows) * len(columns)) > MOST_CELLS:
        raise too_large(f"it has more than {MOST_CELLS:,} cells")
    return [[GridCell(r, c, filled.get((r, c), "")) for c in columns] for r in rows]


def _split(text: str) -> list[list[str]]:
    if declared := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):
        return [[], *_records(text[declared.end() :], declared[1])]
    start = text[:20_000]
    separator = max(_SEPARATORS, key=lambda each: _numbers(start, each))
    if _numbers(start, separator) < 3 and (rows := _aligned(text)):
        return rows
    return _records(text, separator)


def _numbers(text: str, separator: str) -> int:
    """How many cells are numbers if this is the separator. A title's commas do not mislead that."""
    rows = (line.replace('"', "").split(separator) for line in text.split("\n"))
    return sum(bool(_NUMBER.fullmatch(cell)) for row in rows if len(row) > 1 for cell in row)


def _aligned(text: str) -> list[list[str]]:
    """Columns typed with spaces. Those cannot show an empty cell, so every row must be full."""
    for gap in r"\s{2,}", r"\s+":
        rows = [re.split(gap, line.strip()) for line in text.split("\n")]
        widths = {len(row) for row in rows if sum(bool(_NUMBER.fullmatch(cell)) for cell in row) > 1}
        if len(widths) == 1:
            return rows
    return []


def _records(text: str, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    lines = io.StringIO(f"{text.replace(chr(0), ' ')}\n{_END}")
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=separator != " "):
            rows.append(row)
    except (csv.Error, ValueError):
        raise too_large(f"a cell in row {len(rows) + 1} does not end") from None
    if rows.pop() != [_END]:
        message = f'a quotation mark (") in row {len(rows) + 1} is never closed'
        raise UnreadableError(ReadCode.SYNTAX, message, help="close it or remove it")
    return rows
