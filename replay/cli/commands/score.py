"""`upcard score`"""

import sys
from collections.abc import Iterator
from enum import StrEnum
from itertools import chain
from typing import TYPE_CHECKING, Annotated

import typer

from replay.cli import arguments

if TYPE_CHECKING:
    from replay.referee.report import GameReport
    from replay.rules.ruleset import Rules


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
    from replay.cli.outputs import print_csv
    from replay.referee.match.audit import judge
    from replay.referee.report import REPORT_VERSION
    from replay.sources.paths import read_games
    from replay.views.terminal import faults
    from replay.views.terminal.ink import Ink
    from replay.views.terminal.progress import Progress

    games, statuses = read_games([path], arguments.settings(rule, rules, game, sheet)), {0}

    def sheets() -> Iterator[str]:
        gap = ""
        for each in progress.counted(games):
            report = judge(each)
            statuses.add(report.exit_status)
            for problem in each.log.problems:
                sys.stderr.write(faults.render(report.file, problem, Ink.of(sys.stderr)))
            if text := _drawn(report, each.rules, format):
                yield gap + text
                gap = "," if format is SheetFormat.JSON else "\n"

    with Progress("games scored", [path]) as progress:
        if format is SheetFormat.CSV:
            print_csv(sheets())
        elif format is SheetFormat.JSON:
            sys.stdout.writelines(chain([f'{{"version": {REPORT_VERSION}, "games": [\n'], sheets(), ["]}\n"]))
        else:
            sys.stdout.writelines(sheets())
    raise typer.Exit(max(statuses))


def _drawn(report: "GameReport", rules: "Rules | None", format: SheetFormat) -> str:
    from notation.safe import safe_json
    from replay.views.terminal import score_sheet
    from replay.views.terminal.ink import Ink

    if format is SheetFormat.JSON:
        return safe_json(report.model_dump_json(exclude={"diagnostics", "unmet", "points_lost"})) + "\n"
    if rules is None:
        return ""
    if format is SheetFormat.TEXT:
        return score_sheet.as_text(report, rules, Ink.of(sys.stdout))
    return score_sheet.as_csv(report) if format is SheetFormat.CSV else score_sheet.as_markdown(report, rules)
