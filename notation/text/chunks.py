"""Cuts a text into its games without parsing it, so that they stream and can go to other processes."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple, TextIO

LONGEST_LINE = 10_000
MOST_LINES = 100_000
MOST_LOG_CHARACTERS = 8_000_000

_GAME = re.compile(r"[\s\ufeff]*game\s*:", re.IGNORECASE)
_PLAY = re.compile(r"\s*round[\s:]*\d+[\s:.]*(?:#.*)?", re.IGNORECASE)
"""Above the first `game:` line, this shows a game that has lost its own."""


class Chunk(NamedTuple):
    """The lines of one game, without their line ends."""

    first: int
    """The number of the first line."""
    lines: list[str]
    start: int
    """The number of the `game:` line."""
    too_large: bool
    """Whether the game goes on past the limits, where `lines` stops."""


def _lines(text: TextIO) -> Iterator[list[str]]:
    """Batches of lines. Of a line that is too long, only enough is kept to show that it is."""
    rest = ""
    while block := text.read(1 << 15):
        lines = (rest + block).split("\n")
        rest = lines.pop()[: LONGEST_LINE + 1]
        yield lines
    if rest:
        yield [rest]


def _comments_above(lines: list[str]) -> int:
    """How many of the last lines are a comment on the next game: those that a blank line sets apart."""
    count = next((n for n, line in enumerate(reversed(lines)) if not line.lstrip().startswith("#")), 0)
    return count if count and not lines[-count - 1].strip() else 0


def chunks(text: TextIO) -> Iterator[Chunk]:
    """The games of a text. There is always at least one, and the first has whatever stands above it."""
    lines: list[str] = []
    first, start, number, size, too_large = 1, 0, 1, 0, False
    for batch in _lines(text):
        starts = [index for index, line in enumerate(batch) if ":" in line and _GAME.match(line)]
        for nth, (begin, end) in enumerate(pairwise([0, *starts, len(batch)])):
            if nth and (start or any(map(_PLAY.fullmatch, lines))):
                kept = len(lines) - (0 if too_large else _comments_above(lines))
                yield Chunk(first, lines[:kept], start or 1, too_large or kept > MOST_LINES)
                lines = lines[kept:]
                first, size, too_large = number + begin - len(lines), 0, False
            start = number + begin if nth else start
            lines += batch[begin:end]
            size += len("".join(batch[begin:end]))
        number += len(batch)
        if too_large or len(lines) > 2 * MOST_LINES or size > MOST_LOG_CHARACTERS:
            too_large = True
            lines.clear()
    yield Chunk(first, lines, start or 1, too_large or len(lines) > MOST_LINES)
