"""Phrases by their shapes: with the cards and names taken out, each is parsed once and filled again."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from lark import UnexpectedInput

from notation.cards import JOKER, Card, Cards
from notation.copies import changed, varying
from notation.diagnostics import UnreadableError
from notation.events import (
    Buy,
    Deal,
    Discard,
    Draw,
    Event,
    LayOff,
    Meld,
    Show,
    Swap,
    Take,
)
from notation.memo import memo
from notation.text.builder import build
from notation.text.context import LineContext
from notation.text.grammar import parser
from notation.text.names import PLACEHOLDER

ParsedEvents = tuple[Event, ...]
_Fill = Callable[[Cards], Event]
"""Makes an event of its cards."""

_CARDS: dict[str, Any] = {str(card): card for card in Card}
_HAND_VERBS = {verb[:5]: verb for verb in ("is dealt ", "shows ")}


@memo(2048)
def parsed_alone(text: str, start: str) -> ParsedEvents:
    """The events of a text; none, if it does not parse, or if the rest of its line may change them."""
    try:
        context = LineContext(text, {text.find(PLACEHOLDER): PLACEHOLDER})
        built = build(parser().parse(text, start), context)
    except (UnexpectedInput, UnreadableError, KeyError):
        return ()
    return () if any(each.doubt for each in built) else tuple([each.event for each in built])


def _cards(text: str) -> Cards:
    """Raises `KeyError` unless each word is a whole card in the written spelling."""
    return itemgetter(*text.split(" "))(_CARDS) if " " in text else (_CARDS[text],)


def _jokers(count: int) -> str:
    return " ".join([JOKER] * count)


@memo(512)
def _filler(phrase: str) -> _Fill | None:
    """For the phrases that read so once each card is made a joker."""
    events, blanks = parsed_alone(phrase, "phrase"), (JOKER,) * phrase.split(" ").count(JOKER)
    shape = events[0] if len(events) == 1 else None
    if type(shape) is Swap and (shape.card, shape.wild) == blanks:
        return lambda cards: changed(shape, card=cards[0], wild=cards[1])
    if isinstance(shape, Draw | Take | Discard | Deal | Show | LayOff) and shape.cards == blanks:
        return varying(shape, "cards")
    if type(shape) is Buy and (shape.card,) == blanks:
        return lambda cards: changed(shape, card=cards[0])
    return None


@memo(128)
def _hand_filler(verb: str, size: int) -> _Fill | None:
    return _filler(verb + _jokers(size))


@memo(512)
def _melds_filler(verb: str, *sizes: int) -> Callable[[object], Event] | None:
    events = parsed_alone(verb + "".join(f" [{_jokers(size)}]" for size in sizes), "phrase")
    shape, blanks = events[0] if len(events) == 1 else None, tuple((JOKER,) * size for size in sizes)
    return varying(shape, "melds") if type(shape) is Meld and shape.melds == blanks else None


def by_shape(phrase: str) -> Event | None:
    """The long lists of cards, in melds and hands, are told apart by their lengths alone."""
    try:
        if phrase[-1:] == "]":
            verb, _, rest = phrase[:-1].partition(" [")
            melds = tuple(map(_cards, rest.split("] [")))
            make = _melds_filler(verb, *map(len, melds))
            return make(melds) if make else None
        if verb := _HAND_VERBS.get(phrase[:5], ""):
            cards = _cards(phrase.removeprefix(verb))
            fill = _hand_filler(verb, len(cards))
            return fill(cards) if fill else None
    except KeyError:
        return None
    words = phrase.split(" ")
    fill = _filler(" ".join([JOKER if word in _CARDS else word for word in words]))
    return fill(tuple(filter(None, map(_CARDS.get, words)))) if fill else None


@memo(2048)
def aimed(action: str, mark: str, number: str) -> Callable[[str], Event] | None:
    """Makes a lay-off or a swap of the name of its meld's owner."""
    event = by_shape(f"{action} on {PLACEHOLDER}{mark}{number}") if number.isdecimal() or not mark else None
    return varying(event, "on") if isinstance(event, LayOff | Swap) else None
