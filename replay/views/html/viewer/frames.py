"""What the viewer shows of one step in one view, slot by slot."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache

from notation import events as e
from notation.cards import Card
from notation.safe import printable
from notation.words import counted, written_hand
from replay.referee.live.snapshot import HandView, Snapshot
from replay.referee.live.steps import Step
from replay.referee.report import RoundReport
from replay.referee.state.meld_views import MeldView
from replay.rules.rounds import RoundRules, as_held
from replay.teaching.narration.narrator import Told
from replay.views.html.viewer import words
from replay.views.html.viewer.tracks import Slots

_MOST_BACKS = 60
_ROUTES: dict[type[e.Event | None], tuple[str, ...]] = {
    e.Draw: ("stock", "hand"),
    e.Penalty: ("stock", "hand"),
    e.Take: ("pile", "hand"),
    e.Buy: ("pile", "hand"),
    e.Upcard: ("stock", "pile"),
    e.Discard: ("hand", "pile"),
    e.Meld: ("hand", "melds"),
    e.LayOff: ("hand", "melds"),
    e.Swap: ("", "melds", "hand"),
    e.TakeBack: ("", "hand"),
}
"""Where an event's cards come from, and the places in which to highlight them."""

_Badge = tuple[str, str]
"""Words, and how to paint them."""
_Drawn = dict[Hashable, Slots]
"""The seats and melds that some view has drawn at this step, by all that can differ between views."""


@lru_cache(maxsize=256)
def _hand(hand: HandView, rules: RoundRules) -> tuple[str, int]:
    backs = max(hand.hidden - len(hand.ranks), 0)
    return written_hand([*hand.ranks, *as_held(hand.cards, rules)]), min(backs, _MOST_BACKS)


def _badges(name: str, table: Snapshot) -> Iterator[_Badge]:
    if (hand := table.hands.get(name)) is None:
        yield "not playing", ""
        return
    badges = {
        ("dealer", "dealer"): name == table.dealer,
        ("out", "loud"): name == table.out,
        ("last turn", ""): table.out not in (None, name) and not hand.done and not table.over,
        (counted(hand.buys, "buy"), ""): hand.buys,
        ("May I?", "loud"): name in table.asks,
        ("hand in doubt", "doubt"): hand.in_doubt,
    }
    yield from (badge for badge, applies in badges.items() if applies)


@lru_cache(maxsize=256)
def _laid(meld: MeldView) -> str:
    sign = "=" if len(meld.readings) == 1 else "~"
    pairs = zip(meld.cards, meld.stands_for, strict=True)
    return written_hand(
        f"{card}{sign}{stands_for}" if card and stands_for else card for card, stands_for in pairs
    )


def _pile(table: Snapshot) -> tuple[str, str, bool]:
    is_dead = bool(table.pile) and not table.live and not table.over and table.rules.game.buying
    return written_hand(table.pile[-2:]), "Dead discard" if is_dead else "Discard", is_dead


def _points(round_: RoundReport, name: str) -> str | None:
    score = round_.counted(name)
    return None if name in round_.absent else "?" if score is None else str(score)


def _story(told: Told) -> Slots:
    return {
        "sentence": words.packed(told.sentence),
        "details": tuple(words.packed(detail) for detail in told.details) or None,
        "rules": tuple((rule.label, words.packed(rule.text)) for rule in told.rules) or None,
        "comment": printable(" ".join(told.comments)) or None,
    }


class FrameMaker:
    """Follows every view through a game."""

    def __init__(self, players: Sequence[str], views: int) -> None:
        self._seats = {name: seat for seat, name in enumerate(players)}
        self._tables = [_TableInView(self._seats) for _ in range(views)]

    def frames(self, views: Sequence[Step], tellings: Sequence[Told]) -> list[list[Slots]]:
        """Of the next step. Views that are told the same have seen the same move, and the same piles."""
        moves: dict[int, Slots] = {}
        for step, told in zip(views, tellings, strict=True):
            if id(told) not in moves:
                moves[id(told)] = self._move(step) | _story(told)
        drawn: _Drawn = {}
        return [
            [moves[id(told)], *table.parts(step, drawn)]
            for table, step, told in zip(self._tables, views, tellings, strict=True)
        ]

    def _move(self, step: Step) -> Slots:
        return {
            "actor": self._seats.get(step.player or ""),
            "route": _ROUTES.get(type(step.event)),
            "move": words.move(step),
            "pile": _pile(step.table),
            "stock": step.table.stock,
        }


class _TableInView:
    """The seats and the melds in one view. Each is drawn again only when it may have changed."""

    def __init__(self, seats: dict[str, int]) -> None:
        self._seats = seats
        self._totals: dict[str, int | None] = {}
        self._before: Step | None = None
        self._players: dict[str, Slots] = {}
        self._melds: tuple[MeldView, ...] = ()
        self._laid: Slots = {}

    def parts(self, step: Step, drawn: _Drawn) -> list[Slots]:
        if step.event is None and step.round.ended:
            self._totals = step.round.totals
        table = step.table
        for name in self._changed(step):
            look = name, id(table.hands.get(name)), table.dealer, table.out, table.over, table.asks
            self._players[name] = drawn.get(look) or drawn.setdefault(look, self._player(name, step))
        if table.melds is not self._melds:
            self._melds, melds = table.melds, tuple(map(id, table.melds))
            self._laid = drawn.get(melds) or drawn.setdefault(melds, self._table(table.melds))
        self._before = step
        return [*self._players.values(), self._laid]

    def _changed(self, step: Step) -> Iterable[str]:
        if not self._before or not (step.event and self._before.event):
            return self._seats
        old, new = self._before.table, step.table
        if (old.dealer, old.out, old.over) != (new.dealer, new.out, new.over):
            return self._seats
        hands = [name for name, hand in new.hands.items() if hand is not old.hands[name]]
        return hands if old.asks == new.asks else {*hands, *old.asks, *new.asks}

    def _player(self, name: str, step: Step) -> Slots:
        seat, total = self._seats[name], self._totals.get(name)
        is_scored = step.round.ended and (step.event is None or step.round.level == "scores")
        score = _points(step.round, name) if is_scored else None
        standing = None if total is None else counted(total, "point")
        slots: Slots = {f"seat{seat}": (standing, score, *_badges(name, step.table))}
        if (hand := step.table.hands.get(name)) and step.round.has_cards:
            is_unshown = step.round.level == "ending" and not hand.cards and not hand.ranks
            slots[f"hand{seat}"] = None if is_unshown else _hand(hand, step.table.rules)
            slots[f"perhaps{seat}"] = words.perhaps(hand.perhaps) if hand.perhaps else None
        return slots

    def _table(self, melds: tuple[MeldView, ...]) -> Slots:
        return {
            f"meld{n}": (self._seats[meld.owner], f"Meld {meld.number}", _laid(meld), meld.kind is None)
            for n, meld in enumerate(melds)
        }


def wilds(rules: RoundRules) -> list[Card | str]:
    """The round's wild cards, and its wild ranks as `shows K` writes them."""
    return sorted({*rules.wilds, *(card[:-1] for card in rules.wilds if card.rank)})
