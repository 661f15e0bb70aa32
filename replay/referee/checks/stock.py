"""Drawing from the stock, and making a new one from the discards."""

from notation.cards import Card
from notation.events import Reshuffle
from notation.words import counted
from replay.referee.checks.cards import see, see_again, stray
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.recovery import lost_buys
from replay.referee.state.pack import Stock
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table


def draw_from_stock(table: Table, seat: Seat, card: Card | None) -> None:
    """Moves the top card of the stock to a hand. A draw from an empty stock implies a reshuffle."""
    if table.stock.size == 0:
        _restock_unrecorded(table)
    stock = table.stock
    if stock.size == 0:
        message = f"there is no card left for {seat.name} to draw"
        help = "every card is in a hand or a meld; check the number of decks"
        table.report(Fault(Code.NOT_IN_STOCK, message, "the stock and the discards are used up", help))
        table.doubt()
    elif stock.size:
        stock.size -= 1
    if card is None:
        seat.add_unseen()
        seat.recycled |= stock.reshuffled is not None
        table.note_unseen()
        return
    fault = _from_old_discards(table, seat, card) if stock.reshuffled else see(table, card, seat)
    seat.sure.append(card)
    if fault:
        table.report(fault)


def _from_old_discards(table: Table, seat: Seat, card: Card) -> Fault | None:
    """After a reshuffle the stock holds only what was discarded."""
    stock = table.stock
    if stock.size is None or card not in table.pack.copies:
        return see_again(table, card, seat)
    if card in stock.cards:
        stock.cards.remove(card)
    elif stock.unknown:
        stock.unknown -= 1
    elif card is stock.perhaps and table.pile and table.pile[0][0] is card:
        del table.pile[0]
        stock.size, stock.perhaps = stock.size + 1, None
        return None
    else:
        table.doubt(seat)
        for other in table.seats.values():
            other.forget(card)
        return Fault(
            Code.NOT_IN_STOCK,
            f"{seat.name} cannot have drawn {card}: it is not in the reshuffled stock",
            "not among the discards that were shuffled, or drawn already",
            "check this card; if the stock had not run out, check the number of decks and jokers",
            card,
            [Related(stock.reshuffled, "the stock ran out here, and the discards became the new one")],
        )
    return see_again(table, card, seat)


def _restock_unrecorded(table: Table) -> None:
    """If it came before this turn's buy, the card under the bought one went into the stock as well."""
    was_sooner = lost_buys.bought_since(table, table.turn_ended) and table.pile and table.recovery.choose()
    restock(table, kept=0 if was_sooner else 1)


def restock(table: Table, kept: int = 1) -> None:
    """The discards but the top one become the stock."""
    cut = max(len(table.pile) - kept, 0)
    under, table.pile = table.pile[:cut], table.pile[cut:]
    cards = [card for card, _, _ in under if card]
    for card, by, _ in under:
        if card is None and by:
            stray(table, table.seats[by])
    table.pack.loose += cards
    perhaps = table.pile[0][0] if table.pile and table.killed else None
    size = None if table.stock.size is None else len(under)
    table.stock = Stock(size, table.line, cards, len(under) - len(cards), perhaps)


def reshuffle(table: Table, _: Reshuffle) -> None:
    """The discards are shuffled only when the stock is empty."""
    if size := table.stock.size:
        message = f"the stock still has {counted(size, 'card')}"
        label = f"counted from a pack of {table.rules.game.pack_size}"
        help = "the discards are shuffled only once the stock is empty; check the number of decks and jokers"
        table.report(Fault(Code.EARLY_RESHUFFLE, message, label, help))
        table.doubt()
        if size == 1 and table.turn and not table.drew:
            table.seats[table.turn].outrun = table.line
        if size == table.rules.game.buy_penalty:
            lost_buys.perhaps_unrecorded(table, None, list(table.seats.values()))
    restock(table)
