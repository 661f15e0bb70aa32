"""A question with numbered choices, and the page that it stands on."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

from notation.cards import SUIT_SYMBOLS, Card
from notation.diagnostics import UpcardError
from notation.message import NOTHING, Message
from notation.text.chunks import LONGEST_LINE
from replay.referee.live.snapshot import Snapshot
from replay.rules.rounds import RoundRules

_SHORT_FOR = {"y": "yes", "n": "no"}
_SUIT_LETTERS = str.maketrans({symbol: suit for suit, symbol in SUIT_SYMBOLS.items()})


class NoAnswerError(UpcardError):
    """What was typed is neither right nor wrong. The text, if there is one, says why."""


class Answer(NamedTuple):
    label: Message
    answer: str
    """What its marker reads."""


class Marking(NamedTuple):
    is_right: bool
    why: Message = NOTHING
    code: str | None = None
    """The fault that the referee found, if it found one."""
    working: Message = NOTHING
    """The `why` of the right answer, where the `why` of this wrong one takes it in."""


class Marker(ABC):
    """Knows which answers to one question are right, by asking the referee or the analyst."""

    @abstractmethod
    def mark(self, answer: str) -> Marking: ...

    def answer_of(self, answer: str) -> Answer:
        """Raises `UpcardError` for an answer that cannot be read."""
        return Answer(Message(answer), answer)

    def typed(self, text: str) -> Answer:
        """An answer in the learner's own words. Raises `NoAnswerError`."""
        raise NoAnswerError


@dataclass(frozen=True, slots=True)
class Quiz:
    prompt: Message
    choices: tuple[Answer, ...]
    marker: Marker
    hint: Message = NOTHING
    """Said after a wrong answer."""
    then: Message = NOTHING
    """Said after a right answer."""
    sequel: Answer | None = None
    """The move from which the lesson goes on, whichever right one the learner makes."""

    def mark(self, choice: Answer) -> Marking:
        return self.marker.mark(choice.answer)

    def departure(self, choice: Answer) -> Answer | None:
        """The lesson's own move, if it is not the one that the learner made."""
        is_other = self.sequel and self.sequel.label != self.marker.answer_of(choice.answer).label
        return self.sequel if is_other else None

    def right_choices(self) -> list[Answer]:
        return [choice for choice in self.choices if self.mark(choice).is_right]

    def understood(self, text: str) -> Answer:
        """What the learner means: a number, a choice's words, or a move. Raises `NoAnswerError`."""
        words = _words(text)
        if not words or len(text) > LONGEST_LINE:
            raise NoAnswerError
        for number, choice in enumerate(self.choices, 1):
            if words in ([str(number)], _words(str(choice.label))):
                return choice
        try:
            return self.marker.typed(text)
        except NoAnswerError:
            word = _SHORT_FOR.get(words[0], words[0])
            begun = [choice for choice in self.choices if _words(str(choice.label))[0] == word]
            if len(words) == len(begun) == 1:
                return begun[0]
            raise


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.translate(_SUIT_LETTERS).casefold())


@dataclass(frozen=True, slots=True)
class LessonPage:
    """What the learner sees at once."""

    rules: RoundRules
    paragraphs: tuple[Message, ...] = ()
    question: Quiz | None = None
    table: Snapshot | None = None
    """As the learner sees it."""
    hand: tuple[Card, ...] = ()
    """Cards to show without a table."""
