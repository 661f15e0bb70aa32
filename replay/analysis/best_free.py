"""The least penalty without a contract, where a meld may hold any number of wilds.

Three facts keep the search small. Wilds are then all alike. Any meld takes in the wilds that are over. And
a meld of six or more splits in two, so only those of up to five cards are tried. They are tried in the order
of what they save for each wild, which bounds all that follow.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

from notation.cards import Card, card_of
from replay.analysis.arrangement import Arrangement, Meld, Pattern, by_cost, unmelded, weight
from replay.analysis.pieces import Piece, runs_in, sets_in
from replay.analysis.tally import GUARDS, ONE, Tally, cards_in, counters, distinct, tally_of
from replay.rules.melds import SHORTEST
from replay.rules.rounds import RoundRules

_SIZES = range(SHORTEST, 2 * SHORTEST)
_MOST_WILDS = 3
"""What two naturals at the ends of a run of five need."""
_NO_WILD = 1 << 40
"""The yield of a meld that needs no wild."""
_MOST_KEPT = 4096

_Option = tuple[float, int, int, Tally, Pattern, Piece]
"""A meld: its yield (the weight saved for each wild), the weight saved, its wilds and its naturals."""


class _Options(dict[Tally, list[list[_Option]]]):
    """The melds among some cards of one suit or rank, for each number of wilds. Worked out when first met."""

    def __init__(self, find: Callable[[list[Card]], list[Piece]], rules: RoundRules) -> None:
        self.find, self.rules = find, rules

    def __missing__(self, cards: Tally) -> list[list[_Option]]:
        if len(self) > _MOST_KEPT:
            self.clear()
        options = [self.option(piece) for piece in self.find(cards_in(cards))]
        self[cards] = [[o for o in options if o[2] <= wilds] for wilds in range(_MOST_WILDS + 1)]
        return self[cards]

    def option(self, piece: Piece) -> _Option:
        saved = sum(weight(card, self.rules) for card in piece.naturals)
        each = saved / piece.wilds if piece.wilds else _NO_WILD
        return each, saved, piece.wilds, tally_of(piece.naturals), piece.pattern, piece


class _Solver:
    def __init__(self, rules: RoundRules) -> None:
        self.rules = rules
        game = rules.game
        self.weights = {card: weight(card, rules) for card in Card}
        self.dearest_first = {card: -place for place, card in enumerate(by_cost(Card, rules))}
        self.suits = [counters(card_of(rank, suit) for rank in game.ranks) for suit in game.suits]
        self.ranks = [counters(card_of(rank, suit) for suit in game.suits) for rank in game.ranks]
        self.runs, self.sets = _Options(self.runs_among, rules), _Options(self.sets_among, rules)

    def runs_among(self, cards: list[Card]) -> list[Piece]:
        aces = [card for card in cards if card.rank == 1]
        return [
            piece
            for piece in runs_in(cards + aces, _SIZES, _MOST_WILDS, self.rules)
            if len(piece.places) > 1 and piece.size == max(SHORTEST, piece.places[-1] - piece.places[0] + 1)
        ]

    def sets_among(self, cards: list[Card]) -> list[Piece]:
        pieces = sets_in(cards, _SIZES, SHORTEST - 1, self.rules)
        return [piece for piece in pieces if piece.naturals and (piece.size == SHORTEST or not piece.wilds)]

    def options(self, tally: Tally, wilds: int) -> list[_Option]:
        options: list[_Option] = []
        wilds, present, runs, sets = min(wilds, _MOST_WILDS), distinct(tally), self.runs, self.sets
        for suit in self.suits:
            options += runs[present & suit][wilds]
        for rank in self.ranks:
            options += sets[tally & rank][wilds]
        options.sort(reverse=True)
        return options

    def solve(self, hand: Sequence[Card], discards: int) -> Arrangement:
        rules, is_wild = self.rules, self.rules.wilds
        ordered = sorted(hand, key=self.dearest_first.__getitem__)
        naturals = [card for card in ordered if card not in is_wild]
        wilds = [card for card in ordered if card in is_wild]
        if len(naturals) < 2 and len(hand) - discards >= SHORTEST:
            cards = naturals + wilds
            return Arrangement(0, (tuple(cards[discards:]),), (), cards[0] if discards else None)
        tally = tally_of(naturals)
        chosen = self.search(self.options(tally, len(wilds)), tally, len(wilds), naturals, discards)
        if not chosen:
            return unmelded(hand, ordered[0] if discards else None, rules)
        for option in chosen:
            for card in option[5].naturals:
                naturals.remove(card)
        discard = naturals.pop(0) if discards else None
        penalty = sum(map(rules.cost.__getitem__, naturals))
        if discards and penalty > sum(map(rules.cost.__getitem__, ordered[1:])):
            return unmelded(hand, ordered[0], rules)
        return Arrangement(penalty, self.written(chosen, wilds), tuple(naturals), discard)

    def search(
        self, options: list[_Option], tally: Tally, wilds: int, naturals: list[Card], discards: int
    ) -> tuple[_Option, ...]:
        """The melds, at least one, that with the dearest natural left as the discard save the most."""
        weights = self.weights
        everything = sum(map(weights.__getitem__, naturals))
        dearest = weights[naturals[0]] if discards and naturals else 0
        most = 0
        best: tuple[_Option, ...] = ()
        tried: dict[Tally, int] = {}

        def add(start: int, rest: Tally, wilds: int, saved: int, chosen: tuple[_Option, ...]) -> None:
            nonlocal most, best
            for option in options[start:]:
                each, saves, needs, cards, _, _ = option
                if needs and saved + each * wilds + dearest <= most:
                    return
                if needs <= wilds and not (after := rest - cards) & GUARDS:
                    total = saved + saves
                    if discards:
                        total = after and total + next(
                            weights[c] for c in naturals if not (after - ONE[c]) & GUARDS
                        )
                    if total > most:
                        most, best = total, (*chosen, option)
                    # Melds that leave the same cards and fewer wilds than others did need no second look.
                    if (needs < wilds or not needs) and tried.get(after, -1) < wilds - needs:
                        tried[after] = wilds - needs
                        add(start, after, wilds - needs, saved + saves, (*chosen, option))
                    if most == everything:
                        return
                start += 1

        add(0, tally, wilds, 0, ())
        return best

    def written(self, chosen: tuple[_Option, ...], wilds: list[Card]) -> tuple[Meld, ...]:
        melds = [tuple([card or wilds.pop() for card in option[4]]) for option in chosen]
        if len(wilds) >= SHORTEST:
            melds.append(tuple(wilds))
        elif wilds:
            last = chosen[-1][5]
            above = self.rules.highest + 1 - last.span.stop if last.suit else len(wilds)
            melds[-1] = (*wilds[above:], *melds[-1], *wilds[:above])
        return tuple(melds)


_solver = lru_cache(maxsize=32)(_Solver)


def best_free(hand: Sequence[Card], rules: RoundRules, discards: int) -> Arrangement:
    return _solver(rules).solve(hand, discards)
