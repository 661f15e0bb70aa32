"""The cells that the lines of a sheet's log came from."""

from notation.diagnostics import Diagnostic, Place
from notation.events import Event
from notation.grid.reader import Cell
from notation.log import Line, Part
from replay.sources.sheets.findings import Finding, SheetCode
from replay.sources.sheets.seats import Row

_WIDEST_CELL = 24
_BAR = " | "


class SheetSource:
    """Numbers the lines of one game, and finds their cells again."""

    def __init__(self, name: str, worksheet: str | None, rows: dict[int, Row]) -> None:
        self.name, self.worksheet, self._rows = name, worksheet, rows
        self._cells: list[tuple[Cell, dict[str, Cell]]] = []

    def line(self, event: Event, cell: Cell, player: str | None = None) -> Line:
        self._cells.append((cell, {}))
        return Line(len(self._cells), player, (event,))

    def listing(self, event: Event, cells: dict[str, Cell]) -> Line:
        """A line with an entry for each of several players."""
        self._cells.append((next(iter(cells.values())), cells))
        return Line(len(self._cells), None, (event,))

    def place(self, line: Line, index: int = 0, part: Part = None) -> Place:
        cell, by_player = self._cells[line.number - 1]
        return self._place(by_player.get(part, cell) if isinstance(part, str) else cell)

    def diagnostic(self, finding: Finding) -> Diagnostic:
        details = finding._asdict()
        severity = "warning" if finding.code == SheetCode.ASSUMED else "error"
        return Diagnostic.at(self._place(details.pop("cell")), severity=severity, **details)

    def _place(self, cell: Cell) -> Place:
        row = self._rows.get(cell.row, [cell])
        filled = [each.column for each in row if each.text] + [cell.column]
        shown = [each for each in row if min(filled) <= each.column <= max(filled)]
        start = 1 + sum(len(_drawn(each)) + len(_BAR) for each in shown if each.column < cell.column)
        where = f"cell {cell.address}" + (f" of worksheet {self.worksheet}" if self.worksheet else "")
        excerpt, underline = _BAR.join(map(_drawn, shown)), (start, start + len(_drawn(cell)))
        return Place(cell.row, cell.column, cell.column + 1, excerpt, where, underline, is_cell=True)


def _drawn(cell: Cell) -> str:
    return (cell.text or " ") if len(cell.text) <= _WIDEST_CELL else cell.text[: _WIDEST_CELL - 1] + "…"
