"""Going on after a move at the wrong moment: turns may be missing from the record, or a line out of place."""

from replay.referee.recovery.lost_buys import doubt_unnamed_buys, perhaps_theirs
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import end_turn, go_out


def lose_turn(table: Table, seat: Seat) -> None:
    """A turn of this player's is not in the record, so whatever it could have changed is unknown."""
    table.doubt(seat)
    seat.lost_turn = True
    if seat.down or table.rules.game.lay_off != "next-turn":
        table.layout.doubt(table.layout.of(None))
    if table.rules.game.last_turn and table.finish.out is None and table.recovery.choose():
        go_out(table, seat)


def gap_is_reported(table: Table, current: Seat, mover: Seat) -> bool:
    """Whether an earlier line has had the error for this missing discard, or this missing turn."""
    last_move = table.turn.acted or table.turn.drew or table.turn.passed
    if not current.gap_shown_by or current.left != mover.name:
        return False
    return last_move is None or last_move.number < current.gap_shown_by.number


def skip_or_pass_over(table: Table, seat: Seat, current: Seat) -> bool:
    """Either the turns up to this player's are missing, or this line is out of place."""
    return (pass_over if table.recovery.choose() else skip_to)(table, seat, current)


def skip_to(table: Table, seat: Seat, current: Seat) -> bool:
    """The turns up to this player's are missing, so the move is played."""
    doubt_unnamed_buys(table)
    while table.turn.player and table.turn.player != seat.name:
        skipped = table.seats[table.turn.player]
        if table.turn.melded and table.rules.game.holds_melds:
            go_out(table, skipped)
        table.doubt(skipped)
        if not table.turn.drew or current.left != seat.name:
            lose_turn(table, skipped)
        end_turn(table, skipped)
    table.doubt_top()
    return True


def pass_over(table: Table, seat: Seat, current: Seat) -> bool:
    """The line is out of place, or has the wrong name: it may be either player's turn."""
    table.doubts.ignored = table.line
    for either in current, seat:
        lose_turn(table, either)
        either.excused = True
    table.doubt_top()
    if not table.rules.game.last_turn:
        table.doubts.perhaps_out = current.name
    return False


def reopen(table: Table, winner: Seat, mover: Seat) -> None:
    """The winner held more cards than the record shows, and play went on."""
    table.doubt(winner)
    perhaps_theirs(table, winner)
    table.finish.over = table.finish.out = None
    table.turn.player, winner.excused = winner.name, True
    if mover is not winner and not table.turn.drew:
        end_turn(table, winner)
    for seat in table.seats.values():
        seat.done = False
