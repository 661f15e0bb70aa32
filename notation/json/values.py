"""The values of the JSON form: how each is read, and what the schema says of it."""

import json
from typing import Annotated, Any

from pydantic import Field, PlainValidator, WithJsonSchema

from notation.cards import Card, Held, Laid, Rank, pinned, rank_named
from notation.diagnostics import UnreadableError
from notation.events import RoundStart
from notation.text.chunks import LONGEST_LINE
from notation.text.parser import parse_cards
from notation.words import quoted, rank_plural

LARGEST_NUMBER = 999_999_999

_RANK = "(10|[2-9AJQK])"
_CARD = f"(JK|{_RANK}[shdct?])"
_WRITTEN: dict[str, Card | Rank] = {str(card): card for card in Card} | {str(rank): rank for rank in Rank}
_CARD_HELP = (
    "write the rank, then the suit, as in `10h` or `Qs`; a joker is `JK`, "
    "a nine of unknown suit `9?`, and an unseen card is null"
)


class BadValueError(ValueError):
    """A value is wrong. The text is a whole message."""

    def __init__(self, message: str, help: str) -> None:
        super().__init__(message)
        self.help = help


def described(value: object) -> str:
    """A JSON value in a few words."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    return quoted(json.dumps(value, ensure_ascii=False))


def _no_card(value: object) -> BadValueError:
    return BadValueError(f"{described(value)} is not a card", _CARD_HELP)


def _held(value: object) -> Held:
    if value is None:
        return None
    if not isinstance(value, str) or len(value) > 40:
        raise _no_card(value)
    if known := _WRITTEN.get(value):
        return known
    try:
        (card,) = parse_cards(value)
    except (UnreadableError, ValueError):
        raise _no_card(value) from None
    return card


def _card(value: object) -> Held:
    """Outside a hand that is shown, a rank needs its question mark."""
    if isinstance(card := _held(value), Rank) and "?" not in str(value):
        raise _no_card(value)
    return card


def _laid(value: object) -> Laid:
    if not isinstance(value, str) or "=" not in value:
        return _card(value)
    wild, stands_for = map(_card, value.split("=", 1))
    if wild is None or stands_for is None:
        raise _no_card(value)
    return pinned(wild, stands_for)


def _round(value: object) -> RoundStart:
    if isinstance(value, str) and value.isascii() and value.isdecimal() and len(value) < 10:
        value = int(value)
    if type(value) is int and 0 <= value <= LARGEST_NUMBER:
        return RoundStart(number=value)
    if value == "tiebreak":
        return RoundStart(tiebreak=True)
    if isinstance(value, str) and value.endswith("s") and (rank := rank_named(value)):
        return RoundStart(wild=rank)
    help = 'give its number, a wild rank such as "7s" or "kings", or "tiebreak"'
    raise BadValueError(f"{described(value)} does not name a round", help)


def _setting(value: object) -> str:
    words = []
    for part in value if isinstance(value, list) else [value]:
        if not isinstance(part, str | int):
            help = 'write it as after the colon of a `rule` line, such as 2, "same-turn" or "A=15, JK=25"'
            raise BadValueError(f"{described(part)} cannot be the value of a rule", help)
        words.append(("yes" if part else "no") if isinstance(part, bool) else " ".join(str(part).split()))
    return ", ".join(words)


def _tag_value(value: object) -> str:
    if not isinstance(value, str | int | float):
        raise BadValueError(f"{described(value)} cannot be the value of a tag", "give text or a number")
    return value.strip() if isinstance(value, str) else json.dumps(value)


def _cards_like(pattern: str, description: str) -> WithJsonSchema:
    return WithJsonSchema({"type": ["string", "null"], "pattern": f"^{pattern}$", "description": description})


_SCALAR: dict[str, Any] = {"anyOf": [{"type": kind} for kind in ("string", "integer", "boolean")]}
_ROUND_WORDS = [*map(rank_plural, range(1, 14)), "tiebreak"]

AnyCard = Annotated[
    Held, PlainValidator(_card), _cards_like(_CARD, "`10h`, `JK`, `9?` without its suit, or null if unseen.")
]
LaidCard = Annotated[
    Laid, PlainValidator(_laid), _cards_like(f"{_CARD}(={_CARD})?", "A card. `JK=8h` is a wild as the 8h.")
]
HeldCard = Annotated[Held, PlainValidator(_held), _cards_like(f"({_CARD}|{_RANK})", "A card, or its rank.")]
RoundName = Annotated[
    RoundStart,
    PlainValidator(_round),
    WithJsonSchema({"anyOf": [{"type": "integer", "minimum": 0}, {"enum": _ROUND_WORDS}]}),
]
Setting = Annotated[
    str,
    PlainValidator(_setting),
    WithJsonSchema({"anyOf": [*_SCALAR["anyOf"], {"type": "array", "items": _SCALAR}]}),
]
TagValue = Annotated[
    str,
    PlainValidator(_tag_value),
    WithJsonSchema({"anyOf": [{"type": kind} for kind in ("string", "number", "boolean")]}),
]
Text = Annotated[str, Field(max_length=LONGEST_LINE)]
JsonCount = Annotated[int, Field(ge=0, le=LARGEST_NUMBER)]
JsonPoints = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
