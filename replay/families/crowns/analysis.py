"""The analyst's solver for games in which any melds will do."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from notation.cards import Card, without
from replay.analysis.solver.arrangement import Arrangement, Best, unmelded
from replay.analysis.solver.best import Solver
from replay.families.crowns.solver.any_wilds import best_free
from replay.families.crowns.solver.limited_wilds import best_limited
from replay.rules import table_moves
from replay.rules.points import cost
from replay.rules.rounds import RoundRules

if TYPE_CHECKING:
    from replay.analysis.solver.planner import Planner
    from replay.referee.live.snapshot import Snapshot


class CrownsSolver:
    def best_melds(self, hand: Sequence[Card], rules: RoundRules) -> Arrangement:
        return _search(hand, rules, 0)

    def best_turn(self, hand: Sequence[Card], rules: RoundRules) -> Arrangement:
        return _turn(hand, rules) if hand else unmelded(hand, None, rules)

    def answer(self, hand: Sequence[Card], rules: RoundRules, discards: int) -> Best:
        return Best(*(_turn(hand, rules) if discards else _search(hand, rules, 0)), rules.number)

    def planner(self, table: "Snapshot", player: str) -> "Planner":
        from replay.families.crowns.solver.planner import CrownsPlanner  # `upcard best` needs no referee

        return CrownsPlanner(table, player)


def _search(hand: Sequence[Card], rules: RoundRules, discards: int) -> Arrangement:
    is_plain = rules.wilds_go_anywhere and not (rules.game.run_ranks or rules.game.runs_wrap)
    return (best_free if is_plain else best_limited)(hand, rules, discards)


def _turn(hand: Sequence[Card], rules: RoundRules) -> Arrangement:
    way = _search(hand, rules, 1)
    if way.left and way.discard and way.discard not in table_moves.discards([*way.left, way.discard], rules):
        way = min(_allowed_discards(hand, rules), key=lambda way: (way.penalty, len(way.left)))
    if way.left and not rules.must_discard_last and not (whole := _search(hand, rules, 0)).left:
        return whole
    return way


def _allowed_discards(hand: Sequence[Card], rules: RoundRules) -> Iterator[Arrangement]:
    """Where a wild may be discarded only once every natural card is melded."""
    for card in dict.fromkeys(hand):
        way = _search(without(hand, card), _naturals_first(rules) if card in rules.wilds else rules, 0)
        if card in table_moves.discards([*way.left, card], rules):
            yield Arrangement(cost(way.left, rules), way.melds, way.left, card)


@lru_cache(maxsize=32)
def _naturals_first(rules: RoundRules) -> RoundRules:
    dearer = 100 * max(rules.cost.values()) + 1
    return replace(rules, cost={card: n if rules.is_wild(card) else dearer for card, n in rules.cost.items()})


SOLVER: Solver = CrownsSolver()
