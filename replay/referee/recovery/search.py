"""Going on after a fault, so that one mistake gives one error.

A fault often leaves open what really happened: was a turn skipped, or a name mistyped? Such a place asks
`Recovery.choose`. The round is then played again with other answers, and the run with the fewest errors
stands. A legal round asks nothing, and is played once.
"""

from collections.abc import Callable
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import TypeVar

T = TypeVar("T")

MOST_TRIALS = 48
MOST_ERRORS = 5000
"""In a game. Judging stops there."""
_ERROR_IN_LINES = 20
"""What putting an error into words costs, in lines played."""
_HOPELESS = 20
"""A run with so many more errors than the best is given up."""


@dataclass(slots=True)
class Budget:
    """The work that one game may cause beyond playing each line once. Without it the referee is kinder."""

    lines: int = 100_000
    """That may be played again. Past that, each choice takes its first answer."""
    readings: int = 2_000_000
    """Of melds, that open lay-offs may be tried on. Past that, such melds accept anything."""


class Recovery:
    """The answers of one run through a round, and the errors that it met."""

    def __init__(
        self, answers: tuple[int, ...] = (), budget: Budget | None = None, most: int = MOST_ERRORS
    ) -> None:
        self.answers, self.budget = answers, budget or Budget()
        self.most = most
        """The cost at which the run stops."""
        self.asked: list[tuple[int, int]] = []
        """For each choice, its number of answers and the cost up to there."""
        self.cost = 0

    def choose(self, options: int = 2) -> int:
        """One of `range(options)`, where 0 is the likeliest."""
        self.asked.append((options, self.cost))
        return self.answers[len(self.asked) - 1] if len(self.asked) <= len(self.answers) else 0

    def far_fetched(self) -> bool:
        """Whether to assume something that is worth assuming only to explain three errors or more."""
        assumed = bool(self.choose())
        self.cost += 2 * assumed
        return assumed


class Search:
    """Finds the kindest run of each round of a game, within the game's budget."""

    def __init__(self) -> None:
        self.budget = Budget()

    def kindest(self, play: Callable[[Recovery], T], lines: int) -> tuple[T, Recovery]:
        result = play(best := Recovery((), self.budget))
        waiting: list[tuple[int, int, int, tuple[int, ...]]] = []
        self._branch(best, waiting)
        for _ in range(MOST_TRIALS):
            while waiting and waiting[0][2] >= best.cost:
                heappop(waiting)
            if not waiting or self.budget.lines < lines + _ERROR_IN_LINES * best.cost:
                break
            outcome = play(trial := Recovery(heappop(waiting)[3], self.budget, best.cost + _HOPELESS))
            self.budget.lines -= lines + _ERROR_IN_LINES * trial.cost
            self._branch(trial, waiting)
            if trial.cost < best.cost:
                result, best = outcome, trial
        return result, best

    @staticmethod
    def _branch(run: Recovery, waiting: list[tuple[int, int, int, tuple[int, ...]]]) -> None:
        """Queues each other answer to the choices that a run left to chance, the most promising first."""
        given = len(run.answers)
        for position, (options, cost_so_far) in enumerate(run.asked[given : given + MOST_TRIALS], given):
            for answer in range(1, options):
                answers = (*run.answers, *[0] * (position - given), answer)
                heappush(waiting, (run.cost, position, cost_so_far, answers))
