"""A hand sorted into melds, cards left and a discard."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from notation.cards import Card, Cards
from replay.rules import table_moves
from replay.rules.points import cost
from replay.rules.rounds import RoundRules

Pattern = tuple[Card | None, ...]
"""A meld in its written order, with `None` where a wild goes."""


class Arrangement(NamedTuple):
    """A way to lay out a hand."""

    penalty: int
    """What the cards left cost."""
    melds: tuple[Cards, ...]
    """Runs are in rising order, with each wild in its place."""
    left: tuple[Card, ...]
    discard: Card | None = None


class Best(NamedTuple):
    """The cheapest way to meld a hand."""

    penalty: int
    """What the cards left cost."""
    melds: tuple[Cards, ...]
    left: Cards
    discard: Card | None
    round: int
    missing: int = 0
    """The fewest cards that the hand lacks for its contract. It then has no melds."""
    wanted: Cards = ()
    """The cards that would each leave one fewer missing."""


def arranged(
    hand: Sequence[Card], patterns: Iterable[Pattern], discard: Card | None, rules: RoundRules
) -> Arrangement:
    """Lays out the patterns, with the dearest wilds that are not needed as themselves."""
    left, patterns = list(hand), list(patterns)
    for card in (discard, *(card for pattern in patterns for card in pattern)):
        if card:
            left.remove(card)
    wilds = by_cost([card for card in left if card in rules.wilds], rules)
    spare = wilds.copy()
    melds = tuple([tuple([card or spare.pop() for card in pattern]) for pattern in patterns])
    for wild in wilds[len(spare) :]:
        left.remove(wild)
    return Arrangement(cost(left, rules), melds, tuple(left), discard)


@lru_cache(maxsize=64)
def _dearness(rules: RoundRules) -> Callable[[Card], int]:
    """Of cards that cost the same, wilds come first, as the better ones to keep."""
    order = sorted(Card, key=lambda card: (rules.cost[card], card not in rules.wilds, card))
    return {card: place for place, card in enumerate(order)}.__getitem__


def by_cost(cards: Iterable[Card], rules: RoundRules) -> list[Card]:
    """The cheapest first."""
    return sorted(cards, key=_dearness(rules))


def discard_from(cards: Sequence[Card], rules: RoundRules) -> Card | None:
    """The dearest card that may be discarded, unless the turn ends without a discard."""
    if not cards or (rules.keeps_last_card and len(cards) == 1):
        return None
    return max(table_moves.discards(cards, rules), key=_dearness(rules))


def unmelded(hand: Sequence[Card], discard: Card | None, rules: RoundRules) -> Arrangement:
    return arranged(hand, (), discard, rules)


def weight(card: Card, rules: RoundRules) -> int:
    """What the searches weigh: the cost and then the number of cards, so that free cards are melded too."""
    return rules.cost[card] << 8 | 1


def weight_of(cards: Sequence[Card], rules: RoundRules) -> int:
    """The sum of their weights."""
    return (cost(cards, rules) << 8) + len(cards)
