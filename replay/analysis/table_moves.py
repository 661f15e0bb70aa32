"""What a hand can do with the melds that are on the table: swaps and lay-offs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from notation.cards import Card
from notation.events import LayOff, Swap
from replay.analysis.arrangement import by_cost, without
from replay.referee.snapshot import MeldView
from replay.rules.melds import Readings, Run, extend, swap
from replay.rules.rounds import RoundRules

Cards = tuple[Card, ...]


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
    found, known = [start], {start.hand}
    for state in found:
        for after in _one_swap(state, rules):
            if after.hand not in known:
                known.add(after.hand)
                found.append(after)
    return found


def _takings(hand: Cards, readings: Readings, rules: RoundRules) -> dict[Cards, Cards]:
    """What may be left after laying off on one meld, with the cards laid in their order."""
    found: dict[Cards, Cards] = {}
    queue: list[tuple[Cards, Readings, Cards]] = [(hand, readings, ())]
    known = set()
    for left, now, laid in queue:
        found.setdefault(left, laid)
        # There is no limit on wilds that are laid off, so with a contract the dearest always goes first.
        wilds = by_cost({card for card in left if card in rules.wilds}, rules)
        plain = [card for card in dict.fromkeys(left) if card not in rules.wilds]
        for card in plain + (wilds[-1:] if rules.contract else wilds):
            if (after := extend(now, card, rules)) and (key := (without(left, card), after)) not in known:
                known.add(key)
                queue.append((*key, (*laid, card)))
    return found


def _all_that_fit(hand: Cards, readings: Readings, rules: RoundRules) -> dict[Cards, Cards]:
    fits = {card: bool(extend(readings, card, rules)) for card in hand}
    return {tuple([c for c in hand if not fits[c]]): tuple([c for c in hand if fits[c]])}


def after_lay_offs(
    hand: Cards, targets: Sequence[Target], rules: RoundRules
) -> dict[Cards, tuple[LayOff, ...]]:
    """What lay-offs can leave of a hand. With a contract, ways that plainly leave more are passed over."""
    front: dict[Cards, tuple[tuple[Target, Cards], ...]] = {hand: ()}
    for target in sorted(targets, key=lambda target: not target.runs):
        is_plain_set = len(target.readings) == 1 and not target.runs
        take = _all_that_fit if rules.contract and is_plain_set else _takings
        before, front = front, {}
        for cards, moves in before.items():
            for left, laid in take(cards, target.readings, rules).items():
                front.setdefault(left, (*moves, (target, laid)) if laid else moves)
    return {
        left: tuple([LayOff(cards=laid, on=target.owner, meld=target.number) for target, laid in moves])
        for left, moves in front.items()
    }
