"""The way to lay a contract that leaves least."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from notation.cards import Card, Cards, without
from replay.analysis.solver.arrangement import Arrangement, arranged, by_cost, discard_from, weight, weight_of
from replay.analysis.solver.effort import effort, is_exact
from replay.analysis.solver.pieces import Piece, in_ranks, in_suits, runs_of, sets_of
from replay.analysis.solver.tally import GUARDS, Tally, tally_of
from replay.families.contract.solver.frames import bare_reading, may_join
from replay.families.contract.solver.gap import is_within
from replay.families.contract.solver.holes import may_be_within, places
from replay.rules import table_moves
from replay.rules.meld_changes import spare_card
from replay.rules.melds import read_meld
from replay.rules.readings import Reading
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Contract, Need

_NEVER = -(1 << 40)
_STEPS_A_MELD = 8


class _Option(NamedTuple):
    saved: int
    """The weight of its cards that are not wild."""
    wilds: int
    """The wilds that it takes, whether they stand for themselves or not."""
    size: int
    naturals: Tally
    piece: Piece
    reading: Reading


def _options(home: int | str, cards: Cards, sizes: range, wilds: int, rules: RoundRules) -> list[_Option]:
    """The sets of one rank, or the runs of one suit."""
    options, spent = [], effort()
    how = cards, sizes, wilds, rules
    for piece in sets_of(home, *how) if isinstance(home, int) else runs_of(home, *how):
        spent.allows(_STEPS_A_MELD)  # a search that may settle still needs them all
        plain = [card for card in piece.naturals if card not in rules.wilds]
        if (taken := piece.size - len(plain)) <= wilds:
            saved, reading = weight_of(plain, rules), bare_reading(piece.suit, piece.low, piece.size)
            options.append(_Option(saved, taken, piece.size, tally_of(piece.naturals), piece, reading))
    return options


_kept_options = lru_cache(maxsize=1024)(_options)
"""A draw changes one rank and one suit. Melds that may be longer are too many to keep."""


class _Search:
    """Branch and bound, a meld at a level. The bound lets each meld have its pick of the cards still free."""

    def __init__(self, hand: Sequence[Card], rules: RoundRules, contract: Contract) -> None:
        self.rules, self.needs = rules, sorted(contract, key=lambda need: (need.kind, -need.size))
        self.over = len(hand) - places(contract) if rules.melds_may_be_longer else 0
        self.hold(hand)
        self.all_options = {need: self.options(need) for need in set(contract)}
        self.least, self.floor, self.left, self.effort = 0, 0, range(0), effort()
        self.best: Arrangement | None = None
        self.discard: Card | None = None

    def hold(self, hand: Sequence[Card]) -> None:
        self.hand = hand
        self.wilds = by_cost([card for card in hand if card in self.rules.wilds], self.rules)[::-1]
        self.wild_weights = [0, *accumulate(weight(card, self.rules) for card in self.wilds)]

    def options(self, need: Need) -> list[_Option]:
        rules, sizes, wilds = self.rules, range(need.size, need.size + self.over + 1), len(self.wilds)
        homes = in_ranks(self.hand, rules) if need.kind == "set" else in_suits(self.hand, rules)
        find = _options if self.over else _kept_options
        options = [
            option
            for home, cards in homes.items()
            if len(cards) + wilds >= need.size
            for option in find(home, tuple(cards), sizes, wilds, rules)
        ]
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
        if not self.effort.allows(_STEPS_A_MELD * len(levels) + sum(map(len, levels)) // 4):
            return
        bounds = self.bounds(later)
        most = max(bounds[wilds:])
        readings = [option.reading for option in chosen]
        repeats = bool(later) and self.needs[len(chosen)] == self.needs[len(chosen) + 1]
        for index, option in enumerate(options):
            if (
                max(lost - option.saved - most, self.floor) >= self.least
            ):  # the options that follow save no more
                return
            used = wilds + option.wilds
            if lost - option.saved - bounds[used] >= self.least:
                continue
            if not may_join(option.reading, readings, self.rules.game):
                continue
            if not later:
                self.finish([*chosen, option])
                continue
            if not self.effort.allows(1 + sum(map(len, later)) // 8):
                return
            after, spare = rest - option.naturals, len(self.wilds) - used
            narrowed = [
                _possible(level, after, spare)
                for level in ([options[index:], *later[1:]] if repeats else later)
            ]
            if all(narrowed):
                self.add(narrowed, after, used, lost - option.saved, [*chosen, option])

    def finish(self, chosen: list[_Option]) -> None:
        if len(self.hand) - sum(option.size for option in chosen) not in self.left:
            return
        self.effort.allows(_STEPS_A_MELD * len(chosen))
        pieces = sorted((option.piece for option in chosen), key=lambda piece: (piece.suit != "", piece.size))
        way = arranged(self.hand, [piece.pattern for piece in pieces], None, self.rules)
        runs = [meld for meld, piece in zip(way.melds, pieces, strict=True) if piece.suit]
        lost = weight_of(way.left, self.rules)
        if lost < self.least and may_end_with(runs, way.left, self.discard, self.rules):
            self.least, self.best = lost, way

    def lightest_left(self, hand: Sequence[Card]) -> int:
        """What would be left if the melds could take the dearest cards."""
        over = 0 if self.over else max(len(hand) - places(self.needs), 0)
        return weight_of(sorted(hand, key=self.rules.cost.__getitem__)[:over], self.rules)

    def run(
        self, hand: Sequence[Card], discard: Card | None = None, below: int | None = None
    ) -> Arrangement | None:
        """Searches the hand without its discard, for a way that leaves less than a weight."""
        hand = without(hand, discard) if discard else hand
        fewest_left = 1 if discard and self.rules.keeps_last_card else 0
        self.floor = self.lightest_left(hand)
        if below is not None and self.floor >= below:
            return None
        self.hold(hand)
        self.effort, self.discard = effort(), discard
        tally, everything = tally_of(hand), weight_of(hand, self.rules)
        self.least, self.best = everything if below is None else below, None
        self.left = range(fewest_left, 1 if self.rules.all_at_once else len(hand))
        levels = [_possible(self.all_options[need], tally, len(self.wilds)) for need in self.needs]
        self.add(levels, tally, 0, everything, [])
        return self.best


def may_end_with(runs: Sequence[Cards], left: Cards, discard: Card | None, rules: RoundRules) -> bool:
    """Whether `discard-wild` and `spare-card` let a turn that lays these runs leave these cards."""
    held = (*left, discard) if discard else left
    if discard and discard not in table_moves.discards(held, rules):
        return False
    for run in runs if rules.game.spare_card == "must-go" else ():
        if spare_card(frozenset(r for r in read_meld(run, rules).readings if r.kind == "run"), held, rules):
            return False
    return True


def _possible(options: list[_Option], cards: Tally, wilds: int) -> list[_Option]:
    return [option for option in options if option.wilds <= wilds and not (cards - option.naturals) & GUARDS]


def _search(hand: Sequence[Card], rules: RoundRules, contract: Contract | None) -> _Search | None:
    contract = contract or rules.contract
    # Melds of fixed sizes are so few that looking for them is as quick as asking whether they are there.
    could_lay = is_within if rules.melds_may_be_longer else may_be_within
    return _Search(hand, rules, contract) if could_lay(0, hand, rules, contract) else None


def lay_contract(
    hand: Sequence[Card], rules: RoundRules, contract: Contract | None = None
) -> Arrangement | None:
    """The way to lay the round's contract, or another, that leaves least. `None` if there is none."""
    search = _search(hand, rules, contract)
    return search.run(hand) if search else None


def _turn_with(way: Arrangement, rules: RoundRules) -> Arrangement | None:
    """These melds, and the dearest card left as the discard if one is due."""
    if not (discard := discard_from(way.left, rules)):
        return None if rules.must_discard_last else way
    return Arrangement(way.penalty - rules.cost[discard], way.melds, without(way.left, discard), discard)


def lay_and_discard(
    hand: Sequence[Card], rules: RoundRules, contract: Contract | None = None
) -> Arrangement | None:
    """The way to lay a contract and end the turn that leaves least, with a discard if one is due."""
    return _best_turn(tuple(hand), rules, contract, is_exact())


@lru_cache(maxsize=2048)  # a hand comes up again whenever its draw is thrown back
def _best_turn(
    hand: tuple[Card, ...], rules: RoundRules, contract: Contract | None, _exact: bool
) -> Arrangement | None:
    if not (search := _search(hand, rules, contract)) or not (whole := search.run(hand)):
        return None
    best, floor = _turn_with(whole, rules), weight_of(whole.left, rules)
    for discard in reversed(by_cost(set(hand), rules)):
        below = weight_of(best.left, rules) if best else weight_of(hand, rules)
        if max(floor - weight(discard, rules), 0) >= below:  # a discard saves no more than its own weight
            break
        if way := search.run(hand, discard, below):
            best = way._replace(discard=discard)
    return best
