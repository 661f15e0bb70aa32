"""Cards. They are enum members whose value is the written spelling, so they hash and compare as text."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import Any, Self

from pydantic_core import core_schema

RANK_SIGNS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_WORDS = (
    "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king",
)  # fmt: skip
SUIT_WORDS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs", "t": "stars"}
ACE, KING, HIGH_ACE = 1, 13, 14


def _suit(suit: str) -> list[str]:
    return [sign + suit for sign in RANK_SIGNS]


class Card(StrEnum):
    """A card: `Card("10h")`. Ranks run from 1 (ace) to 13 (king); a joker has rank 0 and no suit."""

    rank: int
    suit: str

    SA, S2, S3, S4, S5, S6, S7, S8, S9, S10, SJ, SQ, SK = _suit("s")
    HA, H2, H3, H4, H5, H6, H7, H8, H9, H10, HJ, HQ, HK = _suit("h")
    DA, D2, D3, D4, D5, D6, D7, D8, D9, D10, DJ, DQ, DK = _suit("d")
    CA, C2, C3, C4, C5, C6, C7, C8, C9, C10, CJ, CQ, CK = _suit("c")
    TA, T2, T3, T4, T5, T6, T7, T8, T9, T10, TJ, TQ, TK = _suit("t")
    JOKER = "JK"

    def __init__(self, text: str) -> None:
        self.rank, self.suit = (0, "") if text == "JK" else (RANK_SIGNS.index(text[:-1]) + 1, text[-1])

    def __repr__(self) -> str:
        return f"Card({self.value!r})"


class Rank(StrEnum):
    """A card of which only the rank was written down, as in `shows K 4`."""

    rank: int

    ACE, TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING = _suit("")

    def __init__(self, text: str) -> None:
        self.rank = RANK_SIGNS.index(text) + 1


class Pinned(str):
    """A wild together with the card that it stands for: `Pinned("JK=8h")`."""

    __slots__ = ("card", "stands_for")
    card: Card
    stands_for: Card

    def __new__(cls, text: str) -> Self:
        pinned = super().__new__(cls, text)
        wild, _, stands_for = text.partition("=")
        pinned.card, pinned.stands_for = Card(wild), Card(stands_for)
        return pinned

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        card = "(JK|(10|[2-9AJQK])[shdct])"
        text = core_schema.str_schema(pattern=f"^{card}={card}$")
        return core_schema.no_info_after_validator_function(cls, text)


JOKER = Card.JOKER

Laid = Card | Pinned | None
"""A card in a meld or a lay-off. Everywhere, `None` is a card that was not seen."""
Held = Card | Rank | None
"""A card in a hand that is shown."""

_BY_PLACE = {(card.rank, card.suit): card for card in Card}
_RANKS = {"1": ACE, "t": 10} | {
    name.lower(): rank for names in (RANK_SIGNS, RANK_WORDS) for rank, name in enumerate(names, 1)
}
_SUITS = {
    sign: suit
    for suit, signs in {"s": "♠♤", "h": "♥♡", "d": "♦♢", "c": "♣♧", "t": "★☆⭐*"}.items()
    for sign in (suit, SUIT_WORDS[suit], SUIT_WORDS[suit][:-1], *signs)
}


def card_of(rank: int, suit: str) -> Card:
    """The card at a place in a run, where the ace may also be 14."""
    return _BY_PLACE[ACE if rank == HIGH_ACE else rank, suit]


def physical(laid: Laid) -> Card | None:
    """The card itself, whatever it stands for."""
    return laid.card if isinstance(laid, Pinned) else laid


def rank_named(word: str) -> int | None:
    """The rank that `7`, `K`, `king` or a plural such as `7s`, `7's` or `sixes` names."""
    word = word.casefold()
    singulars = (word, word.removesuffix("s"), word.removesuffix("'s"), word.removesuffix("es"))
    return next((_RANKS[singular] for singular in singulars if singular in _RANKS), None)


@lru_cache(maxsize=1024)
def spelt(token: str) -> Card:
    """The card that one of the grammar's CARD tokens means."""
    words = re.sub("[\ufe0e\ufe0f]", "", token).casefold().split()
    if words[-1] in ("jk", "joker", "🃏"):
        return JOKER
    rank, suit = (words[-3], words[-1]) if len(words) > 1 else (words[0][:-1], words[0][-1])
    return _BY_PLACE[_RANKS[rank], _SUITS[suit]]
