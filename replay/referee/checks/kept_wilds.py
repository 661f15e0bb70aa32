"""Wilds at the end of a turn: one that may not be discarded, and one that had to be played."""

from notation import message as m
from notation.cards import Held, may_be
from notation.events import Event, Swap, cards_played
from notation.message import Message
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table

_AT_ONCE = "it must be melded or laid off in this turn"


def _holds_a_natural(table: Table, seat: Seat) -> bool:
    rules, spare = table.rules, table.pack.spare()
    unseen = min(seat.fresh, sum(max(spare[card], 0) for card in rules.wilds))
    could_be_wild = unseen + sum(map(rules.is_wild, (*seat.maybe, *seat.strayed)))
    return seat.unknown > could_be_wild or not all(map(rules.is_wild, seat.sure))


def wild_discard(table: Table, seat: Seat, card: Held) -> Fault | None:
    """Under `discard-wild: no`, a wild is discarded only from a hand of wilds. The card has left the hand."""
    rules = table.rules
    if rules.game.discard_wild or not rules.is_wild(card) or seat.doubt or not _holds_a_natural(table, seat):
        return None
    return Fault(
        Code.WILD_DISCARD,
        Message(seat.who, " discards ", m.card(card), ", which is wild"),
        "a wild may be discarded only if the hand holds nothing else",
        allowed_by=("discard-wild", "yes"),
    )


def note_wilds_played(table: Table, event: Event) -> None:
    """Each card that may be a wild which a swap has won in this turn is taken for it."""
    if not table.turn.won:
        return
    won = list(table.turn.won)
    for card in sorted(cards_played(event), key=lambda card: card is None):
        alike = [wild for wild in won if may_be(wild, card) and (card is None or table.rules.is_wild(card))]
        if alike:
            won.remove(card if card in alike else alike[0])
    table.turn.won = tuple(won)


def unplayed_wild(table: Table, seat: Seat) -> Fault | None:
    """Under `swapped-wild: at-once`, a wild that a swap wins goes back on the table in that turn."""
    if not table.turn.won or seat.doubt:
        return None
    lines = (line for line in reversed(table.history[-50:]) if Swap in map(type, line.events))
    swap = next(lines, table.line)
    return Fault(
        Code.UNPLAYED_WILD,
        Message(
            seat.who, " ends the turn without playing the ", table.turn.won[0] or "wild", " that the swap won"
        ),
        _AT_ONCE,
        related=[] if swap is table.line else [Related(swap, "it was won here", Swap)],
        allowed_by=("swapped-wild", "keep"),
    )


def unplayable_wild(seat: Seat) -> Fault:
    """For a game that is judged move by move, in which the turn could then not be ended."""
    message = Message(seat.who, " could not play the wild that the swap wins")
    return Fault(Code.UNPLAYED_WILD, message, _AT_ONCE, allowed_by=("swapped-wild", "keep"))
