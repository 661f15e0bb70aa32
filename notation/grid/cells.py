"""The cells of a grid, and the limits on their size and number."""

import re
from typing import NamedTuple

from notation.diagnostics import ReadCode, UnreadableError
from notation.text.names import plain

MOST_CELLS = 50_000
LONGEST_CELL = 300

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_EMPHASIS = re.compile(r"(\*\*|__)(?=[^\s*_])(.{1,80}?)\1|^([*_`])([^*_`]+)\3$")


class GridCell(NamedTuple):
    """Rows and columns count from 1, as in a spreadsheet. In a text they are its line and first character."""

    row: int
    column: int
    text: str
    end: int = 0
    """In a text, the first column after the cell."""

    @property
    def place(self) -> str:
        """`cell C4`, or in a text `line 4`"""
        if self.end:
            return f"line {self.row}"
        letters, rest = "", self.column
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"cell {letters}{self.row}"


GridRow = list[GridCell]


class Grid(NamedTuple):
    """One worksheet. Its rows are of one length; empty rows and columns are left out."""

    worksheet: str | None
    rows: list[GridRow]
    is_hidden: bool = False
    hidden_rows: tuple[int, ...] = ()
    hidden_columns: tuple[int, ...] = ()
    is_guessed: bool = False
    """Whether its text was not UTF-8, and named no other encoding."""


def tidy(text: str) -> str:
    """A cell's text on one line, without Markdown's marks for bold and italics."""
    text = " ".join(_CONTROL.sub(" ", plain(text[:LONGEST_CELL])).split())
    return _EMPHASIS.sub(lambda marked: marked[2] or marked[4], text) if re.search("[*_`]", text) else text


def too_large(cause: str) -> UnreadableError:
    message = f"this file is too large for a score sheet: {cause}"
    return UnreadableError(ReadCode.TOO_LARGE, message, help="copy the scores into a new file")
