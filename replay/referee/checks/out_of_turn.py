"""Moves at the wrong moment: out of turn, before the draw, or after the end."""

from notation import message as m
from notation.events import Buy, Discard, Draw, Take
from notation.message import Fragment, Message
from replay.referee.checks.priority import wrong_buyer_of_the_upcard
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.recovery.lost_buys import perhaps_theirs
from replay.referee.recovery.lost_turns import (
    gap_is_reported,
    pass_over,
    reopen,
    skip_or_pass_over,
    skip_to,
)
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import (
    end_turn,
    end_with_the_stock,
    in_turn,
    keeps_last_card,
    lays_out,
    starters,
)
from replay.rules import round_words
from replay.rules.options import can_set


def round_over(table: Table, what: Fragment) -> Fault:
    """Nothing is played after a round's end."""
    cause: Fragment | None = None
    cure = None
    if table.finish.stalemate:
        cause = "the table agreed to end it"
    elif table.finish.ran_out:
        cause, cure = "the stock is empty", ("empty-stock", "reshuffle")
    elif table.finish.out:
        last_turns = ", and everybody has had a last turn" if table.rules.game.last_turn else ""
        cause = Message(m.player(table.finish.out), " went out", last_turns)
        if can_set("last-turn", table.rules.game) and not last_turns:
            cure = "last-turn", "yes"
    return Fault(
        Code.ROUND_OVER,
        Message(what, f" after {round_words.of(table.rules)} has ended"),
        cause,
        repair="remove it, or add the `round` line that is missing above it",
        related=[Related(table.finish.over, "the round ended here")],
        allowed_by=cure,
    )


def plays_after_the_end(table: Table, seat: Seat) -> bool:
    """Reports a move after the round's end, and says whether to pass over it."""
    if not table.finish.over:
        return False
    table.report(round_over(table, Message(seat.who, " plays")))
    if not table.rules.game.last_turn and table.finish.out and table.recovery.far_fetched():
        reopen(table, table.seats[table.finish.out], seat)
        return False
    if table.recovery.choose():
        table.doubt(seat)
        if seat.name == table.finish.out:
            perhaps_theirs(table, seat)
    table.doubts.ignored = table.line
    return True


def _starts_out_of_turn(table: Table, seat: Seat, fault: Fault) -> Fault:
    """The round's first turn is the dealer's, or that of the player on the dealer's left."""
    dealing, dealer_starts = table.dealing, table.rules.game.first_turn == "dealer"
    if table.rules.game.first_turn == "any":
        return fault._replace(reason="whoever buys the upcard is not the one to start")
    who = "the dealer" if dealer_starts else "the player on the dealer's left"
    otherwise = [table.seats[dealer].left if dealer_starts else dealer for dealer in dealing.dealers]
    is_curable = seat.name in otherwise and (dealing.dealer_line or not seat.buys)
    return fault._replace(
        reason=Message(m.players(dealing.dealers, "or"), f" deals, and {who} plays first"),
        related=[Related(dealing.dealer_line, "the dealer is named here")],
        allowed_by=("first-turn", ("left" if dealer_starts else "dealer") if is_curable else "any"),
    )


def out_of_turn(table: Table, seat: Seat) -> Fault:
    """Play goes clockwise, one turn each."""
    turn, expected = table.turn, m.players(in_turn(table), "or")
    before = table.history[-2] if len(table.history) > 1 else table.line
    fault = Fault(Code.OUT_OF_TURN, Message(seat.who, " plays, but it is ", expected, "'s turn"))
    if turn.player is None:
        return _starts_out_of_turn(table, seat, fault)
    fault = fault._replace(allowed_by=ended_sooner(table))
    if turn.passed is table.line:
        return fault._replace(repair="a discard ends the turn: write everything else before it")
    if before.player == seat.name and type(before.events[-1]) is Buy:
        return fault._replace(repair="the penalty card of a buy goes on the same line: `buys 9d, draws 4s`")
    if turn.drew:
        related = [Related(turn.drew, f"{expected} drew here")]
        return fault._replace(reason=Message(expected, " has not discarded yet"), related=related)
    could_buy = table.rules.game.buying and type(table.line.events[table.event]) is Take
    buying = "; to get the discard out of turn, a player `buys` it" if could_buy else ""
    return fault._replace(
        repair=Message("if a turn of ", expected, "'s is missing from the log, add it above", buying),
        related=[Related(turn.passed, f"the turn passed to {expected} here")],
    )


def missing_discard(table: Table, seat: Seat, previous: Seat) -> Fault:
    """A turn ends with a discard."""
    could_keep = previous.size == 1 and not previous.doubt and table.rules.game.goes_down
    return Fault(
        Code.MISSING_DISCARD,
        Message(seat.who, " starts a turn, but ", previous.who, " has not discarded"),
        repair=Message(
            "add the discard to ", previous.who, "'s turn; `discards` alone will do if the card was not seen"
        ),
        related=[Related(table.turn.acted or table.turn.drew, f"{previous.name}'s turn stops here")],
        allowed_by=("going-out", "keep-last") if could_keep else None,
        player=previous.name,
    )


def claim_turn(table: Table, seat: Seat) -> bool:
    """A player moves who was not known to be in turn. Says whether the move is to be played."""
    if plays_after_the_end(table, seat):
        return False
    if table.turn.player is None:
        return _first_turn(table, seat)
    if keeps_last_card(table):
        end_turn(table, table.seats[table.turn.player])
    while table.turn.player and table.turn.player != seat.name and table.seats[table.turn.player].excused:
        table.doubt_top()
        end_turn(table, table.seats[table.turn.player])
    if table.turn.player is None or table.turn.player == seat.name:
        return not plays_after_the_end(table, seat)
    current = table.seats[table.turn.player]
    starts = type(table.line.events[table.event]) in (Draw, Take) and not seat.done
    is_next = starts and table.turn.drew and current.left == seat.name
    if table.turn.passed is table.began:  # the first turn, which told who dealt, may be the slip
        table.doubts.rival_dealers += tuple(
            name for name, other in table.seats.items() if other.may_have_dealt
        )
    if starts and gap_is_reported(table, current, seat):
        return skip_to(table, seat, current)
    table.report(missing_discard(table, seat, current) if is_next else out_of_turn(table, seat))
    return skip_or_pass_over(table, seat, current) if starts else pass_over(table, seat, current)


def _first_turn(table: Table, seat: Seat) -> bool:
    table.began = table.began or table.line
    if dealers := tuple([each for each in table.dealing.dealers if seat.name in starters(table, each)]):
        for name in table.dealing.dealers:
            table.seats[name].may_have_dealt = True
        table.dealing.dealers, table.turn.player = dealers, seat.name
        table.report(wrong_buyer_of_the_upcard(table, seat.name))
        return True
    for first in (table.seats[name] for name in in_turn(table)):
        if gap_is_reported(table, first, seat):
            table.turn.player = first.name
            return skip_to(table, seat, first)
    table.report(out_of_turn(table, seat))
    table.doubts.rival_dealers += tuple(name for name in table.seats if seat.name in starters(table, name))
    table.turn.player = in_turn(table)[0]
    return skip_or_pass_over(table, seat, table.seats[table.turn.player])


def must_draw_first(table: Table, seat: Seat) -> Fault:
    """A turn starts with a draw."""
    does = "discards" if type(table.line.events[table.event]) is Discard else "plays cards"
    repair = "a turn starts with `draws` or `takes`; the card may be left out"
    if seat.buys and any(line is seat.buys[-1] for line in table.history[-3:]):
        repair += "; a buy is no part of a turn"
    return Fault(
        Code.MUST_DRAW_FIRST,
        Message(seat.who, f" {does} without drawing first"),
        repair=repair,
        allowed_by=ended_sooner(table),
    )


def may_play_cards(table: Table, seat: Seat) -> bool:
    """Checks the turn for a meld, lay-off, swap or discard. Says whether the move is to be played."""
    if table.turn.player != seat.name and not claim_turn(table, seat):
        return False
    if not table.turn.drew:
        table.turn.drew = table.turn.started = table.line
        if not seat.excused:
            table.report(must_draw_first(table, seat))
        table.doubt(seat)
        seat.excused = True
    return True


def may_lay_cards(table: Table, seat: Seat) -> bool:
    """As `may_play_cards`, for melds and lay-offs, which a hand that had no last turn lays after the end."""
    if seat.shown or not lays_out(table, seat):
        return may_play_cards(table, seat)
    end_with_the_stock(table)
    return True


def ended_sooner(table: Table) -> tuple[str, str] | None:
    """The house rule by which a round that is still being played would be over."""
    if table.finish.out and can_set("last-turn", table.rules.game):
        return "last-turn", "no"
    return ("empty-stock", "ends") if table.stock.size == 0 else None
