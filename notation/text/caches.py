"""Bounded caches of what Lark parsed.

`draws 5d` recurs under every name, so a line is cut at its commas and each phrase is parsed once. Deals,
melds, lay-offs and scores rarely recur, but their shapes do: with the cards, numbers and names taken out,
each shape is parsed once and filled again. Whatever does not parse in pieces goes to the parser whole.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate, pairwise

from lark import UnexpectedInput

from notation.cards import JOKER, Card
from notation.diagnostics import UnreadableError
from notation.events import (
    Buy,
    Deal,
    Dealer,
    Discard,
    Draw,
    Event,
    GameName,
    HouseRule,
    LayOff,
    Meld,
    Players,
    RoundStart,
    Scores,
    Show,
    Swap,
    Tag,
    Take,
    Totals,
    Upcard,
    Winner,
    changed,
)
from notation.text.actions import join_buys
from notation.text.builder import build
from notation.text.context import LineContext
from notation.text.grammar import parser
from notation.text.names import PLACEHOLDER, Names, check_names

ParsedEvents = tuple[Event, ...]
_Fill = Callable[[tuple[Card, ...], str | None], Event]
"""Makes an event of its cards and its target."""

_LONGEST = 300
_LONGEST_TURN = 24
_MOST_PHRASES = 2048
_MOST_TURNS = 16_384
_ONE_WORD_NAMES = re.compile(r"(?:(?:^|,) (?!and\b)[^\W\d_]+)+", re.IGNORECASE)
_FORMS = ("{}", "[{}", "{}]", "[{}]")
_CARDS = {form.format(card): card for card in Card for form in _FORMS}
_BLANKED = {form.format(card): form.format(JOKER) for card in Card for form in _FORMS}
_short_phrases: dict[str, ParsedEvents] = {}
"""The phrases of at most two words."""
turns: dict[str, ParsedEvents] = {}
"""The actions of the short texts that have followed a name, such as `draws 5d, discards 9c`."""


@lru_cache(maxsize=2048)
def _parsed(text: str, start: str) -> ParsedEvents:
    """The events of a text; none, if it does not parse, or if the rest of its line may change them."""
    try:
        context = LineContext(text, {text.find(PLACEHOLDER): PLACEHOLDER})
        built = build(parser().parse(text, start), context)
    except (UnexpectedInput, UnreadableError, KeyError):
        return ()
    return () if any(each.doubt for each in built) else tuple([each.event for each in built])


def _cards_in(words: list[str]) -> tuple[Card, ...]:
    return tuple(filter(None, map(_CARDS.get, words)))


@lru_cache(maxsize=2048)
def _filler(action: str, target: str) -> _Fill | None:
    """For the phrases that read so once each card is made a joker."""
    events, blanks = _parsed(action + target, "phrase"), _cards_in(action.split(" "))
    shape = events[0] if len(events) == 1 else None
    if type(shape) is LayOff and shape.cards == blanks:
        return lambda cards, name: changed(shape, cards=cards, on=name)
    if type(shape) is Swap and (shape.card, shape.wild) == blanks:
        return lambda cards, name: changed(shape, card=cards[0], wild=cards[1], on=name)
    if type(shape) is Meld and sum(shape.melds, ()) == blanks:
        melds = [slice(*ends) for ends in pairwise(accumulate(map(len, shape.melds), initial=0))]
        return lambda cards, _: changed(shape, melds=tuple(map(cards.__getitem__, melds)))
    if isinstance(shape, Draw | Take | Discard | Deal | Show) and shape.cards == blanks:
        return lambda cards, _: changed(shape, cards=cards)
    if type(shape) is Buy and (shape.card,) == blanks:
        return lambda cards, _: changed(shape, card=cards[0])
    return None


def _by_shape(action: str, target: str = "", name: str | None = None) -> ParsedEvents:
    words = action.split(" ")
    fill = _filler(" ".join(map(_BLANKED.get, words, words)), target)
    return (fill(_cards_in(words), name),) if fill else ()


def _phrase(phrase: str, names: Names) -> ParsedEvents:
    if len(phrase) > _LONGEST or PLACEHOLDER in phrase:
        return ()
    action, on, target = phrase.partition(" on ")
    if on:
        name, mark, number = target.partition("'s meld ")
        is_plain = name in names.unmistakable and (not mark or number.isdecimal())
        return _by_shape(action, on + PLACEHOLDER + mark + number, name) if is_plain else ()
    events = _by_shape(phrase) or _parsed(phrase, "phrase")
    if events and phrase.count(" ") <= 1:
        if len(_short_phrases) >= _MOST_PHRASES:
            _short_phrases.clear()
        _short_phrases[phrase] = events
    return events


def actions(text: str, names: Names) -> ParsedEvents:
    """The actions that follow a player's name; none, if the line must be parsed whole."""
    events: ParsedEvents = ()
    is_short = len(text) <= _LONGEST_TURN
    for phrase in text.split(", "):
        if (parsed := _short_phrases.get(phrase)) is None:
            if not (parsed := _phrase(phrase, names)):
                return ()
            is_short = False
        events += parsed
    if Buy in map(type, events):
        events = join_buys(events)
    if is_short:
        if len(turns) >= _MOST_TURNS:
            turns.clear()
        turns[text] = events
    return events


@lru_cache(maxsize=64)
def _listing(word: str, digits: int) -> Scores | Totals | None:
    (event,) = _parsed(f"{word} {PLACEHOLDER} {'0' * digits}", "statement") or (None,)
    return event if type(event) is Scores or type(event) is Totals else None


def _entries(word: str, text: str, names: Names) -> ParsedEvents:
    points: dict[str, int] = {}
    for entry in text.split(", "):
        name, _, number = entry.rpartition(" ")
        is_plain = (
            name in names.unmistakable and name not in points and number.isascii() and number.isdecimal()
        )
        if not (shape := is_plain and _listing(word, len(number))):
            return ()
        points[name] = int(number)
    return (changed(shape, points=tuple(points.items())),) if shape else ()


def _players(shape: Players, names: tuple[str, ...]) -> ParsedEvents:
    try:
        check_names(names)
    except UnreadableError:
        return ()
    return (changed(shape, names=names),)


def header(text: str) -> ParsedEvents:
    """The event of a plain line of the header; none, if the line must be parsed whole."""
    key, colon, value = text.partition(":")
    if len(text) > _LONGEST or not colon:
        return ()
    (shape,) = _parsed(f"{key}: x", "header") or (None,)
    if type(shape) is Players and _ONE_WORD_NAMES.fullmatch(value):
        return _players(shape, tuple(value[1:].split(", ")))
    if type(shape) is Tag and value.strip()[:1].isalnum():
        return (Tag(key=shape.key, value=value.strip()),)
    return _parsed(text, "header") if type(shape) in (GameName, HouseRule) else ()


def statement(text: str, names: Names) -> ParsedEvents:
    """The event of a common line that belongs to no player; none, if the line must be parsed whole."""
    word, _, rest = text.partition(" ")
    if (
        len(text) > _LONGEST
        or PLACEHOLDER in text
        or not word.removesuffix(":").isalpha()
        or names.starts_one(word)
    ):
        return ()
    if rest in names.players:
        (shape,) = _parsed(f"{word} {PLACEHOLDER}", "statement") or (None,)
        if type(shape) is Winner and rest in names.unmistakable:
            return (changed(shape, names=(rest,)),)
        if type(shape) is Dealer:
            return (changed(shape, name=rest),)
    if word.endswith(":"):
        return _entries(word, rest, names)
    events = _parsed(text, "statement") if rest.isalnum() else ()
    return events if events and type(events[0]) in (RoundStart, Upcard) else ()
