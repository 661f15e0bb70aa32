"""A whole game as the viewer's data: every step, from every side of the table."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from notation import events as e
from notation.diagnostics import Diagnostic
from notation.safe import printable
from replay.analysis.odds.next_draw import NoOddsError, odds
from replay.analysis.solver.effort import TooHardError
from replay.referee.live.snapshot import Snapshot
from replay.referee.live.steps import Step
from replay.referee.report import GameReport
from replay.rules import round_words
from replay.rules.games import Game
from replay.teaching.narration.narrator import story
from replay.views.html.viewer import words
from replay.views.html.viewer.frames import FrameMaker, wilds
from replay.views.html.viewer.tracks import Tracks, ViewFrame

_IDLE = (e.Ask, e.Pass, e.Note, e.Deal, e.GoOut)
"""Events that show the next player no new card."""


class _ShownOdds(NamedTuple):
    player: str
    lines: tuple[int, ...]
    """Where they stand among the page's values."""


def _identity(diagnostic: Diagnostic) -> tuple[int, int, str, str]:
    """What a diagnostic of the report has in common with the same one on a step."""
    return diagnostic.line, diagnostic.column, diagnostic.code, diagnostic.message


def _view(game: Game, viewer: str | None) -> Iterator[tuple[Step, ViewFrame]]:
    maker = FrameMaker(game.log.players)
    return ((step, maker.frame(step, told)) for step, told in story(game, viewer))


class Timeline:
    """Empty until it is built, as it stays for a game without cards."""

    def __init__(self, game: Game, report: GameReport) -> None:
        self.game, self.players = game, report.players
        self.round_ends: list[int] = []
        self.fault_steps: dict[int, int] = {}
        self.tip_steps: dict[int, int] = {}
        """The step of each fault and of each piece of advice, by its place in its list."""
        self._diagnostics = report.diagnostics
        self._numbers = {_identity(fault): number for number, fault in enumerate(report.diagnostics)}
        self._tracks = Tracks(len(self.players) + 1)
        self._rounds: list[dict[str, object]] = []
        self._odds: _ShownOdds | None = None
        self._too_hard: set[int] = set()
        """The rounds in which the search gave up. It would take as long again in every turn."""

    def build(self, advice: Sequence[Diagnostic], on_round: Callable[[], None]) -> dict[str, object]:
        waiting: dict[int, list[tuple[int, Diagnostic]]] = {}
        for number, tip in enumerate(advice):
            waiting.setdefault(tip.line, []).append((number, tip))
        for moment in zip(*(_view(self.game, viewer) for viewer in (None, *self.players)), strict=True):
            (step, *seen), frames = [each for each, _ in moment], [frame for _, frame in moment]
            self._note(step)
            self._place_tips(step, waiting.get(step.line.number, []))
            self._add_odds(step, [each.table for each in seen], frames)
            self._tracks.add([frame | {"line": step.line.number} for frame in frames])
            if step.event is None:
                on_round()
        return {
            "players": [printable(name) for name in self.players],
            "rounds": self._rounds,
            "faults": _by_step(self.fault_steps, [fault.severity for fault in self._diagnostics]),
            "tips": _by_step(self.tip_steps, [self.players.index(tip.player) for tip in advice]),
            **self._tracks.packed(),
        }

    def _note(self, step: Step) -> None:
        here = self._tracks.steps
        if isinstance(step.event, e.RoundStart):
            self._rounds.append(_round(step, here))
        if step.event is None:
            self.round_ends.append(here)
        for fault in step.faults:
            if (number := self._numbers.get(_identity(fault))) is not None:
                self.fault_steps[number] = here

    def _place_tips(self, step: Step, tips: list[tuple[int, Diagnostic]]) -> None:
        for number, tip in tips:
            place = self.game.log.source.place(step.line, step.index)
            if (place.column, place.where) == (tip.column, tip.where):
                self.tip_steps.setdefault(number, self._tracks.steps)

    def _add_odds(self, step: Step, tables: list[Snapshot], frames: list[ViewFrame]) -> None:
        """The odds of a draw stay up through its turn. They rest on what its player saw, in every view."""
        player = step.table.turn
        if player is None or step.event is None or step.round.level not in ("cards", "table"):
            self._odds = None
            return
        seat = self.players.index(player)
        is_news = not isinstance(step.event, _IDLE) or not self._odds or self._odds.player != player
        if is_news and not step.table.has_drawn:
            self._odds = self._worked_out(tables[seat], player)
        if self._odds and self._odds.player == player:
            frames[0]["odds"] = frames[seat + 1]["odds"] = self._odds.lines

    def _worked_out(self, table: Snapshot, player: str) -> _ShownOdds | None:
        if len(self._rounds) in self._too_hard:
            return None
        try:
            lines = words.odds_in_words(odds(table, player), table.rules)
        except NoOddsError as error:
            if isinstance(error.__cause__, TooHardError):
                self._too_hard.add(len(self._rounds))
            return None
        return _ShownOdds(player, tuple(map(self._tracks.index, lines)))


def _round(step: Step, start: int) -> dict[str, object]:
    return {
        "start": start,
        "number": step.round.round,
        "name": round_words.short_name(step.round.round, step.round.tiebreak),
        "about": words.about_round(step.table.rules),
        "wilds": wilds(step.table.rules),
        "hasCards": step.round.has_cards,
        "meldsEarly": not step.table.rules.game.holds_melds,
        "hasPlay": step.round.level in ("cards", "table"),
    }


def _by_step(places: dict[int, int], details: Sequence[object]) -> dict[int, list[tuple[int, object]]]:
    marks: dict[int, list[tuple[int, object]]] = {}
    for number, step in places.items():
        marks.setdefault(step, []).append((number, details[number]))
    return marks
