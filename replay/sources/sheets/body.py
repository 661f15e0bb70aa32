"""The numbers of one game, as they were found in its table."""

from dataclasses import dataclass, field
from typing import NamedTuple

from notation.grid.reader import Cell
from replay.sources.sheets.findings import Finding


class Entry(NamedTuple):
    cell: Cell
    points: int
    is_dash: bool = False


Entries = dict[str, Entry]


@dataclass
class SheetRound:
    """A round's row, with the rows that belong to it."""

    number: int
    label: Cell
    cells: dict[str, Cell]
    values: Entries
    """Round scores or running totals: which, is decided later."""
    beside: Entries = field(default_factory=dict)
    """Running totals written next to the scores."""
    totals: list[Entries] = field(default_factory=list)
    adjustments: list[Entries] = field(default_factory=list)
    stalemate: Cell | None = None


@dataclass
class Body:
    rounds: list[SheetRound] = field(default_factory=list)
    carried: Entries = field(default_factory=dict)
    tiebreak: SheetRound | None = None
    winners: dict[str, Cell] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
