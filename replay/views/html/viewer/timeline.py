"""A whole game as the viewer's data: every step, from every side of the table."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from notation import events as e
from notation.diagnostics import Diagnostic
from notation.log import Line, Round
from notation.safe import printable
from replay.analysis.advice.review import Review
from replay.analysis.advice.turns import focus_on
from replay.analysis.odds.next_draw import NoOddsError, odds
from replay.analysis.solver.effort import TooHardError
from replay.referee.live.snapshot import Snapshot
from replay.referee.live.steps import Focus, Step, Views
from replay.referee.report import GameReport
from replay.rules import round_words
from replay.rules.games import Game
from replay.rules.ruleset import Rules
from replay.teaching.narration.narrator import Stories
from replay.views.html.viewer import words
from replay.views.html.viewer.frames import FrameMaker, wilds
from replay.views.html.viewer.tracks import Slots, Tracks

_IDLE = (e.Ask, e.Pass, e.Note, e.Deal, e.GoOut)
"""Events that show the next player no new card."""


class _ShownOdds(NamedTuple):
    player: str
    lines: tuple[int, ...]
    """Where they stand among the page's values."""


def _identity(diagnostic: Diagnostic) -> tuple[int, int, str, str]:
    """What a diagnostic of the report has in common with the same one on a step."""
    return diagnostic.line, diagnostic.column, diagnostic.code, diagnostic.message


def _every_table(round_: Round) -> Focus:
    lines = (round_.heading, *round_.lines)
    return {(line.number, index): () for line in lines for index in range(len(line.events))}


def _focus(player: str, round_: Round, whole: Sequence[Step]) -> Focus:
    """What advice asks about, and what is open to the player wherever there may be odds."""
    advice = focus_on([player], round_)
    to_draw = [step for step in whole if step.table.turn == player and not step.table.has_drawn]
    spots = [(step.line.number, step.index) for step in to_draw]
    return {**_every_table(round_), **advice, **{spot: {player, *advice.get(spot, ())} for spot in spots}}


class Timeline:
    """Empty until it is built, as it stays for a game without cards."""

    def __init__(self, game: Game, report: GameReport) -> None:
        self.game, self.players = game, report.players
        self.review = Review(game)
        self.round_ends: list[int] = []
        self.fault_steps: dict[int, int] = {}
        self.tip_steps: dict[int, int] = {}
        """The step of each fault and of each piece of advice, by its place in its list."""
        self._diagnostics = report.diagnostics
        self._numbers = {_identity(fault): number for number, fault in enumerate(report.diagnostics)}
        self._tracks = Tracks(len(self.players) + 1)
        self._spots: list[tuple[Line, int]] = []
        """The line and the event of each step."""
        self._rounds: list[dict[str, object]] = []
        self._odds: _ShownOdds | None = None
        self._too_hard: set[int] = set()
        """The rounds in which the search gave up. It would take as long again in every turn."""

    def build(self, rules: Rules, on_round: Callable[[], None]) -> dict[str, object]:
        views, viewers = Views(self.game, rules), (None, *self.players)
        stories, maker = Stories(self.game, viewers), FrameMaker(self.players, len(viewers))
        for index in range(len(self.game.log.rounds)):
            for moment in zip(*self._next_round(views, index), strict=True):
                self._add(moment, maker.frames(moment, stories.tell(moment)))
            on_round()
        advice = self.review.advice().diagnostics
        self._place_tips(advice)
        return {
            "players": [printable(name) for name in self.players],
            "rounds": self._rounds,
            "faults": _by_step(self.fault_steps, [fault.severity for fault in self._diagnostics]),
            "tips": _by_step(self.tip_steps, [self.players.index(tip.player) for tip in advice]),
            **self._tracks.packed(),
        }

    def _next_round(self, views: Views, index: int) -> list[list[Step]]:
        """Its steps with all the cards, and as each player saw them. Advice rests on the same steps."""
        round_ = self.game.log.rounds[index]
        whole = views.whole(index, _every_table(round_))
        seen = [views.seen_by(player, _focus(player, round_, whole)) for player in self.players]
        for player, played in zip(self.players, seen, strict=True):
            self.review.add(player, played)
        return [whole, *seen]

    def _add(self, moment: Sequence[Step], frames: list[list[Slots]]) -> None:
        step, *seen = moment
        self._note(step)
        self._renew_odds(step, seen)
        line: Slots = {"line": step.line.number}
        ends = [line] * len(frames)
        if self._odds and self._odds.player == step.table.turn:
            ends[0] = ends[self.players.index(self._odds.player) + 1] = {"odds": self._odds.lines} | line
        self._tracks.add([[*frame, end] for frame, end in zip(frames, ends, strict=True)])

    def _note(self, step: Step) -> None:
        here = self._tracks.steps
        self._spots.append((step.line, step.index))
        if isinstance(step.event, e.RoundStart):
            self._rounds.append(_round(step, here))
        if step.event is None:
            self.round_ends.append(here)
        for fault in step.faults:
            if (number := self._numbers.get(_identity(fault))) is not None:
                self.fault_steps[number] = here

    def _place_tips(self, advice: Sequence[Diagnostic]) -> None:
        waiting: dict[int, list[tuple[int, Diagnostic]]] = {}
        for number, tip in enumerate(advice):
            waiting.setdefault(tip.line, []).append((number, tip))
        for step, (line, index) in enumerate(self._spots):
            for number, tip in waiting.get(line.number, ()):
                place = self.game.log.source.place(line, index)
                if (place.column, place.where) == (tip.column, tip.where):
                    self.tip_steps.setdefault(number, step)

    def _renew_odds(self, step: Step, seen: Sequence[Step]) -> None:
        """The odds of a draw stay up through its turn. They rest on what its player saw, in every view."""
        player = step.table.turn
        if player is None or step.event is None or step.round.level not in ("cards", "table"):
            self._odds = None
            return
        is_news = not isinstance(step.event, _IDLE) or not self._odds or self._odds.player != player
        if is_news and not step.table.has_drawn:
            self._odds = self._worked_out(seen[self.players.index(player)].table, player)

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
