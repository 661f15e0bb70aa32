"""Getting the top discard out of turn."""

from notation.cards import Card
from notation.events import Ask, Buy, Discard, Meld, Pass
from notation.words import counted
from replay.referee.checks.drawing import dead_discard, not_top_discard, pick_up
from replay.referee.checks.stock import draw_from_stock
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.recovery import lost_buys
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import end_turn, in_turn, keeps_last_card, starter
from replay.referee.turn_order import plays_after_the_end
from replay.rules.options import OPTIONS

_OUTRUNS = (Code.DEAD_DISCARD, Code.NOT_TOP_DISCARD, Code.BUY_OWN_DISCARD)
"""What a buy is faulted for when the discard that it bought is missing from the record."""


def no_buying(table: Table) -> Fault | None:
    """Only games with contracts have buying."""
    if table.rules.contract:
        return None
    help = "only the player in turn may have the top discard, with `takes`"
    return Fault(Code.NOT_ALLOWED, f"there is no buying in {table.rules.game.title}", None, help)


def too_late(table: Table, seat: Seat) -> Fault | None:
    """A buy comes before the draw of the player in turn, or straight after it."""
    if not table.acted:
        return None
    return Fault(
        Code.DEAD_DISCARD,
        f"{seat.name} buys too late: {table.turn} has already played cards in this turn",
        None,
        f"a buy is written before {table.turn}'s draw, or straight after it",
        related=[Related(table.acted, f"{table.turn} played here")],
    )


def buy_in_turn(table: Table, seat: Seat) -> Fault | None:
    """The player in turn does not buy."""
    if in_turn(table) != [seat.name] or seat.excused:
        return None
    help = "the player in turn `takes` the discard, without a penalty, in place of drawing"
    return Fault(Code.BUY_IN_TURN, f"{seat.name} buys, but it is {seat.name}'s own turn", None, help)


def buy_own_discard(table: Table, seat: Seat) -> Fault | None:
    """Nobody buys back what they discarded."""
    if not table.pile or table.pile[-1][1] != seat.name or table.rules.game.buy_own_discard:
        return None
    card, _, line = table.pile[-1]
    return Fault(
        Code.BUY_OWN_DISCARD,
        f"{seat.name} buys back the {card or 'card'} that {seat.name} has just discarded",
        related=[Related(line, f"{seat.name} discarded it here", Discard)],
        allowed_by=("buy-own-discard", "yes"),
    )


def buy_limit(table: Table, seat: Seat) -> Fault | None:
    """A player may buy only so often in a round."""
    limit, wanted = table.rules.buys, len(seat.buys) + 1
    if limit is None or wanted <= limit:
        return None
    raised = tuple(buys if buys is None else max(buys, wanted) for buys in table.rules.game.buys)
    values = OPTIONS["buys"].contract
    return Fault(
        Code.BUY_LIMIT,
        f"{seat.name} may buy {counted(limit, 'time')} in this round, and this is buy number {wanted}",
        related=[Related(line, f"buy {n}", Buy) for n, line in enumerate(seat.buys[:4], 1)],
        allowed_by=("buys", values.write(raised) if values and wanted < 100 else "unlimited"),
    )


def buy_when_down(table: Table, seat: Seat) -> Fault | None:
    """A player who is down no longer buys."""
    if not seat.down or table.rules.game.buy_when_down:
        return None
    return Fault(
        Code.BUY_WHEN_DOWN,
        f"{seat.name} is down, and may no longer buy",
        related=[Related(seat.down, f"{seat.name} went down here", Meld)],
        allowed_by=("buy-when-down", "yes"),
    )


def may_not_buy(table: Table, seat: Seat) -> Fault | None:
    return (
        buy_in_turn(table, seat)
        or buy_own_discard(table, seat)
        or buy_limit(table, seat)
        or buy_when_down(table, seat)
    )


def buy_penalty(table: Table, seat: Seat, event: Buy) -> Fault | None:
    """A buy costs so many cards from the stock."""
    penalty = table.rules.game.buy_penalty
    if event.penalty is None or len(event.penalty) == penalty:
        return None
    drawn = len(event.penalty)
    return Fault(
        Code.BUY_PENALTY,
        f"{seat.name} draws {counted(drawn, 'card')} with this buy, but the penalty is {penalty}",
        allowed_by=("buy-penalty", drawn) if drawn <= 20 else None,
    )


def buy_priority(table: Table, seat: Seat) -> Fault | None:
    """Of those who asked and may buy, the nearest in turn order has the right, or the first to call."""
    rivals = {name: line for name, line in table.asks if not may_not_buy(table, table.seats[name])}
    if not rivals.keys() - {seat.name}:
        return None
    callers = [*rivals, seat.name]
    nearest = [
        next(other.name for other in table.clockwise(table.seats[name].left) if other.name in callers)
        for name in in_turn(table)
    ]
    by_call = table.rules.game.buy_priority == "first-call"
    entitled, otherwise = (callers[:1], nearest) if by_call else (nearest, callers[:1])
    if seat.name in entitled or any(other.excused for other in table.seats.values()):
        return None
    return Fault(
        Code.BUY_PRIORITY,
        f"{entitled[0]} asked too, and has the right to this card before {seat.name}",
        f"{entitled[0]} asked first" if by_call else f"{entitled[0]} is nearer in turn order",
        f"if {entitled[0]} gave way, add `{entitled[0]} passes`",
        related=[Related(rivals[entitled[0]], f"{entitled[0]} asked here", Ask)],
        allowed_by=("buy-priority", "nearest" if by_call else "first-call")
        if seat.name in otherwise
        else None,
    )


def ask(table: Table, seat: Seat, _: Ask) -> None:
    if not table.report(no_buying(table)) and all(name != seat.name for name, _ in table.asks):
        table.asks += ((seat.name, table.line),)


def decline(table: Table, seat: Seat, _: Pass) -> None:
    table.asks = tuple(asked for asked in table.asks if asked[0] != seat.name)


def _is_written_twice(table: Table, seat: Seat, card: Card | None) -> bool:
    """Reports a line that only repeats a buy, if that is the kinder reading."""
    before = table.history[-2:-1]
    repeats = seat.buys and [seat.buys[-1]] == before and before[0].events == table.line.events
    fault = dead_discard(table, seat) if repeats else None
    if repeats and not fault and card and table.pile[-1][0] not in (card, None):
        fault = not_top_discard(table, seat, card)
    return bool(fault and table.recovery.choose() and table.report(fault))


def buy(table: Table, seat: Seat, event: Buy) -> None:
    if plays_after_the_end(table, seat) or _is_written_twice(table, seat, event.card):
        return
    if table.turn and keeps_last_card(table):
        end_turn(table, table.seats[table.turn])
    if table.turn is None and len(table.dealers) > 1:  # whoever buys the upcard is not the one to start
        table.dealers = tuple(dealer for dealer in table.dealers if starter(table, dealer) != seat.name)
    table.began = table.began or table.line
    refused = no_buying(table) or too_late(table, seat)
    forbidden = may_not_buy(table, seat) or buy_penalty(table, seat, event) or buy_priority(table, seat)
    is_top = bool(table.pile) and event.card is not None and event.card is table.pile[-1][0]
    missed = pick_up(table, seat, event.card)
    if (
        table.report(fault := refused or missed or forbidden)
        and fault
        and fault.code in _OUTRUNS
        and not is_top
    ):
        for name in in_turn(table):
            table.seats[name].outrun = table.line
    seat.buys += (table.line,)
    table.killed = table.line if table.rules.game.under_card == "dead" else None
    _draw_penalty(table, seat, event)
    if missed and table.recovery.choose():
        table.doubt_top()  # an older card was bought, and the top one is still there
    if (refused or forbidden) and table.turn in (None, seat.name) and table.recovery.choose():
        table.doubt(seat)  # it was their take, written as a buy
        seat.excused = True
    elif forbidden and not refused:
        lost_buys.perhaps_not_theirs(table, seat, seat.buys[0 if forbidden.code is Code.BUY_LIMIT else -1 :])


def _draw_penalty(table: Table, seat: Seat, event: Buy) -> None:
    for card in event.penalty or (None,) * table.rules.game.buy_penalty:
        has_cards = table.stock.size != 0 or len(table.pile) > 1
        if (
            event.penalty or has_cards or (table.pile and table.recovery.choose())
        ):  # or it was shuffled sooner
            draw_from_stock(table, seat, card)
