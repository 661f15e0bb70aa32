"""Hands each event of a line to the checks that judge it."""

from collections.abc import Callable

from notation import events as e
from notation.log import Line
from replay.referee import endings
from replay.referee.checks import buying, dealing, drawing, going_out, laying_off, showing, stock
from replay.referee.checks.taking_back import take_back
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import in_turn, lose_turn, may_be_over
from replay.referee.turn_order import round_over

Watch = Callable[[Table, Line, int], None]
"""Called after each event, with its line and its index there."""
Handlers = dict[type[e.Event], Callable[..., object]]

TURN_EVENTS = frozenset({e.Draw, e.Take, e.Buy, e.Discard})
"""A round without any of these records only its ending."""


def round_not_over(table: Table, what: str) -> Fault | None:
    """A round that records turns records them all."""
    if may_be_over(table) or not table.began:
        return None
    waiting = " or ".join(in_turn(table))
    help, cure = "add the moves that are missing", None
    empty = [seat.name for seat in table.seats.values() if not seat.size and not seat.doubt]
    if table.out:
        label = f"{table.out} went out, but {waiting} has not finished the last turn"
    elif empty:
        label = f"{empty[0]} discarded the last card, which does not win"
        cure = going_out.going_out_cure(table)
    else:
        label = f"nobody has gone out; it is {waiting}'s turn"
        help += ", or `stalemate` if the table gave the round up" if table.rules.contract else ""
    latest = next((line for line in reversed(table.history) if line.player), None)
    message = f"{what}, but round {table.rules.number} is still being played"
    related = [Related(latest, "the last move is here")]
    return Fault(Code.ROUND_NOT_OVER, message, label, help, related=related, allowed_by=cure)


def _keep_for_the_end(table: Table, _: e.Event) -> None:
    table.sheet.append(table.line)


def _scores_of_turns(table: Table, _: e.Event) -> None:
    table.sheet.append(table.line)
    table.cut_short = table.cut_short or table.report(round_not_over(table, "scores are written"))


def _absent_player_moves(table: Table) -> None:
    """The line has had its error. It may be the turn of whoever was to play, under the wrong name."""
    if any(type(event) in TURN_EVENTS for event in table.line.events):
        table.doubt()
        table.doubt_top()
        for name in in_turn(table) if table.recovery.choose() else ():
            lose_turn(table, table.seats[name])
            table.seats[name].excused = True


def _reshuffle(table: Table, event: e.Reshuffle) -> None:
    if not table.report(round_over(table, "the discards are shuffled") if table.over else None):
        stock.reshuffle(table, event)


def _adjust(table: Table, seat: Seat, event: e.Adjust) -> None:
    table.adjustments[seat.name] = table.adjustments.get(seat.name, 0) + event.points


def _nothing(*_: object) -> None:
    """Events that are judged before the round is played, or not at all."""


_EITHER: Handlers = {
    e.Dealer: dealing.name_dealer,
    e.Deal: dealing.deal,
    e.Upcard: dealing.turn_upcard,
    e.Ask: buying.ask,
    e.Pass: buying.decline,
    e.Adjust: _adjust,
    **dict.fromkeys((e.Note, e.Misdeal, e.Join, e.SitOut, e.Leave), _nothing),
}
TURNS: Handlers = {
    **_EITHER,
    e.Draw: drawing.draw,
    e.Take: drawing.take,
    e.Penalty: drawing.draw_penalty,
    e.Buy: buying.buy,
    e.Meld: going_out.meld,
    e.LayOff: going_out.lay_off,
    e.Swap: laying_off.swap,
    e.Discard: going_out.discard,
    e.GoOut: going_out.claim,
    e.Show: showing.show,
    e.Hold: showing.hold,
    e.TakeBack: lambda table, seat, _: take_back(table, seat, TURNS),
    e.Reshuffle: _reshuffle,
    e.Stalemate: going_out.stalemate,
    e.Scores: _scores_of_turns,
    e.Totals: _scores_of_turns,
    e.Winner: _keep_for_the_end,
}
ENDING: Handlers = {
    **_EITHER,
    e.Penalty: endings.penalty,
    e.Meld: endings.meld,
    e.LayOff: endings.lay_off,
    e.Swap: endings.swap,
    e.GoOut: endings.claim,
    e.Show: endings.show,
    e.Hold: endings.hold,
    e.TakeBack: lambda table, seat, _: take_back(table, seat, ENDING),
    e.Reshuffle: _nothing,
    e.Stalemate: endings.stalemate,
    **dict.fromkeys((e.Scores, e.Totals, e.Winner), _keep_for_the_end),
}


def play_line(table: Table, line: Line, handlers: Handlers, watch: Watch | None = None) -> None:
    """Judges a line and applies it."""
    table.line = line
    table.history.append(line)
    player = line.player
    is_seated = player in table.seats
    if player and not is_seated:
        _absent_player_moves(table)
    for index, event in enumerate(line.events):
        table.event = index
        if player is None:
            handlers[type(event)](table, event)
        elif is_seated and table.ignored is not line:
            handlers[type(event)](table, table.seats[player], event)  # taking back replaces the seats
            if table.claim is not None and index + 1 == len(line.events):
                going_out.judge_claim(table, table.seats[player], table.claim)
        if watch:
            watch(table, line, index)
    table.claim = None
