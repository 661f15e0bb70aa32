"""The conversation with a learner: pages go out, and answers come in."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from replay.cli.prompts import STOP_WORDS, Ask, Stopped
from replay.teaching.lessons.quiz import Choice, Menu, NoAnswerError, Question
from replay.views import lesson as view
from replay.views.terminal.cards import CardInk
from replay.views.terminal.paragraphs import wrapped

_SKIP = "skip"


@dataclass(frozen=True, slots=True)
class Desk:
    ask: Ask
    write: Callable[[str], object]
    ink: CardInk
    is_paced: bool
    """Whether to wait between pages. A pipe holds only answers, and nothing scrolls out of its sight."""

    def show(self, lines: Iterable[str]) -> None:
        self.write("\n".join(lines))

    def say(self, text: str) -> None:
        self.show(["", *wrapped(text, self.ink)])

    def pause(self) -> None:
        if self.is_paced:
            self.show([""])
            self._line("Press Enter to go on. ")

    def answer(self, question: Question, prompt: str = "Your answer") -> Choice | None:
        """`None` if the learner skips the question."""
        numbers = f"1-{len(question.choices)}"
        while (text := self._line(f"{prompt} ({numbers}): ")).casefold() != _SKIP:
            try:
                return question.understood(text)
            except NoAnswerError as error:
                how = f"Type a number from {numbers.replace('-', ' to ')}, and press Enter."
                self.show(wrapped(f"{error} {how} Or type `skip`, or `quit`.".strip(), self.ink))
        return None

    def choose(self, prompt: str, choices: Sequence[Choice]) -> str:
        """The `answer` of one of the choices. Skipping takes the first."""
        self.show(["", *view.menu_lines(prompt, [choice.label for choice in choices], self.ink)])
        return (self.answer(Question(prompt, tuple(choices), Menu()), "Your choice") or choices[0]).answer

    def _line(self, prompt: str) -> str:
        text = self.ask(prompt)
        if text is None or text.casefold() in (*STOP_WORDS, "q"):
            raise Stopped
        return text
