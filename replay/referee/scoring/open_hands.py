"""Hands that need not cost what the record leaves in them: melds are not written, or the best ones count."""

from collections.abc import Sequence
from typing import NamedTuple

from notation.cards import Card, Held, Known, Rank, physical, without
from replay.referee.state.hand_searches import within_steps
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import melds_are_unwritten
from replay.rules.hand_search import Costs, HandSearch, Part
from replay.rules.points import cost, sizes_left


class PartlyKnown(NamedTuple):
    """What some melds may leave of a hand that is not wholly known."""

    points: int
    """What the known cards among them cost."""
    unknown: int


class OpenHand(NamedTuple):
    """With neither `left` nor `partly`, the hand could not be searched."""

    left: dict[int, tuple[Known, ...]]
    """For each score that the known cards bear out, the cards left."""
    usual: int = 0
    """The one of them that counts where no other is recorded."""
    partly: frozenset[PartlyKnown] = frozenset()
    """Other ways. Beside `left`, only those count that are cheaper."""


def _bits(number: int) -> list[int]:
    return [place for place, bit in enumerate(reversed(f"{number:b}")) if bit == "1"]


def _ways_to_shed(table: Table, search: HandSearch[Held]) -> dict[Part, tuple[Held, ...]]:
    """The melds. Where cards may be laid off, so may any card: which melds lay there is not followed."""
    if table.rules.game.lay_off == "never":
        return search.any_melds()
    table.layout.merged = True
    return search.any_melds() | {search.part([card]): (card,) for card in search.cards}


def _needs_no_suit(meld: Sequence[Held], table: Table) -> bool:
    naturals = [card for card in meld if card and not table.rules.is_wild(card)]
    return len({card.rank for card in naturals}) < 2 or all(isinstance(card, Card) for card in naturals)


def _known_ways(table: Table, search: HandSearch[Held]) -> tuple[dict[int, tuple[Known, ...]], int]:
    """What some melds may leave, and the least that they are sure to, whatever the unknown suits are."""
    rules, whole = table.rules, search.whole

    def price(card: Held) -> int:
        return rules.cost[card] if card else 0

    def left_at(costs: Costs[Held], points: int) -> tuple[Known, ...]:
        search.spend(len(search.cards))
        melded = [card for meld in costs.way(whole, points).melds for card in meld]
        return tuple(filter(None, without(search.cards, *melded)))

    possible = certain = Costs(search, price, _ways_to_shed(table, search))
    if Rank in map(type, search.cards) or rules.game.lay_off != "never":
        sure = {part: meld for part, meld in search.any_melds().items() if _needs_no_suit(meld, table)}
        certain = Costs(search, price, sure)
    least = certain.least(whole)
    scores = [
        points for points in _bits(possible.of(whole)) if points < least or rules.game.scoring != "best"
    ]
    return {points: left_at(possible, points) for points in scores} | {least: left_at(certain, least)}, least


def _partly_known_ways(table: Table, search: HandSearch[Held]) -> frozenset[PartlyKnown]:
    base = search.cards.count(None) + 1
    costs = Costs(
        search, lambda card: base * table.rules.cost[card] if card else 1, _ways_to_shed(table, search)
    )
    return frozenset(PartlyKnown(*divmod(bit, base)) for bit in _bits(costs.of(search.whole)))


def _in_an_ending_without_melds(table: Table, seat: Seat) -> bool:
    """Whether a whole hand is shown in an ending that may come from a record which keeps no melds."""
    if table.turn.started or seat.offers or seat.size < table.rules.deal:
        return False
    writers = {name for name, other in table.seats.items() if other.wrote_melds}
    return not writers or not writers.issuperset(table.finish.claimants)


def _shows_whole_hands(table: Table) -> bool:
    """`shows` lists the cards left, unless even a player who is out has shown a whole hand."""
    return any(not meld.is_written for meld in table.layout.melds)


def open_hand(table: Table, seat: Seat) -> OpenHand | None:
    """`None` for a hand that costs just what the record leaves in it."""
    rules = table.rules
    if not rules.game.holds_melds:
        return None
    if seat.claim:
        return OpenHand({0: ()})
    if not seat.size or (seat.offers and rules.game.scoring != "best"):
        return None
    may_be_whole = seat.shown and _in_an_ending_without_melds(table, seat)
    is_least = (
        rules.game.scoring == "best"
        or melds_are_unwritten(table, seat)
        or (may_be_whole and _shows_whole_hands(table))
    )
    if not (is_least or may_be_whole):
        return None
    if not seat.sure:
        sizes = sizes_left(rules, seat.penalty_cards)
        return OpenHand({}, partly=frozenset(PartlyKnown(0, size) for size in sizes if size <= seat.size))
    melded = [physical(card) for meld in table.layout.melds if meld.owner == seat.name for card in meld.cards]
    if not table.turn.started and rules.game.lay_off != "never":  # an ending's melds may hold others' cards
        melded = []
    hand: list[Held] = [*seat.sure, *melded, *[None] * seat.unknown]
    hand += [] if table.turn.started else [None] * (rules.deal - len(hand))
    with within_steps(table) as spend:
        partly = _partly_known_ways(table, HandSearch(hand, rules, spend)) if None in hand else frozenset()
        if seat.unknown:
            return OpenHand({}, partly=partly)
        left, least = _known_ways(table, HandSearch[Held](seat.sure if partly else hand, rules, spend))
        return OpenHand(left, least if is_least else cost(seat.sure, rules), partly)
    return OpenHand({})
