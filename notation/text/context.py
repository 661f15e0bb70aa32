"""What building an event needs to know besides its tokens."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from lark import Token

from notation.cards import RANK_WORDS
from notation.diagnostics import ReadCode, UnreadableError
from notation.text.wording import Circumstances, Columns

_NUMBER_WORDS = (
    ("one", *RANK_WORDS[1:10], "eleven", "twelve", "thirteen"),
    ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
     "eleventh"),
    ("once", "twice"),
)  # fmt: skip
_NUMBERS = {word: number for words in _NUMBER_WORDS for number, word in enumerate(words, 1)}
_PARTS = re.compile(r"[-+]?[0-9]+|[a-z]+")


class LineContext(NamedTuple):
    text: str
    found: Mapping[int, str]
    """The names that the text's placeholders stand for, by position."""
    is_spoken: bool = False
    """Whether the text needs more than the written notation."""
    known: Circumstances = Circumstances()

    def name(self, token: Token) -> str:
        return self.found[token.start_pos or 0]

    def words(self, span: Columns) -> str:
        return self.text[span[0] - 1 : span[1] - 1]


def numbers_in(words: str) -> list[int]:
    """In figures or in words: `-25`, `three`, `third`, `twice`."""
    parts = _PARTS.findall(words.casefold().replace("−", "-").replace("–", "-"))
    return [_NUMBERS.get(part) or int(part) for part in parts if part in _NUMBERS or part[-1].isdigit()]


def number(words: str) -> int:
    return numbers_in(words)[0]


def refusal(message: str, span: Columns, help: str | None = None) -> UnreadableError:
    """For words that parse, but say nothing definite."""
    return UnreadableError(ReadCode.SYNTAX, message, span, help)
