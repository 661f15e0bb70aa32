"""Playing on the melds that are on the table: lay-offs and swaps."""

from notation.cards import Card, Held, Laid, physical, wholly_seen
from notation.events import GoDown, LayOff, Meld, Swap
from notation.message import Message
from replay.referee.checks import cards
from replay.referee.checks.kept_wilds import note_wilds_played
from replay.referee.checks.melding import close_melding
from replay.referee.checks.misfits import does_not_fit
from replay.referee.checks.out_of_turn import may_lay_cards, may_play_cards
from replay.referee.checks.unnamed import play_fitting
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.recovery.lost_turns import lose_turn
from replay.referee.state.layout import Layout
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import went_down_now
from replay.rules.options import can_set

_MOST_WON = 100


def no_laying_off(table: Table, seat: Seat) -> Fault | None:
    """Whether cards may be laid off at all, or only in the last turns."""
    game = table.rules.game
    if game.lay_off == "never":
        cure = "next-turn" if not game.holds_melds else "last-turn" if table.finish.out else None
        return Fault(
            Code.NOT_ALLOWED,
            Message(seat.who, " lays off, but these rules have no laying off"),
            "nobody plays on a meld once it is laid",
            allowed_by=("lay-off", cure) if cure else None,
        )
    if game.lay_off == "last-turn" and not (table.finish.out or table.finish.over):
        message = Message(seat.who, " lays off before anybody has gone out")
        return Fault(Code.NOT_ALLOWED, message, "cards may be laid off only in the last turn")
    return None


def not_down(table: Table, seat: Seat) -> Fault | None:
    """Only a player who is down lays off."""
    if seat.down or seat.lost_turn or not table.rules.game.goes_down:
        return None
    return Fault(
        Code.NOT_DOWN,
        Message(seat.who, " lays off before melding the contract"),
        repair=Message("if ", seat.who, " melded earlier, add that to the log"),
    )


def too_soon(table: Table, seat: Seat) -> Fault | None:
    """Laying off starts in the turn after the contract."""
    if not (table.turn.melded and went_down_now(table, seat)) or table.rules.lays_off_at_once:
        return None
    return Fault(
        Code.TOO_SOON,
        Message(seat.who, " lays off in the same turn as melding the contract"),
        Message("laying off starts with ", seat.who, "'s next turn"),
        related=[]
        if seat.down is table.line
        else [Related(seat.down, f"{seat.name} went down here", (Meld, GoDown))],
        allowed_by=("lay-off", "same-turn"),
    )


def _may_be_unrecorded(table: Table, event: LayOff | Swap) -> bool:
    """Whether the target may be a meld that is missing from the record."""
    owners = table.seats.values() if event.on is None else [table.seats.get(event.on)]
    return any(seat and seat.lost_turn and not seat.down for seat in owners)


def _settle(table: Table, seat: Seat, event: LayOff | Swap, fits: bool, targets: list[int]) -> None:
    """After a card that does not fit, every meld accepts anything."""
    if not fits and not _may_be_unrecorded(table, event):
        table.report(does_not_fit(table, event, targets))
        table.layout.doubt(targets[:1], event.cards if isinstance(event, LayOff) else ())
        table.layout.doubt(table.layout.of(None))
        if table.recovery.choose():
            table.doubt(seat)
    table.turn.acted = table.line


def lay_off(table: Table, seat: Seat, event: LayOff) -> bool:
    """Says whether it was played."""
    if not may_lay_cards(table, seat):
        return False
    if table.turn.melded and table.rules.game.goes_down and not seat.down and not table.is_followed_by(Meld):
        close_melding(table, seat, 0)
    early = not_down(table, seat)
    table.report(no_laying_off(table, seat) or early or too_soon(table, seat))
    if early and table.recovery.far_fetched():
        lose_turn(table, seat)
    layout, targets = table.layout, table.layout.of(event.on, event.meld)
    laid, fault = play_fitting(table, seat, event.cards, lambda some: layout.copy().lay_off(some, targets))
    if table.report(fault):
        layout.doubt(targets)
    _settle(table, seat, event, layout.lay_off(laid, targets), targets)
    return True


def no_swapping(table: Table, seat: Seat) -> Fault | None:
    """Whether wilds may be swapped, and by whom."""
    game = table.rules.game
    if game.wild_swap == "never":
        message = Message(seat.who, " swaps, but these rules have no swapping")
        cure = ("wild-swap", "any") if can_set("wild-swap", game) else None
        return Fault(Code.NOT_ALLOWED, message, "a wild stays in its meld", allowed_by=cure)
    if game.swap_when == "down" and not (seat.down or seat.lost_turn):
        message = Message(seat.who, " swaps before melding the contract")
        return Fault(
            Code.NOT_DOWN, message, "only a player who is down may swap", allowed_by=("swap-when", "always")
        )
    if game.swap_when == "not-down" and seat.down:
        return Fault(
            Code.ALREADY_DOWN,
            Message(seat.who, " is already down, and may no longer swap"),
            related=[Related(seat.down, f"{seat.name} went down here", (Meld, GoDown))],
            allowed_by=("swap-when", "always"),
        )
    return None


def swap_from_a_set(seat: Seat) -> Fault:
    """Under `wild-swap: runs` a wild in a set stays there."""
    return Fault(
        Code.DOES_NOT_FIT,
        Message(seat.who, " swaps a wild out of a set"),
        "wilds may be swapped only in runs",
        allowed_by=("wild-swap", "any"),
    )


def swap(table: Table, seat: Seat, event: Swap) -> None:
    if not may_play_cards(table, seat):
        return
    layout, rules = table.layout, table.rules
    targets = layout.of(event.on, event.meld)
    table.report(no_swapping(table, seat))
    if not isinstance(event.wild, Card):
        _lose_sight_of_wilds(table)

    def swap_on(where: Layout, card: Laid) -> bool:
        return where.swap(physical(card), event.wild, targets, by_the_rules=True)

    (card,), fault = play_fitting(table, seat, (event.card,), lambda some: swap_on(layout.copy(), *some))
    if table.report(fault):
        layout.doubt(targets)
    fits = swap_on(layout, card)
    if not fits and rules.game.wild_swap == "runs":
        fits = layout.swap(event.card, event.wild, targets)
        if fits:
            table.report(swap_from_a_set(seat))
    _settle(table, seat, event, fits, targets)
    _receive(table, seat, event.wild)
    note_wilds_played(table, event)
    if rules.game.swapped_wild == "at-once":
        table.turn.won = (*table.turn.won[-_MOST_WON:], event.wild)


def _lose_sight_of_wilds(table: Table) -> None:
    """Any wild on the table may be the one that a swap takes, and be seen again."""
    on_table = (card for index in table.layout.of(None) for card in wholly_seen(table.layout.cards(index)))
    table.pack.lose_sight_of(table.rules.wilds.intersection(on_table))


def _receive(table: Table, seat: Seat, wild: Held) -> None:
    if isinstance(wild, Card):
        seat.sure.append(wild)
        return
    for other in table.seats.values():
        cards.stray_wilds(table, other)
    table.note_unseen()
    if wild:
        seat.sure.append(wild)
        table.report(cards.see(table, wild, seat))
    else:
        seat.add_unseen()
    seat.recycled = True
