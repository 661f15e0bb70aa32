"""Every way to meld a hand, for a record that does not say which one was taken.

The analyst's solvers find only the best way, and only for cards that are all known.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Generic, NamedTuple

from notation.cards import Held
from replay.rules.contracts import Offer, kinds_for_contract
from replay.rules.hand_melds import C, would_be_melds
from replay.rules.melds import SHORTEST, is_meld, ways_to_lay
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Contract

_READING_A_MELD = 20
"""In steps, where trying a meld on a hand is one."""

Part = int
"""Some of a search's cards: a counter for each kind of card, in one integer."""
Spend = Callable[[int], None]
"""Is told of a search's steps as it takes them, and ends it by raising."""


class HandWay(NamedTuple, Generic[C]):
    melds: tuple[tuple[C, ...], ...]
    left: tuple[C, ...]


class HandSearch(Generic[C]):
    """Searches any part of some cards."""

    def __init__(self, cards: Sequence[C], rules: RoundRules, spend: Spend) -> None:
        self.cards, self.rules, self.spend = cards, rules, spend
        kinds = sorted(set(cards), key=lambda card: (card is None or rules.is_wild(card), str(card)))
        self._width = len(cards).bit_length() + 2
        self._kinds = kinds
        self._one: dict[Held, Part] = {card: 1 << self._width * place for place, card in enumerate(kinds)}
        self._guards = sum(self._one.values()) << self._width - 1
        self.whole = self.part(cards)
        self._melds: dict[int, dict[Part, tuple[C, ...]]] = {}

    def part(self, cards: Iterable[Held]) -> Part:
        return sum(map(self._one.__getitem__, cards))

    def holds(self, part: Part, other: Part) -> bool:
        return not (part - other) & self._guards

    def first(self, part: Part) -> C:
        """A natural card, if the part has one."""
        return self._kinds[((part & -part).bit_length() - 1) // self._width]

    def cards_of(self, part: Part) -> tuple[C, ...]:
        counts = ((part >> self._width * place) % (1 << self._width) for place in range(len(self._kinds)))
        return tuple(Counter(dict(zip(self._kinds, counts, strict=True))).elements())

    def melds(self, size: int) -> dict[Part, tuple[C, ...]]:
        """Those of one size that may be laid."""
        if size not in self._melds:
            found: dict[Part, tuple[C, ...]] = {}
            for meld in would_be_melds(self.cards, size, self.rules):
                self.spend(1)
                if self.holds(self.whole, part := self.part(meld)):
                    found.setdefault(part, meld)
            if not self.rules.wilds_go_anywhere:
                self.spend(_READING_A_MELD * len(found))
                found = {part: meld for part, meld in found.items() if is_meld(meld, self.rules)}
            self._melds[size] = found
        return self._melds[size]

    def any_melds(self) -> dict[Part, tuple[C, ...]]:
        """Enough to make up any others. Where wilds go anywhere, a meld of six is two of three."""
        longest = 2 * SHORTEST - 1 if self.rules.wilds_go_anywhere else len(self.cards)
        sizes = range(min(longest, len(self.cards)), SHORTEST - 1, -1)
        return {part: meld for size in sizes for part, meld in self.melds(size).items()}

    def one_of_each(self, part: Part, options: Sequence[Sequence[Part]]) -> Iterator[tuple[Part, ...]]:
        """The ways to take one option from each list. From one list twice, they come in its order."""
        if not options:
            yield ()
            return
        first, *later = options
        self.spend(len(first))
        for index, option in enumerate(first):
            if self.holds(part, option):
                from_here = first[index:]
                rest = [from_here if each is first else each for each in later]
                yield from ((option, *more) for more in self.one_of_each(part - option, rest))

    def contracts(self, part: Part, needs: Contract, laid: Sequence[Offer] = ()) -> Iterator[HandWay[C]]:
        """The ways to lay what is left of the round's contract, beside the melds that are laid already."""
        longest = len(self.cards) - sum(need.size for need in needs) if self.rules.melds_may_be_longer else 0
        melds, offers, options = dict[Part, tuple[C, ...]](), dict[Part, Offer](), {}
        for need in set(needs):
            found = {
                p: m for n in range(need.size, need.size + longest + 1) for p, m in self.melds(n).items()
            }
            self.spend(_READING_A_MELD * len(found))
            melds |= found
            offers |= {p: Offer(ways_to_lay(meld, self.rules), len(meld)) for p, meld in found.items()}
            options[need] = [p for p in found if any(each.kind == need.kind for each in offers[p].readings)]
        for chosen in self.one_of_each(part, [options[need] for need in needs]):
            self.spend(_READING_A_MELD)
            if kinds_for_contract([*laid, *map(offers.__getitem__, chosen)], self.rules):
                yield HandWay(tuple(map(melds.__getitem__, chosen)), self.cards_of(part - sum(chosen)))


class Costs(Generic[C]):
    """What the parts of a hand can cost, where any melds will do."""

    def __init__(
        self,
        search: HandSearch[C],
        price: Callable[[C], int],
        melds: Mapping[Part, tuple[C, ...]] | None = None,
    ) -> None:
        self.search, self.price = search, price
        self._melds = search.any_melds() if melds is None else melds
        self._starting: dict[C, list[Part]] = {}
        for part in self._melds:
            self._starting.setdefault(search.first(part), []).append(part)
        self._known = {0: 1}

    def of(self, part: Part) -> int:
        """Bit `n` is set if some melds leave cards that cost `n`."""
        if part not in self._known:
            search, card = self.search, self.search.first(part)
            costs = self.of(part - search.part([card])) << self.price(card)
            search.spend(1 + len(melds := self._starting.get(card, ())))
            for meld in melds:
                if search.holds(part, meld):
                    costs |= self.of(part - meld)
            self._known[part] = costs
        return self._known[part]

    def least(self, part: Part) -> int:
        costs = self.of(part)
        return (costs & -costs).bit_length() - 1

    def way(self, part: Part, points: int) -> HandWay[C]:
        """One of the ways that cost so much. There must be one."""
        search, melds, left = self.search, [], []
        while part:
            card = search.first(part)
            fitting = (meld for meld in self._starting.get(card, ()) if search.holds(part, meld))
            if meld := next((meld for meld in fitting if self.of(part - meld) >> points & 1), 0):
                melds.append(self._melds[meld])
            else:
                left.append(card)
                points -= self.price(card)
            part -= meld or search.part([card])
        return HandWay(tuple(melds), tuple(left))
