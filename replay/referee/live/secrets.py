"""What one player may see: lines and faults without the cards that are hidden from them."""

from dataclasses import replace
from functools import lru_cache

from notation import events as e
from notation.diagnostics import Diagnostic, FaultWords
from notation.log import Line, Round
from notation.message import NOTHING, Message
from replay.referee.codes import Code

ONLOOKER = "#"
"""No player can have this name, so it sees only what everybody does."""

# The referee words these faults from the whole record, so they may name any card in any hand.
_WITHOUT_CARDS: dict[str, str] = {
    Code.CARD_NOT_HELD: "by the record, this hand does not hold what is played",
    Code.WRONG_HAND: "these are not the cards that the record gives this hand",
    Code.NOT_IN_PACK: "a card here is not in this game's pack",
    Code.TOO_MANY_COPIES: "a card here is one copy more than the pack holds",
    Code.NOT_IN_STOCK: "a card here was not among the discards that became the stock",
    Code.SPARE_CARD: "by the record, this hand keeps a card that lengthens the run",
}
_OF_ONE_HAND = (Code.SPARE_CARD, Code.CARD_NOT_HELD, Code.WRONG_HAND, Code.NOT_IN_PACK)
_NEEDS_ALL_CARDS = Message("the view of the whole table names the cards")


def as_seen_by(viewer: str, line: Line) -> Line:
    """A line without the cards that this player could not see."""
    if line.player in (None, viewer):
        return line
    return Line(
        line.number, line.player, tuple([_hidden(event) for event in line.events]), line.text, line.comment
    )


def round_as_seen_by(viewer: str, round_: Round) -> Round:
    return Round(round_.heading, [as_seen_by(viewer, line) for line in round_.lines])


def _hidden(event: e.Event) -> e.Event:
    if isinstance(event, e.Deal | e.Draw | e.Penalty | e.Hold):
        return _unseen(type(event), len(event.cards))
    if isinstance(event, e.Buy) and event.penalty:
        return e.Buy(card=event.card, penalty=(None,) * len(event.penalty))
    return event


@lru_cache(maxsize=64)
def _unseen(kind: type[e.Deal | e.Draw | e.Penalty | e.Hold], count: int) -> e.Event:
    return kind(cards=(None,) * count)


def fault_as_seen_by(viewer: str, fault: Diagnostic) -> Diagnostic:
    """A fault without its quoted lines, nor any card that the viewer may not have seen."""
    words = fault.words
    if fault.code in _WITHOUT_CARDS and not (fault.player == viewer and fault.code in _OF_ONE_HAND):
        words = FaultWords(Message(_WITHOUT_CARDS[fault.code]), repair=_NEEDS_ALL_CARDS)
    elif fault.code == Code.IMPOSSIBLE_SCORE or fault.severity == "advice":
        words = replace(words, label=NOTHING)
    return fault.model_copy(update={"excerpt": "", "related": (), **words.as_fields()})
