"""The numbers of a grid that no table has used."""

import re
from collections.abc import Iterable
from dataclasses import replace

from notation.grid.cells import GridCell, GridRow
from replay.sources.sheets.cells import value_of
from replay.sources.sheets.dates import is_a_day
from replay.sources.sheets.findings import Unread
from replay.sources.sheets.names import named_in
from replay.sources.sheets.table import ScoreTable
from replay.sources.sheets.words import Meaning, label_of, meaning_of, names_a_round

_CHANGES_A_SCORE = re.compile(
    r"(?<![\w-])[-+−]\d"
    r"|\b(?:penalt|bonus|extra\b|add(?:ed)?\b|minus|plus\b|deduct|should (?:be|have)|correct)",
    re.IGNORECASE,
)
_REMARKED = re.compile(r"(\d{1,3}) ((?!or\b|ish)[^\d?]{2,40})")
_DIGIT = re.compile(r"\d")


def _place(cell: GridCell) -> tuple[int, int]:
    return cell.row, cell.column


def used_by(table: ScoreTable) -> Iterable[GridCell]:
    """The cells that a table reads, or of which it says why it does not."""
    said = {finding.cell for finding in table.columns.findings}
    columns = table.columns.read | {at for at, head in enumerate(table.header) if head in said}
    yield from (*table.above, *table.header)
    for row in table.body:
        yield from (row[at] for at in columns)
        yield from (cell for cell in table.beside(row) if value_of(cell.text).points is None)


def with_leftovers(
    tables: list[ScoreTable], rows: list[GridRow], passed: list[ScoreTable]
) -> list[ScoreTable]:
    """Each table with the unused numbers under it. The `passed` tables are named as a whole."""
    used = {_place(cell) for table in (*tables, *passed) for cell in used_by(table)}
    repeated = {cell.text for table in tables for cell in table.header}
    spare = [[cell for cell in row if _place(cell) not in used and cell.text not in repeated] for row in rows]
    like_rounds = [row for row in spare if _is_like_a_round(row)]
    adjusting = {cell.column for table in tables for cell in table.header if _is_adjusting(cell)}
    unread: list[list[Unread]] = [[] for _ in tables]
    at = 0
    for row in spare:
        for cell in (cell for cell in row if _has_a_number(cell)):
            while at + 1 < len(tables) and tables[at + 1].corner.row <= cell.row:
                at += 1
            is_scored = cell.column in adjusting and bool(value_of(cell.text).points)
            is_a_game = len(like_rounds) > 2 and cell in like_rounds[0]
            could_count = is_scored or is_a_game or bool(_CHANGES_A_SCORE.search(cell.text))
            unread[at].append(
                Unread(cell, could_count, tuple(named_in(cell.text, tables[at].names)), is_a_game)
            )
    return [replace(table, unread=(*table.unread, *own)) for table, own in zip(tables, unread, strict=True)]


def _has_a_number(cell: GridCell) -> bool:
    is_a_label = (
        (names_a_round(cell.text) and label_of(cell.text)) or meaning_of(cell.text) or is_a_day(cell.text)
    )
    return bool(_DIGIT.search(cell.text)) and not is_a_label


def _is_adjusting(heading: GridCell) -> bool:
    return bool({Meaning.BONUS, Meaning.PENALTY} & {*map(meaning_of, heading.text.split())})


def _is_like_a_round(row: GridRow) -> bool:
    """Somebody goes out, and somebody has more points than a count of buys or wins would be."""
    numbers = [points for cell in row if (points := value_of(cell.text).points) is not None]
    return len(numbers) > 1 and min(numbers) == 0 and max(numbers) > 9


def without_remarks(table: ScoreTable) -> ScoreTable:
    """A score may have a few words after it, as in `52 ouch`. They are named, unless they would change it."""
    body, unread = [[*row] for row in table.body], [*table.unread]
    for row in body:
        for at, cell in ((seat.column, row[seat.column]) for seat in table.columns.seats):
            remarked = _REMARKED.fullmatch(cell.text)
            if remarked and value_of(cell.text).kind == "text" and not names_a_round(cell.text):
                row[at] = cell._replace(text=remarked[1])
                unread.append(
                    Unread(cell._replace(text=remarked[2]), bool(_CHANGES_A_SCORE.search(cell.text)))
                )
    return replace(table, body=body, unread=tuple(unread))
