"""What cards cost, and which scores can happen."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from notation.cards import Card, Known, Rank
from replay.rules.melds import SHORTEST
from replay.rules.rounds import RoundRules

LARGEST_COUNTED_HAND = 64
"""Where a hand may be larger, any number of cards is taken to be possible."""

_Known = TypeVar("_Known", bound=Known)


def cost(cards: Iterable[Card | Rank], rules: RoundRules) -> int:
    total, prices = 0, rules.cost
    for card in cards:
        total += prices[card]
    return total


def sizes_left(rules: RoundRules, extra: int = 0) -> tuple[int, ...]:
    """How many cards a hand can be left with when a round ends, given `extra` penalty cards."""
    game, dealt = rules.game, rules.deal + extra
    if game.holds_melds:
        return tuple(
            n for n in range(dealt + 1) if game.lay_off != "never" or not dealt - SHORTEST < n < dealt
        )
    buys = rules.most_buys
    most = game.pack_size if buys is None else dealt + buys * (1 + game.buy_penalty)
    return tuple(range(min(most, game.pack_size) + 1))


def fewest_dear_cards(
    cards: Mapping[_Known, int], sizes: tuple[int, ...], points: int, price: int, rules: RoundRules
) -> int:
    """How many cards of at least this price a hand must hold, to cost so much with one of these sizes."""
    values = _values(cards, rules)
    dear = tuple(value for value in values if value.price >= price)
    cheap = tuple(value for value in values if value.price < price)
    for count in range(min(max(sizes, default=0), sum(value.copies for value in dear)) + 1):
        of_dear, of_cheap = (
            _sums(dear, (count,)),
            _sums(cheap, tuple(size - count for size in sizes if size >= count)),
        )
        parts = range(min(points, of_dear.bit_length()) + 1)
        if any(of_dear >> part & 1 and of_cheap >> points - part & 1 for part in parts):
            return count
    return 0


class _Value(NamedTuple):
    price: int
    copies: int


def _values(cards: Mapping[_Known, int], rules: RoundRules) -> tuple[_Value, ...]:
    values: Counter[int] = Counter()
    for card, copies in cards.items():
        values[rules.cost[card]] += max(copies, 0)
    return tuple(_Value(price, values[price]) for price in sorted(values))


def possible_costs(cards: Mapping[_Known, int], sizes: tuple[int, ...], rules: RoundRules) -> int:
    """What hands of these sizes can cost, out of these cards: bit `n` is set if one costs `n`."""
    return _sums(_values(cards, rules), sizes)


@lru_cache(maxsize=256)
def _sums(values: tuple[_Value, ...], sizes: tuple[int, ...]) -> int:
    bundles = [(value * count, count) for value, copies in values for count in _bundles(copies)]
    if max(sizes, default=0) > LARGEST_COUNTED_HAND:
        sums = 1
        for worth, _ in bundles:
            sums |= sums << worth
        can_cost_nothing = 0 in sizes or any(copies and not value for value, copies in values)
        return sums if can_cost_nothing else sums & ~1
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
