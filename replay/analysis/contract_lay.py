"""The way to lay a contract that leaves least."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from notation.cards import Card
from replay.analysis.arrangement import Arrangement, arranged, by_cost, weight
from replay.analysis.contract_gap import bare_reading, is_whole_hand, may_be_longer, may_join, missing
from replay.analysis.pieces import Piece, runs_in, sets_in
from replay.analysis.tally import GUARDS, Tally, tally_of
from replay.rules.melds import Reading
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Contract, Need

_NEVER = -(1 << 40)


class _Option(NamedTuple):
    saved: int
    """The weight of its cards that are not wild."""
    wilds: int
    """The wilds that it takes, whether they stand for themselves or not."""
    size: int
    naturals: Tally
    piece: Piece
    reading: Reading


class _Search:
    """Branch and bound, a meld at a level. The bound lets each meld have its pick of the cards still free."""

    def __init__(self, hand: Sequence[Card], rules: RoundRules, contract: Contract, left: range) -> None:
        self.hand, self.rules, self.left = hand, rules, left
        self.wilds = by_cost([card for card in hand if card in rules.wilds], rules)[::-1]
        self.wild_weights = [0, *accumulate(weight(card, rules) for card in self.wilds)]
        self.needs = sorted(contract, key=lambda need: (need.kind, -need.size))
        self.over = len(hand) - sum(need.size for need in contract) if may_be_longer(rules) else 0
        self.least = sum(weight(card, rules) for card in hand) + 1
        self.everything = self.least - 1
        self.best: Arrangement | None = None

    def options(self, need: Need) -> list[_Option]:
        rules, find = self.rules, sets_in if need.kind == "set" else runs_in
        options = []
        for piece in find(self.hand, range(need.size, need.size + self.over + 1), len(self.wilds), rules):
            plain = [card for card in piece.naturals if card not in rules.wilds]
            if (wilds := piece.size - len(plain)) <= len(self.wilds):
                saved = sum(weight(card, rules) for card in plain)
                reading = bare_reading(piece.suit, piece.low, piece.size)
                options.append(_Option(saved, wilds, piece.size, tally_of(piece.naturals), piece, reading))
        return sorted(options, key=lambda option: (-option.saved, option.wilds))

    def bounds(self, levels: list[list[_Option]]) -> list[int]:
        """The most that these levels and all the wilds could save, by the wilds that are taken before."""
        bounds = self.wild_weights
        for options in levels:
            tops = {option.wilds: option.saved for option in reversed(options)}.items()
            bounds = [
                max(
                    [top + bounds[used + more] for more, top in tops if used + more < len(bounds)],
                    default=_NEVER,
                )
                for used in range(len(bounds))
            ]
        return bounds

    def add(
        self, levels: list[list[_Option]], rest: Tally, wilds: int, lost: int, chosen: list[_Option]
    ) -> None:
        options, *later = levels
        bounds = self.bounds(later)
        readings = [option.reading for option in chosen]
        repeats = bool(later) and self.needs[len(chosen)] == self.needs[len(chosen) + 1]
        for index, option in enumerate(options):
            used = wilds + option.wilds
            if max(lost - option.saved - bounds[used], 0) >= self.least:
                continue
            if not may_join(option.reading, readings, self.rules.game):
                continue
            if not later:
                self.finish([*chosen, option])
                continue
            after, spare = rest - option.naturals, len(self.wilds) - used
            narrowed = [
                [other for other in level if other.wilds <= spare and not (after - other.naturals) & GUARDS]
                for level in ([options[index:], *later[1:]] if repeats else later)
            ]
            if all(narrowed):
                self.add(narrowed, after, used, lost - option.saved, [*chosen, option])

    def finish(self, chosen: list[_Option]) -> None:
        if len(self.hand) - sum(option.size for option in chosen) not in self.left:
            return
        patterns = [
            option.piece.pattern for option in sorted(chosen, key=lambda o: (o.piece.suit != "", o.size))
        ]
        way = arranged(self.hand, patterns, None, self.rules)
        if (lost := sum(weight(card, self.rules) for card in way.left)) < self.least:
            self.least, self.best = lost, way

    def run(self) -> Arrangement | None:
        options = {need: self.options(need) for need in set(self.needs)}
        self.add([options[need] for need in self.needs], tally_of(self.hand), 0, self.everything, [])
        return self.best


def _laid(
    hand: Sequence[Card], rules: RoundRules, contract: Contract, left: range, below: int = -1
) -> Arrangement | None:
    if missing(hand, rules, contract):
        return None
    search = _Search(hand, rules, contract, left)
    if below >= 0:
        search.least = below
    return search.run()


def lay_contract(
    hand: Sequence[Card], rules: RoundRules, contract: Contract | None = None
) -> Arrangement | None:
    """The way to lay the round's contract, or another, that leaves least. `None` if there is none."""
    left = range(1 if is_whole_hand(rules) else len(hand) + 1)
    return _laid(hand, rules, contract or rules.contract, left)


def lay_and_discard(
    hand: Sequence[Card], rules: RoundRules, contract: Contract | None = None
) -> Arrangement | None:
    """The same for a whole turn. It has no discard where `going-out` lets the turn end without one."""
    contract = contract or rules.contract
    if missing(hand, rules, contract):
        return None
    best = None
    if rules.going_out != "discard":
        best = _laid(hand, rules, contract, range(2 if rules.going_out == "keep-last" else 1))
    if is_whole_hand(rules):
        return best
    left = range(rules.going_out == "keep-last", len(hand))
    for discard in reversed(by_cost(set(hand), rules)):
        rest = list(hand)
        rest.remove(discard)
        below = sum(weight(card, rules) for card in best.left) if best else -1
        if below and (way := _laid(rest, rules, contract, left, below)):
            best = way._replace(discard=discard)
    return best
