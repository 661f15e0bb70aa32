"""Cards on a terminal: suits as symbols where it has them, and wilds in round brackets."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self, TextIO

from notation.cards import Card, Held, Rank
from replay.rules.rounds import RoundRules
from replay.teaching.card_signs import SUIT_SYMBOLS, sign
from replay.views.safe import printable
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

    def card(self, card: Held, rules: RoundRules, stands_for: Card | Rank | None = None) -> str:
        """`7♥`, `(JK)`, `(JK=8♥)`"""
        if card in rules.wilds or (card and card.rank in rules.wild_ranks):
            meaning = f"={sign(stands_for)}" if stands_for else ""
            return self(self.text(f"({sign(card)}{meaning})"), "bold magenta")
        colour = _COLOURS.get(card.suit) if isinstance(card, Card) else None
        return self(self.text(sign(card)), colour) if colour else self.text(sign(card))

    def cards(self, cards: Iterable[Held], rules: RoundRules) -> str:
        return " ".join(self.card(card, rules) for card in cards)


def in_order(cards: Iterable[Card], rules: RoundRules) -> list[Card]:
    """By rank and then by suit, with the wilds last."""
    return sorted(cards, key=lambda card: (card in rules.wilds, card.rank or 99, card.suit))
