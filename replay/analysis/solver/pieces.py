"""Every meld that a hand could give, with its wilds still to be chosen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from notation.cards import ACE, HIGH_ACE, Card, card_of
from replay.analysis.solver.arrangement import Pattern
from replay.rules.readings import NATURAL, SOME_WILD, Run
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Kind
from replay.rules.wild_limits import most_wilds, wilds_touch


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
def _wild_counts(kind: Kind, naturals: int, sizes: range, wilds: int, rules: RoundRules) -> list[int]:
    """How many wilds may join so many naturals."""
    return [n - naturals for n in sizes if 0 <= n - naturals <= min(wilds, most_wilds(kind, n, rules))]


def sets_in(hand: Sequence[Card], sizes: range, wilds: int, rules: RoundRules) -> Iterator[Piece]:
    """The sets of these sizes that need no more than so many wilds."""
    for rank, cards in in_ranks(hand, rules).items():
        yield from sets_of(rank, cards, sizes, wilds, rules)


def in_ranks(hand: Sequence[Card], rules: RoundRules) -> dict[int, list[Card]]:
    ranks: dict[int, list[Card]] = {rank: [] for rank in rules.game.ranks}
    for card in sorted(hand):
        ranks.get(card.rank, []).append(card)
    return ranks


def sets_of(rank: int, cards: Sequence[Card], sizes: range, wilds: int, rules: RoundRules) -> Iterator[Piece]:
    if len(cards) + wilds < sizes.start:
        return
    choices = [[(card,) * n for n in range(copies + 1)] for card, copies in Counter(cards).items()]
    for choice in product(*choices):
        naturals = sum(choice, ())
        for count in _wild_counts("set", len(naturals), sizes, wilds, rules):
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
    """The runs of these sizes that need no more than so many wilds."""
    for suit, cards in in_suits(hand, rules).items():
        yield from runs_of(suit, cards, sizes, wilds, rules)


def in_suits(hand: Sequence[Card], rules: RoundRules) -> dict[str, list[Card]]:
    suits: dict[str, list[Card]] = {suit: [] for suit in rules.game.suits}
    for card in sorted(hand):
        suits.get(card.suit, []).append(card)
    return suits


def runs_of(suit: str, own: Sequence[Card], sizes: range, wilds: int, rules: RoundRules) -> Iterator[Piece]:
    sizes = range(sizes.start, min(sizes.stop, rules.longest_run + 1))
    gaps = min(wilds, most_wilds("run", sizes.stop - 1, rules))
    cards = _cards_of(suit, rules)
    held = [rank for rank, card in cards.items() if card in own]
    for places in _stretches(held, sizes.stop - 1, gaps):
        if ACE in places and HIGH_ACE in places and own.count(cards[ACE]) < 2:
            continue
        for count in _wild_counts("run", len(places), sizes, wilds, rules):
            for low in _lows(places, len(places) + count, rules):
                yield Piece(tuple([cards[rank] for rank in places]), count, suit, low, places)


@lru_cache(maxsize=256)
def _cards_of(suit: str, rules: RoundRules) -> dict[int, Card]:
    return {rank: card_of(rank, suit) for rank in range(rules.lowest, rules.highest + 1)}


def _lows(places: tuple[int, ...], size: int, rules: RoundRules) -> Sequence[int]:
    """Which end the spare wilds take matters only to a run gap and to a spare card."""
    allowed, game = rules.lows(size), rules.game
    first = max(allowed.start, places[-1] - size + 1 if places else 0)
    last = min(allowed.stop - 1, places[0] if places else HIGH_ACE)
    lows: Sequence[int] = range(last, first - 1, -1)
    if not game.wilds_touch:
        lows = [low for low in lows if not wilds_touch(_with_wilds(low, size, places), rules)]
    return lows[:1] if game.run_gap is None and game.spare_card == "may-stay" else lows


def _with_wilds(low: int, size: int, places: tuple[int, ...]) -> Run:
    return Run("", low, tuple([NATURAL if rank in places else SOME_WILD for rank in range(low, low + size)]))
