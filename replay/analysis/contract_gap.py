"""How far a hand is from a contract."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from notation.cards import ACE, HIGH_ACE, Card, card_of
from replay.analysis.arrangement import without
from replay.analysis.tally import ONE, Tally, cards_in, counters, distinct, tally_of
from replay.rules.contracts import Offer, clash
from replay.rules.melds import NATURAL, Reading, Run, Set, most_wilds
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Contract, Need, Rules


class _Frame(NamedTuple):
    """The places of one meld: a rank and a size, or a stretch of a suit."""

    mask: int
    size: int
    most_wilds: int
    reading: Reading
    second_ace: Tally = 0
    """For a run from ace to ace."""

    def held(self, tally: Tally, present: Tally) -> Tally:
        """The cards of a hand that fit."""
        if isinstance(self.reading, Set):
            return tally & self.mask
        held = present & self.mask
        return held + (distinct(tally - held) & self.second_ace) if self.second_ace else held


def bare_reading(suit: str, low: int, size: int) -> Reading:
    """A set (no suit) or a run, as far as it matters to the other melds of a contract."""
    return Run(suit, low, (NATURAL,) * size) if suit else Set(low, ())


@lru_cache(maxsize=1 << 14)
def _clashes(first: Reading, second: Reading, rules: Rules) -> bool:
    offers = [Offer(frozenset([reading]), 0) for reading in (first, second)]
    return clash(offers, [first.kind, second.kind], rules) is not None


def may_join(reading: Reading, others: Sequence[Reading], rules: Rules) -> bool:
    """Whether `run-gap` and `same-rank-sets` let a meld into a contract with these."""
    if rules.run_gap is None and rules.same_rank_sets:
        return True
    return not any(_clashes(reading, other, rules) for other in others)


def is_whole_hand(rules: RoundRules) -> bool:
    """Whether the contract must take every card."""
    return rules.going_out == "all-at-once"


def may_be_longer(rules: RoundRules) -> bool:
    return rules.game.meld_size == "at-least" or is_whole_hand(rules)


def _sizes(need: Need, over: int, rules: RoundRules) -> range:
    """The sizes worth a try, where the melds must take so many cards more than the contract asks."""
    # Under a limit by proportion a long run can be legal though no part of it is: [5 JK JK JK 9 10] for R5.
    helps = need.kind == "run" and rules.game.wild_limit in ("half", "minority") and may_be_longer(rules)
    if helps and (over or need.size > 4 or rules.game.wild_limit == "minority"):
        return range(need.size, HIGH_ACE + 1)
    return range(need.size, need.size + over + 1)


@lru_cache(maxsize=512)
def _frames(need: Need, over: int, rules: RoundRules) -> list[_Frame]:
    frames, game = [], rules.game
    for size in _sizes(need, over, rules):
        wilds = min(most_wilds(size, rules), size)
        if need.kind == "set":
            for rank in game.ranks:
                mask = counters(card_of(rank, suit) for suit in game.suits)
                frames.append(_Frame(mask, size, wilds, bare_reading("", rank, size)))
            continue
        for suit in game.suits:
            for low in range(rules.lowest, rules.highest - size + 2):
                mask = counters(card_of(rank, suit) for rank in range(low, low + size))
                second_ace = ONE[card_of(ACE, suit)] if size == HIGH_ACE else 0
                frames.append(_Frame(mask, size, wilds, bare_reading(suit, low, size), second_ace))
    return frames


def _count(tally: Tally) -> int:
    """A counter's base is 64, so the digits of a tally add up like this."""
    return tally % 63


class _Search:
    """Fills frames with naturals, runs first. Wilds then take the holes, within each meld's limit."""

    def __init__(self, hand: Sequence[Card], rules: RoundRules, contract: Contract, size: int) -> None:
        self.rules, self.needs = rules, sorted(contract, key=lambda need: (need.kind, -need.size))
        self.tally, self.wilds = tally_of(hand), sum(card in rules.wilds for card in hand)
        self.wild_mask = _wild_mask(rules)
        self.over = max(size - sum(need.size for need in contract), 0) if is_whole_hand(rules) else 0
        ranked = {need: self.ranked(need) for need in set(contract)}
        self.frames = [ranked[need] for need in self.needs]
        holes = [frames[0][0] if frames else 1000 for frames in self.frames]
        self.later_holes = [sum(holes[level + 1 :]) for level in range(len(holes))]
        self.fewest, self.enough = 1000, 0
        self.used: list[tuple[_Frame, Tally]] = []

    def ranked(self, need: Need) -> list[tuple[int, _Frame]]:
        """Its frames, by the holes that they have before any other meld takes a card."""
        tally = self.tally & ~self.wild_mask
        cards = tally if need.kind == "set" else distinct(tally)
        frames = _frames(need, self.over, self.rules)
        holes = [max(f.size - _count(cards & f.mask) - bool(f.second_ace), 0) for f in frames]
        return [(holes[index], frames[index]) for index in sorted(range(len(holes)), key=holes.__getitem__)]

    def fill(
        self, start: int, rest: Tally, holes: int, forced: int, over: int, chosen: list[tuple[_Frame, Tally]]
    ) -> None:
        """`holes` are the places without a card that is not wild; `forced` those that no wild may take."""
        level = len(chosen)
        if level == len(self.needs):
            self.fewest, self.used = max(forced, holes - self.wilds), chosen
            return
        need, present = self.needs[level], distinct(rest)
        is_last = level + 1 == len(self.needs)
        repeats = self.needs[level + 1 :].count(need)
        frames = self.frames[level]
        floor = holes + self.later_holes[level] - self.wilds
        alike = set()
        readings = [frame.reading for frame, _ in chosen]
        for index, (least, frame) in enumerate(frames[start:], start):
            # Melds of the same need come in the order of their frames, so none of them has fewer holes.
            if floor + least + repeats * (least - frames[0][0]) >= self.fewest or self.fewest <= max(
                self.enough, forced
            ):
                return
            left_over = over - (frame.size - need.size)
            if (is_last and left_over > 0) or not may_join(frame.reading, readings, self.rules.game):
                continue
            held = frame.held(rest, present)
            if need.kind == "set":  # only sets follow, and to them ranks with as many cards are alike
                if (look := (_count(held), frame.size, bool(held & self.wild_mask))) in alike:
                    continue
                alike.add(look)
            for taken in self.takings(frame, held, is_last):
                empty = frame.size - _count(taken)
                more, must = empty + _count(taken & self.wild_mask), forced + max(empty - frame.most_wilds, 0)
                if floor + more < self.fewest > must:
                    self.fill(
                        index if repeats else 0,
                        rest - taken,
                        holes + more,
                        must,
                        left_over,
                        [*chosen, (frame, taken)],
                    )

    def takings(self, frame: _Frame, held: Tally, is_last: bool) -> Iterator[Tally]:
        """All that fits. Or less, where a wild could stand in and a later meld needs the card more."""
        count = _count(held)
        most = min(count, frame.size)
        least = most if is_last or not self.wilds else min(most, frame.size - frame.most_wilds)
        if self.rules.game.wild_limit == "none":
            least = most
        if least == count:
            yield held
            return
        cards = cards_in(held)
        for size in range(most, max(least, most - self.wilds) - 1, -1):
            if isinstance(frame.reading, Set):  # only sets follow, and to them suits are alike
                yield tally_of(cards[:size])
            else:
                yield from map(tally_of, combinations(cards, size))

    def run(self, below: int = 1000, enough: int = 0) -> int:
        """The fewest cards missing, if under `below`. It stops at a way that misses only `enough`."""
        self.fewest, self.enough = below, enough
        self.fill(0, self.tally, 0, 0, self.over, [])
        return self.fewest


@lru_cache(maxsize=64)
def _wild_mask(rules: RoundRules) -> int:
    return counters(rules.wilds)


class Gap(NamedTuple):
    missing: int
    """The fewest cards that the hand must gain before it can lay the contract."""
    parts: tuple[tuple[Card, ...], ...]
    """The naturals of each meld, in one way that misses no more."""


@lru_cache(maxsize=4096)
def _gap(hand: tuple[Card, ...], rules: RoundRules, contract: Contract) -> Gap:
    search = _Search(hand, rules, contract, len(hand))
    return Gap(search.run(), tuple(tuple(cards_in(taken)) for _, taken in search.used))


def gap(hand: Sequence[Card], rules: RoundRules, contract: Contract | None = None) -> Gap:
    """How near a hand is to the round's contract, or to another. Under `all-at-once` no card may be over."""
    return _gap(tuple(sorted(hand)), rules, rules.contract if contract is None else contract)


def missing(hand: Sequence[Card], rules: RoundRules, contract: Contract | None = None) -> int:
    """The fewest cards that the hand must gain; 0 if it can lay the contract."""
    return gap(hand, rules, contract).missing


def wanted(hand: Sequence[Card], rules: RoundRules, contract: Contract | None = None) -> list[Card]:
    """The cards of the pack that would each leave one fewer missing."""
    contract = rules.contract if contract is None else contract
    if not (count := missing(hand, rules, contract)):
        return []
    cards = [card for card, copies in rules.game.pack.items() if hand.count(card) < copies]
    return [
        card
        for card in cards
        if _Search([*hand, card], rules, contract, len(hand)).run(count, count - 1) < count
    ]


def spare(hand: Sequence[Card], rules: RoundRules, contract: Contract | None = None) -> list[Card]:
    """The cards of the hand that could each be discarded with no more missing."""
    contract = rules.contract if contract is None else contract
    count = missing(hand, rules, contract)

    def is_spare(card: Card) -> bool:
        return _Search(without(hand, card), rules, contract, len(hand)).run(count + 1, count) <= count

    return [card for card in dict.fromkeys(hand) if is_spare(card)]
