"""Whose turn it is, and how turns and rounds end."""

from replay.referee.state.seat import Seat
from replay.referee.state.table import Table


def starters(table: Table, dealer: str) -> list[str]:
    """Who may play first after this player's deal. Where anybody may, one who bought the upcard does not."""
    first_turn = table.rules.game.first_turn
    if first_turn != "any":
        return [dealer if first_turn == "dealer" else table.seats[dealer].left]
    if table.dealing.starter:
        return [table.dealing.starter]
    return [name for name, seat in table.seats.items() if not seat.buys] or list(table.seats)


def in_turn(table: Table) -> list[str]:
    """Whose turn it may be. Before the first move that depends on who dealt."""
    if player := table.turn.player:
        return [player]
    dealers = () if table.finish.over else table.dealing.dealers
    return list(dict.fromkeys(name for dealer in dealers for name in starters(table, dealer)))


def end_turn(table: Table, seat: Seat) -> None:
    turn = table.turn
    turn.drew = turn.acted = turn.melded = None
    turn.player, turn.passed, turn.won = seat.left, table.line, ()
    seat.excused = False
    if table.finish.out:
        seat.done = seat.had_last_turn = True
        if table.seats[seat.left].done:
            turn.player = next((other.name for other in table.clockwise(seat.left) if not other.done), None)
        if turn.player is None:
            end_round(table)
    if table.stock.size == 0:
        end_with_the_stock(table)


def end_with_the_stock(table: Table) -> None:
    """Under `empty-stock: ends`, no turn starts without a stock."""
    if table.rules.ends_with_the_stock and not (table.stock.size or table.turn.drew or table.finish.over):
        table.finish.ran_out = True
        end_round(table)


def end_round(table: Table) -> None:
    table.finish.over, table.turn.player, table.doubts.perhaps_out = table.line, None, None
    for seat in table.seats.values():
        seat.done = True


def went_down_now(table: Table, seat: Seat) -> bool:
    """Whether the player laid the contract in the latest turn."""
    return bool(seat.down and seat.down.number >= (table.turn.started or table.line).number)


def go_out(table: Table, seat: Seat) -> None:
    """That ends the round, unless everybody else has a last turn."""
    if table.finish.out is None:
        table.finish.out, table.finish.blind = seat.name, went_down_now(table, seat)
    if not table.rules.game.last_turn:
        end_round(table)
    elif table.turn.player != seat.name:
        seat.done = seat.had_last_turn = True


def may_have_run_out(table: Table) -> bool:
    """Whether the stock may have ended the round, where it is not counted or a turn may stop unmarked."""
    size = table.stock.size
    return table.rules.ends_with_the_stock and (size is None or (size == 0 and keeps_last_card(table)))


def lays_out(table: Table, seat: Seat) -> bool:
    """Where melds are held: whether the round has ended without a last turn in which to lay this player's."""
    game, finish = table.rules.game, table.finish
    if not game.holds_melds or seat.had_last_turn or seat.name == finish.out:
        return False
    if finish.over:
        return finish.ran_out or bool(finish.out and not game.last_turn)
    return may_have_run_out(table) and not table.turn.drew


def melds_are_unwritten(table: Table, seat: Seat) -> bool:
    """Where melds are held: whether this player may have laid some off the record."""
    first = table.seats.get(table.finish.out or "")
    is_open = lays_out(table, seat) or bool(first and first.claim)
    return table.rules.game.holds_melds and is_open and not seat.offers


def may_be_over(table: Table) -> bool:
    """Whether the round is over, or could be for all that a faulty record shows."""
    if table.finish.over or table.doubts.perhaps_out or may_have_run_out(table):
        return True
    return bool(table.finish.out) and all(seat.done or seat.excused for seat in table.seats.values())


def keeps_last_card(table: Table) -> bool:
    """Whether the player in turn may stop without a discard, under `going-out: keep-last`."""
    turn = table.turn
    if not (turn.player and turn.acted and table.rules.keeps_last_card):
        return False
    return table.seats[turn.player].size == 1 or table.seats[turn.player].doubt
