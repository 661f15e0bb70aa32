"""Takes in the lines of an ending. Only what each proves by itself is judged here."""

from collections import Counter
from collections.abc import Iterable, Sequence

from notation import message as m
from notation.cards import JOKER, Card, Held, Laid, LaidCards, Rank, less, physical, rank_of
from notation.events import GoDown, GoOut, Hold, LayOff, Meld, Penalty, Show, Stalemate, Swap
from notation.message import Message
from replay.referee.checks import cards
from replay.referee.checks.ending.growth import cores
from replay.referee.checks.going_down import no_contract
from replay.referee.checks.going_out import no_stalemate
from replay.referee.checks.laying_off import no_laying_off, no_swapping
from replay.referee.checks.meld_faults import too_many_wilds
from replay.referee.checks.melding import put_down
from replay.referee.checks.taking_back import remember_before_melds
from replay.referee.checks.unnamed import with_forced_suits
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.state.pack import Pack
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import end_round
from replay.rules.melds import read_meld
from replay.rules.rounds import RoundRules


def begin(table: Table) -> None:
    """The hands as they were dealt say nothing of how they ended."""
    if not table.began:
        table.began, table.pack = table.line, Pack.of(table.pack.copies)
        table.stock.size, table.finish.blind = None, None
        for seat in table.seats.values():
            seat.sure, seat.unknown, seat.doubt = [], 0, False
        end_round(table)


def _see(table: Table, seat: Seat, laid: Iterable[Laid]) -> Fault | None:
    """A wild that can be swapped may be listed twice, so those are counted once all the lines are there."""
    rules = table.rules
    later = rules.wilds & table.pack.copies.keys() if rules.game.wild_swap != "never" else ()
    faults = [cards.see(table, card, seat) for card in map(physical, laid) if card and card not in later]
    return next(filter(None, faults), None)


def _foreign(table: Table, seat: Seat, some: Iterable[Laid]) -> Fault | None:
    return _see(table, seat, [card for card in map(physical, some) if cards.is_foreign(table, card)])


def meld(table: Table, seat: Seat, event: Meld) -> None:
    begin(table)
    remember_before_melds(table)
    for index, group in enumerate(with_forced_suits(table, meld) for meld in event.melds):
        put_down(table, seat, group, read_meld(group, table.rules).readings, _see(table, seat, group), index)
        if seat.offers[-1].readings and not cores(group, (), table.rules):
            table.report(_too_many_wilds(seat, group, table.rules)._replace(part=index))
    seat.down = table.line


def _may_be_the_same(seat: Seat, again: tuple[Held, ...]) -> bool:
    """Whether a second `shows` can be the hand of the first. Either may leave suits or cards out."""
    first: Sequence[Held] = seat.sure
    named = Counter(card for card in first if isinstance(card, Card))
    named |= Counter(card for card in again if isinstance(card, Card))
    ranks = Counter(card.rank for card in named.elements())
    for shown in first, again:
        ranks |= Counter(card.rank for card in shown if card)
    return ranks.total() <= len(again) == seat.size


def show(table: Table, seat: Seat, event: Show) -> None:
    begin(table)
    known = sorted(filter(None, event.cards), key=lambda card: isinstance(card, Rank))
    if not seat.shown:
        if table.report(_see(table, seat, known)):
            table.doubt(seat)
        seat.sure, seat.unknown, seat.shown = known, event.cards.count(None), table.line
    elif not _may_be_the_same(seat, event.cards):
        related = [Related(seat.shown, "they were shown here", Show)]
        message = Message(seat.who, " has already shown other cards")
        repair = "list all the cards left on one line"
        table.report(Fault(Code.WRONG_HAND, message, repair=repair, related=related))
        table.doubt(seat)
    else:  # this line may give the ranks of more cards
        more = less([card.rank for card in known], [card.rank for card in seat.sure])
        seat.sure += [rank_of(rank) if rank else JOKER for rank in more]
        seat.unknown -= len(more)


def _too_many_wilds(seat: Seat, group: LaidCards, rules: RoundRules) -> Fault:
    """No part of a meld that can have been laid first is within the wild limit."""
    message = Message(seat.who, "'s ", m.meld(group), " has no part with few enough wilds to be laid first")
    return too_many_wilds(seat.name, group, rules) or Fault(Code.TOO_MANY_WILDS, message)


def claim(table: Table, _seat: Seat, _event: GoOut) -> None:
    begin(table)


def go_down(table: Table, seat: Seat, _: GoDown) -> None:
    begin(table)
    table.report(no_contract(table))


def lay_off(table: Table, seat: Seat, event: LayOff) -> None:
    begin(table)
    forbidden = no_laying_off(table, seat) if table.rules.game.lay_off == "never" else None
    table.report(forbidden or _foreign(table, seat, event.cards))


def hold(table: Table, seat: Seat, event: Hold) -> None:
    """A hand from some moment of the round says nothing of its end, but must be of this pack."""
    begin(table)
    named = Counter(card for card in event.cards if isinstance(card, Card) and card in table.pack.copies)
    surplus = next(iter(named - Counter(table.pack.copies)), None)
    if not table.report(_foreign(table, seat, event.cards)) and surplus:
        table.report(cards.too_many_copies(table, surplus, (table.line,) * table.pack.copies[surplus]))


def swap(table: Table, seat: Seat, event: Swap) -> None:
    begin(table)
    forbidden = no_swapping(table, seat) if table.rules.game.wild_swap == "never" else None
    table.report(forbidden or _foreign(table, seat, [event.card, event.wild]))


def penalty(table: Table, seat: Seat, event: Penalty) -> None:
    seat.penalty_cards += len(event.cards)


def stalemate(table: Table, _: Stalemate) -> None:
    table.report(None if table.rules.ends_with_the_stock else no_stalemate(table))
    table.finish.stalemate = True
