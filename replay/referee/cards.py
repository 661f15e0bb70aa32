"""Following each card: into sight, out of the stock, and out of a hand."""

from notation.cards import JOKER, SUIT_WORDS, Card, Laid, physical
from notation.events import Deal, Discard, Event, LayOff, Meld, Reshuffle, Swap
from notation.log import Line
from notation.words import counted, rank_plural, written
from replay.referee import lost_buys
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.hand import Seat
from replay.referee.pack import Stock
from replay.referee.table import Table
from replay.rules.options import MOST_DECKS


def not_in_pack(table: Table, card: Card) -> Fault:
    """Only the game's own cards can be played."""
    game = table.rules.game
    if card is JOKER:
        lacking, cure = "jokers", ("jokers", 2 * game.decks)
    else:
        lacking, cure = rank_plural(card.rank) if card.suit in game.suits else SUIT_WORDS[card.suit], None
    help = None if cure else "check how the card is written"
    label = f"this pack has no {lacking}"
    return Fault(
        Code.NOT_IN_PACK, f"{card} is not a card of {game.title}", label, help, card, allowed_by=cure
    )


def too_many_copies(table: Table, card: Card, earlier: tuple[Line, ...]) -> Fault:
    """The pack holds only so many of each card."""
    game = table.rules.game
    cure = ("jokers", game.jokers + 1) if card is JOKER else ("decks", game.decks + 1)
    return Fault(
        Code.TOO_MANY_COPIES,
        f"the pack holds {counted(len(earlier), 'copy', 'copies')} of {card}, and this is one more",
        f"copy number {len(earlier) + 1} in this round",
        "one of them is probably written wrongly",
        card,
        [
            Related(line, f"{card} is seen here", part=card)
            for line in {line.number: line for line in earlier[-3:]}.values()
        ],
        cure if card is JOKER or game.decks < MOST_DECKS else None,
    )


def see(table: Table, card: Card, seat: Seat | None = None) -> Fault | None:
    """Counts a card that has not been seen before against the pack."""
    pack = table.pack
    earlier = pack.seen.get(card, ())
    if len(earlier) < pack.copies.get(card, 0):
        pack.seen[card] = (*earlier, table.line)
        return None
    if card not in pack.copies and not earlier:
        pack.seen[card] = (table.line,)
        table.doubt(*[seat] if seat else [])
        return not_in_pack(table, card)
    if not pack.counted:
        return None
    table.doubt(*[seat] if seat else [])
    _trace_the_copy(table, card, seat)
    for other in table.seats.values():
        other.forget(card)
    return too_many_copies(table, card, earlier)


def _trace_the_copy(table: Table, card: Card, seat: Seat | None) -> None:
    """Where hands are hidden, a copy too many may be the first sign of a slip in another player's line."""
    hidden = [other for other in table.seats.values() if other.fresh]
    discarders = [by for discarded, by, _ in table.pile if discarded is card]
    if discarders and lost_buys.perhaps_unrecorded(table, None, hidden):
        return
    for other in hidden:
        if other.name in discarders and other.sure and table.recovery.choose():
            other.add_unseen()  # they discarded another card, perhaps a known one
            other.lose_unseen()
    if seat in hidden:
        lost_buys.perhaps_theirs(table, seat, card)


def see_again(table: Table, card: Card, seat: Seat) -> Fault | None:
    """The same for a card that may be a copy which was lost sight of."""
    if card in table.pack.loose:
        table.pack.loose.remove(card)
        return None
    return see(table, card, seat)


def identify(table: Table, seat: Seat, card: Card) -> Fault | None:
    """One of the cards that may have been in a hand turns out to be this one."""
    if card in seat.maybe:
        seat.maybe.remove(card)
        return None
    if card in seat.strayed:
        seat.strayed.remove(card)
        return see_again(table, card, seat)
    seat.fresh -= 1
    return see_again(table, card, seat) if seat.recycled else see(table, card, seat)


def stray(table: Table, seat: Seat) -> None:
    """A card that left this hand unseen has moved on, so whatever it may have been can turn up elsewhere."""
    table.pack.loose += seat.maybe
    seat.strayed += seat.maybe
    seat.maybe = []


def stray_wilds(table: Table, seat: Seat) -> None:
    """The same for the wilds alone, which a swap can bring back from a meld."""
    others = [card for card in seat.maybe if card not in table.rules.wilds]
    seat.maybe = [card for card in seat.maybe if card in table.rules.wilds]
    stray(table, seat)
    seat.maybe = others


def play(table: Table, seat: Seat, card: Card | None) -> Fault | None:
    """Takes a card out of a hand."""
    if card in seat.sure:
        seat.sure.remove(card)
        return None
    if card is None:
        table.unseen.append(table.line)
    if seat.doubt or (card is not None and card not in table.pack.copies):
        return see(table, card, seat) if card else None
    if seat.size == 0 or (card is not None and not seat.could_hold(card)):
        fault = card_not_held(table, seat, card)
        table.doubt(seat)
        lost_buys.perhaps_theirs(table, seat, card)
        return fault
    if card is None:
        seat.lose_unseen()
        return None
    seat.unknown -= 1
    return identify(table, seat, card)


def play_all(table: Table, seat: Seat, cards: tuple[Laid, ...]) -> Fault | None:
    """Takes several cards out of a hand, the named ones first, and gives the first fault."""
    in_order = sorted(cards, key=lambda card: card is None) if None in cards else cards
    faults = [play(table, seat, physical(card)) for card in in_order]
    return next(filter(None, faults), None)


def in_hand(seat: Seat) -> str:
    """`5h 9c and 2 unseen cards`"""
    known = written(sorted(seat.sure, key=lambda card: (card.rank or 99, card.suit)))
    if seat.unknown and not seat.fresh:
        rest = f"{seat.unknown} of {written(seat.maybe + seat.strayed)}"
    else:
        rest = counted(seat.unknown, "unseen card") if seat.unknown else ""
    return " and ".join(filter(None, [known, rest])) or "no cards"


def card_not_held(table: Table, seat: Seat, card: Card | None) -> Fault:
    """A player can play only what is in their hand."""
    played = [
        Related(line, f"{seat.name} played {card} here", type(event), card)
        for line in table.history[-200:]
        for index, event in enumerate(line.events)
        if card and line.player == seat.name and card in _cards_played(event)
        if line is not table.line or index < table.event
    ]
    twice = card and _cards_played(table.line.events[table.event]).count(card) > 1
    return Fault(
        Code.CARD_NOT_HELD,
        f"{seat.name} does not hold {'a second ' if twice else ''}{card or 'another card'}",
        f"{seat.name} holds {in_hand(seat)} at this point",
        "one card cannot be played twice"
        if twice
        else f"check this card, and those that {seat.name} picked up",
        card,
        played[-1:] or [Related(seat.dealt, f"{seat.name}'s hand was dealt here", Deal)],
    )


def _cards_played(event: Event) -> list[Card | None]:
    if isinstance(event, Meld):
        return [physical(card) for meld in event.melds for card in meld]
    if isinstance(event, Discard | LayOff):
        return [physical(card) for card in event.cards]
    return [event.card] if isinstance(event, Swap) else []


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
        table.unseen.append(table.line)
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
