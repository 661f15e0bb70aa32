"""The melds that a casual player sees: whatever stands out in a hand that is sorted by rank."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from notation.cards import HIGH_ACE, Card, Cards, card_of, without
from replay.analysis.solver.arrangement import Arrangement
from replay.rules.melds import SHORTEST, is_meld
from replay.rules.points import cost
from replay.rules.rounds import RoundRules


def _of_a_rank(cards: Sequence[Card]) -> Iterator[Cards]:
    return (tuple(group) for _, group in groupby(cards, lambda card: card.rank))


def _in_sequence(cards: Sequence[Card], rules: RoundRules) -> Iterator[Cards]:
    for suit in rules.game.suits:
        places = (card_of(rank, suit) for rank in range(rules.lowest, min(rules.highest, HIGH_ACE) + 1))
        yield from (tuple(group) for held, group in groupby(places, cards.__contains__) if held)


def _groups(naturals: Sequence[Card], wilds: Sequence[Card], rules: RoundRules) -> Iterator[Cards]:
    """In the order in which they catch the eye. A wild makes a set of a pair, the highest first."""
    yield from (group for group in _of_a_rank(naturals) if len(group) >= SHORTEST)
    yield from (group for group in _in_sequence(naturals, rules) if len(group) >= SHORTEST)
    for size in (2, 1):
        if len(wilds) >= SHORTEST - size:
            groups = [group for group in _of_a_rank(naturals) if len(group) == size]
            yield from ((*group, *wilds[: SHORTEST - size]) for group in reversed(groups))
    yield tuple(wilds)


def at_a_glance(hand: Sequence[Card], rules: RoundRules) -> Arrangement:
    """The melds that a casual player sees: no meld is broken up to make two, and no run needs a wild."""
    left, melds = tuple(sorted(hand, key=lambda card: card.rank)), list[Cards]()
    while True:
        wilds = [card for card in left if card in rules.wilds]
        groups = _groups(without(left, *wilds), wilds, rules)
        meld = next((g for g in groups if _holds(left, g) and is_meld(g, rules)), None)
        if not meld:
            break
        melds.append(meld)
        left = without(left, *meld)
    for wild in wilds:
        for index, meld in enumerate(melds):
            if is_meld((*meld, wild), rules):
                melds[index], left = (*meld, wild), without(left, wild)
                break
    return Arrangement(cost(left, rules), tuple(melds), left)


def _holds(cards: Sequence[Card], group: Cards) -> bool:
    return all(cards.count(card) >= group.count(card) for card in group)


def turn_at_a_glance(hand: Sequence[Card], rules: RoundRules) -> Arrangement:
    """A casual player's melds for a hand that has drawn. It needs a discard even if every card melds."""
    way = at_a_glance(hand, rules)
    if not way.left:
        ways = (at_a_glance(without(hand, card), rules)._replace(discard=card) for card in hand)
        return min(ways, key=lambda way: (way.penalty, len(way.left)))
    discard = max(way.left, key=rules.cost.__getitem__)
    left = without(way.left, discard)
    return Arrangement(cost(left, rules), way.melds, left, discard)
