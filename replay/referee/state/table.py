"""All that the referee knows in one round. The checks read it and change it; it judges nothing itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, NamedTuple, Self, TypeVar

from notation.events import Event
from notation.log import Line
from replay.referee.fault import Fault, Finding
from replay.referee.recovery.search import Recovery
from replay.referee.state.layout import Layout
from replay.referee.state.pack import UNKNOWN_TOP, Discarded, Pack, Stock
from replay.referee.state.seat import Seat
from replay.rules.rounds import RoundRules

T = TypeVar("T")

_MOST_GAPS = 100


class Spot(NamedTuple):
    """An event of a line."""

    line: Line
    event: int


@dataclass(slots=True)
class Table:
    rules: RoundRules
    seats: dict[str, Seat]
    pack: Pack
    stock: Stock
    layout: Layout
    recovery: Recovery

    line: Line
    """The line being judged, and the index of its event."""
    event: int = 0
    history: list[Line] = field(default_factory=list)
    findings: dict[tuple[int, int, object], Finding] = field(default_factory=dict)
    unseen: list[Line] = field(default_factory=list)
    """A line for each card that was not recorded, as far as it is worth keeping count."""

    dealers: tuple[str, ...] = ()
    """Who may have dealt."""
    dealer_reason: str = ""
    rival_dealers: tuple[str, ...] = ()
    """After a fault about the deal: who else the next round's deal may pass from."""
    dealer_line: Line | None = None
    upcard_line: Line | None = None
    began: Line | None = None

    pile: list[Discarded] = field(default_factory=lambda: [UNKNOWN_TOP])
    killed: Line | None = None
    """The take or buy that left no live discard."""
    asks: tuple[tuple[str, Line], ...] = ()

    turn: str | None = None
    """`None` before the first turn and after the last."""
    drew: Line | None = None
    acted: Line | None = None
    """This turn's latest meld, lay-off or swap."""
    melded: Spot | None = None
    """This turn's latest meld."""
    turn_ended: Line | None = None
    ignored: Line | None = None
    """A line that is out of place, of which the rest is passed over."""
    claim: int | None = None
    """The `goes out` of this line."""

    out: str | None = None
    blind: bool | None = False
    over: Line | None = None
    perhaps_out: str | None = None
    """A player whose hand is in doubt, and whose last move may have ended the round."""
    stalemate: bool = False
    adjustments: dict[str, int] = field(default_factory=dict)
    sheet: list[Line] = field(default_factory=list)
    """The `scores`, `totals` and `winner` lines, which are judged when the round closes."""
    cut_short: bool = False

    meld_views: tuple[object, tuple[Any, ...]] = (None, ())
    """The last snapshot's melds, and the layout's states that they show."""
    may_take_back: bool = True
    before_melds: "tuple[Table, int] | None" = None
    """The position before the latest melds, and the index of their line in `history`."""

    @classmethod
    def dealt(cls, rules: RoundRules, players: Sequence[str], heading: Line, recovery: Recovery) -> Self:
        """The table before anything is known of its cards."""
        seats = {
            name: Seat(rules.deal, rules.deal, name=name, left=players[(position + 1) % len(players)])
            for position, name in enumerate(players)
        }
        stock = rules.game.pack_size - len(players) * rules.deal - 1
        pack, layout = Pack(rules.game.pack), Layout(rules, recovery.budget)
        return cls(rules, seats, pack, Stock(stock if stock >= 0 else None), layout, recovery, heading)

    def report(self, fault: Fault | None, spot: Spot | None = None) -> bool:
        """Notes a fault, unless its action, meld or score has one already. Says whether there was a fault."""
        if fault is None:
            return False
        line, event = spot or (self.line, self.event)
        key = line.number, event, fault.part if type(fault.part) in (int, str) else None
        if key not in self.findings:
            self.findings[key] = Finding(fault, line, event)
            self.recovery.cost += fault.severity == "error"
        return True

    def doubt(self, *seats: Seat) -> None:
        """A slip in the record: nothing is known of these hands, and cards are no longer counted."""
        for seat in seats:
            seat.doubt = True
        self.pack.counted = False
        self.stock.size = None

    def doubt_top(self) -> None:
        """The top discard may be any card, and live."""
        self.pile.append(UNKNOWN_TOP)
        self.killed, self.asks = None, ()

    def is_followed_by(self, kind: type[Event]) -> bool:
        """Whether such an event comes later on this line."""
        return kind in map(type, self.line.events[self.event + 1 :])

    def clockwise(self, name: str) -> Iterator[Seat]:
        """Every seat, starting with this player's."""
        for _ in self.seats:
            yield self.seats[name]
            name = self.seats[name].left

    def note_unseen(self) -> None:
        """A card of this line is not recorded."""
        if len(self.unseen) < _MOST_GAPS:
            self.unseen.append(self.line)

    def note_named(self, line: Line) -> None:
        """The unrecorded card of an earlier line has been named after all."""
        if len(self.unseen) < _MOST_GAPS and line in self.unseen:
            self.unseen.remove(line)

    def position(self) -> Self:
        """A copy without the lines and faults that led here."""
        twin = _copied(replace(self, history=[], findings={}))
        twin.seats = {name: _copied(seat) for name, seat in self.seats.items()}
        twin.pack, twin.stock, twin.layout = _copied(self.pack), _copied(self.stock), self.layout.copy()
        return twin

    def copy(self) -> Self:
        twin = self.position()
        twin.history, twin.findings = self.history.copy(), self.findings.copy()
        return twin


def _copied(state: T) -> T:
    """A dataclass with lists and dictionaries of its own."""
    original: Any = state
    values = (getattr(original, each.name) for each in fields(original))
    twin: T = type(original)(*[value.copy() if type(value) in (list, dict) else value for value in values])
    return twin
