"""Searching what a hand may hold, within the game's budget."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from notation.cards import Held
from replay.referee.state.seat import Hand
from replay.referee.state.table import Table
from replay.rules.hand_melds import choices
from replay.rules.hand_search import Spend

MOST_STEPS = 300_000
"""In one search."""


class _OutOfStepsError(Exception):
    """It ends a search."""


@contextmanager
def within_steps(table: Table) -> Iterator[Spend]:
    """A search that runs out of steps leaves its block at once. What follows must then allow anything."""
    budget = table.recovery.budget
    floor = max(budget.steps - MOST_STEPS, 0)

    def spend(steps: int) -> None:
        budget.steps -= steps
        if budget.steps < floor:
            raise _OutOfStepsError

    try:
        yield spend
    except _OutOfStepsError:
        table.doubts.gave_up = True


def all_it_may_hold(hand: Hand) -> list[Held]:
    return [*hand.sure, *hand.candidates]


def possible_hands(hand: Hand) -> Iterator[tuple[Held, ...]]:
    """Enough of them to cover the rest: a card that nobody has seen may be any."""
    fresh = min(hand.fresh, hand.unknown)
    for others in choices([*hand.maybe, *hand.strayed], hand.unknown - fresh):
        yield (*hand.sure, *others, *[None] * fresh)


def can_give(hand: Hand, cards: Iterable[Held]) -> bool:
    """Of cards out of `all_it_may_hold`: whether the hand can hold them all at once."""
    return (Counter(cards) - Counter[Held](hand.sure)).total() <= hand.unknown


def in_common(ways: Sequence[Iterable[Held]]) -> tuple[Counter[Held], Counter[Held]]:
    """The cards that every way takes, and those that some way does."""
    counts = [Counter(way) for way in ways]
    always, ever = counts[0].copy(), Counter[Held]()
    for count in counts:
        always &= count
        ever |= count
    return always, ever
