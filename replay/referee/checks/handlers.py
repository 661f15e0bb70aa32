"""Hands each event of a line to the checks that judge it."""

from collections.abc import Callable

from notation import events as e
from notation import message as m
from notation.log import Line
from notation.message import Message
from replay.referee.checks import (
    buy_counts,
    buying,
    cards,
    claims,
    dealing,
    drawing,
    going_out,
    laying_off,
    showing,
    stock,
)
from replay.referee.checks.ending import lines as ending_lines
from replay.referee.checks.out_of_turn import ended_sooner, round_over
from replay.referee.checks.taking_back import take_back
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.recovery.lost_turns import lose_turn
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import in_turn, may_be_over
from replay.rules import round_words

Watch = Callable[[Table, Line, int], None]
"""Called after each event, with its line and its index there."""
Handlers = dict[type[e.Event], Callable[..., object]]

TURN_EVENTS = frozenset({e.Draw, e.Take, e.Buy, e.Discard})
"""A round without any of these records only its ending. So may one with nothing but buys."""


def round_not_over(table: Table, what: str) -> Fault | None:
    """A round that records turns records them all."""
    if may_be_over(table) or not table.began:
        return None
    waiting = m.joined(map(m.player, in_turn(table)), " or ")
    repair, cure = "add the moves that are missing", ended_sooner(table)
    empty = [seat for seat in table.seats.values() if not seat.size and not seat.doubt]
    if out := table.finish.out:
        label = Message(m.player(out), " went out, but ", waiting, " has not finished the last turn")
    elif empty:
        label = Message(empty[0].who, " discarded the last card, which does not win")
        cure = claims.going_out_cure(table)
    else:
        label = Message("nobody has gone out; it is ", waiting, "'s turn")
        if table.rules.game.stalemates:
            repair += ", or `stalemate` if the table gave the round up"
    latest = next((line for line in reversed(table.history) if line.player), None)
    message = f"{what}, but {round_words.of(table.rules)} is still being played"
    related = [Related(latest, "the last move is here")]
    return Fault(Code.ROUND_NOT_OVER, message, label, repair=repair, related=related, allowed_by=cure)


def _keep_for_the_end(table: Table, _: e.Event) -> None:
    table.finish.sheet.append(table.line)


def _scores_of_turns(table: Table, _: e.Event) -> None:
    table.finish.sheet.append(table.line)
    if not table.doubts.cut_short:
        table.doubts.cut_short = table.report(round_not_over(table, "scores are written"))


def _absent_player_moves(table: Table) -> None:
    """The line has had its error. It may be the turn of whoever was to play, under the wrong name."""
    if any(type(event) in TURN_EVENTS for event in table.line.events):
        table.doubt()
        table.doubt_top()
        for name in in_turn(table) if table.recovery.choose() else ():
            lose_turn(table, table.seats[name])
            table.seats[name].excused = True


def _reshuffle(table: Table, event: e.Reshuffle) -> None:
    if not table.report(round_over(table, "the discards are shuffled") if table.finish.over else None):
        stock.reshuffle(table, event)


def _adjust(table: Table, seat: Seat, event: e.Adjust) -> None:
    table.finish.adjust(seat.name, event.points)


def _nothing(*_: object) -> None:
    """Events that are judged before the round is played, or not at all."""


_EITHER: Handlers = {
    e.Dealer: dealing.name_dealer,
    e.Deal: dealing.deal,
    e.Upcard: dealing.turn_upcard,
    e.Ask: buying.ask,
    e.Pass: buying.decline,
    e.Adjust: _adjust,
    e.BuyCounts: buy_counts.count_buys,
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
    e.GoOut: claims.claim,
    e.GoDown: going_out.go_down,
    e.Show: claims.show,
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
    e.Penalty: ending_lines.penalty,
    e.Buy: buy_counts.count_one_buy,
    e.Meld: ending_lines.meld,
    e.LayOff: ending_lines.lay_off,
    e.Swap: ending_lines.swap,
    e.GoOut: ending_lines.claim,
    e.GoDown: ending_lines.go_down,
    e.Show: ending_lines.show,
    e.Hold: ending_lines.hold,
    e.TakeBack: lambda table, seat, _: take_back(table, seat, ENDING),
    e.Reshuffle: _nothing,
    e.Stalemate: ending_lines.stalemate,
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
    index = -1
    for event in line.events:
        table.event = index = index + 1  # faster than `enumerate`, for so few
        if table.stock.announced:
            stock.settle_the_announcement(table, event)
        if player is None:
            handlers[type(event)](table, event)
        elif is_seated and table.doubts.ignored is not line:
            handlers[type(event)](table, table.seats[player], event)  # taking back replaces the seats
            if table.turn.claim is not None and index + 1 == len(line.events):
                claims.judge_claim(table, table.seats[player], table.turn.claim)
        if table.pack.has_halves and table.pack.counted:
            cards.count_ranks(table)
        if watch:
            watch(table, line, index)
    table.turn.claim = None
    if table.finish.out and not table.rules.must_discard_last:
        claims.allow_for_no_discard(table)
