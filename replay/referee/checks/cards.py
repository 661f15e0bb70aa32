"""Following each card: into sight, and out of a hand."""

from collections import Counter
from collections.abc import Iterator

from notation import message as m
from notation.cards import (
    JOKER,
    SUIT_WORDS,
    Card,
    Held,
    Known,
    Laid,
    Rank,
    by_rank,
    physical,
    rank_of,
)
from notation.events import Deal, cards_played
from notation.log import Line
from notation.message import Fragment, Message
from notation.words import counted, rank_singular
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.recovery import lost_buys
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.rules.options import MOST_DECKS

_MOST_CANDIDATES = 200


def not_in_pack(table: Table, card: Known) -> Fault:
    """Only the game's own cards can be played."""
    game, repair = table.rules.game, "check how the card is written"
    if isinstance(card, Rank):
        return Fault(
            Code.NOT_IN_PACK, Message(f"{game.title} has no ", m.rank(card.rank)), repair=repair, part=card
        )
    fault = Fault(Code.NOT_IN_PACK, Message(card, f" is not a card of {game.title}"), part=card)
    if card is JOKER:
        return fault._replace(label="this pack has no jokers", allowed_by=("jokers", 2 * game.decks))
    lacking = m.rank(card.rank) if card.suit in game.suits else SUIT_WORDS[card.suit]
    return fault._replace(label=Message("this pack has no ", lacking), repair=repair)


def is_foreign(table: Table, card: Held) -> bool:
    if isinstance(card, Rank):
        return card.rank not in table.rules.game.ranks
    return card is not None and card not in table.pack.copies


def too_many_copies(table: Table, card: Card, earlier: tuple[Line, ...]) -> Fault:
    """The pack holds only so many of each card."""
    game = table.rules.game
    cure = ("jokers", game.jokers + 1) if card is JOKER else ("decks", game.decks + 1)
    latest = {line.number: line for line in earlier[-3:]}.values()
    return Fault(
        Code.TOO_MANY_COPIES,
        Message(
            f"the pack holds {counted(len(earlier), 'copy', 'copies')} of ", card, ", and this is one more"
        ),
        f"copy number {len(earlier) + 1} in this round",
        repair="one of them is probably written wrongly",
        part=card,
        related=[Related(line, f"{card} is seen here", part=card) for line in latest],
        allowed_by=cure if card is JOKER or game.decks < MOST_DECKS else None,
    )


def see(table: Table, card: Known, seat: Seat | None = None) -> Fault | None:
    """Counts a card that has not been seen before against the pack."""
    pack = table.pack
    if type(card) is not Card:
        return _see_by_rank(table, card, seat)
    unseen = pack.unseen.get(card)
    if unseen is None or unseen > 0:
        pack.unseen[card] = (unseen or 0) - 1
        pack.seen.append(card)
        pack.seen_on.append(table.line)
        if unseen:
            return None
        table.doubt(*[seat] if seat else [])
        return not_in_pack(table, card)
    if not pack.counted:
        return None
    table.doubt(*[seat] if seat else [])
    _trace_the_copy(table, card, seat)
    for other in table.seats.values():
        other.forget(card)
    return too_many_copies(table, card, pack.lines_with(card))


def _see_by_rank(table: Table, card: Known, seat: Seat | None) -> Fault | None:
    table.pack.has_halves = True
    table.note_unseen()
    if not is_foreign(table, card):
        return None
    table.doubt(*[seat] if seat else [])
    return not_in_pack(table, card)


def _in_sight(table: Table) -> Iterator[Held]:
    """Different cards, all of them. A wild in a meld may have been swapped out, and an ending has no pile."""
    rules, layout = table.rules, table.layout
    for seat in table.seats.values():
        yield from seat.sure
    if table.turn.started or not table.began:
        yield from (discarded.card for discarded in table.pile.cards)
    melded = (physical(card) for index in layout.of(None) for card in layout.cards(index))
    yield from (card for card in melded if rules.game.wild_swap == "never" or not rules.is_wild(card))


def count_ranks(table: Table) -> None:
    """Cards that are known by rank alone are counted against all the pack's cards of that rank."""
    game = table.rules.game
    counts = Counter(card.rank for card in _in_sight(table) if card and card is not JOKER)
    for rank, count in counts.items():
        if count > (most := game.decks * len(game.suits)):
            message = Message(f"the pack holds {most} ", m.rank(rank), ", and this makes more")
            repair, cure = "one of them is probably written wrongly", ("decks", game.decks + 1)
            fault = Fault(Code.TOO_MANY_COPIES, message, repair=repair, part=rank_of(rank), allowed_by=cure)
            table.report(fault)
            table.doubt(*[seat] if (seat := table.seats.get(table.line.player or "")) else [])


def _trace_the_copy(table: Table, card: Card, seat: Seat | None) -> None:
    """Where hands are hidden, a copy too many may be the first sign of a slip in another player's line."""
    hidden = [other for other in table.seats.values() if other.fresh]
    discarders = [discarded.by for discarded in table.pile.cards if discarded.card is card]
    if discarders and lost_buys.perhaps_unrecorded(table, None, hidden):
        return
    for other in hidden:
        if other.name in discarders and other.sure and table.recovery.choose():
            other.add_unseen()  # they discarded another card, perhaps a known one
            other.lose_unseen()
    if seat in hidden:
        lost_buys.perhaps_theirs(table, seat, card)


def see_again(table: Table, card: Known, seat: Seat) -> Fault | None:
    """Counts a card against the pack, unless it may be a copy which was lost sight of."""
    if isinstance(card, Card) and table.pack.loose.get(card):
        table.pack.loose[card] -= 1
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
    for candidates in seat.maybe, seat.strayed:
        if card is not JOKER and rank_of(card.rank) in candidates:
            candidates.remove(rank_of(card.rank))
            return see_again(table, card, seat)
    seat.fresh -= 1
    return see_again(table, card, seat) if seat.recycled or table.pack.has_halves else see(table, card, seat)


def stray(table: Table, seat: Seat) -> None:
    """A card that left this hand unseen has moved on, so whatever it may have been can turn up elsewhere."""
    table.pack.lose_sight_of(seat.maybe)
    seat.strayed += seat.maybe
    seat.maybe = []


def stray_wilds(table: Table, seat: Seat) -> None:
    """A wild that left this hand unseen may be brought back from a meld by a swap, and turn up elsewhere."""
    others = [card for card in seat.maybe if not table.rules.is_wild(card)]
    seat.maybe = [card for card in seat.maybe if table.rules.is_wild(card)]
    stray(table, seat)
    seat.maybe = others


def forget_old_candidates(table: Table, seat: Seat) -> None:
    """In an endless round they would pile up, so past a limit a hand's unknown cards may be any."""
    if len(seat.maybe) + len(seat.strayed) > _MOST_CANDIDATES:
        stray(table, seat)
        seat.fresh, seat.strayed, seat.recycled = seat.fresh + len(seat.strayed), [], True


def find(table: Table, seat: Seat, card: Card) -> Fault | None:
    """Takes a card that the hand could hold, but is not sure to, out of it."""
    if card is not JOKER and (half := rank_of(card.rank)) in seat.sure:
        seat.lose(0, [half])
    seat.unknown -= 1
    return identify(table, seat, card)


def play(table: Table, seat: Seat, card: Held) -> Fault | None:
    """Takes a card out of a hand."""
    if type(card) is Card:
        try:  # one pass over the hand, where nearly every card is found
            seat.sure.remove(card)
            return None
        except ValueError:
            pass
    if card is None:
        table.note_unseen()
    if seat.doubt or is_foreign(table, card):
        return see(table, card, seat) if card else None
    if seat.size == 0 or (card is not None and not seat.could_hold(card)):
        fault = card_not_held(table, seat, card)
        table.doubt(seat)
        lost_buys.perhaps_theirs(table, seat, card)
        return fault
    if card is None:
        seat.lose_unseen()
        forget_old_candidates(table, seat)
        return None
    if isinstance(card, Rank):
        seat.lose_one_like(card)
        forget_old_candidates(table, seat)
        return see(table, card, seat)
    return find(table, seat, card)


def play_all(table: Table, seat: Seat, cards: tuple[Laid, ...]) -> Fault | None:
    """Takes several cards out of a hand, the named ones first, and gives the first fault."""
    first = None
    later = []
    for card in cards:
        if type(card) is Card:
            try:
                seat.sure.remove(card)
                continue
            except ValueError:
                pass
        if type(held := physical(card)) is not Card:
            later.append(held)
        elif fault := play(table, seat, held):
            first = first or fault
    for held in later and sorted(later, key=lambda card: card is None):
        fault = play(table, seat, held)
        first = first or fault
    return first


def in_hand(seat: Seat) -> Fragment:
    """`5h 9c and 2 unseen cards`"""
    rest: Fragment
    if seat.unknown and not seat.fresh:
        rest = Message(f"{seat.unknown} of ", m.cards(seat.maybe + seat.strayed))
    else:
        rest = counted(seat.unknown, "unseen card") if seat.unknown else ""
    return m.joined([m.cards(by_rank(seat.sure)), rest], " and ") or "no cards"


def with_the_hand(seat: Seat) -> list[Related]:
    """The cards stand in a remark, which a view for one player leaves out."""
    return [Related(seat.dealt, f"dealt here; by the log, {seat.name} now holds {in_hand(seat)}", Deal)]


def card_not_held(table: Table, seat: Seat, card: Held) -> Fault:
    """A player can play only what is in their hand."""
    played = [
        Related(line, f"{seat.name} played {card} here", type(event), card)
        for line in table.history[-200:]
        for index, event in enumerate(line.events)
        if card and line.player == seat.name and card in cards_played(event)
        if line is not table.line or index < table.event
    ]
    together = cards_played(table.line.events[table.event])
    twice = card and together.count(card) > 1
    missing = card or "another card"
    if isinstance(card, Rank):
        missing = f"{'' if twice else 'any '}{rank_singular(card.rank)}"
    besides = "besides the cards laid before it, " if card in together[1:] else ""
    return Fault(
        Code.CARD_NOT_HELD,
        Message(seat.who, " does not hold ", "a second " if twice else "", missing),
        Message(besides, seat.who, " holds ", in_hand(seat)),
        reason="one card cannot be played twice" if twice else None,
        repair=None if twice else Message("check this card, and those that ", seat.who, " picked up"),
        part=card,
        related=played[-1:] or [Related(seat.dealt, f"{seat.name}'s hand was dealt here", Deal)],
    )
