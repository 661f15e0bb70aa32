"""The cheapest way to meld a hand."""

from collections.abc import Sequence

from notation.cards import Card
from replay.analysis.solver.arrangement import Arrangement, by_cost, unmelded
from replay.families.contract.solver.gap import spare
from replay.families.contract.solver.lay import lay_and_discard, lay_contract
from replay.families.crowns.solver.any_wilds import best_free
from replay.families.crowns.solver.limited_wilds import best_limited
from replay.rules.rounds import RoundRules


def _without_contract(hand: Sequence[Card], rules: RoundRules, discards: int) -> Arrangement:
    return (best_free if rules.game.wild_limit == "none" else best_limited)(hand, rules, discards)


def best_melds(hand: Sequence[Card], rules: RoundRules) -> Arrangement:
    """The least penalty, with no discard. A hand that cannot lay its contract has no melds."""
    if not rules.contract:
        return _without_contract(hand, rules, 0)
    return lay_contract(hand, rules) or unmelded(hand, None, rules)


def best_turn(hand: Sequence[Card], rules: RoundRules) -> Arrangement:
    """The least penalty after a discard, for a hand that has drawn.

    A hand that cannot lay its contract discards its dearest card among those that the contract can spare.
    """
    if not hand:
        return unmelded(hand, None, rules)
    if not rules.contract:
        return _without_contract(hand, rules, 1)
    return lay_and_discard(hand, rules) or unmelded(hand, _throwaway(hand, rules), rules)


def _throwaway(hand: Sequence[Card], rules: RoundRules) -> Card:
    cards = spare(hand, rules) or hand
    return by_cost([card for card in cards if card not in rules.wilds] or cards, rules)[-1]
