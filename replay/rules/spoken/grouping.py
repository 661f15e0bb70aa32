"""The ways to group cards that were laid without brackets, the one that the words suggest first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from notation.cards import Card, Held, Laid, LaidCards, Pinned, physical
from notation.text.wording import MeldPiece
from replay.rules.contracts import Offer, contract_among, fillings, kinds_for_contract, offer_of
from replay.rules.hand_search import HandSearch, Part, Spend
from replay.rules.melds import SHORTEST, is_meld, ways_to_lay
from replay.rules.readings import Run, in_run
from replay.rules.rounds import RoundRules, varied

Melds = tuple[LaidCards, ...]

MOST_CARDS = 60
"""More than any hand holds, so that they are illegal however they are grouped."""
_MOST_GROUPINGS = 64
_MOST_ORDERS = 16
_READING_A_MELD = 20


class Laying(NamedTuple):
    """What one meld event must make of its cards."""

    pieces: Sequence[MeldPiece]
    rules: RoundRules
    before: Sequence[Offer] = ()
    """The melds that its player laid earlier."""


def is_wild(piece: MeldPiece, rules: RoundRules) -> bool:
    return all(rules.is_wild(physical(card)) or card is None for card in piece.cards)


def _meant(card: Laid) -> Held:
    return card.stands_for if isinstance(card, Pinned) else card


def _could_be_a_meld(cards: Sequence[Laid], rules: RoundRules) -> bool:
    naturals = [card for card in map(_meant, cards) if card and not rules.is_wild(card)]
    ranks = {card.rank for card in naturals}
    suits = {card.suit for card in naturals if isinstance(card, Card)}
    return len(ranks) <= 1 or (len(ranks) == len(naturals) and len(suits) <= 1)


def _belongs(piece: MeldPiece, meld: Sequence[Laid], rules: RoundRules) -> bool:
    if is_wild(piece, rules):
        return piece.bond == "with" or len(piece.cards) < SHORTEST
    if len(meld) < SHORTEST:
        return len(piece.cards) == 1 or _could_be_a_meld([*meld, *piece.cards], rules)
    is_short = len(piece.cards) < SHORTEST and len(meld) < MOST_CARDS
    return is_short and (bool(ways_to_lay((*meld, *piece.cards), rules)) or not _could_be_a_meld(meld, rules))


def as_said(pieces: Sequence[MeldPiece], rules: RoundRules) -> Melds:
    """The grouping that the words suggest, legal or not."""
    melds: list[list[Laid]] = []
    is_open = False
    for piece, after in zip(pieces, [*pieces[1:], None], strict=True):
        is_whole = piece.bond == "brackets" or not any(piece.cards)
        if is_open and after and after.bond == "with" and is_wild(after, rules):
            is_whole = len(melds[-1]) >= SHORTEST and len(piece.cards + after.cards) >= SHORTEST
        if is_open and (piece.bond == "with" or not is_whole) and _belongs(piece, melds[-1], rules):
            melds[-1] += piece.cards
        else:
            melds.append(list(piece.cards))
            is_open = piece.bond != "brackets"
    return tuple(map(tuple, melds))


def _bound(pieces: Sequence[MeldPiece], rules: RoundRules) -> list[list[Held]]:
    """The cards that `with` puts into one meld. Two pairs `with two jokers` may have one each."""
    bound = []
    for at, piece in enumerate(pieces):
        if at and piece.bond == "with" and is_wild(piece, rules) and pieces[at - 1].bond != "brackets":
            shares = at > 1 and len(pieces[at - 2].cards) == len(pieces[at - 1].cards) < SHORTEST
            bound.append([*map(_meant, pieces[at - 1].cards + piece.cards[: 1 if shares else None])])
    return bound


def is_legal(melds: Melds, laying: Laying) -> bool:
    """Whether they are melds, and are as much of any contract as a turn must lay."""
    rules = laying.rules
    if not all(is_meld(meld, rules) for meld in melds):
        return False
    if not rules.game.goes_down or len(laying.before) >= len(rules.contract):
        return True
    offers = [*laying.before, *(offer_of(meld, rules) for meld in melds)]
    if rules.game.more_melds and len(offers) > len(rules.contract):
        return contract_among(offers, rules) is not None
    is_enough = rules.one_meld_a_turn or len(offers) == len(rules.contract)
    return is_enough and bool(kinds_for_contract(offers, rules))


def _in_order(meld: LaidCards, run: Run, rules: RoundRules) -> LaidCards:
    free: list[Laid] = [
        card for card in meld if card is None or (not isinstance(card, Pinned) and rules.is_wild(card))
    ]
    fixed = list((Counter(meld) - Counter(free)).elements())
    ordered = []
    for rank in range(run.low, run.high + 1):
        fits = [card for card in fixed if in_run(card, rank, run.suit, rules) is not None]
        supply = fixed if fits or not free else free
        ordered.append(supply.pop(supply.index(fits[0]) if fits else 0))
    return tuple(ordered)


def _orders(melds: Melds, laying: Laying, spend: Spend) -> Iterator[Melds]:
    """A written order places a run's wilds, but a spoken one does not."""
    fixed = {piece.cards for piece in laying.pieces if piece.bond == "brackets"}
    each = []
    for meld in melds:
        spend(_READING_A_MELD)
        has_wilds = meld not in fixed and any(laying.rules.is_wild(physical(card)) for card in meld)
        runs = (
            sorted(each for each in ways_to_lay(meld, laying.rules) if isinstance(each, Run))
            if has_wilds
            else []
        )
        each.append(dict.fromkeys([meld, *(_in_order(meld, run, laying.rules) for run in runs)]))
    return islice(product(*each), _MOST_ORDERS)


class _Search:
    """Every way to make melds of all the cards that are not in brackets."""

    def __init__(self, laying: Laying, spend: Spend) -> None:
        self.laying, rules = laying, laying.rules
        self.fixed = tuple(piece.cards for piece in laying.pieces if piece.bond == "brackets")
        self.cards = [card for piece in laying.pieces if piece.bond != "brackets" for card in piece.cards]
        self.hand = HandSearch([*map(_meant, self.cards)], rules, spend)
        self.bound = [self.hand.part(cards) for cards in _bound(laying.pieces, rules)]
        self.is_contract = rules.game.goes_down and not rules.game.more_melds and not laying.before
        sizes = range(min(len(self.cards), max(rules.longest_run, 12)), SHORTEST - 1, -1)
        exact = (
            {need.size for need in rules.contract}
            if self.is_contract and not rules.melds_may_be_longer
            else sizes
        )
        self.starting: dict[Held, list[tuple[Part, tuple[Held, ...]]]] = {}
        for size in filter(exact.__contains__, sizes):
            for part, meld in self.hand.melds(size).items():
                self.starting.setdefault(self.hand.first(part), []).append((part, meld))
        self.dead_ends: set[Part] = set()

    def _may_go_on(self, chosen: Sequence[tuple[Held, ...]]) -> bool:
        rules = self.laying.rules
        self.hand.spend(len(chosen))
        offers = [offer_of(meld, rules) for meld in (*self.fixed, *chosen)] if self.is_contract else []
        return not offers or bool(fillings(offers, rules.contract, longer=True))

    def _ways(
        self, left: Part, chosen: tuple[tuple[Held, ...], ...]
    ) -> Iterator[tuple[tuple[Held, ...], ...]]:
        if not left:
            yield chosen
        elif left not in self.dead_ends:
            is_dead = not self.is_contract
            options = self.starting.get(self.hand.first(left), [])
            self.hand.spend(1 + len(options))
            for part, meld in options:
                if self.hand.holds(left, part) and self._may_go_on((*chosen, meld)):
                    for way in self._ways(left - part, (*chosen, meld)):
                        is_dead = False
                        yield way
            if is_dead:
                self.dead_ends.add(left)

    def _keeps_bonds(self, way: Sequence[tuple[Held, ...]]) -> bool:
        room = list(map(self.hand.part, way))
        for bond in self.bound:
            if (
                at := next((at for at, part in enumerate(room) if self.hand.holds(part, bond)), None)
            ) is None:
                return False
            room[at] -= bond
        return True

    def _as_spoken(self, way: Sequence[tuple[Held, ...]]) -> Melds:
        """With the pinned wilds put back, and in the order in which their natural cards were said."""
        spare = dict(enumerate(self.cards))
        placed = []
        for meld in way:
            taken = {}
            for card in meld:
                at = next(at for at, each in spare.items() if _meant(each) is card)
                taken[at] = spare.pop(at)
            naturals = [at for at, card in taken.items() if not self.laying.rules.is_wild(_meant(card))]
            placed.append((max(naturals or taken), tuple(taken.values())))
        melds = iter([meld for _, meld in sorted(placed, key=lambda each: each[0])])
        in_turn = (
            piece.cards if piece.bond == "brackets" else next(melds, None) for piece in self.laying.pieces
        )
        return (*(meld for meld in list(in_turn) if meld is not None), *melds)

    def groupings(self) -> Iterator[Melds]:
        return map(self._as_spoken, filter(self._keeps_bonds, self._ways(self.hand.whole, ())))


def _pieces_torn(melds: Melds, pieces: Sequence[MeldPiece]) -> int:
    counts = list(map(Counter, melds))
    return sum(not any(Counter(piece.cards) <= count for count in counts) for piece in pieces)


def _legal_orders(melds: Melds, laying: Laying, spend: Spend) -> list[Melds]:
    return [order for order in _orders(melds, laying, spend) if is_legal(order, laying)]


def legal_groupings(laying: Laying, spend: Spend) -> Iterator[Melds]:
    """Those that keep more of the words together come sooner."""
    yield from _legal_orders(as_said(laying.pieces, laying.rules), laying, spend)
    found = filter(
        None, (_legal_orders(melds, laying, spend) for melds in _Search(laying, spend).groupings())
    )
    while batch := list(islice(found, _MOST_GROUPINGS if laying.rules.game.goes_down else _MOST_ORDERS)):
        for orders in sorted(batch, key=lambda orders: _pieces_torn(orders[0], laying.pieces)):
            yield from orders


def grown_groupings(laying: Laying, spend: Spend) -> Iterator[Melds]:
    """For an ending, whose melds may be written with all that was laid off on them, wilds too."""
    longer = varied(laying.rules, meld_size="at-least", lay_down="contract")
    yield from legal_groupings(laying._replace(rules=longer), spend)
    if laying.rules.one_meld_a_turn:  # the round may have ended before the contract was complete
        yield from legal_groupings(laying._replace(rules=varied(laying.rules, meld_size="at-least")), spend)
    if laying.rules.game.lay_off != "never" and (longer.game.melds_may_clash or not longer.wilds_go_anywhere):
        looser = varied(longer, wild_limit="none", run_gap=None)
        yield from legal_groupings(laying._replace(rules=looser), spend)
