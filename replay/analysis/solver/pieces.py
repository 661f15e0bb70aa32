"""Every meld that a hand could give, with its wilds still to be chosen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from notation.cards import ACE, HIGH_ACE, Card, card_of
from replay.analysis.solver.arrangement import Pattern
from replay.rules.melds import most_wilds
from replay.rules.rounds import RoundRules


class Piece(NamedTuple):
    """Cards that stand for themselves, and the wilds that make a meld of them."""

    naturals: tuple[Card, ...]
    wilds: int
    suit: str
    """Empty for a set."""
    low: int
    """The rank of a set, or of a run's first card."""
    places: tuple[int, ...] = ()
    """Where the naturals stand in a run."""

    @property
    def size(self) -> int:
        return len(self.naturals) + self.wilds

    @property
    def pattern(self) -> Pattern:
        if not self.suit:
            return self.naturals + (None,) * self.wilds
        return tuple(map(dict(zip(self.places, self.naturals, strict=True)).get, self.span))

    @property
    def span(self) -> range:
        return range(self.low, self.low + self.size)


@lru_cache(maxsize=4096)
def _wild_counts(naturals: int, sizes: range, wilds: int, rules: RoundRules) -> list[int]:
    """How many wilds may join so many naturals."""
    return [size - naturals for size in sizes if 0 <= size - naturals <= min(wilds, most_wilds(size, rules))]


def sets_in(hand: Sequence[Card], sizes: range, wilds: int, rules: RoundRules) -> Iterator[Piece]:
    """The sets of these sizes that need no more than so many wilds."""
    by_rank: dict[int, list[Card]] = {rank: [] for rank in rules.game.ranks}
    for card in sorted(hand):
        by_rank.get(card.rank, []).append(card)
    for rank, cards in by_rank.items():
        if len(cards) + wilds < sizes.start:
            continue
        choices = [[(card,) * n for n in range(copies + 1)] for card, copies in Counter(cards).items()]
        for choice in product(*choices):
            naturals = sum(choice, ())
            for count in _wild_counts(len(naturals), sizes, wilds, rules):
                yield Piece(naturals, count, "", rank)


def _stretches(held: list[int], longest: int, wilds: int) -> Iterator[tuple[int, ...]]:
    """The choices among rising ranks whose gaps the wilds could fill."""
    found: list[tuple[int, ...]] = []
    for rank in held:
        found += [
            (*places, rank)
            for places in found
            if rank - places[0] < longest and rank - places[0] - len(places) <= wilds
        ]
        found.append((rank,))
    yield ()
    yield from found


def runs_in(hand: Sequence[Card], sizes: range, wilds: int, rules: RoundRules) -> Iterator[Piece]:
    """The runs likewise. The end at which their spare wilds go matters only under a run gap."""
    sizes = range(sizes.start, min(sizes.stop, rules.highest - rules.lowest + 2))
    copies = Counter(hand)
    gaps = min(wilds, most_wilds(sizes.stop - 1, rules))
    for suit in rules.game.suits:
        cards = {rank: card_of(rank, suit) for rank in range(rules.lowest, rules.highest + 1)}
        held = [rank for rank, card in cards.items() if card in copies]
        for places in _stretches(held, sizes.stop - 1, gaps):
            if ACE in places and HIGH_ACE in places and copies[cards[ACE]] < 2:
                continue
            for count in _wild_counts(len(places), sizes, wilds, rules):
                for low in _lows(places, len(places) + count, rules):
                    yield Piece(tuple([cards[rank] for rank in places]), count, suit, low, places)


def _lows(places: tuple[int, ...], size: int, rules: RoundRules) -> range:
    first = max(rules.lowest, places[-1] - size + 1 if places else 0)
    last = min(rules.highest - size + 1, places[0] if places else HIGH_ACE)
    lows = range(last, first - 1, -1)
    return lows[:1] if rules.game.run_gap is None else lows
