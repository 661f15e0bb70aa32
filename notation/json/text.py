"""A piece of a JSON file, and where its values stand."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, NoReturn

from notation.diagnostics import Place

JsonPath = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""


class NotANumberError(ValueError):
    """Python's parser would take `NaN` and `Infinity`, which JSON does not have."""


def _refuse(word: str) -> NoReturn:
    raise NotANumberError(word)


DECODER = json.JSONDecoder(parse_constant=_refuse)

_UP_TO_A_WORD = re.compile(r'(?:[^"NI]+|"(?:[^"\\]+|\\.)*+")*+')
_BETWEEN = re.compile(r"[\s,:]*")
_BEFORE, _AFTER = 50, 40


class Offsets(NamedTuple):
    """Where a member's key starts, and where its value does. In a list both are the item's start."""

    key: int
    value: int


@dataclass(slots=True)
class JsonText:
    """Text that starts at this line and column of its file."""

    text: str
    line: int = 1
    column: int = 1
    _members: dict[int, dict[str | int, Offsets]] = field(default_factory=dict, repr=False)

    def position(self, offset: int) -> tuple[int, int]:
        """The line and the column of an offset."""
        line_break = self.text.rfind("\n", 0, offset)
        if line_break < 0:
            return self.line, self.column + offset
        return self.line + self.text.count("\n", 0, offset), offset - line_break

    def place(self, offset: int, length: int = 1) -> Place:
        """A span, quoted with only a little of its line, which may be the whole file."""
        line, column = self.position(offset)
        before = self.text[max(offset - _BEFORE, 0) : offset].rpartition("\n")[2].lstrip()
        after = self.text[offset : offset + min(length, _AFTER) + _AFTER].partition("\n")[0]
        length = max(min(length, len(after), _AFTER), 1)
        underline = len(before) + 1, len(before) + 1 + length
        return Place(line, column, column + length, before + after, underline=underline)

    def find(self, path: JsonPath) -> Offsets:
        """Where a value stands; for a missing one, where its nearest parent does."""
        found = Offsets(0, 0)
        for step in path:
            if found.value not in self._members:
                self._members[found.value] = dict(self._walk(found.value))
            if step not in self._members[found.value]:
                break
            found = self._members[found.value][step]
        return found

    def not_a_number(self, offset: int) -> int:
        """Where the first `NaN` or `Infinity` stands in the value at an offset."""
        before = _UP_TO_A_WORD.match(self.text, offset)
        return before.end() if before else offset

    def length(self, offset: int) -> int:
        """The length of the key or value at an offset. Of a list or an object, only the bracket counts."""
        return 1 if self.text[offset] in "[{" else self._end(offset) - offset

    def _walk(self, offset: int) -> Iterator[tuple[str | int, Offsets]]:
        opener, index = self.text[offset], 0
        if opener not in "[{":
            return
        offset = self._next(offset + 1)
        while self.text[offset] not in "]}":
            key, start = index, offset
            if opener == "{":
                key, end = DECODER.raw_decode(self.text, offset)
                offset = self._next(end)
            yield key, Offsets(start, offset)
            offset, index = self._next(self._end(offset)), index + 1

    def _end(self, offset: int) -> int:
        _, end = DECODER.raw_decode(self.text, offset)
        return end

    def _next(self, offset: int) -> int:
        between = _BETWEEN.match(self.text, offset)
        return between.end() if between else offset
