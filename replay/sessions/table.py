"""The table at one moment, ready to be drawn."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from notation.cards import Card, Held, by_rank
from notation.message import Message
from notation.words import counted
from replay.referee.live.snapshot import Snapshot
from replay.rules import round_words
from replay.rules.rounds import RoundRules, as_held
from replay.sessions.commands import Wire


class ShownCard(Wire):
    card: str
    """`7h`, `JK`, a rank alone such as `K`, or `?`."""
    is_wild: bool = False
    stands_for: str | None = None
    has_moved: bool = False


class ShownMeld(Wire):
    number: int | None
    """`None` where nobody can play on a meld, so that it needs no name."""
    cards: tuple[ShownCard, ...]


class ShownSeat(Wire):
    name: str
    total: int | None
    is_in_turn: bool
    hand: tuple[ShownCard, ...]
    melds: tuple[ShownMeld, ...]
    remarks: tuple[str, ...]


class ShownRound(Wire):
    number: int
    title: str
    deal: str
    contract: str | None
    """`None` where nobody goes down."""
    wilds: Message
    wild_cards: tuple[Card, ...]


class ShownTable(Wire):
    round: ShownRound
    seats: tuple[ShownSeat, ...]
    has_totals: bool
    has_cards: bool = True
    """Without them, only the seats' totals mean anything."""
    stock: int | None
    top: ShownCard | None
    top_is_dead: bool
    is_last_turn: bool
    is_over: bool


class Moved(NamedTuple):
    """A player, and the cards that they have just moved."""

    player: str | None
    cards: Sequence[Card]


def shown_card(card: Held, rules: RoundRules, stands_for: Held = None, has_moved: bool = False) -> ShownCard:
    is_wild = rules.is_wild(card)
    meaning = str(stands_for) if stands_for else None
    return ShownCard(card=str(card or "?"), is_wild=is_wild, stands_for=meaning, has_moved=has_moved)


def shown_hand(cards: Iterable[Card], rules: RoundRules) -> tuple[ShownCard, ...]:
    return tuple(shown_card(card, rules) for card in as_held(cards, rules))


class _Marks:
    """Shows cards, and marks each card that moved once."""

    def __init__(self, rules: RoundRules, moved: Iterable[Card] = ()) -> None:
        self.rules, self.moved = rules, Counter[Held](moved)

    def __call__(self, card: Held, stands_for: Held = None) -> ShownCard:
        self.moved[card] -= 1
        return shown_card(card, self.rules, stands_for, has_moved=self.moved[card] >= 0)


def _remarks(name: str, table: Snapshot) -> tuple[str, ...]:
    hand = table.hands[name]
    is_empty = not (hand.cards or hand.hidden or hand.in_doubt or table.over)
    remarks = {
        "dealer": name == table.dealer,
        "out": name == table.out,
        "down": hand.down and table.rules.game.goes_down and name != table.out,
        "no cards": is_empty and name != table.out,
        "done": hand.done and not table.over and name != table.out,
        counted(hand.buys, "buy"): hand.buys > 0,
        "asks to buy": name in table.asks,
        "hand in doubt": hand.in_doubt,
    }
    return tuple(remark for remark, holds in remarks.items() if holds)


def _seat(name: str, table: Snapshot, total: int | None, own: _Marks, laid: _Marks) -> ShownSeat:
    hand, game = table.hands[name], table.rules.game
    backs = [None] * max(hand.hidden - len(hand.ranks), 0)
    cards: list[Held] = [*as_held(hand.cards, table.rules), *hand.ranks, *backs]
    is_played_on = game.lay_off != "never" or game.wild_swap != "never"
    melds = [
        ShownMeld(
            number=meld.number if is_played_on else None, cards=tuple(map(laid, meld.cards, meld.stands_for))
        )
        for meld in table.melds
        if meld.owner == name
    ]
    return ShownSeat(
        name=name,
        total=total,
        is_in_turn=name == table.turn,
        hand=tuple(map(own, cards)),
        melds=tuple(melds),
        remarks=_remarks(name, table),
    )


def shown_round(rules: RoundRules) -> ShownRound:
    return ShownRound(
        number=rules.number,
        title=round_words.title(rules),
        deal=round_words.deal(rules),
        contract=round_words.contract(rules) if rules.game.goes_down else None,
        wilds=rules.wilds_named,
        wild_cards=by_rank(rules.wilds),
    )


def shown_table(
    table: Snapshot, totals: Mapping[str, int | None] | None = None, moved: Moved | None = None
) -> ShownTable:
    rules, (mover, cards) = table.rules, moved or (None, ())
    is_discard = (
        len(cards) == 1 and table.pile[-1:] == (cards[0],) and table.live and table.discarder == mover
    )
    held = table.hands[mover].cards if mover in table.hands else ()
    played = () if is_discard else cards
    laid = _Marks(rules, (Counter(played) - Counter(held)).elements())
    seats = (
        _seat(name, table, (totals or {}).get(name), _Marks(rules, played if name == mover else ()), laid)
        for name in table.hands
    )
    return ShownTable(
        round=shown_round(rules),
        seats=tuple(seats),
        has_totals=totals is not None,
        stock=table.stock,
        top=shown_card(table.pile[-1], rules, has_moved=is_discard) if table.pile else None,
        top_is_dead=not table.live and rules.game.buying,
        is_last_turn=table.out is not None,
        is_over=table.over,
    )
