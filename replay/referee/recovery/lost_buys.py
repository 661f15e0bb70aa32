"""A buy under the wrong name, or left out of the record, spoils a second hand.

Once a fault shows that this may have happened, the round is tried with that buy put right. Only its own cards
move, so the other hand is checked as closely as before.
"""

from collections.abc import Iterable

from notation.cards import Held
from notation.events import Buy
from notation.log import Line
from replay.referee.codes import Code
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table

_Bought = tuple[Held, ...]

_NOT_ABOUT_CARDS = frozenset(
    [Code.BUY_OWN_DISCARD, Code.BUY_WHEN_DOWN, Code.BUY_PENALTY, Code.TAKE_WHEN_DOWN]
)


def _cards(table: Table, line: Line) -> _Bought:
    buy = next(event for event in line.events if isinstance(event, Buy))
    return (buy.card, *(buy.penalty or (None,) * table.rules.game.buy_penalty))


def bought_since(table: Table, line: Line | None) -> list[Seat]:
    since = line.number if line else 0
    return [seat for seat in table.seats.values() if seat.buys and seat.buys[-1].number >= since]


def doubt_unnamed_buys(table: Table) -> None:
    """The last discard is missing from the record, so a buy that names no card may have been of that one."""
    buyers = bought_since(table, table.turn.drew or table.turn.passed)
    table.doubt(*(seat for seat in buyers if _cards(table, seat.buys[-1])[0] is None))


def _others(table: Table, seat: Seat) -> list[Seat]:
    return [other for other in table.seats.values() if other is not seat]


def _give(seat: Seat, cards: _Bought) -> None:
    for card in cards:
        if card:
            seat.sure.append(card)
        else:
            seat.add_unseen()
            seat.recycled = True


def _take_away(seat: Seat, cards: _Bought) -> None:
    for card in cards:
        if card in seat.sure:
            seat.sure.remove(card)
        elif seat.size:
            if not seat.unknown or card is None:
                seat.lose_unseen()
            else:
                seat.unknown -= 1


def _try_moving(table: Table, options: list[tuple[Line, Seat, Seat]]) -> bool:
    """A count of buys that is past its limit is still at the limit with one less."""
    is_past_the_limit = table.recovery.errors[-1:] == [Code.BUY_LIMIT]
    cannot_explain = _NOT_ABOUT_CARDS | {Code.BUY_LIMIT} if is_past_the_limit else _NOT_ABOUT_CARDS
    if not (answer := options and table.recovery.choose(len(options) + 1, cannot_explain)):
        return False
    line, named, buyer = options[answer - 1]
    named.buys = tuple(buy for buy in named.buys if buy is not line)
    _take_away(named, _cards(table, line))
    _give(buyer, _cards(table, line))
    return True


def perhaps_not_theirs(table: Table, seat: Seat, buys: Iterable[Line]) -> bool:
    """One of these buys may be another player's."""
    return _try_moving(table, [(line, seat, other) for line in buys for other in _others(table, seat)])


def perhaps_theirs(table: Table, seat: Seat, card: Held = None) -> None:
    """A hand lacks cards, or this card. It may have made a buy that stands under another name."""
    options = [
        (line, other, seat)
        for other in _others(table, seat)
        for line in other.buys
        if card is None or {card, None} & {*_cards(table, line)}
    ]
    _try_moving(table, options)


def perhaps_misnamed(table: Table, seat: Seat, surplus: int) -> None:
    """By the record a hand has `surplus` cards more than it proves to have."""
    if surplus == 1 + table.rules.game.buy_penalty:
        perhaps_not_theirs(table, seat, seat.buys)
    elif -surplus == 1 + table.rules.game.buy_penalty:
        perhaps_theirs(table, seat)


def perhaps_unrecorded(table: Table, card: Held, seats: list[Seat]) -> bool:
    """One of these players may have bought this card without a line for it."""
    if not (answer := table.rules.game.buying and seats and table.recovery.choose(len(seats) + 1)):
        return False
    _give(seats[answer - 1], (card, *(None,) * table.rules.game.buy_penalty))
    return True
