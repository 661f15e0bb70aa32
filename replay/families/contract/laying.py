"""What a bot can lay of its contract."""

from collections.abc import Iterator, Sequence

from notation.cards import Card, Laid, Pinned, card_of
from replay.families.contract.solver.gap import is_whole_hand
from replay.families.contract.solver.lay import lay_and_discard, lay_contract
from replay.referee.checks.meld_faults import kinds_for_contract
from replay.referee.live.legal_moves import melds_in
from replay.referee.live.snapshot import MeldView
from replay.rules.contracts import Offer
from replay.rules.melds import Run, read_meld
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Contract, Need

Melds = tuple[tuple[Laid, ...], ...]


def still_to_lay(laid: Sequence[MeldView], rules: RoundRules) -> tuple[Contract, tuple[Offer, ...]]:
    """Under `lay-down: one-meld`: the rest of the contract, longest first, and what the melds were laid as.

    Lay-offs hide how long a meld was. Bots lay the longest of a kind first, so that it can be told.
    """
    needs, offers = sorted(rules.contract, key=lambda need: -need.size), []
    for meld in laid[: len(needs)]:
        fitting = (need for need in needs if need.kind == meld.kind and need.size <= len(meld.cards))
        need = next(fitting, needs[0])
        needs.remove(need)
        offers.append(Offer(meld.readings, need.size))
    return tuple(needs), tuple(offers)


def whole_contract(hand: Sequence[Card], rules: RoundRules, contract: Contract) -> Melds:
    """No melds if the hand cannot lay it."""
    way = lay_contract(hand, rules, contract)
    if way and not way.left and rules.going_out == "discard":
        way = lay_and_discard(hand, rules, contract)
    return way.melds if way else ()


def next_meld(hand: Sequence[Card], rules: RoundRules, needs: Contract, offers: tuple[Offer, ...]) -> Melds:
    """One meld of a contract whose rest is in the hand too."""
    planned = whole_contract(hand, rules, needs)
    if not planned:
        return ()
    for meld in _candidates(planned, hand, rules, len(needs)):
        if pinned := _as_need(meld, needs[0], rules):
            offer = Offer(read_meld(pinned, rules).readings, len(pinned))
            if kinds_for_contract((*offers, offer), rules):
                return (pinned,)
    return ()


def _candidates(
    planned: Melds, hand: Sequence[Card], rules: RoundRules, to_lay: int
) -> Iterator[tuple[Laid, ...]]:
    yield from planned
    if to_lay == 1 and not is_whole_hand(rules):  # the planned meld clashes with one on the table
        yield from (meld for meld in melds_in(hand, rules) if len(meld) < len(hand))


def _as_need(meld: tuple[Laid, ...], need: Need, rules: RoundRules) -> tuple[Laid, ...] | None:
    """The meld, written so that it can only be of the kind that is needed."""
    readings = read_meld(meld, rules).readings
    wanted = sorted(reading for reading in readings if reading.kind == need.kind)
    if not wanted or len(meld) < need.size:
        return None
    if len(wanted) == len(readings):
        return meld
    for reading in wanted:
        if isinstance(reading, Run):
            places = [card_of(rank, reading.suit) for rank in range(reading.low, reading.high + 1)]
        else:
            places = [card_of(reading.rank, rules.game.suits[0])] * len(meld)
        pinned = tuple(
            Pinned(f"{card}={place}") if card in rules.wilds else card
            for card, place in zip(meld, places, strict=True)
        )
        if {reading.kind for reading in read_meld(pinned, rules).readings} == {need.kind}:
            return pinned
    return None
