"""What spoken words leave open until the rules are known: `three 9s and a joker`, `on Ben's run`."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from lark import Token

from notation.cards import ACE, Held, Laid, LaidCards
from notation.events import Event
from notation.text.grammar import columns

Columns = tuple[int, int]
Bond = Literal["none", "with", "brackets"]
MeldKind = Literal["set", "run"]


class Circumstances(NamedTuple):
    """As much of the rules and the log as it takes to tell which cards some words name."""

    lowest_rank: int = ACE
    wild: Held = None
    """The card that `a wild` is, where it can be only one."""
    is_among_speech: bool = False
    """Whether other lines of the game are in the words of the table."""


class SaidCard(NamedTuple):
    card: Laid
    columns: Columns


class MeldPiece(NamedTuple):
    """Cards that were said in one breath: `three 9s`, `7 8 9 of hearts`, `a joker`."""

    cards: LaidCards
    bond: Bond = "none"
    """`with` joins it to the piece before. In brackets it is a whole meld."""
    kind: MeldKind | None = None
    """Given only if not all its cards are: `a run` has none, and `a set of kings` the two that it must."""
    size: int | None = None
    """The 4 of `a run of 4`."""


class Aim(NamedTuple):
    """A meld on the table as it was described: `run`, `kings`, `run of hearts`."""

    kind: MeldKind | None = None
    rank: int | None = None
    suit: str | None = None


class Doubt(NamedTuple):
    """Words that can be read in two ways."""

    message: str
    """Which way was taken."""
    help: str
    """How to say the other."""
    columns: Columns


class EventWording(NamedTuple):
    """An event as far as its words alone tell, and what they leave open."""

    event: Event
    tokens: Sequence[Token]
    said: Sequence[SaidCard] = ()
    pieces: Sequence[MeldPiece] = ()
    """Of melds that are not all in brackets."""
    aim: Aim | None = None
    otherwise: Event | None = None
    """What the words mean at another moment of the round: `played` may lay off, and `had` may hold."""
    doubt: Doubt | None = None
    remark: str = ""
    """What a heading says about its round."""

    @property
    def columns(self) -> Columns:
        return columns(self.tokens[0], self.tokens[-1])
