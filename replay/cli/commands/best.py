"""`upcard best`"""

import sys
from collections.abc import Callable, Iterator
from typing import Annotated

import typer

from replay.cli import arguments
from replay.rules.presets import USUAL_GAME


def command(
    cards: Annotated[
        list[str] | None,
        typer.Argument(metavar="CARD", help="The hand. Without it, one hand a line from standard input."),
    ] = None,
    game: Annotated[str, typer.Option("--game", metavar="GAME", help="The game.")] = USUAL_GAME,
    round: arguments.HandRound = None,
    discard: Annotated[
        bool | None,
        typer.Option(
            "--discard/--no-discard",
            help="Whether to choose a discard. Otherwise only for one card more than the round deals.",
            show_default=False,
        ),
    ] = None,
    players: arguments.TableSize = None,
    format: Annotated[
        arguments.Format, typer.Option("--format", help="JSON is one object a hand.")
    ] = arguments.Format.TEXT,
    rule: arguments.Rule = None,
    rules_file: arguments.RulesFile = None,
) -> None:
    """Find the cheapest way to meld a hand.

    Example: upcard best --round 3 6s 7s 8s 9h 9c Kd
    """
    from replay.analysis.solver.hands import HandSolver, table_rules
    from replay.views.terminal import best as view
    from replay.views.terminal.progress import Progress

    house = arguments.house(rule, rules_file) if rule or rules_file else ()
    solver = HandSolver(table_rules(game, players, house), round, discard)
    rounds = {rules.number: rules for rules in solver.rounds}
    is_batch = not cards or cards == ["-"]
    show = view.as_json if format == arguments.Format.JSON else view.as_line if is_batch else view.as_text

    def answer(hand: str) -> str:
        best = solver.solve(hand)
        progress.advance()
        return show(best, rounds[best.round])

    with Progress("hands solved", ["-"] if is_batch else []) as progress:
        if is_batch:
            _answer_each(answer)
        else:
            print(answer(arguments.as_typed(" ".join(cards or ()))))


def _answer_each(answer: Callable[[str], str]) -> None:
    """Answers go out before each wait for input, so that a person or a program can ask one hand at a time."""
    from notation.diagnostics import UpcardError

    hands = faults = 0
    answers: list[str] = []
    for batch in _numbered_hands():
        for number, hand in batch:
            try:
                answers.append(answer(hand))
            except UpcardError as error:
                _send(answers)
                _complain(number, error)
                faults += 1
        _send(answers)
        hands += len(batch)
    if not hands:
        raise UpcardError("there is no hand; give its cards, as in `upcard best 5h 6h 7h Kd`, or one a line")
    if faults:
        raise typer.Exit(2)


def _send(answers: list[str]) -> None:
    if answers:
        print("\n".join(answers), flush=True)
        answers.clear()


def _complain(line: int, error: Exception) -> None:
    from notation.safe import printable

    message = "; ".join(filter(None, [str(error), getattr(error, "help", None)]))
    print(f"upcard: <stdin>:{line}: {printable(message)}", file=sys.stderr)


def _numbered_hands() -> Iterator[list[tuple[int, str]]]:
    from notation.text.decoding import lines_as_they_come
    from replay.sources.paths import STANDARD_INPUT, open_file

    with open_file(STANDARD_INPUT) as stream:
        if stream.isatty():
            print("Type one hand a line, and Ctrl-C to stop.", file=sys.stderr)
        first = 1
        for lines in lines_as_they_come(stream):
            hands = (line.partition("#")[0] for line in lines)
            yield [(number, hand) for number, hand in enumerate(hands, first) if hand.strip()]
            first += len(lines)
