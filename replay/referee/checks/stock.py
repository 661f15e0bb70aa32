"""Drawing from the stock, and making a new one from the discards."""

from notation import message as m
from notation.cards import Card, Held, Known, Rank, may_be
from notation.events import Ask, Buy, Event, Note, Pass, Reshuffle
from notation.log import Line
from notation.message import Message
from notation.words import counted
from replay.referee.checks.cards import is_foreign, see, see_again, stray
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.recovery import lost_buys
from replay.referee.state.pack import Stock
from replay.referee.state.progress import Spot
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table


def no_card_left(table: Table, seat: Seat) -> Fault:
    """A draw needs a stock, or discards to make one of."""
    message = Message("there is no card left for ", seat.who, " to draw")
    if table.rules.ends_with_the_stock:
        return Fault(
            Code.NOT_IN_STOCK, message, "the stock is used up", allowed_by=("empty-stock", "reshuffle")
        )
    return Fault(
        Code.NOT_IN_STOCK,
        message,
        "the stock and the discards are used up",
        reason="every card is in a hand or a meld",
        repair="check the number of decks",
    )


def draw_from_stock(table: Table, seat: Seat, card: Held) -> None:
    """Moves the top card of the stock to a hand. A draw from an empty stock implies a reshuffle."""
    stock = table.stock
    if stock.size == 0 and not table.rules.ends_with_the_stock:
        _restock_unrecorded(table)
        stock = table.stock
    if stock.size:
        stock.size -= 1
    elif stock.size == 0:
        table.report(no_card_left(table, seat))
        table.doubt()
    if card is None:
        seat.add_unseen()
        seat.recycled |= stock.reshuffled is not None
        table.note_unseen()
        return
    fault = _from_old_discards(table, seat, card) if stock.reshuffled else see(table, card, seat)
    seat.sure.append(card)
    if fault:
        table.report(fault)


def _from_old_discards(table: Table, seat: Seat, card: Known) -> Fault | None:
    """After a reshuffle the stock holds only what was discarded."""
    stock = table.stock
    if stock.size is None or is_foreign(table, card):
        return see_again(table, card, seat)
    alike = [old for old in stock.cards if may_be(old, card)]
    if isinstance(card, Rank) and (alike or stock.unknown or (stock.perhaps and may_be(card, stock.perhaps))):
        return see(table, card, seat)  # it is open which of them is gone
    if alike:
        stock.cards.remove(card if card in alike else alike[0])
    elif stock.unknown:
        stock.unknown -= 1
    elif (
        stock.perhaps
        and may_be(card, stock.perhaps)
        and stock.perhaps in [d.card for d in table.pile.cards[:1]]
    ):
        del table.pile.cards[0]
        stock.size, stock.perhaps = stock.size + 1, None
        return None
    else:
        table.doubt(seat)
        for other in table.seats.values():
            other.forget(card)
        return Fault(
            Code.NOT_IN_STOCK,
            Message(seat.who, " cannot have drawn ", m.card(card), ": it is not in the reshuffled stock"),
            "not among the discards that were shuffled, or drawn already",
            repair="check this card; if the stock had not run out, check the number of decks and jokers",
            part=card,
            related=[
                Related(stock.reshuffled, "the stock ran out here, and the discards became the new one")
            ],
        )
    return see_again(table, card, seat)


def _restock_unrecorded(table: Table) -> None:
    """If it came before this turn's buy, the card under the bought one went into the stock as well."""
    was_sooner = (
        lost_buys.bought_since(table, table.turn.passed) and table.pile.cards and table.recovery.choose()
    )
    restock(table, kept=0 if was_sooner else 1)


def restock(table: Table, kept: int = 1) -> None:
    """The discards but the top one become the stock."""
    cut = max(len(table.pile.cards) - kept, 0)
    under, table.pile.cards = table.pile.cards[:cut], table.pile.cards[cut:]
    cards = [discarded.card for discarded in under if discarded.card]
    for discarded in under:
        if not isinstance(discarded.card, Card) and discarded.by:
            stray(table, table.seats[discarded.by])
    table.pack.lose_sight_of(cards)
    perhaps = table.pile.cards[0].card if table.pile.cards and table.pile.killed else None
    size = None if table.stock.size is None else len(under)
    table.stock = Stock(size, table.line, cards, len(under) - len(cards), perhaps)


def _too_early(table: Table, size: int, line: Line) -> None:
    """The discards are shuffled only when the stock is empty."""
    message = f"the stock still has {counted(size, 'card')}"
    label = f"counted from a pack of {table.rules.game.pack_size}"
    reason, repair = (
        "the discards are shuffled only once the stock is empty",
        "check the number of decks and jokers",
    )
    table.report(Fault(Code.EARLY_RESHUFFLE, message, label, reason, repair), Spot(line, 0))
    table.doubt()
    if size == 1 and table.turn.player and not table.turn.drew:
        table.seats[table.turn.player].gap_shown_by = line
    if size == table.rules.game.buy_penalty:
        lost_buys.perhaps_unrecorded(table, None, list(table.seats.values()))


def no_reshuffling(table: Table) -> Fault | None:
    """Under `empty-stock: ends` there is no second stock."""
    if not table.rules.ends_with_the_stock:
        return None
    message, label = "these rules have no reshuffle", "the round ends when the stock is empty"
    return Fault(Code.NOT_ALLOWED, message, label, allowed_by=("empty-stock", "reshuffle"))


def _ran_out_in_the_last_buy(table: Table) -> bool:
    """Whether the stock was made anew for the buy just above this line."""
    moves = (line for line in reversed(table.history[-10:-1]) if not {*map(type, line.events)} <= {Note})
    last = next(moves, None)
    return last is not None and last is table.stock.reshuffled and Buy in map(type, last.events)


def reshuffle(table: Table, _: Reshuffle) -> None:
    """One that falls within a buy may be written before it or after it."""
    stock = table.stock
    if table.report(no_reshuffling(table)):
        table.doubt()
    elif _ran_out_in_the_last_buy(table):
        return
    elif stock.size and stock.size <= table.rules.game.buy_penalty:
        stock.announced = table.line
        return
    elif stock.size:
        _too_early(table, stock.size, table.line)
    restock(table)


def settle_the_announcement(table: Table, event: Event | None) -> None:
    """A `reshuffle` may be waiting for its buy. `event` is the next, or `None` at the round's end."""
    line, size = table.stock.announced, table.stock.size
    if line and not isinstance(event, Ask | Pass | Note) and not (size and isinstance(event, Buy)):
        if size:
            _too_early(table, size, line)
        restock(table)
        table.stock.reshuffled = line
