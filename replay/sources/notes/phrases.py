"""One line of a note, through `grammars/note.lark`, to its phrases."""

import re
from collections.abc import Container
from enum import Enum
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from lark import Lark, Token, Transformer

from notation.grid.cells import GridCell

_UNITS = (
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_IN_WORDS = {word: n for n, word in enumerate(_UNITS, 1)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
HANDLE = re.compile(r"\b([^\W\d_]{3,30})_?\d{1,4}\b")
"""A name with digits in it, such as `kev_04`, or else a name and its score without a space."""


class Kind(Enum):
    """The grammar's phrases. A `NAME` is words that the note as a whole shows to be a player."""

    SCORE, OUT, SIGN, AWAY, BUYS, DEALS, OTHERS = range(7)
    ROUND, WILD, CONTRACT, NEXT, TIEBREAK = range(10, 15)
    TOTAL, RESULT, MEDAL, BUYING, ADJUSTMENT = range(20, 25)
    GAME, TITLE, WINS, ELSEWHERE, CORRECTION, NOT = range(30, 36)
    FIGURE, DATE, CARD, MOVE = range(40, 44)
    WORD, NAME, AND, COMMA, COLON, DASH, STOP, OPEN, CLOSE = range(50, 59)


VALUES = (Kind.SCORE, Kind.OUT, Kind.SIGN, Kind.AWAY)
LABELS = (Kind.ROUND, Kind.WILD, Kind.CONTRACT)
LINKS = (Kind.COLON, Kind.DASH)
PUNCTUATION = (*LINKS, Kind.COMMA, Kind.AND, Kind.STOP, Kind.OPEN, Kind.CLOSE)


class Number(NamedTuple):
    value: int
    cell: GridCell
    """As it was written, with its sign or its brackets."""

    @property
    def as_cell(self) -> GridCell:
        """Only the number, as a sheet would have it."""
        digits = re.search(r"[-−]?\d+", self.cell.text)
        start, end = digits.span() if digits else (0, len(self.cell.text))
        return GridCell(self.cell.row, self.cell.column + start, str(self.value), self.cell.column + end)


class Phrase(NamedTuple):
    kind: Kind
    cell: GridCell
    terms: tuple[Number, ...] = ()
    """Of a score: the numbers that are added up."""
    then: tuple[Number, ...] = ()
    """Of a score: those after `=` or in brackets."""

    @property
    def text(self) -> str:
        return self.cell.text

    @property
    def word(self) -> str:
        return self.cell.text.casefold()

    @property
    def number(self) -> int | None:
        """The value of a score that is one plain number."""
        numbers = self.terms + self.then
        return numbers[0].value if len(numbers) == 1 else None


class _Flat(Transformer[Token, list[Token | list[Token]]]):
    line = score = list


@cache
def _parser() -> Lark:
    grammar = files("notation.grammars").joinpath("note.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", start="line", transformer=_Flat())


def _value(text: str) -> int:
    if digits := re.search(r"([-−](?!>))?(\d+)", text):
        return int(digits[2]) * (-1 if digits[1] else 1)
    return sum(_IN_WORDS.get(word, 0) for word in re.split("[- ]", text.casefold()))


def phrases_in(text: str, line: int, handles: Container[str] = ()) -> list[Phrase]:
    """Never fails: what the grammar does not know is a word, or is passed over. Each handle is one word."""

    def cell(first: Token, last: Token) -> GridCell:
        start, end = first.start_pos or 0, last.end_pos or 0
        return GridCell(line, start + 1, text[start:end], end + 1)

    def phrase(part: Token | list[Token]) -> Phrase:
        if isinstance(part, Token):
            return Phrase(Kind[part.type], cell(part, part))
        numbers = [Number(_value(token), cell(token, token)) for token in part]
        terms = sum(token.type in ("NUMBER", "ADDED") for token in part)
        return Phrase(Kind.SCORE, cell(part[0], part[-1]), tuple(numbers[:terms]), tuple(numbers[terms:]))

    masked = HANDLE.sub(lambda word: "x" * len(word[0]) if word[0] in handles else word[0], text)
    parts: list[Token | list[Token]] = _parser().parse(masked) if text.strip() else []  # type: ignore[assignment]
    return [phrase(part) for part in parts]


def span(phrases: list[Phrase], text: str) -> GridCell:
    """From the first of these phrases to the last, in the text of their line."""
    first, last = min(each.cell for each in phrases), max(phrases, key=lambda each: each.cell.end).cell
    return first._replace(text=text[first.column - 1 : last.end - 1], end=last.end)
