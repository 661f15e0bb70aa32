"""Which draws must lead to the same play, so that only one of them need be planned."""

from collections.abc import Iterator, Sequence

from notation.cards import Card, Cards, without
from replay.analysis.solver.on_the_table import in_reach, is_plain_set
from replay.analysis.solver.planner import Planner
from replay.analysis.solver.tally import ONE, count_of, distinct, tally_of
from replay.families.contract.solver.frames import frames_of
from replay.families.contract.solver.holes import least_holes
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Contract, Kind


def looks(planner: Planner, hand: Cards, contracts: list[Contract], draws: Sequence[Card]) -> list[object]:
    """All that matters of each draw to a hand that swaps no more: the card, or its rank, or only its cost."""
    rules, may = planner.rules, planner.may
    if rules.game.more_melds or rules.game.spare_card == "must-go":
        return list(draws)
    lays_off_at_once = bool(contracts) and rules.lays_off_at_once
    meldable: dict[Kind, set[Card]] = {"run": set(rules.wilds), "set": set()}
    for target in planner.targets if may.lay_off_later or lays_off_at_once else ():
        meldable["set" if is_plain_set(target) else "run"] |= in_reach(target.readings, rules)
    for contract in contracts:
        if lays_off_at_once or rules.melds_may_be_longer:
            meldable["set"].update(draws)
            meldable["run"].update(draws if any(need.kind == "run" for need in rules.contract) else ())
        for kind, mask in _near_frames(hand, contract, rules):
            meldable[kind].update([card for card in draws if ONE[card] & mask])
    in_runs, in_sets, cost = meldable["run"], meldable["set"], rules.cost
    return [card if card in in_runs else (card.rank if card in in_sets else 0, cost[card]) for card in draws]


def _near_frames(hand: Cards, contract: Contract, rules: RoundRules) -> Iterator[tuple[Kind, int]]:
    """For each kind of meld, a mask of the cards that could be in one, in a contract laid from this hand."""
    tally, wilds = tally_of(hand), sum(card in rules.wilds for card in hand)
    present = distinct(tally)
    for need in set(contract):
        mask, spare = 0, wilds - least_holes(tally, without(contract, need), rules)
        for frame in frames_of(need, 0, rules):
            if count_of(frame.held(tally, present)) + 1 + min(spare, frame.most_wilds) >= frame.size:
                mask |= frame.mask
        yield need.kind, mask
