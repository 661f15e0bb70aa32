"""The melds that may follow a contract, under `more-melds: yes`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from notation.cards import Card, Cards
from replay.analysis.solver.arrangement import Arrangement
from replay.analysis.solver.effort import effort
from replay.families.contract.solver.lay import may_end_with
from replay.rules.hand_search import Costs, HandSearch, HandWay
from replay.rules.melds import read_meld
from replay.rules.points import cost
from replay.rules.rounds import RoundRules

_MOST_CARDS = 64


class _SettledError(Exception):
    """A search that may settle has used its steps."""


def _search(hand: Sequence[Card], rules: RoundRules) -> HandSearch[Card]:
    spent = effort()

    def spend(steps: int) -> None:
        if not spent.allows(steps):
            raise _SettledError

    return HandSearch(hand, rules, spend)


def _ends_rightly(way: Arrangement, rules: RoundRules) -> bool:
    if way.discard:
        return not rules.all_at_once and not (rules.keeps_last_card and not way.left)
    return len(way.left) == 1 and rules.keeps_last_card if way.left else not rules.must_discard_last


def _arrangements(
    search: HandSearch[Card], starts: Iterable[HandWay[Card]], ends_the_turn: bool
) -> Iterator[Arrangement]:
    rules = search.rules
    costs = Costs(search, lambda card: _MOST_CARDS * rules.cost[card] + 1)  # a free card is melded too
    for start in starts:
        for discard in [*dict.fromkeys(start.left), None] if ends_the_turn else [None]:
            part = search.part(start.left) - search.part(filter(None, [discard]))
            more, left = costs.way(part, costs.least(part))
            way = Arrangement(cost(left, rules), (*start.melds, *more), left, discard)
            runs = [
                meld for meld in way.melds if all(r.kind == "run" for r in read_meld(meld, rules).readings)
            ]
            is_turn = _ends_rightly(way, rules) or not ends_the_turn
            if is_turn and not (left and rules.all_at_once) and may_end_with(runs, left, discard, rules):
                yield way


def _cheapest(ways: Iterator[Arrangement]) -> Arrangement | None:
    found: list[Arrangement] = []
    with suppress(_SettledError):
        for way in ways:
            found = [min([*found, way], key=lambda each: (each.penalty, len(each.left)))]
    return found[0] if found else None


def contract_and_more(hand: Sequence[Card], rules: RoundRules, discards: int) -> Arrangement | None:
    """The contract and the further melds that leave least. With `discards`, they must end a turn."""
    search = _search(hand, rules)
    return _cheapest(_arrangements(search, search.contracts(search.whole, rules.contract), discards > 0))


def further_melds(hand: Sequence[Card], rules: RoundRules) -> tuple[Cards, ...]:
    """For a player who is down: the melds that leave least, and after which the turn can end."""
    way = _cheapest(_arrangements(_search(hand, rules), [HandWay((), tuple(hand))], ends_the_turn=True))
    return way.melds if way else ()
