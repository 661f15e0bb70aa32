"""The unified diff of a log and its written spelling.

Formatting turns each line into one line, so the lines pair off in order and nothing need be searched for.
`difflib`'s search takes quadratic time on a log, whose lines recur.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

_CONTEXT = 3


class _Pair(NamedTuple):
    """A line of either text or of both, and how many lines of each stand before it."""

    old: str
    new: str
    old_before: int
    new_before: int


def _pairs(old: Sequence[str], new: Sequence[str]) -> Iterator[_Pair]:
    i = j = 0
    while i < len(old) or j < len(new):
        before, after = old[i] if i < len(old) else "", new[j] if j < len(new) else ""
        if before.isspace() != after.isspace():
            before, after = (before, "") if before.isspace() else ("", after)
        yield _Pair(before, after, i, j)
        i, j = i + bool(before), j + bool(after)


def _span(before: int, count: int) -> str:
    return str(before + 1) if count == 1 else f"{before + bool(count)},{count}"


def _ended(line: str) -> str:
    return line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"


def _hunk(pairs: Sequence[_Pair]) -> Iterator[str]:
    old = _span(pairs[0].old_before, sum(bool(pair.old) for pair in pairs))
    new = _span(pairs[0].new_before, sum(bool(pair.new) for pair in pairs))
    yield f"@@ -{old} +{new} @@\n"
    for is_same, group in groupby(pairs, lambda pair: pair.old == pair.new):
        run = list(group)
        yield from (("-", " ")[is_same] + _ended(pair.old) for pair in run if pair.old)
        yield from ("+" + pair.new for pair in run if pair.new and not is_same)


def line_by_line_diff(old: Sequence[str], new: Sequence[str], name: str) -> Iterator[str]:
    """Nothing, if the lines are the same."""
    pairs = list(_pairs(old, new))
    changed = (index for index, pair in enumerate(pairs) if pair.old != pair.new)
    shown = {near for index in changed for near in range(index - _CONTEXT, index + _CONTEXT + 1)}
    if shown:
        end = "\t\n" if " " in name else "\n"  # without the tab, `patch` ends a name at its first space
        yield from (f"--- {name}{end}", f"+++ {name}{end}")
    for is_shown, indexes in groupby(range(len(pairs)), shown.__contains__):
        if is_shown:
            yield from _hunk([pairs[index] for index in indexes])
