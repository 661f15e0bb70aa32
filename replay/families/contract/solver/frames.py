"""The places in which each meld of a contract could lie, whatever the hand."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from notation.cards import ACE, HIGH_ACE, card_of
from replay.analysis.solver.tally import ONE, Tally, cards_in, counters, distinct
from replay.rules.contracts import Offer, clash
from replay.rules.readings import NATURAL, Reading, Run, Set
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Need, Rules
from replay.rules.wild_limits import most_wilds


class Frame(NamedTuple):
    """The places of one meld: a rank and a size, or a stretch of a suit."""

    mask: int
    size: int
    most_wilds: int
    reading: Reading
    second_ace: Tally = 0
    """For a run from ace to ace."""

    def room(self, taken: Tally, rules: RoundRules) -> int:
        """How many wilds can stand in the places that these cards leave empty."""
        if rules.game.wilds_touch or isinstance(self.reading, Set):
            return self.most_wilds
        cards, (suit, low, _) = cards_in(taken), self.reading
        places = [card_of(rank, suit) for rank in range(low, low + self.size)]
        is_empty = [cards.count(card) <= places[:index].count(card) for index, card in enumerate(places)]
        apart = sum((len(list(stretch)) + 1) // 2 for empty, stretch in groupby(is_empty) if empty)
        return min(apart, self.most_wilds)

    def held(self, tally: Tally, present: Tally) -> Tally:
        """The cards of a hand that fit."""
        if isinstance(self.reading, Set):
            return tally & self.mask
        held = present & self.mask
        return held + (distinct(tally - held) & self.second_ace) if self.second_ace else held


def bare_reading(suit: str, low: int, size: int) -> Reading:
    """A set (no suit) or a run, as far as it matters to the other melds of a contract."""
    return Run(suit, low, (NATURAL,) * size) if suit else Set(low, ())


@lru_cache(maxsize=1 << 14)
def _clashes(first: Reading, second: Reading, rules: Rules) -> bool:
    offers = [Offer(frozenset([reading]), 0) for reading in (first, second)]
    return clash(offers, [first.kind, second.kind], rules) is not None


def may_join(reading: Reading, others: Sequence[Reading], rules: Rules) -> bool:
    """Whether `run-gap` and `same-rank-sets` let a meld into a contract with these."""
    if not rules.melds_may_clash:
        return True
    return not any(_clashes(reading, other, rules) for other in others)


def _sizes(need: Need, over: int, rules: RoundRules) -> range:
    """The sizes worth a try, where the melds must take so many cards more than the contract asks."""
    # Under a limit by proportion a long run can be legal though no part of it is: [5 JK JK JK 9 10] for R5.
    helps = need.kind == "run" and rules.game.wild_limit in ("half", "minority") and rules.melds_may_be_longer
    if helps and (over or need.size > 4 or rules.game.wild_limit == "minority"):
        return range(need.size, HIGH_ACE + 1)
    return range(need.size, need.size + over + 1)


@lru_cache(maxsize=512)
def frames_of(need: Need, over: int, rules: RoundRules) -> list[Frame]:
    frames, game = [], rules.game
    for size in _sizes(need, over, rules):
        wilds = min(most_wilds(need.kind, size, rules), size)
        if need.kind == "set":
            for rank in game.ranks:
                mask = counters(card_of(rank, suit) for suit in game.suits)
                frames.append(Frame(mask, size, wilds, bare_reading("", rank, size)))
            continue
        for suit in game.suits:
            for low in rules.lows(size):
                mask = counters(card_of(rank, suit) for rank in range(low, low + size))
                second_ace = ONE[card_of(ACE, suit)] if size == HIGH_ACE else 0
                frames.append(Frame(mask, size, wilds, bare_reading(suit, low, size), second_ace))
    return frames
