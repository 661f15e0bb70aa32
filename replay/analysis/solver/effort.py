"""The limit on searching, which some house rules would make all but endless.

It counts steps and not seconds, so that an answer does not depend on the machine. A search settles for the
best that it has found at the limit, which will do for a bot. Within `exactly()` it raises instead.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from notation.diagnostics import UpcardError

MOST_STEPS = 5_000_000
"""For all the searches of one exact answer."""
_QUICK_STEPS = 50_000
"""For each search that may settle."""


class TooHardError(UpcardError):
    """An exact answer would take more steps than the limit."""


class Effort:
    """The steps that a search may still take."""

    def __init__(self, steps: int) -> None:
        self.left = steps

    def allows(self, steps: int) -> bool:
        """Spends some, and says whether the search may go on."""
        self.left -= steps
        return self.left >= 0


class _Exact(Effort):
    def allows(self, steps: int) -> bool:
        self.left -= steps
        if self.left < 0:
            raise TooHardError(
                "this hand has too many ways to be played under these rules: "
                f"the search stops after {MOST_STEPS:,} steps"
            )
        return True


_shared: ContextVar[Effort | None] = ContextVar("effort", default=None)


def effort() -> Effort:
    """For a search that starts now."""
    return _shared.get() or Effort(_QUICK_STEPS)


def is_exact() -> bool:
    """Part of the key of any cache of searches, lest an answer that was settled for pass as exact."""
    return _shared.get() is not None


@contextmanager
def exactly() -> Iterator[None]:
    """The searches within share one limit, and raise `TooHardError` at it."""
    token = _shared.set(_Exact(MOST_STEPS))
    try:
        yield
    finally:
        _shared.reset(token)
