"""A score sheet as rows of text, whatever program saved it. What the cells mean is decided elsewhere."""

import csv
import io
import re
from pathlib import PurePath
from typing import BinaryIO, NamedTuple

from notation.diagnostics import ReadCode, UnreadableError
from notation.text.decoding import decode, peek
from notation.text.names import plain

WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
MOST_CHARACTERS = 2_000_000
MOST_CELLS = 50_000
LONGEST_CELL = 300

_SEPARATORS = ",;\t|"
_NUMBER = re.compile(r"\s*(?:[-+]?\d+(?:[.,]\d+)?|-)\s*")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_END = "\ue000"


class Cell(NamedTuple):
    """Rows and columns count from 1, as in a spreadsheet."""

    row: int
    column: int
    text: str

    @property
    def address(self) -> str:
        """`C4`"""
        letters, rest = "", self.column
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row}"


class Grid(NamedTuple):
    """One worksheet. Its rows are of one length; empty rows and columns are left out."""

    worksheet: str | None
    rows: list[list[Cell]]


def read_grids(stream: BinaryIO, name: str) -> list[Grid]:
    """The worksheets of a workbook, or the one grid of a text file. Raises `UnreadableError`."""
    sample, stream = peek(stream)
    if sample.startswith(WORKBOOK_MARKS):
        from notation.grid.workbook import worksheets

        return [_grid(_tidy(title), cells) for title, cells in worksheets(stream)]
    try:
        text = decode(stream).read(MOST_CHARACTERS + 1)
    except UnreadableError:
        is_workbook = PurePath(name).suffix.lower() in WORKBOOK_SUFFIXES
        message = "this workbook is damaged" if is_workbook else "this is neither text nor a workbook"
        raise UnreadableError(ReadCode.NOT_TEXT, message, help="save it again as .xlsx or .csv") from None
    if len(text) > MOST_CHARACTERS:
        raise too_large(f"it is longer than {MOST_CHARACTERS:,} characters")
    rows = enumerate(_split(text), 1)
    return [_grid(None, [(r, c, text) for r, row in rows for c, text in enumerate(row, 1) if text])]


def too_large(cause: str) -> UnreadableError:
    message = f"this file is too large for a score sheet: {cause}"
    return UnreadableError(ReadCode.TOO_LARGE, message, help="copy the scores into a new file")


def _tidy(text: str) -> str:
    return " ".join(_CONTROL.sub(" ", plain(text[:LONGEST_CELL])).split())


def _grid(worksheet: str | None, cells: list[tuple[int, int, str]]) -> Grid:
    filled = {(row, column): tidy for row, column, text in cells[: MOST_CELLS + 1] if (tidy := _tidy(text))}
    rows, columns = sorted({row for row, _ in filled}), sorted({column for _, column in filled})
    if max(len(cells), len(rows) * len(columns)) > MOST_CELLS:
        raise too_large(f"it has more than {MOST_CELLS:,} cells")
    return Grid(worksheet, [[Cell(r, c, filled.get((r, c), "")) for c in columns] for r in rows])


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
