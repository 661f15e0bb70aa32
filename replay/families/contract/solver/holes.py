"""A bound on the places of a contract that a hand cannot fill, which takes no search."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from notation.cards import Card, card_of
from replay.analysis.solver.tally import Tally, count_of, counters, distinct, tally_of
from replay.families.contract.solver.frames import frames_of
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Contract, Kind, Need


@lru_cache(maxsize=64)
def wild_mask(rules: RoundRules) -> int:
    return counters(rules.wilds)


@lru_cache(maxsize=128)
def home_masks(kind: Kind, rules: RoundRules) -> list[int]:
    """The cards of each rank, or for runs of each suit."""
    ranks, suits = rules.game.ranks, rules.game.suits
    if kind == "set":
        return [counters(card_of(rank, suit) for suit in suits) for rank in ranks]
    return [counters(card_of(rank, suit) for rank in ranks) for suit in suits]


def places(needs: Iterable[Need]) -> int:
    return sum([need.size for need in needs])


def least_holes(tally: Tally, contract: Contract, rules: RoundRules) -> int:
    """So many places, at least, are left to wilds. Each kind of meld has its pick of all the cards."""
    plain, holes = tally & ~wild_mask(rules), 0
    for longest, melds, size in _by_kind(contract):
        masks = home_masks(longest.kind, rules)
        shares = [n for mask in masks if (cards := plain & mask) for n in _shares(cards, longest, rules)]
        holes += max(size - sum(sorted(shares)[-melds:]), 0)
    return holes


def may_be_within(cards: int, hand: Sequence[Card], rules: RoundRules, contract: Contract) -> bool:
    """`False` only where more than so many cards are missing."""
    return least_holes(tally_of(hand), contract, rules) - sum(map(rules.wilds.__contains__, hand)) <= cards


@lru_cache(maxsize=256)
def _by_kind(contract: Contract) -> list[tuple[Need, int, int]]:
    """For sets and for runs: the longest, how many there are, and their places."""
    kinds = [[need for need in contract if need.kind == kind] for kind in ("set", "run")]
    return [(max(needs, key=lambda need: need.size), len(needs), places(needs)) for needs in kinds if needs]


@lru_cache(maxsize=4096)
def _shares(cards: Tally, need: Need, rules: RoundRules) -> list[int]:
    """The most that the cards of one rank or suit can give to a first such meld, to a second, and so on."""
    count, present = count_of(cards), distinct(cards)
    held = [count_of(frame.held(cards, present)) for frame in frames_of(need, 0, rules) if cards & frame.mask]
    most = min(max(held, default=0), need.size)
    return [most] * (count // most) + [count % most] if most else []
