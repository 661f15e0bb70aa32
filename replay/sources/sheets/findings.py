"""What reading a score sheet reports: refusals, and what was decided for the user."""

from enum import StrEnum
from typing import NamedTuple

from notation.grid.cells import GridCell


class SheetCode(StrEnum):
    """What can go wrong with a score sheet or a note, beyond the faults of any file."""

    NOT_A_SHEET = "not-a-sheet"
    STORY = "story"
    BAD_CELL = "bad-cell"
    UNCLEAR_SHEET = "unclear-sheet"
    CONTRADICTION = "contradiction"
    ASSUMED = "assumed"


class SheetFinding(NamedTuple):
    """A message about a cell. It is an error unless its code is `assumed`."""

    cell: GridCell
    message: str
    code: str = SheetCode.ASSUMED
    help: str | None = None
    round: int | None = None
    player: str | None = None
    flags: str | None = None
    """The part of the help that is for the command line. Another front end asks a question instead."""


class Unread(NamedTuple):
    """Numbers or cards that got no meaning."""

    cell: GridCell
    could_count: bool = False
    """Whether they look as if they belong in a total."""
    players: tuple[str, ...] = ()
    """Whose totals those would be. Empty, if anybody's."""
    is_below: bool = False
    """Whether they follow the last totals, which then prove nothing about them."""


class RefusalError(Exception):
    """A table cannot be read any further."""

    def __init__(
        self, cell: GridCell, code: str, message: str, help: str | None = None, flags: str | None = None
    ) -> None:
        super().__init__(message)
        self.finding = SheetFinding(cell, message, code, help, flags=flags)
