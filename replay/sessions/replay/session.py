"""Stepping through the games of a file."""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from pydantic import Field

from notation.message import Message
from notation.text.names import Names
from replay.rules.games import Game
from replay.sessions.blocks import Block, paragraph
from replay.sessions.commands import Choose, Command, ListGames, Next, Quit, Wire
from replay.sessions.replay.pages import game_in_a_line
from replay.sessions.replay.playback import Playback
from replay.sessions.screen import Choice, Question, Screen, out_of_place

_LISTED = 20
_STEPS = {
    "next": "Next step",
    "back": "Back a step",
    "next-round": "Next round",
    "previous-round": "Previous round",
    "next-fault": "Next fault",
    "previous-fault": "Previous fault",
    "start": "The start",
    "end": "The end",
    "view": "Another player's view",
    "scores": "The scores so far",
    "rules": "The rules",
    "games": "Another game",
}
_AT_THE_END, _AT_THE_START = "This is the end.", "This is the start."
_NO_LATER_FAULT = "No fault follows."
_KEYS = {_AT_THE_END: " Press b to go back, or q to quit.", _NO_LATER_FAULT: " F goes to the one before."}


class ReplayPlace(Wire):
    version: Literal[1] = 1
    game: Annotated[int, Field(ge=1)] | None = None
    """Which game is open, counted from 1."""
    position: Annotated[int, Field(ge=0)] = 0
    viewer: str | None = None


class ReplaySession:
    """Each game is read only when it is listed or opened."""

    def __init__(self, games: Sequence[Callable[[], Game]], place: ReplayPlace | None = None) -> None:
        place = place or ReplayPlace()
        self.games, self.viewer = games, place.viewer
        self.listed = range(1, min(len(games), _LISTED) + 1)
        self.number = 0
        self.playback: Playback | None = None
        self.aside: list[Block] = []
        """The scores or the rules, while they cover the game."""
        self.notices: list[Block] = []
        self.status = 0
        """The highest exit status among the games that were opened."""
        self.is_over = False
        number = 1 if len(games) == 1 else place.game
        if number and number <= len(games):
            self._open(number, place.position)

    def saved(self) -> str:
        if self.playback is None:
            return ReplayPlace(viewer=self.viewer).model_dump_json()
        place = ReplayPlace(game=self.number, position=self.playback.position, viewer=self.playback.viewer)
        return place.model_dump_json()

    def screen(self) -> Screen:
        playback = self.playback
        if self.is_over:
            return Screen(status="over")
        if playback is None:
            games = {str(number): game_in_a_line(self.games[number - 1]()) for number in self.listed}
            return Screen(
                status="asks",
                title="Choose a game",
                messages=tuple(self.notices),
                question=_asking("game", games),
            )
        return Screen(
            status="asks",
            title=playback.title(),
            messages=(*self.notices, *(self.aside or playback.blocks())),
            table=playback.table(),
            question=_asking("aside", {"close": "Back to the game"})
            if self.aside
            else _asking("step", _STEPS),
        )

    def send(self, command: Command) -> Screen:
        self.notices, playback = [], self.playback
        match command:
            case Quit():
                self.is_over = True
            case ListGames(first=first, count=count) if not playback:
                self.listed = range(first, min(first + count, len(self.games) + 1))
            case Choose(choice=choice) if not playback and choice in map(str, range(1, len(self.games) + 1)):
                self._open(int(choice))
            case Choose(choice="close") | Next() if self.aside:
                self.aside = []
            case Choose(choice=choice) if playback and choice in _STEPS:
                self._step(playback, choice)
            case Next() if playback:
                self._step(playback, "next")
            case _:
                self.notices.append(out_of_place(command))
        return self.screen()

    def _notice(self, text: str) -> None:
        self.notices.append(paragraph(text + _KEYS.get(text, ""), "notice", by_touch=text))

    def _open(self, number: int, position: int = 0) -> None:
        game = self.games[number - 1]()
        if game.rules is None:
            self._notice("This game cannot be read; `upcard check` says why.")
            return
        viewer = Names(game.log.players).find(self.viewer) if self.viewer else None
        self.number, self.playback = number, Playback(game, game.rules, viewer)
        self.playback.position = min(position, self.playback.end)
        self.status = max(self.status, self.playback.report.exit_status)
        if self.viewer and not viewer:
            self._notice(f"{self.viewer} is not in this game, so the whole table is shown.")

    def _step(self, playback: Playback, choice: str) -> None:
        self.aside = []
        match choice:
            case "view":
                playback.next_viewer()
            case "scores":
                self.aside = playback.scores()
            case "rules":
                self.aside = playback.rules_page()
            case "games" if len(self.games) == 1:
                self._notice("There is only this game.")
            case "games":
                self.playback = None
            case _:
                self._jump(playback, choice)

    def _jump(self, playback: Playback, choice: str) -> None:
        here, end = playback.position, playback.end
        no_fault = "" if playback.faults else "This game has no faults."

        def later(stops: Sequence[int]) -> int | None:
            return next((stop for stop in stops if stop > here), None)

        def earlier(stops: Sequence[int]) -> int | None:
            return next((stop for stop in reversed(stops) if stop < here), None)

        position, otherwise = {
            "next": (later(range(here, end + 1)), _AT_THE_END),
            "back": (earlier(range(here)), _AT_THE_START),
            "next-round": (later([*playback.round_starts, end]), _AT_THE_END),
            "previous-round": (earlier([0, *playback.round_starts]), _AT_THE_START),
            "next-fault": (later(playback.faults), no_fault or _NO_LATER_FAULT),
            "previous-fault": (earlier(playback.faults), no_fault or "No fault comes before this."),
            "start": (0, ""),
            "end": (end, ""),
        }[choice]
        if position is None:
            self._notice(otherwise)
        else:
            playback.position = position


def _asking(topic: str, labels: dict[str, str]) -> Question:
    choices = tuple(Choice(id=name, label=Message(label)) for name, label in labels.items())
    return Question(topic=topic, prompt="", choices=choices)
