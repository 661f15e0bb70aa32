"""The topics of the rule book, and the registry of their wording."""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import NamedTuple

from notation import message as m
from notation.message import Fragment, Message
from replay.rules import round_words
from replay.rules.rounds import RoundRules, round_rules
from replay.rules.ruleset import Rules


class Topic(StrEnum):
    PLAYERS = auto()
    PACK = auto()
    ROUNDS = auto()
    DEALER = auto()
    DEAL = auto()
    FIRST_TURN = auto()
    UPCARD = auto()
    SET = auto()
    RUN = auto()
    WILDS = auto()
    WILD_LIMIT = auto()
    WILDS_IN = auto()
    WILDS_TOUCH = auto()
    WILD_PLACE = auto()
    DRAW = auto()
    TAKE = auto()
    TAKE_WHEN_DOWN = auto()
    DISCARD = auto()
    RESHUFFLE = auto()
    CONTRACT = auto()
    LAY_DOWN = auto()
    MELD_SIZE = auto()
    SPARE_CARD = auto()
    RUN_GAP = auto()
    SAME_RANK_SETS = auto()
    LAY_OFF = auto()
    SWAP = auto()
    BUY = auto()
    BUY_LIMIT = auto()
    GAME_BUY_LIMIT = auto()
    BUY_WHEN_DOWN = auto()
    BUY_OWN_DISCARD = auto()
    BUY_PRIORITY = auto()
    UNDER_CARD = auto()
    GOING_OUT = auto()
    ROUND_END = auto()
    STALEMATE = auto()
    SCORE = auto()
    POINTS = auto()
    OUT_BONUS = auto()
    BLIND_BONUS = auto()
    CUT_BONUS = auto()
    WINNER = auto()
    TIEBREAK = auto()
    OWN_CARDS = auto()
    MISDEAL = auto()
    PENALTY_CARDS = auto()
    ADJUSTMENT = auto()
    TAKE_BACK = auto()
    ABSENCE = auto()


class RuleWords(NamedTuple):
    full: Fragment
    brief: Fragment


class Scope(NamedTuple):
    """What a rule is told for: one round, or the whole game."""

    game: Rules
    round: RoundRules | None = None

    def each_round(self, words: Callable[[RoundRules], RuleWords | None]) -> RuleWords | None:
        """A rule that may change from round to round."""
        if self.round:
            return words(self.round)
        rounds: dict[RuleWords | None, list[int]] = {}
        for number in range(1, self.game.rounds + 1):
            rounds.setdefault(words(round_rules(self.game, number)), []).append(number)
        if len(rounds) == 1:
            return next(iter(rounds))
        parts = [
            (round_words.several(numbers).capitalize(), each) for each, numbers in rounds.items() if each
        ]
        return RuleWords(
            m.joined(Message(f"{when}: ", each.full) for when, each in parts),
            m.joined(Message(f"{when}: ", each.brief) for when, each in parts),
        )


Wordings = dict[Topic, Callable[[Scope], RuleWords | None]]
"""Each gives `None` in a game where its topic has no meaning."""
