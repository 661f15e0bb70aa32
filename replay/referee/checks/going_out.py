"""The end of a turn, and the end of a hand: discards, the last card and the claim to be out."""

from notation.events import Discard, GoOut, LayOff, Meld, Stalemate
from notation.words import counted
from replay.referee.checks import cards, laying_off, melding
from replay.referee.codes import Code
from replay.referee.fault import Fault
from replay.referee.recovery import lost_buys
from replay.referee.state.seat import Seat
from replay.referee.state.table import Spot, Table
from replay.referee.state.turns import end_round, end_turn, go_out
from replay.referee.turn_order import may_play_cards, round_over
from replay.rules.options import OPTIONS, with_round


def going_out_cure(table: Table) -> tuple[str, str] | None:
    return with_round(OPTIONS["going-out"], table.rules, "either")


def no_discard_left(table: Table, seat: Seat) -> Fault | None:
    """Where going out takes a discard, a card must be left for it."""
    if table.rules.going_out != "discard":
        return None
    help = "leave one card out, and discard it"
    message = f"{seat.name} plays every card, and has none left to discard"
    return Fault(Code.NO_DISCARD_LEFT, message, None, help, allowed_by=going_out_cure(table))


def last_card(table: Table, seat: Seat) -> Fault | None:
    """Under `going-out: keep-last` the last card is never discarded."""
    if table.rules.going_out != "keep-last":
        return None
    label = "the last card must be laid off; until it can be, the turn just ends"
    return Fault(
        Code.LAST_CARD, f"{seat.name} discards the last card", label, allowed_by=going_out_cure(table)
    )


def meld(table: Table, seat: Seat, event: Meld) -> None:
    if melding.lay_melds(table, seat, event):
        _after_playing_cards(table, seat)


def lay_off(table: Table, seat: Seat, event: LayOff) -> None:
    if laying_off.lay_off(table, seat, event):
        _after_playing_cards(table, seat)


def _after_playing_cards(table: Table, seat: Seat) -> None:
    if seat.doubt:
        if table.rules.contract and table.rules.going_out != "discard":
            table.perhaps_out = seat.name
    elif seat.size == 0:
        if table.melded:
            melding.close_melding(table, seat, 0)
        if table.report(no_discard_left(table, seat)):
            seat.excused = True
            if table.recovery.choose():  # a card too many was written, and a discard follows
                table.doubt(seat)
                return
        go_out(table, seat)


def discard(table: Table, seat: Seat, event: Discard) -> None:
    if (table.turn != seat.name or not table.drew) and not may_play_cards(table, seat):
        return
    card = event.cards[-1]
    if len(event.cards) > 1:
        message = f"{seat.name} discards {len(event.cards)} cards"
        table.report(Fault(Code.OUT_OF_TURN, message, "the first discard ends the turn", "discard one card"))
        table.doubt(seat)
    if fault := cards.play(table, seat, card):
        table.report(fault)
    table.pile.append((card, seat.name, table.line))
    table.killed, table.asks = None, ()
    if table.melded or seat.doubt or not (seat.sure or seat.unknown):
        _after_discard(table, seat)
    if not table.over:
        end_turn(table, seat)


def _after_discard(table: Table, seat: Seat) -> None:
    rules = table.rules
    early = table.melded and melding.close_melding(table, seat, seat.size + bool(rules.contract))
    discard_wins = rules.going_out in ("discard", "either")
    if early:
        if table.recovery.choose():  # cards were left out of the written melds
            table.doubt(seat)
            go_out(table, seat)
    elif seat.doubt and rules.contract:
        table.perhaps_out = seat.name if discard_wins and (seat.down or seat.lost_turn) else None
    elif seat.doubt:
        if table.melded:
            go_out(table, seat)
    elif seat.size == 0 and (
        discard_wins or (table.report(last_card(table, seat)) and table.recovery.choose())
    ):
        go_out(table, seat)


def claim(table: Table, _seat: Seat, _event: GoOut) -> None:
    table.claim = table.event


def not_out(table: Table, seat: Seat) -> Fault | None:
    """`goes out` is true only of a player who has played their last card, in a way that wins."""
    rules = table.rules
    has_melded = bool(seat.offers or seat.lost_turn)
    if seat.name in (table.out, table.perhaps_out):
        return None
    if not rules.contract and (has_melded if seat.doubt else seat.size == 0):
        return None
    help, cure = None, None
    if table.over and rules.contract:
        label = f"{table.out} went out" if table.out else "the round ended without a winner"
    elif not has_melded:
        label, help = (
            f"{seat.name} has laid no melds",
            "write the melds too; `?` will do for cards that were not seen",
        )
    elif seat.size and not seat.doubt:
        label = f"{seat.name} still holds {counted(seat.size, 'card')}"
        help = (
            "add the last discard before `goes out`"
            if seat.size == 1 and rules.going_out == "discard"
            else None
        )
    else:
        label, cure = "a discard does not win: the last card must be laid off", going_out_cure(table)
    return Fault(Code.NOT_OUT, f"{seat.name} is not out", label, help, allowed_by=cure)


def judge_claim(table: Table, seat: Seat, event: int) -> None:
    """A claim is judged at the end of its line."""
    fault = not_out(table, seat)
    if fault is None:
        is_out = True
    elif any(melding.has_fault(table, seat, code) for code in (Code.EARLY_MELD, Code.LAST_CARD)):
        return
    else:
        is_out = table.report(fault, Spot(table.line, event)) and bool(table.recovery.choose())
        if is_out and seat.size:
            lost_buys.perhaps_misnamed(table, seat, seat.size)
            table.doubt(seat)
            seat.lost_turn = True
    if is_out and not table.over:
        seat.excused = table.turn == seat.name
        go_out(table, seat)


def no_stalemate(table: Table) -> Fault | None:
    """Only a round with a contract can be given up."""
    if table.rules.contract:
        return None
    message = f"a round of {table.rules.game.title} cannot end in a stalemate"
    return Fault(Code.NOT_ALLOWED, message, "it goes on until somebody goes out")


def stalemate(table: Table, _: Stalemate) -> None:
    if not table.report(round_over(table, "a stalemate is called") if table.over else None):
        table.report(no_stalemate(table))
        table.stalemate = True
        end_round(table)
