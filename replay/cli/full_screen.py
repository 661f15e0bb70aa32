"""The full-screen replay."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from prompt_toolkit import ANSI, Application
from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from replay.cli.replay_keys import ReplayKeys
from replay.rules.games import Game
from replay.sessions.replay.session import ReplayPlace, ReplaySession
from replay.views.terminal.cards import CardInk

_NAMED_KEYS = ("up", "down", "left", "right", "home", "end", "pageup", "pagedown", "enter", "backspace")


def _bindings(replay: ReplayKeys) -> KeyBindings:
    keys = KeyBindings()

    def bind(key: str, name: str | None) -> None:
        @keys.add(key)
        def _(event: KeyPressEvent) -> None:
            replay.press(name or event.data)
            if replay.screen.status == "over" and not event.app.is_done:
                event.app.exit()

    bind(Keys.Any, None)
    for name in (*_NAMED_KEYS, "escape"):
        bind(name, name)
    bind("c-j", "enter")
    keys.add("c-c")(lambda event: event.app.exit(exception=KeyboardInterrupt))
    keys.add("c-d")(lambda event: event.app.exit())
    return keys


def browse(games: Sequence[Callable[[], Game]], viewer: str | None = None) -> int:
    """Replays a game, or lets the user choose among several. Gives the exit status of those seen."""
    replay, ink = ReplayKeys(ReplaySession(games, ReplayPlace(viewer=viewer))), CardInk.of(sys.stdout)

    def drawn() -> ANSI:
        rows, columns = app.output.get_size()
        return ANSI("\n".join(replay.lines(rows, replace(ink, columns=max(columns, 30)))))

    app: Application[None] = Application(
        Layout(Window(FormattedTextControl(drawn, show_cursor=False))),
        key_bindings=_bindings(replay),
        full_screen=True,
        input=create_input(always_prefer_tty=True),  # the game itself may have come from standard input
    )
    app.ttimeoutlen = app.timeoutlen = 0.1
    with suppress(EOFError):
        app.run()
    return replay.session.status
