"""What a session shows, and what a host may ask of any session."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Literal, Protocol

from notation.message import Fragment, Message
from notation.words import quoted
from replay.sessions.blocks import Block, Paragraph, Tone, paragraph
from replay.sessions.commands import Choose, Command, Wire
from replay.sessions.table import ShownCard, ShownTable


class Choice(Wire):
    id: str
    label: Message
    card: ShownCard | None = None
    """For a discard, which can be picked from the hand."""
    is_stressed: bool = False
    move: str | None = None
    """The kind of move that it is, such as `draw` or `take`, for a host that offers it on the table."""


class Question(Wire):
    topic: str
    """What is asked for, such as `hand` or `buy`. A `pause` only waits for `next`."""
    prompt: str
    """What stands before a typed answer."""
    player: str | None = None
    choices: tuple[Choice, ...] = ()
    words: tuple[str, ...] = ()
    """Those worth completing in a typed answer."""


def numbered(labels: Iterable[Fragment]) -> tuple[Choice, ...]:
    return tuple(Choice(id=str(number), label=Message(label)) for number, label in enumerate(labels, 1))


class Screen(Wire):
    status: Literal["asks", "runs", "over"]
    """While it `runs`, a bot is to move, and `next` makes that move."""
    title: str = ""
    messages: tuple[Block, ...] = ()
    """What the last command brought."""
    table: ShownTable | None = None
    question: Question | None = None


class Session(Protocol):
    """A session opens no file and never waits. After each command the host stores `saved()`, then draws."""

    def screen(self) -> Screen: ...

    def send(self, command: Command) -> Screen:
        """A command that makes no sense here gets a message. `UpcardError` means that nothing can go on."""

    def saved(self) -> str:
        """The text from which a new session goes on: the log, or the place in a course or a game."""


class Conversation(ABC):
    """A session whose screen holds what it has said since the last command."""

    def __init__(self) -> None:
        self.said: list[Block] = []
        self.is_over = False

    @abstractmethod
    def take(self, command: Command) -> None:
        """A `Choose` that gets here names one of the question's choices."""

    @abstractmethod
    def question(self) -> Question | None:
        """`None` while a bot is to move."""

    @abstractmethod
    def table(self) -> ShownTable | None: ...

    def screen(self) -> Screen:
        question = None if self.is_over else self.question()
        status: Literal["asks", "runs", "over"] = "asks" if question else "over" if self.is_over else "runs"
        return Screen(status=status, messages=tuple(self.said), table=self.table(), question=question)

    def send(self, command: Command) -> Screen:
        self.said = []
        if isinstance(command, Choose) and not self._offers(command.choice):
            self.refuse(command)
        elif not self.is_over:
            self.take(command)
        return self.screen()

    def _offers(self, choice: str) -> bool:
        question = None if self.is_over else self.question()
        return question is not None and any(each.id == choice for each in question.choices)

    def say(
        self, text: Fragment, tone: Tone = "plain", label: str = "", by_touch: Fragment | None = None
    ) -> None:
        self.said.append(paragraph(text, tone, label, by_touch))

    def refuse(self, command: Command) -> None:
        self.said.append(out_of_place(command))


def out_of_place(command: Command) -> Paragraph:
    what = (
        f"There is no choice {quoted(command.choice)}"
        if isinstance(command, Choose)
        else f"`{command.do}` has no meaning"
    )
    return paragraph(f"{what} here.", "notice")
