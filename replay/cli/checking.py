"""The work of `check` for one game, in a form that can go to another process."""

from dataclasses import dataclass
from typing import NamedTuple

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
    advice: bool = False

    def __call__(self, pending: Pending) -> Checked:
        report = self._report(with_rules(pending(), self.house))
        if self.format in ("json", "jsonl"):
            output = report.model_dump_json()
        else:
            output = (verdicts.text if self.format == "text" else verdicts.concise)(report, self.ink)
        return Checked(output, report.verdict, [error.code for error in report.errors], report.exit_status)

    def _report(self, game: Game) -> GameReport:
        report = judge_against(game, self.required)
        if self.advice and game.rules:
            from replay.analysis.advice.review import advise

            tips, lost = advise(game)
            both = sorted(report.diagnostics + tips, key=lambda diagnostic: diagnostic.line)
            report = report.model_copy(update={"diagnostics": tuple(both), "points_lost": lost})
        return report
