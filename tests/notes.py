"""Made-up score notes, and the referee's report on them."""

from tests import sheets
from tests.sheets import NAMES, SCORES, WILDS


def by_round(line, entry="{name} {score}", between=", ", rows=SCORES, names=NAMES):
    """A line for each round. `line` may use `entries`, `n` and `wild`; `entry` also `total` and `before`."""
    lines, totals = [], [0] * len(names)
    for n, (wild, row) in enumerate(zip(WILDS, rows, strict=False), 1):
        parts = [
            entry(name, score)
            if callable(entry)
            else entry.format(name=name, score=score, total=was + score, before=was)
            for name, score, was in zip(names, row, totals, strict=True)
        ]
        totals = [was + score for was, score in zip(totals, row, strict=True)]
        lines.append(
            line.format(n=n, wild=wild, rank=wild[:-1], entries=between.join(filter(None, parts))) + "\n"
        )
    return "".join(lines)


def by_player(line, between=", ", rows=SCORES):
    """A line for each player, which may use `name`, `scores` and `total`."""
    columns = zip(NAMES, zip(*rows, strict=True), strict=True)
    return "".join(
        line.format(name=name, scores=between.join(map(str, own)), total=sum(own)) + "\n"
        for name, own in columns
    )


def reports(text, **settings):
    return sheets.reports(text, **{"name": "note.txt"} | settings)


def report(text, **settings):
    (only,) = reports(text, **settings)
    return only
