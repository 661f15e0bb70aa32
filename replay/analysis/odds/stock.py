"""What the top card of the stock may be, to one who knows only what a snapshot holds."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from notation.cards import Card, Rank, wholly_seen
from replay.referee.live.snapshot import Snapshot


class Pool(NamedTuple):
    """The cards that are equally likely to be drawn."""

    size: int
    copies: dict[Card, int]
    """The copies of each card that are known to be among them."""
    shares: dict[Card, Fraction | int]
    """Each card's copies, with its part of the cards that are only partly known. They add up to `size`."""
    is_reshuffled: bool


def _out_of_sight(table: Snapshot) -> Counter[Card]:
    """The pack without the cards that are known to lie in a hand, a meld or the discards."""
    cards = Counter(table.rules.game.pack)
    for hand in table.hands.values():
        cards.subtract(hand.cards + hand.perhaps)
    cards.subtract(wholly_seen(table.pile))
    cards.subtract(card for meld in table.melds for card in wholly_seen(meld.cards))
    return +cards


def _less_shown_ranks(cards: Counter[Card], table: Snapshot) -> dict[Card, Fraction | int]:
    """A card that was seen by its rank alone takes an equal part from each suit."""
    groups = [
        table.pile,
        *(hand.ranks for hand in table.hands.values()),
        *(meld.cards for meld in table.melds),
    ]
    shown = Counter(card.rank for group in groups for card in group if isinstance(card, Rank))
    shares: dict[Card, Fraction | int] = dict(cards)
    for rank, count in shown.items():
        alike = [card for card in cards if card.rank == rank]
        total = sum(cards[card] for card in alike)
        shares |= {card: cards[card] * Fraction(max(total - count, 0), total) for card in alike}
    return shares


def pool(table: Snapshot) -> Pool:
    unseen = _out_of_sight(table)
    if table.stock == 0:  # the next draw brings the reshuffle
        known = Counter(wholly_seen(table.pile[:-1]))
        unrecorded = len(table.pile[:-1]) - known.total()
    elif table.restocked is not None:
        known, unrecorded = Counter(table.restocked), table.restocked_unseen
        unseen -= known
    else:
        shares = _less_shown_ranks(unseen, table)
        return Pool(int(sum(shares.values())), dict(unseen), shares, is_reshuffled=False)
    shares = dict(known)
    for card, copies in unseen.items() if unrecorded else ():
        shares[card] = known[card] + Fraction(copies * unrecorded, unseen.total())
    return Pool(int(sum(shares.values())), dict(known), shares, is_reshuffled=True)
