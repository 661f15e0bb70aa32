"""The melds on the table, with every choice about them that is still open.

A *state* gives each meld its possible readings. Which end a wild took is open within one state; which
meld a card went on is open between states. Too many states are merged into one that allows whatever any
of them allows. That keeps the work bounded, and can only make the referee kinder.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from notation.cards import Card, Laid, physical
from notation.log import Line
from replay.referee.recovery.search import Budget
from replay.rules import melds
from replay.rules.melds import Readings, Set
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Kind

MOST_STATES = 256
MOST_READINGS = 512
MOST_SPLITS = 128
_FREE_WORK = 100
_READING = 5
"""What trying a card on one reading costs, where a state costs 1."""

Cards = tuple[Laid, ...]
State = tuple[Readings | None, ...]
"""`None` is a meld that accepts anything: it is invalid, or its record is in doubt."""


class Change(NamedTuple):
    """One way that a state came about, last change first. It is only for showing the table."""

    before: "Change | None"
    meld: int
    added: Cards
    removed: Cards


States = dict[State, Change | None]


class Placed(NamedTuple):
    """A meld as it was laid."""

    owner: str
    number: int
    cards: Cards
    line: Line


class _TooOpenError(Exception):
    """A lay-off can be split among the melds in more ways than are worth trying."""


@dataclass(slots=True)
class Layout:
    rules: RoundRules
    budget: Budget
    melds: tuple[Placed, ...] = ()
    states: States = field(default_factory=lambda: {(): None})
    """Never changed in place, so copies of the table can share it."""
    merged: bool = False
    is_spent: bool = False

    def add(self, owner: str, cards: Cards, readings: Readings | None, line: Line) -> None:
        number = [meld.owner for meld in self.melds].count(owner) + 1
        self.melds += (Placed(owner, number, cards, line),)
        self.states = {(*state, readings or None): change for state, change in self.states.items()}

    def of(self, owner: str | None, number: int | None = None) -> list[int]:
        """The indexes of the melds that a target names."""
        return [
            index
            for index, meld in enumerate(self.melds)
            if owner is None or (meld.owner == owner and number in (None, meld.number))
        ]

    def readings(self, index: int) -> Readings | None:
        """All that one meld may be."""
        return _union([state[index] for state in self.states])

    def take_as(self, indexes: Sequence[int], fillings: Sequence[Sequence[Kind]]) -> None:
        """Keeps only the readings in which these melds are of the kinds that a contract needs."""
        states: States = {}
        for state, change in self.states.items():
            for kinds in fillings:
                narrowed = list(state)
                for index, kind in zip(indexes, kinds, strict=True):
                    narrowed[index] = _of_kind(state[index], kind)
                if frozenset() not in narrowed:
                    states.setdefault(tuple(narrowed), change)
        self._keep(states)

    def lay_off(self, cards: Cards, targets: Sequence[int]) -> bool:
        """Adds the cards to the target melds in every way that fits, and says whether there is one."""
        if len(cards) == 1:
            return self._change(targets, lambda readings: melds.extend(readings, cards[0], self.rules), cards)
        try:
            return self._keep(self._split(cards, targets))
        except _TooOpenError:
            self.merged = True
            self.doubt(targets, cards)
            return True

    def swap(
        self, card: Card | None, wild: Card | None, targets: Sequence[int], kind: Kind | None = None
    ) -> bool:
        """Puts a card in a wild's place, in melds of one kind if one is given."""

        def swapped(old: Readings) -> Readings:
            return melds.swap((_of_kind(old, kind) if kind else old) or frozenset(), card, wild, self.rules)

        return self._change(targets, swapped, (card,), (wild,))

    def copy(self) -> "Layout":
        return Layout(self.rules, self.budget, self.melds, self.states, self.merged)

    def doubt(self, targets: Sequence[int], added: Cards = ()) -> None:
        """From now on these melds accept anything."""
        states: States = {}
        for state, change in self.states.items():
            unknown = tuple(None if index in targets else readings for index, readings in enumerate(state))
            states.setdefault(unknown, Change(change, targets[0], added, ()) if added and targets else change)
        self.states = states

    def cards(self, index: int) -> list[Laid]:
        """The cards of a meld, in one of the states."""
        changes = []
        change = next(iter(self.states.values()))
        while change:
            changes.append(change)
            change = change.before
        cards = list(self.melds[index].cards)
        for _, meld, added, removed in reversed(changes):
            if meld == index:
                gone = [card for card in cards if physical(card) in removed][:1]
                cards = _without((*cards, *added), gone)
        return cards

    def _change(
        self,
        targets: Sequence[int],
        change: Callable[[Readings], Readings],
        added: Cards,
        removed: Cards = (),
    ) -> bool:
        if len(self.states) == len(targets) == 1:  # nearly always: no choice is open
            (state, before), index = next(iter(self.states.items())), targets[0]
            if (old := state[index]) and len(old) == 1 and (only := change(old)):
                self.states = {_with(state, index, only): Change(before, index, added, removed)}
                return True
        states: States = {}
        for index in targets:
            outcomes = {old: old and change(old) for old in {state[index] for state in self.states}}
            self._spend(len(self.states) + _READING * sum([len(old) for old in outcomes if old]))
            if any(outcomes.values()) or None in outcomes:
                for state, before in self.states.items():
                    if (new := outcomes[state[index]]) or new is None:
                        states.setdefault(_with(state, index, new), Change(before, index, added, removed))
        return self._keep(states)

    def _spend(self, work: int) -> None:
        """Counts states and readings against the game's budget. An ordinary move is free."""
        if work > _FREE_WORK:
            self.budget.readings -= work
            self.is_spent = self.budget.readings < 0

    def _split(self, cards: Cards, targets: Sequence[int]) -> States:
        """Lets each meld in turn take any of the cards that are still left."""
        if all(state[index] is None for state in self.states for index in targets):
            return {
                state: Change(before, targets[0], cards, ())
                for state, before in self.states.items()
                if targets
            }
        last_chance = {card: index for index in targets for card in self._could_use(index, cards)}
        front: dict[Cards, States] = {cards: self.states} if last_chance.keys() >= set(cards) else {}
        for index in targets:
            after = {left: dict(states) for left, states in front.items()}
            for left, states in front.items():
                for state, before in states.items():
                    for rest, taken, new in _takes(state[index], left, self.rules):
                        change = Change(before, index, taken, ())
                        after.setdefault(rest, {}).setdefault(_with(state, index, new), change)
            tried = {(left, state[index]) for left, states in front.items() for state in states}
            self._spend(sum(map(len, after.values())) + _READING * sum(len(old or ()) for _, old in tried))
            front = {left: s for left, s in after.items() if all(last_chance[card] > index for card in left)}
            if len(front) > MOST_SPLITS:
                raise _TooOpenError
            if sum(map(len, front.values())) > MOST_STATES:
                front = {left: self._merge(states) for left, states in front.items()}
        return front.get((), {})

    def _could_use(self, index: int, cards: Cards) -> Iterator[Laid]:
        readings = self.readings(index)
        ranks = {reading.rank for reading in readings or () if isinstance(reading, Set)}
        suits = {reading.suit for reading in readings or () if not isinstance(reading, Set)}
        for card in cards:
            is_fixed = readings and isinstance(card, Card) and card not in self.rules.wilds
            if not is_fixed or (isinstance(card, Card) and (card.rank in ranks or card.suit in suits)):
                yield card

    def _keep(self, states: States) -> bool:
        if states:
            self.states = self._merge(states) if len(states) > MOST_STATES else states
        if self.is_spent:
            self.merged, self.is_spent = True, False
            self.doubt(range(len(self.melds)))
        return bool(states)

    def _merge(self, states: States) -> States:
        self.merged |= len(states) > 1
        return {tuple(map(_union, zip(*states, strict=True))): next(iter(states.values()))}


def _with(state: State, index: int, readings: Readings | None) -> State:
    return (
        *state[:index],
        readings if readings and len(readings) <= MOST_READINGS else None,
        *state[index + 1 :],
    )


def _without(cards: Cards, gone: Sequence[Laid]) -> list[Laid]:
    rest = list(cards)
    for card in gone:
        rest.remove(card)
    return rest


def _of_kind(readings: Readings | None, kind: Kind) -> Readings | None:
    return readings and frozenset([reading for reading in readings if reading.kind == kind])


def _union(options: Sequence[Readings | None]) -> Readings | None:
    different = {readings for readings in options if readings}
    union: Readings = frozenset().union(*different)
    return None if None in options or len(union) > MOST_READINGS else union


@lru_cache(maxsize=1024)
def _takes(
    readings: Readings | None, cards: Cards, rules: RoundRules
) -> list[tuple[Cards, Cards, Readings | None]]:
    """Each choice of the cards that a meld can take in some order: those left, those taken, the result."""
    found: list[tuple[Cards, Cards, Readings | None]] = []
    level = {cards: readings}
    while level:
        following: dict[Cards, list[Readings | None]] = {}
        for left, old in level.items():
            for card in dict.fromkeys(left):
                if (new := old and melds.extend(old, card, rules)) or old is None:
                    following.setdefault(tuple(_without(left, [card])), []).append(new)
            if len(found) + len(following) > MOST_SPLITS:
                raise _TooOpenError
        level = {left: _union(options) for left, options in following.items()}
        found += [(left, tuple(_without(cards, left)), new) for left, new in level.items()]
    return found
