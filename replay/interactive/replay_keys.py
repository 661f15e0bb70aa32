"""What each key does in a replay, and in the list of a file's games."""

from collections.abc import Callable, Sequence
from functools import partial

from notation.text.names import Names
from replay.sessions.replay.pages import game_in_a_line
from replay.sessions.replay.playback import Film
from replay.sources.games import Game
from replay.views.terminal.cards import CardInk
from replay.views.terminal.paragraphs import shortened
from replay.views.terminal.replay import Page, first_scroll, furthest, help_page, screen

_FOOT = "Space next  b back  n/p round  f fault  v view  s scores  ? help  q quit"
_FORWARD, _BACK = ("right", " ", "enter", "l"), ("left", "b", "backspace", "h")


class Watching:
    """A game on the screen."""

    def __init__(self, film: Film) -> None:
        self.film = film
        self._aside: Callable[[CardInk], Page] | None = None
        """The help, the scores or the rules, while they cover the game."""
        self._scroll: int | None = None
        self._rows, self._is_at_the_bottom = 0, False
        self._notice = ""

    def lines(self, rows: int, ink: CardInk) -> list[str]:
        page = (self._aside or self.film.page)(ink)
        wanted = first_scroll(page, rows) if self._scroll is None else self._scroll
        self._scroll, self._rows = min(max(wanted, 0), furthest(page, rows)), rows
        foot = "Enter back to the game  Up/Down scroll  q quit" if self._aside else _FOOT
        self._is_at_the_bottom = self._scroll == furthest(page, rows)
        return screen(self.film.title(), page, self._scroll, self._notice or foot, rows, ink)

    def press(self, key: str) -> None:
        self._notice, leaf = "", max(self._rows - 5, 1)
        scrolls = {"up": -1, "down": 1, "pageup": -leaf, "pagedown": leaf}
        if self._aside and not self._is_at_the_bottom:
            scrolls[" "] = leaf
        if key in scrolls:
            self._scroll = (self._scroll or 0) + scrolls[key]
        elif self._aside:
            self._open(None)
        elif action := self._actions().get(key):
            action()
        else:
            self.say("That key does nothing here. Press ? for the keys, or q to quit.")

    def say(self, notice: str) -> None:
        self._notice = notice

    def _actions(self) -> dict[str, Callable[[], None]]:
        film, everywhere = self.film, range(self.film.end + 1)
        at_the_end, at_the_start = "This is the end. Press b to go back, or q to quit.", "This is the start."
        no_fault = "" if film.faults else "This game has no faults."
        return {
            **dict.fromkeys(_FORWARD, partial(self._next, everywhere, at_the_end)),
            **dict.fromkeys(_BACK, partial(self._previous, everywhere, at_the_start)),
            "n": partial(self._next, [*film.round_starts, film.end], at_the_end),
            "p": partial(self._previous, [0, *film.round_starts], at_the_start),
            "f": partial(self._next, film.faults, no_fault or "No fault follows. F goes to the one before."),
            "F": partial(self._previous, film.faults, no_fault or "No fault comes before this."),
            "home": partial(self._go, 0),
            "end": partial(self._go, film.end),
            "v": self._change_view,
            "s": partial(self._open, film.scores_page),
            "r": partial(self._open, film.rules_page),
            "?": partial(self._open, help_page),
        }

    def _open(self, aside: Callable[[CardInk], Page] | None) -> None:
        self._aside, self._scroll, self._is_at_the_bottom = aside, None, False

    def _change_view(self) -> None:
        self.film.next_viewer()
        self._scroll = None

    def _go(self, position: int | None, otherwise: str = "") -> None:
        if position is None:
            self.say(otherwise)
        else:
            self.film.position, self._scroll = position, None

    def _next(self, stops: Sequence[int], otherwise: str) -> None:
        self._go(next((stop for stop in stops if stop > self.film.position), None), otherwise)

    def _previous(self, stops: Sequence[int], otherwise: str) -> None:
        self._go(next((stop for stop in reversed(stops) if stop < self.film.position), None), otherwise)


class Shelf:
    """The games of a file, one of which may be open. Each is read only when it is shown."""

    def __init__(self, games: Sequence[Callable[[], Game]], viewer: str | None) -> None:
        self._games, self._viewer = games, viewer
        self._chosen, self._rows, self._notice = 0, 0, ""
        self._watching: Watching | None = None
        self.status = 0
        """The highest exit status among the games that were opened."""
        self.is_closed = False
        if len(games) == 1:
            self._open()

    def lines(self, rows: int, ink: CardInk) -> list[str]:
        if self._watching:
            return self._watching.lines(rows, ink)
        self._rows = max(rows - 2, 1)
        first = self._chosen - self._chosen % self._rows
        lines = [self._entry(n, ink) for n in range(first, min(first + self._rows, len(self._games)))]
        title = f"Choose a game: {self._chosen + 1} of {len(self._games)}"
        foot = self._notice or "Up/Down choose  PageUp/PageDown more  Enter replay it  q quit"
        return screen(title, Page(lines), 0, foot, rows, ink)

    def press(self, key: str) -> None:
        watching = self._watching
        if key in ("q", "Q"):
            self.is_closed = True
        elif watching is None:
            self._choose(key)
        elif key != "g":
            watching.press(key)
        elif len(self._games) == 1:
            watching.say("There is only this game.")
        else:
            self._watching = None

    def _entry(self, number: int, ink: CardInk) -> str:
        mark = ">" if number == self._chosen else " "
        text = f"{mark} {number + 1:{len(str(len(self._games)))}}  {game_in_a_line(self._games[number]())}"
        text = shortened(text, ink.columns, ink)
        return ink(text, "bold") if number == self._chosen else text

    def _choose(self, key: str) -> None:
        count, self._notice = len(self._games), ""
        moves = {
            "up": -1,
            "down": 1,
            "pageup": -self._rows,
            "pagedown": self._rows,
            "home": -count,
            "end": count,
        }
        self._chosen = min(max(self._chosen + moves.get(key, 0), 0), count - 1)
        if key in _FORWARD:
            self._open()

    def _open(self) -> None:
        game = self._games[self._chosen]()
        if game.rules is None:
            self._notice = "This game cannot be read; `upcard check` says why."
            return
        viewer = Names(game.log.players).find(self._viewer) if self._viewer else None
        self._watching = Watching(Film(game, game.rules, viewer))
        self.status = max(self.status, self._watching.film.report.exit_status)
        if self._viewer and not viewer:
            self._watching.say(f"{self._viewer} is not in this game, so the whole table is shown.")
