"""Before play: the cut, the dealer, the hands and the upcard."""

from notation.cards import JOKER
from notation.events import Cut, Deal, Dealer, Event, Hold, Upcard
from notation.log import Line
from notation.words import counted, listed
from replay.referee.checks import cards
from replay.referee.checks.showing import hold
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.rules.options import OPTIONS, with_round


def lowest_cut(table: Table, cut: Cut) -> tuple[str, ...]:
    """Who may deal first. A joker has no rank and an unseen card could be any, so either may be lowest."""
    if [card for _, card in cut.cards if card and table.report(cards.see(table, card))]:
        return tuple(table.seats)
    ranks = {
        name: card.rank for name, card in cut.cards if card and card is not JOKER and name in table.seats
    }
    lowest = min(ranks.values(), default=0)
    return tuple(name for name in table.seats if ranks.get(name, lowest) == lowest)


def misplaced(table: Table, what: str, earlier: Line | None, kind: type[Event]) -> Fault | None:
    """The deal is recorded once, before play."""
    if earlier:
        related = [Related(earlier, "it was given here", kind)]
        help = "remove one of them; if the cards were dealt again, put `misdeal` between"
        return Fault(Code.MISPLACED, f"{what} is given twice in this round", None, help, related=related)
    if table.began:
        related = [Related(table.began, "play began here")]
        help = "move this line above the round's first move, or add the `round` line that is missing"
        return Fault(Code.MISPLACED, f"{what} is given after play began", None, help, related=related)
    return None


def wrong_dealer(table: Table, name: str) -> Fault | None:
    """The lowest cut deals first, and then the deal passes left."""
    if name in table.dealers:
        return None
    if name not in table.seats:
        return Fault(Code.WRONG_DEALER, f"{name} is not playing in this round, and cannot deal", player=name)
    message = f"it is {listed(table.dealers, 'or')}'s deal, not {name}'s"
    help = "check this name, and that the `players:` line lists the seats clockwise"
    return Fault(Code.WRONG_DEALER, message, table.dealer_reason, help, player=name)


def name_dealer(table: Table, event: Dealer) -> None:
    named = (event.name,) if event.name in table.seats else ()
    if table.report(
        misplaced(table, "the dealer", table.dealer_line, Dealer) or wrong_dealer(table, event.name)
    ):
        table.rival_dealers += table.dealers + named
        table.dealers = tuple(dict.fromkeys(table.dealers + named))
    else:
        table.dealers = named
    table.dealer_line = table.line


def deal_size(table: Table, seat: Seat, event: Deal) -> Fault | None:
    """Everybody is dealt the round's number of cards."""
    rules, size = table.rules, len(event.cards)
    if size == rules.deal:
        return None
    return Fault(
        Code.DEAL_SIZE,
        f"{seat.name} is dealt {counted(size, 'card')}, but round {rules.number} deals {rules.deal}",
        f"{abs(size - rules.deal)} too {'many' if size > rules.deal else 'few'}",
        "write `?` for a card that was not seen"
        if size < rules.deal
        else "check the cards, and the round's number",
        allowed_by=with_round(OPTIONS["deal"], rules, size) if rules.contract else None,
    )


def deal(table: Table, seat: Seat, event: Deal) -> None:
    if seat.dealt or table.began:
        table.report(misplaced(table, f"{seat.name}'s hand", seat.dealt, Deal))
        if seat.dealt:
            table.doubt(seat)
        return
    seat.dealt = table.line
    if seat.held and not table.report(deal_size(table, seat, event)):  # the hand was given before its deal
        hold(table, seat, Hold(cards=event.cards + (None,) * seat.penalty_cards))
        return
    if table.report(deal_size(table, seat, event)):
        table.doubt(seat)
    for card in event.cards:
        if card is None:
            table.note_unseen()
            continue
        if fault := cards.see(table, card, seat):
            table.report(fault)
        seat.sure.append(card)
    seat.unknown = seat.fresh = event.cards.count(None) + seat.unknown - table.rules.deal


def turn_upcard(table: Table, event: Upcard) -> None:
    if table.report(misplaced(table, "the upcard", table.upcard_line, Upcard)):
        if table.upcard_line:
            table.doubt()
            table.doubt_top()
        return
    table.upcard_line = table.line
    if event.card and not table.report(cards.see(table, event.card)):
        table.pile = [(event.card, None, table.line)]
