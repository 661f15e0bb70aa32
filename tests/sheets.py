"""Made-up score sheets, and the referee's report on them."""

import io

from openpyxl import Workbook

from replay.referee.match.audit import judge
from replay.rules.games import with_rules
from replay.sources.paths import games_in
from replay.sources.settings import Settings

NAMES = ["Ann", "Ben", "Cat"]
SCORES = [
    [0, 17, 23], [11, 0, 5], [10, 4, 0], [7, 0, 14], [0, 15, 6], [29, 0, 7],
    [0, 4, 13], [8, 10, 0], [36, 0, 15], [0, 10, 9], [6, 12, 0],
]  # fmt: skip
RUNNING = [[sum(column) for column in zip(*SCORES[:n], strict=True)] for n in range(1, 12)]
SUMS = [107, 72, 92]
TOTALS = dict(zip(NAMES, SUMS, strict=True))
WILDS = ["3s", "4s", "5s", "6s", "7s", "8s", "9s", "10s", "Js", "Qs", "Ks"]
NUMBERS = range(1, 12)


def table(labels=NUMBERS, cells=SCORES, corner="Round", names=NAMES):
    return [[corner, *names], *([label, *row] for label, row in zip(labels, cells, strict=False))]


def turned(rows):
    width = max(map(len, rows))
    return [
        list(column) for column in zip(*([*row, *[""] * (width - len(row))] for row in rows), strict=True)
    ]


def as_text(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def as_workbook(**worksheets):
    book, stream = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in worksheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    book.save(stream)
    return stream.getvalue()


def games(content, name="sheet.csv", game="five-crowns", **settings):
    """`content` is rows, text or bytes."""
    text = as_text(content) if isinstance(content, list) else content
    stream = io.BytesIO(text.encode() if isinstance(text, str) else text)
    chosen = Settings(game=game, **settings)
    return [with_rules(pending(), chosen.house) for pending in games_in(stream, name, chosen)]


def reports(content, **settings):
    return [judge(game) for game in games(content, **settings)]


def report(content, **settings):
    (only,) = reports(content, **settings)
    return only


def errors(found):
    return [(error.code, error.where, error.round, error.player) for error in found.errors]


def notes(found):
    return "\n".join(note.message for note in found.diagnostics if note.code == "assumed")
