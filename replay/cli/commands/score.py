"""`upcard score`"""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from replay.cli import arguments


class SheetFormat(StrEnum):
    TEXT = "text"
    CSV = "csv"
    MARKDOWN = "markdown"
    JSON = "json"


def command(
    path: arguments.OnePath,
    format: Annotated[
        SheetFormat, typer.Option("--format", help="How to print the sheet.")
    ] = SheetFormat.TEXT,
    rule: arguments.Rule = None,
    rules: arguments.RulesFile = None,
    game: arguments.SheetGame = None,
    sheet: arguments.Sheet = None,
) -> None:
    """Print the score sheet: recomputed beside recorded.

    The exit status is that of `check`.
    """
    from replay.referee.match.audit import judge
    from replay.referee.report import REPORT_VERSION
    from replay.sources.paths import read_games
    from replay.views.terminal import faults, score_sheet
    from replay.views.terminal.ink import Ink

    games = read_games([path], arguments.settings(rule, rules, game, sheet))
    status, written, separator = 0, 0, "," if format is SheetFormat.JSON else "\n"
    if format is SheetFormat.JSON:
        print(f'{{"version": {REPORT_VERSION}, "games": [')
    for each in games:
        report = judge(each)
        status = max(status, report.exit_status)
        for problem in each.log.problems:
            sys.stderr.write(faults.render(report.file, problem, Ink.of(sys.stderr)))
        if format is SheetFormat.JSON:
            output = report.model_dump_json(exclude={"diagnostics", "unmet", "points_lost"}) + "\n"
        elif each.rules is None:
            continue
        elif format is SheetFormat.TEXT:
            output = score_sheet.as_text(report, each.rules, Ink.of(sys.stdout))
        else:
            output = (
                score_sheet.as_csv(report)
                if format is SheetFormat.CSV
                else score_sheet.as_markdown(report, each.rules)
            )
        sys.stdout.write(separator + output if written else output)
        written += 1
    if format is SheetFormat.JSON:
        print("]}")
    raise typer.Exit(status)
