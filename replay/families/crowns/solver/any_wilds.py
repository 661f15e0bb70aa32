"""The least penalty without a contract, where a meld may hold any number of wilds.

Wilds are then all alike, and any meld takes in those that are over. A run of six or more splits in two, so
only runs of up to five cards are tried, in the order of what they save for each wild, which bounds all that
follow. The sets need no search: they follow from what the runs leave.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from notation.cards import ACE, JOKER, KING, Card, Cards, card_of
from replay.analysis.solver.arrangement import Arrangement, Pattern, by_cost, unmelded, weight
from replay.analysis.solver.pieces import Piece, runs_in
from replay.analysis.solver.tally import GUARDS, Tally, cards_in, counters, distinct, tally_of
from replay.families.crowns.solver.sets import NEVER, RankCounts, least_by_breaking, least_lost, short_ranks
from replay.rules.melds import SHORTEST
from replay.rules.rounds import RoundRules

_SIZES = range(SHORTEST, 2 * SHORTEST)
_MOST_WILDS = 3
"""What two naturals at the ends of a run of five need."""


class _Run(NamedTuple):
    saves_each: float
    """The weight that it saves for each wild; without a wild, more than any other."""
    wilds: int
    naturals: Tally
    cards: tuple[Card, ...]
    pattern: Pattern
    room_above: int


class _Runs(dict[Tally, list[list[_Run]]]):
    """The runs whose lowest natural is one card: by the cards held just above it, then by the wilds held."""

    def __init__(self, card: Card, rules: RoundRules) -> None:
        self.rank, self.rules = card.rank, rules
        ranks = range(card.rank, min(card.rank + _SIZES[-1], rules.highest + 1))
        self.reach = counters(card_of(rank, card.suit) for rank in ranks)

    def __missing__(self, tally: Tally) -> list[list[_Run]]:
        runs = [
            self.run(piece)
            for piece in runs_in(cards_in(tally), _SIZES, _MOST_WILDS, self.rules)
            if len(piece.places) > 1 and piece.places[0] == self.rank
            if piece.size == max(SHORTEST, piece.places[-1] - self.rank + 1)
        ]
        self[tally] = [[run for run in runs if run.wilds <= wilds] for wilds in range(_MOST_WILDS + 1)]
        return self[tally]

    def run(self, piece: Piece) -> _Run:
        saves = sum(weight(card, self.rules) for card in piece.naturals)
        each = saves / piece.wilds if piece.wilds else NEVER + saves
        room = self.rules.highest + 1 - piece.span.stop
        return _Run(each, piece.wilds, tally_of(piece.naturals), piece.naturals, piece.pattern, room)


class _Search:
    """For one hand: the runs, at least one meld in all, that leave least."""

    __slots__ = ("best", "counts", "discards", "least", "runs", "tried", "weights")

    def __init__(self, runs: list[_Run], counts: RankCounts, weights: list[int], discards: int) -> None:
        self.runs, self.counts, self.weights, self.discards = runs, counts, weights, discards
        self.tried: dict[Tally, int] = {}
        self.least = NEVER
        self.best: tuple[tuple[_Run, ...], int, int] | None = None
        """The runs, the number of pairs that get a wild, and the rank of a set that gives the discard."""

    def visit(self, start: int, rest: Tally, wilds: int, chosen: tuple[_Run, ...]) -> None:
        counts, discards = self.counts, self.discards
        pairs, singles = short_ranks(counts, self.weights)
        if discards and len(pairs) + 2 * len(singles) <= wilds:
            lost, paired, broken = least_by_breaking(counts, self.weights, wilds)
        else:
            (lost, paired), broken = least_lost(pairs, singles, wilds, discards), 0
        if lost < self.least and (chosen or paired or wilds > 1 or max(counts.values()) >= SHORTEST):
            self.least, self.best = lost, (chosen, paired, broken)
        floor = -1
        for index, run in enumerate(self.runs[start:], start):
            if not self.least:
                return
            if run.wilds > wilds or (after := rest - run.naturals) & GUARDS:
                continue
            if run.wilds:
                floor = least_lost(pairs, singles, wilds - 1, discards)[0] if floor < 0 else floor
                if floor - run.saves_each * wilds >= self.least:
                    return
            self.add(index, after, wilds - run.wilds, (*chosen, run))

    def add(self, index: int, rest: Tally, wilds: int, chosen: tuple[_Run, ...]) -> None:
        """Runs that leave the same cards as earlier ones did, and no more wilds, need no second look."""
        if self.tried.get(rest, -1) < wilds:
            self.tried[rest] = wilds
            for card in chosen[-1].cards:
                self.counts[card.rank] -= 1
            self.visit(index, rest, wilds, chosen)
            for card in chosen[-1].cards:
                self.counts[card.rank] += 1


class _Solver:
    def __init__(self, rules: RoundRules) -> None:
        self.rules = rules
        self.runs = {card: _Runs(card, rules) for card in Card if card is not JOKER}
        self.weights = [
            0,
            *(weight(card_of(rank, rules.game.suits[0]), rules) for rank in range(ACE, KING + 1)),
        ]
        self.dearest_first = {card: -place for place, card in enumerate(by_cost(Card, rules))}

    def solve(self, hand: Sequence[Card], discards: int) -> Arrangement:
        rules, ordered = self.rules, sorted(hand, key=self.dearest_first.__getitem__)
        wilds = [card for card in ordered if card in rules.wilds]
        naturals = [card for card in ordered if card not in rules.wilds]
        if len(hand) - discards >= SHORTEST:
            if len(naturals) < 2:
                cards = naturals + wilds
                return Arrangement(0, (tuple(cards[discards:]),), (), cards[0] if discards else None)
            if best := self.search(naturals, len(wilds), discards):
                way = self.written(naturals, wilds, discards, *best)
                if not discards or way.penalty <= sum(map(rules.cost.__getitem__, ordered[1:])):
                    return way
        return unmelded(hand, ordered[0] if discards else None, rules)

    def search(
        self, naturals: list[Card], wilds: int, discards: int
    ) -> tuple[tuple[_Run, ...], int, int] | None:
        tally, usable = tally_of(naturals), min(wilds, _MOST_WILDS)
        present = distinct(tally)
        runs: list[_Run] = []
        counts: RankCounts = {}
        previous = None
        for card in naturals:
            counts[card.rank] = counts.get(card.rank, 0) + 1
            if card is not previous:
                previous, starting = card, self.runs[card]
                runs += starting[present & starting.reach][usable]
        runs.sort(reverse=True)
        search = _Search(runs, counts, self.weights, discards)
        search.visit(0, tally, wilds, ())
        return search.best

    def written(
        self,
        naturals: list[Card],
        wilds: list[Card],
        discards: int,
        runs: tuple[_Run, ...],
        paired: int,
        broken: int,
    ) -> Arrangement:
        melds = [tuple([card or wilds.pop() for card in run.pattern]) for run in runs]
        for run in runs:
            for card in run.cards:
                naturals.remove(card)
        discard = next(card for card in naturals if card.rank == broken) if broken else None
        if discard:
            naturals.remove(discard)
        left = _add_sets(melds, naturals, wilds, paired)
        if discards and not discard:
            discard = left.pop(0)
        if len(wilds) >= SHORTEST:
            melds.append(tuple(wilds))
        elif wilds:
            above = runs[-1].room_above if len(melds) == len(runs) else len(wilds)
            melds[-1] = (*wilds[above:], *melds[-1], *wilds[:above])
        return Arrangement(sum(map(self.rules.cost.__getitem__, left)), tuple(melds), tuple(left), discard)


def _add_sets(melds: list[Cards], naturals: list[Card], wilds: list[Card], paired: int) -> list[Card]:
    """Gives the naturals that are left. The dearest pairs get a wild, and the dearest singles the others."""
    ranks: dict[int, list[Card]] = {}
    for card in naturals:
        ranks.setdefault(card.rank, []).append(card)
    left = []
    for cards in ranks.values():
        if len(cards) >= SHORTEST:
            melds.append(tuple(cards))
        elif len(cards) == 2 and paired:
            paired -= 1
            melds.append((*cards, wilds.pop()))
        elif len(cards) == 1 and len(wilds) - paired >= 2:
            melds.append((*cards, wilds.pop(), wilds.pop()))
        else:
            left += cards
    return left


_solver = lru_cache(maxsize=32)(_Solver)


def best_free(hand: Sequence[Card], rules: RoundRules, discards: int) -> Arrangement:
    return _solver(rules).solve(hand, discards)
