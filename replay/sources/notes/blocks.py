"""The tables that are typed into a note, with bars, tabs, commas or spaces between their columns."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from notation.grid.cells import MOST_CELLS, GridCell, GridRow, tidy
from replay.sources.notes.envelopes import NoteLine, own_name
from replay.sources.notes.words import SELF
from replay.sources.sheets.cells import is_score
from replay.sources.sheets.findings import RefusalError, SheetCode
from replay.sources.sheets.row_kinds import round_rows
from replay.sources.sheets.table import ScoreTable
from replay.sources.sheets.tables import find_tables
from replay.sources.sheets.words import Meaning, holds_a_score, label_of, may_be_name, meaning_of

_RULE = re.compile(r"[\s|+:=_*`~─-╿—–-]*")
_CHUNK = re.compile(r"[^\s|]+(?: [^\s|]+)*")
_SEPARATORS = ("|", "\t", ";", ",", " ")


class Block(NamedTuple):
    """Lines that are one table, or several side by side."""

    rows: list[GridRow]
    tables: list[ScoreTable]

    @property
    def lines(self) -> range:
        return range(self.rows[0][0].row, self.rows[-1][0].row + 1)


def _cell(line: NoteLine, start: int, end: int) -> GridCell:
    written = line.message[start:end]
    start += len(written) - len(written.lstrip()) if written.strip() else 0
    text = tidy(written)
    if text.casefold() in SELF and text != "I":
        text = own_name(line)
    return GridCell(line.number, start + 1, text, start + 1 + max(len(written.strip()), 1))


def _parted(line: NoteLine, separator: str) -> GridRow:
    if separator == " ":
        return [cell for chunk in _CHUNK.finditer(line.message) for cell in _chunk(line, *chunk.span())]
    cuts = [-1, *(at for at, char in enumerate(line.message) if char == separator), len(line.message)]
    cells = [_cell(line, start + 1, end) for start, end in pairwise(cuts)]
    has_edges = separator in "|" and line.message.lstrip().startswith(separator)
    return cells[1 : len(cells) - (not cells[-1].text)] if has_edges else cells


def _chunk(line: NoteLine, start: int, end: int) -> GridRow:
    """Wide numbers may have only one space between them."""
    words = [
        _cell(line, start + word.start(), start + word.end())
        for word in re.finditer(r"\S+", line.message[start:end])
    ]
    if len(words) == 2 and label_of(words[0].text) and meaning_of(words[1].text) is Meaning.TOTAL:
        return words
    whole, count = _cell(line, start, end), 0
    while count < len(words) and words[-count - 1].text.isdigit():
        count += 1
    if (
        not count
        or not holds_a_score(whole.text)
        or (words[-count - 1 : -count] and words[-count - 1].text in "/-+=")
    ):
        return [whole]
    return [_cell(line, start, words[-count].column - 1)][: len(words) - count] + words[-count:]


def _is_a_header(cells: GridRow) -> bool:
    """Names, or the labels of the rounds."""
    filled = [cell.text for cell in cells if cell.text]
    labels = [label.value for text in filled if (label := label_of(text))]
    numbers = [text for text in filled if is_score(text)]
    is_counted = len(labels) >= max(len(numbers), 2) and all(b == a + 1 for a, b in pairwise(labels))
    return len(filled) > 1 and (not numbers or is_counted) and not any(map(holds_a_score, filled))


def _rows(lines: list[NoteLine], start: int, separator: str) -> list[GridRow]:
    """The header in this line, and the rows under it."""
    rows, is_after_a_gap = [header := _parted(lines[start], separator)], False
    for line in (lines[at] for at in range(start + 1, len(lines))) if _is_a_header(header) else ():
        cells = _parted(line, separator)
        if _RULE.fullmatch(line.message) and not any(len(cell.text) == 1 for cell in cells[1:]):
            is_after_a_gap |= not line.message.strip()
            continue
        scores = sum(is_score(cell.text) for cell in cells)
        is_barred = separator in "|\t" and not is_after_a_gap
        is_second = len(rows) == 1 and len(cells) > 3 and not any(may_be_name(cell.text) for cell in cells)
        fits = (
            len(cells) == len(header) or separator == " " or (is_barred and 1 < len(cells) <= len(header) + 1)
        )
        is_a_row = (
            scores > 1 or is_barred or is_second or (scores and label_of(cells[0].text) and len(cells) > 1)
        )
        if not fits or not is_a_row or any(holds_a_score(cell.text) for cell in cells):
            break
        if len(rows) * len(header) > MOST_CELLS or (is_after_a_gap and _is_a_header(cells) and scores > 2):
            break
        rows.append(cells)
        is_after_a_gap = False
    return rows


def _aligned(rows: list[GridRow]) -> list[GridRow]:
    """Columns typed with spaces: by their count where every row is full, or else by where they stand."""
    header, *body = rows
    widths = {len(row) for row in body}
    if widths == {len(header) + 1} and may_be_name(header[0].text) != may_be_name(body[0][0].text):
        return [[header[0]._replace(text=""), *header], *body]
    if widths == {len(header)} and (
        not may_be_name(header[0].text)
        or all(
            (is_score(row[0].text) and not label_of(row[0].text)) or row[0].column >= header[0].column - 3
            for row in body
        )
    ):
        return rows
    spans: list[list[int]] = []
    for cell in sorted((cell for row in rows for cell in row), key=lambda cell: cell.column):
        if spans and cell.column < spans[-1][1]:
            spans[-1][1] = max(spans[-1][1], cell.end)
        else:
            spans.append([cell.column, cell.end])
    placed = [[[cell for cell in row if start <= cell.column < end] for start, end in spans] for row in rows]
    if any(len(cells) > 1 for row in placed for cells in row):
        return []
    return [
        [
            cells[0] if cells else GridCell(row[0].row, start, "", end)
            for cells, (start, end) in zip(own, spans, strict=True)
        ]
        for row, own in zip(rows, placed, strict=True)
    ]


def _padded(rows: list[GridRow]) -> list[GridRow]:
    width = max(map(len, rows))
    return [
        [*row, *[GridCell(row[0].row, row[-1].end, "", row[-1].end + 1)] * (width - len(row))] for row in rows
    ]


def _block(rows: list[GridRow], separator: str) -> Block | None:
    """What is no table of rounds or games, the grammar may still read: a list of totals, or one round."""
    grid = _aligned(rows) if separator == " " else _padded(rows)
    try:
        tables = find_tables(grid) if grid else []
    except RefusalError:
        return None
    is_refused = any(each.code != SheetCode.ASSUMED for table in tables for each in table.columns.findings)
    is_partial = separator == " " and any(table.columns.findings for table in tables)
    rounds = [
        row
        for table in tables
        for row in round_rows(table)
        if table.scores(row) and (table.label(row) or table.columns.keys or len(round_rows(table)) > 1)
    ]
    is_sure = separator in "|\t" and len(grid) > 3
    return Block(grid, tables) if rounds and (is_sure or not (is_refused or is_partial)) else None


def typed_tables(lines: list[NoteLine]) -> Iterator[Block]:
    at, tried = 0, dict.fromkeys(_SEPARATORS, 0)
    while at < len(lines):
        message = lines[at].message
        for separator in (
            each
            for each in _SEPARATORS
            if each * (1 + (each == " ")) in message.strip() or each == "\t" in message
        ):
            rows = (
                _rows(lines, at, separator) if at >= tried[separator] and not _RULE.fullmatch(message) else []
            )
            if len(rows) > 1 and (block := _block(rows, separator)):
                yield block
                at = rows[-1][0].row - 1
                break
            if len(rows) > 4:  # or each of its lines would be tried as a header in turn
                tried[separator] = rows[-1][0].row
        at += 1
