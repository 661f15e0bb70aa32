"""Questions whose answer is a number: a score, or something to count."""

import re
from collections.abc import Callable
from dataclasses import replace

from notation import message as m
from notation.diagnostics import UpcardError
from notation.message import Fragment, Message
from notation.words import counted, quoted
from replay.analysis.odds.next_draw import Odds, odds
from replay.referee.match.audit import judge
from replay.referee.scoring.hand_score import HandScore
from replay.rules import round_words
from replay.teaching.lessons.moves import Position
from replay.teaching.lessons.quiz import Answer, Marker, Marking, NoAnswerError
from replay.teaching.lessons.words import LEARNER, with_reasons

_Counted = tuple[int, Fragment]
"""A number, and how it comes about."""


class _Numbers(Marker):
    def answer_of(self, answer: str) -> Answer:
        """The number is the last one in the words."""
        if not (numbers := re.findall(r"\d+", answer)):
            raise UpcardError(f"{quoted(answer)} has no number in it")
        return Answer(Message(answer), numbers[-1])

    def typed(self, text: str) -> Answer:
        if not re.fullmatch(r"[0-9]{1,4}(?: [a-z]+)?", text):
            raise NoAnswerError
        return self.answer_of(text)


class ScoreMarker(_Numbers):
    """The referee checks the answer as it would a score sheet."""

    def __init__(self, position: Position) -> None:
        self.position = position

    def mark(self, answer: str) -> Marking:
        live, fault = self.position.after(f"scores: {LEARNER} {answer}")
        score = HandScore.reported(judge(live.game).rounds[-1], LEARNER, live.table().rules)
        if score is None:
            raise UpcardError(f"the cards that {LEARNER} has left are not known")
        working = m.sentence(score.working)
        if fault is None:
            return Marking(True, working)
        message = Message(f"you score {score.points}, not {answer}")
        return Marking(False, with_reasons(replace(fault.words, message=message)), fault.code, working)


def _jokers(position: Position) -> _Counted:
    game = position.live().rules
    return game.jokers, f"the {counted(game.decks, 'deck')} hold {counted(game.jokers, 'joker')} in all"


def _deal(position: Position) -> _Counted:
    rules = position.live().table().rules
    return rules.deal, f"{round_words.of(rules)} deals {rules.deal} cards"


def _odds(position: Position) -> Odds:
    return odds(position.live().table(LEARNER), LEARNER)


def _unseen(position: Position) -> _Counted:
    pack, unseen = position.live().rules.pack_size, _odds(position).unseen
    return unseen, f"{pack} cards in the pack, less the {pack - unseen} that you have seen, leaves {unseen}"


def _outs(position: Position) -> _Counted:
    outs, wilds = _odds(position).outs, position.live().table().rules.wilds
    parts: list[Fragment] = [
        Message(f"{copies} of ", card) for card, copies in outs.items() if card not in wilds
    ]
    if count := sum(copies for card, copies in outs.items() if card in wilds):
        parts.append(counted(count, "wild"))
    return sum(outs.values()), Message(
        m.listed(parts) or "none", f" are still unseen: {sum(outs.values())} outs"
    )


def _one_in(position: Position) -> _Counted:
    chances = _odds(position)
    if not chances.chance:
        raise UpcardError(f"no draw lets {LEARNER} {chances.goal}")
    outs, one_in = sum(chances.outs.values()), round(1 / chances.chance)
    return (
        one_in,
        f"{outs} outs among {chances.unseen} cards is {float(chances.chance):.0%}, or about 1 in {one_in}",
    )


COUNTS: dict[str, Callable[[Position], _Counted]] = {
    "jokers": _jokers,
    "deal": _deal,
    "unseen": _unseen,
    "outs": _outs,
    "one-in": _one_in,
}


class CountMarker(_Numbers):
    def __init__(self, position: Position, goal: str) -> None:
        self.position, self.count = position, COUNTS[goal]

    def mark(self, answer: str) -> Marking:
        number, how = self.count(self.position)
        return Marking(int(answer) == number, m.sentence(how))
