"""One game as pages to step through: its opening, every step, and its ending."""

from notation.events import RoundStart
from notation.words import counted
from replay.referee.live.steps import Step
from replay.referee.match.passes import judge
from replay.rules.ruleset import Rules
from replay.sessions.replay import pages
from replay.sources.games import Game
from replay.teaching.narration.narrator import Told, story
from replay.teaching.rulebook.book import Rulebook
from replay.views import results
from replay.views.terminal.cards import CardInk
from replay.views.terminal.paragraphs import wrapped
from replay.views.terminal.replay import Page, step_page
from replay.views.terminal.rulebook import rules_lines

_RECALLED = 5


class Film:
    """`position` is 0 at the opening, counts the steps from 1, and is `end` after the last of them."""

    def __init__(self, game: Game, rules: Rules, viewer: str | None = None) -> None:
        self.game, self.rules, self.report = game, rules, judge(game)
        self.position = 0
        self._watch_as(viewer)
        self.end = len(self._steps) + 1
        numbered = list(enumerate(self._steps, 1))
        self.round_starts = [n for n, (step, _) in numbered if isinstance(step.event, RoundStart)]
        self.faults = [n for n, (step, _) in numbered if step.faults]

    def _watch_as(self, viewer: str | None) -> None:
        self.viewer = viewer
        self._steps: list[tuple[Step, Told]] = list(story(self.game, viewer))

    def next_viewer(self) -> None:
        viewers = [None, *self.game.log.players, None]
        self._watch_as(viewers[viewers.index(self.viewer) + 1])

    def title(self) -> str:
        view = f"{self.viewer}'s view" if self.viewer else "the whole table"
        if self.position in (0, self.end):
            return f"{self.rules.title} | {'the end' if self.position else 'the start'} | {view}"
        line = self._steps[self.position - 1][0].line.number
        return f"{self.rules.title} | step {self.position} of {self.end - 1}, line {line} | {view}"

    def page(self, ink: CardInk) -> Page:
        if self.position == 0:
            return self._opening(ink)
        if self.position == self.end:
            return Page(pages.ending_lines(self.report, self.rules, ink))
        starts = [start for start in self.round_starts if start <= self.position]
        earlier = self.report.rounds[len(starts) - 2] if len(starts) > 1 else None
        before = self._steps[max(starts[-1], self.position - _RECALLED) - 1 : self.position - 1]
        return step_page(
            *self._steps[self.position - 1], earlier, [told for _, told in reversed(before)], ink
        )

    def _opening(self, ink: CardInk) -> Page:
        jump = " Press f to jump to the first." if self.faults and self.report.errors else ""
        invitation = f"Press Space to step through {counted(len(self.round_starts), 'round')}, or ? for help."
        lines = [
            *wrapped(invitation, ink),
            *wrapped(results.verdict(self.report) + jump, ink),
            "",
            *pages.opening_lines(self.game, self.rules, self.viewer, ink),
            *pages.roundless_faults(self.report, ink),
        ]
        return Page(lines)

    def scores_page(self, ink: CardInk) -> Page:
        closed = sum(step.event is None for step, _ in self._steps[: self.position])
        report = pages.so_far(self.report, self.report.rounds[:closed])
        if not any(round_.ended for round_ in report.rounds):
            return Page(["No round has been scored yet."])
        return Page([ink("The scores so far", "bold"), *pages.sheet_lines(report, self.rules, ink)])

    def rules_page(self, ink: CardInk) -> Page:
        return Page(rules_lines(Rulebook(self.rules, len(self.game.log.players)), ink))
