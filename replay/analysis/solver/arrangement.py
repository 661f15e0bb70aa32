"""A hand sorted into melds, cards left and a discard."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from notation.cards import Card
from replay.rules.points import cost
from replay.rules.rounds import RoundRules

Meld = tuple[Card, ...]
Pattern = tuple[Card | None, ...]
"""A meld in its written order, with `None` where a wild goes."""


class Arrangement(NamedTuple):
    """A way to lay out a hand."""

    penalty: int
    """What the cards left cost."""
    melds: tuple[Meld, ...]
    """Runs are in rising order, with each wild in its place."""
    left: tuple[Card, ...]
    discard: Card | None = None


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


def without(cards: Sequence[Card], *gone: Card) -> tuple[Card, ...]:
    left = list(cards)
    for card in gone:
        left.remove(card)
    return tuple(left)


def by_cost(cards: Iterable[Card], rules: RoundRules) -> list[Card]:
    """The cheapest first. Of those that cost the same, wilds come first, as the better ones to keep."""
    return sorted(cards, key=lambda card: (rules.cost[card], card not in rules.wilds, card))


def unmelded(hand: Sequence[Card], discard: Card | None, rules: RoundRules) -> Arrangement:
    return arranged(hand, (), discard, rules)


def weight(card: Card, rules: RoundRules) -> int:
    """What the searches weigh: the cost and then the number of cards, so that free cards are melded too."""
    return rules.cost[card] << 8 | 1
