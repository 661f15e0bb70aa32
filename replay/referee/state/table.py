"""All that the referee knows in one round. The checks read it and change it; it judges nothing itself."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, Self, TypeVar, get_origin

from notation.events import Event
from notation.log import Line
from replay.referee.fault import Fault, Finding
from replay.referee.state.answers import Recovery
from replay.referee.state.layout import Layout
from replay.referee.state.pack import UNKNOWN_TOP, Pack, Pile, Stock
from replay.referee.state.progress import Dealing, Doubts, Finish, Spot, Turn
from replay.referee.state.seat import Seat
from replay.rules.rounds import RoundRules, for_melds

T = TypeVar("T")


class FindingKey(NamedTuple):
    """An action, a meld or a player's score. Each has at most one fault."""

    line: int
    event: int
    part: object


class BeforeMelds(NamedTuple):
    """The position before the latest melds, and the index of their line in the table's `history`."""

    table: "Table"
    start: int


@dataclass(slots=True)
class Table:
    rules: RoundRules
    recovery: Recovery
    line: Line
    """The line being judged."""

    # Where the cards are.
    seats: dict[str, Seat]
    pack: Pack
    stock: Stock
    layout: Layout
    pile: Pile

    # How far the round has come.
    dealing: Dealing = field(default_factory=Dealing)
    began: Line | None = None
    """The round's first move."""
    turn: Turn = field(default_factory=Turn)
    finish: Finish = field(default_factory=Finish)
    doubts: Doubts = field(default_factory=Doubts)

    # What led here.
    event: int = 0
    """The index of the event being judged, on its line."""
    history: list[Line] = field(default_factory=list)
    findings: dict[FindingKey, Finding] = field(default_factory=dict)
    may_take_back: bool = True
    before_melds: "BeforeMelds | None" = None

    @classmethod
    def dealt(cls, rules: RoundRules, players: Sequence[str], heading: Line, recovery: Recovery) -> Self:
        """The table before anything is known of its cards."""
        game, deal = rules.game, rules.deal
        pairs = zip(players, [*players[1:], *players[:1]], strict=True)
        seats = {name: Seat(deal, deal, [], [], [], False, False, name, left) for name, left in pairs}
        stock = game.pack_size - len(players) * deal - game.upcard
        pile = Pile([UNKNOWN_TOP] if game.upcard else [])
        pack, layout = Pack.of(game.pack), Layout(for_melds(rules), recovery.budget)
        return cls(rules, recovery, heading, seats, pack, Stock(stock if stock >= 0 else None), layout, pile)

    def report(self, fault: Fault | None, spot: Spot | None = None) -> bool:
        """Notes a fault, unless its action, meld or score has one already. Says whether there was a fault."""
        if fault is None:
            return False
        line, event = spot or (self.line, self.event)
        key = FindingKey(line.number, event, fault.part if type(fault.part) in (int, str) else None)
        if key not in self.findings:
            self.findings[key] = Finding(fault, line, event)
            if fault.severity == "error":
                self.recovery.note(fault.code)
        return True

    def doubt(self, *seats: Seat) -> None:
        """A slip in the record: nothing is known of these hands, and cards are no longer counted."""
        for seat in seats:
            seat.doubt = True
        self.pack.counted = False
        self.stock.size = None

    def doubt_top(self) -> None:
        """The top discard may be any card, and live."""
        self.pile.put(UNKNOWN_TOP)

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
        self.doubts.note_unseen(self.line)

    def position(self) -> Self:
        """A copy without the lines and faults that led here."""
        values, _ = _parts_of(Table)
        twin = type(self)(*values(self))
        twin.history, twin.findings, twin.layout = [], {}, self.layout.copy()
        twin.seats = {name: _copied(seat) for name, seat in self.seats.items()}
        for part in "pack", "stock", "pile", "dealing", "turn", "finish", "doubts":
            setattr(twin, part, _copied(getattr(self, part)))
        return twin

    def copy(self) -> Self:
        twin = self.position()
        twin.history, twin.findings = self.history.copy(), self.findings.copy()
        return twin


@cache
def _parts_of(kind: Any) -> tuple[Callable[[object], tuple[Any, ...]], list[str]]:
    """How to get all the fields of a dataclass, and the names of its lists and dictionaries."""
    changing = [each.name for each in fields(kind) if get_origin(each.type) in (list, dict)]
    return attrgetter(*[each.name for each in fields(kind)]), changing


def _copied(state: T) -> T:
    """A dataclass with lists and dictionaries of its own."""
    kind: Any = type(state)
    values, changing = _parts_of(kind)
    twin: T = kind(*values(state))
    for name in changing:
        setattr(twin, name, getattr(state, name).copy())
    return twin
