"""The terminal's side of a session: store, draw, ask, and send the answer."""

from collections.abc import Callable
from dataclasses import dataclass

from notation.safe import printable
from replay.cli.prompts import Asker
from replay.sessions.blocks import Cue
from replay.sessions.commands import Command, Next, Quit, Say
from replay.sessions.screen import Question, Screen, Session
from replay.views.terminal.cards import CardInk
from replay.views.terminal.screens import screen_lines


@dataclass(frozen=True, slots=True)
class Terminal:
    ask: Asker
    ink: CardInk
    is_paced: bool = False
    """Whether to wait at a pause. A pipe holds only answers, and nothing scrolls out of its sight."""

    def show(self, screen: Screen) -> None:
        for line in screen_lines(screen, self.ink):
            print(line)

    def answer(self, question: Question) -> Command:
        if question.topic == "pause":
            if not self.is_paced:
                return Next()
            print()
        text = self.ask(printable(question.prompt), question.words)
        return Quit() if text is None else Say(text=text)


def converse(
    session: Session,
    terminal: Terminal,
    store: Callable[[], None] = lambda: None,
    outside_change: Callable[[], Command | None] = lambda: None,
    replay: Callable[[], None] = lambda: None,
) -> None:
    """Nothing is shown before it is stored, or a kill could take back a card that was seen."""
    screens = [session.screen()]
    try:
        while True:
            while screens[-1].status == "runs":
                screens.append(session.send(Next()))
            store()
            for screen in screens:
                terminal.show(screen)
            if Cue(what="replay") in screen.messages:
                replay()
            if screen.question is None:
                return
            command = terminal.answer(screen.question)
            screens = [session.send(command if isinstance(command, Quit) else outside_change() or command)]
    except KeyboardInterrupt:
        terminal.show(session.send(Quit()))
