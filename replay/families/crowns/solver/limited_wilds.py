"""The least penalty without a contract, where melds may hold only so many wilds, or runs have other ends.

A card of a wild rank may then be worth more as itself. The search takes the lowest card that is left and
tries all that can be done with it. Melds take their wilds on credit, and wilds that it meets pay the debt.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from notation.cards import JOKER, Card
from replay.analysis.solver.arrangement import Arrangement, Pattern, arranged, weight
from replay.analysis.solver.pieces import Piece, runs_in, sets_in
from replay.analysis.solver.tally import GUARDS, ONE, Tally, lowest_card, tally_of
from replay.rules.melds import SHORTEST
from replay.rules.rounds import RoundRules

_NEVER = 1 << 40

_State = tuple[Tally, int, int, int]
"""The cards to come, the wilds among them (jokers too), the wilds owed and the discards to make."""
_Choice = Piece | Card | None
"""A meld, the discard, or nothing to write down."""
_Move = tuple[int, _State, _Choice]


class _Search:
    def __init__(self, hand: Sequence[Card], rules: RoundRules) -> None:
        self.rules = rules
        self.wilds = sum(card in rules.wilds for card in hand)
        self.known: dict[_State, tuple[int, _State | None, _Choice]] = {}
        self.pieces: dict[Card, list[tuple[Tally, int, Piece]]] = defaultdict(list)
        self.only_wilds: dict[int, Piece] = {}
        sizes = range(SHORTEST, len(hand) + 1)
        pieces = [*sets_in(hand, sizes, self.wilds, rules), *runs_in(hand, sizes, self.wilds, rules)]
        for piece in sorted(pieces, key=lambda piece: (-len(piece.naturals), piece.wilds)):
            themselves = sum(card in rules.wilds for card in piece.naturals)
            if not piece.naturals:
                self.only_wilds.setdefault(piece.wilds, piece)
            elif themselves + piece.wilds <= self.wilds:
                naturals = tally_of(piece.naturals)
                self.pieces[lowest_card(naturals)].append((naturals, themselves, piece))

    def moves(self, rest: Tally, wilds: int, owed: int, discards: int) -> Iterator[_Move]:
        if rest:
            card = lowest_card(rest)
            for naturals, themselves, piece in self.pieces[card]:
                if owed + piece.wilds <= wilds - themselves and not (rest - naturals) & GUARDS:
                    yield 0, (rest - naturals, wilds - themselves, owed + piece.wilds, discards), piece
        else:
            for count, piece in self.only_wilds.items():
                if owed + count <= wilds:
                    yield 0, (rest, wilds, owed + count, discards), piece
            if not wilds:
                return
            card = JOKER
        rest -= ONE[card]
        if card in self.rules.wilds:
            wilds -= 1
            yield 0, (rest, wilds, owed - 1, discards), None
        if owed <= wilds:
            if discards:
                yield 0, (rest, wilds, owed, 0), card
            yield weight(card, self.rules), (rest, wilds, owed, discards), None

    def least(self, state: _State) -> int:
        if state in self.known:
            least, _, _ = self.known[state]
            return least
        least = _NEVER if any(state) else 0
        best: tuple[int, _State | None, _Choice] = (least, None, None)
        for lost, after, choice in self.moves(*state):
            if lost < least and (total := lost + self.least(after)) < least:
                least, best = total, (total, after, choice)
                if not total:
                    break
        self.known[state] = best
        return least


def best_limited(hand: Sequence[Card], rules: RoundRules, discards: int) -> Arrangement:
    search = _Search(hand, rules)
    state: _State | None = (tally_of(hand), search.wilds, 0, discards)
    patterns: list[Pattern] = []
    discard = None
    while state:
        search.least(state)
        _, state, choice = search.known[state]
        if isinstance(choice, Piece):
            patterns.append(choice.pattern)
        elif choice:
            discard = choice
    return arranged(hand, patterns, discard, rules)
