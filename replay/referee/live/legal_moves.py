"""The moves worth asking the referee about, and whether a turn that has begun to meld can be finished."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from notation import events as e
from notation.cards import Card, card_of, physical
from replay.referee.checks.meld_faults import kinds_for_contract
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.rules.contracts import Offer
from replay.rules.melds import SHORTEST, is_meld, read_meld
from replay.rules.rounds import RoundRules

Group = tuple[Card, ...]

_MOST_HANDS = 20_000
"""After searching so many, a `Finisher` gives the turn the benefit of the doubt."""


def _choices(cards: Sequence[Card], count: int) -> Iterator[Group]:
    """The different ways to pick some of the cards, where copies count as the same."""
    return iter(dict.fromkeys(combinations(sorted(cards), count)))


def _sets(hand: Sequence[Card], size: int, rules: RoundRules) -> Iterator[Group]:
    wilds = [card for card in hand if card in rules.wilds]
    yield from _choices(wilds, size)
    for rank in sorted({card.rank for card in hand if card not in rules.wilds}):
        naturals = [card for card in hand if card.rank == rank]
        for count in range(max(size - len(wilds), 1), min(size, len(naturals)) + 1):
            yield from (
                some + rest
                for some, rest in product(_choices(naturals, count), _choices(wilds, size - count))
            )


def _runs(hand: Sequence[Card], size: int, rules: RoundRules) -> Iterator[Group]:
    wilds = [card for card in hand if card in rules.wilds]
    for suit, low in product(rules.game.suits, range(rules.lowest, rules.highest - size + 2)):
        wanted = [card_of(rank, suit) for rank in range(low, low + size)]
        held = [n for n, card in enumerate(wanted) if card in hand and card not in rules.wilds]
        for count in range(max(size - len(wilds), 1), len(held) + 1):
            for places, fillers in product(combinations(held, count), _choices(wilds, size - count)):
                supply = iter(fillers)
                yield tuple(card if n in places else next(supply) for n, card in enumerate(wanted))


def melds_in(hand: Sequence[Card], rules: RoundRules) -> list[Group]:
    """Each meld that the cards can make and the round may need, with runs in order."""
    is_exact = rules.contract and not rules.melds_may_be_longer
    sizes = sorted({need.size for need in rules.contract}) if is_exact else range(SHORTEST, len(hand) + 1)
    found = dict.fromkeys(
        meld for size in sizes for make in (_sets, _runs) for meld in make(hand, size, rules)
    )
    held = _copies(hand)
    return [meld for meld in found if _copies(meld) <= held and is_meld(meld, rules)]


def _copies(cards: Sequence[Card]) -> frozenset[tuple[Card, int]]:
    """The cards with their copies numbered, since sets compare far quicker than counters."""
    return frozenset([(card, cards[:index].count(card)) for index, card in enumerate(cards)])


def _less(hand: Group, cards: Group) -> Group:
    left = list(hand)
    for card in cards:
        left.remove(card)
    return tuple(left)


class Finisher:
    """Searches one hand for the melds that would finish what its owner has begun."""

    def __init__(self, hand: Sequence[Card], rules: RoundRules) -> None:
        self.rules = rules
        self.melds = melds_in(hand, rules)
        self._needs = [(_copies(meld), meld) for meld in self.melds]
        self._known: dict[tuple[Group, frozenset[tuple[Offer, int]]], bool] = {}

    def can_finish(self, table: Table, seat: Seat) -> bool:
        """Whether the turn can still end legally, without a swap."""
        if table.over or not table.melded or table.turn != seat.name or seat.unknown or seat.doubt:
            return True
        hand = tuple(sorted(seat.sure))
        if not self.rules.contract:
            return bool(table.out) or any(self._melds_all(_less(hand, (card,))) for card in set(hand))
        return self.rules.game.lay_down == "one-meld" or self._completes(hand, seat.offers)

    def _within(self, hand: Group) -> Iterator[Group]:
        held = _copies(hand)
        return (meld for needed, meld in self._needs if needed <= held)

    def _melds_all(self, hand: Group) -> bool:
        key = hand, frozenset[tuple[Offer, int]]()
        if key not in self._known:
            first = min(hand, key=lambda card: card in self.rules.wilds, default=None)
            rests = (_less(hand, meld) for meld in self._within(hand) if first in meld)
            self._known[key] = not hand or any(map(self._melds_all, rests))
        return self._known[key]

    def _completes(self, hand: Group, offers: tuple[Offer, ...]) -> bool:
        rules = self.rules
        if len(offers) >= len(rules.contract):
            return (
                not hand if rules.going_out == "all-at-once" else bool(hand) or rules.going_out != "discard"
            )
        key = hand, frozenset(Counter(offers).items())
        if key not in self._known:
            options = (
                (meld, (*offers, Offer(read_meld(meld, rules).readings, len(meld))))
                for meld in self._within(hand)
            )
            self._known[key] = len(self._known) > _MOST_HANDS or any(
                kinds_for_contract(more, rules) and self._completes(_less(hand, meld), more)
                for meld, more in options
            )
        return self._known[key]


def swaps(table: Table, seat: Seat) -> Iterator[e.Swap]:
    for index, meld in enumerate(table.layout.melds):
        laid = dict.fromkeys(physical(card) for card in table.layout.cards(index))
        for wild, card in product(
            [card for card in laid if card in table.rules.wilds], dict.fromkeys(seat.sure)
        ):
            if table.layout.copy().swap(card, wild, [index]):
                yield e.Swap(card=card, wild=wild, on=meld.owner, meld=meld.number)


def lay_offs(table: Table, seat: Seat) -> Iterator[e.LayOff]:
    for (index, meld), card in product(enumerate(table.layout.melds), dict.fromkeys(seat.sure)):
        if table.layout.copy().lay_off((card,), [index]):
            yield e.LayOff(cards=(card,), on=meld.owner, meld=meld.number)


def candidates(table: Table, seat: Seat, melds: Sequence[Group]) -> Iterator[e.Action]:
    """Every move that may be legal for a player, one action each. The referee has the last word."""
    top = table.pile[-1][0] if table.pile else None
    yield from (e.Draw(), e.Take(cards=(top,)), e.Buy(card=top))
    if table.turn == seat.name and table.drew:
        yield from (e.Meld(melds=(meld,)) for meld in melds)
        yield from lay_offs(table, seat)
        yield from swaps(table, seat)
        yield from (e.Discard(cards=(card,)) for card in dict.fromkeys(seat.sure))
        yield from [e.Discard()] * bool(seat.unknown)
