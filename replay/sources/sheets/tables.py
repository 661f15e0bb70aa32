"""Finding the tables of scores in a grid, whichever way round they stand."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import inf, isclose
from statistics import fmean
from typing import NamedTuple

from notation.grid.cells import GridCell, GridRow
from notation.text.names import MOST_PLAYERS, fold
from notation.words import listed
from replay.sources.sheets.cells import is_score, value_of
from replay.sources.sheets.columns import games_side_by_side
from replay.sources.sheets.dates import is_a_day
from replay.sources.sheets.findings import SheetFinding
from replay.sources.sheets.groups import groups_of_players
from replay.sources.sheets.lists import listed_games
from replay.sources.sheets.seats import seated
from replay.sources.sheets.slots import slotted_games
from replay.sources.sheets.table import ScoreTable
from replay.sources.sheets.words import (
    ASIDES,
    Label,
    Meaning,
    label_of,
    may_be_name,
    meaning_of,
    names_a_round,
)

_WIDEST = 4 * MOST_PLAYERS
_LONGEST_TITLE = 8
_USUAL_TABLE = 8


def find_tables(rows: list[GridRow]) -> list[ScoreTable]:
    """Raises `RefusalError` for a list of scores that contradicts itself."""
    if tables := slotted_games(rows) or listed_games(rows):
        return list(_titled(tables, rows))
    if groups := groups_of_players(rows):
        turned = ((above, [list(column) for column in zip(*own, strict=True)]) for above, own in groups)
        return [replace(table, above=above) for above, own in turned for table in _tables(own)]
    return list(_titled(sorted(_right_way_round(rows), key=lambda table: table.corner), rows))


def _right_way_round(rows: list[GridRow]) -> list[ScoreTable]:
    across, down = _tables(rows), _tables([list(column) for column in zip(*rows, strict=True)])
    for_across, for_down = sum(map(_weight, across)), sum(map(_weight, down))
    if not isclose(for_across, for_down):
        return across if for_across > for_down else down
    # Words on both sides. Somebody goes out in each round, and there are more rounds than players.
    tables = max(across, down, key=lambda found: [(_share_out(table), len(table.body)) for table in found])
    for table in tables:
        message = f"{listed(seat.name for seat in table.columns.seats)} are taken to be the players"
        table.columns.findings.append(SheetFinding(table.corner, message, help="if not, number the rounds"))
    return tables


def _share_out(table: ScoreTable) -> float:
    rows = [[value_of(cell.text).points for cell in table.scores(row)] for row in table.body]
    return fmean([0 in row for row in rows if row] or [0])


def _weight(table: ScoreTable) -> float:
    """How much of a sheet a table explains. Read the wrong way round, it has names for round labels."""
    seats = table.columns.seats
    names = [fold(cell.text) for cell in table.header if may_be_name(cell.text)]
    distinct = len(set(names)) / len(names)
    likely = 1 if len(seats) <= _USUAL_TABLE else 0.5
    if any(meaning_of(cell.text) is Meaning.PLAYER for cell in table.header[1 : seats[0].column]):
        likely /= 10
    return (
        likely * distinct**2 * sum(len(table.scores(row)) * _trust(table.beside(row)) for row in table.body)
    )


def _trust(beside: GridRow) -> float:
    if any(label_of(text) or names_a_round(text) or is_a_day(text) for _, _, text, _ in beside):
        return 1
    return 0.2 if any(may_be_name(cell.text) for cell in beside) else 0.6


def _tables(rows: list[GridRow]) -> list[ScoreTable]:
    if not rows or len(rows[0]) > _WIDEST:
        return []
    tables: list[ScoreTable] = []
    for header, body, over in _sections(rows):
        for columns in map(seated, games_side_by_side(header, body, over)):
            if len(columns.seats) > 1:
                tables.append(ScoreTable(header, [*body], columns))
    return [game for table in tables for part in _by_key(table) for game in _games(part)]


class _HeadedRows(NamedTuple):
    header: GridRow
    body: list[GridRow]
    over: GridRow


def _sections(rows: list[GridRow]) -> list[_HeadedRows]:
    sections: list[_HeadedRows] = []
    has_scores = False
    for over, row in pairwise([[], *rows]):
        if _is_header(row) and not (sections and _is_inside(row, sections[-1].header, has_scores)):
            sections.append(_HeadedRows(row, [], over))
            has_scores = False
        elif sections:
            sections[-1].body.append(row)
            has_scores |= sum(_is_entry(cell.text) for cell in row) > 1
    return sections


def _is_header(row: GridRow) -> bool:
    names = {cell.text for cell in row if may_be_name(cell.text)}
    others = sum(_is_entry(cell.text) for cell in row)
    return len(names) >= 2 and others <= 1


def _is_entry(text: str) -> bool:
    return (is_score(text) or names_a_round(text)) and not (may_be_name(text) or meaning_of(text) in ASIDES)


def _is_inside(row: GridRow, header: GridRow, has_scores: bool) -> bool:
    """Whether a row of words is a round, or a row such as `Dealer`, and starts no table."""
    first, corner = (next(cell.text for cell in each if cell.text) for each in (row, header))
    if any(_is_entry(cell.text) for cell in row):
        return has_scores or meaning_of(corner) in (Meaning.ROUND, Meaning.WILD)
    names = [
        (cell.text, above.text) for cell, above in zip(row, header, strict=True) if may_be_name(cell.text)
    ]
    is_a_header = first == corner or all(name == above for name, above in names)
    return meaning_of(first) in (*ASIDES, Meaning.WINNER) and has_scores and not is_a_header


def _by_key(table: ScoreTable) -> list[ScoreTable]:
    """Under one row of names, a new game starts where a column such as `Game` or `Date` changes."""
    keys, starts, last = dict.fromkeys(table.columns.keys, ""), [0], None
    for at, row in enumerate(table.body):
        own = {key: row[key].text for key in keys if row[key].text and table.scores(row)}
        label = table.label(row)
        is_new = any(keys[key] not in ("", text) for key, text in own.items())
        goes_on = last and (label is None or label.value > last.value)
        if is_new and not goes_on and Meaning.TOTAL not in map(meaning_of, own.values()):
            starts.append(at)
        keys, last = keys | own, label or last
    if len(starts) > len(table.body) / 2:  # then each row is a game or a round of its own
        return [table]
    return [replace(table, body=table.body[a:b]) for a, b in pairwise([*starts, len(table.body)])]


class _LabelChange(NamedTuple):
    """A row's label, and the different one of the next labelled row."""

    row: int
    label: Label
    following: Label


def _games(table: ScoreTable) -> list[ScoreTable]:
    """Under one row of names, a new game starts where the round labels start again."""
    labels = {at: label for at, row in enumerate(table.body) if (label := table.label(row))}
    changes = [_LabelChange(a, labels[a], labels[b]) for a, b in pairwise(labels) if labels[a] != labels[b]]
    starts = []
    if len(changes) > 2:
        first, last = changes[0], changes[-1]
        starts = [c.row for c in changes[2:] if c.label == first.label and c.following == first.following]
        if last.following == first.label and last.label.value > first.following.value + 1:
            starts.append(max(labels))  # a game of one round so far
    return [replace(table, body=table.body[a:b]) for a, b in pairwise([0, *starts, len(table.body)])]


def _titled(tables: list[ScoreTable], rows: list[GridRow]) -> Iterator[ScoreTable]:
    """Each table with the text between it and the scores above it."""
    position = {row[0].row: at for at, row in enumerate(rows)}
    for table, following in zip(tables, [*tables[1:], None], strict=False):
        top, left = position[_top(table)], table.header[table.columns.first].column
        is_beside = following and following.corner.row == table.corner.row
        right = following.header[following.columns.first].column if following and is_beside else inf
        above: list[GridCell] = []
        for row in reversed(rows[max(top - _LONGEST_TITLE, 0) : top]):
            if sum(_is_entry(cell.text) for cell in row) > 1:
                break
            filled = [cell for cell in row if cell.text]
            is_shared = len(filled) == 1 or not (is_beside or table.columns.first)
            above[:0] = [cell for cell in filled if is_shared or left <= cell.column < right]
        yield replace(table, above=tuple(above))


def _top(table: ScoreTable) -> int:
    return min(table.header[at].row for at in [*table.columns.labels, table.columns.seats[0].column])
