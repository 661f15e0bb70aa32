"""Each player's running total: the true one, and the scorekeeper's."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from notation.log import Line


class Suspect(NamedTuple):
    """What stood before a total that gave an impossible score."""

    total: int
    possible: int
    """The scores that were possible then, one bit for each."""


@dataclass(slots=True)
class Account:
    """Never changed in place."""

    true: int | None = 0
    """Recomputed scores, or recorded ones where there are none."""
    sheet: int | None = 0
    """The last recorded total, plus the scores since."""
    plain: int | None = 0
    """The recorded scores alone."""
    floor: int | None = 0
    """The least that the total can be, also across rounds without a score."""
    whole: bool = True
    """Whether `true` covers the game from its start."""
    total_line: Line | None = None
    suspect: Suspect | None = None
    leeway: tuple[int, int] = (0, 0)
    """How much less and more the next total may be, after unrecorded scores that could be otherwise."""

    @classmethod
    def starting_at(cls, points: int, line: Line | None = None) -> "Account":
        return cls(points, points, points, points, total_line=line)

    def after_a_gap(self) -> "Account":
        """Rounds are missing from the log, so the next recorded total is taken as given."""
        return Account(self.true, None, None, None, whole=False)

    def plus(
        self, score: int | None, recorded: int | None, least: int, leeway: tuple[int, int] = (0, 0)
    ) -> "Account":
        true = recorded if score is None else score
        written = score if recorded is None else recorded
        lowest = least if true is None or written is None else true if true < written else written
        (less, more), (less_before, more_before) = leeway, self.leeway
        return Account(
            _add(self.true, true),
            _add(self.sheet, written),
            _add(self.plain, written),
            _add(self.floor, lowest - less),
            self.whole,
            self.total_line,
            None,
            (less_before + less, more_before + more),
        )

    def allows(self, total: int) -> bool:
        """Whether the leeway explains a total."""
        less, more = self.leeway
        return self.sheet is not None and self.sheet - less <= total <= self.sheet + more

    def with_total(self, total: int, line: Line) -> "Account":
        if self.sheet is None and (self.true is None or not self.whole):
            return Account.starting_at(total, line)
        floor = total if self.floor is None or total < self.floor else self.floor
        if total == self.sheet or not self.allows(total):
            return Account(self.true, total, self.plain, floor, self.whole, line)
        shift = total - (self.sheet or 0)
        return Account(_add(self.true, shift), total, _add(self.plain, shift), floor, self.whole, line)


def _add(first: int | None, second: int | None) -> int | None:
    return None if first is None or second is None else first + second


def lowest(totals: Iterable[tuple[str, int | None]]) -> tuple[str, ...]:
    """Who has the lowest total; nobody, if one is unknown."""
    pairs = list(totals)
    known = [total for _, total in pairs if total is not None]
    return tuple(name for name, total in pairs if total == min(known)) if len(known) == len(pairs) else ()
