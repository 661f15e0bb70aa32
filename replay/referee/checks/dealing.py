"""Before play: the cut, the dealer, the hands and the upcard."""

from notation import message as m
from notation.cards import JOKER
from notation.events import Cut, Deal, Dealer, Event, Hold, Upcard
from notation.log import Line
from notation.message import Fragment, Message
from notation.words import counted
from replay.referee.checks import cards
from replay.referee.checks.showing import hold
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.state.pack import Discarded
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.rules import round_words
from replay.rules.options import OPTIONS, with_round


def lowest_cut(table: Table, cut: Cut) -> tuple[str, ...]:
    """Who may deal first. A joker has no rank and an unseen card could be any, so either may be lowest."""
    for _, card in cut.cards:
        if card:
            table.report(cards.see(table, card))
    if table.findings:
        return tuple(table.seats)
    ranks = {
        name: card.rank for name, card in cut.cards if card and card is not JOKER and name in table.seats
    }
    lowest = min(ranks.values(), default=0)
    return tuple(name for name in table.seats if ranks.get(name, lowest) == lowest)


def misplaced(table: Table, what: Fragment, earlier: Line | None, kind: type[Event]) -> Fault | None:
    """The deal is recorded once, before play."""
    if earlier:
        related = [Related(earlier, "it was given here", kind)]
        repair = "remove one of them; if the cards were dealt again, put `misdeal` between"
        return Fault(
            Code.MISPLACED, Message(what, " is given twice in this round"), repair=repair, related=related
        )
    if table.began:
        related = [Related(table.began, "play began here")]
        repair = "move this line above the round's first move, or add the `round` line that is missing"
        return Fault(
            Code.MISPLACED, Message(what, " is given after play began"), repair=repair, related=related
        )
    return None


def wrong_dealer(table: Table, name: str) -> Fault | None:
    """The lowest cut deals first, and then the deal passes left."""
    dealers, named = table.dealing.dealers, m.player(name)
    if name in dealers:
        return None
    if name not in table.seats:
        message = Message(named, " is not playing in this round, and cannot deal")
        return Fault(Code.WRONG_DEALER, message, player=name)
    return Fault(
        Code.WRONG_DEALER,
        Message("it is ", m.players(dealers, "or"), "'s deal, not ", named, "'s"),
        table.dealing.reason,
        repair="check this name, and that the players are listed as they sit, clockwise",
        player=name,
    )


def name_dealer(table: Table, event: Dealer) -> None:
    named = (event.name,) if event.name in table.seats else ()
    if table.report(
        misplaced(table, "the dealer", table.dealing.dealer_line, Dealer) or wrong_dealer(table, event.name)
    ):
        table.doubts.rival_dealers += table.dealing.dealers + named
        table.dealing.dealers = tuple(dict.fromkeys(table.dealing.dealers + named))
    else:
        table.dealing.dealers = named
    table.dealing.dealer_line = table.line


def deal_size(table: Table, seat: Seat, event: Deal) -> Fault | None:
    """Everybody is dealt the round's number of cards."""
    rules, size = table.rules, len(event.cards)
    if size == rules.deal:
        return None
    is_short = size < rules.deal
    return Fault(
        Code.DEAL_SIZE,
        Message(
            seat.who, f" is dealt {counted(size, 'card')}, but {round_words.of(rules)} deals {rules.deal}"
        ),
        f"{abs(size - rules.deal)} too {'few' if is_short else 'many'}",
        repair="write `?` for a card that was not seen"
        if is_short
        else "check the cards, and the round's number",
        allowed_by=None if rules.game.deal_sets_wild else with_round(OPTIONS["deal"], rules, size),
    )


def deal(table: Table, seat: Seat, event: Deal) -> None:
    if seat.dealt or table.began:
        table.report(misplaced(table, Message(seat.who, "'s hand"), seat.dealt, Deal))
        if seat.dealt:
            table.doubt(seat)
        return
    seat.dealt = table.line
    if table.report(deal_size(table, seat, event)):
        table.doubt(seat)
    elif seat.held:  # the hand was given before its deal
        hold(table, seat, Hold(cards=event.cards + (None,) * seat.penalty_cards))
        return
    dealt = event.cards
    whole = table.pack.count_off(dealt, table.line)
    seat.sure += whole
    others = dealt[len(whole) :]
    for card in others:
        if card is None:
            table.note_unseen()
            continue
        if fault := cards.see(table, card, seat):
            table.report(fault)
        seat.sure.append(card)
    seat.unknown = seat.fresh = others.count(None) + seat.unknown - table.rules.deal


def turn_upcard(table: Table, event: Upcard) -> None:
    if table.report(misplaced(table, "the upcard", table.dealing.upcard_line, Upcard)):
        if table.dealing.upcard_line:
            table.doubt()
            table.doubt_top()
        return
    if not table.rules.game.upcard:
        message, cure = "these rules turn no card up", ("upcard", "yes")
        table.report(Fault(Code.NOT_ALLOWED, message, "the first discard starts the pile", allowed_by=cure))
        table.doubt()
        table.doubt_top()
    table.dealing.upcard_line = table.line
    if event.card is None:
        return
    if not table.report(cards.see(table, event.card)):
        table.pile.cards = [Discarded(event.card, None, table.line)]
