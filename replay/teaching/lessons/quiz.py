"""A question with numbered choices, and the page that it stands on."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

from notation.cards import Card
from notation.diagnostics import UpcardError
from notation.text.chunks import LONGEST_LINE
from replay.referee.live.snapshot import Snapshot
from replay.rules.rounds import RoundRules
from replay.teaching.card_signs import with_suits

_SHORT_FOR = {"y": "yes", "n": "no"}


class NoAnswerError(UpcardError):
    """What was typed is neither right nor wrong. The text, if there is one, says why."""


class Choice(NamedTuple):
    label: str
    answer: str
    """The same as its judge reads it."""


class Verdict(NamedTuple):
    is_right: bool
    why: str = ""
    code: str | None = None
    """The fault that the referee found, if it found one."""


class Judge(ABC):
    """Knows which answers to one question are right, by asking the referee or the analyst."""

    @abstractmethod
    def verdict(self, answer: str) -> Verdict: ...

    def choice(self, answer: str) -> Choice:
        """Raises `UpcardError` for an answer that cannot be read."""
        return Choice(with_suits(answer), answer)

    def typed(self, text: str) -> Choice:
        """An answer in the learner's own words. Raises `NoAnswerError`."""
        raise NoAnswerError


class Menu(Judge):
    """A matter of taste."""

    def verdict(self, answer: str) -> Verdict:
        return Verdict(True)


@dataclass(frozen=True, slots=True)
class Question:
    prompt: str
    choices: tuple[Choice, ...]
    judge: Judge
    hint: str = ""
    then: str = ""
    """Said after a wrong answer, and after a right one."""
    sequel: Choice | None = None
    """The move from which the lesson goes on, whichever right one the learner makes."""

    def verdict(self, choice: Choice) -> Verdict:
        return self.judge.verdict(choice.answer)

    def departure(self, choice: Choice) -> Choice | None:
        """The lesson's own move, if it is not the one that the learner made."""
        is_other = self.sequel and self.sequel.label != self.judge.choice(choice.answer).label
        return self.sequel if is_other else None

    def right_choices(self) -> list[Choice]:
        return [choice for choice in self.choices if self.verdict(choice).is_right]

    def understood(self, text: str) -> Choice:
        """What the learner means: a number, a choice's words, or a move. Raises `NoAnswerError`."""
        words = _words(text)
        if not words or len(text) > LONGEST_LINE:
            raise NoAnswerError
        for number, choice in enumerate(self.choices, 1):
            if words in ([str(number)], _words(choice.label)):
                return choice
        try:
            return self.judge.typed(text)
        except NoAnswerError:
            word = _SHORT_FOR.get(words[0], words[0])
            begun = [choice for choice in self.choices if _words(choice.label)[0] == word]
            if len(words) == len(begun) == 1:
                return begun[0]
            raise


def _words(text: str) -> list[str]:
    spelt = re.sub(
        r"\b(?:10|[2-9AJQK])[shdct]\b", lambda m: m[0][:-1].upper() + m[0][-1].lower(), text, flags=re.I
    )
    return re.findall(r"[\w♠♥♦♣★]+", with_suits(spelt).casefold())


@dataclass(frozen=True, slots=True)
class Page:
    """What the learner sees at once."""

    rules: RoundRules
    paragraphs: tuple[str, ...] = ()
    question: Question | None = None
    table: Snapshot | None = None
    """As the learner sees it."""
    hand: tuple[Card, ...] = ()
    """Cards to show without a table."""
