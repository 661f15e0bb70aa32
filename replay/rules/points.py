"""What cards cost, and which scores can happen."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from notation.cards import Card, Rank
from replay.rules.melds import SHORTEST
from replay.rules.rounds import RoundRules

LARGEST_COUNTED_HAND = 64
"""Where a hand may be larger, any number of cards is taken to be possible."""


def cost(cards: Iterable[Card | Rank], rules: RoundRules) -> int:
    return sum(map(rules.cost.__getitem__, cards))


def sizes_left(rules: RoundRules, extra: int = 0) -> tuple[int, ...]:
    """How many cards a hand can be left with when a round ends, given `extra` penalty cards."""
    game, dealt = rules.game, rules.deal + extra
    if not rules.contract:
        return tuple(
            n for n in range(dealt + 1) if game.lay_off != "never" or not dealt - SHORTEST < n < dealt
        )
    most = game.pack_size if rules.buys is None else dealt + rules.buys * (1 + game.buy_penalty)
    return tuple(range(min(most, game.pack_size) + 1))


def possible_costs(cards: Mapping[Card, int], sizes: tuple[int, ...], rules: RoundRules) -> int:
    """What hands of these sizes can cost, out of these cards: bit `n` is set if one costs `n`."""
    values: Counter[int] = Counter()
    for card, copies in cards.items():
        values[rules.cost[card]] += max(copies, 0)
    return _sums(tuple(sorted(values.items())), sizes)


@lru_cache(maxsize=256)
def _sums(values: tuple[tuple[int, int], ...], sizes: tuple[int, ...]) -> int:
    bundles = [(value * count, count) for value, copies in values for count in _bundles(copies)]
    if max(sizes, default=0) > LARGEST_COUNTED_HAND:
        sums = 1
        for worth, _ in bundles:
            sums |= sums << worth
        return sums
    by_size = [1] + [0] * max(sizes, default=0)
    for worth, count in bundles:
        for size in range(len(by_size) - 1, count - 1, -1):
            by_size[size] |= by_size[size - count] << worth
    sums = 0
    for size in sizes:
        sums |= by_size[size]
    return sums


def _bundles(copies: int) -> Iterable[int]:
    """1, 2, 4, … and the rest: every count up to `copies` is a sum of some of them."""
    size = 1
    while copies > 0:
        yield min(size, copies)
        copies -= size
        size *= 2
