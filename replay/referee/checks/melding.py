"""Laying melds: the contract, or the hand with which a player goes out."""

from notation.events import LayOff, Meld
from notation.words import counted
from replay.referee.checks import cards
from replay.referee.checks.meld_faults import invalid_meld, kinds_for_contract, too_many_wilds, wrong_contract
from replay.referee.checks.taking_back import remember_before_melds
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.state.layout import Cards
from replay.referee.state.seat import Seat
from replay.referee.state.table import Spot, Table
from replay.referee.turn_order import may_play_cards
from replay.rules.contracts import Offer
from replay.rules.melds import SHORTEST, read_meld

MOST_MELDS = 200
"""More than any pack can make. Further melds are judged, but not kept on the table."""


def put_down(table: Table, seat: Seat, meld: Cards, index: int, fault: Fault | None) -> None:
    """Puts a meld on the table. `fault` is what was wrong with its cards, which leaves it in doubt."""
    readings = frozenset() if fault else read_meld(meld, table.rules).readings
    if not readings:
        fault = fault or invalid_meld(seat.name, meld, table.rules)
        table.doubt(seat)
    if fault:
        table.report(fault._replace(part=index))
    if len(table.layout.melds) < MOST_MELDS:
        table.layout.add(seat.name, meld, readings, table.line)
        seat.offers += (Offer(readings, len(meld)),)


def lay_melds(table: Table, seat: Seat, event: Meld) -> bool:
    """Says whether they were played."""
    if not may_play_cards(table, seat):
        return False
    remember_before_melds(table)
    laid_before = len(seat.offers)
    for index, meld in enumerate(event.melds):
        put_down(table, seat, meld, index, cards.play_all(table, seat, meld))
        if fault := too_many_wilds(seat.name, meld, table.rules):
            table.report(fault._replace(part=index))
    if table.rules.contract:
        _toward_contract(table, seat, laid_before)
    table.acted, table.melded = table.line, Spot(table.line, table.event)
    is_stuck = 1 < seat.size <= SHORTEST and not table.is_followed_by(LayOff)  # too few for another meld
    if is_stuck and not table.rules.contract:
        table.report(early_meld(table, seat, seat.size - 1))
    return True


def already_down(table: Table, seat: Seat, laid_before: int) -> Fault | None:
    """A player melds once."""
    if not seat.down or table.melded or laid_before < len(table.rules.contract):
        return None
    return Fault(
        Code.ALREADY_DOWN,
        f"{seat.name} is already down, and may lay no more melds",
        None,
        "further cards can only be laid off on the melds that are on the table",
        related=[Related(seat.down, f"{seat.name} went down here", Meld)],
    )


def one_meld_a_turn(table: Table, seat: Seat, laid_before: int) -> Fault | None:
    """Under `lay-down: one-meld` the contract takes as many turns as it has melds."""
    if table.rules.game.lay_down != "one-meld" or (len(seat.offers) - laid_before == 1 and not table.melded):
        return None
    is_whole = len(seat.offers) == len(table.rules.contract) and not laid_before
    return Fault(
        Code.WRONG_CONTRACT,
        f"{seat.name} lays more than one meld in a turn",
        "this table lays one meld of the contract a turn",
        allowed_by=("lay-down", "contract") if is_whole else None,
    )


def _toward_contract(table: Table, seat: Seat, laid_before: int) -> None:
    rules = table.rules
    if table.report(already_down(table, seat, laid_before)) or _contract_is_faulted(table, seat):
        return
    kinds = kinds_for_contract(seat.offers, rules)
    if kinds:
        table.report(one_meld_a_turn(table, seat, laid_before))
        if len(kinds) > 1 or any(len(offer.readings) > 1 for offer in seat.offers):
            table.layout.take_as(table.layout.of(seat.name), kinds)
    else:
        table.report(wrong_contract(seat.name, seat.offers, rules))
        seat.offers = tuple(Offer(frozenset(), offer.size) for offer in seat.offers)
    if len(seat.offers) >= len(rules.contract) or (not kinds and rules.game.lay_down == "contract"):
        seat.down = seat.down or table.line


def _contract_is_faulted(table: Table, seat: Seat) -> bool:
    """Whether this player's contract has had its error, so that more of it brings no other."""
    return bool(seat.down) and has_fault(table, seat, Code.WRONG_CONTRACT)


def has_fault(table: Table, seat: Seat, code: Code) -> bool:
    """Whether the player's latest fault is of this kind, and was found since their latest draw."""
    latest = next(reversed(table.findings.values()), None)
    since = (table.drew or table.line).number
    return bool(
        latest
        and latest.fault.code is code
        and latest.line.player == seat.name
        and latest.line.number >= since
    )


def early_meld(table: Table, seat: Seat, left: int) -> Fault | None:
    """Without contracts, nobody melds before going out or their last turn."""
    if table.out or seat.doubt or not left:
        return None
    return Fault(
        Code.EARLY_MELD,
        f"{seat.name} melds without going out",
        f"besides the discard, {counted(left, 'card')} would stay in hand",
        "until somebody has gone out, melds stay in the hand; going out takes every card but the discard",
    )


def all_at_once(table: Table, seat: Seat, left: int) -> Fault | None:
    """Under `going-out: all-at-once` the contract is the whole hand."""
    if table.rules.going_out != "all-at-once" or seat.doubt or not left:
        return None
    message = f"{seat.name} melds with {counted(left, 'card')} left over"
    return Fault(
        Code.EARLY_MELD, message, "in this round the contract must be the whole hand, with no discard"
    )


def close_melding(table: Table, seat: Seat, left: int) -> bool:
    """Judges this turn's melds together, now that no more follow. Says whether they were too early.

    `left` counts the cards in hand; without contracts, all but the discard.
    """
    rules = table.rules
    spot = table.melded if table.melded and table.melded.line is table.line else None
    if not rules.contract:
        fault = early_meld(table, seat, left)
        return bool(fault) and (has_fault(table, seat, Code.EARLY_MELD) or table.report(fault, spot))
    if not seat.down and rules.game.lay_down == "contract":
        seat.down = table.line
        return not table.report(wrong_contract(seat.name, seat.offers, rules), spot)
    is_first = seat.down and seat.down.number >= (table.drew or table.line).number
    return bool(is_first) and table.report(all_at_once(table, seat, left), spot)
