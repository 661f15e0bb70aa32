"""The start of a turn: a draw from the stock, or the top discard."""

from notation.cards import Card
from notation.events import Buy, Discard, Draw, Meld, Penalty, Take, Upcard
from replay.referee.checks import cards
from replay.referee.checks.stock import draw_from_stock
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.recovery import lost_buys
from replay.referee.state.pack import UNKNOWN_TOP
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import end_turn, keeps_last_card
from replay.referee.turn_order import claim_turn


def already_drew(table: Table, seat: Seat) -> Fault:
    """A turn has one draw."""
    return Fault(
        Code.ALREADY_DREW,
        f"{seat.name} picks up a second card in one turn",
        None,
        "a turn has one `draws` or `takes`; extra cards are written `draws 4s as a penalty`",
        related=[Related(table.drew, f"{seat.name} drew here", (Draw, Take))]
        if table.drew is not table.line
        else [],
    )


def _start_turn(table: Table, seat: Seat, count: int) -> bool:
    has_played = table.acted and table.acted is not table.line and table.turn == seat.name
    if has_played and keeps_last_card(table) and not seat.doubt:
        end_turn(table, seat)
    if table.turn != seat.name and not claim_turn(table, seat):
        return False
    if table.drew or count > 1:
        if not seat.excused:
            table.report(already_drew(table, seat))
        table.doubt(seat)
        table.doubt_top()
    table.drew, table.perhaps_out, seat.excused = table.line, None, False
    return True


def draw(table: Table, seat: Seat, event: Draw) -> None:
    drawn = event.cards
    if _start_turn(table, seat, len(drawn)):
        for card in drawn:
            draw_from_stock(table, seat, card)


def draw_penalty(table: Table, seat: Seat, event: Penalty) -> None:
    """At any time, and no part of a turn."""
    if keeps_last_card(table) and table.turn == seat.name and not seat.doubt:
        end_turn(table, seat)
    seat.penalty_cards += len(event.cards)
    seat.ranks = ()
    for card in event.cards:
        draw_from_stock(table, seat, card)


def take_when_down(table: Table, seat: Seat) -> Fault | None:
    """Some tables let a player who is down draw only from the stock."""
    if not seat.down or table.rules.game.take_when_down:
        return None
    return Fault(
        Code.TAKE_WHEN_DOWN,
        f"{seat.name} is down, and may not take the discard",
        "a player who is down draws from the stock",
        related=[Related(seat.down, f"{seat.name} went down here", Meld)],
        allowed_by=("take-when-down", "yes"),
    )


def take(table: Table, seat: Seat, event: Take) -> None:
    if not _start_turn(table, seat, len(event.cards)):
        return
    table.report(pick_up(table, seat, event.cards[0]) or take_when_down(table, seat))
    table.killed = table.line


def dead_discard(table: Table, seat: Seat) -> Fault | None:
    """Only the top discard is live; once it is gone, the cards under it are dead."""
    if table.pile and not table.killed:
        return None
    killer = table.killed
    was_bought = killer and any(type(event) is Buy for event in killer.events)
    return Fault(
        Code.DEAD_DISCARD,
        f"there is no live discard for {seat.name} to pick up",
        "the cards under a discard that was picked up are dead"
        if table.pile
        else "the discard pile is empty",
        related=[
            Related(killer, f"the top discard was {'bought' if was_bought else 'taken'} here", (Buy, Take))
        ],
        allowed_by=("under-card", "live") if was_bought and table.pile else None,
    )


def not_top_discard(table: Table, seat: Seat, card: Card) -> Fault:
    """Only the top discard can be picked up."""
    top, by, line = table.pile[-1]
    if top is None:
        label, message = f"{by} did not hold {card}", f"the top discard cannot be {card}"
    else:
        label, message = (
            f"the top discard is {top}",
            f"{seat.name} picks up {card}, which is not the top discard",
        )
    help = "check both cards; a card from the stock is written with `draws`"
    if any(under is card for under, _, _ in table.pile[-2:-1]):
        help = f"it is too late for {card}: a discard is dead once another lies on it"
    return Fault(
        Code.NOT_TOP_DISCARD,
        message,
        label,
        help,
        card,
        [Related(line, f"{by} discarded here" if by else "the upcard was turned here", (Discard, Upcard))],
    )


def pick_up(table: Table, seat: Seat, named: Card | None) -> Fault | None:
    """Moves the top discard to a hand, for a take or a buy."""
    dead = dead_discard(table, seat) if table.killed or not table.pile else None
    table.asks = ()
    if not table.pile:
        table.doubt(seat)
        return dead
    top, by, _ = table.pile[-1]
    discarder = table.seats[by] if by else None
    is_known = top is not None and not (discarder and discarder.doubt)
    fault = None
    if top is not None and (named is top or (named is None and is_known)):
        seat.sure.append(top)
    elif named is None:
        fault = _pick_up_unseen(table, seat, discarder)
    else:
        fault = _pick_up_other(table, seat, named, discarder)
    if table.pile[-1] is not UNKNOWN_TOP or table.pack.counted:  # in doubt, so is whatever lies under it
        table.pile.pop()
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
    seat.fresh += not options
    if seat is not discarder:
        seat.strayed += dict.fromkeys(options)
    return None


def _pick_up_other(table: Table, seat: Seat, card: Card, discarder: Seat | None) -> Fault | None:
    """The card that is named is not known to be the top discard."""
    top, _, line = table.pile[-1]
    seat.sure.append(card)
    if card not in table.pack.copies or (discarder and discarder.doubt) or not (top or discarder):
        return cards.see(table, card, seat)
    if top is None and discarder and discarder.is_candidate(card):
        table.note_named(line or table.line)
        fault = cards.identify(table, discarder, card)
        discarder.settle()
        return fault
    fault = not_top_discard(table, seat, card)
    table.doubt(seat)
    if discarder:
        discarder.forget(card)
    if table.killed and table.killed.player in table.seats:
        table.doubt(table.seats[table.killed.player])
    is_next_down = table.rules.game.under_card == "live" and card in [under[0] for under in table.pile[-2:-1]]
    if is_next_down and lost_buys.perhaps_unrecorded(table, top, list(table.seats.values())):
        table.pile.pop()
    return fault
