"""What a host can send to a session. Each passes through JSON as an object with a `do`."""

from functools import cache
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from notation.cards import Card, Rank
from notation.diagnostics import UpcardError

GivenPoints = Annotated[int, Field(gt=-1_000_000, lt=1_000_000)]
PlayerName = Annotated[str, Field(min_length=1, max_length=1000)]


def _unreadable(what: str, error: ValidationError) -> UpcardError:
    first = error.errors()[0]
    return UpcardError(
        ": ".join(filter(None, [f"this is not {what}", ".".join(map(str, first["loc"])), first["msg"]]))
    )


class Wire(BaseModel):
    """The base of all that passes between a session and its host."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    def from_saved(cls, text: str) -> Self:
        """Raises `UpcardError`."""
        try:
            return cls.model_validate_json(text)
        except ValidationError as error:
            raise _unreadable("what a session saved", error) from None


class Choose(Wire):
    """One of the question's choices, by its `id`."""

    do: Literal["choose"] = "choose"
    choice: str


class Say(Wire):
    """Typed or pasted text."""

    do: Literal["say"] = "say"
    text: str


class GiveCards(Wire):
    """Cards that were picked: those left in a hand, a discard, or a meld to ask about."""

    do: Literal["cards"] = "cards"
    cards: tuple[Card | Rank, ...]


class GiveScore(Wire):
    do: Literal["score"] = "score"
    points: GivenPoints


class ChangeScore(Wire):
    """Another score, or other cards left, for a round that is written already."""

    do: Literal["change"] = "change"
    round: int
    player: PlayerName
    to: GivenPoints | tuple[Card | Rank, ...]


class Rename(Wire):
    do: Literal["rename"] = "rename"
    player: PlayerName
    name: PlayerName


class Reseat(Wire):
    """All the players, clockwise."""

    do: Literal["reseat"] = "reseat"
    players: tuple[PlayerName, ...]


class CountBuys(Wire):
    """How often a player has bought in this round."""

    do: Literal["buys"] = "buys"
    player: PlayerName
    count: Annotated[int, Field(ge=0, lt=1000)]


class PlayOn(Wire):
    """Lays cards off on one of a player's melds."""

    do: Literal["lay-off"] = "lay-off"
    cards: Annotated[tuple[Card, ...], Field(min_length=1, max_length=100)]
    player: PlayerName
    meld: Annotated[int, Field(ge=1, lt=1000)]


class Undo(Wire):
    do: Literal["undo"] = "undo"


class Next(Wire):
    """Goes on: one move of a bot, the next page, or the next round."""

    do: Literal["next"] = "next"


class ListGames(Wire):
    """Shows these of a file's games to choose from, counted from 1. Only they are read."""

    do: Literal["list"] = "list"
    first: Annotated[int, Field(ge=1)]
    count: Annotated[int, Field(ge=1)]


class Reload(Wire):
    """The saved text was changed from outside, and is now this."""

    do: Literal["reload"] = "reload"
    text: str


class Quit(Wire):
    do: Literal["quit"] = "quit"


Command = (
    Choose | Say | GiveCards | GiveScore | ChangeScore | Rename | Reseat | CountBuys
    | PlayOn | Undo | Next | ListGames | Reload | Quit
)  # fmt: skip

STOP_WORDS = ("quit", "exit", "stop")
"""Not `q`, which at a card table is a queen."""


@cache
def _reader() -> TypeAdapter[Command]:
    return TypeAdapter(Annotated[Command, Field(discriminator="do")])


def read_command(text: str) -> Command:
    """A command from its JSON. Raises `UpcardError`."""
    try:
        return _reader().validate_json(text)
    except ValidationError as error:
        raise _unreadable("a command", error) from None
