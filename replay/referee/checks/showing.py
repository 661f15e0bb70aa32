"""Holding a whole hand against the record: `shows` and `holds`."""

from collections import Counter

from notation.cards import Card, Held, Rank
from notation.events import Deal, Hold, Show
from notation.words import counted, rank_plural, written
from replay.referee.checks import cards
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.recovery import lost_buys
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import end_round, in_turn, may_be_over


def _wrong_hand(seat: Seat, message: str, part: Card | Rank | None = None) -> Fault:
    return Fault(
        Code.WRONG_HAND,
        message,
        f"by the log, {seat.name} holds {cards.in_hand(seat)}",
        f"check these cards, and {seat.name}'s moves in this round",
        part,
        [
            Related(seat.shown, "the hand was shown here", Show)
            if seat.shown
            else Related(seat.dealt, "the hand was dealt here", Deal)
        ],
    )


def _beyond(sure: list[Card], shown: tuple[Held, ...]) -> tuple[list[Card | Rank], list[Card]]:
    """Pairs the shown cards with the known ones: the shown that are new, and the known that are not shown."""
    missing, new = list(sure), []
    for card in sorted(filter(None, shown), key=lambda card: isinstance(card, Rank)):
        same = [
            known
            for known in missing
            if known is card or (isinstance(card, Rank) and known.rank == card.rank)
        ]
        if same:
            missing.remove(same[0])
        else:
            new.append(card)
    return new, missing


def wrong_hand(seat: Seat, shown: tuple[Held, ...]) -> Fault | None:
    """The cards must be the hand: as many, with all that it is known to hold, and nothing it cannot."""
    if len(shown) != seat.size:
        return _wrong_hand(seat, f"{seat.name} has {counted(seat.size, 'card')} in hand, not {len(shown)}")
    new, missing = _beyond(seat.sure, shown)
    strangers, _ = _beyond(seat.maybe + seat.strayed, tuple(new))
    if len(missing) > shown.count(None):
        instead = (
            f", not {written(strangers)}" if strangers and not seat.unknown else ", which is missing here"
        )
        return _wrong_hand(
            seat, f"{seat.name} holds {written(missing)}{instead}", next(iter(strangers), None)
        )
    if len(strangers) > seat.fresh:
        return _wrong_hand(seat, f"{seat.name} cannot hold {written(strangers)}", strangers[0])
    return None


def see_ranks(table: Table, seat: Seat, ranks: tuple[Rank, ...]) -> Fault | None:
    """Cards that are known by rank alone are counted against all the pack's cards of that rank."""
    game, spare = table.rules.game, table.pack.spare()
    spare.update(seat.maybe)
    everyone = Counter(
        [*ranks, *(rank for other in table.seats.values() if other is not seat for rank in other.ranks)]
    )
    for other in table.seats.values():
        spare.update(other.maybe if other is not seat and other.ranks else ())
    for rank in dict.fromkeys(ranks):
        name = rank_plural(rank.rank)
        if rank.rank not in game.ranks:
            return Fault(
                Code.NOT_IN_PACK, f"{game.title} has no {name}", None, "check how the card is written", rank
            )
        if table.pack.counted and everyone[rank] > sum(
            n for card, n in spare.items() if card.rank == rank.rank
        ):
            message = f"the pack holds {game.decks * len(game.suits)} cards of this rank, and this makes more"
            return Fault(Code.TOO_MANY_COPIES, message, None, "one of them is probably written wrongly", rank)
    return None


def _reveal(table: Table, seat: Seat, shown: tuple[Held, ...]) -> tuple[Rank, ...]:
    """Checks a whole hand and learns its cards. Gives the unknown ones whose rank is now known."""
    if (
        not (seat.unknown or seat.doubt)
        and None not in shown
        and sorted(seat.sure) == sorted(filter(None, shown))
    ):
        return ()
    foreign = next((card for card in shown if isinstance(card, Card) and card not in table.pack.copies), None)
    if foreign:
        table.report(cards.see(table, foreign, seat))
    if seat.doubt or table.report(wrong_hand(seat, shown)):
        if not seat.doubt:
            lost_buys.perhaps_misnamed(table, seat, seat.size - len(shown))
        table.doubt(seat)
        return ()
    new, _ = _beyond(seat.sure, shown)
    for card in new:
        if isinstance(card, Card):
            seat.unknown -= 1
            table.report(cards.identify(table, seat, card))
            seat.sure.append(card)
    ranks = tuple(card for card in new if isinstance(card, Rank))
    if ranks and table.report(see_ranks(table, seat, ranks)):
        table.doubt(seat)
    return ranks


def hold(table: Table, seat: Seat, event: Hold) -> None:
    ranks = _reveal(table, seat, event.cards)
    seat.held = table.line
    if seat.done:
        seat.ranks = ranks or seat.ranks
    elif not (seat.maybe or seat.strayed):  # each of these cards is now one of a few
        seat.fresh -= len(ranks)
        seat.strayed = [card for rank in ranks for card in table.pack.copies if card.rank == rank.rank]


def shown_too_soon(table: Table, seat: Seat) -> Fault | None:
    """`shows` is for a hand whose play is over."""
    if seat.done or may_be_over(table) or (table.out and seat.excused):
        return None
    return Fault(
        Code.MISPLACED,
        f"{seat.name} shows the cards left, but still has to play",
        f"it is {' or '.join(in_turn(table))}'s turn" + ("" if table.out else ", and nobody has gone out"),
        "add the moves that are missing; a hand in the middle of a round is written with `holds`",
    )


def show(table: Table, seat: Seat, event: Show) -> None:
    if table.report(shown_too_soon(table, seat)):
        if table.recovery.choose():  # the round did end, and its last moves are missing
            table.doubt(*(other for other in table.seats.values() if not other.done))
            end_round(table)
        return
    seat.ranks = _reveal(table, seat, event.cards)
    seat.shown = table.line
