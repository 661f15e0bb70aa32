"""What teaching needs of a game's family."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, Protocol

from notation.cards import Cards
from replay.referee.live.snapshot import Snapshot
from replay.rules.presets import family_module
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Need, Rules
from replay.teaching.lessons.quiz import Marking


class Nearness(NamedTuple):
    """How near a hand is to its goal."""

    melds: Sequence[Cards] = ()
    missing: int = 0
    """The cards that the contract lacks."""


class Teacher(Protocol):
    """What teaching needs from a family: the `TEACHER` in its `teaching.py`."""

    aim: str
    """What the players are after, in a sentence."""
    rounds: str
    """What sets each round apart, to follow `11 rounds, `."""
    goal: str
    """What a hand is collected for, to follow `Can you `."""

    def melds_to_collect(self, cards: int, rules: RoundRules, random: Random) -> list[Need]:
        """The melds with which a hand of so many cards could reach the goal."""

    def reaches_goal(self, hand: Cards, rules: RoundRules) -> Marking:
        """Whether a hand that has drawn does, and how."""

    def nearness(self, table: Snapshot, player: str) -> Nearness: ...


def teacher_of(rules: Rules) -> Teacher:
    teacher: Teacher = family_module(rules, "teaching").TEACHER
    return teacher
