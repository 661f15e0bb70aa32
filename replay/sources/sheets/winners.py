"""The winner that a sheet announces."""

import re

from notation.grid.reader import Cell
from notation.text.names import Names
from replay.sources.sheets.seats import Row
from replay.sources.sheets.tables import Table
from replay.sources.sheets.words import Topic, topic_of

_MARK = re.compile(r"winner\W*|[xw✓✔★⭐👑🏆*]\ufe0f?|yes", re.IGNORECASE)


def winners_in(table: Table, row: Row) -> dict[str, Cell]:
    """Those whom a `Winner` row names, or marks in their column."""
    seats = table.columns.seats
    cells = row[table.columns.first : seats[-1].column + 2]
    if not any(map(_says_winner, cells)):
        return {}
    marked = {seat.name: row[seat.column] for seat in seats if _MARK.fullmatch(row[seat.column].text)}
    return _named(table, cells) or marked


def winners_under(table: Table) -> dict[str, Cell]:
    """With the players down the side, a `Winner` line under them is one of the table's columns."""
    for at, head in enumerate(table.header):
        if head.row > table.corner.row and _says_winner(head):
            cells = [row[at] for row in table.body if row[at].text]
            if len(cells) <= 1:  # more are the winners of the rounds
                return _named(table, [head, *cells])
    return {}


def _says_winner(cell: Cell) -> bool:
    return topic_of(re.split("[:!]", cell.text)[0]) is Topic.WINNER


def _named(table: Table, cells: Row) -> dict[str, Cell]:
    names = Names(seat.name for seat in table.columns.seats)
    parts = [(part, cell) for cell in cells for part in re.split(r"[:,&/!]| and ", cell.text)]
    return {name: cell for part, cell in parts if (name := names.find(part))}
