"""The analyst's solver for games in which a hand lays its contract or nothing."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from notation.cards import Card
from notation.diagnostics import UpcardError
from replay.analysis.solver.arrangement import Arrangement, Best, by_cost, unmelded
from replay.analysis.solver.best import Solver
from replay.analysis.solver.effort import exactly
from replay.families.contract.solver.gap import IMPOSSIBLE, in_the_way, missing, spare, wanted
from replay.families.contract.solver.lay import lay_and_discard, lay_contract
from replay.families.contract.solver.more_melds import contract_and_more
from replay.rules import table_moves
from replay.rules.contracts import in_words
from replay.rules.rounds import RoundRules

if TYPE_CHECKING:
    from replay.analysis.solver.planner import Planner
    from replay.referee.live.snapshot import Snapshot


class ContractSolver:
    def best_melds(self, hand: Sequence[Card], rules: RoundRules) -> Arrangement:
        return _with_more_melds(hand, rules, 0) or lay_contract(hand, rules) or unmelded(hand, None, rules)

    def best_turn(self, hand: Sequence[Card], rules: RoundRules) -> Arrangement:
        """A hand that cannot lay its contract discards the dearest card that the contract can spare."""
        if not hand:
            return unmelded(hand, None, rules)
        way = _with_more_melds(hand, rules, 1) or lay_and_discard(hand, rules)
        return way or unmelded(hand, _throwaway(hand, rules), rules)

    def answer(self, hand: Sequence[Card], rules: RoundRules, discards: int) -> Best:
        with exactly():
            way = self.best_turn(hand, rules) if discards else self.best_melds(hand, rules)
            if way.melds:
                return Best(*way, rules.number)
            kept = hand if rules.all_at_once else way.left
            if (count := missing(kept, rules)) == IMPOSSIBLE:
                raise UpcardError(f"under these rules no such hand can lay {in_words(rules.contract)}")
            return Best(*way, rules.number, count, tuple(wanted(kept, rules)))

    def planner(self, table: "Snapshot", player: str) -> "Planner":
        from replay.families.contract.solver.planner import ContractPlanner  # `upcard best` needs no referee

        return ContractPlanner(table, player)


def _throwaway(hand: Sequence[Card], rules: RoundRules) -> Card:
    allowed = table_moves.discards(hand, rules)
    cards = in_the_way(hand, rules) or [card for card in spare(hand, rules) if card in allowed] or allowed
    return by_cost([card for card in cards if card not in rules.wilds] or cards, rules)[-1]


def _with_more_melds(hand: Sequence[Card], rules: RoundRules, discards: int) -> Arrangement | None:
    return contract_and_more(hand, rules, discards) if rules.game.more_melds else None


SOLVER: Solver = ContractSolver()
