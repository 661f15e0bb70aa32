"""Finding the tables of scores in a grid, whichever way round they stand."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from math import isclose
from statistics import fmean

from notation.grid.reader import Cell
from notation.text.names import MOST_PLAYERS, fold
from notation.words import listed
from replay.sources.sheets.cells import is_score, value_of
from replay.sources.sheets.findings import Finding
from replay.sources.sheets.lists import as_tables
from replay.sources.sheets.seats import Columns, Row, read_columns
from replay.sources.sheets.words import Label, Topic, label_of, may_be_name, names_a_round, topic_of

_WIDEST = 4 * MOST_PLAYERS
_LONGEST_TITLE = 8
_USUAL_TABLE = 8


@dataclass(frozen=True)
class Table:
    """One game: a row of names and the rows under it."""

    header: Row
    body: list[Row]
    columns: Columns
    above: tuple[Cell, ...] = ()
    """The text over it, where a title and a date stand."""

    def beside(self, row: Row) -> Row:
        """The filled cells of a row that may say what it is."""
        left = range(self.columns.first, self.columns.seats[0].column)
        return [row[at] for at in dict.fromkeys([*self.columns.labels, *left]) if row[at].text]

    def scores(self, row: Row) -> Row:
        return [row[seat.column] for seat in self.columns.seats if is_score(row[seat.column].text)]

    def label(self, row: Row) -> Label | None:
        return next(filter(None, (label_of(row[at].text) for at in self.columns.numbered)), None)

    @property
    def corner(self) -> Cell:
        return self.columns.seats[0].cell


def find_tables(rows: list[Row]) -> list[Table]:
    """Raises `RefusalError` for a list of scores that contradicts itself."""
    tables = [table for game in as_tables(rows) for table in _tables(game)]
    tables = tables or _right_way_round(rows)
    return list(_titled(sorted(tables, key=lambda table: table.corner), rows))


def _right_way_round(rows: list[Row]) -> list[Table]:
    ways = _tables(rows), _tables([list(column) for column in zip(*rows, strict=True)])
    across, down = (sum(map(_weight, tables)) for tables in ways)
    if not isclose(across, down):
        return ways[across < down]
    # Words on both sides. Somebody goes out in each round, and there are more rounds than players.
    tables = max(ways, key=lambda found: [(_share_out(table), len(table.body)) for table in found])
    for table in tables:
        message = f"{listed(seat.name for seat in table.columns.seats)} are taken to be the players"
        table.columns.findings.append(Finding(table.corner, message, help="if not, number the rounds"))
    return tables


def _share_out(table: Table) -> float:
    rows = [[value_of(cell.text).points for cell in table.scores(row)] for row in table.body]
    return fmean([0 in row for row in rows if row] or [0])


def _weight(table: Table) -> float:
    """How much of a sheet a table explains. Read the wrong way round, it has names for round labels."""
    seats = table.columns.seats
    distinct = len({fold(seat.name) for seat in seats}) / len(seats)
    likely = 1 if len(seats) <= _USUAL_TABLE else 0.5
    return (
        likely * distinct**2 * sum(len(table.scores(row)) * _trust(table.beside(row)) for row in table.body)
    )


def _trust(beside: Row) -> float:
    if any(label_of(cell.text) or names_a_round(cell.text) for cell in beside):
        return 1
    return 0.2 if any(may_be_name(cell.text) for cell in beside) else 0.6


def _tables(rows: list[Row]) -> list[Table]:
    if not rows or len(rows[0]) > _WIDEST:
        return []
    tables: list[Table] = []
    for header, body in _sections(rows):
        for columns in read_columns(header, body):
            table = Table(header, body, columns)
            if tables and _continues(tables[-1], table):
                tables[-1] = replace(tables[-1], body=tables[-1].body + body)
            else:
                tables.append(table)
    return [game for table in tables for game in _games(table)]


def _sections(rows: list[Row]) -> list[tuple[Row, list[Row]]]:
    sections: list[tuple[Row, list[Row]]] = []
    has_scores = False
    for row in rows:
        if _is_header(row) and not (sections and _is_inside(row, sections[-1][0], has_scores)):
            sections.append((row, []))
            has_scores = False
        elif sections:
            sections[-1][1].append(row)
            has_scores |= sum(is_score(cell.text) for cell in row) > 1
    return sections


def _is_header(row: Row) -> bool:
    names = sum(may_be_name(cell.text) for cell in row)
    others = sum(_is_entry(cell.text) for cell in row)
    return names >= 2 and others <= 1


def _is_entry(text: str) -> bool:
    return (value_of(text).kind in ("number", "out") or names_a_round(text)) and not may_be_name(text)


def _is_inside(row: Row, header: Row, has_scores: bool) -> bool:
    """Whether a row of words is a round, or a row such as `Dealer`, and starts no table."""
    first, corner = (next(cell.text for cell in each if cell.text) for each in (row, header))
    if any(_is_entry(cell.text) for cell in row):
        return has_scores or topic_of(corner) in (Topic.ROUND, Topic.WILD)
    return topic_of(first) in (Topic.ASIDE, Topic.WINNER) and has_scores and first != corner


def _continues(earlier: Table, table: Table) -> bool:
    """Whether the names were only written out again, as at the top of a second page."""
    seats = [[(seat.name, seat.column) for seat in each.columns.seats] for each in (earlier, table)]
    before, after = ([label for row in each.body if (label := each.label(row))] for each in (earlier, table))
    return seats[0] == seats[1] and bool(before and after) and after[0].value == before[-1].value + 1


def _games(table: Table) -> list[Table]:
    """Under one row of names, a new game starts where the round labels start again."""
    labelled = [(at, label) for at, row in enumerate(table.body) if (label := table.label(row))]
    steps = [(at, (label, after)) for (at, label), (_, after) in pairwise(labelled) if label != after]
    starts = [at for at, step in steps[2:] if step == steps[0][1]]
    if (
        len(steps) > 2
        and labelled[-1][1] == labelled[0][1]
        and steps[-1][1][0].value > steps[0][1][1].value + 1
    ):
        starts.append(labelled[-1][0])
    return [replace(table, body=table.body[a:b]) for a, b in pairwise([0, *starts, len(table.body)])]


def _titled(tables: list[Table], rows: list[Row]) -> Iterator[Table]:
    """Each table with the text between it and the scores above it."""
    position = {row[0].row: at for at, row in enumerate(rows)}
    for table in tables:
        top = position[_top(table)]
        above: list[Cell] = []
        for row in reversed(rows[max(top - _LONGEST_TITLE, 0) : top]):
            if sum(_is_entry(cell.text) for cell in row) > 1:
                break
            above[:0] = [cell for cell in row if cell.text]
        yield replace(table, above=tuple(above))


def _top(table: Table) -> int:
    return min(table.header[at].row for at in [*table.columns.labels, table.columns.seats[0].column])
