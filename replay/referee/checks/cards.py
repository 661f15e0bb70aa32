"""Following each card: into sight, and out of a hand."""

from notation.cards import JOKER, SUIT_WORDS, Card, Laid, physical
from notation.events import Deal, Discard, Event, LayOff, Meld, Swap
from notation.log import Line
from notation.words import counted, rank_plural, written
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.recovery import lost_buys
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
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
        table.note_unseen()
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
    first, sure = None, seat.sure
    for card in sorted(cards, key=lambda card: card is None) if None in cards else cards:
        if type(card) is Card and card in sure:
            sure.remove(card)
        else:
            fault = play(table, seat, physical(card))
            first, sure = first or fault, seat.sure
    return first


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
    together = _cards_played(table.line.events[table.event])
    twice = card and together.count(card) > 1
    besides = "besides the cards laid before it, " if card in together[1:] else ""
    return Fault(
        Code.CARD_NOT_HELD,
        f"{seat.name} does not hold {'a second ' if twice else ''}{card or 'another card'}",
        f"{besides}{seat.name} holds {in_hand(seat)}",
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
