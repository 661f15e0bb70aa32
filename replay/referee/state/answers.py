"""The answers that one run through a round gives where a fault leaves open what happened."""

from dataclasses import dataclass
from typing import NamedTuple

from replay.referee.codes import Code

MOST_ERRORS = 5000
"""In a game. Judging stops there."""
RECOVERY_LINES = 100_000


@dataclass(slots=True)
class Budget:
    """The work that one game may cause beyond playing each line once. Without it the referee is kinder."""

    lines: int = RECOVERY_LINES
    """That may be played again. Past that, each choice takes its first answer."""
    readings: int = 2_000_000
    """Of melds, that open lay-offs may be tried on. Past that, such melds accept anything."""
    steps: int = 3_000_000
    """Of searches for the melds of a hand. Past that, a hand can make any melds."""

    @property
    def in_lines(self) -> int:
        """All that is left, as the number of lines that take as long to play."""
        return self.lines + (self.readings + self.steps) // 20


class Asked(NamedTuple):
    """A choice that a run met."""

    options: int
    cost_so_far: int
    errors_so_far: int
    cannot_explain: frozenset[Code]
    """The errors that would follow whatever the answer. If no others do, no other answer is tried."""


class Recovery:
    """The answers of one run through a round, and the errors that it met."""

    def __init__(
        self, answers: tuple[int, ...] = (), budget: Budget | None = None, most: int = MOST_ERRORS
    ) -> None:
        self.answers, self.budget = answers, budget or Budget()
        self.most = most
        """The cost at which the run stops."""
        self.asked: list[Asked] = []
        self.errors: list[Code] = []
        self.cost = 0

    def note(self, error: Code) -> None:
        self.errors.append(error)
        self.cost += 1

    def choose(self, options: int = 2, cannot_explain: frozenset[Code] = frozenset()) -> int:
        """One of `range(options)`, where 0 is the likeliest."""
        self.asked.append(Asked(options, self.cost, len(self.errors), cannot_explain))
        return self.answers[len(self.asked) - 1] if len(self.asked) <= len(self.answers) else 0

    def far_fetched(self) -> bool:
        """Whether to assume something that is worth assuming only to explain three errors or more."""
        assumed = bool(self.choose())
        if assumed:
            self.cost += 2
        return assumed
