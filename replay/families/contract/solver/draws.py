"""Which draws must lead to the same play, so that only one of them need be planned."""

from collections.abc import Iterator, Sequence

from notation.cards import Card, Cards
from replay.analysis.solver.on_the_table import in_reach, is_plain_set
from replay.analysis.solver.planner import Planner
from replay.analysis.solver.tally import ONE, count_of, distinct, tally_of
from replay.families.contract.solver.frames import frames_of
from replay.rules import table_moves
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Contract, Kind


def looks(
    planner: Planner, hands: list[Cards], contracts: list[Contract], draws: Sequence[Card]
) -> dict[Card, object]:
    """All that matters of each draw: the card itself, or its rank, or only its cost."""
    rules, may = planner.rules, planner.may
    if rules.game.more_melds or rules.game.spare_card == "must-go":
        return {card: card for card in draws}
    lays_off_at_once = bool(contracts) and rules.lays_off_at_once
    meldable: dict[Kind, set[Card]] = {"run": set(rules.wilds), "set": set()}
    for target in planner.targets if may.lay_off_later or lays_off_at_once else ():
        meldable["set" if is_plain_set(target) else "run"] |= in_reach(target.readings, rules)
    for contract in contracts:
        if lays_off_at_once or rules.melds_may_be_longer:
            meldable["set"].update(draws)
            meldable["run"].update(draws if any(need.kind == "run" for need in rules.contract) else ())
        for kind, mask in _near_frames(hands, contract, rules):
            meldable[kind].update(card for card in draws if ONE[card] & mask)
    swappable = {fit.card for fit in table_moves.swaps(draws, planner.targets if may.swap else (), rules)}

    def look(card: Card) -> object:
        if card in meldable["run"] or card in swappable:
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
