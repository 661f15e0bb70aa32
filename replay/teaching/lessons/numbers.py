"""Questions whose answer is a number: a score, or something to count."""

import re
from collections.abc import Callable

from notation.cards import Card
from notation.diagnostics import UpcardError
from notation.words import counted, listed, quoted
from replay.analysis.odds.next_draw import Odds, odds
from replay.referee.match.passes import judge
from replay.referee.scoring.faults import working
from replay.teaching.card_signs import sentence
from replay.teaching.lessons.moves import Position, refusal
from replay.teaching.lessons.quiz import Choice, Judge, NoAnswerError, Verdict
from replay.teaching.lessons.words import LEARNER

Counted = tuple[int, str]
"""A number, and how it comes about."""


class _Numbers(Judge):
    def choice(self, answer: str) -> Choice:
        """The number is the last one in the words."""
        if not (numbers := re.findall(r"\d+", answer)):
            raise UpcardError(f"{quoted(answer)} has no number in it")
        return Choice(answer, numbers[-1])

    def typed(self, text: str) -> Choice:
        if not re.fullmatch(r"[0-9]{1,4}(?: [a-z]+)?", text):
            raise NoAnswerError
        return self.choice(text)


class Score(_Numbers):
    """The referee checks the answer as it would a score sheet."""

    def __init__(self, position: Position) -> None:
        self.position = position

    def verdict(self, answer: str) -> Verdict:
        live, fault = self.position.after(f"scores: {LEARNER} {answer}")
        if fault:
            return refusal(fault, self.position.game)
        left = judge(live.game).rounds[-1].left.get(LEARNER)
        if left is None:
            raise UpcardError(f"the cards that {LEARNER} has left are not known")
        return Verdict(True, sentence(working([Card(card) for card in left], 0, live.table().rules)))


def _jokers(position: Position) -> Counted:
    game = position.live().rules
    return game.jokers, f"the {counted(game.decks, 'deck')} hold {counted(game.jokers, 'joker')} in all"


def _deal(position: Position) -> Counted:
    rules = position.live().table().rules
    return rules.deal, f"round {rules.number} deals {rules.deal} cards"


def _odds(position: Position) -> Odds:
    return odds(position.live().table(LEARNER), LEARNER)


def _unseen(position: Position) -> Counted:
    pack, unseen = position.live().rules.pack_size, _odds(position).unseen
    return unseen, f"{pack} cards in the pack, less the {pack - unseen} that you have seen, leaves {unseen}"


def _outs(position: Position) -> Counted:
    outs, wilds = _odds(position).outs, position.live().table().rules.wilds
    parts = [f"{copies} of {card}" for card, copies in outs.items() if card not in wilds]
    if count := sum(copies for card, copies in outs.items() if card in wilds):
        parts.append(counted(count, "wild"))
    return sum(outs.values()), f"{listed(parts) or 'none'} are still unseen: {sum(outs.values())} outs"


def _one_in(position: Position) -> Counted:
    chances = _odds(position)
    if not chances.chance:
        raise UpcardError(f"no draw lets {LEARNER} {chances.goal}")
    outs, one_in = sum(chances.outs.values()), round(1 / chances.chance)
    return (
        one_in,
        f"{outs} outs among {chances.unseen} cards is {float(chances.chance):.0%}, or about 1 in {one_in}",
    )


COUNTS: dict[str, Callable[[Position], Counted]] = {
    "jokers": _jokers,
    "deal": _deal,
    "unseen": _unseen,
    "outs": _outs,
    "one-in": _one_in,
}


class Count(_Numbers):
    def __init__(self, position: Position, goal: str) -> None:
        self.position, self.count = position, COUNTS[goal]

    def verdict(self, answer: str) -> Verdict:
        number, how = self.count(self.position)
        return Verdict(int(answer) == number, sentence(how))
