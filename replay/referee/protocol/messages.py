"""Requests and answers. The schema is made from these models, so their docstrings are its descriptions."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, SkipValidation

from notation.cards import Held, spelling
from notation.diagnostics import Diagnostic
from notation.json.models import AnyEntry, RoundHeading
from notation.json.schema import schema_of
from replay.referee.live.snapshot import Snapshot
from replay.referee.report import GameReport

RequestId = Annotated[str | int | None, Field(description="Any text or whole number. The answer repeats it.")]
_Entry = Annotated[AnyEntry, Field(discriminator="type")]


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)

    id: RequestId = None


class StartRequest(_Request):
    """Starts a game, in place of any other."""

    do: Literal["start"]
    game: str = Field(description="The preset, such as `five-crowns` or `shanghai`.")
    players: list[str] = Field(description="The seats, clockwise.")
    rules: dict[str, Any] | None = Field(None, description="House rules, by name.")
    first_round: int | None = Field(None, description="Left out: 1.")
    ignore: list[str] | None = Field(None, description="The codes of faults that refuse no move.")


class MoveRequest(_Request):
    """`apply` plays a move if it is legal. `why-not` gives the same answer, and changes nothing."""

    do: Literal["apply", "why-not"]
    move: SkipValidation[str | _Entry | list[_Entry] | RoundHeading] = Field(
        description="A line of the notation, an event, a list of one player's events, or the next round."
    )


class MovesRequest(_Request):
    """The legal moves, one action each."""

    do: Literal["legal-moves"]
    player: str | None = Field(None, description="Left out: everybody's.")


class TableRequest(_Request):
    """The table now."""

    do: Literal["table"]
    viewer: str | None = Field(None, description="Only what this player has seen.")


class RecordRequest(_Request):
    """The game so far: judged and scored, or in the notation."""

    do: Literal["report", "log"]


AnyRequest = StartRequest | MoveRequest | MovesRequest | TableRequest | RecordRequest


class _Answered(BaseModel):
    model_config = ConfigDict(defer_build=True)


def _cards(cards: tuple[Held, ...]) -> list[str | None]:
    return [card and spelling(card) for card in cards]


class HandNow(_Answered):
    """What is known of a player's hand."""

    cards: list[str] = Field(description="Those that it certainly holds.")
    hidden: int = Field(description="How many more it holds.")
    in_doubt: bool
    down: bool
    done: bool
    buys: int


class MeldNow(_Answered):
    """A meld, with what was laid off on it."""

    owner: str
    number: int
    kind: Literal["set", "run"] | None
    cards: list[str | None]
    stands_for: list[str | None] = Field(description="For each card, what it stands for if it is a wild.")


class TableNow(_Answered):
    """The table. A card that was not seen is null."""

    round: int
    dealer: str | None
    turn: str | None
    has_drawn: bool
    out: str | None
    over: bool
    hands: dict[str, HandNow]
    pile: list[str | None] = Field(description="The discards, the top one last.")
    live: bool = Field(description="Whether the top discard may be picked up.")
    stock: int | None
    melds: list[MeldNow]

    @classmethod
    def of(cls, table: Snapshot) -> Self:
        hands = {
            name: HandNow.model_validate(hand, from_attributes=True) for name, hand in table.hands.items()
        }
        melds = [
            MeldNow(
                owner=meld.owner,
                number=meld.number,
                kind=meld.kind,
                cards=_cards(meld.cards),
                stands_for=_cards(meld.stands_for),
            )
            for meld in table.melds
        ]
        own = {"round": table.rules.number, "hands": hands, "pile": _cards(table.pile), "melds": melds}
        return cls(**own, **{key: getattr(table, key) for key in cls.model_fields if key not in own})


class RefereeAnswer(_Answered):
    """The answer to one line. It has only the keys that apply."""

    ok: bool = Field(description="False for a bad line, and for a move that is not legal.")
    id: RequestId = None
    error: str | None = Field(None, description="Why the line was not understood. Nothing has changed.")
    faults: list[Diagnostic] | None = Field(None, description="What is wrong with the move.")
    moves: list[str] | None = Field(None, description="The legal moves in the notation.")
    events: SkipValidation[list[_Entry] | None] = Field(None, description="The same moves as events.")
    table: TableNow | None = None
    report: GameReport | None = None
    log: str | None = None


def protocol_schema() -> dict[str, Any]:
    return schema_of(AnyRequest | RefereeAnswer, "upcard referee, version 1", "validation")
