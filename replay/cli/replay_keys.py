"""What each key does in a replay: most send a command to the session, and the rest scroll."""

from collections.abc import Sequence

from replay.sessions.commands import Choose, Command, ListGames, Quit
from replay.sessions.replay.session import ReplaySession
from replay.sessions.screen import Choice
from replay.views.terminal.cards import CardInk
from replay.views.terminal.replay import (
    first_scroll,
    framed,
    furthest,
    help_page,
    list_of_games,
    notice_of,
    page_of,
)

_FOOT = "Space next  b back  n/p round  f fault  v view  s scores  ? help  q quit"
_ASIDE_FOOT = "Enter back to the game  Up/Down scroll  q quit"
_LIST_FOOT = "Up/Down choose  PageUp/PageDown more  Enter replay it  q quit"
_FORWARD = ("right", " ", "enter", "l")
_CHOICES = {
    **dict.fromkeys(_FORWARD, "next"),
    **dict.fromkeys(("left", "b", "backspace", "h"), "back"),
    "n": "next-round",
    "p": "previous-round",
    "f": "next-fault",
    "F": "previous-fault",
    "home": "start",
    "end": "end",
    "v": "view",
    "s": "scores",
    "r": "rules",
    "g": "games",
}


class ReplayKeys:
    def __init__(self, session: ReplaySession) -> None:
        self.session, self.screen = session, session.screen()
        self._notice = notice_of(self.screen)
        self._shows_help = False
        self._scroll: int | None = None
        """`None` lets the page find its own place."""
        self._rows, self._is_at_the_bottom = 0, False
        self._chosen = 1

    @property
    def _topic(self) -> str:
        return "aside" if self._shows_help else self.screen.question.topic if self.screen.question else ""

    def lines(self, rows: int, ink: CardInk) -> list[str]:
        self._rows = rows
        if self._topic == "game":
            return self._list(ink)
        page = help_page(ink) if self._shows_help else page_of(self.screen, ink)
        wanted = first_scroll(page, rows) if self._scroll is None else self._scroll
        self._scroll = min(max(wanted, 0), furthest(page, rows))
        self._is_at_the_bottom = self._scroll == furthest(page, rows)
        foot = self._notice or (_ASIDE_FOOT if self._topic == "aside" else _FOOT)
        return framed(self.screen.title, page, self._scroll, foot, rows, ink)

    def press(self, key: str) -> None:
        self._notice, leaf = "", max(self._rows - 5, 1)
        scrolls = {"up": -1, "down": 1, "pageup": -leaf, "pagedown": leaf}
        if self._topic == "aside" and not self._is_at_the_bottom:
            scrolls[" "] = leaf
        if key in ("q", "Q"):
            self._send(Quit())
        elif self._topic == "game":
            self._choose(key)
        elif key in scrolls:
            self._scroll = (self._scroll or 0) + scrolls[key]
        elif self._topic == "aside" and key != "g":
            self._close_aside()
        elif key in _CHOICES:
            self._send(Choose(choice=_CHOICES[key]))
        elif key == "?":
            self._shows_help, self._scroll, self._is_at_the_bottom = True, None, False
        else:
            self._notice = "That key does nothing here. Press ? for the keys, or q to quit."

    def _send(self, command: Command) -> None:
        self.screen, self._shows_help = self.session.send(command), False
        self._notice = notice_of(self.screen)
        if not self._notice:
            self._scroll, self._is_at_the_bottom = None, False

    def _close_aside(self) -> None:
        if self._shows_help:
            self._shows_help, self._scroll = False, None
        else:
            self._send(Choose(choice="close"))

    def _listed(self) -> Sequence[Choice]:
        """The screenful of games that the cursor is in."""
        room = max(self._rows - 2, 1)
        first = self._chosen - (self._chosen - 1) % room
        question = self.session.send(ListGames(first=first, count=room)).question
        return question.choices if question else ()

    def _list(self, ink: CardInk) -> list[str]:
        count = len(self.session.games)
        page = list_of_games(self._listed(), self._chosen, count, ink)
        title = f"{self.screen.title}: {self._chosen} of {count}"
        return framed(title, page, 0, self._notice or _LIST_FOOT, self._rows, ink)

    def _choose(self, key: str) -> None:
        count, leaf = len(self.session.games), max(self._rows - 2, 1)
        moves = {"up": -1, "down": 1, "pageup": -leaf, "pagedown": leaf, "home": -count, "end": count}
        self._chosen = min(max(self._chosen + moves.get(key, 0), 1), count)
        if key in _FORWARD:
            self._send(Choose(choice=str(self._chosen)))
