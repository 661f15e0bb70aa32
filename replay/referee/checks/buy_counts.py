"""Buys that are only counted: by a `buys:` line, or by `buys` lines in a round without turns."""

from notation import message as m
from notation.events import Buy, BuyCounts
from notation.message import Message
from notation.words import counted
from replay.referee.checks.buying import buy_limit, buy_penalty, no_buying
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.state.progress import Spot
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table


def counted_twice(seat: Seat, count: int) -> Fault | None:
    """A round has one count of each player's buys."""
    if seat.buy_count in (None, count):
        return None
    related = [
        Related(seat.buy_count_line, f"they were counted as {seat.buy_count} here", BuyCounts, seat.name)
    ]
    message = Message(seat.who, "'s buys in this round are counted twice")
    return Fault(Code.MISPLACED, message, repair="remove one of the counts", related=related)


def count_buys(table: Table, event: BuyCounts) -> None:
    for name, count in event.counts:
        if seat := table.seats.get(name):
            fault = counted_twice(seat, count) or (no_buying(table) if count else None)
            fault = fault or (buy_limit(table, seat, count) if count != len(seat.buys) else None)
            seat.buy_count, seat.buy_count_line = count, table.line
        else:
            absent = Message(m.player(name), " takes no part in this round, and so cannot buy")
            fault = Fault(Code.MISPLACED, absent) if count else None
        table.report(fault and fault._replace(part=name, player=name))


def count_one_buy(table: Table, seat: Seat, event: Buy) -> None:
    table.report(no_buying(table) or buy_limit(table, seat) or buy_penalty(table, seat, event))
    seat.buys += (table.line,)


def buys_of(seat: Seat) -> int | None:
    """How often a player bought in a round without turns, if that is recorded."""
    return max(seat.buy_count or 0, len(seat.buys)) if seat.buys or seat.buy_count is not None else None


def compare_buy_counts(table: Table, has_turns: bool) -> None:
    """A count must agree with the buys that are written one by one. A round with turns has them all."""
    for seat in table.seats.values():
        is_listed = bool(seat.buys) or has_turns
        if seat.buy_count_line and is_listed and seat.buy_count != len(seat.buys) and not seat.doubt:
            message = Message(
                "the log has ", counted(len(seat.buys), "buy"), " of ", seat.who, f"'s, not {seat.buy_count}"
            )
            repair = "check the count, or add the buys that are missing"
            fault = Fault(Code.MISPLACED, message, repair=repair, part=seat.name, player=seat.name)
            table.report(fault, Spot(seat.buy_count_line, 0))
