"""One game as a table: a row of names and the rows under it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from notation.grid.cells import GridCell, GridRow
from replay.sources.sheets.cells import is_score
from replay.sources.sheets.findings import SheetFinding, Unread
from replay.sources.sheets.words import KEYS, Label, Meaning, label_of, meaning_of

SeatPart = Literal["column", "totals", "buys", "out"]


class PlayerColumn(NamedTuple):
    """A player, with the index of their scores' column and of those that go with it."""

    name: str
    cell: GridCell
    column: int
    totals: int | None = None
    buys: int | None = None
    out: int | None = None


@dataclass
class Columns:
    """The columns of one game, by index."""

    first: int = 0
    seats: list[PlayerColumn] = field(default_factory=list)
    labels: list[int] = field(default_factory=list)
    numbered: list[int] = field(default_factory=list)
    """Those of the labels that may give a round's number."""
    keys: list[int] = field(default_factory=list)
    """Those that tell one game from another, such as a date."""
    naming: dict[Meaning, int] = field(default_factory=dict)
    """Those that name players: who dealt, who went out, who bought."""
    findings: list[SheetFinding] = field(default_factory=list)

    @property
    def read(self) -> set[int]:
        own = (at for seat in self.seats for at in (seat.column, seat.totals, seat.buys, seat.out))
        return {*self.labels, *self.keys, *self.naming.values(), *(at for at in own if at is not None)}


@dataclass(frozen=True)
class ScoreTable:
    header: GridRow
    body: list[GridRow]
    columns: Columns
    above: tuple[GridCell, ...] = ()
    """The text over it, where a title and a date stand."""
    around: tuple[str, ...] = ()
    """Other text of the record, which may name the game."""
    unread: tuple[Unread, ...] = ()
    is_result: bool = False
    """Whether its one row holds the final totals of a whole game."""

    def beside(self, row: GridRow) -> GridRow:
        """The filled cells of a row that may say what it is."""
        left = range(self.columns.first, self.columns.seats[0].column)
        return [row[at] for at in dict.fromkeys([*self.columns.labels, *left]) if row[at].text]

    def scores(self, row: GridRow) -> GridRow:
        return [row[seat.column] for seat in self.columns.seats if is_score(row[seat.column].text)]

    def label(self, row: GridRow) -> Label | None:
        return next(filter(None, (label_of(row[at].text) for at in self.columns.numbered)), None)

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.columns.seats]

    @property
    def corner(self) -> GridCell:
        return self.columns.seats[0].cell


@dataclass
class Gathered:
    """A row whose cells do not stand in one, since they come from a list or a note."""

    start: GridCell
    labels: dict[str, GridCell] = field(default_factory=dict)
    """By their heading, such as `Round`, `Date` or `Dealer`."""
    cells: dict[tuple[str, SeatPart], GridCell] = field(default_factory=dict)
    """By their player, and what they are."""

    def of(self, part: SeatPart) -> dict[str, GridCell]:
        return {name: cell for (name, own), cell in self.cells.items() if own == part}


def tabulated(names: dict[str, GridCell], rows: list[Gathered]) -> ScoreTable:
    """The table that these rows make. `names` has the place where each player is first named."""
    seats = [PlayerColumn(name, cell, at) for at, (name, cell) in enumerate(names.items())]
    return with_rows(ScoreTable(list(names.values()), [], Columns(seats=seats)), rows)


def with_rows(table: ScoreTable, rows: list[Gathered]) -> ScoreTable:
    """A table with more rows under it, and the columns that those need."""
    own = [*table.columns.labels, *table.columns.naming.values()]
    known = {table.header[at].text or "Round": at for at in reversed(own)}
    headings = list(dict.fromkeys(heading for row in rows for heading in row.labels if heading not in known))
    places = known | {heading: at for at, heading in enumerate(headings, len(table.header))}
    table = _with_labels(table, headings)
    for name, part in dict.fromkeys(key for row in rows for key in row.cells):
        table = with_column(table, name, part)
    seats, body = {seat.name: seat for seat in table.columns.seats}, list(table.body)
    for row in rows:
        cells = [row.start._replace(text="")] * len(table.header)
        for heading, cell in row.labels.items():
            cells[places[heading]] = cell
        for (name, part), cell in row.cells.items():
            cells[getattr(seats[name], part)] = cell
        body.append(cells)
    return replace(table, body=body)


def with_column(table: ScoreTable, name: str, part: SeatPart) -> ScoreTable:
    """A table in which a player has such a column, if only an empty one."""
    seats, at = list(table.columns.seats), table.names.index(name)
    if getattr(seats[at], part) is not None:
        return table
    seats[at] = seats[at]._replace(**{part: len(table.header)})  # type: ignore[arg-type]
    return replace(_widened(table, [""]), columns=replace(table.columns, seats=seats))


def _with_labels(table: ScoreTable, headings: list[str]) -> ScoreTable:
    old = table.columns
    columns = replace(
        old, labels=[*old.labels], numbered=[*old.numbered], keys=[*old.keys], naming={**old.naming}
    )
    for at, heading in enumerate(headings, len(table.header)):
        meaning = meaning_of(heading)
        if meaning in KEYS:
            columns.keys.append(at)
        elif meaning in (Meaning.DEALER, Meaning.OUT, Meaning.WINNER):
            columns.naming.setdefault(meaning, at)
        else:
            columns.labels.append(at)
            if meaning is not Meaning.CONTRACT:
                columns.numbered.append(at)
    return replace(_widened(table, headings), columns=columns)


def _widened(table: ScoreTable, headings: Iterable[str]) -> ScoreTable:
    more = [table.corner._replace(text=heading) for heading in headings]
    first = table.columns.seats[0].column
    body = [[*row, *[row[first]._replace(text="")] * len(more)] for row in table.body]
    return replace(table, header=[*table.header, *more], body=body)
