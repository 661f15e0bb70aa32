"""The cheapest end to a turn at a real table, where there may be melds to play on."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from notation import events as e
from notation.cards import Card, Cards
from replay.analysis.solver.on_the_table import Laying, as_events
from replay.referee.live.snapshot import Snapshot
from replay.rules.table_moves import Fit, Target

Goal = Literal["go out", "lay the contract", "lay a meld of the contract"]


class Play(NamedTuple):
    """The moves of a turn after its draw, and where they leave the player."""

    penalty: int
    left: Cards
    is_out: bool
    swaps: tuple[Fit, ...] = ()
    melds: tuple[Cards, ...] = ()
    laying: Laying = ()
    discard: Card | None = None

    @property
    def lay_offs(self) -> tuple[e.LayOff, ...]:
        return as_events(self.laying)

    @property
    def up_to_the_melds(self) -> tuple[e.Action, ...]:
        melds = [e.Meld(melds=self.melds)] if self.melds else []
        return (*(swap.action for swap in self.swaps), *melds)

    @property
    def events(self) -> tuple[e.Action, ...]:
        discards = [e.Discard(cards=(self.discard,))] if self.discard else []
        return (*self.up_to_the_melds, *self.lay_offs, *discards)


class Prospect(NamedTuple):
    """What the best play after one draw comes to."""

    penalty: int
    reaches_goal: bool


class Planner(ABC):
    """Plans a whole turn of one player's, for any hand that they might hold after the draw."""

    def __init__(self, table: Snapshot, player: str) -> None:
        self.player, self.rules, self.may = player, table.rules, table.may[player]
        self._table = table

    @cached_property
    def targets(self) -> tuple[Target, ...]:
        return tuple(self._table.targets)

    @property
    def grounds(self) -> Hashable:
        """All that its plans rest on, besides the hand."""
        return self.player, self.rules, self.targets, self.may._replace(take=False, buy=False)

    @property
    def goal(self) -> Goal:
        return "go out"

    @abstractmethod
    def plays(self, hand: Cards) -> Iterator[Play]:
        """Ways to end the turn, the best among them."""

    @abstractmethod
    def missing(self, hand: Cards) -> int | None:
        """The cards that a hand lacks for what it has still to lay; `None` if no hand could lay that."""

    @abstractmethod
    def distance(self, hand: Cards) -> int:
        """How far a hand is from its melds, in cards."""

    def reaches_goal(self, play: Play) -> bool:
        return play.is_out if self.goal == "go out" else bool(play.melds)

    def best(self, hand: Sequence[Card]) -> Play:
        """The play that goes out, or else reaches the goal, or else leaves least."""
        return min(self.plays(tuple(hand)), key=self.rank)

    def may_play(self, hand: Sequence[Card]) -> bool:
        """`False` only where no card can go on the table. It is quicker than planning the turn."""
        return True

    def may_go_out(self, hand: Sequence[Card]) -> bool:
        """`False` only where it takes no search to see that no play goes out."""
        return True

    def way_out(self, hand: Sequence[Card]) -> Play | None:
        """The best play, if it goes out."""
        return play if self.may_go_out(hand) and (play := self.best(hand)).is_out else None

    def rank(self, play: Play) -> tuple[bool, bool, int, int, int]:
        moves = len(play.swaps) + len(play.laying)
        return not play.is_out, not self.reaches_goal(play), play.penalty, len(play.left), moves

    def prospects(self, hand: Cards, draws: Sequence[Card]) -> dict[Card, Prospect]:
        plays = {card: self.best((*hand, card)) for card in draws}
        return {card: Prospect(play.penalty, self.reaches_goal(play)) for card, play in plays.items()}
