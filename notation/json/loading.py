"""From JSON text to values, with the mistakes that the models cannot see."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from notation.json.mistakes import Mistake
from notation.json.models import EVENT_KEYS
from notation.json.text import DECODER, JsonPath
from notation.words import quoted

_DEEPEST = 8
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class Loaded(NamedTuple):
    data: Any
    objects: int
    mistakes: Iterator[Mistake]


def load(text: str) -> Loaded:
    """Raises `ValueError` or `RecursionError` for what is no JSON."""
    objects = _Objects()
    data = json.loads(
        text, object_pairs_hook=objects.build, parse_float=_number, parse_constant=DECODER.parse_constant
    )
    is_suspect = objects.any_repeats or "\\ud" in text or "\\uD" in text
    return Loaded(data, objects.count, _hidden_mistakes(data) if is_suspect else iter(()))


class _Repeats(dict[str, Any]):
    """An object that gave a key twice. JSON parsers keep the last value and lose the other."""

    key: str


class _Objects:
    def __init__(self) -> None:
        self.any_repeats, self.count = False, 0

    def build(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        self.count += 1
        built = dict(pairs)
        if len(built) == len(pairs):
            if "type" in built and None in built.values():
                return {key: value for key, value in pairs if value is not None or key not in EVENT_KEYS}
            return built
        repeats, self.any_repeats = _Repeats(built), True
        counts = Counter(key for key, _ in pairs)
        repeats.key = max(counts, key=counts.__getitem__)
        return repeats


def _number(text: str) -> int | float:
    """`12.0` is a whole number, as it is to JSON Schema."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _hidden_mistakes(value: object, path: JsonPath = ()) -> Iterator[Mistake]:
    if isinstance(value, _Repeats):
        yield Mistake((*path, value.key), f"the key {quoted(value.key)} is given twice", in_key=True)
    if isinstance(value, str) and _HALF_CHARACTER.search(value):
        yield Mistake(path, "this text has half of a character", "a `\\ud800` to `\\udfff` needs its pair")
    if isinstance(value, dict | list) and len(path) < _DEEPEST:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _hidden_mistakes(key, path)
            yield from _hidden_mistakes(item, (*path, key))
