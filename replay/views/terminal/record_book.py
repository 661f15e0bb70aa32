"""The record book in a terminal."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from notation.safe import printable
from notation.words import counted
from replay.analysis.record_book.book import FORM_GAMES, Book, Career, RecordBook
from replay.analysis.record_book.games import BookEntry
from replay.views import record_book_words as words
from replay.views.terminal.ink import Ink

_MOST_LISTED = 10
_LEGEND = f"  (form: the average of the last {FORM_GAMES} dated games; lately: W is a win)"
_OVERALL_HEADINGS = ("", "games", "wins", "won", "rounds won")
_HEADINGS = ("", "games", "wins", "average", "best", "rounds won", "best streak", "form", "lately")


def record_book_text(records: RecordBook, ink: Ink) -> str:
    blocks = [*_overall(records, ink), *(block for book in records.books for block in _book(book, ink))]
    blocks.append([printable(line) for line in _notes(records)])
    blocks.append([printable(line) for line in _questions(records)])
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _overall(records: RecordBook, ink: Ink) -> Iterator[list[str]]:
    """With one kind of game, the standings of its book follow as the overall ones."""
    title = ink(f"Overall standings {words.season(records.season)}".strip(), "bold")
    if len(records.books) < 2:
        yield [title]
        return
    games = [game for book in records.books for game in book.games]
    yield [f"{title}: {words.span(games)}", printable(words.leaders(records.players))]
    table = [
        [name, str(counts.games), str(counts.wins), words.share_won(counts), str(counts.rounds_won)]
        for name, counts in records.players.items()
    ]
    heading, *rows = _aligned([_OVERALL_HEADINGS, *table])
    yield [ink(heading, "dim"), *rows, ink("  (won: of the games that have a winner)", "dim")]


def _book(book: Book, ink: Ink) -> Iterator[list[str]]:
    yield [f"{ink(book.title, 'bold')}: {words.span(book.games)}", printable(words.leaders(book.players))]
    heading, *rows = _aligned([_HEADINGS, *(_standing(name, each) for name, each in book.players.items())])
    yield [ink(heading, "dim"), *rows, ink(_LEGEND, "dim")]
    if rivals := words.rivals(book):
        met = [[a, *(words.tally(book.players[a].head_to_head.get(b)) for b in rivals)] for a in rivals]
        yield [
            ink("Head to head", "bold") + " (games finished ahead–behind–level)",
            *_aligned([["", *rivals], *met]),
        ]
    if records := words.records(book):
        yield [ink("Records", "bold"), *(line for record in records for line in _record(record))]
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


def _record(record: words.Record) -> Iterator[str]:
    """A line for each holder."""
    for index, holder in enumerate(record.holders):
        heading = "  shared with" if index else record.heading.lower()
        when = f" ({holder.when})" if holder.when else ""
        mark = " *" if holder.has_faults else ""
        yield printable(f"  {heading:18}{holder.player}, {record.number} {record.unit}{when}{mark}")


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


def _assumptions(games: Sequence[BookEntry]) -> list[str]:
    """Each once, those that most games share first."""
    where: dict[str, list[BookEntry]] = {}
    for game in games:
        for note in dict.fromkeys(game.notes):
            where.setdefault(note, []).append(game)
    return [
        f"note: {counted(len(where[note]), 'game') if len(where[note]) > 1 else where[note][0].file}: {note}"
        for note in sorted(where, key=lambda note: -len(where[note]))
    ]


def _notes(records: RecordBook) -> Iterator[str]:
    games = [game for book in records.books for game in book.games]
    if undecided := sum(not game.winners for game in games):
        yield f"note: no winner in {counted(undecided, 'game')}: not finished, or with scores missing"
    yield from _some(_assumptions(games))
    yield from _some([f"note: {note}" for note in records.notes])
    if records.unreadable:
        yield f"note: {counted(len(records.unreadable), 'game')} could not be read, and did not count"


def _questions(records: RecordBook) -> list[str]:
    return _some(
        [
            f"{pair.question} They never sat at one table. If so, add {pair.flag}"
            for pair in records.lookalikes
        ]
    )
