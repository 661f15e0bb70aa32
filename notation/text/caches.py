"""Bounded caches of what Lark parsed.

`draws 5d` recurs under every name, so a line is cut at its commas and each phrase is parsed once. Deals,
melds, lay-offs and scores rarely recur, but their shapes do. Whatever does not parse in pieces goes to the
parser whole.
"""

import re
from collections.abc import Callable

from notation.cards import JOKER, WHOLE_CARDS, Card
from notation.copies import changed, varying
from notation.diagnostics import UnreadableError
from notation.events import (
    Buy,
    Dealer,
    Event,
    GameName,
    HouseRule,
    Players,
    Reshuffle,
    RoundStart,
    Scores,
    Tag,
    Totals,
    Upcard,
    Winner,
)
from notation.memo import memo
from notation.text.actions import join_buys
from notation.text.names import PLACEHOLDER, Names, check_names
from notation.text.shapes import ParsedEvents, aimed, by_shape, parsed_alone

_LONGEST = 300
_LONGEST_LINE = 3000
_LONGEST_TURN = 24
_MOST_PHRASES = 2048
_MOST_TURNS = 16_384
_PLAIN_NAMES = re.compile(r"(?:(?:^|,) (?!and\b)[^\W\d_]+(?:[ '-][^\W\d_]+)*)+", re.IGNORECASE)
_POINTS, _CUT_CARD = (re.compile(rf" ({value})(?:, (?=.)|\Z)") for value in ("[0-9]{1,5}", r"\w+"))
_short_phrases: dict[str, ParsedEvents] = {}
"""The phrases of at most two words."""
turns: dict[str, ParsedEvents] = {}
"""The actions of the short texts that have followed a name, such as `draws 5d, discards 9c`."""


def _phrase(phrase: str, names: Names) -> ParsedEvents:
    if len(phrase) > _LONGEST or PLACEHOLDER in phrase:
        return ()
    if " on " in phrase:
        action, _, target = phrase.partition(" on ")
        name, mark, number = target.partition("'s meld ")
        aim = name in names.unmistakable and aimed(action, mark, number)
        return (aim(name),) if aim else ()
    events = parsed_alone(phrase, "phrase") if (event := by_shape(phrase)) is None else (event,)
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
    (event,) = parsed_alone(f"{word} {PLACEHOLDER} 0", "statement") or (None,)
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
    (shape,) = parsed_alone(f"cut: {PLACEHOLDER} {JOKER}", "header")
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
    (shape,) = parsed_alone(f"{key}: x", "header") or (None,)
    if type(shape) is Players and _PLAIN_NAMES.fullmatch(value):
        return _players(shape, tuple(value[1:].split(", ")))
    if type(shape) is Tag and value.strip()[:1].isalnum():
        return (changed(shape, value=value.strip()),)
    return parsed_alone(text, "header") if type(shape) in (GameName, HouseRule) else ()


@memo(128)
def _about_one(word: str, name: str, is_unmistakable: bool) -> ParsedEvents:
    (shape,) = parsed_alone(f"{word} {PLACEHOLDER}", "statement") or (None,)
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
    events = parsed_alone(text, "statement") if rest.isalnum() or not rest else ()
    return events if events and type(events[0]) in (RoundStart, Upcard, Reshuffle) else ()
