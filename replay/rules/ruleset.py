"""The values of all options for one game at one table."""

from functools import cached_property
from typing import Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict

from notation.cards import JOKER, KING, Card, card_of

T = TypeVar("T")

Family = Literal["crowns", "contract"]
GoingOut = Literal["no-discard", "discard", "either", "keep-last", "all-at-once"]
Kind = Literal["set", "run"]


class Need(NamedTuple):
    """One meld of a contract."""

    kind: Kind
    size: int

    def __str__(self) -> str:
        return f"{self.kind[0].upper()}{self.size}"


Contract = tuple[Need, ...]


class Points(NamedTuple):
    """What cards cost."""

    by_rank: tuple[int, ...] = (0,) * 14
    """The joker's cost, then each rank's from the ace up."""
    wild: int | None = None
    """The cost of a card of a wild rank; `None` for its own value."""


class Rules(BaseModel):
    """A preset with house rules applied. The defaults serve options that a preset does not name."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    title: str
    family: Family
    set_word: str
    suits: str
    lowest_rank: int

    player_range: tuple[int, int]
    decks: int
    jokers: int
    deal: tuple[int, ...]
    first_turn: Literal["left", "dealer"]
    wild_ranks: tuple[int, ...]
    wild_limit: Literal["none", "half", "minority"] | int
    ace: Literal["low", "high", "either"] = "low"
    points: Points
    contracts: tuple[Contract, ...] = ()
    meld_size: Literal["exact", "at-least"] = "at-least"
    lay_down: Literal["contract", "one-meld"] = "contract"
    lay_off: Literal["never", "next-turn", "same-turn", "last-turn"]
    wild_swap: Literal["never", "runs", "any"] = "never"
    swap_when: Literal["always", "down", "not-down"] = "always"
    going_out: tuple[GoingOut, ...] = ("discard",)
    buys: tuple[int | None, ...] = (0,)
    """`None` is unlimited."""
    buy_penalty: int = 0
    buy_when_down: bool = False
    buy_own_discard: bool = False
    take_when_down: bool = True
    under_card: Literal["dead", "live"] = "live"
    out_bonus: tuple[int, ...] = (0,)
    blind_bonus: int = 0
    round_order: Literal["fixed", "any"] = "fixed"
    run_gap: int | None = None
    same_rank_sets: bool = True
    buy_priority: Literal["nearest", "first-call"] = "nearest"

    @property
    def has_contracts(self) -> bool:
        return self.family == "contract"

    @property
    def rounds(self) -> int:
        return len(self.contracts or self.deal)

    @property
    def ranks(self) -> range:
        return range(self.lowest_rank, KING + 1)

    @cached_property
    def pack(self) -> dict[Card, int]:
        """How many copies the pack holds of each card that it has."""
        pack = {card_of(rank, suit): self.decks for suit in self.suits for rank in self.ranks}
        return pack | ({JOKER: self.jokers} if self.jokers else {})

    @property
    def pack_size(self) -> int:
        return len(self.suits) * len(self.ranks) * self.decks + self.jokers


def in_round(values: tuple[T, ...], number: int) -> T:
    """A list option's value in a round. A short list repeats its last value."""
    return values[min(number, len(values)) - 1]
