"""One player's round: what is known of the cards left, and what they could cost."""

from collections import Counter
from dataclasses import dataclass
from functools import reduce
from operator import or_

from notation.cards import Known
from notation.log import Line
from replay.referee.scoring.ledger import Account
from replay.referee.scoring.open_hands import OpenHand, PartlyKnown
from replay.referee.state.table import Table
from replay.rules.points import cost, possible_costs

ANY_SCORE = -1
"""As a set of possible scores: every bit is set."""


@dataclass(slots=True)
class PlayerRound:
    """One player's round."""

    name: str
    known: tuple[Known, ...]
    unknown: tuple[int, ...] | None
    """How many more cards may be left; `None` if the hand is in doubt or its play is not over."""
    extra: int
    """Bonuses and penalties."""
    account: Account
    open_hand: OpenHand | None
    recorded: int | None = None
    line: Line | None = None
    """Where the recorded score stands, or the total that it follows from."""
    faulted: bool = False
    was_open: bool = False
    leeway: tuple[int, int] = (0, 0)
    """How much less and more than the usual melds others would have cost."""
    partly: frozenset[PartlyKnown] = frozenset()
    """Where it is open which of the known cards were left."""

    @property
    def is_known(self) -> bool:
        return self.unknown == (0,)

    def possible(self, table: Table) -> int:
        """The scores that a hand could cost, without bonuses and penalties."""
        if self.open_hand:
            return sum(1 << points for points in self.open_hand.left) or ANY_SCORE
        if self.unknown is None:
            return ANY_SCORE
        seat = table.seats[self.name]
        spare = Counter(seat.maybe)
        spare.update(seat.strayed if table.turn.passed and not seat.fresh else table.pack.spare())
        if not self.partly:
            return possible_costs(spare, self.unknown, table.rules) << cost(self.known, table.rules)
        by_size = {size: possible_costs(spare, (size,), table.rules) for size in self.unknown}
        return reduce(or_, (by_size[unknown] << points for points, unknown in self.partly))

    def choose_melds(self, table: Table, hand: OpenHand) -> None:
        """The recorded score says how the hand was melded, if it can."""
        points = hand.usual if self.recorded is None else self.recorded - self.extra
        self.open_hand = None
        self.leeway = hand.usual - min(hand.left, default=0), max(hand.left, default=0) - hand.usual
        if hand.left and (points in hand.left or not (hand.partly and 0 <= points < hand.usual)):
            self.known, self.unknown = hand.left.get(points, hand.left[hand.usual]), (0,)
            self.was_open = len(hand.left) > 1 or hand.usual != cost(table.seats[self.name].sure, table.rules)
        else:
            self.known, self.unknown = (), tuple(sorted({way.unknown for way in hand.partly})) or None
            self.partly = hand.partly if any(way.points for way in hand.partly) else frozenset()
