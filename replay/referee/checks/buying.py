"""Getting the top discard out of turn."""

from functools import lru_cache

from notation import message as m
from notation.cards import Held, may_be
from notation.events import Ask, Buy, Discard, GoDown, Meld, Pass
from notation.log import Line
from notation.message import Message
from notation.words import counted
from replay.referee.checks.drawing import dead_discard, not_top_discard, pick_up
from replay.referee.checks.out_of_turn import plays_after_the_end
from replay.referee.checks.priority import wrong_buyer
from replay.referee.checks.stock import draw_from_stock
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.recovery import lost_buys
from replay.referee.state.progress import Contest
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import (
    end_turn,
    end_with_the_stock,
    in_turn,
    keeps_last_card,
    starters,
)
from replay.rules.options import OPTIONS
from replay.rules.rounds import RoundRules

_SIGNS_OF_A_MISSING_DISCARD = (Code.DEAD_DISCARD, Code.NOT_TOP_DISCARD, Code.BUY_OWN_DISCARD)
"""What a buy is faulted for when the discard that it bought is missing from the record."""


def no_buying(table: Table) -> Fault | None:
    """Not every game has buying."""
    if table.rules.game.buying:
        return None
    repair = "only the player in turn may have the top discard, with `takes`"
    return Fault(Code.NOT_ALLOWED, f"there is no buying in {table.rules.game.title}", repair=repair)


def too_late(table: Table, seat: Seat) -> Fault | None:
    """A buy comes before the draw of the player in turn, or straight after it."""
    if not table.turn.acted:
        return None
    in_play = m.player(table.turn.player)
    return Fault(
        Code.DEAD_DISCARD,
        Message(seat.who, " buys too late: ", in_play, " has already played cards in this turn"),
        repair=Message("a buy is written before ", in_play, "'s draw, or straight after it"),
        related=[Related(table.turn.acted, f"{table.turn.player} played here")],
    )


def buy_in_turn(table: Table, seat: Seat) -> Fault | None:
    """The player in turn does not buy."""
    if in_turn(table) != [seat.name] or seat.excused:
        return None
    return Fault(
        Code.BUY_IN_TURN,
        Message(seat.who, " buys, but it is ", seat.who, "'s own turn"),
        repair="the player in turn `takes` the discard, without a penalty, in place of drawing",
    )


def buy_own_discard(table: Table, seat: Seat) -> Fault | None:
    """Nobody buys back what they discarded."""
    top = table.pile.cards[-1] if table.pile.cards else None
    if not top or top.by != seat.name or table.rules.game.buy_own_discard:
        return None
    return Fault(
        Code.BUY_OWN_DISCARD,
        Message(seat.who, " buys back the ", top.card or "card", " that ", seat.who, " has just discarded"),
        related=[Related(top.line, f"{seat.name} discarded it here", Discard)],
        allowed_by=("buy-own-discard", "yes"),
    )


@lru_cache(maxsize=64)
def _buys_raised_to(wanted: int, rules: RoundRules) -> str:
    raised = tuple(buys if buys is None else max(buys, wanted) for buys in rules.game.buys)
    values = OPTIONS["buys"].values(rules.game)
    return values.write(raised) if values and wanted < 100 else "unlimited"


def buy_limit(table: Table, seat: Seat, count: int | None = None) -> Fault | None:
    """A player may buy only so often in a round, and in a game. Without a `count`, this is one more buy."""
    rules, wanted = table.rules, len(seat.buys) + 1 if count is None else count
    if rules.buys is not None and wanted > rules.buys:
        limit, where, cure = rules.buys, "round", ("buys", _buys_raised_to(wanted, rules))
    elif (
        rules.game.buys_a_game is not None and wanted and wanted + seat.earlier_buys > rules.game.buys_a_game
    ):
        wanted += seat.earlier_buys
        limit, where, cure = (
            rules.game.buys_a_game,
            "game",
            ("buys-a-game", str(wanted) if wanted < 1000 else "unlimited"),
        )
    else:
        return None
    how_often = f"this is buy number {wanted}" if count is None else f"buys {counted(wanted, 'time')}"
    first = wanted - len(seat.buys) if count is None else 1
    return Fault(
        Code.BUY_LIMIT,
        Message(seat.who, f" may buy {counted(limit, 'time')} in this {where}, and {how_often}"),
        related=[Related(line, f"buy {n}", Buy) for n, line in enumerate(seat.buys[:4], first)],
        allowed_by=cure,
    )


def buy_when_down(table: Table, seat: Seat) -> Fault | None:
    """A player who is down no longer buys."""
    if not seat.down or table.rules.game.buy_when_down:
        return None
    return Fault(
        Code.BUY_WHEN_DOWN,
        Message(seat.who, " is down, and may no longer buy"),
        related=[Related(seat.down, f"{seat.name} went down here", (Meld, GoDown))],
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
    if drawn < penalty and table.rules.ends_with_the_stock and table.stock.size in (None, drawn):
        return None
    return Fault(
        Code.BUY_PENALTY,
        Message(seat.who, f" draws {counted(drawn, 'card')} with this buy, but the penalty is {penalty}"),
        allowed_by=("buy-penalty", drawn) if drawn <= 20 else None,
    )


def _rivals(table: Table) -> tuple[tuple[str, Line], ...]:
    """Those who asked for the top discard, and may buy it."""
    return tuple((name, line) for name, line in table.pile.asks if not may_not_buy(table, table.seats[name]))


def buy_priority(table: Table, seat: Seat) -> Fault | None:
    if not table.pile.asks:
        return None
    return wrong_buyer(table, Contest(seat.name, table.line, _rivals(table)), in_turn(table))


def ask(table: Table, seat: Seat, _: Ask) -> None:
    if fault := no_buying(table):
        table.report(fault)
    elif all(name != seat.name for name, _ in table.pile.asks):
        table.pile.asks += ((seat.name, table.line),)


def decline(table: Table, seat: Seat, _: Pass) -> None:
    table.pile.asks = tuple((name, line) for name, line in table.pile.asks if name != seat.name)


def _repeats_a_buy(table: Table, seat: Seat, card: Held) -> Fault | None:
    """What is wrong with a line that says the same buy as the line before it."""
    before = table.history[-2] if seat.buys and len(table.history) > 1 else None
    if not (before and seat.buys[-1] == before and before.events == table.line.events):
        return None
    if fault := dead_discard(table, seat):
        return fault
    return (
        not_top_discard(table, seat, card) if card and not may_be(table.pile.cards[-1].card, card) else None
    )


def _before_the_first_turn(table: Table, seat: Seat) -> None:
    """Whoever buys the upcard is not the one to start. Who is may decide whether they had the right."""
    dealing = table.dealing
    dealing.dealers = (
        tuple(each for each in dealing.dealers if starters(table, each) != [seat.name]) or dealing.dealers
    )
    if table.pile.asks and not (may_not_buy(table, seat) or buy_priority(table, seat)):
        dealing.contests += (Contest(seat.name, table.line, _rivals(table)),)


def buy(table: Table, seat: Seat, event: Buy) -> None:
    if plays_after_the_end(table, seat):
        return
    repeat = _repeats_a_buy(table, seat, event.card)
    if repeat and table.recovery.choose():  # it was written twice
        table.report(repeat)
        return
    turn, pile = table.turn, table.pile
    if turn.player and keeps_last_card(table):
        end_turn(table, table.seats[turn.player])
    if turn.player is None:
        _before_the_first_turn(table, seat)
    table.began = table.began or table.line
    refused = no_buying(table) or too_late(table, seat)
    forbidden = may_not_buy(table, seat) or buy_penalty(table, seat, event) or buy_priority(table, seat)
    is_top = bool(pile.cards) and event.card is not None and event.card is pile.cards[-1].card
    missed = pick_up(table, seat, event.card)
    if fault := refused or missed or forbidden:
        table.report(fault)
        if fault.code in _SIGNS_OF_A_MISSING_DISCARD and not is_top:
            for name in in_turn(table):
                table.seats[name].gap_shown_by = table.line
    seat.buys += (table.line,)
    pile.killed = table.line if table.rules.game.under_card == "dead" else None
    _draw_penalty(table, seat, event)
    if fault:
        _after_a_faulty_buy(table, seat, refused, missed, forbidden)
    if table.stock.size == 0:
        end_with_the_stock(table)


def _after_a_faulty_buy(
    table: Table, seat: Seat, refused: Fault | None, missed: Fault | None, forbidden: Fault | None
) -> None:
    if missed and table.recovery.choose():
        table.doubt_top()  # an older card was bought, and the top one is still there
    if (refused or forbidden) and table.turn.player in (None, seat.name) and table.recovery.choose():
        table.doubt(seat)  # it was their take, written as a buy
        seat.excused = True
    elif forbidden and not refused:
        suspects = seat.buys if forbidden.code is Code.BUY_LIMIT else seat.buys[-1:]
        lost_buys.perhaps_not_theirs(table, seat, suspects)


def _draw_penalty(table: Table, seat: Seat, event: Buy) -> None:
    """With the stock used up there is no penalty card, unless the discards were shuffled before the buy."""
    for card in event.penalty or (None,) * table.rules.game.buy_penalty:
        if table.rules.ends_with_the_stock and table.stock.size == 0 and not event.penalty:
            return
        has_cards = event.penalty or table.stock.size != 0 or len(table.pile.cards) > 1
        if has_cards or (table.pile.cards and table.recovery.choose()):
            draw_from_stock(table, seat, card)
