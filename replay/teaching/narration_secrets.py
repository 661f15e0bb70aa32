"""Keeps the cards that one player could not see out of what they are told."""

from collections import Counter

from notation import events as e
from notation.cards import Card, Held
from notation.diagnostics import Diagnostic
from replay.referee.codes import Code
from replay.referee.live.snapshot import HandView

# The referee words these faults from the whole record, so they may name any card in any hand.
_WITHOUT_CARDS: dict[str, str] = {
    Code.CARD_NOT_HELD: "by the record, this hand does not hold what is played",
    Code.WRONG_HAND: "these are not the cards that the record gives this hand",
    Code.NOT_IN_PACK: "a card here is not in this game's pack",
    Code.TOO_MANY_COPIES: "a card here is one copy more than the pack holds",
    Code.NOT_IN_STOCK: "a card here was not among the discards that became the stock",
}
_NEEDS_ALL_CARDS = "the view of the whole table names the cards"


def discreet(fault: Diagnostic, viewer: str) -> Diagnostic:
    """A fault without its quoted lines, nor any card that the viewer may not have seen."""
    hidden: dict[str, object] = {"excerpt": "", "related": ()}
    is_own = fault.player == viewer and fault.code in (Code.CARD_NOT_HELD, Code.WRONG_HAND, Code.NOT_IN_PACK)
    if fault.code in _WITHOUT_CARDS and not is_own:
        hidden |= {"message": _WITHOUT_CARDS[fault.code], "label": None, "help": _NEEDS_ALL_CARDS}
    elif fault.code == Code.IMPOSSIBLE_SCORE or fault.severity == "advice":
        hidden |= {"label": None}
    return fault.model_copy(update=hidden)


def as_the_hand_shows(event: e.Event, before: HandView, after: HandView) -> e.Event:
    """An event without the cards that went into a hand unseen."""
    gained: Counter[Held] = Counter(after.cards)
    if isinstance(event, e.Hold):
        return event.model_copy(update={"cards": _among(event.cards, gained)})
    gained -= Counter(before.cards)
    if isinstance(event, e.Deal | e.Draw | e.Penalty):
        return event.model_copy(update={"cards": _among(event.cards, gained)})
    if isinstance(event, e.Buy) and event.penalty:
        is_all_seen = after.hidden == before.hidden
        return event if is_all_seen else e.Buy(card=event.card, penalty=(None,) * len(event.penalty))
    return event


def _among(cards: tuple[Held, ...], seen: Counter[Held]) -> tuple[Held, ...]:
    kept: list[Held] = []
    for card in cards:
        kept.append(card if isinstance(card, Card) and kept.count(card) < seen[card] else None)
    return tuple(kept)
