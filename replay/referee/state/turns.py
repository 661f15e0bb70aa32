"""Whose turn it is, and how turns and rounds end."""

from replay.referee.state.seat import Seat
from replay.referee.state.table import Table


def starter(table: Table, dealer: str) -> str:
    return dealer if table.rules.game.first_turn == "dealer" else table.seats[dealer].left


def in_turn(table: Table) -> list[str]:
    """Whose turn it may be. Before the first move that depends on who dealt."""
    if table.turn or table.over:
        return [table.turn] if table.turn else []
    return [starter(table, dealer) for dealer in table.dealers]


def end_turn(table: Table, seat: Seat) -> None:
    table.drew = table.acted = table.melded = None
    table.turn, table.turn_ended = seat.left, table.line
    seat.excused = False
    if table.out:
        seat.done = True
        table.turn = next((other.name for other in table.clockwise(seat.left) if not other.done), None)
        if table.turn is None:
            end_round(table)


def end_round(table: Table) -> None:
    table.over, table.turn, table.perhaps_out = table.line, None, None
    for seat in table.seats.values():
        seat.done = True


def go_out(table: Table, seat: Seat) -> None:
    """With contracts that ends the round. Without, everybody else has one last turn."""
    if table.out is None:
        table.out, table.blind = seat.name, table.melded is not None
    if table.rules.contract:
        end_round(table)
    elif table.turn != seat.name:
        seat.done = True


def may_be_over(table: Table) -> bool:
    """Whether the round is over, or could be for all that a faulty record shows."""
    if table.over or table.perhaps_out:
        return True
    return bool(table.out) and all(seat.done or seat.excused for seat in table.seats.values())


def keeps_last_card(table: Table) -> bool:
    """Whether the player in turn may stop without a discard, under `going-out: keep-last`."""
    if table.rules.going_out != "keep-last" or not (table.turn and table.acted):
        return False
    return table.seats[table.turn].size == 1 or table.seats[table.turn].doubt


def lose_turn(table: Table, seat: Seat) -> None:
    """A turn of this player's is not in the record, so whatever it could have changed is unknown."""
    table.doubt(seat)
    seat.lost_turn = True
    if seat.down or table.rules.game.lay_off != "next-turn":
        table.layout.doubt(table.layout.of(None))
    if not table.rules.contract and table.out is None and table.recovery.choose():
        go_out(table, seat)
