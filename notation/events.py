"""What a line of a log can say.

Events are frozen and know neither their player nor their place, so one `draws 5d` serves every line
that says it. `notation.log.Line` adds the rest.
"""

from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from notation.cards import Card, Held, Laid, physical
from notation.words import rank_plural

SomeCards = Annotated[tuple[Held, ...], Field(min_length=1)]
Count = Annotated[int, Field(ge=0)]
Start = Literal["highest", "lowest", "average"]
"""Which of the other players' totals a newcomer starts with."""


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
    cards: tuple[tuple[str, Held], ...]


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
        if [self.number is not None, self.wild is not None, self.tiebreak].count(True) != 1:
            raise ValueError("a round has a number or a wild rank, or is the tiebreak")
        return self

    @property
    def name(self) -> int | str:
        """`3`, `7s` or `tiebreak`"""
        return "tiebreak" if self.tiebreak else rank_plural(self.wild) if self.wild else self.number or 0


class Dealer(Event):
    """`dealer Cat`"""

    type: Literal["dealer"] = "dealer"
    name: str


class Upcard(Event):
    """`upcard 7s`"""

    type: Literal["upcard"] = "upcard"
    card: Held


class Reshuffle(Event):
    """`reshuffle`"""

    type: Literal["reshuffle"] = "reshuffle"


class Stalemate(Event):
    """`stalemate`"""

    type: Literal["stalemate"] = "stalemate"


class Misdeal(Event):
    """`misdeal`"""

    type: Literal["misdeal"] = "misdeal"


class BuyCounts(Event):
    """`buys: Ann 2, Ben 0`"""

    type: Literal["buys"] = "buys"
    counts: tuple[tuple[str, Count], ...]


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
    cards: SomeCards


class Draw(Action):
    """`draws 5d`. More than one card is illegal, but can be written."""

    type: Literal["draw"] = "draw"
    cards: SomeCards = (None,)


class Penalty(Action):
    """`draws 4s 9c as a penalty`"""

    type: Literal["penalty"] = "penalty"
    cards: SomeCards = (None,)


class Take(Action):
    """`takes 9d`"""

    type: Literal["take"] = "take"
    cards: SomeCards = (None,)


class Discard(Action):
    """`discards 9d`"""

    type: Literal["discard"] = "discard"
    cards: SomeCards = (None,)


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
    card: Held
    wild: Held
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
    card: Held = None
    penalty: SomeCards | None = None


class GoDown(Action):
    """`goes down`: the contract is laid, and its cards are not recorded."""

    type: Literal["go-down"] = "go-down"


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
    """`joins with 39` or `joins with the highest score`"""

    type: Literal["join"] = "join"
    points: int | None = None
    start: Start | None = None


class SitOut(Action):
    """`sits out`"""

    type: Literal["sit-out"] = "sit-out"


class Leave(Action):
    """`leaves`"""

    type: Literal["leave"] = "leave"


RoundEvent = (
    RoundStart | Dealer | Upcard | Reshuffle | Stalemate | Misdeal | BuyCounts | Scores | Totals | Winner
    | Note | Deal | Draw | Penalty | Take | Discard | Meld | LayOff | Swap | Ask | Pass | Buy | GoDown | GoOut
    | Show | Hold | TakeBack | Adjust | Join | SitOut | Leave
)  # fmt: skip
"""Any event of a round. A type checker tells them apart by their `type`."""


def cards_played(event: Event) -> list[Held]:
    """The cards that an event takes out of its player's hand."""
    if isinstance(event, Meld):
        return [physical(card) for meld in event.melds for card in meld]
    if isinstance(event, Discard | LayOff):
        return [physical(card) for card in event.cards]
    return [event.card] if isinstance(event, Swap) else []


def hides_a_card(event: Event) -> bool:
    """Whether an event plays a card, or wins a wild, that it does not name in full."""
    cards = [*cards_played(event), *([event.wild] if isinstance(event, Swap) else [])]
    return isinstance(event, GoDown) or not all(isinstance(card, Card) for card in cards)
