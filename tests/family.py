"""A made-up drawer of short games, whose records can be worked out by eye."""

from replay.analysis.record_book.book import record_book
from replay.sources.paths import read_bytes


def game(date, *rounds, players="Ann, Ben, Cat", more=""):
    """A two-round game of Five Crowns, from each round's lines."""
    header = f"game: five-crowns\nplayers: {players}\nrule deal: 6 7\n" + (f"date: {date}\n" if date else "")
    return header + "".join(f"round {n}\n{lines}\n" for n, lines in enumerate(rounds, 1)) + more


def scores(ann, ben, cat):
    return f"scores: Ann {ann}, Ben {ben}, Cat {cat}"


# Out of order, as files are.
DRAWER = (
    game("2026-03-01", scores(0, 10, 20), scores(30, 0, 5))  # Ben 10, Cat 25, Ann 30
    + game("2026-01-01", scores(0, 10, 20), scores(0, 15, 60))  # Ann 0, Ben 25, Cat 80
    + game("1 Feb 2026", scores(40, 0, 9), scores(0, 45, 50))  # Ann 40, Ben 45, Cat 59
    + game("2026-04-01", scores(12, 0, 9), scores(0, 12, 9), more="totals: Cat 8\n")  # Ann, Ben 12, Cat 18
    + game("2026-05-01", scores(0, 5, 5))  # not finished
)
SHANGHAI = "game: shanghai\nplayers: ann, Ben, Dev\nround 1\nscores: Ann 0, Ben 200, Dev 5\n"


def book_of(text, *aliases):
    return record_book(read_bytes(text.encode(), "drawer.rummy"), aliases)
