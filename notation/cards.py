"""Cards. They are enum members whose value is the written spelling, so they hash and compare as text."""

import re
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import Any, Self, TypeVar

from pydantic_core import core_schema

RANK_SIGNS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_WORDS = (
    "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king",
)  # fmt: skip
SUIT_WORDS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs", "t": "stars"}
SUIT_SYMBOLS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣", "t": "★"}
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
    """A card of which only the rank was seen: `9?`, or in a hand that is shown just `9`."""

    rank: int

    ACE, TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING = _suit("")

    def __init__(self, text: str) -> None:
        self.rank = RANK_SIGNS.index(text) + 1


class Pinned(str):
    """A wild together with the card that it stands for: `Pinned("JK=8h")`."""

    __slots__ = ("card", "stands_for")
    card: Card | Rank
    stands_for: Card | Rank

    def __new__(cls, text: str) -> Self:
        pinned = super().__new__(cls, text)
        wild, _, stands_for = text.partition("=")
        pinned.card, pinned.stands_for = _from_spelling(wild), _from_spelling(stands_for)
        return pinned

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        card = "(JK|(10|[2-9AJQK])[shdct?])"
        text = core_schema.str_schema(pattern=f"^{card}={card}$")
        return core_schema.no_info_after_validator_function(cls, text)


JOKER = Card.JOKER
WHOLE_CARDS = frozenset(Card)

Known = Card | Rank
Held = Known | None
"""A card as it was seen: wholly, by its rank, or not at all."""
Laid = Held | Pinned
"""A card in a meld or a lay-off."""

Cards = tuple[Card, ...]
LaidCards = tuple[Laid, ...]
_Item = TypeVar("_Item")
_Known = TypeVar("_Known", bound=Known)

_BY_PLACE = {(card.rank, card.suit): card for card in Card}
_BY_RANK = list(Rank)
_IN_SEQUENCE = {suit: tuple(map(Card, _suit(suit))) * 2 for suit in SUIT_WORDS}
_RANKS = {"1": ACE, "t": 10, "deuce": 2} | {
    name.lower(): rank for names in (RANK_SIGNS, RANK_WORDS) for rank, name in enumerate(names, 1)
}
_SUITS = {
    sign: suit
    for suit, signs in {"s": "♠♤", "h": "♥♡", "d": "♦♢", "c": "♣♧", "t": "★☆⭐*"}.items()
    for sign in (suit, SUIT_WORDS[suit], SUIT_WORDS[suit][:-1], *signs)
}


def card_of(rank: int, suit: str) -> Card:
    """The card at a place in a run, which may go on past the king: 14 is the ace, and 15 the 2."""
    return _IN_SEQUENCE[suit][(rank - 1) % KING]


def run_of(suit: str, low: int, size: int) -> Cards:
    """The cards of a run that starts no higher than the king."""
    return _IN_SEQUENCE[suit][low - 1 : low - 1 + size]


def rank_of(rank: int) -> Rank:
    """As `card_of`, for a card whose suit is not known."""
    return _BY_RANK[(rank - 1) % KING]


def may_be(first: Held, second: Held) -> bool:
    """Whether two cards, as they were seen, can be the same."""
    if first is None or second is None or first is second:
        return True
    return first.rank == second.rank and Rank in (type(first), type(second))


def spelling(card: Laid) -> str:
    """`5h`, `9?` or `?`"""
    return f"{card}?" if type(card) is Rank else card or "?"


def _from_spelling(text: str) -> Known:
    return Rank(text[:-1]) if text.endswith("?") else Card(text)


def pinned(card: Known, stands_for: Known) -> Pinned:
    return Pinned(f"{spelling(card)}={spelling(stands_for)}")


def physical(laid: Laid) -> Held:
    """The card itself, whatever it stands for."""
    return laid.card if isinstance(laid, Pinned) else laid


def wholly_seen(cards: Iterable[Laid]) -> Cards:
    """Those of which rank and suit are known."""
    return tuple([card for card in map(physical, cards) if isinstance(card, Card)])


def less(cards: Iterable[_Item], others: Iterable[_Item]) -> tuple[_Item, ...]:
    """The cards that the others do not match, one for one."""
    return tuple((Counter(cards) - Counter(others)).elements())


def without(cards: Iterable[_Item], *gone: _Item) -> tuple[_Item, ...]:
    """The cards, less one copy of each of those that are gone."""
    left = list(cards)
    for card in gone:
        left.remove(card)
    return tuple(left)


def by_rank(cards: Iterable[_Known]) -> tuple[_Known, ...]:
    """By rank and then by suit, with the jokers last."""
    return tuple(sorted(cards, key=lambda card: (card.rank or HIGH_ACE, card)))


def rank_named(word: str) -> int | None:
    """The rank that `7`, `K`, `king` or a plural such as `7s`, `7's` or `sixes` names."""
    word = word.casefold()
    singulars = (word, word.removesuffix("s"), word.removesuffix("'s"), word.removesuffix("es"))
    return next((_RANKS[singular] for singular in singulars if singular in _RANKS), None)


def suit_named(word: str) -> str | None:
    """The suit that `h`, `♥`, `heart` or `hearts` names."""
    return _SUITS.get(word.casefold())


@lru_cache(maxsize=1024)
def spelt(token: str) -> Card:
    """The card that one of the grammar's CARD tokens means."""
    words = re.sub("[\ufe0e\ufe0f]", "", token).casefold().split()
    if words[-1] in ("jk", "joker", "🃏"):
        return JOKER
    rank, suit = (words[-3], words[-1]) if len(words) > 1 else (words[0][:-1], words[0][-1])
    return _BY_PLACE[_RANKS[rank], _SUITS[suit]]
