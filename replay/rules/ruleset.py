"""The values of all options for one game at one table."""

from functools import cached_property
from typing import Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict

from notation.cards import JOKER, KING, Card, card_of

T = TypeVar("T")

GoingOut = Literal["no-discard", "discard", "either", "keep-last", "all-at-once"]
MeldSize = Literal["exact", "at-least"]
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


class FixedRules(BaseModel):
    """What a preset settles, and no house rule can change. A check asks for one of these by its name."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    name: str
    title: str
    family: str
    """The folder of `replay/families` that the game comes from. Only `presets.py` reads it."""
    set_word: str
    suits: str
    lowest_rank: int

    deal_sets_wild: bool = False
    """`deal` lists every round, and the number of cards dealt is that round's wild rank."""
    cut_for_deal: bool = False
    """The first dealer is found by a cut."""
    goes_down: bool = False
    """A player melds the round's contract, is then down, and only then plays on other melds."""
    holds_melds: bool = False
    """Melds stay in the hand until its last turn, so a hand keeps the size of its deal."""
    buying: bool = False
    """A discard can be had out of turn."""
    stalemates: bool = False
    """The table may give a round up."""
    tiebreak: bool = False
    """Tied leaders may play one more round."""


class Rules(FixedRules):
    """A preset with house rules applied. The defaults serve options that a preset does not name."""

    player_range: tuple[int, int]
    decks: int
    jokers: int
    deal: tuple[int, ...]
    first_turn: Literal["left", "dealer", "any"]
    wild_ranks: tuple[int, ...]
    wild_limit: Literal["none", "half", "minority"] | int
    ace: Literal["low", "high", "either", "wrap"] = "low"
    points: Points
    contracts: tuple[Contract, ...] = ()
    meld_size: MeldSize | tuple[MeldSize, ...] = "at-least"
    """A list only where the rounds differ."""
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
    upcard: bool = True
    wilds_in: Literal["any", "sets", "runs"] = "any"
    wilds_touch: bool = True
    run_ranks: tuple[int, int] | None = None
    """The lowest and the highest, where a high ace is 14. `None` leaves them to `ace`."""
    spare_card: Literal["may-stay", "must-go"] = "may-stay"
    more_melds: bool = False
    swapped_wild: Literal["keep", "at-once"] = "keep"
    discard_wild: bool = True
    empty_stock: Literal["reshuffle", "ends"] = "reshuffle"
    last_turn: bool = False
    buys_a_game: int | None = None
    scoring: Literal["as-laid", "best"] = "as-laid"
    cut_bonus: int = 0

    @property
    def has_contracts(self) -> bool:
        """For programs that read `Game.rules`. upcard itself asks for the rule that it needs."""
        return self.goes_down

    @property
    def rounds(self) -> int:
        return len(self.deal if self.deal_sets_wild else self.contracts)

    @property
    def runs_wrap(self) -> bool:
        return self.ace == "wrap" and self.run_ranks is None

    @property
    def melds_may_clash(self) -> bool:
        """Whether one meld of a contract can rule another out."""
        return self.run_gap is not None or not self.same_rank_sets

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


def as_a_list(value: T | tuple[T, ...]) -> tuple[T, ...]:
    return value if isinstance(value, tuple) else (value,)
