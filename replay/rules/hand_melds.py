"""Lists the melds that a hand can make. A card that was not wholly seen may be whatever suits."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import TypeVar

from notation.cards import Card, Cards, Held, Rank, card_of, may_be, rank_of
from replay.rules.melds import SHORTEST, is_meld
from replay.rules.rounds import RoundRules

C = TypeVar("C", bound=Held)


def choices(cards: Sequence[C], count: int) -> Iterator[tuple[C, ...]]:
    """The different ways to pick some of the cards, where copies count as the same."""
    ordered = sorted(cards, key=str)
    if not 0 < count <= len(ordered):
        yield from [()] if count == 0 else []
        return
    for index, card in enumerate(ordered[: len(ordered) - count + 1]):
        if index == 0 or card is not ordered[index - 1]:
            yield from ((card, *rest) for rest in choices(ordered[index + 1 :], count - 1))


def _sets(naturals: Sequence[C], fillers: Sequence[C], size: int) -> Iterator[tuple[C, ...]]:
    yield from choices(fillers, size)
    for half in Rank:
        alike = [card for card in naturals if may_be(card, half)]
        for count in range(max(size - len(fillers), 1), min(size, len(alike)) + 1):
            for some in choices(alike, count):
                yield from (some + rest for rest in choices(fillers, size - count))


def _runs(
    naturals: Sequence[C], fillers: Sequence[C], size: int, rules: RoundRules
) -> Iterator[tuple[C, ...]]:
    held: dict[Held, C] = {card: card for card in naturals}
    for suit in rules.game.suits:
        ranks = range(rules.lowest, rules.highest + 1)
        fitting = {n: [held[card] for card in (card_of(n, suit), rank_of(n)) if card in held] for n in ranks}
        for low in rules.lows(size):
            span = range(low, low + size)
            filled = [rank for rank in span if fitting[rank]]
            for count in range(max(size - len(fillers), 1), len(filled) + 1):
                for places in combinations(filled, count):
                    for own in product(*map(fitting.__getitem__, places)):
                        for rest in choices(fillers, size - count):
                            supplies = iter(rest), iter(own)
                            yield tuple([next(supplies[rank in places]) for rank in span])


def would_be_melds(hand: Sequence[C], size: int, rules: RoundRules) -> Iterator[tuple[C, ...]]:
    """Runs come in order. Nothing here counts the wilds, nor the aces of a run from ace to ace."""
    fillers = [card for card in hand if card is None or rules.is_wild(card)]
    naturals = [card for card in hand if card not in fillers]
    yield from _sets(naturals, fillers, size)
    yield from _runs(naturals, fillers, size, rules)


def melds_in(hand: Sequence[Card], rules: RoundRules) -> list[Cards]:
    """Each meld that the cards can make and the round may need, with runs in order."""
    is_exact = rules.game.goes_down and not (rules.melds_may_be_longer or rules.game.more_melds)
    sizes = sorted({need.size for need in rules.contract}) if is_exact else range(SHORTEST, len(hand) + 1)
    found = dict.fromkeys(meld for size in sizes for meld in would_be_melds(hand, size, rules))
    held = numbered_copies(hand)
    return [meld for meld in found if numbered_copies(meld) <= held and is_meld(meld, rules)]


def numbered_copies(cards: Sequence[Card]) -> frozenset[tuple[Card, int]]:
    """The cards with their copies numbered, since sets compare far quicker than counters."""
    return frozenset([(card, cards[:index].count(card)) for index, card in enumerate(cards)])
