"""`takes it back`: the table returns to where it stood before the melds, and the rest of the turn stands."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import fields

from notation import events as e
from notation.cards import LaidCards, wholly_seen
from notation.log import Line
from notation.message import Message
from replay.referee.checks import cards
from replay.referee.codes import Code
from replay.referee.fault import Fault
from replay.referee.state.answers import Recovery
from replay.referee.state.progress import Spot
from replay.referee.state.seat import Seat
from replay.referee.state.table import BeforeMelds, Table

_Events = list[tuple[Spot, e.Event]]

_TAKEN_BACK = (e.Meld, e.GoDown, e.LayOff, e.GoOut)
_NEVER_HELD = (Code.CARD_NOT_HELD, Code.NOT_IN_PACK, Code.TOO_MANY_COPIES)
_FOUND_LATER = (Code.EARLY_MELD, Code.WRONG_CONTRACT, Code.SPARE_CARD)
_NOT_FORGIVEN = (Code.MUST_DRAW_FIRST, Code.OUT_OF_TURN)
_LONGEST_TURN = 50
"""In lines. Melds from further back cannot be taken back."""


def _lines_since(table: Table) -> list[Line]:
    """The lines from the remembered melds on, if they are all the present player's."""
    if table.before_melds is None or len(table.history) - table.before_melds.start > _LONGEST_TURN:
        return []
    lines = table.history[table.before_melds.start :]
    is_theirs = (line.player == table.line.player or {*map(type, line.events)} <= {e.Note} for line in lines)
    return lines if all(is_theirs) else []


def remember_before_melds(table: Table) -> None:
    """Keeps the table as it is, in case the melds that follow are taken back."""
    if table.may_take_back and not _lines_since(table):
        table.before_melds = None
        if table.stock.size is None:
            del table.pile.cards[
                :-_LONGEST_TURN
            ]  # uncounted, it is never reshuffled and would grow without end
        table.before_melds = BeforeMelds(table.position(), len(table.history) - 1)


def take_back(table: Table, seat: Seat, handlers: Mapping[type[e.Event], Callable[..., object]]) -> None:
    if not (lines := _lines_since(table)) or table.before_melds is None:
        repair = "`takes it back` stands straight after the line with the melds"
        table.report(
            Fault(Code.MISPLACED, Message(seat.who, " has no melds to take back here"), repair=repair)
        )
        return
    before, here = table.before_melds.table, (table.line, table.event)
    events = [
        (Spot(line, index), event)
        for line in lines
        for index, event in enumerate(line.events)
        if (line.number, index) < (table.line.number, table.event)
        if (line.number, index) >= (before.line.number, before.event) or type(event) is e.GoOut
    ]
    spots = {(line.number, index) for (line, index), event in events if isinstance(event, _TAKEN_BACK)}
    laid = tuple(
        card for _, x in events if isinstance(x, e.Meld) for meld in x.melds for card in meld if card
    )
    named = Counter(wholly_seen(laid))
    # In an ending the cards may have gone on to other hands, so only the pack can say they were not held.
    could_be_held = not table.turn.started and named <= Counter(table.pack.copies)
    has_strangers = _soften(table, spots, () if could_be_held else _NEVER_HELD)
    _restore(table, before.position())
    if has_strangers:
        table.doubt(table.seats[seat.name])
    _show_cards(table, seat.name, laid)
    for (table.line, table.event), event in events:
        if not isinstance(event, (*_TAKEN_BACK, e.Note)):
            handlers[type(event)](table, table.seats[seat.name], event)
    table.line, table.event = here
    table.turn.claim = None  # a `goes out` that was written before the melds goes with them
    table.history[-len(lines) :] = [_without_melds(line, events) for line in lines]


def _without_melds(line: Line, events: _Events) -> Line:
    gone = {spot.event for spot, event in events if spot.line is line and isinstance(event, _TAKEN_BACK)}
    kept = tuple(e.Note(text="taken back") if n in gone else event for n, event in enumerate(line.events))
    return line._replace(events=kept) if gone else line


def _soften(table: Table, spots: set[tuple[int, int]], standing: tuple[Code, ...]) -> bool:
    """The errors of the melds become warnings, also those that were found only when the turn ended.

    Says whether an error of one of the `standing` kinds is left.
    """
    is_left = False
    for key in reversed(table.findings):
        if (key.line, key.event) < min(spots):
            break
        finding = table.findings[key]
        code, severity = finding.fault.code, finding.fault.severity
        is_about_melds = (key.line, key.event) in spots or code in _FOUND_LATER
        if not is_about_melds or severity != "error" or code in _NOT_FORGIVEN:
            continue
        if code in standing:
            is_left = True
            continue
        warning = finding.fault._replace(
            severity="warning", reason="it was taken back", repair=None, allowed_by=None
        )
        table.findings[key] = finding._replace(fault=warning)
        table.recovery.cost -= 1
    return is_left


def _restore(table: Table, earlier: Table) -> None:
    for each in fields(table):
        if each.name not in ("findings", "history", "recovery"):
            setattr(table, each.name, getattr(earlier, each.name))


def _show_cards(table: Table, name: str, laid: LaidCards) -> None:
    """Everybody saw the cards that were laid, so they are known to be in the hand, if they can be."""
    trial = table.position()
    trial.recovery = Recovery()
    seat = trial.seats[name]
    if not table.turn.drew or seat.doubt:
        return
    named = wholly_seen(laid)
    if cards.play_all(trial, seat, named) is None:
        seat.sure += named
        _restore(table, trial)
