"""The JSON form of a log. Its schema is made from these models, so their docstrings are its descriptions."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag

from notation import events as e
from notation.json.values import (
    AnyCard,
    HeldCard,
    JsonCount,
    JsonPoints,
    LaidCard,
    RoundName,
    Setting,
    TagValue,
    Text,
)

DeclaredName = Callable[[str], str]
"""Gives the declared spelling of a player's name."""

CardList = Annotated[list[AnyCard], Field(min_length=1)]
OneCard = Annotated[list[AnyCard], Field(min_length=1, max_length=1)]
LineNumber = Annotated[JsonCount | None, Field(description="The line of the source that this came from.")]
LineComment = Annotated[
    Text | None, Field(description="What follows the `#` at the end of its line in a log.")
]

_KINDS: dict[str, type[e.Event]] = {
    kind.model_fields["type"].default: kind
    for kind in (*e.Event.__subclasses__(), *e.Action.__subclasses__())
    if "type" in kind.model_fields
}


@lru_cache(maxsize=2048)
def _event(kind: str, **fields: Any) -> e.Event:
    return _KINDS[kind](**fields)


class _StrictModel(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)


def _allow_nulls(schema: dict[str, Any]) -> None:
    others = "|".join(sorted(EVENT_KEYS - schema["properties"].keys()))
    schema["patternProperties"] = {f"^({others})$": {"type": "null"}}
    if "on" in schema["properties"]:
        schema["if"] = {"required": ["meld"], "properties": {"meld": {"type": "integer"}}}
        schema["then"] = {"required": ["on"], "properties": {"on": {"type": "string"}}}


class RoundEntry(_StrictModel):
    """One item of a round's `events`."""

    model_config = ConfigDict(json_schema_extra=_allow_nulls)

    type: str
    line: LineNumber = None
    comment: LineComment = None

    def event(self, declared: DeclaredName) -> e.Event:
        return _event(self.type)


class PlayerEntry(RoundEntry):
    """What a player does."""

    player: Text


class Dealer(RoundEntry):
    """Who deals this round."""

    type: Literal["dealer"]
    player: Text

    def event(self, declared: DeclaredName) -> e.Event:
        return _event(self.type, name=declared(self.player))


class Upcard(RoundEntry):
    """The card that is turned to start the discard pile."""

    type: Literal["upcard"]
    cards: OneCard | None = None

    def event(self, declared: DeclaredName) -> e.Event:
        return _event(self.type, card=self.cards[0] if self.cards else None)


class TableEvent(RoundEntry):
    """The discards become the stock; the table agrees to end the round; the round starts again."""

    type: Literal["reshuffle", "stalemate", "misdeal"]


class Scores(RoundEntry):
    """The round's scores or the running totals, as recorded. Players may be left out."""

    type: Literal["scores", "totals"]
    points: Annotated[dict[Text, JsonPoints | None], Field(min_length=1)]

    def event(self, declared: DeclaredName) -> e.Event:
        points = [(declared(name), points) for name, points in self.points.items() if points is not None]
        return _KINDS[self.type].model_validate({"points": points})


class BuyCounts(RoundEntry):
    """How often each player bought in the round. Players may be left out."""

    type: Literal["buys"]
    counts: Annotated[dict[Text, JsonCount | None], Field(min_length=1)]

    def event(self, declared: DeclaredName) -> e.Event:
        counts = [(declared(name), count) for name, count in self.counts.items() if count is not None]
        return e.BuyCounts(counts=tuple(counts))


class Winner(RoundEntry):
    """The winner as announced. Several for a tie."""

    type: Literal["winner"]
    players: Annotated[list[Text], Field(min_length=1)]

    def event(self, declared: DeclaredName) -> e.Event:
        return e.Winner(names=tuple(map(declared, self.players)))


class Note(RoundEntry):
    """A `note` is shown in a replay. A `comment` is a `#` line of a log."""

    type: Literal["note", "comment"]
    text: Text

    def event(self, declared: DeclaredName) -> e.Event:
        return e.Note(text=self.text.strip())


class Deal(PlayerEntry):
    """The hand that a player is dealt."""

    type: Literal["deal"]
    cards: CardList

    def event(self, declared: DeclaredName) -> e.Event:
        return e.Deal(cards=tuple(self.cards))


class CardMove(PlayerEntry):
    """A draw from the stock, a take of the top discard, a discard, or cards drawn as a penalty for a slip."""

    type: Literal["draw", "take", "discard", "penalty"]
    cards: CardList | None = Field(None, description="Left out: one unseen card.")

    def event(self, declared: DeclaredName) -> e.Event:
        return _event(self.type, cards=tuple(self.cards or [None]))


class Meld(PlayerEntry):
    """Melds that are laid together. A contract is one event."""

    type: Literal["meld"]
    melds: Annotated[list[list[LaidCard]], Field(min_length=1)]

    def event(self, declared: DeclaredName) -> e.Event:
        return e.Meld(melds=tuple(map(tuple, self.melds)))


class Aimed(PlayerEntry):
    """A move on a meld that lies on the table."""

    on: Text | None = Field(None, description="The player whose meld it is.")
    meld: JsonCount | None = Field(
        None, description="Which of that player's melds, from 1, as they were laid."
    )

    def target(self, declared: DeclaredName) -> dict[str, Any]:
        return {"on": None if self.on is None else declared(self.on), "meld": self.meld}


class LayOff(Aimed):
    """Cards added to a meld on the table."""

    type: Literal["lay-off"]
    cards: Annotated[list[LaidCard], Field(min_length=1)]

    def event(self, declared: DeclaredName) -> e.Event:
        return _event(self.type, cards=tuple(self.cards), **self.target(declared))


class Swap(Aimed):
    """A card is put in a wild's place, and the player takes the wild."""

    type: Literal["swap"]
    cards: OneCard
    wild: AnyCard = None

    def event(self, declared: DeclaredName) -> e.Event:
        return _event(self.type, card=self.cards[0], wild=self.wild, **self.target(declared))


class Buy(PlayerEntry):
    """The top discard is bought out of turn."""

    type: Literal["buy"]
    cards: OneCard | None = None
    penalty: CardList | None = Field(None, description="The cards drawn with it. Left out: unseen.")

    def event(self, declared: DeclaredName) -> e.Event:
        card = self.cards[0] if self.cards else None
        return _event(self.type, card=card, penalty=tuple(self.penalty) if self.penalty else None)


class Hand(PlayerEntry):
    """A player's whole hand: `show` once their play is over, `hold` at any time."""

    type: Literal["show", "hold"]
    cards: list[HeldCard]

    def event(self, declared: DeclaredName) -> e.Event:
        return _KINDS[self.type].model_validate({"cards": self.cards})


class PlainAction(PlayerEntry):
    """Asks or declines to buy; goes down or out; takes melds back; misses this round or all the rest."""

    type: Literal["ask", "pass", "go-down", "go-out", "take-back", "sit-out", "leave"]


class Adjust(PlayerEntry):
    """A bonus (negative) or a penalty, added to this round's score."""

    type: Literal["adjust"]
    points: JsonPoints

    def event(self, declared: DeclaredName) -> e.Event:
        return _event(self.type, points=self.points)


class Join(PlayerEntry):
    """A player who was absent until now, and the total that they start with."""

    type: Literal["join"]
    points: JsonPoints | None = None
    start: e.Start | None = Field(None, description="Without `points`: which of the others' totals it is.")

    def event(self, declared: DeclaredName) -> e.Event:
        return _event(self.type, points=self.points, start=self.start if self.points is None else None)


AnyEntry = (
    Dealer | Deal | Upcard | CardMove | Meld | LayOff | Swap | Buy | PlainAction | Hand | TableEvent
    | Scores | BuyCounts | Winner | Adjust | Join | Note
)  # fmt: skip


EVENT_KEYS = frozenset(key for model in get_args(AnyEntry) for key in model.model_fields)
"""Any event may give any of these as null, as an exporter with one record for all events does."""


class Round(_StrictModel):
    """One round. A player's events that follow each other with the same `line` are one line of a log."""

    round: RoundName = Field(description="Its number from 1, its wild rank, or `tiebreak`.")
    line: LineNumber = None
    comment: LineComment = None
    events: list[Annotated[AnyEntry, Field(discriminator="type")]] | None = None


class RoundHeading(_StrictModel):
    """The start of a round, as a move of a live game."""

    type: Literal["round"] | None = None
    round: RoundName = Field(description="Its number from 1, its wild rank, or `tiebreak`.")
    line: LineNumber = None
    comment: LineComment = None


class HouseRule(_StrictModel):
    """A house rule. A later one wins."""

    name: Text
    value: Setting
    line: LineNumber = None


class GameTag(_StrictModel):
    """Anything else about the game, such as its date. It has no effect on the play."""

    name: Text
    value: TagValue
    line: LineNumber = None


class CutCard(_StrictModel):
    """The card that a player drew to choose the first dealer."""

    player: Text
    cards: OneCard | None = None
    line: LineNumber = None


class HeaderComment(_StrictModel):
    """A `#` comment above the first round. It ends the header's line that has the same `line`, if any."""

    text: Text
    line: LineNumber = None


_SHAPE = Discriminator(lambda value: "object" if isinstance(value, dict) else "list")
HouseRules = Annotated[
    Annotated[list[HouseRule], Tag("list")] | Annotated[dict[Text, Setting | None], Tag("object")], _SHAPE
]
Tags = Annotated[
    Annotated[list[GameTag], Tag("list")] | Annotated[dict[Text, TagValue | None], Tag("object")], _SHAPE
]


class _Versioned(_StrictModel):
    version: Literal[1] | None = Field(None, description="The version of this format. Left out: 1.")
    schema_: Text | None = Field(None, alias="$schema", description="For editors. It has no effect.")


class Game(_Versioned):
    """One game. It may stand alone, as in each line of JSON Lines."""

    game: Text = Field(description="The preset, such as `five-crowns` or `shanghai`.")
    line: LineNumber = None
    players: Annotated[list[Text], Field(min_length=1, description="The seats, clockwise.")]
    players_line: LineNumber = None
    rules: HouseRules | None = Field(
        None, description="House rules: a list, or an object of names and values."
    )
    tags: Tags | None = Field(None, description="A list, or an object of names and values.")
    cut: list[CutCard] | None = None
    comments: list[HeaderComment] | None = None
    rounds: list[Round] | None = None


class Document(_Versioned):
    """Any number of games."""

    games: list[Game]
