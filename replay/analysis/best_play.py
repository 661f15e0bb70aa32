"""The cheapest end to a turn at a real table, where there may be melds to play on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from notation import events as e
from notation.cards import Card
from replay.analysis.solver.arrangement import Arrangement, Meld, by_cost, without
from replay.analysis.solver.best import best_turn
from replay.analysis.solver.effort import effort
from replay.analysis.solver.on_the_table import (
    Cards,
    Laying,
    Swapped,
    Target,
    after_lay_offs,
    after_swaps,
    as_events,
)
from replay.families.contract.solver.frames import may_join
from replay.families.contract.solver.lay import lay_and_discard
from replay.referee.live.snapshot import Snapshot
from replay.rules.melds import extend, read_meld
from replay.rules.points import cost
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Contract

_STEPS_A_CARD = 3


class Play(NamedTuple):
    """The moves of a turn after its draw, and where they leave the player."""

    penalty: int
    left: Cards
    is_out: bool
    swaps: tuple[e.Swap, ...] = ()
    melds: tuple[Meld, ...] = ()
    laying: Laying = ()
    discard: Card | None = None

    @property
    def lay_offs(self) -> tuple[e.LayOff, ...]:
        return as_events(self.laying)

    @property
    def events(self) -> tuple[e.Action, ...]:
        melds = [e.Meld(melds=self.melds)] if self.melds else []
        discards = [e.Discard(cards=(self.discard,))] if self.discard else []
        return (*self.swaps, *melds, *self.lay_offs, *discards)


class Planner:
    """Plans one player's turn on a table, for any hand that they might hold after the draw."""

    def __init__(self, table: Snapshot, player: str) -> None:
        self.player, self.rules, game = player, table.rules, table.rules.game
        self.targets = tuple([Target.of(meld, self.rules) for meld in table.melds if meld.readings])
        self.is_down = table.hands[player].down
        self.lays_off = game.lay_off != "never" and (self.is_down if game.has_contracts else bool(table.out))
        self.swaps = game.wild_swap != "never" and game.swap_when in (
            "always",
            "down" if self.is_down else "not-down",
        )
        self.own = [meld for meld in table.melds if meld.owner == player]
        self.contracts = self._still_to_lay() if self.rules.contract and not self.is_down else []

    def _still_to_lay(self) -> list[Contract]:
        """What the player could lay next: the contract, or under `one-meld` any one meld that it lacks."""
        needs = sorted(self.rules.contract, reverse=True)
        if self.rules.game.lay_down == "contract":
            return [self.rules.contract]
        for meld in self.own:
            if fits := [need for need in needs if need.kind == meld.kind and need.size <= len(meld.cards)]:
                needs.remove(fits[0])
        return [(need,) for need in dict.fromkeys(needs)]

    def reaches_goal(self, play: Play) -> bool:
        """Whether it lays the contract, for a player who has one to lay; otherwise whether it goes out."""
        return bool(play.melds) if self.contracts else play.is_out

    def best(self, hand: Sequence[Card], within_reach: Sequence[Contract] | None = None) -> Play:
        """The play that goes out, or else lays the contract, or else leaves least.

        A caller who knows that only some of `contracts` are within reach spares the search for the others.
        """
        if self.rules.contract:
            contracts = self.contracts if within_reach is None else within_reach
            return min(self._with_contract(hand, contracts), key=self._rank)
        return min(self._without_contract(tuple(hand)), key=self._rank)

    def _rank(self, play: Play) -> tuple[bool, bool, int, int, int]:
        moves = len(play.swaps) + len(play.laying)
        return not play.is_out, not self.reaches_goal(play), play.penalty, len(play.left), moves

    def _without_contract(self, hand: Cards) -> Iterator[Play]:
        """What fits a set on the table needs no search: it is as if those cards cost nothing."""
        targets = self.targets if self.lays_off else ()
        homes = _homes(targets, self.rules)
        rules, spent = _with_free(frozenset(homes), self.rules), effort()
        for rest, laying in after_lay_offs(hand, [t for t in targets if not t.is_set], self.rules).items():
            if not rest:
                continue
            way = best_turn(rest, rules)
            left = tuple([card for card in way.left if card not in homes])
            for home in dict.fromkeys(homes[card] for card in way.left if card in homes):
                laying += ((home, tuple([card for card in way.left if homes.get(card) is home])),)
            yield Play(cost(left, self.rules), left, not left, (), way.melds, laying, way.discard)
            if not left or not spent.allows(_STEPS_A_CARD * len(rest)):
                return

    def swapped(self, hand: Sequence[Card]) -> list[Swapped]:
        start = Swapped(tuple(sorted(hand)), self.targets)
        return after_swaps(start, self.rules) if self.swaps else [start]

    def _with_contract(self, hand: Sequence[Card], contracts: Sequence[Contract]) -> Iterator[Play]:
        for state in self.swapped(hand):
            yield from self._ends(state, state.hand, (), state.targets if self.lays_off else ())
            for contract in contracts:
                if (way := lay_and_discard(state.hand, self.rules, contract)) and self._may_lay(way):
                    rest = (*way.left, way.discard) if way.discard else way.left
                    yield from self._ends(state, rest, way.melds, self._open_at_once(state, way))

    def _may_lay(self, way: Arrangement) -> bool:
        """Under `one-meld`, whether a meld may join those that the player laid in earlier turns."""
        readings = read_meld(way.melds[0], self.rules).readings
        return all(
            any(may_join(new, [old], self.rules.game) for new in readings for old in meld.readings)
            for meld in self.own
        )

    def _open_at_once(self, state: Swapped, way: Arrangement) -> tuple[Target, ...]:
        is_whole = len(self.own) + len(way.melds) == len(self.rules.contract)
        if self.rules.game.lay_off != "same-turn" or not is_whole:
            return ()
        new = (read_meld(meld, self.rules).readings for meld in way.melds)
        # A meld that could be either kind is left alone: the contract has taken it as one of them.
        numbered = [
            (n, r) for n, r in enumerate(new, len(self.own) + 1) if len({each.kind for each in r}) == 1
        ]
        return (*state.targets, *(Target(self.player, number, readings) for number, readings in numbered))

    def _ends(
        self, state: Swapped, hand: Cards, melds: tuple[Meld, ...], targets: Sequence[Target]
    ) -> Iterator[Play]:
        """Lay-offs, and the discard that `going-out` asks for."""
        rules, going_out = self.rules, self.rules.going_out
        spent = effort()
        for left, laying in (after_lay_offs(hand, targets, rules) if targets else {hand: ()}).items():
            spent.allows(len(left))
            discard = None
            if not left and going_out == "discard":
                discard, laying = _last_held_back(laying)
            elif len(left) > (going_out == "keep-last"):
                discard = by_cost(left, rules)[-1]
                left = without(left, discard)
            is_out = not left and (not discard or going_out in ("discard", "either"))
            yield Play(cost(left, rules), left, is_out, state.swaps, melds, laying, discard)

    def idle(self, hand: Sequence[Card]) -> Play:
        """A turn with no move but the discard of the dearest card."""
        return next(self._ends(Swapped((), ()), tuple(hand), (), ()))


def _last_held_back(laying: Laying) -> tuple[Card, Laying]:
    *earlier, (target, cards) = laying
    return cards[-1], (*earlier, (target, cards[:-1])) if cards[:-1] else tuple(earlier)


@lru_cache(maxsize=8)
def _homes(targets: tuple[Target, ...], rules: RoundRules) -> dict[Card, Target]:
    """A set on the table for each card that fits one."""
    sets = [target for target in targets if target.is_set]
    return {card: home for home in sets for card in Card if extend(home.readings, card, rules)}


@lru_cache(maxsize=8)
def _with_free(cards: frozenset[Card], rules: RoundRules) -> RoundRules:
    """Any other card costs a little more, so that it is melded first even if it is worth no points."""
    if not cards:
        return rules
    return replace(rules, cost={card: 0 if card in cards else 64 * n + 1 for card, n in rules.cost.items()})
