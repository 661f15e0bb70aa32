"""The cheapest way to meld a hand. The search itself belongs to the game's family."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from notation.cards import Card
from replay.analysis.solver.arrangement import Arrangement, Best
from replay.rules.presets import family_module
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Rules

if TYPE_CHECKING:
    from replay.analysis.solver.planner import Planner
    from replay.referee.live.snapshot import Snapshot


class Solver(Protocol):
    """What the analyst needs of a family. It is `SOLVER` in the family's `analysis.py`."""

    def best_melds(self, hand: Sequence[Card], rules: RoundRules) -> Arrangement:
        """The least penalty, with no discard."""

    def best_turn(self, hand: Sequence[Card], rules: RoundRules) -> Arrangement:
        """The least penalty after a discard, for a hand that has drawn."""

    def answer(self, hand: Sequence[Card], rules: RoundRules, discards: int) -> Best:
        """The exact best with one discard or none, and what the hand lacks. Raises `UpcardError`."""

    def planner(self, table: "Snapshot", player: str) -> "Planner":
        """For a turn at a table, where there may be melds to play on."""


def solver_of(rules: Rules) -> Solver:
    solver: Solver = family_module(rules, "analysis").SOLVER
    return solver


def best_melds(hand: Sequence[Card], rules: RoundRules) -> Arrangement:
    return solver_of(rules.game).best_melds(hand, rules)


def best_turn(hand: Sequence[Card], rules: RoundRules) -> Arrangement:
    return solver_of(rules.game).best_turn(hand, rules)


def planner_for(table: "Snapshot", player: str) -> "Planner":
    return solver_of(table.rules.game).planner(table, player)
