"""What upcard says, kept in parts so that each view can draw cards, ranks and players in its own way.

`7s` is a card and also the sevens, and a player may be called `Kt`. Only the writer of a message knows which.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, Self

from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema

from notation.cards import ACE, HIGH_ACE, RANK_WORDS, Card, Laid, Pinned, Rank, spelling
from notation.memo import memo
from notation.words import rank_plural

_CARDS = (Card, Rank, Pinned)
_PLURALS = [word + ("es" if word == "six" else "s") for word in RANK_WORDS]
_WRITTEN_PLURALS = {word: rank_plural(rank) for rank, word in enumerate(_PLURALS, ACE)}


@dataclass(frozen=True, slots=True)
class Part:
    """`value` is text, a card (`7s`, `JK=8h`, `K`, `K?`, `?`), its cost, a rank (`sevens`) or a name."""

    kind: Literal["text", "card", "cost", "rank", "player"]
    value: str

    def __str__(self) -> str:
        if self.kind == "rank":
            return _WRITTEN_PLURALS.get(self.value, self.value)
        return f" {self.value}" if self.kind == "cost" else self.value


class Message:
    """`Message(player("Ann"), " does not hold ", Card("7s"))`. Its `str` spells cards as a log does.

    Making one only keeps its arguments, since most faults are never shown. In JSON it is a list of parts.
    """

    __slots__ = ("_fragments", "_parts")

    def __init__(self, *fragments: "Fragment") -> None:
        self._fragments = fragments
        self._parts: tuple[Part, ...] | None = None

    @property
    def parts(self) -> tuple[Part, ...]:
        """With text that stands together made one part."""
        if self._parts is None:
            self._parts = self._flattened()
        return self._parts

    def _flattened(self) -> tuple[Part, ...]:
        parts: list[Part] = []
        text = ""
        waiting = list(reversed(self._fragments))
        while waiting:
            fragment = waiting.pop()
            if type(fragment) is str:
                text += fragment
            elif isinstance(fragment, Message):
                waiting += reversed(fragment._fragments)
            elif isinstance(fragment, _CARDS) or (isinstance(fragment, Part) and fragment.kind != "text"):
                if text:
                    parts.append(Part("text", text))
                parts.append(fragment if isinstance(fragment, Part) else _card(fragment))
                text = ""
            else:
                text += str(fragment)
        return (*parts, Part("text", text)) if text else tuple(parts)

    def __str__(self) -> str:
        return "".join(map(str, self._fragments))

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"

    def __bool__(self) -> bool:
        return any(self._fragments)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and self.parts == other.parts

    def __hash__(self) -> int:
        return hash(self.parts)

    @classmethod
    def _of(cls, parts: Iterable[Part]) -> Self:
        return cls(*parts)

    @classmethod
    def __get_pydantic_core_schema__(cls, _: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        parts = core_schema.list_schema(handler.generate_schema(Part))
        from_parts = core_schema.no_info_after_validator_function(cls._of, parts)
        return core_schema.json_or_python_schema(
            from_parts,
            core_schema.union_schema([core_schema.is_instance_schema(cls), from_parts]),
            serialization=core_schema.plain_serializer_function_ser_schema(
                lambda message: list(message.parts), return_schema=parts
            ),
        )


Fragment = str | Part | Message
"""What a message is made from. A `Card`, `Rank` or `Pinned` is a card; any other string is text."""

NOTHING = Message()


@lru_cache(maxsize=1024)
def _card(card: str) -> Part:
    return Part("card", str(card))


@lru_cache(maxsize=1024)
@memo(256)
def player(name: str | None) -> Part:
    return Part("player", name or "")


def rank(number: int) -> Part:
    """All the cards of a rank: `7s`, or `sevens`."""
    return Part("rank", _PLURALS[0 if number == HIGH_ACE else number - 1])


def priced(card: Card | Rank, cost: int) -> Message:
    """`Qh 12`"""
    return Message(card, Part("cost", str(cost)))


def joined(fragments: Iterable[Fragment | None], separator: str = " ") -> Message:
    """Those that are empty are left out."""
    separated = [each for fragment in fragments if fragment for each in (separator, fragment)]
    return Message(*separated[1:])


def listed(fragments: Iterable[Fragment], joint: str = "and") -> Message:
    """`5h, 6h and 7h`"""
    items = list(fragments)
    return joined([joined(items[:-1], ", "), *items[-1:]], f" {joint} ")


def players(names: Iterable[str], joint: str = "and") -> Message:
    """`Ann, Ben and Cat`"""
    return listed(map(player, names), joint)


def cards(some: Iterable[Laid]) -> Message:
    """`5h JK ?`"""
    return joined(each or card(None) for each in some)


def card(one: Laid) -> Part:
    """`5h`, `9?`"""
    return _card(spelling(one))


def meld(some: Iterable[Laid]) -> Message:
    """`[5h JK 7?]`"""
    return Message("[", joined(map(card, some)), "]")


def melds(groups: Iterable[Iterable[Laid]]) -> Message:
    """`[5h 5c 5d] [7s 8s JK]`"""
    return joined(map(meld, groups))


def capitalised(*fragments: Fragment) -> Message:
    """A card or a name at the start stays as it is."""
    first, *rest = [fragment for fragment in fragments if fragment] or [NOTHING]
    if isinstance(first, Message):
        return Message(capitalised(*first._fragments), *rest) if first else NOTHING
    if isinstance(first, Part) and first.kind in ("text", "rank"):
        first = Part(first.kind, first.value[:1].upper() + first.value[1:])
    elif not isinstance(first, (Part, *_CARDS)):
        first = first[0].upper() + first[1:]
    return Message(first, *rest)


def full_stopped(words: Message) -> Message:
    """With a full stop, unless it ends in a mark of its own. Nothing stays nothing."""
    return words if not words or str(words).endswith((".", "?", "!", '?"')) else Message(words, ".")


def sentence(*fragments: Fragment) -> Message:
    return full_stopped(capitalised(*fragments))


def sentences(*each: Fragment | None) -> Message:
    """A paragraph. Those that are empty are left out."""
    return joined(sentence(words) for words in each if words)
