"""A piece of a JSON file, and where its values stand."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from notation.diagnostics import Place

Path = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""

DECODER = json.JSONDecoder()

_BETWEEN = re.compile(r"[\s,:]*")
_BEFORE, _AFTER = 50, 40


@dataclass(slots=True)
class JsonText:
    """Text that starts at this line and column of its file."""

    text: str
    line: int = 1
    column: int = 1
    _members: dict[int, dict[str | int, tuple[int, int]]] = field(default_factory=dict, repr=False)

    def position(self, offset: int) -> tuple[int, int]:
        start = self.text.rfind("\n", 0, offset)
        return self.line + self.text.count("\n", 0, offset), offset - start + (start < 0) * (self.column - 1)

    def place(self, offset: int, length: int = 1, where: str | None = None) -> Place:
        """A span, quoted with only a little of its line, which may be the whole file."""
        line, column = self.position(offset)
        before = self.text[max(offset - _BEFORE, 0) : offset].rpartition("\n")[2].lstrip()
        after = self.text[offset : offset + min(length, _AFTER) + _AFTER].partition("\n")[0]
        length = max(min(length, len(after), _AFTER), 1)
        underline = len(before) + 1, len(before) + 1 + length
        return Place(line, column, column + length, before + after, where, underline)

    def find(self, path: Path) -> tuple[int, int]:
        """Where a value's key starts and where the value does; for a missing one, its nearest parent's."""
        found = 0, 0
        for step in path:
            if found[1] not in self._members:
                self._members[found[1]] = dict(self._walk(found[1]))
            if step not in self._members[found[1]]:
                break
            found = self._members[found[1]][step]
        return found

    def length(self, offset: int) -> int:
        """Of the key or value at an offset. Of a list or an object, only the bracket counts."""
        return 1 if self.text[offset] in "[{" else DECODER.raw_decode(self.text, offset)[1] - offset

    def _walk(self, offset: int) -> Iterator[tuple[str | int, tuple[int, int]]]:
        opener, index = self.text[offset], 0
        offset += 1
        while opener in "[{" and self.text[offset := self._next(offset)] not in "]}":
            key, start = index, offset
            if opener == "{":
                key, end = DECODER.raw_decode(self.text, offset)
                offset = self._next(end)
            yield key, (start, offset)
            offset, index = DECODER.raw_decode(self.text, offset)[1], index + 1

    def _next(self, offset: int) -> int:
        between = _BETWEEN.match(self.text, offset)
        return between.end() if between else offset
