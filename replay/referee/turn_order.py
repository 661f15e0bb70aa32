"""Moves at the wrong moment: out of turn, before the draw, or after the end."""

from notation.events import Buy, Discard, Draw, Take
from notation.words import listed
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.recovery.lost_buys import doubt_unnamed_buys, perhaps_theirs
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import end_turn, go_out, in_turn, keeps_last_card, lose_turn, starter


def round_over(table: Table, what: str) -> Fault:
    """Nothing is played after a round's end."""
    if table.stalemate:
        cause = "the table agreed to end it"
    else:
        cause = f"{table.out} went out" + (
            "" if table.rules.contract else ", and everybody has had a last turn"
        )
    return Fault(
        Code.ROUND_OVER,
        f"{what} after round {table.rules.number} has ended",
        cause if table.out or table.stalemate else None,
        "remove it, or add the `round` line that is missing above it",
        related=[Related(table.over, "the round ended here")],
    )


def plays_after_the_end(table: Table, seat: Seat) -> bool:
    """Reports a move after the round's end, and says whether to pass over it."""
    if not table.over:
        return False
    table.report(round_over(table, f"{seat.name} plays"))
    if table.rules.contract and table.out and table.recovery.far_fetched():
        _reopen(table, table.seats[table.out], seat)
        return False
    if table.recovery.choose():
        table.doubt(seat)
        if seat.name == table.out:
            perhaps_theirs(table, seat)
    table.ignored = table.line
    return True


def _reopen(table: Table, winner: Seat, mover: Seat) -> None:
    """The winner held more cards than the record shows, and play went on."""
    table.doubt(winner)
    perhaps_theirs(table, winner)
    table.over = table.out = None
    table.turn, winner.excused = winner.name, True
    if mover is not winner and not table.drew:
        end_turn(table, winner)
    for seat in table.seats.values():
        seat.done = False


def out_of_turn(table: Table, seat: Seat) -> Fault:
    """Play goes clockwise, one turn each."""
    expected = listed(in_turn(table), "or")
    before = table.history[-2] if len(table.history) > 1 else table.line
    help = f"if a turn of {expected}'s is missing from the log, add it above"
    related, cure = [Related(table.turn_ended, f"the turn passed to {expected} here")], None
    if table.turn is None:
        other = "left" if table.rules.game.first_turn == "dealer" else "dealer"
        who = "the dealer" if other == "left" else "the player on the dealer's left"
        help = f"{listed(table.dealers, 'or')} deals, and {who} plays first"
        related = [Related(table.dealer_line, "the dealer is named here")]
        if any(seat.name == (d if other == "dealer" else table.seats[d].left) for d in table.dealers):
            cure = ("first-turn", other) if table.dealer_line or not seat.buys else None
    elif table.turn_ended is table.line:
        help, related = "a discard ends the turn: write everything else before it", []
    elif before.player == seat.name and type(before.events[-1]) is Buy:
        help, related = "the penalty card of a buy goes on the same line: `buys 9d, draws 4s`", []
    elif table.drew:
        help, related = f"{expected} has not discarded yet", [Related(table.drew, f"{expected} drew here")]
    elif table.rules.contract and type(table.line.events[table.event]) is Take:
        help += "; to get the discard out of turn, a player `buys` it"
    message = f"{seat.name} plays, but it is {expected}'s turn"
    return Fault(Code.OUT_OF_TURN, message, None, help, related=related, allowed_by=cure)


def missing_discard(table: Table, seat: Seat, previous: Seat) -> Fault:
    """A turn ends with a discard."""
    could_keep = table.rules.contract and previous.size == 1 and not previous.doubt
    return Fault(
        Code.MISSING_DISCARD,
        f"{seat.name} starts a turn, but {previous.name} has not discarded",
        None,
        f"add the discard to {previous.name}'s turn; `discards` alone will do if the card was not seen",
        related=[Related(table.acted or table.drew, f"{previous.name}'s turn stops here")],
        allowed_by=("going-out", "keep-last") if could_keep else None,
        player=previous.name,
    )


def claim_turn(table: Table, seat: Seat) -> bool:
    """A player moves who was not known to be in turn. Says whether the move is to be played."""
    if plays_after_the_end(table, seat):
        return False
    if table.turn is None:
        return _first_turn(table, seat)
    if keeps_last_card(table):
        end_turn(table, table.seats[table.turn])
    while table.turn and table.turn != seat.name and table.seats[table.turn].excused:
        table.doubt_top()
        end_turn(table, table.seats[table.turn])
    if table.turn is None or table.turn == seat.name:
        return not plays_after_the_end(table, seat)
    current = table.seats[table.turn]
    starts = type(table.line.events[table.event]) in (Draw, Take) and not seat.done
    is_next = starts and table.drew and current.left == seat.name
    if table.turn_ended is table.began:  # the first turn, which told who dealt, may be the slip
        table.rival_dealers += tuple(name for name, other in table.seats.items() if other.may_have_dealt)
    if starts and _was_outrun(table, current, seat):
        return _skip_to(table, seat, current)
    table.report(missing_discard(table, seat, current) if is_next else out_of_turn(table, seat))
    return _recover(table, seat, current) if starts else _pass_over(table, seat, current)


def _was_outrun(table: Table, current: Seat, mover: Seat) -> bool:
    """Whether an earlier line has had the error for this missing discard, or this missing turn."""
    last_move = table.acted or table.drew or table.turn_ended
    if not current.outrun or current.left != mover.name:
        return False
    return last_move is None or last_move.number < current.outrun.number


def _first_turn(table: Table, seat: Seat) -> bool:
    table.began = table.began or table.line
    if dealers := tuple(dealer for dealer in table.dealers if starter(table, dealer) == seat.name):
        for name in table.dealers:
            table.seats[name].may_have_dealt = True
        table.dealers, table.turn = dealers, seat.name
        return True
    for first in (table.seats[name] for name in in_turn(table)):
        if _was_outrun(table, first, seat):
            table.turn = first.name
            return _skip_to(table, seat, first)
    table.report(out_of_turn(table, seat))
    table.rival_dealers += tuple(name for name in table.seats if starter(table, name) == seat.name)
    table.turn = starter(table, table.dealers[0])
    return _recover(table, seat, table.seats[table.turn])


def _recover(table: Table, seat: Seat, current: Seat) -> bool:
    """Either the turns up to this player's are missing, or this line is out of place."""
    return (_pass_over if table.recovery.choose() else _skip_to)(table, seat, current)


def _skip_to(table: Table, seat: Seat, current: Seat) -> bool:
    doubt_unnamed_buys(table)
    while table.turn and table.turn != seat.name:
        skipped = table.seats[table.turn]
        if table.melded and not table.rules.contract:
            go_out(table, skipped)
        table.doubt(skipped)
        if not table.drew or current.left != seat.name:
            lose_turn(table, skipped)
        end_turn(table, skipped)
    table.doubt_top()
    return True


def _pass_over(table: Table, seat: Seat, current: Seat) -> bool:
    """The line is out of place, or has the wrong name: it may be either player's turn."""
    table.ignored = table.line
    for either in current, seat:
        lose_turn(table, either)
        either.excused = True
    table.doubt_top()
    if table.rules.contract:
        table.perhaps_out = current.name
    return False


def must_draw_first(table: Table, seat: Seat) -> None:
    """A turn starts with a draw."""
    table.drew = table.line
    if not seat.excused:
        does = "discards" if type(table.line.events[table.event]) is Discard else "plays cards"
        help = "a turn starts with `draws` or `takes`; the card may be left out"
        if seat.buys and any(line is seat.buys[-1] for line in table.history[-3:]):
            help += "; a buy is no part of a turn"
        table.report(Fault(Code.MUST_DRAW_FIRST, f"{seat.name} {does} without drawing first", None, help))
    table.doubt(seat)
    seat.excused = True


def may_play_cards(table: Table, seat: Seat) -> bool:
    """Checks the turn for a meld, lay-off, swap or discard. Says whether the move is to be played."""
    if table.turn != seat.name and not claim_turn(table, seat):
        return False
    if not table.drew:
        must_draw_first(table, seat)
    return True
