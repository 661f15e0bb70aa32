"""Whether melds make a contract."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, islice, product
from math import prod

from notation.cards import KING, LaidCards
from notation.words import listed
from replay.rules.melds import read_meld
from replay.rules.readings import Reading, Readings, Run, Set
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Contract, Kind, Rules

_NUMBERS = ("a", "two", "three", "four", "five", "six", "seven", "eight")
_MOST_CHOICES = 16
_KINDS: dict[Kind, type[Reading]] = {"run": Run, "set": Set}


@dataclass(slots=True, unsafe_hash=True)
class Offer:
    """A meld as it was laid. One without readings is no meld, and counts as whatever is needed."""

    readings: Readings
    size: int


def offer_of(meld: LaidCards, rules: RoundRules) -> Offer:
    return Offer(read_meld(meld, rules).readings, len(meld))


def in_words(contract: Contract) -> str:
    """`two sets of 3 and a run of 4`"""
    return listed(
        f"{_NUMBERS[count - 1]} {kind if count == 1 else kind + 's'} of {size}"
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
    shapes = tuple([(frozenset(map(type, offer.readings)), offer.size) for offer in offers])
    return _fillings(shapes, contract, longer)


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


def cards_between(first: Reading, second: Reading, rules: Rules) -> int | None:
    """The cards between two runs of one suit, negative if they overlap. `None` for any other pair."""
    if not (isinstance(first, Run) and isinstance(second, Run) and first.suit == second.suit):
        return None
    lower, upper = sorted((first, second))
    between = upper.low - min(lower.high, upper.high) - 1
    return min(between, lower.low + KING - upper.high - 1) if rules.runs_wrap else between


def _may_share(first: Reading, second: Reading, rules: Rules) -> bool:
    if isinstance(first, Set) and isinstance(second, Set):
        return rules.same_rank_sets or first.rank != second.rank
    between = cards_between(first, second, rules)
    return rules.run_gap is None or between is None or between >= rules.run_gap


def clash(offers: Sequence[Offer], kinds: Sequence[Kind], rules: Rules) -> tuple[int, int] | None:
    """Two melds that `run-gap` or `same-rank-sets` keeps out of one contract, however they are read."""
    if not rules.melds_may_clash:
        return None
    readings = [
        [r for r in offer.readings if r.kind == kind] for offer, kind in zip(offers, kinds, strict=True)
    ]
    for (i, mine), (j, theirs) in combinations(enumerate(readings), 2):
        if mine and theirs and not any(_may_share(a, b, rules) for a, b in product(mine, theirs)):
            return i, j
    return None


def kinds_for_contract(offers: Sequence[Offer], rules: RoundRules) -> list[tuple[Kind, ...]]:
    """The ways to take these melds as the round's contract, or as a part of it."""
    found = fillings(offers, rules.contract, longer=rules.melds_may_be_longer)
    if not rules.game.melds_may_clash:
        return [*found]
    return [kinds for kinds in found if not clash(offers, kinds, rules.game)]


def contract_readings(offers: Sequence[Offer], rules: RoundRules) -> list[tuple[Readings, ...]]:
    """What these melds can be together, as the contract or a part of it: each entry is one choice."""
    found: list[tuple[Readings, ...]] = []
    for kinds in kinds_for_contract(offers, rules):
        each = [
            frozenset([reading for reading in offer.readings if reading.kind == kind])
            for offer, kind in zip(offers, kinds, strict=True)
        ]
        found += _without_clashes(each, rules.game) if rules.game.melds_may_clash else [tuple(each)]
    return found


def _without_clashes(each: list[Readings], rules: Rules) -> list[tuple[Readings, ...]]:
    """Where the choices are too many to list, a reading need only go with one of each other meld's."""

    def beside(index: int, choice: Sequence[Readings]) -> Readings:
        others = [readings for other, readings in enumerate(choice) if other != index and readings]
        fits = (
            mine for mine in each[index] if all(any(_may_share(mine, r, rules) for r in o) for o in others)
        )
        return frozenset(fits)

    widest = max(range(len(each)), key=lambda index: len(each[index]))
    singly = [
        [readings] if index == widest or not readings else [frozenset([one]) for one in sorted(readings)]
        for index, readings in enumerate(each)
    ]
    choices = product(*singly) if prod(map(len, singly)) <= _MOST_CHOICES else iter([tuple(each)])
    narrowed = (
        tuple(beside(index, choice) & choice[index] for index in range(len(each))) for choice in choices
    )
    kept = [choice for choice in narrowed if list(map(bool, choice)) == list(map(bool, each))]
    return kept or [tuple(each)]


def contract_among(offers: Sequence[Offer], rules: RoundRules) -> tuple[int, ...] | None:
    """Under `more-melds`: which of these melds are the whole contract, the earliest if several could be."""
    for chosen in islice(combinations(range(len(offers)), len(rules.contract)), _MOST_CHOICES**2):
        if kinds_for_contract([offers[index] for index in chosen], rules):
            return chosen
    return None


def still_to_lay(offers: Sequence[Offer], rules: RoundRules) -> Contract:
    """What these melds leave of the round's contract. Each fills the longest part that it can."""
    needs = list(rules.contract)
    kinds = next(iter(kinds_for_contract(offers, rules)), ())
    for offer, kind in zip(offers, kinds, strict=False):
        alike = [need for need in needs if need.kind == kind]
        needs.remove(max([need for need in alike if need.size <= offer.size] or alike))
    return tuple(needs)
