"""The table at one moment, frozen: for whatever shows it or thinks about it."""

from collections import Counter
from dataclasses import dataclass

from notation import events as e
from notation.cards import RANK_SIGNS, Card, Rank, card_of, physical
from notation.log import Line
from replay.referee.state.pack import UNKNOWN_TOP
from replay.referee.state.seat import Seat
from replay.referee.state.table import Table
from replay.referee.state.turns import in_turn
from replay.rules.melds import NATURAL, UNSEEN, Readings, Run, Set
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Kind


@dataclass(frozen=True, slots=True)
class HandView:
    cards: tuple[Card, ...]
    """The cards that it certainly holds."""
    hidden: int
    """How many more it holds."""
    ranks: tuple[Rank, ...]
    """Those of the hidden cards whose rank was shown."""
    perhaps: tuple[Card, ...]
    """Cards that were in it when one left it unseen."""
    in_doubt: bool
    """After a slip in the record, neither the cards nor their number can be trusted."""
    down: bool
    done: bool
    """Whether this player's play in the round is over."""
    buys: int


@dataclass(frozen=True, slots=True)
class MeldView:
    """A meld with what was laid off on it. Where choices are open, the cards show one of them."""

    owner: str
    number: int
    kind: Kind | None
    """`None` if it is invalid or in doubt; it then accepts anything."""
    cards: tuple[Card | None, ...]
    stands_for: tuple[Card | Rank | None, ...]
    """For each card, what it stands for if it is a wild."""
    readings: Readings
    """All that it may be. `replay.rules.melds.extend` says what fits."""

    @property
    def written(self) -> str:
        """`5h JK=6h 7h`"""
        pairs = zip(self.cards, self.stands_for, strict=True)
        pinned = len(self.readings) == 1
        return " ".join(f"{c}={to}" if pinned and isinstance(to, Card) else c or "?" for c, to in pairs)


@dataclass(frozen=True, slots=True)
class Snapshot:
    rules: RoundRules
    hands: dict[str, HandView]
    """Of the players in this round, clockwise."""
    dealer: str | None
    turn: str | None
    """`None` when the round is over, or it is not known who starts."""
    has_drawn: bool
    has_melded: bool
    """Whether the player in turn has drawn, and has laid melds, in this turn."""
    pile: tuple[Card | None, ...]
    """The discards, the top one last."""
    discarder: str | None
    live: bool
    """Whether the top discard may be picked up."""
    asks: tuple[str, ...]
    stock: int | None
    """`None` where it cannot be counted."""
    restocked: tuple[Card, ...] | None
    """After a reshuffle: the old discards that became the stock and have not been seen since."""
    restocked_unseen: int
    """How many more of the old discards were never recorded."""
    melds: tuple[MeldView, ...]
    out: str | None
    over: bool


def snapshot(table: Table) -> Snapshot:
    top = table.pile[-1] if table.pile else UNKNOWN_TOP
    stock, turn = table.stock, in_turn(table)
    restocked = Counter(stock.cards) & table.pack.spare() if stock.reshuffled else None
    return Snapshot(
        rules=table.rules,
        hands={name: _hand_view(seat) for name, seat in table.seats.items()},
        dealer=table.dealers[0] if len(table.dealers) == 1 else None,
        turn=turn[0] if len(turn) == 1 else None,
        has_drawn=table.drew is not None and not table.over,
        has_melded=table.melded is not None and not table.over,
        pile=tuple([card for card, _, _ in table.pile]),
        discarder=top[1],
        live=bool(table.pile) and not table.killed and not table.over,
        asks=tuple([name for name, _ in table.asks]),
        stock=stock.size,
        restocked=None if restocked is None else tuple(restocked.elements()),
        restocked_unseen=stock.unknown,
        melds=_meld_views(table),
        out=table.out,
        over=table.over is not None,
    )


def _hand_view(seat: Seat) -> HandView:
    perhaps = (*seat.maybe, *seat.strayed)
    hidden = max(seat.unknown, 0)
    return HandView(
        tuple(seat.sure), hidden, seat.ranks, perhaps, seat.doubt, bool(seat.down), seat.done, len(seat.buys)
    )


def _meld_views(table: Table) -> tuple[MeldView, ...]:
    """Most events leave the melds alone, so their views are kept until the layout's states are replaced."""
    states, views = table.meld_views
    if states is not table.layout.states:
        views = tuple([meld_view(table, index) for index in range(len(table.layout.melds))])
        table.meld_views = table.layout.states, views
    return views


def meld_view(table: Table, index: int) -> MeldView:
    layout = table.layout
    owner, number, *_ = layout.melds[index]
    cards = [physical(card) for card in layout.cards(index)]
    options = next(iter(layout.states))[index]
    if not options:
        return MeldView(owner, number, None, tuple(cards), (None,) * len(cards), frozenset())
    # Of the open readings: a set before a run, then the fewest wilds, then wilds at the top.
    reading = max(
        options, key=lambda r: (r.kind, r.cells.count(NATURAL) if r.kind == "run" else -len(r.cells), r)
    )
    pairs = (
        _set_cards(reading, cards) if isinstance(reading, Set) else _run_cards(reading, cards, table.rules)
    )
    shown, stands_for = zip(*pairs, strict=True)
    return MeldView(owner, number, reading.kind, shown, stands_for, layout.readings(index) or frozenset())


_Pairs = list[tuple[Card | None, Card | Rank | None]]


def _set_cards(reading: Set, cards: list[Card | None]) -> _Pairs:
    rank = Rank(RANK_SIGNS[reading.rank - 1])
    return [(card, rank if card and card.rank != reading.rank else None) for card in cards]


def _run_cards(reading: Run, cards: list[Card | None], rules: RoundRules) -> _Pairs:
    wanted = [card_of(rank, reading.suit) for rank in range(reading.low, reading.high + 1)]
    spare = Counter(card for card in cards if card in rules.wilds)
    spare.subtract(
        card if cell == NATURAL else Card(cell)
        for card, cell in zip(wanted, reading.cells, strict=True)
        if cell == NATURAL or cell in rules.wilds
    )
    others = spare.elements()
    pairs: _Pairs = []
    for card, cell in zip(wanted, reading.cells, strict=True):
        wild = Card(cell) if cell in rules.wilds else next(others, None) if cell != NATURAL else None
        pairs.append((card, None) if cell == NATURAL else (wild, card if wild or cell != UNSEEN else None))
    return pairs


def as_seen_by(viewer: str, line: Line) -> Line:
    """A line without the cards that this player could not see."""
    if line.player in (None, viewer):
        return line
    return line._replace(events=tuple([_hidden(event) for event in line.events]))


def _hidden(event: e.Event) -> e.Event:
    if isinstance(event, e.Deal | e.Draw | e.Penalty | e.Hold):
        return type(event)(cards=(None,) * len(event.cards))
    if isinstance(event, e.Buy) and event.penalty:
        return e.Buy(card=event.card, penalty=(None,) * len(event.penalty))
    return event
