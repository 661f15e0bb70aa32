"""The end of a turn, and the end of a hand: discards and the last card."""

from notation.cards import Held, Rank
from notation.events import Discard, GoDown, LayOff, Meld, Stalemate
from notation.message import Message
from replay.referee.checks import cards, going_down, laying_off, melding
from replay.referee.checks.claims import going_out_cure, may_have_melded_the_rest, name_the_last_discard
from replay.referee.checks.kept_wilds import note_wilds_played, unplayed_wild, wild_discard
from replay.referee.checks.out_of_turn import may_play_cards, round_over
from replay.referee.codes import Code
from replay.referee.fault import Fault
from replay.referee.state.pack import Discarded
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import end_round, end_turn, end_with_the_stock, go_out, may_have_run_out


def no_discard_left(table: Table, seat: Seat) -> Fault | None:
    """Where going out takes a discard, a card must be left for it."""
    if not table.rules.must_discard_last or table.finish.over:
        return None
    return Fault(
        Code.NO_DISCARD_LEFT,
        Message(seat.who, " plays every card, and has none left to discard"),
        reason="leave one card out, and discard it",
        allowed_by=going_out_cure(table),
    )


def last_card(table: Table, seat: Seat) -> Fault | None:
    """Under `going-out: keep-last` the last card is never discarded."""
    if not table.rules.keeps_last_card:
        return None
    return Fault(
        Code.LAST_CARD,
        Message(seat.who, " discards the last card"),
        "the last card must be laid off; until it can be, the turn just ends",
        allowed_by=going_out_cure(table),
    )


def meld(table: Table, seat: Seat, event: Meld) -> None:
    if melding.lay_melds(table, seat, event):
        note_wilds_played(table, event)
        _after_playing_cards(table, seat)


def lay_off(table: Table, seat: Seat, event: LayOff) -> None:
    if laying_off.lay_off(table, seat, event):
        note_wilds_played(table, event)
        _after_playing_cards(table, seat)


def go_down(table: Table, seat: Seat, event: GoDown) -> None:
    if going_down.go_down(table, seat, event):
        _after_playing_cards(table, seat)


def _after_playing_cards(table: Table, seat: Seat) -> None:
    if table.finish.over:  # the hand is laid out after the end
        return
    if seat.doubt:
        if table.rules.must_discard_last:
            return
        if table.rules.game.last_turn:
            seat.excused = True
            go_out(table, seat)
        else:
            table.doubts.perhaps_out = seat.name
    elif seat.size == 0:
        if table.turn.melded:
            melding.close_melding(table, seat, 0)
        if table.report(no_discard_left(table, seat)):
            seat.excused = True
            if table.recovery.choose():  # a card too many was written, and a discard follows
                table.doubt(seat)
                return
        go_out(table, seat)
        if not (table.finish.over or seat.excused):
            end_turn(table, seat)


def two_discards(seat: Seat, event: Discard) -> Fault:
    """A turn has one discard."""
    message = Message(seat.who, f" discards {len(event.cards)} cards")
    return Fault(Code.OUT_OF_TURN, message, "the first discard ends the turn", "discard one card")


def discard(table: Table, seat: Seat, event: Discard) -> None:
    turn, discarded = table.turn, event.cards
    card = discarded[-1]
    if turn.player != seat.name or not turn.drew:
        is_done = name_the_last_discard(table, seat, card) or not may_play_cards(table, seat)
        if is_done:
            return
    if type(card) is Rank:
        card = seat.as_held(card)
    if len(discarded) > 1:
        table.report(two_discards(seat, event))
        table.doubt(seat)
    if fault := cards.play(table, seat, card):
        table.report(fault)
    if turn.won or turn.melded or not table.rules.discard_wild:
        _check_what_is_kept(table, seat, card)
    table.pile.put(Discarded(card, seat.name, table.line))
    if turn.melded or seat.doubt or not (seat.sure or seat.unknown):
        _after_discard(table, seat)
    if not table.finish.over:
        end_turn(table, seat)


def _check_what_is_kept(table: Table, seat: Seat, discard: Held) -> None:
    melded = table.turn.melded
    if (
        melded
        and table.rules.game.spare_card == "must-go"
        and not melding.has_fault(table, seat, Code.SPARE_CARD)
    ):
        fault = melding.keeps_a_spare_card(table, seat, [*seat.sure, discard])
        table.report(fault, melded if melded.line is table.line else None)
    fault = unplayed_wild(table, seat) or wild_discard(table, seat, discard)
    if fault and not may_have_melded_the_rest(table, seat):
        table.report(fault)


def _after_discard(table: Table, seat: Seat) -> None:
    rules, held = table.rules, seat.size + 1
    was_early = melding.close_melding(table, seat, held) if table.turn.melded else False
    if was_early:
        if table.recovery.choose():  # cards were left out of the written melds
            table.doubt(seat)
            go_out(table, seat)
    elif seat.doubt and rules.game.holds_melds:
        if table.turn.melded:
            go_out(table, seat)
    elif seat.doubt:
        could_be_out = rules.discard_wins and (seat.down or seat.lost_turn)
        table.doubts.perhaps_out = seat.name if could_be_out else None
    elif seat.size == 0:
        _after_the_last_card(table, seat)


def _after_the_last_card(table: Table, seat: Seat) -> None:
    fault = last_card(table, seat)
    table.report(fault)
    if table.rules.discard_wins or (fault and table.recovery.choose()):  # the table may have let it win
        go_out(table, seat)


def no_stalemate(table: Table) -> Fault | None:
    """Not every game lets the table give a round up."""
    if table.rules.game.stalemates:
        return None
    message = f"a round of {table.rules.game.title} cannot end in a stalemate"
    return Fault(Code.NOT_ALLOWED, message, "it goes on until somebody goes out")


def stalemate(table: Table, _: Stalemate) -> None:
    if table.finish.ran_out or may_have_run_out(table):  # it only says that the stock has ended the round
        end_with_the_stock(table)
        return
    if not table.report(round_over(table, "a stalemate is called") if table.finish.over else None):
        table.report(no_stalemate(table))
        table.finish.stalemate = True
        end_round(table)
