"""The numbers of one game, as they were found in its table."""

from dataclasses import dataclass, field
from typing import NamedTuple

from notation.grid.cells import GridCell
from replay.sources.sheets.findings import SheetFinding, Unread


class SheetEntry(NamedTuple):
    cell: GridCell
    points: int
    is_dash: bool = False


SheetEntries = dict[str, SheetEntry]


@dataclass
class SheetRound:
    """A round's row, with the rows that belong to it."""

    number: int
    label: GridCell
    cells: dict[str, GridCell]
    values: SheetEntries
    """Round scores or running totals: which, is decided later."""
    beside: SheetEntries = field(default_factory=dict)
    """Running totals written next to the scores."""
    totals: list[SheetEntries] = field(default_factory=list)
    adjustments: list[SheetEntries] = field(default_factory=list)
    starts: SheetEntries = field(default_factory=dict)
    """The totals with which players join after it."""
    stalemate: GridCell | None = None
    buys: SheetEntries = field(default_factory=dict)
    dealer: tuple[str, GridCell] | None = None
    out: dict[str, GridCell] = field(default_factory=dict)
    """Those of whom the sheet says that they went out."""


@dataclass
class Body:
    rounds: list[SheetRound] = field(default_factory=list)
    carried: SheetEntries = field(default_factory=dict)
    tiebreak: SheetRound | None = None
    winners: dict[str, GridCell] = field(default_factory=dict)
    findings: list[SheetFinding] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
