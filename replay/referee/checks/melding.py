"""Laying melds: the contract, or the hand with which a player goes out."""

from collections.abc import Sequence
from operator import attrgetter

from notation import message as m
from notation.cards import Held, LaidCards
from notation.events import GoDown, LayOff, Meld
from notation.message import Message
from notation.words import counted
from replay.referee.checks import cards
from replay.referee.checks.meld_faults import invalid_meld, too_many_wilds, wrong_contract
from replay.referee.checks.out_of_turn import may_lay_cards
from replay.referee.checks.taking_back import remember_before_melds
from replay.referee.checks.unnamed import has_blanks, play_melds
from replay.referee.codes import Code
from replay.referee.fault import Fault, Related
from replay.referee.state.progress import Spot
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import went_down_now
from replay.rules.contracts import Offer, contract_among, contract_readings, kinds_for_contract
from replay.rules.meld_changes import extend, spare_card
from replay.rules.melds import SHORTEST, read_meld
from replay.rules.readings import Readings

_READINGS = attrgetter("readings")
_MOST_MELDS_KEPT = 200
"""More than any pack can make. Further melds are judged, but not kept on the table."""


def put_down(
    table: Table, seat: Seat, meld: LaidCards, readings: Readings, fault: Fault | None, index: int
) -> None:
    """Puts a meld on the table. `fault` is what was wrong with its cards, which leaves it in doubt."""
    if fault or not readings:
        fault, readings = fault or invalid_meld(seat.name, meld, table.rules), frozenset()
        table.doubt(seat)
        table.report(fault and fault._replace(part=index))
    if len(table.layout.melds) < _MOST_MELDS_KEPT:
        table.layout.add(seat.name, meld, readings, table.line)
        seat.offers += (Offer(readings, len(meld)),)
    seat.wrote_melds = True


def begin_melding(table: Table) -> None:
    remember_before_melds(table)
    if not table.turn.melded:
        table.turn.laid_before = len(table.layout.melds)


def lay_melds(table: Table, seat: Seat, event: Meld) -> bool:
    """Says whether they were played."""
    if not may_lay_cards(table, seat):
        return False
    begin_melding(table)
    rules, laid_before = table.rules, len(seat.offers)
    melds, game = event.melds, rules.game
    resolved = play_melds(table, seat, melds) if has_blanks(sum(melds[:_MOST_MELDS_KEPT], ())) else None
    for index, meld in enumerate(melds):
        readings, may_be_laid = read_meld(meld, table.layout.rules)
        if resolved:
            put_down(table, seat, *resolved[index], index)
        else:
            put_down(table, seat, meld, readings, cards.play_all(table, seat, meld), index)
        if not may_be_laid and (fault := too_many_wilds(seat.name, meld, rules)):
            table.report(fault._replace(part=index))
    if game.goes_down:
        _toward_contract(table, seat, laid_before)
    table.turn.acted, table.turn.melded = table.line, Spot(table.line, table.event)
    if game.spare_card == "must-go" and not _may_shed_more(table, seat):
        table.report(keeps_a_spare_card(table, seat, seat.sure))
    is_stuck = game.holds_melds and 1 < seat.size < SHORTEST + rules.must_discard_last  # no meld is left
    if is_stuck and not table.is_followed_by(LayOff):
        table.report(early_meld(table, seat, seat.size - 1))
    return True


def _may_shed_more(table: Table, seat: Seat) -> bool:
    """Whether a turn that has melded may still put cards on the table."""
    rules = table.rules
    return rules.lays_off_at_once or rules.game.more_melds or not (seat.down or rules.one_meld_a_turn)


def keeps_a_spare_card(table: Table, seat: Seat, hand: Sequence[Held]) -> Fault | None:
    """Under `spare-card: must-go`, no run is laid while the hand keeps a card that lengthens it."""
    layout, rules = table.layout, table.rules
    for index in () if seat.doubt else range(table.turn.laid_before, len(layout.melds)):
        laid = layout.melds[index]
        at_first = [card for card in hand if extend(seat.offers[laid.number - 1].readings, card, rules)]
        if card := spare_card(layout.readings(index) or frozenset(), at_first, rules):
            return Fault(
                Code.SPARE_CARD,
                Message(seat.who, " lays ", m.meld(laid.cards), " and keeps ", card, ", which lengthens it"),
                reason="such a card must be discarded in an earlier turn, or be melded too",
                allowed_by=("spare-card", "may-stay"),
            )
    return None


def already_down(table: Table, seat: Seat) -> Fault | None:
    """A player melds once."""
    if not (seat.down and table.rules.game.goes_down) or table.rules.game.more_melds:
        return None
    return Fault(
        Code.ALREADY_DOWN,
        Message(seat.who, " is already down, and may lay no more melds"),
        reason="further cards can only be laid off on the melds that are on the table",
        related=[Related(seat.down, f"{seat.name} went down here", (Meld, GoDown))],
        allowed_by=("more-melds", "yes"),
    )


def one_meld_a_turn(table: Table, seat: Seat, count: int) -> Fault | None:
    """Under `lay-down: one-meld` the contract takes as many turns as it has melds. `count` are laid now."""
    if not table.rules.one_meld_a_turn or seat.down or (count == 1 and not table.turn.melded):
        return None
    is_whole = count == len(seat.offers) == len(table.rules.contract)
    return Fault(
        Code.WRONG_CONTRACT,
        Message(seat.who, " lays more than one meld in a turn"),
        "this table lays one meld of the contract a turn",
        allowed_by=("lay-down", "contract") if is_whole else None,
    )


def _toward_contract(table: Table, seat: Seat, laid_before: int) -> None:
    rules = table.rules
    # More melds in the turn of the contract, or after one that was too short, are a wrong contract instead.
    is_later = not table.turn.melded and laid_before >= len(rules.contract)
    fault = already_down(table, seat) if is_later else None
    table.report(fault)
    if fault or _contract_is_faulted(table, seat):
        return
    offers, indexes = seat.offers, table.layout.of(seat.name)
    if rules.game.more_melds and len(offers) > len(rules.contract):
        if seat.down:
            return
        if chosen := contract_among(offers, rules):
            offers, indexes = tuple([offers[n] for n in chosen]), []  # others might be the contract instead
    kinds = kinds_for_contract(offers, rules)
    if kinds:
        table.report(one_meld_a_turn(table, seat, len(offers) - laid_before))
        if indexes and max(map(len, map(_READINGS, offers))) > 1:
            table.layout.take_as(indexes, contract_readings(offers, rules))
    else:
        table.report(wrong_contract(seat.name, seat.offers, rules))
        seat.offers = tuple(Offer(frozenset(), offer.size) for offer in seat.offers)
    if len(seat.offers) >= len(rules.contract) or (not kinds and not rules.one_meld_a_turn):
        seat.down = seat.down or table.line


def _contract_is_faulted(table: Table, seat: Seat) -> bool:
    """Whether this player's contract has had its error, so that more of it brings no other."""
    return bool(seat.down) and has_fault(table, seat, Code.WRONG_CONTRACT)


def has_fault(table: Table, seat: Seat, code: Code) -> bool:
    """Whether the player's latest fault is of this kind, and was found since their latest draw."""
    latest = next(reversed(table.findings.values()), None)
    since = (table.turn.drew or table.line).number
    return bool(
        latest
        and latest.fault.code is code
        and latest.line.player == seat.name
        and latest.line.number >= since
    )


def early_meld(table: Table, seat: Seat, left: int) -> Fault | None:
    """Where melds are held, nobody melds before going out or their last turn."""
    if table.finish.out or table.finish.over or seat.doubt or not left:
        return None
    return Fault(
        Code.EARLY_MELD,
        Message(seat.who, " melds without going out"),
        f"besides the discard, {counted(left, 'card')} would stay in hand",
        "until somebody has gone out, melds stay in the hand; going out takes every card but the discard",
    )


def all_at_once(table: Table, seat: Seat, left: int) -> Fault | None:
    """Under `going-out: all-at-once` the contract is the whole hand."""
    if not table.rules.all_at_once or seat.doubt or not left:
        return None
    message = Message(seat.who, f" melds with {counted(left, 'card')} left over")
    return Fault(
        Code.EARLY_MELD, message, "in this round the contract must be the whole hand, with no discard"
    )


def close_melding(table: Table, seat: Seat, held: int) -> bool:
    """Judges this turn's melds together, now that no more follow. Says whether they were too early.

    `held` counts the cards that the melds leave in the hand, any discard among them.
    """
    rules, melded = table.rules, table.turn.melded
    spot = melded if melded and melded.line is table.line else None
    if rules.game.holds_melds:
        fault = early_meld(table, seat, held - 1) if held else None
        if fault and not has_fault(table, seat, Code.EARLY_MELD):
            table.report(fault, spot)
        return fault is not None
    if not seat.down and not rules.one_meld_a_turn:
        seat.down = table.line
        table.report(wrong_contract(seat.name, seat.offers, rules), spot)
        return False
    return table.report(all_at_once(table, seat, held) if went_down_now(table, seat) else None, spot)
