"""Cards on a terminal: suits as symbols where it has them, and wilds in round brackets."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self, TextIO

from notation.cards import SUIT_SYMBOLS
from notation.safe import printable
from replay.sessions.table import ShownCard
from replay.views.signs import sign
from replay.views.terminal.ink import Ink

_IN_ASCII = str.maketrans({symbol: suit for suit, symbol in SUIT_SYMBOLS.items()} | {"…": "~", "─": "-"})
_COLOURS = {"h": "red", "d": "blue", "c": "green", "t": "yellow"}


@dataclass(frozen=True, slots=True)
class CardInk(Ink):
    encoding: str = "utf-8"

    @classmethod
    def of(cls, stream: TextIO) -> Self:
        ink = Ink.of(stream)
        return cls(ink.colour, ink.columns, getattr(stream, "encoding", None) or "utf-8")

    def narrowed(self, columns: int) -> Self:
        return replace(self, columns=min(self.columns, columns))

    def text(self, text: str) -> str:
        """One line that this terminal can show, and will not obey."""
        text = printable(text).replace("\t", " ")
        if text.isascii() or self.encoding.lower().startswith("utf"):
            return text
        return text.translate(_IN_ASCII).encode(self.encoding, "replace").decode(self.encoding)

    def card(self, shown: ShownCard) -> str:
        """`7♥`, `(JK)`, `(JK=8♥)`. One that has just moved is in reverse video, or else stands as `<7♥>`."""
        if shown.is_wild:
            meaning = f"={sign(shown.stands_for)}" if shown.stands_for else ""
            drawn = self(self.text(f"({sign(shown.card)}{meaning})"), "bold magenta")
        elif colour := _COLOURS.get(shown.card[-1]):
            drawn = self(self.text(sign(shown.card)), colour)
        else:
            drawn = self.text(sign(shown.card))
        if not shown.has_moved:
            return drawn
        return self(drawn, "reverse") if self.colour else f"<{drawn}>"

    def cards(self, cards: Iterable[ShownCard]) -> list[str]:
        return [self.card(card) for card in cards]

    def meld(self, cards: Iterable[ShownCard], number: int | None = None) -> list[str]:
        """`2[7♥`, `8♥`, `9♥]`"""
        drawn = self.cards(cards) or [""]
        drawn[0] = f"{number or ''}[{drawn[0]}"
        drawn[-1] += "]"
        return drawn
