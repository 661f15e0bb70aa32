"""One game as pages to step through: its opening, every step, and its ending."""

from typing import NamedTuple

from notation import events as e
from notation import message as m
from notation.words import counted
from replay.referee.live.steps import Step
from replay.referee.match.audit import judge
from replay.rules.games import Game
from replay.rules.ruleset import Rules
from replay.sessions.blocks import GAP, TABLE, Block, EarlierSteps, Narration, RulesBlock, paragraph
from replay.sessions.replay import pages
from replay.sessions.table import ShownTable
from replay.teaching.narration.narrator import Told, story
from replay.teaching.narration.outcome import verdict_sentence
from replay.teaching.rulebook.book import Rulebook

_RECALLED = 5


class ToldStep(NamedTuple):
    step: Step
    told: Told


class Playback:
    """`position` is 0 at the opening, counts the steps from 1, and is `end` after the last of them."""

    def __init__(self, game: Game, rules: Rules, viewer: str | None = None) -> None:
        self.game, self.rules, self.report = game, rules, judge(game)
        self.position = 0
        self._watch_as(viewer)
        self.end = len(self._steps) + 1
        numbered = list(enumerate(self._steps, 1))
        self.round_starts = [n for n, each in numbered if isinstance(each.step.event, e.RoundStart)]
        self.faults = [n for n, each in numbered if each.step.faults]

    def _watch_as(self, viewer: str | None) -> None:
        self.viewer = viewer
        self._steps = [ToldStep(*each) for each in story(self.game, viewer)]

    def next_viewer(self) -> None:
        viewers = [None, *self.game.log.players, None]
        self._watch_as(viewers[viewers.index(self.viewer) + 1])

    def _here(self) -> ToldStep | None:
        return self._steps[self.position - 1] if 0 < self.position < self.end else None

    def _starts_so_far(self) -> list[int]:
        return [start for start in self.round_starts if start <= self.position]

    def title(self) -> str:
        place = "the end" if self.position else "the start"
        if here := self._here():
            place = f"step {self.position} of {self.end - 1}, line {here.step.line.number}"
        view = f"{self.viewer}'s view" if self.viewer else "the whole table"
        return f"{self.rules.title} | {place} | {view}"

    def table(self) -> ShownTable | None:
        if not (here := self._here()):
            return None
        rounds = len(self._starts_so_far())
        return pages.table_at(here.step, here.told, self.report.rounds[rounds - 2] if rounds > 1 else None)

    def blocks(self) -> list[Block]:
        if here := self._here():
            first = max(self._starts_so_far()[-1], self.position - _RECALLED)
            before = reversed(self._steps[first - 1 : self.position - 1])
            return [
                TABLE,
                Narration.of(here.told),
                EarlierSteps(sentences=tuple(each.told.sentence for each in before)),
            ]
        if self.position:
            return list(pages.ending_blocks(self.report, self.rules))
        jump = "press f to jump to the first" if self.faults and self.report.errors else None
        keys = f"Press Space to step through {counted(len(self.round_starts), 'round')}, or ? for help."
        verdict = verdict_sentence(self.report)
        return [
            paragraph(keys, by_touch=""),
            paragraph(m.sentences(verdict, jump), by_touch=verdict),
            GAP,
            *pages.opening_blocks(self.game, self.rules, self.report, self.viewer),
        ]

    def scores(self) -> list[Block]:
        closed = sum(each.step.event is None for each in self._steps[: self.position])
        return pages.scores_so_far(self.report, self.rules, closed)

    def rules_page(self) -> list[Block]:
        return [RulesBlock(rules=Rulebook(self.rules, len(self.game.log.players)).page())]
