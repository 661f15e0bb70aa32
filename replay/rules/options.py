"""Every option that a `rule` line can set."""

from typing import NamedTuple

from notation.cards import ACE
from replay.rules import values as v
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Family, Rules, in_round
from replay.rules.values import Values, choice, each_round, number

MOST_DECKS = 16
LARGEST_DEAL = 40


class Option(NamedTuple):
    """An option, with its values in each family of game where it has a meaning."""

    name: str
    about: str
    crowns: Values | None
    contract: Values | None

    @property
    def field(self) -> str:
        """Its field in `Rules`."""
        return self.name.replace("-", "_")

    def values(self, family: Family, lowest_rank: int) -> Values | None:
        if self.name == "ace" and lowest_rank != ACE:
            return None
        return self.crowns if family == "crowns" else self.contract

    def written(self, rules: Rules) -> str | None:
        """Its value as a `rule` line would give it, or `None` if it has no meaning in this game."""
        values = self.values(rules.family, rules.lowest_rank)
        return values.write(getattr(rules, self.field)) if values else None


def _everywhere(name: str, about: str, values: Values) -> Option:
    return Option(name, about, values, values)


def _with_contracts(name: str, about: str, values: Values) -> Option:
    return Option(name, about, None, values)


_EVERY_DEAL = each_round(number(3, 13))._replace(write=lambda deal: " ".join(map(str, deal)))

OPTIONS = {
    option.name: option
    for option in (
        _everywhere("player-range", "How many may play.", v.PLAYER_RANGE),
        _everywhere("decks", "Decks in the pack.", number(1, MOST_DECKS)),
        _everywhere("jokers", "Jokers in the whole pack.", number(0, 100)),
        Option(
            "deal",
            "Cards dealt to each player. Without contracts it lists every round, and sets its wild rank.",
            _EVERY_DEAL,
            each_round(number(1, LARGEST_DEAL)),
        ),
        _everywhere("first-turn", "Who starts: the dealer's left, or the dealer.", choice("left", "dealer")),
        _everywhere("wild-ranks", "Ranks that are always wild.", v.RANKS),
        _everywhere(
            "wild-limit",
            "Wilds in a meld when it is laid. `half`: no more than naturals. `minority`: fewer.",
            number(0, 100, none="none", half="half", minority="minority"),
        ),
        _everywhere(
            "ace", "Where the ace stands in a run. A run never wraps.", choice("low", "high", "either")
        ),
        _everywhere("points", "What cards left in hand cost. Changes only the cards named.", v.POINTS),
        _with_contracts("contracts", "What must be melded in each round. Sets the rounds.", v.CONTRACTS),
        _with_contracts(
            "meld-size", "Whether melds may be longer than the contract.", choice("exact", "at-least")
        ),
        _with_contracts(
            "lay-down",
            "The whole contract at once, or one meld of it a turn.",
            choice("contract", "one-meld"),
        ),
        Option(
            "lay-off",
            "When cards may be added to melds on the table.",
            choice("never", "last-turn"),
            choice("never", "next-turn", "same-turn"),
        ),
        _with_contracts(
            "wild-swap",
            "Where a wild may be swapped for the card it stands for.",
            choice("never", "runs", "any"),
        ),
        _with_contracts("swap-when", "Who may swap.", choice("always", "down", "not-down")),
        _with_contracts(
            "going-out",
            "How the last card is played. `keep-last`: it is never discarded, and that turn just ends. "
            "`all-at-once`: the contract, in melds of any greater length, is the whole hand.",
            each_round(choice("no-discard", "discard", "either", "keep-last", "all-at-once")),
        ),
        _with_contracts(
            "buys", "Buys for each player in a round.", each_round(number(0, 1000, unlimited=None))
        ),
        _with_contracts("buy-penalty", "Cards drawn with a buy.", number(0, 20)),
        _with_contracts("buy-when-down", "Whether a player who is down may buy.", v.YES_NO),
        _with_contracts("buy-own-discard", "Whether a player may buy their own discard.", v.YES_NO),
        _with_contracts("take-when-down", "Whether a player who is down may take the discard.", v.YES_NO),
        _with_contracts("under-card", "The card that a buy uncovers.", choice("dead", "live")),
        _everywhere(
            "out-bonus",
            "Points taken off the score of the player who goes out first.",
            each_round(number(0, v.MOST_POINTS)),
        ),
        _with_contracts(
            "blind-bonus",
            "Points taken off for going out in the turn of laying the contract.",
            number(0, v.MOST_POINTS),
        ),
        _everywhere("round-order", "Rounds in order, or each once in any order.", choice("fixed", "any")),
        _with_contracts(
            "run-gap",
            "The fewest cards between two runs of one suit in a contract.",
            number(0, 13, none=None),
        ),
        _with_contracts("same-rank-sets", "Whether a contract may hold two sets of one rank.", v.YES_NO),
        _with_contracts(
            "buy-priority", "Who gets a discard that several ask for.", choice("nearest", "first-call")
        ),
    )
}


def with_round(option: Option, rules: RoundRules, value: object) -> tuple[str, str] | None:
    """A list option's name and text with one round's value changed, if the option can have that value.

    Where every round has the same value, they all change: that is how house rules usually go.
    """
    old = getattr(rules.game, option.field)
    new = [in_round(old, number) for number in range(1, max(rules.game.rounds, rules.number) + 1)]
    new[rules.number - 1] = value
    if (values := option.values(rules.game.family, rules.game.lowest_rank)) is None:
        return None
    text = values.write((value,) if len(set(old)) == 1 else tuple(new))
    try:
        values.read(text)
    except ValueError:
        return None
    return option.name, text
