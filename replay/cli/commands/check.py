"""`upcard check`"""

import sys
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated

import typer

from replay.cli import arguments


class ReportFormat(StrEnum):
    TEXT = "text"
    CONCISE = "concise"
    JSON = "json"
    JSONL = "jsonl"
    GITHUB = "github"
    JUNIT = "junit"


def _requirements(lists: list[str] | None) -> tuple[str, ...]:
    from notation.diagnostics import UpcardError
    from notation.words import quoted
    from replay.referee.match.requirements import REQUIREMENTS

    required = tuple(arguments.listed(lists))
    for word in required:
        if word not in REQUIREMENTS:
            raise UpcardError(f"--require takes `legal`, `finished` or `legal,finished`, not {quoted(word)}")
    return required


def command(
    paths: arguments.Paths,
    format: Annotated[
        ReportFormat, typer.Option("--format", metavar="FORMAT", help=f"One of {', '.join(ReportFormat)}.")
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
    ignore: arguments.Ignore = None,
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
    from replay.referee.match.requirements import codes_to_ignore
    from replay.sources.paths import SOURCE_FAULTS, find_games
    from replay.views.terminal.ink import Ink
    from replay.views.terminal.progress import Progress
    from replay.views.terminal.verdicts import RunSummary

    settings, ink = arguments.settings(rule, rules, game, sheet), Ink.of(sys.stdout)
    ignored = codes_to_ignore(arguments.listed(ignore), SOURCE_FAULTS)
    checker = Checker(settings.house, format.value, ink, _requirements(require), ignored, advice)
    tally, statuses = RunSummary(ignored=ignored), Counter[int]()

    def reports() -> Iterator[str]:
        for checked in progress.counted(results):
            tally.verdicts[checked.verdict] += 1
            tally.faults.update(checked.codes)
            statuses[checked.exit_status] += 1
            yield checked.output

    games = enumerate(find_games(paths, settings), 1)
    with in_order(checker, games, jobs) as results, Progress("games checked", paths) as progress:
        for piece in _framed(reports(), format, statuses):
            print(piece, end="", flush=True)
    is_for_people = format in (ReportFormat.TEXT, ReportFormat.CONCISE)
    if format is ReportFormat.GITHUB or (is_for_people and statuses.total() > 1):
        sys.stdout.write(tally.in_words(ink))
    elif progress.was_shown and not is_for_people:
        sys.stderr.write(tally.in_words(Ink.of(sys.stderr)))
    raise typer.Exit(max(statuses, default=0))


def _framed(reports: Iterator[str], format: ReportFormat, statuses: Counter[int]) -> Iterator[str]:
    """The reports, with what a format puts around and between them."""
    from replay.referee.report import REPORT_VERSION

    if format is ReportFormat.JSON:
        yield f'{{"version": {REPORT_VERSION}, "games": [\n'
        yield from (",\n" * bool(index) + report for index, report in enumerate(reports))
        yield "\n]}\n"
    elif format is ReportFormat.JUNIT:
        from tempfile import TemporaryFile

        from replay.views.ci import junit

        with TemporaryFile("w+", encoding="utf-8", newline="") as cases:  # their counts stand above them
            cases.writelines(reports)
            cases.seek(0)
            yield junit.opening(statuses)
            yield from iter(lambda: cases.read(1 << 16), "")
            yield junit.CLOSING
    else:
        yield from (report + "\n" * (format is ReportFormat.JSONL) for report in reports)
