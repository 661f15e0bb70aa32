"""The rules as they stand in one round."""

from dataclasses import dataclass
from functools import lru_cache

from notation.cards import ACE, HIGH_ACE, JOKER, KING, Card, Rank
from notation.words import listed, rank_plural
from replay.rules.ruleset import Contract, GoingOut, Rules, in_round

TIEBREAK_DEAL = 6


@dataclass(frozen=True, slots=True, eq=False)
class RoundRules:
    """Made once for each round of each set of rules, so that it hashes by identity and can key caches."""

    game: Rules
    number: int
    deal: int
    wild_ranks: frozenset[int]
    wilds: frozenset[Card]
    lowest: int
    highest: int
    """The ends that a run can reach. A high ace is 14."""
    cost: dict[Card | Rank, int]
    contract: Contract
    """Empty in a game without contracts."""
    going_out: GoingOut
    buys: int | None
    out_bonus: int

    @property
    def melds_may_be_longer(self) -> bool:
        """Than the contract says."""
        return self.game.meld_size == "at-least" or self.going_out == "all-at-once"

    @property
    def wilds_in_words(self) -> str:
        """`3s and jokers`; empty if nothing is wild."""
        return listed([*map(rank_plural, sorted(self.wild_ranks)), *(["jokers"] if self.game.jokers else [])])


@lru_cache(maxsize=1024)
def round_rules(rules: Rules, number: int) -> RoundRules:
    """The rules of a round, counted from 1. Without contracts, the round after the last is the tiebreak."""
    is_tiebreak = not rules.has_contracts and number > rules.rounds
    deal = TIEBREAK_DEAL if is_tiebreak else in_round(rules.deal, number)
    wild_ranks = frozenset(rules.wild_ranks if rules.has_contracts else (*rules.wild_ranks, deal))
    by_rank, wild = rules.points
    everything: list[Card | Rank] = [*Card, *Rank]
    has_aces = rules.lowest_rank == ACE
    return RoundRules(
        game=rules,
        number=number,
        deal=deal,
        wild_ranks=wild_ranks,
        wilds=frozenset(card for card in Card if card is JOKER or card.rank in wild_ranks),
        lowest=ACE + 1 if has_aces and rules.ace == "high" else rules.lowest_rank,
        highest=HIGH_ACE if has_aces and rules.ace != "low" else KING,
        cost={c: wild if wild is not None and c.rank in wild_ranks else by_rank[c.rank] for c in everything},
        contract=in_round(rules.contracts, number) if rules.has_contracts else (),
        going_out=in_round(rules.going_out, number),
        buys=in_round(rules.buys, number),
        out_bonus=0 if is_tiebreak else in_round(rules.out_bonus, number),
    )


def varied(rules: RoundRules, **options: object) -> RoundRules:
    """The same round with other values of some options, which must not be those of the pack."""
    return round_rules(rules.game.model_copy(update=options), rules.number)
