"""Random melds, and near misses of them, to ask about."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from notation.cards import ACE, KING, Card, Cards, card_of
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Need
from replay.rules.wild_limits import most_wilds, wild_limit
from replay.teaching.family import teacher_of

_WILD_CHANCE = 0.2


class Maker:
    """Makes cards for one round. The referee has to confirm that they are what was asked for."""

    def __init__(self, rules: RoundRules, random: Random) -> None:
        self.rules, self.random = rules, random
        self.pack = Counter(rules.game.pack)
        self.wilds = [card for card in self.pack.elements() if card in rules.wilds]
        self.naturals = [card for card in self.pack if card not in rules.wilds]

    def fits_the_pack(self, cards: Iterable[Card]) -> bool:
        return Counter(cards) <= self.pack

    def natural(self) -> Card:
        return self.random.choice(self.naturals)

    def wild(self) -> Card:
        return self.random.choice(self.wilds or self.naturals)

    def shuffled(self, cards: Sequence[Card]) -> Cards:
        return tuple(self.random.sample(cards, len(cards)))

    def needs(self, cards: int) -> list[Need]:
        return teacher_of(self.rules.game).melds_to_collect(cards, self.rules, self.random)

    def meld(self, need: Need) -> Cards:
        cards = self._set(need.size) if need.kind == "set" else self._run(need.size)
        for place in self.random.sample(
            range(need.size), min(most_wilds(need.kind, need.size, self.rules), need.size - 2)
        ):
            if self.wilds and self.random.random() < _WILD_CHANCE:
                cards[place] = self.wild()
        return tuple(cards)

    def _set(self, size: int) -> list[Card]:
        rank = self.natural().rank
        return [card_of(rank, self.random.choice(self.rules.game.suits)) for _ in range(size)]

    def _run(self, size: int) -> list[Card]:
        rules, suit = self.rules, self.natural().suit
        low = self.random.choice(rules.lows(size) or [rules.lowest])
        return [card_of(rank, suit) for rank in range(low, low + size)]

    def near_miss(self, meld: Cards) -> Cards:
        """The meld with one of the slips that players make."""
        slips = [self._other_suit, self._next_rank, self._next_rank, self._false_wild]
        if self.rules.game.wild_limit != "none":
            slips.append(self._more_wilds)
        if self.rules.game.lowest_rank == ACE:
            slips.append(self._round_the_corner)
        return self.random.choice(slips)(meld)

    def _with(self, meld: Cards, cards: Sequence[Card], place: int) -> Cards:
        return (*meld[:place], self.random.choice(cards or self.naturals), *meld[place + 1 :])

    def _other_suit(self, meld: Cards) -> Cards:
        place = self.random.randrange(len(meld))
        return self._with(meld, [card for card in self.naturals if card.rank == meld[place].rank], place)

    def _next_rank(self, meld: Cards) -> Cards:
        place = self.random.choice((0, len(meld) - 1))
        old = meld[place]
        return self._with(
            meld, [c for c in self.naturals if c.suit == old.suit and abs(c.rank - old.rank) == 1], place
        )

    def _false_wild(self, meld: Cards) -> Cards:
        """A card that was wild a round ago, or will be in the next, or is at other tables."""
        ranks = (self.rules.deal - 1, self.rules.deal + 1) if self.rules.game.deal_sets_wild else (2,)
        cards = [card for card in self.naturals if card.rank in ranks]
        return self._with(meld, cards, self.random.randrange(len(meld)))

    def _more_wilds(self, meld: Cards) -> Cards:
        places = self.random.sample(range(len(meld)), min(wild_limit(len(meld), self.rules) + 1, len(meld)))
        return tuple(self.wild() if place in places else card for place, card in enumerate(meld))

    def _round_the_corner(self, meld: Cards) -> Cards:
        low, suit = KING - self.random.randrange(len(meld) - 2), self.natural().suit
        return tuple(card_of(rank, suit) for rank in range(low, low + len(meld)))
