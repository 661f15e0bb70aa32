"""The record book in a terminal."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from notation.words import counted
from replay.analysis.record_book.book import FORM_GAMES, Book, Career, RecordBook
from replay.analysis.record_book.games import Entry
from replay.views import record_book_words as words
from replay.views.safe import printable
from replay.views.terminal.ink import Ink

_MOST_LISTED = 10
_LEGEND = f"  (form: the average of the last {FORM_GAMES} dated games; lately: W is a win)"
_HEADINGS = ("", "games", "wins", "average", "best", "rounds won", "best streak", "form", "lately")


def record_book_text(records: RecordBook, ink: Ink) -> str:
    blocks = [block for book in records.books for block in _book(book, ink)]
    blocks.append([printable(line) for line in _notes(records)])
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _book(book: Book, ink: Ink) -> Iterator[list[str]]:
    yield [f"{ink(book.title, 'bold')}: {words.span(book.games)}", printable(words.leaders(book))]
    heading, *rows = _aligned([_HEADINGS, *(_standing(name, each) for name, each in book.players.items())])
    yield [ink(heading, "dim"), *rows, ink(_LEGEND, "dim")]
    if rivals := words.rivals(book):
        met = [[a, *(words.tally(book.players[a].head_to_head.get(b)) for b in rivals)] for a in rivals]
        yield [
            ink("Head to head", "bold") + " (games finished ahead–behind–level)",
            *_aligned([["", *rivals], *met]),
        ]
    if records := words.records(book):
        yield [ink("Records", "bold"), *map(_record, records)]
    if faulty := [game for game in book.games if game.faults]:
        lines = [f"  {g.file}:{g.line}: {counted(len(g.faults), 'fault')}: {g.faults[0]}" for g in faulty]
        heading = ink("* Games with faults", "bold") + " (counted, as the referee scores them)"
        yield [heading, *map(printable, _some(lines))]


def _standing(name: str, career: Career) -> list[str]:
    average = "-" if career.average_total is None else f"{career.average_total:.1f}"
    best = "-" if career.best_total is None else career.best_total
    form = f"{career.form[-1].average:.1f}" if career.form else "-"
    lately = "".join("W" if won else "." for won in career.latest).rjust(FORM_GAMES)
    numbers = career.games, career.wins, average, best, career.rounds_won, career.longest_streak, form, lately
    return [name, *map(str, numbers)]


def _record(record: words.Record) -> str:
    when = f" ({record.when})" if record.when else ""
    mark = " *" if record.has_faults else ""
    return printable(
        f"  {record.heading.lower():18}{record.holder}, {record.number} {record.unit}{when}{mark}"
    )


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """The first column to the left, the others to the right."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    lines = []
    for row in cells:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        others = (gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))
        lines.append("  ".join(["", row[0] + gaps[0], *others]).rstrip())
    return lines


def _some(lines: list[str]) -> list[str]:
    rest = len(lines) - _MOST_LISTED
    return lines[:_MOST_LISTED] + ([f"  and {rest} more"] if rest > 0 else [])


def _assumptions(games: Sequence[Entry]) -> list[str]:
    """Each once, those that most games share first."""
    where: dict[str, list[Entry]] = {}
    for game in games:
        for note in dict.fromkeys(game.notes):
            where.setdefault(note, []).append(game)
    return [
        f"note: {counted(len(own), 'game') if own[1:] else own[0].file}: {note}"
        for note, own in sorted(where.items(), key=lambda pair: -len(pair[1]))
    ]


def _notes(records: RecordBook) -> Iterator[str]:
    games = [game for book in records.books for game in book.games]
    if undecided := sum(not game.winners for game in games):
        yield f"note: no winner in {counted(undecided, 'game')}: not finished, or with scores missing"
    yield from _some(_assumptions(games))
    yield from _some([f"note: {note}" for note in records.notes])
    if records.unreadable:
        yield f"note: {counted(len(records.unreadable), 'game')} could not be read, and did not count"
