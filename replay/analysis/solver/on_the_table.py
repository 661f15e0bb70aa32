"""What a hand can do with the melds that are on the table: swaps and lay-offs."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from notation.cards import Card
from notation.events import LayOff, Swap
from replay.analysis.solver.arrangement import by_cost, without
from replay.analysis.solver.effort import effort
from replay.referee.live.snapshot import MeldView
from replay.rules.melds import Readings, Run, extend, swap
from replay.rules.rounds import RoundRules

Cards = tuple[Card, ...]

_STEPS_A_MOVE = 4


class Target(NamedTuple):
    """A meld on the table."""

    owner: str
    number: int
    readings: Readings
    wilds: Cards = ()

    @classmethod
    def of(cls, meld: MeldView, rules: RoundRules) -> "Target":
        wilds = tuple([card for card in meld.cards if card and card in rules.wilds])
        return cls(meld.owner, meld.number, meld.readings, wilds)

    @property
    def runs(self) -> Readings:
        return frozenset([reading for reading in self.readings if isinstance(reading, Run)])

    @property
    def is_set(self) -> bool:
        """Whether it is a set of one rank and nothing else, so that what fits it never changes."""
        return len(self.readings) == 1 and not self.runs


Laying = tuple[tuple[Target, Cards], ...]
"""Lay-offs: melds, each with the cards that go on it in their order."""


def as_events(laying: Laying) -> tuple[LayOff, ...]:
    return tuple([LayOff(cards=cards, on=target.owner, meld=target.number) for target, cards in laying])


class Swapped(NamedTuple):
    hand: Cards
    targets: tuple[Target, ...]
    swaps: tuple[Swap, ...] = ()


def _one_swap(state: Swapped, rules: RoundRules) -> Iterator[Swapped]:
    hand, targets, swaps = state
    for index, target in enumerate(targets):
        readings = target.runs if rules.game.wild_swap == "runs" else target.readings
        for wild in dict.fromkeys(target.wilds if readings else ()):
            for card in dict.fromkeys(hand):
                if card not in rules.wilds and (after := swap(readings, card, wild, rules)):
                    changed = target._replace(readings=after, wilds=without(target.wilds, wild))
                    yield Swapped(
                        tuple(sorted([*without(hand, card), wild])),
                        (*targets[:index], changed, *targets[index + 1 :]),
                        (*swaps, Swap(card=card, wild=wild, on=target.owner, meld=target.number)),
                    )


def after_swaps(start: Swapped, rules: RoundRules) -> list[Swapped]:
    """Each hand that swaps can give, by the fewest of them. The first is the hand as it is."""
    found, known, spent = [start], {start.hand}, effort()
    for state in found:
        if not spent.allows(_STEPS_A_MOVE * len(state.targets)):
            break
        for after in _one_swap(state, rules):
            if after.hand not in known:
                known.add(after.hand)
                found.append(after)
    return found


@lru_cache(maxsize=1024)
def in_reach(readings: Readings, rules: RoundRules) -> frozenset[Card]:
    """The cards that might ever go on a meld."""
    suits = {reading.suit for reading in readings if isinstance(reading, Run)}
    return (
        frozenset([card for card in Card if card.suit in suits or extend(readings, card, rules)])
        | rules.wilds
    )


@lru_cache(maxsize=4096)  # most draws add nothing to the cards that are in reach of a meld
def _takings(cards: Cards, readings: Readings, rules: RoundRules) -> list[Cards]:
    """Each choice of the cards that one meld can take, in an order in which they fit."""
    # The dearest wild goes first, unless a wild limit may make it worth more as itself in a meld to come.
    are_alike = rules.contract or rules.game.wild_limit == "none"
    found: dict[Cards, Cards] = {}
    queue: list[tuple[Cards, Readings, Cards]] = [(cards, readings, ())]
    known, spent = set(), effort()
    for left, now, laid in queue:
        found.setdefault(left, laid)
        spent.allows(_STEPS_A_MOVE * len(now))
        wilds = by_cost({card for card in left if card in rules.wilds}, rules)
        plain = [card for card in dict.fromkeys(left) if card not in rules.wilds]
        for card in plain + (wilds[-1:] if are_alike else wilds):
            if after := extend(now, card, rules):
                rest = without(left, card)
                if (key := (rest, _ends(after))) not in known:
                    known.add(key)
                    queue.append((rest, after, (*laid, card)))
    return list(found.values())


def _ends(readings: Readings) -> frozenset[object]:
    """All that matters of a meld to the next lay-off."""
    return frozenset([(r.suit, r.low, r.high) if isinstance(r, Run) else r.rank for r in readings])


def after_lay_offs(hand: Cards, targets: Sequence[Target], rules: RoundRules) -> dict[Cards, Laying]:
    """What lay-offs can leave of a hand. A set takes all that fits it, after the runs have had their pick."""
    front: dict[Cards, Laying] = {tuple(sorted(hand)): ()}
    spent = effort()
    for target in sorted(targets, key=lambda target: target.is_set):
        before, front, reach, is_set = front, {}, in_reach(target.readings, rules), target.is_set
        for cards, moves in before.items():
            near = tuple(filter(reach.__contains__, cards))
            takings = [near] if is_set else _takings(near, target.readings, rules)
            if not spent.allows(2 * len(takings)):
                return before
            for laid in takings:
                if not laid:
                    front.setdefault(cards, moves)
                elif (left := without(cards, *laid)) not in front:
                    front[left] = (*moves, (target, laid))
    return front
