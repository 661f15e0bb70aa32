"""What a bot can lay of its contract."""

from collections.abc import Iterator, Sequence

from notation.cards import Card, LaidCards, Pinned, card_of, wholly_seen, without
from replay.families.contract.solver.lay import lay_and_discard, lay_contract
from replay.rules.contracts import Offer, kinds_for_contract, offer_of
from replay.rules.hand_melds import melds_in
from replay.rules.meld_changes import spare_card
from replay.rules.melds import read_meld
from replay.rules.readings import Run
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Contract, Need


def whole_contract(hand: Sequence[Card], rules: RoundRules, contract: Contract) -> tuple[LaidCards, ...]:
    """No melds if the hand cannot lay it."""
    way = lay_contract(hand, rules, contract)
    if way and not way.left and rules.must_discard_last:
        way = lay_and_discard(hand, rules, contract)
    return way.melds if way else ()


def next_meld(
    hand: Sequence[Card], rules: RoundRules, needs: Contract, offers: tuple[Offer, ...]
) -> tuple[LaidCards, ...]:
    """One meld of a contract whose rest is in the hand too."""
    planned = whole_contract(hand, rules, needs)
    for need in dict.fromkeys(needs) if planned else ():
        for meld in _candidates(planned, hand, rules, len(needs)):
            if not (pinned := _as_need(meld, need, rules)):
                continue
            offer, kept = offer_of(pinned, rules), without(hand, *wholly_seen(meld))
            if kinds_for_contract((*offers, offer), rules) and not spare_card(offer.readings, kept, rules):
                return (pinned,)
    return ()


def _candidates(
    planned: tuple[LaidCards, ...], hand: Sequence[Card], rules: RoundRules, to_lay: int
) -> Iterator[LaidCards]:
    yield from planned
    if to_lay == 1 and not rules.all_at_once:  # the planned meld clashes with one on the table
        yield from (meld for meld in melds_in(hand, rules) if len(meld) < len(hand))


def _as_need(meld: LaidCards, need: Need, rules: RoundRules) -> LaidCards | None:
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
