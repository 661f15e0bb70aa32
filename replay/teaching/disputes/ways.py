"""How far a hand melds. Whole cards go to the analyst's solver, and ranks alone to the referee's search."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from notation.cards import Known, wholly_seen
from replay.analysis.solver.best import best_melds, best_turn
from replay.analysis.solver.effort import effort, exactly
from replay.rules import table_moves
from replay.rules.hand_search import Costs, HandSearch, HandWay
from replay.rules.rounds import RoundRules, varied
from replay.teaching.disputes.melds import is_surely

Hand = tuple[Known, ...]
_MOST_CARDS = 64


class Spread(NamedTuple):
    melds: Sequence[Hand]
    left: Hand
    discard: Known | None = None
    is_sure: bool = True
    """Whether it holds whatever the suits that were not given."""


def is_whole(hand: Hand) -> bool:
    return len(wholly_seen(hand)) == len(hand)


def _solved(hand: Hand, rules: RoundRules, discards: int) -> Spread:
    way = (best_turn if discards else best_melds)(wholly_seen(hand), rules)
    return Spread(way.melds, way.left, way.discard)


def _search(hand: Hand, rules: RoundRules) -> HandSearch[Known]:
    spent = effort()

    def spend(steps: int) -> None:
        spent.allows(steps)

    return HandSearch(hand, rules, spend)


def cheapest(hand: Hand, rules: RoundRules, discards: int) -> Spread:
    """Where any melds will do: the way that leaves least, if the suits fit. Raises `TooHardError`."""
    with exactly():
        if is_whole(hand):
            return _solved(hand, rules, discards)
        search = _search(hand, rules)
        melds = search.any_melds()
        sure = {
            part: meld
            for part, meld in melds.items()
            if is_surely("set", meld, rules) or is_surely("run", meld, rules)
        }

        def price(card: Known) -> int:
            return _MOST_CARDS * rules.cost[card] + 1  # a free card is melded too

        ways = [
            *_turns(Costs(search, price, sure), discards),
            *(way._replace(is_sure=False) for way in _turns(Costs(search, price, melds), discards)),
        ]
        return min(ways, key=lambda way: sum(map(price, way.left)))


def _turns(costs: Costs[Known], discards: int) -> Iterator[Spread]:
    search, rules = costs.search, costs.search.rules
    choices: list[Known | None] = [*dict.fromkeys(search.cards)] if discards else [None]
    for discard in [*choices, None] if discards and not rules.must_discard_last else choices:
        part = search.whole - search.part(filter(None, [discard]))
        melds, left = costs.way(part, costs.least(part))
        if discard in table_moves.discards([*left, discard], rules) if discard else not (discards and left):
            yield Spread(melds, left, discard)


def contract_laid(hand: Hand, rules: RoundRules) -> Spread | None:
    """A way to lay the contract. A hand larger than the deal has drawn. Raises `TooHardError`."""
    if rules.lays_off_at_once:  # a card that lengthens a run then need not be kept
        rules = varied(rules, spare_card="may-stay")
    discards = int(len(hand) > rules.deal)
    with exactly():
        if is_whole(hand):
            way = _solved(hand, rules, discards)
            return way if way.melds else None
        search, first = _search(hand, rules), None
        for melds, left in search.contracts(search.whole, rules.contract):
            if (left and rules.all_at_once) or (discards and not left and rules.must_discard_last):
                continue
            if _is_sure(HandWay(melds, left), rules):
                return Spread(melds, left)
            first = first or Spread(melds, left, is_sure=False)
        return first


def _is_sure(way: HandWay[Known], rules: RoundRules) -> bool:
    """Rules that look at the suits beside a run leave it open."""
    looks_beside = rules.game.run_gap is not None or rules.game.spare_card == "must-go"
    return all(
        not (need.kind == "run" and looks_beside) and is_surely(need.kind, meld, rules)
        for meld, need in zip(way.melds, rules.contract, strict=True)
    )
