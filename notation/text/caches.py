"""Bounded caches of what Lark parsed.

`draws 5d` recurs under every name, so a line is cut at its commas and each phrase is parsed once. Deals,
melds, lay-offs and scores rarely recur, but their shapes do: with the cards, numbers and names taken out,
each shape is parsed once and filled again. Whatever does not parse in pieces goes to the parser whole.
"""

import re
from collections.abc import Callable
from operator import itemgetter
from typing import Any

from lark import UnexpectedInput

from notation.cards import JOKER, WHOLE_CARDS, Card, Cards
from notation.copies import changed, varying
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
    Reshuffle,
    RoundStart,
    Scores,
    Show,
    Swap,
    Tag,
    Take,
    Totals,
    Upcard,
    Winner,
)
from notation.memo import memo
from notation.text.actions import join_buys
from notation.text.builder import build
from notation.text.context import LineContext
from notation.text.grammar import parser
from notation.text.names import PLACEHOLDER, Names, check_names

ParsedEvents = tuple[Event, ...]
_Fill = Callable[[Cards], Event]
"""Makes an event of its cards."""

_LONGEST = 300
_LONGEST_LINE = 3000
_LONGEST_TURN = 24
_MOST_PHRASES = 2048
_MOST_TURNS = 16_384
_PLAIN_NAMES = re.compile(r"(?:(?:^|,) (?!and\b)[^\W\d_]+(?:[ '-][^\W\d_]+)*)+", re.IGNORECASE)
_POINTS, _CUT_CARD = (re.compile(rf" ({value})(?:, (?=.)|\Z)") for value in ("[0-9]{1,5}", r"\w+"))
_CARDS: dict[str, Any] = {str(card): card for card in Card}
_HAND_VERBS = {verb[:5]: verb for verb in ("is dealt ", "shows ")}
_short_phrases: dict[str, ParsedEvents] = {}
"""The phrases of at most two words."""
turns: dict[str, ParsedEvents] = {}
"""The actions of the short texts that have followed a name, such as `draws 5d, discards 9c`."""


@memo(2048)
def _parsed(text: str, start: str) -> ParsedEvents:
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
    events, blanks = _parsed(phrase, "phrase"), (JOKER,) * phrase.split(" ").count(JOKER)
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
    events = _parsed(verb + "".join(f" [{_jokers(size)}]" for size in sizes), "phrase")
    shape, blanks = events[0] if len(events) == 1 else None, tuple((JOKER,) * size for size in sizes)
    return varying(shape, "melds") if type(shape) is Meld and shape.melds == blanks else None


def _by_shape(phrase: str) -> Event | None:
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
def _aimed(action: str, mark: str, number: str) -> Callable[[str], Event] | None:
    """Makes a lay-off or a swap of the name of its meld's owner."""
    event = _by_shape(f"{action} on {PLACEHOLDER}{mark}{number}") if number.isdecimal() or not mark else None
    return varying(event, "on") if isinstance(event, LayOff | Swap) else None


def _phrase(phrase: str, names: Names) -> ParsedEvents:
    if len(phrase) > _LONGEST or PLACEHOLDER in phrase:
        return ()
    if " on " in phrase:
        action, _, target = phrase.partition(" on ")
        name, mark, number = target.partition("'s meld ")
        aim = name in names.unmistakable and _aimed(action, mark, number)
        return (aim(name),) if aim else ()
    events = _parsed(phrase, "phrase") if (event := _by_shape(phrase)) is None else (event,)
    if events and len(phrase) <= _LONGEST_TURN and phrase.count(" ") <= 1:
        if len(_short_phrases) >= _MOST_PHRASES:
            _short_phrases.clear()
        _short_phrases[phrase] = events
    return events


def actions(text: str, names: Names) -> ParsedEvents:
    """The actions that follow a player's name; none, if the line must be parsed whole."""
    events: ParsedEvents = ()
    if len(text) > _LONGEST_LINE:
        return events
    is_short = len(text) <= _LONGEST_TURN
    for phrase in text.split(", "):
        if (parsed := _short_phrases.get(phrase)) is None:
            if not (parsed := _phrase(phrase, names)):
                return ()
            is_short = False
        events += parsed
    if len(events) > 1 and Buy in map(type, events):
        events = join_buys(events)
    if is_short:
        if len(turns) >= _MOST_TURNS:
            turns.clear()
        turns[text] = events
    return events


@memo(64)
def _listing(word: str) -> Callable[[object], Event] | None:
    (event,) = _parsed(f"{word} {PLACEHOLDER} 0", "statement") or (None,)
    return varying(event, "points") if isinstance(event, Scores | Totals) else None


def _entries(text: str, value: re.Pattern[str], names: Names) -> tuple[list[str], list[str]]:
    """The names and the values of `Ann 5, Ben 12`; none, unless each value follows a name of its own."""
    parts = value.split(text)
    named = [] if parts.pop() else parts[::2]
    return (named, parts[1::2]) if len(names.unmistakable.intersection(named)) == len(named) else ([], [])


def _scores(word: str, text: str, names: Names) -> ParsedEvents:
    named, points = _entries(text, _POINTS, names)
    fill = named and _listing(word)
    return (fill(tuple(zip(named, map(int, points), strict=False))),) if fill else ()


def _cut(text: str, names: Names) -> ParsedEvents:
    named, cards = _entries(text, _CUT_CARD, names)
    if not (named and WHOLE_CARDS.issuperset(cards)):
        return ()
    (shape,) = _parsed(f"cut: {PLACEHOLDER} {JOKER}", "header")
    return (changed(shape, cards=tuple(zip(named, map(Card, cards), strict=True))),)


def _players(shape: Players, names: tuple[str, ...]) -> ParsedEvents:
    try:
        check_names(names)
    except UnreadableError:
        return ()
    return (changed(shape, names=names),)


def header(text: str, names: Names) -> ParsedEvents:
    """The event of a plain line of the header; none, if the line must be parsed whole."""
    key, colon, value = text.partition(":")
    if len(text) > _LONGEST or not colon:
        return ()
    if key == "cut" and not names.starts_one(key):
        return _cut(value.removeprefix(" "), names)
    (shape,) = _parsed(f"{key}: x", "header") or (None,)
    if type(shape) is Players and _PLAIN_NAMES.fullmatch(value):
        return _players(shape, tuple(value[1:].split(", ")))
    if type(shape) is Tag and value.strip()[:1].isalnum():
        return (changed(shape, value=value.strip()),)
    return _parsed(text, "header") if type(shape) in (GameName, HouseRule) else ()


@memo(128)
def _about_one(word: str, name: str, is_unmistakable: bool) -> ParsedEvents:
    (shape,) = _parsed(f"{word} {PLACEHOLDER}", "statement") or (None,)
    if type(shape) is Winner and is_unmistakable:
        return (changed(shape, names=(name,)),)
    return (changed(shape, name=name),) if type(shape) is Dealer else ()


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
    if rest in names.players and (events := _about_one(word, rest, rest in names.unmistakable)):
        return events
    if word.endswith(":"):
        return _scores(word, rest, names)
    events = _parsed(text, "statement") if rest.isalnum() or not rest else ()
    return events if events and type(events[0]) in (RoundStart, Upcard, Reshuffle) else ()
