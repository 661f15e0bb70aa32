"""`upcard score`"""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from replay.cli import arguments as options


class Format(StrEnum):
    TEXT = "text"
    CSV = "csv"
    MARKDOWN = "markdown"
    JSON = "json"


def command(
    path: options.OnePath,
    format: Annotated[Format, typer.Option("--format", help="How to print the sheet.")] = Format.TEXT,
    rule: options.Rule = None,
    rules: options.RulesFile = None,
    game: options.SheetGame = None,
    sheet: options.Sheet = None,
) -> None:
    """Print the score sheet: recomputed beside recorded.

    The exit status is that of `check`.
    """
    from replay.referee.match.passes import judge
    from replay.referee.report import REPORT_VERSION
    from replay.sources.paths import read_games
    from replay.views.terminal import faults, score_sheet
    from replay.views.terminal.ink import Ink

    games = read_games([path], options.settings(rule, rules, game, sheet))
    status, written = 0, 0
    if format is Format.JSON:
        print(f'{{"version": {REPORT_VERSION}, "games": [')
    for each in games:
        report = judge(each)
        status = max(status, report.exit_status)
        for problem in each.log.problems:
            sys.stderr.write(faults.render(report.file, problem, Ink.of(sys.stderr)))
        if format is Format.JSON:
            output = (
                "," * bool(written)
                + report.model_dump_json(exclude={"diagnostics", "unmet", "points_lost"})
                + "\n"
            )
        elif each.rules is None:
            continue
        elif format is Format.TEXT:
            output = score_sheet.as_text(report, each.rules, Ink.of(sys.stdout))
        else:
            output = (
                score_sheet.as_csv(report)
                if format is Format.CSV
                else score_sheet.as_markdown(report, each.rules)
            )
        sys.stdout.write("\n" * bool(written and format is not Format.JSON) + output)
        written += 1
    if format is Format.JSON:
        print("]}")
    raise typer.Exit(status)
