"""Bounded caches of what Lark parsed.

`draws 5d` recurs under every name, so a player's line is cut at its commas and each phrase is parsed
once. Deals and melds rarely recur, but their shapes do: with the cards taken out, each shape is parsed
once and filled again. Whatever does not parse in pieces goes to `notation.parser` whole.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import islice

from lark import UnexpectedInput

from notation.builder import build, join_buys
from notation.cards import JOKER, Card, spelt
from notation.events import Buy, Deal, Event, LayOff, Meld, Show, Swap
from notation.grammar import parser, pattern
from notation.names import PLACEHOLDER, Names

_LONGEST_CACHED = 200
_ON = " on "


@cache
def _card_pattern() -> re.Pattern[str]:
    return re.compile(rf"(?<=[ \[])({pattern('CARD')})")


@lru_cache(maxsize=2048)
def _parsed(phrase: str) -> tuple[Event, ...] | None:
    try:
        return build(parser().parse(phrase, "phrase"), {phrase.find(PLACEHOLDER): PLACEHOLDER})
    except (UnexpectedInput, KeyError):
        return None


def _filled(shape: Event, cards: Sequence[Card]) -> Event | None:
    """The event of a shape, with its cards put back."""
    blanks = (JOKER,) * len(cards)
    if isinstance(shape, Meld) and sum(shape.melds, ()) == blanks:
        supply = iter(cards)
        return Meld(melds=tuple([tuple(islice(supply, len(meld))) for meld in shape.melds]))
    if isinstance(shape, Deal | Show) and shape.cards == blanks:
        return type(shape)(cards=tuple(cards))
    return None


def _phrase(phrase: str) -> tuple[Event, ...] | None:
    if "[" in phrase or phrase.count(" ") > 2:
        pieces = _card_pattern().split(phrase)
        shape = _parsed("JK".join(pieces[::2]))
        if shape and len(shape) == 1 and (event := _filled(shape[0], list(map(spelt, pieces[1::2])))):
            return (event,)
    return _parsed(phrase)


def _aimed(phrase: str, names: Names) -> tuple[Event, ...] | None:
    """A lay-off or swap that names its target."""
    action, _, target = phrase.partition(_ON)
    name, mark, number = target.rpartition("'s meld ")
    if not mark:
        name, number = target, ""
    if name not in names.players or (mark and not number.isdecimal()):
        return None
    events = _parsed(action + _ON + PLACEHOLDER + mark + number)
    if not events or len(events) > 1 or not isinstance(events[0], LayOff | Swap):
        return None
    return (events[0].model_copy(update={"on": name}),)


def actions(text: str, names: Names) -> tuple[Event, ...] | None:
    """The actions that follow a player's name, or `None` if the line must be parsed whole."""
    if len(text) > _LONGEST_CACHED:
        return None
    events: tuple[Event, ...] = ()
    for phrase in text.split(", "):
        parsed = _aimed(phrase, names) if _ON in phrase else _phrase(phrase)
        if parsed is None:
            return None
        events += parsed
    return join_buys(events) if Buy in map(type, events) else events
