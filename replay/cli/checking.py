"""The work of `check` for one game, in a form that can go to another process."""

from dataclasses import dataclass
from typing import NamedTuple

from notation.safe import safe_json
from replay.referee.match.requirements import judge_against
from replay.referee.report import GameReport, Verdict
from replay.rules.games import Game, with_rules
from replay.rules.presets import House
from replay.sources.settings import Pending
from replay.views.terminal import verdicts
from replay.views.terminal.ink import Ink


class Checked(NamedTuple):
    output: str
    verdict: Verdict
    codes: list[str]
    exit_status: int


@dataclass(frozen=True, slots=True)
class Checker:
    house: House
    format: str
    ink: Ink
    required: tuple[str, ...] = ()
    ignored: frozenset[str] = frozenset()
    advice: bool = False

    def __call__(self, numbered: tuple[int, Pending]) -> Checked:
        number, pending = numbered
        report = self._report(with_rules(pending(), self.house))
        codes = [error.code for error in report.errors]
        return Checked(self._drawn(report, number), report.verdict, codes, report.exit_status)

    def _drawn(self, report: GameReport, number: int) -> str:
        match self.format:
            case "json" | "jsonl":
                return safe_json(report.model_dump_json())
            case "github":
                from replay.views.ci import github

                return github.annotations(report)
            case "junit":
                from replay.views.ci import junit

                return junit.case(report, number)
        return (verdicts.text if self.format == "text" else verdicts.concise)(report, self.ink)

    def _report(self, game: Game) -> GameReport:
        report = judge_against(game, self.required, self.ignored)
        if self.advice and game.rules:
            from replay.analysis.advice.review import advise

            tips, lost = advise(game)
            both = sorted(report.diagnostics + tips, key=lambda diagnostic: diagnostic.line)
            report = report.model_copy(update={"diagnostics": tuple(both), "points_lost": lost})
        return report
