"""What a line of a log can say.

Events are frozen and know neither their player nor their place, so one `draws 5d` serves every line
that says it. `notation.log.Line` adds the rest.
"""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from notation.cards import Card, Held, Laid

Cards = Annotated[tuple[Card | None, ...], Field(min_length=1)]
Count = Annotated[int, Field(ge=0)]


class Event(BaseModel):
    """The base of all events."""

    # Validators are built on first use, which keeps the events that a log never says out of start-up.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


# ---- The header


class GameName(Event):
    """`game: five-crowns`"""

    type: Literal["game"] = "game"
    name: str


class Players(Event):
    """`players: Ann, Ben`"""

    type: Literal["players"] = "players"
    names: tuple[str, ...]


class HouseRule(Event):
    """`rule buys: 2`. The value is plain text until the rules read it."""

    type: Literal["rule"] = "rule"
    name: str
    value: str


class Cut(Event):
    """`cut: Ann 2c, Ben 9h`"""

    type: Literal["cut"] = "cut"
    cards: tuple[tuple[str, Card | None], ...]


class Tag(Event):
    """`place: The lake house`"""

    type: Literal["tag"] = "tag"
    key: str
    value: str


# ---- Lines of a round that belong to no player


class RoundStart(Event):
    """`round 3`, `round 7s` or `round tiebreak`"""

    type: Literal["round"] = "round"
    number: Count | None = None
    wild: Annotated[int, Field(ge=1, le=13)] | None = None
    tiebreak: bool = False

    @model_validator(mode="after")
    def _has_one_name(self) -> Self:
        if (self.number is not None) + (self.wild is not None) + self.tiebreak != 1:
            raise ValueError("a round has a number or a wild rank, or is the tiebreak")
        return self


class Dealer(Event):
    """`dealer Cat`"""

    type: Literal["dealer"] = "dealer"
    name: str


class Upcard(Event):
    """`upcard 7s`"""

    type: Literal["upcard"] = "upcard"
    card: Card | None


class Reshuffle(Event):
    """`reshuffle`"""

    type: Literal["reshuffle"] = "reshuffle"


class Stalemate(Event):
    """`stalemate`"""

    type: Literal["stalemate"] = "stalemate"


class Misdeal(Event):
    """`misdeal`"""

    type: Literal["misdeal"] = "misdeal"


class Scores(Event):
    """`scores: Ann 0, Ben 12`"""

    type: Literal["scores"] = "scores"
    points: tuple[tuple[str, int], ...]


class Totals(Event):
    """`totals: Ann 40, Ben 12`"""

    type: Literal["totals"] = "totals"
    points: tuple[tuple[str, int], ...]


class Winner(Event):
    """`winner: Ann`"""

    type: Literal["winner"] = "winner"
    names: tuple[str, ...]


class Note(Event):
    """`note: the dog ate a card`"""

    type: Literal["note"] = "note"
    text: str


# ---- What a player does


class Action(Event):
    """The base of the events that follow a player's name."""


class Deal(Action):
    """`is dealt 5h 5c ?`"""

    type: Literal["deal"] = "deal"
    cards: Cards


class Draw(Action):
    """`draws 5d`. More than one card is illegal, but can be written."""

    type: Literal["draw"] = "draw"
    cards: Cards = (None,)


class Penalty(Action):
    """`draws 4s 9c as a penalty`"""

    type: Literal["penalty"] = "penalty"
    cards: Cards = (None,)


class Take(Action):
    """`takes 9d`"""

    type: Literal["take"] = "take"
    cards: Cards = (None,)


class Discard(Action):
    """`discards 9d`"""

    type: Literal["discard"] = "discard"
    cards: Cards = (None,)


class Meld(Action):
    """`melds [5h 5c 5d] [7s 8s JK]`"""

    type: Literal["meld"] = "meld"
    melds: Annotated[tuple[tuple[Laid, ...], ...], Field(min_length=1)]


class LayOff(Action):
    """`lays off 8h 9h on Ann's meld 2`"""

    type: Literal["lay-off"] = "lay-off"
    cards: Annotated[tuple[Laid, ...], Field(min_length=1)]
    on: str | None = None
    meld: Count | None = None


class Swap(Action):
    """`swaps 8h for JK on Ann's meld 2`"""

    type: Literal["swap"] = "swap"
    card: Card | None
    wild: Card | None
    on: str | None = None
    meld: Count | None = None


class Ask(Action):
    """`asks`"""

    type: Literal["ask"] = "ask"


class Pass(Action):
    """`passes`"""

    type: Literal["pass"] = "pass"


class Buy(Action):
    """`buys 9d, draws 4s`. `penalty` is `None` where the penalty cards are not listed."""

    type: Literal["buy"] = "buy"
    card: Card | None = None
    penalty: Cards | None = None


class GoOut(Action):
    """`goes out`"""

    type: Literal["go-out"] = "go-out"


class Show(Action):
    """`shows Qh Qd 4c`"""

    type: Literal["show"] = "show"
    cards: tuple[Held, ...]


class Hold(Action):
    """`holds 5h 5c 9d`"""

    type: Literal["hold"] = "hold"
    cards: tuple[Held, ...]


class TakeBack(Action):
    """`takes it back`"""

    type: Literal["take-back"] = "take-back"


class Adjust(Action):
    """`gets -25`"""

    type: Literal["adjust"] = "adjust"
    points: int


class Join(Action):
    """`joins with 39`"""

    type: Literal["join"] = "join"
    points: int | None = None


class SitOut(Action):
    """`sits out`"""

    type: Literal["sit-out"] = "sit-out"


class Leave(Action):
    """`leaves`"""

    type: Literal["leave"] = "leave"
