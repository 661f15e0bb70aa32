"""Endless questions on fresh random positions."""

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle
from random import Random
from typing import NamedTuple

from notation.diagnostics import UpcardError
from replay.rules.presets import House, make_rules, slug
from replay.rules.rounds import round_rules
from replay.teaching.drills.cards import Maker
from replay.teaching.drills.faults import find_the_illegal_move
from replay.teaching.drills.hands import Brief, can_you_go_out, is_it_a_meld, score_this_hand
from replay.teaching.lessons.course import TABLE_SIZE
from replay.teaching.lessons.quiz import LessonPage

_ATTEMPTS = 2000


class Drill(NamedTuple):
    name: str
    title: str
    make: Callable[[Brief], LessonPage | None]


DRILLS = (
    Drill("is-it-a-meld", "Is this a meld?", is_it_a_meld),
    Drill("can-you-go-out", "Can you go out, or lay the contract?", can_you_go_out),
    Drill("score-this-hand", "Score this hand", score_this_hand),
    Drill("find-the-illegal-move", "Find the illegal move", find_the_illegal_move),
)


def _answers(random: Random) -> Iterator[bool]:
    """As many of yes as of no in every six, which keeps the mix even without giving the next one away."""
    while True:
        yield from random.sample([True, False] * 3, 6)


def drill_pages(
    drills: Sequence[Drill], game: str, house: House = (), seed: int | None = None
) -> Iterator[LessonPage]:
    """The drills in turn. Raises `UpcardError` if the house rules leave one nothing to ask."""
    # A drill seats three, however many the table usually has.
    house = tuple((name, value) for name, value in house if slug(name) != "player-range")
    rules, random = make_rules(game, TABLE_SIZE, house), Random(seed)
    answers = _answers(random)

    def page(drill: Drill, is_yes: bool) -> LessonPage:
        for _ in range(_ATTEMPTS):
            maker = Maker(round_rules(rules, random.randint(1, rules.rounds)), random)
            if made := drill.make(Brief(maker, house, is_yes)):
                return made
        raise UpcardError(f"the drill `{drill.name}` finds nothing to ask under these house rules")

    return (page(drill, next(answers)) for drill in cycle(drills))
