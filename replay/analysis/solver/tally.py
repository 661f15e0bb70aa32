"""A hand as one integer, with a small counter for each card, so that a search subtracts melds in one step."""

from collections.abc import Iterable

from notation.cards import JOKER, Card

Tally = int

_WIDTH = 6
_FULL = (1 << _WIDTH - 1) - 1
_ORDER = sorted((card for card in Card if card is not JOKER), key=lambda card: card.rank)

ONE: dict[Card, Tally] = {card: 1 << _WIDTH * place for place, card in enumerate(_ORDER)} | {JOKER: 0}
"""Jokers are not tallied: they are only ever wilds."""
_ONES = sum(ONE.values())
GUARDS = _ONES << _WIDTH - 1
"""The top bit of each counter. `(hand - meld) & GUARDS` is 0 exactly if the hand holds the meld."""
_ALL_FULL = _ONES * _FULL


def tally_of(cards: Iterable[Card]) -> Tally:
    return sum(map(ONE.__getitem__, cards))


def count_of(tally: Tally) -> int:
    """A counter's base is 64, so the digits of a tally add up like this."""
    return tally % 63


def distinct(tally: Tally) -> Tally:
    """One copy of each card."""
    return ((tally + _ALL_FULL) & GUARDS) >> _WIDTH - 1


def counters(cards: Iterable[Card]) -> int:
    """A mask that keeps the copies of these cards in a tally."""
    return tally_of(set(cards)) * _FULL


def lowest_card(tally: Tally) -> Card:
    """A card of the lowest rank, the ace being low."""
    return _ORDER[((tally & -tally).bit_length() - 1) // _WIDTH]


def cards_in(tally: Tally) -> list[Card]:
    """From the lowest rank up."""
    cards = []
    while tally:
        cards.append(card := lowest_card(tally))
        tally -= ONE[card]
    return cards
