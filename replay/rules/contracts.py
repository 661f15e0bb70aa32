"""Whether melds make a contract."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from notation.words import listed
from replay.rules.melds import Reading, Readings, Run, Set
from replay.rules.ruleset import Contract, Kind, Rules

_NUMBERS = ("a", "two", "three", "four", "five", "six", "seven", "eight")
_KINDS: dict[Kind, type[Reading]] = {"run": Run, "set": Set}


class Offer(NamedTuple):
    """A meld as it was laid. One without readings is no meld, and counts as whatever is needed."""

    readings: Readings
    size: int


def in_words(contract: Contract) -> str:
    """`two sets of 3 and a run of 4`"""
    return listed(
        f"{_NUMBERS[count - 1]} {kind}{'s' * (count > 1)} of {size}"
        for (kind, size), count in Counter(contract).items()
    )


def _sizes_fit(sizes: list[int], needed: list[int], longer_will_do: bool) -> bool:
    if longer_will_do:
        return all(size >= need for size, need in zip(sorted(sizes), sorted(needed), strict=False))
    return not Counter(sizes) - Counter(needed)


def fillings(offers: Sequence[Offer], contract: Contract, *, longer: bool) -> tuple[tuple[Kind, ...], ...]:
    """The kinds that the melds can be taken as, so that each fills its own part of the contract."""
    if len(offers) > len(contract):
        return ()
    return _fillings(
        tuple([(frozenset(map(type, readings)), size) for readings, size in offers]), contract, longer
    )


@lru_cache(maxsize=256)
def _fillings(
    shapes: tuple[tuple[frozenset[type[Reading]], int], ...], contract: Contract, longer_will_do: bool
) -> tuple[tuple[Kind, ...], ...]:
    options = [
        [kind for kind, cls in _KINDS.items() if cls in classes or not classes] for classes, _ in shapes
    ]

    def fills(kinds: tuple[Kind, ...], kind: Kind) -> bool:
        needed = [need.size for need in contract if need.kind == kind]
        sizes = [
            size
            for (classes, size), taken_as in zip(shapes, kinds, strict=True)
            if classes and taken_as == kind
        ]
        return kinds.count(kind) <= len(needed) and _sizes_fit(sizes, needed, longer_will_do)

    return tuple(kinds for kinds in product(*options) if fills(kinds, "set") and fills(kinds, "run"))


def gap(first: Reading, second: Reading) -> int | None:
    """The cards between two runs of one suit, negative if they overlap. `None` for any other pair."""
    if isinstance(first, Run) and isinstance(second, Run) and first.suit == second.suit:
        return max(first.low, second.low) - min(first.high, second.high) - 1
    return None


def _may_share(first: Reading, second: Reading, rules: Rules) -> bool:
    if isinstance(first, Set) and isinstance(second, Set):
        return rules.same_rank_sets or first.rank != second.rank
    between = gap(first, second)
    return rules.run_gap is None or between is None or between >= rules.run_gap


def clash(offers: Sequence[Offer], kinds: Sequence[Kind], rules: Rules) -> tuple[int, int] | None:
    """Two melds that `run-gap` or `same-rank-sets` keeps out of one contract, however they are read."""
    if rules.run_gap is None and rules.same_rank_sets:
        return None
    readings = [
        [r for r in offer.readings if r.kind == kind] for offer, kind in zip(offers, kinds, strict=True)
    ]
    for (i, mine), (j, theirs) in combinations(enumerate(readings), 2):
        if mine and theirs and not any(_may_share(a, b, rules) for a, b in product(mine, theirs)):
            return i, j
    return None
