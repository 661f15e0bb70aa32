"""`upcard learn`"""

from typing import Annotated

import typer

from replay.cli import arguments

_SEEDS = 100_000


def command(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help="The game. Without it, you are asked.")
    ] = None,
    lesson: Annotated[
        str | None,
        typer.Argument(
            metavar="LESSON", help="The lesson to start from, by name or number; a drill; or `drills`."
        ),
    ] = None,
    only_list: Annotated[bool, typer.Option("--list", help="Show the lessons and the drills.")] = False,
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same drills.")
    ] = None,
    questions: Annotated[
        int, typer.Option("--questions", metavar="N", min=1, max=10_000, help="How many a drill asks.")
    ] = 8,
    rule: Annotated[
        list[str] | None,
        typer.Option("--rule", metavar="NAME=VALUE", help="A house rule for the drills. May be repeated."),
    ] = None,
    rules_file: arguments.RulesFile = None,
) -> None:
    """Learn a game in short lessons, then practise on random cards.

    Example: upcard learn five-crowns
    """
    import sys
    from random import randrange

    from replay.cli.loop import Terminal, converse
    from replay.cli.prompts import asker, at_terminal
    from replay.sessions.learn.bookmark import Bookmark
    from replay.sessions.learn.session import LearnSession
    from replay.teaching.requests import courses_for, read_request
    from replay.views.terminal.cards import CardInk
    from replay.views.terminal.courses import LESSON_COLUMNS, list_lines

    request, ink = read_request(game, lesson), CardInk.of(sys.stdout).narrowed(LESSON_COLUMNS)
    if only_list:
        listed = courses_for(request.game)
        print("\n".join(list_lines(listed, request.game or listed[0].rules.name, ink)))
        return
    seed, house = randrange(_SEEDS) if seed is None else seed, arguments.house(rule, rules_file)
    place = Bookmark(game=request.game, part=request.part, seed=seed, questions=questions, house=house)
    converse(LearnSession(place), Terminal(asker(), ink, is_paced=at_terminal()))
