"""The winner that a sheet announces."""

import re

from notation.grid.cells import GridCell, GridRow
from replay.sources.sheets.cells import is_score
from replay.sources.sheets.names import meant_by
from replay.sources.sheets.table import ScoreTable
from replay.sources.sheets.words import Meaning, meaning_of

_MARK = re.compile(r"(?:winner|wins|won)\W*|[xw✓✔★⭐👑🏆*]\ufe0f?|yes|true", re.IGNORECASE)
_WINS = re.compile(r"(?i)(.*?)\b(?:wins|won)(?: again| by \d+| with \d+| it| the game| tonight)?\W*")
_CROWNED = re.compile(r"\s*[🏆👑🥇]\ufe0f?\s*")
FIRST = re.compile(r"[=t#]?-?1(?:st|\.)?=?|first|🥇", re.IGNORECASE)


def winners_in(table: ScoreTable, row: GridRow) -> dict[str, GridCell]:
    """Those whom a `Winner` row names, or marks in their column."""
    seats = table.columns.seats
    cells = row[table.columns.first : seats[-1].column + 2]
    if not any(map(says_winner, cells)):
        return {}
    own = {seat.name: row[seat.column] for seat in seats}
    marked = {name: cell for name, cell in own.items() if _MARK.fullmatch(cell.text) or says_winner(cell)}
    return players_named(table, cells) or marked


def ranked_first(table: ScoreTable, row: GridRow) -> dict[str, GridCell]:
    """Those whom a `Rank` row puts first."""
    own = {seat.name: row[seat.column] for seat in table.columns.seats}
    return {name: cell for name, cell in own.items() if FIRST.fullmatch(cell.text)}


def winners_under(table: ScoreTable) -> dict[str, GridCell]:
    """With the players down the side, a `Winner` line under them is one of the table's columns."""
    for at, head in enumerate(table.header):
        if head.row > table.corner.row and says_winner(head):
            cells = [row[at] for row in table.body if row[at].text]
            if len(cells) <= 1:  # more are the winners of the rounds
                return players_named(table, [head, *cells])
    return {}


def says_winner(cell: GridCell) -> bool:
    """`Winner`, `Winner: Ann`, `Ann wins!` or `WON`; not `Rounds won`."""
    if wins := _WINS.fullmatch(cell.text):
        return not wins[1] or meaning_of(cell.text) is None
    return meaning_of(re.split("[:!]", cell.text)[0]) is Meaning.WINNER


def uncrowned(name: str) -> str:
    """A name without the trophy that marks the winner."""
    return _CROWNED.sub(" ", name).strip() or name


def players_named(table: ScoreTable, cells: GridRow) -> dict[str, GridCell]:
    """The players of cells such as `Winner: Ann`, `Ann & Ben` or `Ann (72)`."""
    parts = [
        (part, cell)
        for cell in cells
        for part in re.split(r"[:,&/!+(]| and | - | with | (?i:wins|won)\b", cell.text)
    ]
    named = [(meant_by(part, table.names), cell) for part, cell in parts if not is_score(part.strip())]
    return {name: cell for name, cell in named if name}
