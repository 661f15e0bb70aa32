"""The table at one moment, frozen: for whatever shows it or thinks about it."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from notation.cards import Card, Held, Known, Rank, wholly_seen
from notation.events import Event, GoOut, Meld
from replay.referee.live.permissions import Permissions, permissions
from replay.referee.scoring.hand_score import HandScore
from replay.referee.state.meld_views import MeldView, meld_views
from replay.referee.state.table import Table
from replay.referee.state.turns import in_turn
from replay.rules.rounds import RoundRules
from replay.rules.table_moves import Target


@dataclass(frozen=True, slots=True)
class HandView:
    cards: tuple[Card, ...]
    """The cards that it certainly holds."""
    hidden: int
    """How many more it holds."""
    ranks: tuple[Rank, ...]
    """Those of the hidden cards whose rank is known."""
    perhaps: tuple[Card, ...]
    """Cards that were in it when one left it unseen."""
    in_doubt: bool
    """After a slip in the record, neither the cards nor their number can be trusted."""
    down: bool
    done: bool
    """Whether this player's play in the round is over."""
    buys: int
    adjustment: int = 0
    """The penalties, less the bonuses, that the table has agreed on."""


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
    pile: tuple[Held, ...]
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
    may: dict[str, Permissions]
    """What is open to each player."""

    @property
    def targets(self) -> list[Target]:
        """The melds that are not in doubt, to list lay-offs and swaps on."""
        return [
            Target(meld.owner, meld.number, meld.readings, meld.cards) for meld in self.melds if meld.readings
        ]

    def meld(self, target: Target) -> MeldView:
        return next(meld for meld in self.melds if (meld.owner, meld.number) == (target.owner, target.number))

    def score_of(self, player: str, cards: Sequence[Card | Rank]) -> HandScore:
        """What a player who did not go out scores with these cards left."""
        hand = self.hands.get(player)
        return HandScore(cards, hand.adjustment if hand else 0, self.rules)


def snapshot(table: Table, asked: Collection[str] | None = None) -> Snapshot:
    """Permissions take longest to find, so `may` can be kept to the players who are `asked` about."""
    pile, stock, finish, dealers = table.pile, table.stock, table.finish, table.dealing.dealers
    turn = in_turn(table)
    named = wholly_seen(stock.cards) if stock.cards else ()
    return Snapshot(
        rules=table.rules,
        hands=_hands(table),
        dealer=dealers[0] if len(dealers) == 1 else None,
        turn=turn[0] if len(turn) == 1 else None,
        has_drawn=table.turn.drew is not None and not finish.over,
        has_melded=table.turn.melded is not None and not finish.over,
        pile=tuple([discarded.card for discarded in pile.cards]),
        discarder=pile.cards[-1].by if pile.cards else None,
        live=bool(pile.cards) and not pile.killed and not finish.over,
        asks=tuple([name for name, _ in pile.asks]),
        stock=stock.size,
        restocked=_still_there(named, table) if stock.reshuffled else None,
        restocked_unseen=stock.unknown + len(stock.cards) - len(named),
        melds=meld_views(table),
        out=finish.out,
        over=finish.over is not None,
        may=permissions(table, table.seats if asked is None else asked),
    )


def _still_there(restocked: Iterable[Card], table: Table) -> tuple[Card, ...]:
    spare, counts = table.pack.spare_copies, Counter(restocked).items()
    return tuple([card for card, count in counts for card in (card,) * min(count, spare(card))])


def _hands(table: Table) -> dict[str, HandView]:
    adjustments = table.finish.adjustments
    return {
        name: _hand_view(
            tuple(seat.sure),
            (*seat.maybe, *seat.strayed),
            seat.unknown,
            seat.doubt,
            seat.down is not None,
            seat.done,
            len(seat.buys),
            adjustments.get(name, 0),
        )
        for name, seat in table.seats.items()
    }


@lru_cache(maxsize=1024)  # an event changes one hand at most, and most who look see it alike
def _hand_view(
    sure: tuple[Known, ...],
    perhaps: tuple[Known, ...],
    unknown: int,
    in_doubt: bool,
    down: bool,
    done: bool,
    buys: int,
    adjustment: int,
) -> HandView:
    cards = tuple([card for card in sure if type(card) is Card])
    ranks = tuple([card for card in sure if isinstance(card, Rank)]) if len(cards) < len(sure) else ()
    hidden = max(unknown, 0) + len(ranks)
    return HandView(
        cards, hidden, ranks, wholly_seen(perhaps) if perhaps else (), in_doubt, down, done, buys, adjustment
    )


def claims_without_melds(events: Iterable[Event], table: Snapshot, player: str) -> bool:
    """A log may leave its melds out, but a player at a table lays them."""
    kinds = set(map(type, events))
    return GoOut in kinds and Meld not in kinds and all(meld.owner != player for meld in table.melds)
