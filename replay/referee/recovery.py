"""Going on after a fault, so that one mistake gives one error.

A fault often leaves open what really happened: was a turn skipped, or a name mistyped? Such a place asks
`Recovery.choose`. The round is then played again with other answers, and the run with the fewest errors
stands. A legal round asks nothing, and is played once.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import TypeVar

T = TypeVar("T")

MOST_TRIALS = 48
LINES_REPLAYED = 100_000
"""How many lines of one game may be played again. Past that, each choice takes its first answer."""


class Recovery:
    """The answers of one run through a round, and the errors that it met."""

    def __init__(self, answers: tuple[int, ...] = ()) -> None:
        self._given = answers
        self.asked: list[tuple[int, int]] = []
        """For each choice, its number of answers and the cost up to there."""
        self.cost = 0

    def choose(self, options: int = 2) -> int:
        """One of `range(options)`, where 0 is the likeliest."""
        self.asked.append((options, self.cost))
        return self._given[len(self.asked) - 1] if len(self.asked) <= len(self._given) else 0

    def far_fetched(self) -> bool:
        """Whether to assume something that is worth assuming only to explain three errors or more."""
        assumed = bool(self.choose())
        self.cost += 2 * assumed
        return assumed

    @property
    def answers(self) -> tuple[int, ...]:
        return self._given


class Search:
    """Finds the kindest run of each round of a game, within the game's budget."""

    def __init__(self) -> None:
        self._lines_left = LINES_REPLAYED

    def kindest(self, play: Callable[[Recovery], T], lines: int) -> tuple[T, Recovery]:
        result = play(best := Recovery())
        waiting: list[tuple[int, int, int, tuple[int, ...]]] = []
        self._branch(best, waiting)
        for _ in range(MOST_TRIALS):
            while waiting and waiting[0][2] >= best.cost:
                heappop(waiting)
            if not waiting or self._lines_left < lines:
                break
            self._lines_left -= lines
            outcome = play(trial := Recovery(heappop(waiting)[3]))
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
