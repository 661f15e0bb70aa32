"""Playing on the melds that are on the table: lay-offs and swaps."""

from notation.cards import RANK_WORDS, Card, card_of, physical
from notation.events import LayOff, Meld, Swap
from notation.words import counted, listed, written
from replay.referee.checks import cards
from replay.referee.checks.melding import close_melding
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.live.snapshot import meld_view
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import lose_turn
from replay.referee.turn_order import may_play_cards
from replay.rules import melds
from replay.rules.melds import NATURAL, Reading, Run, Set


def no_laying_off(table: Table, seat: Seat) -> Fault | None:
    """Whether cards may be laid off at all, or only in the last turns."""
    game = table.rules.game
    if game.lay_off == "never":
        cure = "next-turn" if game.has_contracts else "last-turn" if table.out else None
        message = f"{seat.name} lays off, but these rules have no laying off"
        return Fault(
            Code.NOT_ALLOWED,
            message,
            "nobody plays on a meld once it is laid",
            allowed_by=("lay-off", cure) if cure else None,
        )
    if game.lay_off == "last-turn" and not table.out:
        message = f"{seat.name} lays off before anybody has gone out"
        return Fault(Code.NOT_ALLOWED, message, "cards may be laid off only in the last turn")
    return None


def not_down(table: Table, seat: Seat) -> Fault | None:
    """Only a player who is down lays off."""
    if not table.rules.contract or seat.down or seat.lost_turn:
        return None
    help = f"if {seat.name} melded earlier, add that to the log"
    return Fault(Code.NOT_DOWN, f"{seat.name} lays off before melding the contract", None, help)


def too_soon(table: Table, seat: Seat) -> Fault | None:
    """Laying off starts in the turn after the contract."""
    went_down_now = table.melded and seat.down and table.drew and seat.down.number >= table.drew.number
    if table.rules.game.lay_off != "next-turn" or not went_down_now:
        return None
    return Fault(
        Code.TOO_SOON,
        f"{seat.name} lays off in the same turn as melding the contract",
        f"laying off starts with {seat.name}'s next turn",
        related=[Related(seat.down, f"{seat.name} went down here", Meld)]
        if seat.down is not table.line
        else [],
        allowed_by=("lay-off", "same-turn"),
    )


def _target(event: LayOff | Swap) -> str:
    if event.on is None:
        return "any meld on the table"
    return f"any of {event.on}'s melds" if event.meld is None else f"{event.on}'s meld {event.meld}"


def _takes(table: Table, index: int) -> str:
    readings = table.layout.readings(index) or frozenset()
    sets = [
        f"any {RANK_WORDS[rank - 1]}" for rank in sorted({r.rank for r in readings if isinstance(r, Set)})
    ]
    runs = melds.wanted(frozenset(r for r in readings if isinstance(r, Run)), table.rules)
    return f"takes {listed([*sets, *runs], 'or')}" if sets or runs else "takes no natural card"


def _stand_ins(reading: Reading) -> list[str]:
    if isinstance(reading, Set):
        return [f"any {RANK_WORDS[reading.rank - 1]}"] if reading.cells else []
    return [
        card_of(rank, reading.suit) for rank, cell in enumerate(reading.cells, reading.low) if cell != NATURAL
    ]


def _gives(table: Table, index: int) -> str:
    cards = sorted({card for reading in table.layout.readings(index) or () for card in _stand_ins(reading)})
    return f"gives up a wild for {listed(cards, 'or')}" if cards else "has no wild"


def does_not_fit(table: Table, event: LayOff | Swap, targets: list[int]) -> Fault:
    """A card that is laid off or swapped in must fit a meld of its target."""
    if isinstance(event, LayOff):
        verb = "does not fit" if len(event.cards) == 1 else "do not all fit"
        message, describe = f"{written(event.cards[:20])} {verb} {_target(event)}", _takes
    else:
        message = f"no {event.wild or 'wild'} in {_target(event)} stands for {event.card or 'a card'}"
        describe = _gives
    layout = table.layout
    if not targets:
        owned = (
            f"{event.on} has {counted(len(layout.of(event.on)), 'meld')}" if event.on else "there is no meld"
        )
        return Fault(Code.DOES_NOT_FIT, message, f"{owned} on the table", _elsewhere(table, event))
    views = [(meld_view(table, index), index) for index in targets[:4]]
    states = [f"[{view.written}] {describe(table, index)}" for view, index in views]
    related = (
        [Related(layout.melds[targets[0]].line, "the meld was laid here", Meld)] if len(targets) == 1 else []
    )
    label = "; ".join(states) + "; …" * (len(targets) > len(views))
    return Fault(Code.DOES_NOT_FIT, message, label, _elsewhere(table, event), related=related)


def _elsewhere(table: Table, event: LayOff | Swap) -> str | None:
    """Another meld that would do, since the likeliest slip is the target."""
    for index, placed in enumerate(table.layout.melds if event.on else ()):
        layout = table.layout.copy()
        fits = (
            layout.lay_off(event.cards, [index])
            if isinstance(event, LayOff)
            else layout.swap(event.card, event.wild, [index])
        )
        if fits and table.layout.readings(index):
            return f"{placed.owner}'s meld {placed.number} would do; melds count in the order they were laid"
    has_wilds = any(
        isinstance(r, Run) and any(r.cells)
        for i in table.layout.of(event.on, event.meld)
        for r in table.layout.readings(i) or ()
    )
    return (
        "a wild on the table never moves, and the order of a written run places its wilds"
        if has_wilds
        else None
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
    table.acted = table.line


def lay_off(table: Table, seat: Seat, event: LayOff) -> bool:
    """Says whether it was played."""
    if not may_play_cards(table, seat):
        return False
    if table.melded and table.rules.contract and not seat.down and not table.is_followed_by(Meld):
        close_melding(table, seat, 0)
    early = not_down(table, seat)
    table.report(no_laying_off(table, seat) or early or too_soon(table, seat))
    if early and table.recovery.far_fetched():
        lose_turn(table, seat)
    place_lay_off(table, seat, event, cards.play_all(table, seat, event.cards))
    return True


def place_lay_off(table: Table, seat: Seat, event: LayOff, fault: Fault | None) -> None:
    """Puts the cards on their melds. `fault` is what was wrong with the cards themselves."""
    targets = table.layout.of(event.on, event.meld)
    if table.report(fault):
        table.layout.doubt(targets)
    _settle(table, seat, event, table.layout.lay_off(event.cards, targets), targets)


def no_swapping(table: Table, seat: Seat) -> Fault | None:
    """Whether wilds may be swapped, and by whom."""
    game = table.rules.game
    if game.wild_swap == "never":
        message = f"{seat.name} swaps, but these rules have no swapping"
        cure = ("wild-swap", "any") if game.has_contracts else None
        return Fault(Code.NOT_ALLOWED, message, "a wild stays in its meld", allowed_by=cure)
    if game.swap_when == "down" and not (seat.down or seat.lost_turn):
        message = f"{seat.name} swaps before melding the contract"
        return Fault(
            Code.NOT_DOWN, message, "only a player who is down may swap", allowed_by=("swap-when", "always")
        )
    if game.swap_when == "not-down" and seat.down:
        return Fault(
            Code.ALREADY_DOWN,
            f"{seat.name} is already down, and may no longer swap",
            related=[Related(seat.down, f"{seat.name} went down here", Meld)],
            allowed_by=("swap-when", "always"),
        )
    return None


def swap(table: Table, seat: Seat, event: Swap) -> None:
    if not may_play_cards(table, seat):
        return
    layout = table.layout
    targets = layout.of(event.on, event.meld)
    table.report(no_swapping(table, seat))
    if table.report(cards.play(table, seat, event.card)):
        layout.doubt(targets)
    in_runs = table.rules.game.wild_swap == "runs"
    fits = layout.swap(event.card, event.wild, targets, "run" if in_runs else None)
    if not fits and in_runs and (fits := layout.swap(event.card, event.wild, targets)):
        message = f"{seat.name} swaps a wild out of a set"
        table.report(
            Fault(
                Code.DOES_NOT_FIT,
                message,
                "wilds may be swapped only in runs",
                allowed_by=("wild-swap", "any"),
            )
        )
    _settle(table, seat, event, fits, targets)
    _receive(table, seat, event.wild)


def _receive(table: Table, seat: Seat, wild: Card | None) -> None:
    if wild:
        seat.sure.append(wild)
        return
    # Any wild on the table may be the one that was taken, and be seen again.
    on_table = (physical(card) for index in table.layout.of(None) for card in table.layout.cards(index))
    table.pack.loose += {card for card in on_table if card and card in table.rules.wilds}
    for other in table.seats.values():
        cards.stray_wilds(table, other)
    table.note_unseen()
    seat.add_unseen()
    seat.recycled = True
