"""What is open to each player. The checks that would fault a move say so; no rule is written here."""

from collections.abc import Collection
from typing import NamedTuple

from notation.cards import Held
from replay.referee.checks import buying, drawing, going_out, laying_off, melding
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import end_turn, in_turn, keeps_last_card, lays_out
from replay.rules.contracts import Offer, still_to_lay
from replay.rules.ruleset import Contract


class Permissions(NamedTuple):
    """Taking and buying are for this moment. The rest is for the turn under way, or else the next."""

    take: bool
    buy: bool
    meld: bool
    swap: bool
    lay_off: bool
    lay_off_later: bool
    """In a turn after this one, if nothing else changes."""
    keep_last_card: bool
    """Whether the turn may end here without a discard."""
    lay_out: bool
    """Whether melds may still be laid, though the round is over."""
    must_play: tuple[Held, ...]
    """The wilds that swaps have won, and that must go on the table before the turn ends."""
    to_lay: Contract
    """What is left of the contract."""
    laid: tuple[Offer, ...]
    """The player's melds as they were laid, which the rest of the contract must go with."""


class _OfTheTable(NamedTuple):
    """What the checks say that depend most on the table, and are asked once for it as far as they can be."""

    take: bool
    buy: bool
    lay_off: bool


def permissions(table: Table, players: Collection[str]) -> dict[str, Permissions]:
    if not (table.seats and players):
        return {}
    offer = table
    if table.turn.player and keeps_last_card(table):  # a take or a buy would end this turn
        offer = table.position()
        end_turn(offer, offer.seats[table.turn.player])
    anybody = next(iter(offer.seats.values()))
    is_live = not (offer.finish.over or drawing.dead_discard(offer, anybody))
    starters = in_turn(offer) if is_live and not offer.turn.drew else []
    is_for_sale = is_live and not (buying.no_buying(offer) or buying.too_late(offer, anybody))
    is_laying_off = not laying_off.no_laying_off(table, anybody)
    return {
        name: _of(
            table,
            seat,
            _OfTheTable(
                take=name in starters and not drawing.take_when_down(table, seat),
                buy=is_for_sale and not buying.may_not_buy(offer, offer.seats[name]),
                lay_off=is_laying_off,
            ),
        )
        for name, seat in table.seats.items()
        if name in players
    }


def _of(table: Table, seat: Seat, is_open: _OfTheTable) -> Permissions:
    rules, is_playing = table.rules, table.turn.player == seat.name
    to_lay = () if seat.down else still_to_lay(seat.offers, rules) if seat.offers else rules.contract
    has_laid_enough = melding.already_down(table, seat) or (
        is_playing and melding.one_meld_a_turn(table, seat, 1)
    )
    lay_off = is_open.lay_off and not laying_off.not_down(table, seat)
    is_last_card = is_playing and table.turn.drew and seat.size == 1 and not seat.doubt
    needs_it = is_last_card and going_out.no_discard_left(table, seat)
    return Permissions(
        take=is_open.take,
        buy=is_open.buy,
        meld=not has_laid_enough,
        swap=not laying_off.no_swapping(table, seat),
        lay_off=lay_off and not (needs_it or laying_off.too_soon(table, seat)),
        lay_off_later=lay_off,
        keep_last_card=is_playing and keeps_last_card(table),
        lay_out=lays_out(table, seat) and not (seat.offers or seat.shown),
        must_play=table.turn.won if is_playing else (),
        to_lay=to_lay,
        laid=seat.offers,
    )
