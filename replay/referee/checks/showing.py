"""Holding a whole hand against the record: `shows` and `holds`."""

from notation import message as m
from notation.cards import Card, Held, Known, Rank, less, may_be, wholly_seen
from notation.events import Deal, Hold, Show
from notation.message import Message
from notation.words import counted
from replay.referee.checks import cards
from replay.referee.checks.out_of_turn import ended_sooner
from replay.referee.checks.unwritten import lay_all_but
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.recovery import lost_buys
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import end_round, in_turn, may_be_over, melds_are_unwritten


def _wrong_hand(seat: Seat, message: Message, part: Card | Rank | None = None) -> Fault:
    return Fault(
        Code.WRONG_HAND,
        message,
        Message("by the log, ", seat.who, " holds ", cards.in_hand(seat)),
        repair=Message("check these cards, and ", seat.who, "'s moves in this round"),
        part=part,
        related=[
            Related(seat.shown, "the hand was shown here", Show)
            if seat.shown
            else Related(seat.dealt, "the hand was dealt here", Deal)
        ],
    )


def _beyond(sure: list[Known], shown: tuple[Held, ...]) -> tuple[list[Known], list[Known]]:
    """Pairs the shown cards with the known ones: the shown that are new, and the known that are not shown."""
    missing, new = list(sure), []
    for card in sorted(filter(None, shown), key=lambda card: isinstance(card, Rank)):
        if same := [known for known in missing if may_be(known, card)]:
            missing.remove(min(same, key=lambda known: isinstance(known, Rank)))
        else:
            new.append(card)
    return new, missing


def wrong_hand(seat: Seat, shown: tuple[Held, ...]) -> Fault | None:
    """The cards must be the hand: as many, with all that it is known to hold, and nothing it cannot."""
    if len(shown) != seat.size:
        return _wrong_hand(
            seat, Message(seat.who, f" has {counted(seat.size, 'card')} in hand, not {len(shown)}")
        )
    _, missing = _beyond(seat.sure, shown)
    strangers, _ = _beyond(seat.sure + seat.maybe + seat.strayed, shown)
    if len(missing) > shown.count(None):
        instead = (
            Message(", not ", m.cards(strangers))
            if strangers and not seat.unknown
            else ", which is missing here"
        )
        return _wrong_hand(
            seat, Message(seat.who, " holds ", m.cards(missing), instead), next(iter(strangers), None)
        )
    if len(strangers) > seat.fresh:
        return _wrong_hand(seat, Message(seat.who, " cannot hold ", m.cards(strangers)), strangers[0])
    return None


def _learn(table: Table, seat: Seat, shown: tuple[Held, ...]) -> None:
    for card in less(wholly_seen(shown), wholly_seen(seat.sure)):
        table.report(cards.find(table, seat, card))
        seat.sure.append(card)
    new, _ = _beyond(seat.sure, shown)
    for half in new:
        is_fresh = not any(may_be(held, half) for held in (*seat.maybe, *seat.strayed))
        seat.unknown, seat.fresh = seat.unknown - 1, seat.fresh - is_fresh
        seat.sure.append(half)
        table.pack.has_halves = True


def _are_the_same(sure: list[Known], shown: tuple[Held, ...]) -> bool:
    different = {*sure}
    if len(sure) != len(shown) or different != {*shown}:
        return False
    return len(different) == len(sure) or sorted(sure) == sorted(filter(None, shown))


def reveal(table: Table, seat: Seat, shown: tuple[Held, ...]) -> None:
    """Checks a whole hand and learns its cards."""
    if not (seat.unknown or seat.doubt) and _are_the_same(seat.sure, shown):
        return
    if foreign := next((card for card in shown if cards.is_foreign(table, card)), None):
        table.report(cards.see(table, foreign, seat))
    fault = None if seat.doubt else wrong_hand(seat, shown)
    if fault:
        table.report(fault)
        lost_buys.perhaps_misnamed(table, seat, seat.size - len(shown))
    if fault or seat.doubt:
        table.doubt(seat)
    else:
        _learn(table, seat, shown)


def hold(table: Table, seat: Seat, event: Hold) -> None:
    reveal(table, seat, event.cards)
    seat.held = table.line


def shown_too_soon(table: Table, seat: Seat) -> Fault | None:
    """`shows` is for a hand whose play is over."""
    if seat.done or may_be_over(table) or (table.finish.out and seat.excused):
        return None
    return Fault(
        Code.MISPLACED,
        Message(seat.who, " shows the cards left, but still has to play"),
        Message(
            "it is ",
            m.joined(map(m.player, in_turn(table)), " or "),
            "'s turn",
            "" if table.finish.out else ", and nobody has gone out",
        ),
        repair="add the moves that are missing; a hand in the middle of a round is written with `holds`",
        allowed_by=ended_sooner(table),
    )


def show(table: Table, seat: Seat, event: Show) -> None:
    if table.report(shown_too_soon(table, seat)):
        if table.recovery.choose():  # the round did end, and its last moves are missing
            table.doubt(*(other for other in table.seats.values() if not other.done))
            end_round(table)
        return
    has_melded_some = len(event.cards) < seat.size and not seat.doubt and melds_are_unwritten(table, seat)
    if has_melded_some and table.report(lay_all_but(table, seat, event.cards)):
        table.doubt(seat)
    reveal(table, seat, event.cards)
    seat.shown = table.line
