"""`upcard check`"""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from replay.cli import arguments


class ReportFormat(StrEnum):
    TEXT = "text"
    CONCISE = "concise"
    JSON = "json"
    JSONL = "jsonl"


def _requirements(lists: list[str] | None) -> tuple[str, ...]:
    from notation.diagnostics import UpcardError
    from notation.words import quoted
    from replay.referee.match.requirements import REQUIREMENTS

    required = tuple(word.strip().lower() for text in lists or () for word in text.split(","))
    for word in required:
        if word not in REQUIREMENTS:
            raise UpcardError(f"--require takes `legal`, `finished` or `legal,finished`, not {quoted(word)}")
    return required


def command(
    paths: arguments.Paths,
    format: Annotated[
        ReportFormat, typer.Option("--format", help="How to print the report.")
    ] = ReportFormat.TEXT,
    rule: arguments.Rule = None,
    rules: arguments.RulesFile = None,
    game: arguments.SheetGame = None,
    sheet: arguments.Sheet = None,
    require: Annotated[
        list[str] | None,
        typer.Option(
            metavar="legal,finished", help="Also fail a game with unrecorded cards, or one that stops early."
        ),
    ] = None,
    advice: Annotated[bool, typer.Option("--advice", help="Also say what each player missed.")] = False,
    jobs: Annotated[
        int, typer.Option("--jobs", "-j", min=1, max=61, metavar="N", help="Processes to use.")
    ] = 1,
) -> None:
    """Check every move of each game, and re-score it.

    Exit status: 0 no error, 1 a rule is broken or a score is wrong, 2 something could not be read.
    """
    from replay.cli.checking import Checker
    from replay.cli.workers import in_order
    from replay.referee.report import REPORT_VERSION
    from replay.sources.paths import find_games
    from replay.views.terminal.ink import Ink
    from replay.views.terminal.progress import Progress
    from replay.views.terminal.verdicts import RunSummary

    settings, ink = arguments.settings(rule, rules, game, sheet), Ink.of(sys.stdout)
    checker = Checker(settings.house, format.value, ink, _requirements(require), advice)
    opening, between, after, closing = {
        ReportFormat.JSON: (f'{{"version": {REPORT_VERSION}, "games": [\n', ",\n", "", "\n]}\n"),
        ReportFormat.JSONL: ("", "", "\n", ""),
    }.get(format, ("", "", "", ""))
    tally, status = RunSummary(), 0
    sys.stdout.write(opening)
    with Progress("checked") as progress, in_order(checker, find_games(paths, settings), jobs) as results:
        for checked in results:
            progress.write((between if tally.verdicts else "") + checked.output + after)
            tally.verdicts[checked.verdict] += 1
            tally.faults.update(checked.codes)
            status = max(status, checked.exit_status)
    sys.stdout.write(closing)
    if tally.verdicts.total() > 1 and format in (ReportFormat.TEXT, ReportFormat.CONCISE):
        sys.stdout.write(tally.in_words(ink))
    elif progress.was_shown:
        sys.stderr.write(tally.in_words(Ink.of(sys.stderr)))
    raise typer.Exit(status)
