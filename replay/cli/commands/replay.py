"""`upcard replay`"""

import os
import sys
from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Annotated

import typer

from replay.cli import arguments

if TYPE_CHECKING:
    from replay.cli.outputs import Output
    from replay.rules.games import Game
    from replay.sources.settings import Pending, Settings

_Games = list[Callable[[], "Game"]]
UNREADABLE = 2


def command(
    path: arguments.OnePath,
    player: Annotated[
        str | None, typer.Option("--player", metavar="NAME", help="Start in this player's view.")
    ] = None,
    number: Annotated[
        int | None, typer.Option("--number", metavar="N", help="Which game of several, counted from 1.")
    ] = None,
    html: Annotated[
        str | None, typer.Option("--html", metavar="FILE", help="Write a page for the browser instead.")
    ] = None,
    force: arguments.Force = False,
    rule: arguments.Rule = None,
    rules: arguments.RulesFile = None,
    game: arguments.SheetGame = None,
    sheet: arguments.Sheet = None,
) -> None:
    """Step through a game, with each move and its rule explained.

    When the output is not a terminal, the whole narration is printed. The exit status is that of `check`.

    Example: upcard replay sample:mistakes
    """
    from replay.cli.outputs import Output
    from replay.views.terminal.progress import Progress

    player = player and arguments.as_typed(player)
    page = Output(html, "a page", [path, rules], force) if html else None
    games = _games(path, arguments.settings(rule, rules, game, sheet), number)
    if page:
        status = _write_page(games, player, path, page)
    elif sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        status = _browse(games, player)
    else:
        with Progress("games told", total=len(games)) as progress:
            status = _print(progress.counted(games), len(games), player)
    raise typer.Exit(status)


def _games(path: str, settings: "Settings", number: int | None) -> _Games:
    from notation.diagnostics import UpcardError
    from notation.words import counted
    from replay.rules.games import with_rules
    from replay.sources.paths import find_games
    from replay.views.terminal.progress import Progress

    @lru_cache(maxsize=256)
    def read(index: int) -> "Game":
        return with_rules(found[index](), settings.house)

    with Progress("games found", [path]) as progress:
        found: list[Pending] = list(progress.counted(find_games([path], settings)))
    games: _Games = [partial(read, index) for index in range(len(found))]
    if number is None or (len(games) == 1 and games[0]().rules is None):
        return games
    if not 1 <= number <= len(games):
        raise UpcardError(f"there is no game {number}: {path} holds {counted(len(games), 'game')}")
    return [games[number - 1]]


def _refuse(game: "Game") -> int:
    from replay.views.terminal import faults
    from replay.views.terminal.ink import Ink

    for problem in game.log.problems:
        sys.stderr.write(faults.render(game.log.source.name, problem, Ink.of(sys.stderr)))
    return UNREADABLE


def _viewer(game: "Game", player: str | None) -> str | None:
    from notation.diagnostics import UpcardError
    from notation.text.names import Names
    from notation.words import listed, quoted

    if player is None:
        return None
    if name := Names(game.log.players).find(player):
        return name
    place = f"{game.log.source.name}:{game.log.line}"
    raise UpcardError(
        f"{place}: {quoted(player)} is not in this game; its players are {listed(game.log.players)}"
    )


def _write_page(games: _Games, player: str | None, path: str, html: "Output") -> int:
    from notation.diagnostics import UpcardError
    from replay.referee.match.audit import judge
    from replay.views.html.viewer.page import viewer_page
    from replay.views.terminal.progress import Progress

    if len(games) > 1:
        raise UpcardError(f"a page shows one game, and {path} holds {len(games)}; choose one with --number N")
    if (game := games[0]()).rules is None:
        return _refuse(game)
    with Progress("rounds drawn", total=len(game.log.rounds)) as progress:
        page = viewer_page(game, _viewer(game, player), progress.advance)
    html.write_page(page, "open it in a browser")
    return judge(game).exit_status


def _browse(games: _Games, player: str | None) -> int:
    from replay.cli.full_screen import browse

    if len(games) > 1:
        return browse(games, player)
    game = games[0]()
    return browse(games, _viewer(game, player)) if game.rules else _refuse(game)


def _print(games: Iterable[Callable[[], "Game"]], count: int, player: str | None) -> int:
    from notation.diagnostics import UpcardError
    from replay.views.terminal.problems import say

    status = 0
    for number, read in enumerate(games, 1):
        if count > 1:
            print(("\n" if number > 1 else "") + f"==== Game {number} of {count} ====")
        try:
            status = max(status, _print_game(read(), player))
        except UpcardError as error:
            say(f"upcard: {error}")
            status = UNREADABLE
    return status


def _print_game(game: "Game", player: str | None) -> int:
    from replay.referee.match.audit import judge
    from replay.sessions.replay.pages import transcript
    from replay.views.terminal.cards import CardInk
    from replay.views.terminal.screens import transcript_lines

    if game.rules is None:
        return _refuse(game)
    report, ink = judge(game), CardInk.of(sys.stdout).narrowed(80)
    blocks = transcript(game, game.rules, report, _viewer(game, player))
    sys.stdout.writelines(line + "\n" for line in transcript_lines(blocks, ink))
    return report.exit_status
