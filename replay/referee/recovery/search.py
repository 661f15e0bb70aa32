"""Going on after a fault, so that one mistake gives one error.

A fault often leaves open what really happened: was a turn skipped, or a name mistyped? Such a place asks
`Recovery.choose`. The round is then played again with other answers, and the run with the fewest errors
stands. A legal round asks nothing, and is played once.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import NamedTuple, TypeVar

from replay.referee.state.answers import Budget, Recovery

T = TypeVar("T")

MOST_TRIALS = 48
ERROR_IN_LINES = 20
"""What putting an error into words costs, in lines played."""
_HOPELESS = 20
"""A run with so many more errors than the best is given up."""


class _Waiting(NamedTuple):
    """A run that is still to be tried. They sort with the most promising first."""

    parent_cost: int
    position: int
    cost_so_far: int
    answers: tuple[int, ...]


class Trials:
    """Finds the kindest run of each round of a game, within the game's budget."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget

    def kindest(self, play: Callable[[Recovery], T], lines: int) -> tuple[T, Recovery]:
        result = play(best := Recovery((), self.budget))
        waiting: list[_Waiting] = []
        self._branch(best, waiting)
        for _ in range(MOST_TRIALS):
            while waiting and waiting[0].cost_so_far >= best.cost:
                heappop(waiting)
            if not waiting or self.budget.lines < lines + ERROR_IN_LINES * best.cost:
                break
            outcome = play(trial := Recovery(heappop(waiting).answers, self.budget, best.cost + _HOPELESS))
            self.budget.lines -= lines + ERROR_IN_LINES * trial.cost
            self._branch(trial, waiting)
            if trial.cost < best.cost:
                result, best = outcome, trial
        return result, best

    @staticmethod
    def _branch(run: Recovery, waiting: list[_Waiting]) -> None:
        """Queues each other answer to the choices that a run left to chance, the most promising first."""
        given = len(run.answers)
        for position, asked in enumerate(run.asked[given : given + MOST_TRIALS], given):
            is_idle = asked.cannot_explain and asked.cannot_explain.issuperset(
                run.errors[asked.errors_so_far :]
            )
            for answer in () if is_idle else range(1, asked.options):
                answers = (*run.answers, *[0] * (position - given), answer)
                heappush(waiting, _Waiting(run.cost, position, asked.cost_so_far, answers))
