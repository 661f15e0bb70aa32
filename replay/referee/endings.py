"""A round of which only the ending is recorded: what lay on the table, in any order."""

from collections import Counter
from collections.abc import Iterable

from notation.cards import Card, Held, Laid, Rank, physical
from notation.events import GoOut, Hold, LayOff, Meld, Penalty, Show, Stalemate, Swap
from notation.words import counted
from replay.referee.checks import cards
from replay.referee.checks.going_out import no_stalemate
from replay.referee.checks.laying_off import no_laying_off, no_swapping, place_lay_off
from replay.referee.checks.meld_faults import too_many_wilds, wrong_contract
from replay.referee.checks.melding import put_down
from replay.referee.checks.showing import see_ranks
from replay.referee.checks.taking_back import remember_before_melds
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.state.pack import Pack
from replay.referee.state.seat import Seat
from replay.referee.state.table import Spot, Table
from replay.referee.state.turns import end_round
from replay.rules.contracts import fillings
from replay.rules.melds import SHORTEST
from replay.rules.points import sizes_left


def _begin(table: Table) -> None:
    """The hands as they were dealt say nothing of how they ended."""
    if not table.began:
        table.began, table.pack = table.line, Pack(table.pack.copies)
        table.stock.size, table.blind = None, None
        for seat in table.seats.values():
            seat.sure, seat.unknown, seat.doubt = [], 0, False
        end_round(table)


def _see(table: Table, seat: Seat, laid: Iterable[Laid]) -> Fault | None:
    faults = [cards.see(table, card, seat) for card in map(physical, laid) if card]
    return next(filter(None, faults), None)


def meld(table: Table, seat: Seat, event: Meld) -> None:
    _begin(table)
    remember_before_melds(table)
    may_have_grown = table.rules.game.lay_off != "never"
    for index, group in enumerate(event.melds):
        put_down(table, seat, group, index, _see(table, seat, group))
        if not may_have_grown and (fault := too_many_wilds(seat.name, group, table.rules)):
            table.report(fault._replace(part=index))
    seat.down = table.line


def _may_be_the_same(seat: Seat, again: tuple[Held, ...]) -> bool:
    """Whether a second `shows` can be the hand of the first. Either may leave suits or cards out."""
    first: list[Held] = [*seat.sure, *seat.ranks]
    named = Counter(seat.sure) | Counter(card for card in again if isinstance(card, Card))
    ranks = Counter(card.rank for card in named.elements())
    for shown in first, again:
        ranks |= Counter(card.rank for card in shown if card)
    return ranks.total() <= len(again) == seat.size


def show(table: Table, seat: Seat, event: Show) -> None:
    _begin(table)
    named = [card for card in event.cards if isinstance(card, Card)]
    ranks = tuple(card for card in event.cards if isinstance(card, Rank))
    if seat.shown:
        if not _may_be_the_same(seat, event.cards):
            related = [Related(seat.shown, "they were shown here", Show)]
            message, help = (
                f"{seat.name} has already shown other cards",
                "list all the cards left on one line",
            )
            table.report(Fault(Code.WRONG_HAND, message, None, help, related=related))
            table.doubt(seat)
        return
    if table.report(_see(table, seat, named) or (see_ranks(table, seat, ranks) if ranks else None)):
        table.doubt(seat)
    seat.sure, seat.ranks, seat.unknown, seat.shown = named, ranks, len(event.cards) - len(named), table.line


def claim(table: Table, seat: Seat, _: GoOut) -> None:
    _begin(table)
    table.out = table.out or seat.name


def lay_off(table: Table, _seat: Seat, _event: LayOff) -> None:
    """It is judged in `close`, once all the melds are there."""
    _begin(table)


def hold(table: Table, seat: Seat, event: Hold) -> None:
    """A hand from some moment of the round says nothing of its end, but must be of this pack."""
    _begin(table)
    foreign = [card for card in event.cards if isinstance(card, Card) and card not in table.pack.copies]
    table.report(_see(table, seat, foreign))


def swap(table: Table, seat: Seat, _: Swap) -> None:
    _begin(table)
    fault = no_swapping(table, seat)
    table.report(fault if fault and fault.code is Code.NOT_ALLOWED else None)


def penalty(table: Table, seat: Seat, event: Penalty) -> None:
    seat.penalty_cards += len(event.cards)


def stalemate(table: Table, _: Stalemate) -> None:
    table.report(no_stalemate(table))
    table.stalemate = True


def close(table: Table) -> dict[str, tuple[int, ...]]:
    """Judges the ending as a whole. Gives, for each player, how many cards of unknown cost they may hold."""
    _begin(table)
    spots = [
        (Spot(line, index), table.seats[line.player], event)
        for line in table.history
        if line.player in table.seats
        for index, event in enumerate(line.events)
    ]
    laid_off = dict.fromkeys(table.seats, 0)
    for spot, seat, event in spots:
        if isinstance(event, LayOff):
            _lay_off(table, spot, seat, event)
            laid_off[seat.name] += len(event.cards)
    last = {seat.name: spot for spot, seat, event in spots if isinstance(event, Meld | Show)}
    melded = {seat.name: spot for spot, seat, event in spots if isinstance(event, Meld)}
    for name, spot in (melded if table.rules.contract else last).items():
        seat = table.seats[name]
        if table.rules.contract:
            table.report(_not_the_contract(table, seat), spot)
        elif table.report(_wrong_size(table, seat, laid_off[name]), spot):
            table.doubt(seat)
    claims = {seat.name: spot for spot, seat, event in spots if isinstance(event, GoOut)}
    is_out = [name for name, spot in claims.items() if _accept_claim(table, table.seats[name], spot)]
    # The lines come in any order, so of several who are out only the scores show who had the bonus.
    table.out = is_out[0] if len(is_out) == 1 or (is_out and not table.rules.out_bonus) else None
    return {
        name: (0,) if name in is_out else _unknown_cards(table, seat) for name, seat in table.seats.items()
    }


def _lay_off(table: Table, spot: Spot, seat: Seat, event: LayOff) -> None:
    table.line, table.event = spot
    if table.rules.game.lay_off == "never":
        table.report(no_laying_off(table, seat))
    # The card may be written in its meld as well, and that meld may not be written at all.
    in_melds = {physical(card) for placed in table.layout.melds for card in placed.cards}
    owners = [table.seats.get(event.on)] if event.on else table.seats.values()
    if all(owner and owner.offers for owner in owners) and not in_melds & set(map(physical, event.cards)):
        place_lay_off(table, seat, event, _see(table, seat, event.cards))
    else:
        table.layout.doubt(table.layout.of(event.on, event.meld))


def _not_the_contract(table: Table, seat: Seat) -> Fault | None:
    """The melds may have grown, but their number and kinds are the contract's."""
    rules = table.rules
    is_whole = len(seat.offers) >= len(rules.contract) or rules.game.lay_down == "one-meld"
    if not seat.offers or (is_whole and fillings(seat.offers, rules.contract, longer=True)):
        return None
    fault = wrong_contract(seat.name, seat.offers, rules)
    return (
        fault
        if not is_whole and fillings(seat.offers, rules.contract, longer=False)
        else fault._replace(help=None, allowed_by=None)
    )


def _counts(table: Table, seat: Seat) -> tuple[int, int]:
    """The cards that a player had in all, and those in their melds."""
    return table.rules.deal + seat.penalty_cards, sum(offer.size for offer in seat.offers)


def _wrong_size(table: Table, seat: Seat, laid_off: int) -> Fault | None:
    """Without contracts, a hand ends with as many cards as were dealt."""
    dealt, melded = _counts(table, seat)
    total = melded + seat.size + laid_off
    if seat.doubt or total == dealt:
        return None
    if table.rules.game.lay_off != "never":  # cards may have moved between the players' melds
        fits = seat.size <= dealt
    else:
        fits = total < dealt if not seat.shown else not melded and total <= dealt - SHORTEST
    if fits:
        return None
    label: str | None
    if total < dealt and not melded:
        message = f"{seat.name} cannot be left with {seat.size} of {dealt} cards"
        label = f"a meld takes at least {SHORTEST} cards out of the hand"
    else:
        message = (
            f"{seat.name} ends with {counted(total, 'card')}, but round {table.rules.number} deals {dealt}"
        )
        label = f"{melded} melded and {seat.size} left" if melded and seat.shown else None
    help = "list every card but the last discard; write `?` for one that was not seen"
    could_lay_off = table.rules.game.lay_off == "never" and total < dealt
    return Fault(
        Code.WRONG_HAND, message, label, help, allowed_by=("lay-off", "last-turn") if could_lay_off else None
    )


def _accept_claim(table: Table, seat: Seat, spot: Spot) -> bool:
    dealt, melded = _counts(table, seat)
    rules = table.rules
    label = None
    if seat.doubt:
        return True
    if seat.size:
        label = f"{seat.name} shows {counted(seat.size, 'card')}"
    elif rules.contract and table.out != seat.name and not table.seats[table.out or seat.name].size:
        label = f"{table.out} went out, and that ends the round"
    elif (
        not rules.contract
        and 0 < melded < dealt
        and (table.out == seat.name or rules.game.lay_off == "never")
    ):
        label = f"the melds hold {melded} of {seat.name}'s {dealt} cards"
    if label:
        table.report(Fault(Code.NOT_OUT, f"{seat.name} is not out", label), spot)
        seat.doubt = not seat.shown
    return label is None


def _unknown_cards(table: Table, seat: Seat) -> tuple[int, ...]:
    dealt, melded = _counts(table, seat)
    if seat.shown:
        return (seat.unknown - len(seat.ranks),)
    if melded and not table.rules.contract and table.rules.game.lay_off == "never":
        return (max(dealt - melded, 0),)
    return sizes_left(table.rules, seat.penalty_cards)
