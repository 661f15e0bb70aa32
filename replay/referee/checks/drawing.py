"""The start of a turn: a draw from the stock, or the top discard."""

from notation import message as m
from notation.cards import Card, Held, Known, Rank, may_be
from notation.events import Buy, Discard, Draw, GoDown, Meld, Penalty, Take, Upcard
from notation.message import Message
from replay.referee.checks import cards
from replay.referee.checks.out_of_turn import claim_turn
from replay.referee.checks.stock import draw_from_stock
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.recovery import lost_buys
from replay.referee.state.pack import UNKNOWN_TOP
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import end_turn, end_with_the_stock, keeps_last_card


def already_drew(table: Table, seat: Seat) -> Fault:
    """A turn has one draw."""
    return Fault(
        Code.ALREADY_DREW,
        Message(seat.who, " picks up a second card in one turn"),
        repair="a turn has one `draws` or `takes`; extra cards are written `draws 4s as a penalty`",
        related=[Related(table.turn.drew, f"{seat.name} drew here", (Draw, Take))]
        if table.turn.drew is not table.line
        else [],
    )


def _end_without_a_discard(table: Table, seat: Seat) -> None:
    if keeps_last_card(table) and not seat.doubt:
        end_turn(table, seat)


def _start_turn(table: Table, seat: Seat, count: int) -> bool:
    """Checks the turn for a draw or a take of so many cards. Says whether the move is to be played."""
    turn = table.turn
    if turn.acted and turn.acted is not table.line and turn.player == seat.name:
        _end_without_a_discard(table, seat)
    if turn.player != seat.name and not claim_turn(table, seat):
        return False
    if turn.drew or count > 1:
        if not seat.excused:
            table.report(already_drew(table, seat))
        table.doubt(seat)
        table.doubt_top()
    turn.drew = turn.started = table.line
    table.doubts.perhaps_out, seat.excused = None, False
    return True


def draw(table: Table, seat: Seat, event: Draw) -> None:
    drawn = event.cards
    if _start_turn(table, seat, len(drawn)):
        for card in drawn:
            draw_from_stock(table, seat, card)


def draw_penalty(table: Table, seat: Seat, event: Penalty) -> None:
    """At any time, and no part of a turn."""
    if table.turn.player == seat.name:
        _end_without_a_discard(table, seat)
    seat.penalty_cards += len(event.cards)
    for card in event.cards:
        draw_from_stock(table, seat, card)
    if table.stock.size == 0:
        end_with_the_stock(table)


def take_when_down(table: Table, seat: Seat) -> Fault | None:
    """Some tables let a player who is down draw only from the stock."""
    if not seat.down or table.rules.game.take_when_down:
        return None
    return Fault(
        Code.TAKE_WHEN_DOWN,
        Message(seat.who, " is down, and may not take the discard"),
        "a player who is down draws from the stock",
        related=[Related(seat.down, f"{seat.name} went down here", (Meld, GoDown))],
        allowed_by=("take-when-down", "yes"),
    )


def take(table: Table, seat: Seat, event: Take) -> None:
    if not _start_turn(table, seat, len(event.cards)):
        return
    table.report(pick_up(table, seat, event.cards[0]) or take_when_down(table, seat))
    table.pile.killed = table.line


def dead_discard(table: Table, seat: Seat) -> Fault | None:
    """Only the top discard is live; once it is gone, the cards under it are dead."""
    if table.pile.cards and not table.pile.killed:
        return None
    killer = table.pile.killed
    was_bought = killer and any(type(event) is Buy for event in killer.events)
    cure = ("under-card", "live") if was_bought and table.pile.cards else None
    return Fault(
        Code.DEAD_DISCARD,
        Message("there is no live discard for ", seat.who, " to pick up"),
        "the cards under a discard that was picked up are dead"
        if table.pile.cards
        else "the discard pile is empty",
        related=[
            Related(killer, f"the top discard was {'bought' if was_bought else 'taken'} here", (Buy, Take))
        ],
        allowed_by=cure if table.rules.game.upcard or table.turn.passed else ("upcard", "yes"),
    )


def not_top_discard(table: Table, seat: Seat, card: Known) -> Fault:
    """Only the top discard can be picked up."""
    top = table.pile.cards[-1]
    if may_be(top.card, card):
        message = Message("the top discard cannot be ", m.card(card))
        label = Message(m.player(top.by), " did not hold ", m.card(card))
    else:
        message = Message(seat.who, " picks up ", m.card(card), ", which is not the top discard")
        label = Message("the top discard is ", m.card(top.card))
    source = f"{top.by} discarded here" if top.by else "the upcard was turned here"
    fault = Fault(
        Code.NOT_TOP_DISCARD,
        message,
        label,
        part=card,
        related=[Related(top.line, source, (Discard, Upcard))],
    )
    if table.pile.is_second(card):
        return fault._replace(
            reason=Message("it is too late for ", card, ": a discard is dead once another lies on it")
        )
    return fault._replace(repair="check both cards; a card from the stock is written with `draws`")


def pick_up(table: Table, seat: Seat, named: Held) -> Fault | None:
    """Moves the top discard to a hand, for a take or a buy."""
    pile = table.pile
    dead = dead_discard(table, seat) if pile.killed or not pile.cards else None
    pile.asks = ()
    if not pile.cards:
        table.doubt(seat)
        return dead
    top, by = pile.cards[-1].card, pile.cards[-1].by
    discarder = table.seats[by] if by else None
    is_known = top is not None and not (discarder and discarder.doubt)
    fault = None
    if type(top) is Card and (named is top or (is_known and may_be(named, top))):
        seat.sure.append(top)
    elif named is None and is_known and top:
        fault = _pick_up_other(table, seat, top, discarder)
    elif named is None:
        fault = _pick_up_unseen(table, seat, discarder)
    else:
        fault = _pick_up_other(table, seat, named, discarder)
    if pile.cards[-1] is not UNKNOWN_TOP or table.pack.counted:  # in doubt, so is whatever lies under it
        pile.cards.pop()
    return dead or fault


def _pick_up_unseen(table: Table, seat: Seat, discarder: Seat | None) -> Fault | None:
    """Where every card that the discarder could have let go is known, this is one of them."""
    table.note_unseen()
    options = (
        [*discarder.maybe, *discarder.strayed]
        if discarder and not (discarder.fresh or discarder.doubt)
        else []
    )
    if len(set(options)) == 1:
        return _pick_up_other(table, seat, options[0], discarder)
    if discarder:
        cards.stray(table, discarder)
        seat.recycled = True
    seat.unknown += 1
    if not options:
        seat.fresh += 1
    if seat is not discarder:
        seat.strayed += dict.fromkeys(options)
    return None


def _pick_up_other(table: Table, seat: Seat, card: Known, discarder: Seat | None) -> Fault | None:
    """The card that is named is not known to be the top discard."""
    top, line = table.pile.cards[-1].card, table.pile.cards[-1].line
    seat.sure.append(card)
    if (
        cards.is_foreign(table, card)
        or (discarder and discarder.doubt)
        or (may_be(top, card) and not discarder)
    ):
        return cards.see(table, card, seat)
    if may_be(top, card) and discarder and discarder.is_candidate(card):
        if isinstance(card, Rank):
            cards.stray(table, discarder)
            return cards.see(table, card, seat)
        table.doubts.note_named(line or table.line)
        fault = cards.identify(table, discarder, card)
        discarder.settle()
        return fault
    fault = not_top_discard(table, seat, card)
    table.doubt(seat)
    if discarder:
        discarder.forget(card)
    if table.pile.killed and table.pile.killed.player in table.seats:
        table.doubt(table.seats[table.pile.killed.player])
    is_next_down = table.rules.game.under_card == "live" and table.pile.is_second(card)
    if is_next_down and lost_buys.perhaps_unrecorded(table, top, list(table.seats.values())):
        table.pile.cards.pop()
    return fault
