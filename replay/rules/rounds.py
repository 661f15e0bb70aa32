"""The rules as they stand in one round."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from notation import message as m
from notation.cards import ACE, HIGH_ACE, JOKER, KING, Card, Held, Rank, by_rank
from notation.message import Message
from replay.rules.ruleset import Contract, GoingOut, MeldSize, Rules, as_a_list, in_round

TIEBREAK_DEAL = 6
_ENDS = {"low": (ACE, KING), "high": (2, HIGH_ACE), "either": (ACE, HIGH_ACE), "wrap": (ACE, 2 * KING - 1)}


@dataclass(frozen=True, slots=True, eq=False)
class RoundRules:
    """Made once for each round of each set of rules, so that it hashes by identity and can key caches."""

    game: Rules
    number: int
    deal: int
    wild_ranks: frozenset[int]
    wilds: frozenset[Card]
    wilds_go_anywhere: bool
    """Whether no rule limits the wilds of a meld."""
    lowest: int
    highest: int
    """The ends that a run can reach. A high ace is 14, and a run that wraps counts on from there."""
    cost: dict[Card | Rank, int]
    contract: Contract
    """Empty where nobody goes down."""
    meld_size: MeldSize
    going_out: GoingOut
    buys: int | None
    out_bonus: int
    ends_with_the_stock: bool
    must_discard_last: bool
    """Whether a card must be kept, to go out with as the discard."""
    discard_wins: bool
    """Whether a player who discards their last card is out."""
    keeps_last_card: bool
    """Whether a turn ends without a discard when one card is left."""
    all_at_once: bool
    """Whether the contract must take every card of the hand."""
    one_meld_a_turn: bool
    lays_off_at_once: bool
    """Whether laying off may start in the turn of going down."""
    melds_may_be_longer: bool
    """Whether a meld may be laid with more cards than the contract says."""
    discard_wild: bool

    @property
    def is_tiebreak(self) -> bool:
        return self.game.tiebreak and self.number > self.game.rounds

    @property
    def longest_run(self) -> int:
        return min(self.highest - self.lowest + 1, HIGH_ACE)

    def lows(self, size: int) -> range:
        """Where a run of this size can start. Only one from ace to ace holds a card twice."""
        last = KING if size <= KING else ACE if size == HIGH_ACE else 0
        return range(self.lowest, min(self.highest - size + 1, last) + 1)

    def is_wild(self, card: Held) -> bool:
        """For a card that may be half seen. One that is wholly seen is wild if it is in `wilds`."""
        return card is not None and (card is JOKER or card.rank in self.wild_ranks)

    @property
    def most_buys(self) -> int | None:
        """For one player in this round, by either limit."""
        return min((limit for limit in (self.buys, self.game.buys_a_game) if limit is not None), default=None)

    @property
    def wilds_named(self) -> Message:
        """`3s and jokers`; empty if nothing is wild."""
        return m.listed([*map(m.rank, sorted(self.wild_ranks)), *(["jokers"] if self.game.jokers else [])])

    @property
    def wilds_in_words(self) -> str:
        return str(self.wilds_named)


def _ends_of_runs(rules: Rules) -> tuple[int, int]:
    lowest, highest = rules.run_ranks or _ENDS[rules.ace]
    return max(lowest, rules.lowest_rank), highest if rules.lowest_rank == ACE else min(highest, KING)


@lru_cache(maxsize=1024)
def round_rules(rules: Rules, number: int) -> RoundRules:
    """The rules of a round, counted from 1. Where there is one, the round after the last is the tiebreak."""
    is_tiebreak = rules.tiebreak and number > rules.rounds
    deal = TIEBREAK_DEAL if is_tiebreak else in_round(rules.deal, number)
    wild_ranks = frozenset((*rules.wild_ranks, deal) if rules.deal_sets_wild else rules.wild_ranks)
    prices, wild = rules.points
    everything: list[Card | Rank] = [*Card, *Rank]
    lowest, highest = _ends_of_runs(rules)
    going_out = in_round(rules.going_out, number)
    meld_size: MeldSize = in_round(as_a_list(rules.meld_size), number)
    return RoundRules(
        game=rules,
        number=number,
        deal=deal,
        wild_ranks=wild_ranks,
        wilds=frozenset(card for card in Card if card is JOKER or card.rank in wild_ranks),
        wilds_go_anywhere=rules.wild_limit == "none" and rules.wilds_in == "any" and rules.wilds_touch,
        lowest=lowest,
        highest=highest,
        cost={c: wild if wild is not None and c.rank in wild_ranks else prices[c.rank] for c in everything},
        contract=in_round(rules.contracts, number) if rules.goes_down else (),
        meld_size=meld_size,
        going_out=going_out,
        buys=in_round(rules.buys, number),
        out_bonus=0 if is_tiebreak else in_round(rules.out_bonus, number),
        ends_with_the_stock=rules.empty_stock == "ends",
        must_discard_last=going_out == "discard",
        discard_wins=going_out in ("discard", "either"),
        keeps_last_card=going_out == "keep-last",
        all_at_once=going_out == "all-at-once",
        one_meld_a_turn=rules.lay_down == "one-meld",
        lays_off_at_once=rules.lay_off == "same-turn",
        melds_may_be_longer=meld_size == "at-least" or going_out == "all-at-once",
        discard_wild=rules.discard_wild,
    )


@lru_cache(maxsize=256)
def for_melds(rules: RoundRules) -> RoundRules:
    """Rounds with the same wilds have the same melds. They go by the first of them, and so share caches."""
    return rules if rules.game.deal_sets_wild else round_rules(rules.game, 1)


@lru_cache(maxsize=256)
def varied(rules: RoundRules, **options: object) -> RoundRules:
    """A round's rules with other values of some options, which must not be those of the pack."""
    return round_rules(rules.game.model_copy(update=options), rules.number)


def as_held(cards: Iterable[Card], rules: RoundRules) -> list[Card]:
    """A hand in the order in which it is shown: by rank and then by suit, with the wilds last."""
    return sorted(by_rank(cards), key=rules.wilds.__contains__)
