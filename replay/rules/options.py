"""Every option that a `rule` line can set."""

from collections.abc import Callable
from typing import NamedTuple

from notation.cards import ACE
from replay.rules import values as v
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import FixedRules, Rules, as_a_list, in_round
from replay.rules.values import Values, choice, each_round, number

MOST_DECKS = 16
LARGEST_DEAL = 40


class Option(NamedTuple):
    name: str
    about: str
    values: Callable[[FixedRules], Values | None]
    """Its values in a game; `None` where it has no meaning."""

    @property
    def field(self) -> str:
        """Its field in `Rules`."""
        return self.name.replace("-", "_")

    def written(self, rules: Rules) -> str | None:
        """Its value as a `rule` line would give it, or `None` if it has no meaning in this game."""
        values = self.values(rules)
        return values.write(getattr(rules, self.field)) if values else None


def _everywhere(name: str, about: str, values: Values) -> Option:
    return Option(name, about, lambda _: values)


def _of_going_down(name: str, about: str, values: Values) -> Option:
    return Option(name, about, lambda game: values if game.goes_down else None)


def _of_early_melds(name: str, about: str, values: Values) -> Option:
    return Option(name, about, lambda game: None if game.holds_melds else values)


def _of_held_melds(name: str, about: str, values: Values) -> Option:
    return Option(name, about, lambda game: values if game.holds_melds else None)


def _of_buying(name: str, about: str, values: Values) -> Option:
    return Option(name, about, lambda game: values if game.buying else None)


_EVERY_DEAL = each_round(number(3, 13))._replace(write=lambda deal: " ".join(map(str, deal)))
_ANY_DEAL = each_round(number(1, LARGEST_DEAL))
_ACES = choice("low", "high", "either", "wrap")
_LATE_LAY_OFFS, _LAY_OFFS = choice("never", "last-turn"), choice("never", "next-turn", "same-turn")
_HELD_WAYS_OUT = each_round(choice("discard", "either"))
_WAYS_OUT = each_round(choice("no-discard", "discard", "either", "keep-last", "all-at-once"))

OPTIONS = {
    option.name: option
    for option in (
        _everywhere("player-range", "How many may play.", v.PLAYER_RANGE),
        _everywhere("decks", "Decks in the pack.", number(1, MOST_DECKS)),
        _everywhere("jokers", "Jokers in the whole pack.", number(0, 100)),
        Option(
            "deal",
            "Cards dealt to each player. Without contracts it lists every round, and sets its wild rank.",
            lambda game: _EVERY_DEAL if game.deal_sets_wild else _ANY_DEAL,
        ),
        _everywhere(
            "first-turn",
            "Who starts: the dealer's left, the dealer, or anybody.",
            choice("left", "dealer", "any"),
        ),
        _everywhere("upcard", "Whether a card is turned up to start the discard pile.", v.YES_NO),
        _everywhere("wild-ranks", "Ranks that are always wild.", v.RANKS),
        _everywhere(
            "wild-limit",
            "Wilds in a meld when it is laid. `half`: no more than naturals. `minority`: fewer.",
            number(0, 100, none="none", half="half", minority="minority"),
        ),
        _everywhere("wilds-in", "The melds that may hold wilds.", choice("any", "sets", "runs")),
        _everywhere("wilds-touch", "Whether two wilds may lie side by side in a run.", v.YES_NO),
        Option(
            "ace",
            "Where the ace stands in a run. `wrap`: in the middle too, as in K A 2.",
            lambda game: _ACES if game.lowest_rank == ACE else None,
        ),
        _everywhere("run-ranks", "The ranks that a run may cover. A range wins over `ace`.", v.RUN_RANKS),
        _everywhere("points", "What cards left in hand cost. Changes only the cards named.", v.POINTS),
        _of_going_down("contracts", "What must be melded in each round. Sets the rounds.", v.CONTRACTS),
        _of_going_down(
            "meld-size",
            "Whether melds may be longer than the contract.",
            v.one_or_each_round(choice("exact", "at-least")),
        ),
        _of_going_down(
            "spare-card",
            "Whether a run may be laid while the hand keeps a natural card that lengthens it.",
            choice("may-stay", "must-go"),
        ),
        _of_going_down(
            "lay-down",
            "The whole contract at once, or one meld of it a turn.",
            choice("contract", "one-meld"),
        ),
        _of_going_down("more-melds", "Whether new melds may follow the contract.", v.YES_NO),
        Option(
            "lay-off",
            "When cards may be added to melds on the table.",
            lambda game: _LATE_LAY_OFFS if game.holds_melds else _LAY_OFFS,
        ),
        _of_early_melds(
            "wild-swap",
            "Where a wild may be swapped for the card it stands for.",
            choice("never", "runs", "any"),
        ),
        _of_going_down("swap-when", "Who may swap.", choice("always", "down", "not-down")),
        _of_early_melds(
            "swapped-wild",
            "Whether a wild won by a swap may be kept, or is played in that turn.",
            choice("keep", "at-once"),
        ),
        _everywhere(
            "discard-wild", "Whether a wild may be discarded while the hand holds other cards.", v.YES_NO
        ),
        _everywhere(
            "empty-stock",
            "What follows the stock's last card. `ends`: that turn is the last, and all hands are scored.",
            choice("reshuffle", "ends"),
        ),
        Option(
            "going-out",
            "How the last card is played. `keep-last`: it is never discarded, and that turn just ends. "
            "`all-at-once`: the contract, in melds of any greater length, is the whole hand.",
            lambda game: _HELD_WAYS_OUT if game.holds_melds else _WAYS_OUT,
        ),
        _of_held_melds("last-turn", "Whether the others have one more turn once a player is out.", v.YES_NO),
        _of_buying("buys", "Buys for each player in a round.", each_round(number(0, 1000, unlimited=None))),
        _of_buying("buys-a-game", "Buys for each player in the whole game.", number(0, 1000, unlimited=None)),
        _of_buying("buy-penalty", "Cards drawn with a buy.", number(0, 20)),
        _of_buying("buy-when-down", "Whether a player who is down may buy.", v.YES_NO),
        _of_buying("buy-own-discard", "Whether a player may buy their own discard.", v.YES_NO),
        _of_going_down("take-when-down", "Whether a player who is down may take the discard.", v.YES_NO),
        _of_buying("under-card", "The card that a buy uncovers.", choice("dead", "live")),
        _of_held_melds(
            "scoring",
            "Whether a hand costs what its owner left of it, or its least.",
            choice("as-laid", "best"),
        ),
        _everywhere(
            "cut-bonus",
            "Points that may be taken off one player's score in a round, for an exact cut.",
            number(0, v.MOST_POINTS),
        ),
        _everywhere(
            "out-bonus",
            "Points taken off the score of the player who goes out first.",
            each_round(number(0, v.MOST_POINTS)),
        ),
        _of_going_down(
            "blind-bonus",
            "Points taken off for going out in the turn of laying the contract.",
            number(0, v.MOST_POINTS),
        ),
        _everywhere("round-order", "Rounds in order, or each once in any order.", choice("fixed", "any")),
        _of_going_down(
            "run-gap",
            "The fewest cards between two runs of one suit in a contract.",
            number(0, 13, none=None),
        ),
        _of_going_down("same-rank-sets", "Whether a contract may hold two sets of one rank.", v.YES_NO),
        _of_buying(
            "buy-priority", "Who gets a discard that several ask for.", choice("nearest", "first-call")
        ),
    )
}


def with_round(option: Option, rules: RoundRules, value: object) -> tuple[str, str] | None:
    """A list option's name and text with one round's value changed, if the option can have that value.

    Where every round has the same value, they all change: that is how house rules usually go.
    """
    old = as_a_list(getattr(rules.game, option.field))
    new = [in_round(old, number) for number in range(1, max(rules.game.rounds, rules.number) + 1)]
    new[rules.number - 1] = value
    if (values := option.values(rules.game)) is None:
        return None
    text = values.write((value,) if len(set(old)) == 1 else tuple(new))
    try:
        values.read(text)
    except ValueError:
        return None
    return option.name, text


def can_set(name: str, game: FixedRules) -> bool:
    """Whether an option has a meaning in this game, so that a hint may name it."""
    return OPTIONS[name].values(game) is not None
