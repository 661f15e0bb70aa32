"""Plans a turn where any melds will do, and cards may be laid off in the last turn."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from notation.cards import Card, Cards
from replay.analysis.solver.best import best_melds, best_turn
from replay.analysis.solver.effort import effort
from replay.analysis.solver.on_the_table import after_lay_offs, is_plain_set
from replay.analysis.solver.planner import Planner, Play
from replay.rules import table_moves
from replay.rules.points import cost
from replay.rules.rounds import RoundRules
from replay.rules.table_moves import Target

_STEPS_A_CARD = 3


class CrownsPlanner(Planner):
    def missing(self, hand: Cards) -> int:
        return 0

    def distance(self, hand: Cards) -> int:
        return len(best_melds(hand, self.rules).left)

    def plays(self, hand: Cards) -> Iterator[Play]:
        """What fits a set on the table needs no search: it is as if those cards cost nothing."""
        targets = self.targets if self.may.lay_off_later else ()
        homes = _homes(targets, self.rules)
        rules, spent = _with_free(frozenset(homes), self.rules), effort()
        others = [target for target in targets if not is_plain_set(target)]
        for rest, laying in after_lay_offs(hand, others, self.rules).items():
            if not rest:
                yield from [] if rules.must_discard_last else [Play(0, (), True, laying=laying)]
                continue
            way = best_turn(rest, rules)
            left = tuple([card for card in way.left if card not in homes])
            for home in dict.fromkeys(homes[card] for card in way.left if card in homes):
                laying += ((home, tuple([card for card in way.left if homes.get(card) is home])),)
            yield Play(cost(left, self.rules), left, not left, (), way.melds, laying, way.discard)
            if not left or not spent.allows(_STEPS_A_CARD * len(rest)):
                return


@lru_cache(maxsize=8)
def _homes(targets: tuple[Target, ...], rules: RoundRules) -> dict[Card, Target]:
    """A set on the table for each card that fits one."""
    return {fit.card: fit.target for fit in table_moves.lay_offs(Card, filter(is_plain_set, targets), rules)}


@lru_cache(maxsize=8)
def _with_free(cards: frozenset[Card], rules: RoundRules) -> RoundRules:
    """Any other card costs a little more, so that it is melded first even if it is worth no points."""
    if not cards:
        return rules
    return replace(rules, cost={card: 0 if card in cards else 64 * n + 1 for card, n in rules.cost.items()})
