"""What each draw would lead to. Draws that must lead to the same are planned only once."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from notation.cards import Card
from replay.analysis.best_play import Planner
from replay.analysis.solver.on_the_table import Cards, Target, in_reach
from replay.analysis.solver.tally import ONE, count_of, distinct, tally_of
from replay.families.contract.solver.frames import frames_of
from replay.families.contract.solver.gap import is_whole_hand, is_within
from replay.rules.melds import swap
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Contract, Kind


class Outcome(NamedTuple):
    penalty: int
    reaches_goal: bool


def outcomes(planner: Planner, hand: Cards, draws: Sequence[Card]) -> dict[Card, Outcome]:
    """Of the best play after each of these draws."""
    rules = planner.rules
    hands = [state.hand for state in planner.swapped(hand)]
    contracts = [
        contract
        for contract in planner.contracts
        if is_whole_hand(rules) or any(is_within(1, each, rules, contract) for each in hands)
    ]
    looks = _looks(planner, hands, contracts, draws) if rules.contract else {card: card for card in draws}
    stand_ins = {look: card for card, look in looks.items()}
    plays = {look: planner.best((*hand, card), contracts) for look, card in stand_ins.items()}
    return {card: Outcome(plays[n].penalty, planner.reaches_goal(plays[n])) for card, n in looks.items()}


def _looks(
    planner: Planner, hands: list[Cards], contracts: list[Contract], draws: Sequence[Card]
) -> dict[Card, object]:
    """All that matters of each draw: the card itself, or its rank, or only its cost."""
    rules = planner.rules
    lays_off_at_once = bool(contracts) and rules.game.lay_off == "same-turn"
    targets = planner.targets if planner.lays_off or lays_off_at_once else ()
    meldable: dict[Kind, set[Card]] = {"run": set(rules.wilds), "set": set()}
    for target in targets:
        meldable["set" if target.is_set else "run"] |= in_reach(target.readings, rules)
    for contract in contracts:
        if lays_off_at_once or rules.melds_may_be_longer:
            meldable["set"].update(draws)
            meldable["run"].update(draws if any(need.kind == "run" for need in rules.contract) else ())
        for kind, mask in _near_frames(hands, contract, rules):
            meldable[kind].update(card for card in draws if ONE[card] & mask)

    def look(card: Card) -> object:
        if card in meldable["run"] or (planner.swaps and _frees_a_wild(card, planner.targets, rules)):
            return card
        return (card.rank if card in meldable["set"] else 0), rules.cost[card]

    return {card: look(card) for card in draws}


def _near_frames(hands: list[Cards], contract: Contract, rules: RoundRules) -> Iterator[tuple[Kind, int]]:
    """For each kind of meld, a mask of the cards that could be in one with a hand."""
    for hand in hands:
        tally, wilds = tally_of(hand), sum(card in rules.wilds for card in hand)
        present = distinct(tally)
        for need in set(contract):
            mask = 0
            for frame in frames_of(need, 0, rules):
                if count_of(frame.held(tally, present)) + 1 + min(wilds, frame.most_wilds) >= frame.size:
                    mask |= frame.mask
            yield need.kind, mask


def _frees_a_wild(card: Card, targets: Sequence[Target], rules: RoundRules) -> bool:
    return any(swap(target.readings, card, None, rules) for target in targets if target.wilds)
