"""What the viewer shows of one step in one view, slot by slot."""

from collections.abc import Iterator, Sequence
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
from replay.views.html.viewer.tracks import ViewFrame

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


def _story(told: Told) -> ViewFrame:
    return {
        "sentence": words.packed(told.sentence),
        "details": tuple(words.packed(detail) for detail in told.details) or None,
        "rules": tuple((rule.label, words.packed(rule.text)) for rule in told.rules) or None,
        "comment": printable(" ".join(told.comments)) or None,
    }


class FrameMaker:
    """Follows one view through a game."""

    def __init__(self, players: Sequence[str]) -> None:
        self._seats = {name: seat for seat, name in enumerate(players)}
        self._totals: dict[str, int | None] = {}
        self._melds: tuple[MeldView, ...] = ()
        self._laid: ViewFrame = {}

    def frame(self, step: Step, told: Told) -> ViewFrame:
        if step.event is None and step.round.ended:
            self._totals = step.round.totals
        return {
            "actor": self._seats.get(step.player or ""),
            "route": _ROUTES.get(type(step.event)),
            "move": words.move(step),
            "pile": _pile(step.table),
            "stock": step.table.stock,
            **_story(told),
            **self._players(step),
            **self._table(step.table.melds),
        }

    def _players(self, step: Step) -> ViewFrame:
        frame: ViewFrame = {}
        is_scored = step.round.ended and (step.event is None or step.round.level == "scores")
        for name, seat in self._seats.items():
            total = self._totals.get(name)
            score = _points(step.round, name) if is_scored else None
            standing = None if total is None else counted(total, "point")
            frame[f"seat{seat}"] = (standing, score, *_badges(name, step.table))
            if (hand := step.table.hands.get(name)) and step.round.has_cards:
                is_unshown = step.round.level == "ending" and not hand.cards and not hand.ranks
                frame[f"hand{seat}"] = None if is_unshown else _hand(hand, step.table.rules)
                frame[f"perhaps{seat}"] = words.perhaps(hand.perhaps) if hand.perhaps else None
        return frame

    def _table(self, melds: tuple[MeldView, ...]) -> ViewFrame:
        if melds != self._melds:
            self._melds = melds
            self._laid = {
                f"meld{n}": (self._seats[meld.owner], f"Meld {meld.number}", _laid(meld), meld.kind is None)
                for n, meld in enumerate(melds)
            }
        return self._laid


def wilds(rules: RoundRules) -> list[Card | str]:
    """The round's wild cards, and its wild ranks as `shows K` writes them."""
    return sorted({*rules.wilds, *(card[:-1] for card in rules.wilds if card.rank)})
