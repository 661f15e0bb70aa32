"""`play` on a terminal: its session, the file that holds its game, and the replay at the end."""

from itertools import count
from pathlib import Path

from replay.cli.full_screen import browse
from replay.cli.journal import Journal
from replay.cli.loop import Terminal, converse
from replay.cli.prompts import at_terminal
from replay.rules.presets import USUAL_GAME, preset_named
from replay.sessions.draft import Draft
from replay.sessions.play.session import PlaySession
from replay.sessions.play.setup import PlayOptions
from replay.sessions.replay.pages import transcript
from replay.views.terminal.cards import CardInk
from replay.views.terminal.screens import transcript_lines


def play_in(file: str | None, options: PlayOptions, terminal: Terminal) -> None:
    """Without a file, the game gets a new one."""
    journal = Journal(file or _free_name(preset_named(options.game or USUAL_GAME)))
    session = PlaySession(journal.name, journal.text, options)

    def saved() -> Draft:
        return Draft.of(journal.name, session.saved())

    def store() -> None:
        if (lines := saved().lines) != journal.lines:
            journal.replace(lines)

    converse(session, terminal, store, replay=lambda: _replay(saved(), terminal.ink))


def _free_name(game: str) -> str:
    names = (Path(f"{game}-{number}.rummy") for number in count(1))
    return str(next(name for name in names if not (name.exists() or name.is_symlink())))


def _replay(saved: Draft, ink: CardInk) -> None:
    if at_terminal():
        browse([lambda: saved.game])
    else:
        print("\n".join(transcript_lines(transcript(saved.game, saved.rules, saved.report, None), ink)))
