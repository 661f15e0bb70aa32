"""Bounded caches of what Lark parsed.

`draws 5d` recurs under every name, so a line is cut at its commas and each phrase is parsed once. Deals,
melds, lay-offs and scores rarely recur, but their shapes do: with the cards, numbers and names taken out,
each shape is parsed once and filled again. Whatever does not parse in pieces goes to the parser whole.
"""

from functools import lru_cache
from itertools import islice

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
    RoundStart,
    Scores,
    Show,
    Swap,
    Tag,
    Take,
    Totals,
    Upcard,
)
from notation.text.actions import join_buys
from notation.text.builder import build
from notation.text.context import LineContext
from notation.text.grammar import parser
from notation.text.names import PLACEHOLDER, Names

ParsedEvents = tuple[Event, ...]

_LONGEST = 300
_MOST_PHRASES = 2048
_BLANK = JOKER.value
_CARDS = {card.value: card for card in Card}
_short_phrases: dict[str, ParsedEvents] = {}
"""The phrases of at most two words, but for buys, which may have to be joined with their penalty."""


@lru_cache(maxsize=2048)
def _parsed(text: str, start: str) -> ParsedEvents:
    """The events of a text; none, if it does not parse, or if the rest of its line may change them."""
    try:
        context = LineContext(text, {text.find(PLACEHOLDER): PLACEHOLDER})
        built = build(parser().parse(text, start), context)
    except (UnexpectedInput, UnreadableError, KeyError):
        return ()
    return () if any(each.doubt for each in built) else tuple([each.event for each in built])


def _filled(shape: Event, cards: tuple[Card, ...], name: str | None) -> Event | None:
    """The event of a shape, with its cards and its target put back."""
    blanks = (JOKER,) * len(cards)
    if type(shape) is LayOff and shape.cards == blanks:
        return LayOff(cards=cards, on=name, meld=shape.meld)
    if type(shape) is Swap and (shape.card, shape.wild) == blanks:
        return Swap(card=cards[0], wild=cards[1], on=name, meld=shape.meld)
    if type(shape) is Meld and sum(shape.melds, ()) == blanks:
        supply = iter(cards)
        return Meld(melds=tuple([tuple(islice(supply, len(meld))) for meld in shape.melds]))
    if isinstance(shape, Draw | Take | Discard | Deal | Show) and shape.cards == blanks:
        return type(shape)(cards=cards)
    return None


def _by_shape(action: str, target: str = "", name: str | None = None) -> ParsedEvents:
    words = action.replace("[", "[ ").replace("]", " ]").split(" ")
    shape = _parsed(" ".join([_BLANK if word in _CARDS else word for word in words]) + target, "phrase")
    event = len(shape) == 1 and _filled(shape[0], tuple(filter(None, map(_CARDS.get, words))), name)
    return (event,) if event else ()


def _phrase(phrase: str, names: Names) -> ParsedEvents:
    action, on, target = phrase.partition(" on ")
    if len(phrase) > _LONGEST or PLACEHOLDER in phrase:
        return ()
    if on:
        name, mark, number = target.partition("'s meld ")
        is_plain = name in names.unmistakable and (not mark or number.isdecimal())
        return _by_shape(action, on + PLACEHOLDER + mark + number, name) if is_plain else ()
    events = _by_shape(phrase) or _parsed(phrase, "phrase")
    if events and phrase.count(" ") <= 1 and Buy not in map(type, events):
        if len(_short_phrases) >= _MOST_PHRASES:
            _short_phrases.clear()
        _short_phrases[phrase] = events
    return events


def actions(text: str, names: Names) -> ParsedEvents:
    """The actions that follow a player's name; none, if the line must be parsed whole."""
    events: ParsedEvents = ()
    has_buy = False
    for phrase in text.split(", "):
        if (parsed := _short_phrases.get(phrase)) is None:
            if not (parsed := _phrase(phrase, names)):
                return ()
            has_buy = has_buy or Buy in map(type, parsed)
        events += parsed
    return join_buys(events) if has_buy else events


def _entries(word: str, text: str, names: Names) -> ParsedEvents:
    points: dict[str, int] = {}
    for entry in text.split(", "):
        name, _, number = entry.rpartition(" ")
        is_plain = (
            name in names.unmistakable and name not in points and number.isascii() and number.isdecimal()
        )
        shape = f"{word} {PLACEHOLDER} {'0' * len(number)}"
        (event,) = (is_plain and _parsed(shape, "statement")) or (None,)
        if type(event) is not Scores and type(event) is not Totals:
            return ()
        points[name] = int(number)
    return (type(event)(points=tuple(points.items())),) if isinstance(event, Scores | Totals) else ()


def header(text: str) -> ParsedEvents:
    """The event of a tag, a `game:` line or a `rule` line; none, if the line must be parsed whole."""
    key, colon, value = text.partition(":")
    if len(text) > _LONGEST or not colon:
        return ()
    (shape,) = _parsed(f"{key}: x", "header") or (None,)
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
    if word.endswith(":"):
        return _entries(word, rest, names)
    if rest in names.players:
        is_dealer = [type(event) for event in _parsed(f"{word} {PLACEHOLDER}", "statement")] == [Dealer]
        return (Dealer(name=rest),) if is_dealer else ()
    events = _parsed(text, "statement") if rest.isalnum() else ()
    return events if events and type(events[0]) in (RoundStart, Upcard) else ()
