"""`takes it back`: the table returns to where it stood before the melds, and the rest of the turn stands."""

from collections.abc import Callable, Mapping
from dataclasses import fields

from notation import events as e
from notation.cards import physical
from notation.log import Line
from replay.referee.checks import cards
from replay.referee.codes import Code
from replay.referee.fault import Fault
from replay.referee.recovery.search import Recovery
from replay.referee.state.seat import Seat
from replay.referee.state.table import Spot, Table

Events = list[tuple[Spot, e.Event]]

_TAKEN_BACK = (e.Meld, e.LayOff, e.GoOut)
_LONGEST_TURN = 50
"""In lines. Melds from further back cannot be taken back."""


def _lines_since(table: Table) -> list[Line]:
    """The lines from the remembered melds on, if they are all the present player's."""
    if table.before_melds is None or len(table.history) - table.before_melds[1] > _LONGEST_TURN:
        return []
    lines = table.history[table.before_melds[1] :]
    is_theirs = (line.player == table.line.player or {*map(type, line.events)} <= {e.Note} for line in lines)
    return lines if all(is_theirs) else []


def remember_before_melds(table: Table) -> None:
    """Keeps the table as it is, in case the melds that follow are taken back."""
    if table.may_take_back and not _lines_since(table):
        table.before_melds = None
        if table.stock.size is None:
            del table.pile[:-_LONGEST_TURN]  # uncounted, it is never reshuffled and would grow without end
        table.before_melds = table.position(), len(table.history) - 1


def take_back(table: Table, seat: Seat, handlers: Mapping[type[e.Event], Callable[..., object]]) -> None:
    if not (lines := _lines_since(table)) or table.before_melds is None:
        help = "`takes it back` stands straight after the line with the melds"
        table.report(Fault(Code.MISPLACED, f"{seat.name} has no melds to take back here", None, help))
        return
    before, here = table.before_melds[0], (table.line, table.event)
    events = [
        (Spot(line, index), event)
        for line in lines
        for index, event in enumerate(line.events)
        if (line.number, index) < (table.line.number, table.event)
        if (line.number, index) >= (before.line.number, before.event) or type(event) is e.GoOut
    ]
    _soften(
        table, {(line.number, index) for (line, index), event in events if isinstance(event, _TAKEN_BACK)}
    )
    _restore(table, before.position())
    _show_cards(table, seat.name, events)
    for (table.line, table.event), event in events:
        if not isinstance(event, (*_TAKEN_BACK, e.Note)):
            handlers[type(event)](table, table.seats[seat.name], event)
    table.line, table.event = here
    table.claim = None  # a `goes out` that was written before the melds goes with them
    table.history[-len(lines) :] = [_without_melds(line, events) for line in lines]


def _without_melds(line: Line, events: Events) -> Line:
    gone = {spot.event for spot, event in events if spot.line is line and isinstance(event, _TAKEN_BACK)}
    kept = tuple(e.Note(text="taken back") if n in gone else event for n, event in enumerate(line.events))
    return line._replace(events=kept) if gone else line


def _soften(table: Table, spots: set[tuple[int, int]]) -> None:
    """The errors of the melds become warnings, also those that were found only when the turn ended."""
    for key in reversed(table.findings):
        if key[:2] < min(spots):
            return
        finding = table.findings[key]
        code, severity = finding.fault.code, finding.fault.severity
        is_about_melds = key[:2] in spots or code in (Code.EARLY_MELD, Code.WRONG_CONTRACT)
        if is_about_melds and severity == "error" and code not in (Code.MUST_DRAW_FIRST, Code.OUT_OF_TURN):
            warning = finding.fault._replace(severity="warning", help="it was taken back", allowed_by=None)
            table.findings[key] = finding._replace(fault=warning)
            table.recovery.cost -= 1


def _restore(table: Table, earlier: Table) -> None:
    for each in fields(table):
        if each.name not in ("findings", "history", "recovery"):
            setattr(table, each.name, getattr(earlier, each.name))


def _show_cards(table: Table, name: str, events: Events) -> None:
    """Everybody saw the cards that were laid, so they are known to be in the hand, if they can be."""
    melds = (meld for _, event in events if isinstance(event, e.Meld) for meld in event.melds)
    laid = tuple(card for meld in melds for card in meld if card)
    trial = table.position()
    trial.recovery = Recovery()
    seat = trial.seats[name]
    if table.drew and not seat.doubt and not cards.play_all(trial, seat, laid):
        seat.sure += filter(None, map(physical, laid))
        _restore(table, trial)
