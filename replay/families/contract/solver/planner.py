"""Plans a turn with a contract: swaps, what is left to lay of it, lay-offs and the discard."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from notation.cards import Card, Cards, less, without
from replay.analysis.solver.arrangement import Arrangement, discard_from
from replay.analysis.solver.effort import effort
from replay.analysis.solver.on_the_table import (
    Laying,
    Swapped,
    after_lay_offs,
    after_swaps,
    in_reach,
    is_plain_set,
    swappable_on,
)
from replay.analysis.solver.planner import Goal, Planner, Play, Prospect
from replay.families.contract.solver.draws import looks
from replay.families.contract.solver.gap import IMPOSSIBLE, is_within, missing
from replay.families.contract.solver.holes import places
from replay.families.contract.solver.lay import lay_and_discard
from replay.families.contract.solver.more_melds import further_melds
from replay.referee.live.snapshot import Snapshot
from replay.rules import table_moves
from replay.rules.contracts import kinds_for_contract, offer_of
from replay.rules.melds import read_meld
from replay.rules.points import cost
from replay.rules.ruleset import Contract
from replay.rules.table_moves import Target


class _Outcome(NamedTuple):
    """What a play comes to. The best sorts first."""

    keeps_a_wild: bool
    """That must be played. Such a play counts only where there is no other."""
    rank: tuple[int, ...]
    prospect: Prospect


class ContractPlanner(Planner):
    def __init__(self, table: Snapshot, player: str) -> None:
        super().__init__(table, player)
        to_lay = self.may.to_lay
        self.contracts: list[Contract] = [to_lay] if to_lay else []
        """What the player could lay next: the contract, or under `one-meld` any one meld that it lacks."""
        if self.rules.one_meld_a_turn:
            self.contracts = [(need,) for need in sorted(set(to_lay), reverse=True)]

    @property
    def goal(self) -> Goal:
        if not self.contracts:
            return "go out"
        return "lay a meld of the contract" if self.rules.one_meld_a_turn else "lay the contract"

    def missing(self, hand: Cards) -> int | None:
        count = min((missing(hand, self.rules, contract) for contract in self.contracts), default=0)
        return None if count == IMPOSSIBLE else count

    def distance(self, hand: Cards) -> int:
        return missing(hand, self.rules, self.may.to_lay) if self.may.to_lay else 0

    def plays(self, hand: Cards) -> Iterator[Play]:
        plays = (play for state in self._swapped(hand) for play in self._plays(state, self.contracts))
        if self.rules.game.swapped_wild == "keep":
            return plays
        every = list(plays)
        return iter(list(filter(self._plays_its_wilds, every)) or every)

    def may_play(self, hand: Sequence[Card]) -> bool:
        rules, targets = self.rules, self.targets
        if rules.game.more_melds or not self._swappable.isdisjoint(hand):
            return True
        for target in targets if self.may.lay_off_later else ():
            if any(
                table_moves.lay_offs(in_reach(target.readings, rules).intersection(hand), [target], rules)
            ):
                return True
        return any(is_within(0, hand, rules, contract) for contract in self.contracts)

    def may_go_out(self, hand: Sequence[Card]) -> bool:
        """All but one card must go into the contract, or else on the melds of the table."""
        rules = self.rules
        if len(hand) <= 1 or rules.game.more_melds:
            return True
        takes_more = rules.lays_off_at_once or rules.melds_may_be_longer
        if any(takes_more or len(hand) <= places(each) + 1 for each in self.contracts):
            return self.may_play(hand)
        if not self.may.lay_off_later:
            return False
        reach = [in_reach(target.readings, rules) for target in self.targets]
        return len(set(hand).difference(rules.wilds, *reach)) <= 1 and self.may_play(hand)

    def prospects(self, hand: Cards, draws: Sequence[Card]) -> dict[Card, Prospect]:
        """A draw that wins no wild leaves the swaps as they are, so each hand they give is planned alone."""
        swappable = self._swappable
        plain = [card for card in draws if card not in swappable]
        by_state = [self._outcomes(state, plain) for state in self._swapped(hand)]
        best = map(min, zip(*by_state, strict=True))
        found = {card: outcome.prospect for card, outcome in zip(plain, best, strict=True)}
        return found | super().prospects(hand, [card for card in draws if card in swappable])

    def _outcomes(self, state: Swapped, draws: Sequence[Card]) -> list[_Outcome]:
        """Only the contracts that one card can complete are searched, and only one of each kind of draw."""
        rules = self.rules
        near = [each for each in self.contracts if rules.all_at_once or is_within(1, state.hand, rules, each)]
        look_of = looks(self, state.hand, near, draws)
        best = {}
        for look, card in dict(zip(look_of, draws, strict=True)).items():
            drawn = Swapped(tuple(sorted((*state.hand, card))), state.targets, state.swaps)
            best[look] = min(map(self._outcome, self._plays(drawn, near)))
        return [best[look] for look in look_of]

    def _outcome(self, play: Play) -> _Outcome:
        keeps_a_wild = self.rules.game.swapped_wild != "keep" and not self._plays_its_wilds(play)
        return _Outcome(keeps_a_wild, self.rank(play), Prospect(play.penalty, self.reaches_goal(play)))

    @cached_property
    def _swappable(self) -> set[Card]:
        return {card for target in self.targets if self.may.swap for card in swappable_on(target, self.rules)}

    def _swapped(self, hand: Cards) -> list[Swapped]:
        start = Swapped(tuple(sorted(hand)), self.targets)
        return after_swaps(start, self.rules) if self.may.swap else [start]

    def _plays_its_wilds(self, play: Play) -> bool:
        won = [*self.may.must_play, *(swap.wild for swap in play.swaps)]
        return not less(
            won, [card for cards in (*play.melds, *(laid for _, laid in play.laying)) for card in cards]
        )

    def _plays(self, state: Swapped, contracts: Sequence[Contract]) -> Iterator[Play]:
        yield from self._with_more(state, state.hand, (), state.targets if self.may.lay_off_later else ())
        for contract in contracts:
            if (way := lay_and_discard(state.hand, self.rules, contract)) and self._may_lay(way):
                rest = (*way.left, way.discard) if way.discard else way.left
                yield from self._with_more(state, rest, way.melds, self._open_at_once(state, way))

    def _with_more(
        self, state: Swapped, hand: Cards, melds: tuple[Cards, ...], targets: Sequence[Target]
    ) -> Iterator[Play]:
        yield from self._ends(state, hand, melds, targets)
        is_down = len(melds) >= len(self.may.to_lay)
        if self.rules.game.more_melds and is_down and (more := further_melds(hand, self.rules)):
            yield from self._ends(state, without(hand, *chain(*more)), (*melds, *more), targets)

    def _may_lay(self, way: Arrangement) -> bool:
        """Whether these melds go with those that the player has laid."""
        offers = (offer_of(meld, self.rules) for meld in way.melds)
        return not self.may.laid or bool(kinds_for_contract((*self.may.laid, *offers), self.rules))

    def _open_at_once(self, state: Swapped, way: Arrangement) -> tuple[Target, ...]:
        if not self.rules.lays_off_at_once or len(way.melds) < len(self.may.to_lay):
            return ()
        new = enumerate((read_meld(meld, self.rules).readings for meld in way.melds), len(self.may.laid) + 1)
        # A meld that could be either kind is left alone: the contract has taken it as one of them.
        plain = [(number, readings) for number, readings in new if len({each.kind for each in readings}) == 1]
        return (*state.targets, *(Target(self.player, number, readings) for number, readings in plain))

    def _ends(
        self, state: Swapped, hand: Cards, melds: tuple[Cards, ...], targets: Sequence[Target]
    ) -> Iterator[Play]:
        """Lay-offs, and the discard that `going-out` asks for."""
        rules, spent = self.rules, effort()
        for left, laying in (after_lay_offs(hand, targets, rules) if targets else {hand: ()}).items():
            spent.allows(len(left))
            if rules.keeps_last_card and len(left) == 1:
                yield from self._with_a_cheaper_last_card(state, left[0], melds, laying)
            if not left and rules.must_discard_last:
                discard, laying = _last_held_back(laying)
            elif discard := discard_from(left, rules):
                left = without(left, discard)
            is_out = not left and (not discard or rules.discard_wins)
            yield Play(cost(left, rules), left, is_out, state.swaps, melds, laying, discard)

    def _with_a_cheaper_last_card(
        self, state: Swapped, discard: Card, melds: tuple[Cards, ...], laying: Laying
    ) -> Iterator[Play]:
        """A set takes all that fits it, but holding one of those back lets a dearer card be discarded."""
        for index, (target, cards) in enumerate(laying):
            for kept in dict.fromkeys(cards) if is_plain_set(target) else ():
                if discard in table_moves.discards([discard, kept], self.rules):
                    rest = [(target, without(cards, kept))] * (len(cards) > 1)
                    shorter = (*laying[:index], *rest, *laying[index + 1 :])
                    yield Play(self.rules.cost[kept], (kept,), False, state.swaps, melds, shorter, discard)


def _last_held_back(laying: Laying) -> tuple[Card | None, Laying]:
    *earlier, (target, cards) = laying
    return cards[-1], (*earlier, (target, cards[:-1])) if cards[:-1] else tuple(earlier)
