"""Damage to a score sheet: to its cells, to its text, and to the parts and bytes of a workbook."""

import csv
import datetime
import io
import re
import zipfile

from tests.fuzz.text import NAMES, NUMBERS, ODD_TEXT, corrupt, encoded, garble, replace_one, shuffle_items
from tests.sheets import as_workbook, turned

WORDS = [
    "Round", "Round 2", "R4", "IV", "0th", "40", "41", "Wild", "Ks", "3s", "As", "0 cards", "13 cards",
    "Total", "Subtotal", "Running total", "Score", "Ann total", "Ann score", "Ann (recorded)", "Winner",
    "Penalty", "Carried over", "Tiebreak", "Dealer", "Went out", "Date", "Game", "Game 2", "Player",
    "Cards", "Bonus", "Players:",
    "Player 4", "Contract", "2 sets", "1 set + run of 7", "9 runs of 99", "0 sets", "S3 R4", "Five Crowns",
    "Shanghai", "rule buys: 2", "Winner: Ann", "2026-07-12", "31/02/26", "12 July 2026", "left", "n/a", "out",
    "x", "12/30", "12 (30)", "5+7", "1.5", "1,5", "1e9", "(5)", "0*", "#REF!", "=SUM(B2:B12)", "nan", "",
]  # fmt: skip
ODD_XML = [
    "",
    "0",
    "-1",
    "1e999",
    "NaN",
    "99999999999",
    "A1",
    "XFD1048576",
    "A0",
    "b",
    "e",
    "d",
    "s",
    "&",
    "<",
]
WORKBOOK_SHARE = 0.015
"""Small, because each workbook is read in a new process."""


def some_cell(rows, chance):
    """Often in the first row or column, where the headings are."""
    row = chance.choice([rows[0], *chance.choices(rows, k=3)])
    return row, chance.choice([0, *chance.choices(range(len(row)), k=3)])


def new_text(rows, chance):
    row, column = some_cell(rows, chance)
    return chance.choice([row[column], "", *map(chance.choice, [WORDS, WORDS, NUMBERS, NUMBERS, NAMES])])


def change_cell(rows, chance):
    row, column = some_cell(rows, chance)
    row[column] = new_text(rows, chance)
    return rows


def garble_cell(rows, chance):
    row, column = some_cell(rows, chance)
    row[column] = garble(row[column] or chance.choice(ODD_TEXT), chance)
    return rows


def shuffle_rows(rows, chance):
    return shuffle_items(rows, chance)


def shuffle_columns(rows, chance):
    return turned(shuffle_items(turned(rows), chance) or [[""]])


def add_row(rows, chance):
    fill = chance.choice([[""], NUMBERS, rows[0], [new_text(rows, chance)], ["", "", "10"]])
    rows.insert(
        chance.randint(0, len(rows)), [chance.choice(WORDS), *chance.choices(fill, k=len(rows[0]) - 1)]
    )
    return rows


def add_column(rows, chance):
    return turned(add_row(turned(rows), chance))


def blank_cells(rows, chance):
    row, column = some_cell(rows, chance)
    for each in chance.choice([[row], rows[rows.index(row) :], rows[: rows.index(row)]]):
        each[column] = ""
    return rows


def rearrange(rows, chance):
    beside = [[*row, *chance.choice([[""]] * 30 + [[]]), *row] for row in rows]
    return chance.choice([turned(rows), turned(rows), [*rows, [""], *rows], rows + rows[1:], beside])


EDITS = {
    change_cell: 10, garble_cell: 2, shuffle_rows: 3, shuffle_columns: 2, add_row: 3, add_column: 2,
    blank_cells: 2, rearrange: 1,
}  # fmt: skip


def edited(rows, chance):
    for edit in chance.choices(list(EDITS), list(EDITS.values()), k=chance.choice([1, 1, 2, 3, 6])):
        rows = edit(turned(turned([row or [""] for row in rows] or [[""]])), chance)
    return rows


def as_csv(rows, separator=","):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, lineterminator="\n").writerows(rows)
    return stream.getvalue()


def rows_of(data):
    text = data.decode(errors="replace").replace("\0", "")
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=max(",;\t|", key=text.count)))


def typed(text, chance):
    if chance.random() < 0.01:
        return chance.choice([True, 1e300, 0.1, datetime.date(2026, 7, 12), datetime.timedelta(days=9)])
    return int(text) if re.fullmatch("-?[0-9]{1,9}", text) else re.sub("[\0-\x1f]", "", text)


def workbook(rows, chance):
    cells = [[typed(text, chance) for text in row] for row in rows]
    titles = chance.sample(["Sheet1", "Shanghai", "2026-07-12", "#1", "Five Crowns"], chance.randint(1, 2))
    parts = unzipped(as_workbook(**dict.fromkeys(titles, cells)))
    return zipped(parts | {"docProps/core.xml": b"<coreProperties/>"})


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    """Without the time of day, so that a seed always gives the same bytes."""
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def damaged_workbook(data, chance):
    """One part is changed inside a sound archive, or else the archive itself is."""
    if chance.random() < 0.25:
        return corrupt(data, chance)
    parts = unzipped(data)
    name = chance.choice([name for name in parts if "sheet" in name] * 3 + list(parts))
    old = chance.choice([r'(?<==")[^"]*', r"(?<=>)[^<]+", r"<[^>]*>"])
    changed = replace_one(old, chance.choice(ODD_XML), parts[name].decode(), chance).encode()
    parts[name] = chance.choice([changed] * 4 + [corrupt(parts[name], chance)])
    return zipped(parts)


def mutate_workbook(data, chance):
    book = workbook(edited(rows_of(data), chance), chance)
    return damaged_workbook(book, chance) if chance.random() < 0.6 else book


def mutate_text(data, chance):
    text = as_csv(edited(rows_of(data), chance), chance.choice(",,,,,,,,;;\t\t| "))
    return encoded(garble(text, chance) if chance.random() < 0.05 else text, chance)


def mutate_sheet(data, chance):
    if data.startswith(b"PK"):
        return corrupt(data, chance)
    return (mutate_workbook if chance.random() < WORKBOOK_SHARE else mutate_text)(data, chance)
