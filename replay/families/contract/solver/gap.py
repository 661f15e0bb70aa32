"""How far a hand is from a contract."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple

from notation.cards import KING, Card, without
from replay.analysis.solver.effort import effort, is_exact
from replay.analysis.solver.tally import Tally, cards_in, count_of, distinct, tally_of
from replay.families.contract.solver.frames import Frame, frames_of, may_join
from replay.families.contract.solver.holes import home_masks, may_be_within, wild_mask
from replay.rules.readings import Set
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Contract, Need

IMPOSSIBLE = 1000
"""The cards missing where no hand could lay the contract, as for five runs with a gap of 13."""


class _Search:
    """Fills frames with naturals, runs first. Wilds then take the holes, within each meld's limit."""

    def __init__(self, hand: Sequence[Card], rules: RoundRules, contract: Contract, size: int) -> None:
        self.rules, self.needs = rules, sorted(contract, key=lambda need: (need.kind, -need.size))
        self.tally, self.wilds = tally_of(hand), sum(card in rules.wilds for card in hand)
        self.wild_mask = wild_mask(rules)
        self.over = max(size - sum(need.size for need in contract), 0) if rules.all_at_once else 0
        ranked = {need: self.ranked(need) for need in set(contract)}
        self.frames = [ranked[need] for need in self.needs]
        self.least = [next((holes for holes, _ in frames), IMPOSSIBLE) for frames in self.frames]
        self.sets = [need.size for need in self.needs if need.kind == "set"]
        self.stretched: dict[tuple[int, int], int] = {}
        self.fewest, self.enough, self.effort = IMPOSSIBLE, 0, effort()
        self.used: list[tuple[Frame, Tally]] = []

    def ranked(self, need: Need) -> list[tuple[int, Frame]]:
        """Its frames, by the holes that they have before any other meld takes a card."""
        tally = self.tally & ~self.wild_mask
        cards = tally if need.kind == "set" else distinct(tally)
        frames = frames_of(need, self.over, self.rules)
        holes = [f.size - count_of(cards & f.mask) - (1 if f.second_ace else 0) for f in frames]
        return sorted(zip([n if n > 0 else 0 for n in holes], frames, strict=True), key=itemgetter(0))

    def later_holes(self, level: int, plain: Tally) -> int:
        """The melds after this one have at least so many holes, with these cards that are not wild."""
        runs = len(self.needs) - len(self.sets)
        if level >= runs or not self.sets:
            return sum(self.least[level + 1 :])
        size, shares = self.sets[0], []
        for mask in home_masks("set", self.rules):
            count = count_of(plain & mask)
            shares += [size] * (count // size) + [count % size]
        in_sets = sum(self.sets) - sum(sorted(shares)[-len(self.sets) :])
        return sum(self.least[level + 1 : runs]) + max(in_sets, sum(self.least[runs:]))

    def holes_with(self, level: int, over: int) -> int:
        """The melds from this one on have at least so many holes, if they must take so many more cards."""
        if level == len(self.needs):
            return 2 * IMPOSSIBLE if over > 0 else 0
        if (level, over) not in self.stretched:
            by_size = {frame.size: least for least, frame in reversed(self.frames[level])}
            ways = [
                least + self.holes_with(level + 1, max(over + self.needs[level].size - size, 0))
                for size, least in by_size.items()
            ]
            self.stretched[level, over] = min(ways, default=2 * IMPOSSIBLE)
        return self.stretched[level, over]

    def fill(
        self, start: int, rest: Tally, holes: int, forced: int, over: int, chosen: list[tuple[Frame, Tally]]
    ) -> None:
        """`holes` are the places without a card that is not wild; `forced` those that no wild may take."""
        level = len(chosen)
        if level == len(self.needs):
            self.fewest, self.used = max(forced, holes - self.wilds), chosen
            return
        need, *later = self.needs[level:]
        frames, repeats, plain = self.frames[level], later.count(need), rest & ~self.wild_mask
        floor = holes + self.later_holes(level, plain) - self.wilds
        places = need.size + sum([each.size for each in later]) + over
        at_best = max(self.enough, forced, holes + places - count_of(plain) - self.wilds)
        readings, present, alike = [frame.reading for frame, _ in chosen], distinct(rest), set()
        for index, (least, frame) in enumerate(frames[start:], start):
            # Melds of the same need come in the order of their frames, so none of them has fewer holes.
            bound = max(floor + least + repeats * (least - self.least[level]), at_best)
            if bound >= self.fewest or not self.effort.allows(1 + level // 2):
                return
            left_over = over - (frame.size - need.size)
            to_come = self.holes_with(level + 1, left_over) if left_over > 0 else 0
            if holes + least + to_come - self.wilds >= self.fewest:
                continue
            if not may_join(frame.reading, readings, self.rules.game):
                continue
            held = frame.held(rest, present)
            if need.kind == "set":  # only sets follow, and to them ranks with as many cards are alike
                if (look := (count_of(held), frame.size, bool(held & self.wild_mask))) in alike:
                    continue
                alike.add(look)
            for taken in self.takings(frame, held, later):
                empty = frame.size - count_of(taken)
                more = empty + count_of(taken & self.wild_mask)
                must = forced + max(empty - frame.room(taken, self.rules), 0)
                if self.effort.allows(1) and floor + more < self.fewest > must:
                    first = index if repeats else 0
                    self.fill(first, rest - taken, holes + more, must, left_over, [*chosen, (frame, taken)])

    def takings(self, frame: Frame, held: Tally, later: list[Need]) -> Iterator[Tally]:
        """All that fits. Or less, where a wild could stand in and a later meld needs the card more."""
        count = count_of(held)
        most = min(count, frame.size)
        least = min(most, frame.size - frame.most_wilds) if later and self.wilds else most
        if self.rules.wilds_go_anywhere:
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

    def run(self, below: int = IMPOSSIBLE, enough: int = 0) -> int:
        """The fewest cards missing, if under `below`. It stops at a way that misses only `enough`."""
        self.fewest, self.enough = below, enough
        self.fill(0, self.tally, 0, 0, self.over, [])
        return self.fewest


class Gap(NamedTuple):
    missing: int
    """The fewest cards that the hand must gain before it can lay the contract."""
    parts: tuple[tuple[Card, ...], ...]
    """The naturals of each meld, in one way that misses no more."""


@lru_cache(maxsize=4096)
def _gap(hand: tuple[Card, ...], rules: RoundRules, contract: Contract, below: int, _exact: bool) -> Gap:
    search = _Search(hand, rules, contract, len(hand))
    return Gap(search.run(below), tuple(tuple(cards_in(taken)) for _, taken in search.used))


def gap(hand: Sequence[Card], rules: RoundRules, contract: Contract | None = None) -> Gap:
    """How near a hand is to the round's contract, or to another. Under `all-at-once` no card may be over."""
    return _gap(
        tuple(sorted(hand)), rules, rules.contract if contract is None else contract, IMPOSSIBLE, is_exact()
    )


def missing(hand: Sequence[Card], rules: RoundRules, contract: Contract | None = None) -> int:
    """The fewest cards that the hand must gain; 0 if it can lay the contract."""
    return gap(hand, rules, contract).missing


def is_within(cards: int, hand: Sequence[Card], rules: RoundRules, contract: Contract) -> bool:
    """Whether no more than so many cards are missing. It is much quicker than counting them."""
    if not may_be_within(cards, hand, rules, contract):
        return False
    return _gap(tuple(sorted(hand)), rules, contract, cards + 1, is_exact()).missing <= cards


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


def in_the_way(hand: Sequence[Card], rules: RoundRules, contract: Contract | None = None) -> list[Card]:
    """Under `spare-card: must-go`: the spare cards that may be what keeps a whole contract in the hand."""
    if rules.game.spare_card != "must-go" or (nearest := gap(hand, rules, contract)).missing:
        return []
    runs = [part for part in nearest.parts if len({card.rank for card in part}) > 1]

    def distance(card: Card) -> int:
        steps = [(card.rank - other.rank) % KING for run in runs for other in run if other.suit == card.suit]
        return min([min(step, KING - step) for step in steps if step], default=KING)

    cards = [card for card in spare(hand, rules, contract) if card not in rules.wilds]
    return [card for card in cards if distance(card) == min(map(distance, cards)) < KING]
