"""The moves worth asking the referee about, and whether a turn that has begun to meld can be finished."""

from collections import Counter
from collections.abc import Iterator, Sequence

from notation import events as e
from notation.cards import Card, Cards, physical, wholly_seen, without
from replay.referee.checks.laying_off import no_laying_off, no_swapping, not_down, too_soon
from replay.referee.checks.melding import already_down, one_meld_a_turn
from replay.referee.state.layout import Layout
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import went_down_now
from replay.rules import table_moves
from replay.rules.contracts import Offer, kinds_for_contract, offer_of
from replay.rules.hand_melds import melds_in, numbered_copies
from replay.rules.meld_changes import spare_card
from replay.rules.rounds import RoundRules
from replay.rules.table_moves import Target

_MOST_HANDS = 20_000
"""After searching so many, a `Finisher` gives the turn the benefit of the doubt."""


class Finisher:
    """Searches one hand for the melds that would finish what its owner has begun."""

    def __init__(self, hand: Sequence[Card], rules: RoundRules) -> None:
        self.rules = rules
        self.melds = melds_in(hand, rules)
        self._needs = [(numbered_copies(meld), meld) for meld in self.melds]
        self._known: dict[tuple[Cards, frozenset[tuple[Offer, int]]], bool] = {}

    def can_finish(self, table: Table, seat: Seat) -> bool:
        """Whether the turn can still end legally, without a swap."""
        turn, hand = table.turn, tuple(sorted(wholly_seen(seat.sure)))
        if table.finish.over or turn.player != seat.name or len(hand) < seat.size or seat.doubt:
            return True
        if turn.won:
            return self._can_play(table, seat, hand, wholly_seen(turn.won))
        if not turn.melded:
            return True
        if self.rules.game.holds_melds:
            rests = [without(hand, card) for card in set(hand)] + [hand] * (not self.rules.must_discard_last)
            return bool(table.finish.out) or any(map(self._melds_all, rests))
        if seat.down and not went_down_now(table, seat):
            return True
        return self.rules.one_meld_a_turn or self._completes(hand, seat.offers)

    def _can_play(self, table: Table, seat: Seat, hand: Cards, won: Cards) -> bool:
        """Whether the wilds that swaps have won can go on the table."""
        rules = self.rules
        if not won or len(hand) - len(won) < rules.must_discard_last:
            return not won
        may_lay_off = not (no_laying_off(table, seat) or not_down(table, seat) or too_soon(table, seat))
        if may_lay_off and table.layout.copy().lay_off(won, table.layout.of(None)):
            return True
        if already_down(table, seat) or one_meld_a_turn(table, seat, 1):
            return False
        return any(
            seat.down
            or (
                kinds_for_contract(offers := (*seat.offers, offer_of(meld, rules)), rules)
                and (rules.one_meld_a_turn or self._completes(without(hand, *meld), offers))
            )
            for meld in self._within(hand)
            if won[-1] in meld
        )

    def _within(self, hand: Cards) -> Iterator[Cards]:
        held = numbered_copies(hand)
        return (meld for needed, meld in self._needs if needed <= held)

    def _melds_all(self, hand: Cards) -> bool:
        key = hand, frozenset[tuple[Offer, int]]()
        if key not in self._known:
            first = min(hand, key=lambda card: card in self.rules.wilds, default=None)
            rests = (without(hand, *meld) for meld in self._within(hand) if first in meld)
            self._known[key] = not hand or any(map(self._melds_all, rests))
        return self._known[key]

    def _completes(self, hand: Cards, offers: tuple[Offer, ...]) -> bool:
        rules = self.rules
        if len(offers) >= len(rules.contract):
            can_shed = rules.lays_off_at_once or rules.game.more_melds
            if not can_shed and any(spare_card(offer.readings, hand, rules) for offer in offers):
                return False
            return not hand if rules.all_at_once else bool(hand) or not rules.must_discard_last
        key = hand, frozenset(Counter(offers).items())
        if key not in self._known:
            options = ((meld, (*offers, offer_of(meld, rules))) for meld in self._within(hand))
            self._known[key] = len(self._known) > _MOST_HANDS or any(
                kinds_for_contract(more, rules) and self._completes(without(hand, *meld), more)
                for meld, more in options
            )
        return self._known[key]


def _targets(layout: Layout) -> list[Target]:
    return [
        Target(
            meld.owner,
            meld.number,
            layout.readings(index) or frozenset(),
            tuple(map(physical, layout.cards(index))),
        )
        for index, meld in enumerate(layout.melds)
    ]


def can_swap(table: Table, seat: Seat) -> bool:
    swaps = table_moves.swaps(wholly_seen(seat.sure), _targets(table.layout), table.rules)
    return not no_swapping(table, seat) and any(swaps)


def candidates(table: Table, seat: Seat, melds: Sequence[Cards]) -> Iterator[e.Action]:
    """Every move that may be legal for a player, one action each. The referee has the last word."""
    top = table.pile.cards[-1].card if table.pile.cards else None
    yield from (e.Draw(), e.Take(cards=(top,)), e.Buy(card=top))
    if table.turn.player != seat.name or not table.turn.drew:
        return
    yield from (e.Meld(melds=(meld,)) for meld in melds)
    for fits in table_moves.lay_offs, table_moves.swaps:
        yield from (fit.action for fit in fits(wholly_seen(seat.sure), _targets(table.layout), table.rules))
    yield from (e.Discard(cards=(card,)) for card in dict.fromkeys(seat.sure))
    if seat.unknown:
        yield e.Discard()
