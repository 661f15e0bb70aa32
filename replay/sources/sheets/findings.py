"""What reading a score sheet reports: refusals, and what was decided for the user."""

from enum import StrEnum
from typing import NamedTuple

from notation.grid.reader import Cell


class SheetCode(StrEnum):
    """What can go wrong with a score sheet, beyond the faults of any file."""

    NOT_A_SHEET = "not-a-sheet"
    BAD_CELL = "bad-cell"
    UNCLEAR_SHEET = "unclear-sheet"
    ASSUMED = "assumed"


class Finding(NamedTuple):
    """A message about a cell. It is an error unless its code is `assumed`."""

    cell: Cell
    message: str
    code: str = SheetCode.ASSUMED
    help: str | None = None
    round: int | None = None
    player: str | None = None


class RefusalError(Exception):
    """A table cannot be read any further."""

    def __init__(self, cell: Cell, code: str, message: str, help: str | None = None) -> None:
        super().__init__(message)
        self.finding = Finding(cell, message, code, help)
