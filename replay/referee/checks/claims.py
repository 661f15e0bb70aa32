"""The claim to be out: `goes out`, with or without written melds."""

from collections.abc import Iterator
from contextlib import contextmanager

from notation import message as m
from notation.cards import Held
from notation.events import GoOut, Show
from notation.message import Message
from notation.words import counted
from replay.referee.checks import cards, melding, showing, unwritten
from replay.referee.codes import Code
from replay.referee.fault import Fault
from replay.referee.recovery import lost_buys
from replay.referee.state.pack import Discarded
from replay.referee.state.progress import Spot
from replay.referee.state.seat import Hand, Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import end_turn, go_out, lays_out, melds_are_unwritten, went_down_now
from replay.rules.options import OPTIONS, with_round


def going_out_cure(table: Table) -> tuple[str, str] | None:
    return with_round(OPTIONS["going-out"], table.rules, "either")


def claim(table: Table, _seat: Seat, _event: GoOut) -> None:
    table.turn.claim = table.event


def not_out(table: Table, seat: Seat) -> Fault | None:
    """`goes out` is true only of a player who has played their last card, in a way that wins."""
    rules, finish = table.rules, table.finish
    has_melded = bool(seat.offers or seat.lost_turn)
    if seat.name in (finish.out, table.doubts.perhaps_out):
        return None
    if rules.game.holds_melds and (has_melded if seat.doubt else seat.size == 0):
        return None
    fault = Fault(Code.NOT_OUT, Message(seat.who, " is not out"))
    if finish.over and not rules.game.holds_melds:
        winner = Message(m.player(finish.out), " went out")
        return fault._replace(label=winner if finish.out else "the round ended without a winner")
    if not seat.wrote_melds and (discards := _discards_to_come(table, seat)) is not None:
        return cannot_go_out(table, seat) if discards else _discard_does_not_win(table, seat)
    if not has_melded:
        return fault._replace(label=Message("it is not the end of a turn of ", seat.who, "'s"))
    if seat.size and not seat.doubt:
        lacks_the_discard = seat.size == 1 and rules.must_discard_last
        return fault._replace(
            label=Message(seat.who, f" still holds {counted(seat.size, 'card')}"),
            repair="add the last discard before `goes out`" if lacks_the_discard else None,
        )
    return _discard_does_not_win(table, seat)


def _discard_does_not_win(table: Table, seat: Seat) -> Fault:
    label = "a discard does not win: the last card must be laid off"
    return Fault(Code.NOT_OUT, Message(seat.who, " is not out"), label, allowed_by=going_out_cure(table))


def cannot_go_out(table: Table, seat: Seat) -> Fault:
    """Without written melds, a player is out if the hand could have been played."""
    rules = table.rules
    too_soon = (
        rules.game.goes_down
        and rules.game.lay_off == "next-turn"
        and (not seat.down or went_down_now(table, seat))
    )
    return Fault(
        Code.NOT_OUT,
        Message(seat.who, " is not out"),
        "these cards cannot all be melded"
        if rules.game.holds_melds
        else "these cards cannot all be played in this turn",
        reason="laying off starts in the turn after going down" if too_soon else None,
        repair=f"if the contract was laid earlier, add `{seat.name} goes down` there"
        if too_soon and not seat.down
        else Message("check the cards that ", seat.who, " was dealt and picked up"),
        related=cards.with_the_hand(seat),
    )


def _discards_to_come(table: Table, seat: Seat) -> tuple[int, ...] | None:
    """How many discards may still belong to a claim. `None` if it is not this player's moment for one."""
    rules, turn = table.rules, table.turn
    if rules.game.holds_melds and (seat.had_last_turn or lays_out(table, seat)):
        return (0,)
    if turn.player == seat.name and turn.drew:
        return (*(() if rules.must_discard_last else (0,)), *((1,) if rules.discard_wins else ()))
    has_just_played = turn.passed and turn.passed.player == seat.name and not turn.drew
    if not has_just_played or (table.finish.over and not table.finish.ran_out):
        return None
    return (0,) if rules.discard_wins else ()


def _goes_out_unwritten(table: Table, seat: Seat) -> bool:
    """Takes a claim without melds at its word, if the hand can do it."""
    turn, finish = table.turn, table.finish
    if seat.wrote_melds or seat.claim or seat.name == finish.out:
        return False
    if (
        not (discards := _discards_to_come(table, seat))
        or (melds := unwritten.way_out(table, seat, discards)) is None
    ):
        return False
    seat.claim, seat.claimed_with = table.line, seat.cards()
    lacks_a_discard = table.rules.game.holds_melds and turn.player == seat.name and turn.drew
    if lacks_a_discard:
        _discard_unseen(table, seat)
    unwritten.empty_the_hand(table, seat, melds)
    if finish.ran_out and turn.passed and turn.passed.player == seat.name:
        finish.out = finish.out or seat.name
    if not finish.over:
        go_out(table, seat)
    if lacks_a_discard and not finish.over:
        end_turn(table, seat)
    return True


def _discard_unseen(table: Table, seat: Seat) -> None:
    """The last discard may follow on the next line, or never be written."""
    if _needs_no_discard(table, seat):
        table.pack.lose_sight_of([*seat.sure, *seat.maybe, *(top.card for top in table.pile.cards[-1:])])
        table.doubt_top()
    else:
        table.pile.put(Discarded(None, seat.name, table.line))
    seat.lose_unseen()


def _needs_no_discard(table: Table, seat: Seat) -> bool:
    return not table.rules.must_discard_last and unwritten.way_out(table, seat, [0]) is not None


def allow_for_no_discard(table: Table) -> None:
    """Where no melds are written, a last turn that has drawn may be over already, if every card melds."""
    seat = table.seats.get(table.turn.player or "")
    is_open = seat and table.turn.drew is table.line and melds_are_unwritten(table, seat)
    if seat and is_open and _needs_no_discard(table, seat):
        table.pack.lose_sight_of(top.card for top in table.pile.cards[-1:])
        seat.excused = True


@contextmanager
def _with_the_claimed_hand(table: Table, seat: Seat, hand: Hand) -> Iterator[None]:
    """A later line says more of the hand that went out, which must then still be able to."""
    seat.take_up(hand)
    yield
    if unwritten.way_out(table, seat, [0]) is None:
        table.report(cannot_go_out(table, seat))
    seat.claimed_with = seat.cards()
    seat.sure, seat.unknown = [], 0


def name_the_last_discard(table: Table, seat: Seat, card: Held) -> bool:
    """For a discard on the line after its claim. Says whether it is that."""
    hand, top = seat.claimed_with, table.pile.cards[-1:]
    if not (hand and table.history[-2:-1] == [seat.claim] and top and top[0].card is None):
        return False
    if hand.size <= table.rules.deal + seat.penalty_cards:
        return False
    with _with_the_claimed_hand(table, seat, hand):
        table.report(cards.play(table, seat, card))
    table.pile.cards[-1] = Discarded(card, seat.name, table.line)
    table.doubts.note_named(seat.claim or table.line)
    return True


def show(table: Table, seat: Seat, event: Show) -> None:
    """Without written melds, a claim on the same line comes first, and its hand may be shown."""
    if not seat.wrote_melds and GoOut in (kinds := [*map(type, table.line.events)]):
        judge_claim(table, seat, kinds.index(GoOut))
    hand = seat.claimed_with
    if not (hand and event.cards and table.rules.game.holds_melds):
        showing.show(table, seat, event)
        return
    with _with_the_claimed_hand(table, seat, hand):
        if seat.size == len(event.cards) + 1 > table.rules.deal:
            seat.lose_unseen()
        showing.reveal(table, seat, event.cards)
    seat.shown = table.line


def judge_claim(table: Table, seat: Seat, event: int) -> None:
    """A claim is judged at the end of its line."""
    if _goes_out_unwritten(table, seat):
        return
    fault = not_out(table, seat)
    if fault is None:
        is_out = True
    elif any(melding.has_fault(table, seat, code) for code in (Code.EARLY_MELD, Code.LAST_CARD)):
        return
    else:
        table.report(fault, Spot(table.line, event))
        is_out = bool(table.recovery.choose())
        if is_out and seat.size:
            lost_buys.perhaps_misnamed(table, seat, seat.size)
            table.doubt(seat)
            seat.lost_turn = True
    if is_out and not table.finish.over:
        seat.excused = table.turn.player == seat.name
        go_out(table, seat)


def may_have_melded_the_rest(table: Table, seat: Seat) -> bool:
    """Whether the cards that a discard seems to leave may lie in melds that are not written."""
    if seat.wrote_melds:
        return False
    if melds_are_unwritten(table, seat) or table.is_followed_by(GoOut) or table.turn.claim is not None:
        return True
    is_known = table.rules.game.holds_melds and not seat.unknown
    return is_known and unwritten.way_out(table, seat, [0]) is not None
