"""`upcard simulate`"""

from typing import Annotated

import typer

from replay.cli import arguments
from replay.rules.presets import USUAL_GAME


def command(
    game: Annotated[str, typer.Argument(metavar="GAME", help="The game.")] = USUAL_GAME,
    games: Annotated[int, typer.Option("--games", metavar="N", min=1, help="How many games.")] = 1,
    players: Annotated[
        int | None, typer.Option("--players", metavar="N", help="The players. Otherwise 4.")
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option("--seed", metavar="N", help="The same seed gives the same games. Otherwise a new one."),
    ] = None,
    bots: Annotated[
        str,
        typer.Option(
            "--bots", metavar="BOT,...", help="`careful` or `casual` for each seat. A short list repeats."
        ),
    ] = "careful,casual",
    jobs: Annotated[
        int, typer.Option("--jobs", "-j", metavar="N", min=1, max=61, help="Processes to use.")
    ] = 1,
    rule: arguments.Rule = None,
    rules_file: arguments.RulesFile = None,
) -> None:
    """Let bots play, and write their games as logs with every card.

    Example: upcard simulate shanghai --games 10 --seed 1 > games.rummy
    """
    from random import randrange

    from replay.cli.workers import in_order
    from replay.engine.simulation import Simulation
    from replay.views.terminal.progress import Progress

    names = tuple(name.strip().casefold() for name in bots.split(","))
    seed = randrange(1_000_000_000) if seed is None else seed
    simulation = Simulation(game, seed, players, arguments.house(rule, rules_file), names)
    with (
        in_order(simulation.log, range(1, games + 1), min(jobs, games)) as logs,
        Progress("games played", total=games) as progress,
    ):
        for index, log in enumerate(progress.counted(logs)):
            print(f"\n{log}" if index else log, end="")
