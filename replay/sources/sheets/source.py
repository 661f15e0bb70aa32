"""The cells that the lines of a sheet's log came from."""

from typing import Self

from notation.diagnostics import Diagnostic, FaultWords, Place
from notation.events import Event
from notation.grid.cells import GridCell, GridRow
from notation.log import EventPart, Line
from notation.message import Message
from replay.sources.sheets.findings import SheetCode, SheetFinding
from replay.sources.sheets.table import ScoreTable

_WIDEST_CELL = 24
_BAR = " | "


class SheetSource:
    """Numbers the lines of one game, and finds their cells again. A text's line is a row of one cell."""

    def __init__(self, name: str, worksheet: str | None, rows: dict[int, GridRow]) -> None:
        self.name, self.worksheet, self._rows = name, worksheet, rows
        self._cells: list[tuple[GridCell, dict[str, GridCell]]] = []

    def narrowed(self, table: ScoreTable) -> Self:
        """The source of one game, with only the rows that it needs."""
        others = [each.cell for each in table.unread] + [each.cell for each in table.columns.findings]
        numbers = {cell.row for row in (table.header, others, *table.body) for cell in row}
        return type(self)(self.name, self.worksheet, {n: self._rows[n] for n in numbers if n in self._rows})

    def line(self, event: Event, cell: GridCell, player: str | None = None) -> Line:
        self._cells.append((cell, {}))
        return Line(len(self._cells), player, (event,))

    def listing(self, event: Event, cells: dict[str, GridCell]) -> Line:
        """A line with an entry for each of several players."""
        self._cells.append((next(iter(cells.values())), cells))
        return Line(len(self._cells), None, (event,))

    def place(self, line: Line, index: int = 0, part: EventPart = None) -> Place:
        cell, by_player = self._cells[line.number - 1]
        return self._place(by_player.get(part, cell) if isinstance(part, str) else cell)

    def diagnostic(self, finding: SheetFinding) -> Diagnostic:
        cell, message, code, help, round_, player, flags = finding
        words = FaultWords(Message(message), repair=Message(help or ""), cure=Message(flags or ""))
        severity = "warning" if code == SheetCode.ASSUMED else "error"
        return Diagnostic.saying(
            self._place(cell), words, code=code, severity=severity, round=round_, player=player
        )

    def where(self, cell: GridCell) -> str:
        return cell.place + (f" of worksheet {self.worksheet}" if self.worksheet else "")

    def _place(self, cell: GridCell) -> Place:
        row = self._rows.get(cell.row, [cell])
        if cell.end:
            return Place(cell.row, cell.column, cell.end, row[0].text, is_cell=True)
        if cell not in row:  # it comes from another worksheet, or stands for several cells
            row = (
                row
                if any(
                    each.column == cell.column and (each.text in cell.text or cell.text in each.text)
                    for each in row
                )
                else [cell]
            )
        filled = [each.column for each in row if each.text] + [cell.column]
        shown = [each for each in row if min(filled) <= each.column <= max(filled)]
        start = 1 + sum(len(_drawn(each)) + len(_BAR) for each in shown if each.column < cell.column)
        marked = next(each for each in shown if each.column == cell.column)
        excerpt, underline = _BAR.join(map(_drawn, shown)), (start, start + len(_drawn(marked)))
        return Place(
            cell.row, cell.column, cell.column + 1, excerpt, self.where(cell), underline, is_cell=True
        )


def _drawn(cell: GridCell) -> str:
    return (cell.text or " ") if len(cell.text) <= _WIDEST_CELL else cell.text[: _WIDEST_CELL - 1] + "…"
