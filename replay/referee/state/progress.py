"""How far a round has come: its deal, the turn, its finish, and what a faulty record leaves open."""

from dataclasses import dataclass, field
from typing import NamedTuple

from notation.cards import Held
from notation.log import Line
from notation.message import NOTHING, Message

_MOST_GAPS = 100


class Spot(NamedTuple):
    """An event of a line."""

    line: Line
    event: int


class Contest(NamedTuple):
    """A buy, and where each other player asked for that card."""

    buyer: str
    line: Line
    asks: tuple[tuple[str, Line], ...]


@dataclass(slots=True)
class Dealing:
    dealers: tuple[str, ...] = ()
    """Who may have dealt."""
    reason: Message = NOTHING
    """Why it is one of them."""
    dealer_line: Line | None = None
    upcard_line: Line | None = None
    starter: str | None = None
    """Who is to play first, where anybody may and that was settled off the record."""
    contests: tuple[Contest, ...] = ()
    """Buys whose right depends on who plays first."""


@dataclass(slots=True)
class Turn:
    player: str | None = None
    """`None` before the first turn and after the last."""
    passed: Line | None = None
    """Where the last turn ended."""
    drew: Line | None = None
    acted: Line | None = None
    """This turn's latest meld, lay-off or swap."""
    melded: Spot | None = None
    """This turn's latest meld."""
    laid_before: int = 0
    """How many melds lay on the table before this turn's."""
    won: tuple[Held, ...] = ()
    """The wilds that swaps have won in this turn, and that must still be played in it."""
    started: Line | None = None
    """The latest draw or take, also once its turn has ended."""
    claim: int | None = None
    """The index of the `goes out` on the line being judged."""


@dataclass(slots=True)
class Finish:
    out: str | None = None
    """Who went out first."""
    may_be_first: tuple[str, ...] | None = None
    """In an ending: all who can have gone out first. The scores may tell which of them did."""
    claimants: tuple[str, ...] = ()
    """Those of them who say `goes out`."""
    blind: bool | None = False
    """Whether they went down in the same turn. `None` where the record cannot say."""
    over: Line | None = None
    stalemate: bool = False
    ran_out: bool = False
    """Whether the round ended with the stock."""
    adjustments: dict[str, int] = field(default_factory=dict)
    """The bonuses and penalties that the table agreed on."""
    sheet: list[Line] = field(default_factory=list)
    """The `scores`, `totals` and `winner` lines, which are judged when the round closes."""

    def adjust(self, player: str, points: int) -> None:
        self.adjustments[player] = self.adjustments.get(player, 0) + points


@dataclass(slots=True)
class Doubts:
    unseen: list[Line] = field(default_factory=list)
    """A line for each card that was not recorded, as far as it is worth keeping count."""
    rival_dealers: tuple[str, ...] = ()
    """After a fault about the deal: who else the next round's deal may pass from."""
    ignored: Line | None = None
    """A line that is out of place, of which the rest is passed over."""
    perhaps_out: str | None = None
    """A player whose hand is in doubt, and whose last move may have ended the round."""
    gave_up: bool = False
    """Whether a search of a hand was stopped at its limit."""
    cut_short: bool = False
    """Whether the round's play stops before its end."""

    def note_unseen(self, line: Line) -> None:
        if len(self.unseen) < _MOST_GAPS:
            self.unseen.append(line)

    def note_named(self, line: Line) -> None:
        """The unrecorded card of an earlier line has been named after all."""
        if len(self.unseen) < _MOST_GAPS and line in self.unseen:
            self.unseen.remove(line)
