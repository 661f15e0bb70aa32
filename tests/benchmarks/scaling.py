"""Ten times the games, in every format."""

from functools import partial

from tests.benchmarks import archives
from tests.benchmarks.processes import best_of, upcard
from tests.benchmarks.speed import GAMES

CALLS = [
    *(("rummy", "check", "--format", form) for form in ("text", "concise", "json", "jsonl")),
    *(("rummy", "convert", "--to", form) for form in ("json", "jsonl", "rummy")),
    ("json", "check"),
    ("jsonl", "check"),
]


def measure():
    results = []
    for source, command, *flags in CALLS:
        paths = [archives.games(count) for count in (GAMES // 10, GAMES)]
        paths = [path if source == "rummy" else archives.converted(path, source) for path in paths]
        few, many = best_of(2, *(partial(upcard, command, path, *flags) for path in paths))
        name = " ".join([command, f"games.{source}", *flags])
        results.append((f"{name}: ten times the games, time", many.cpu / few.cpu, "at most 11"))
        if few.memory:
            results.append(
                (f"{name}: ten times the games, peak memory", many.memory / few.memory, "at most 1.2")
            )
    return results
