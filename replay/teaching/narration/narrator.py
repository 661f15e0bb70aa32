"""A game told step by step: what happened, and the rule that allows or forbids it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import tee

from notation.cards import Card
from notation.diagnostics import Diagnostic
from notation.events import Event, RoundStart
from notation.log import Round
from notation.message import Message
from replay.referee.live.secrets import fault_as_seen_by
from replay.referee.live.snapshot import Snapshot
from replay.referee.live.steps import Step, steps
from replay.referee.report import RoundReport
from replay.rules.games import Game
from replay.rules.rounds import RoundRules
from replay.teaching.narration import rounds
from replay.teaching.narration.moves import Context, Said, said_of
from replay.teaching.rulebook.book import Rulebook, Wording, topics_of
from replay.teaching.rulebook.topics import Topic


@dataclass(frozen=True, slots=True)
class Cited:
    """A rule, as one step tells it."""

    topic: Topic
    text: Message
    is_full: bool
    """Whether it is explained here, or only recalled."""
    is_house: bool

    @property
    def label(self) -> str:
        return "House rule" if self.is_house else "Rule"


@dataclass(frozen=True, slots=True)
class Told:
    """One step in words. Names and comments are in it as they were written."""

    sentence: Message
    details: tuple[Message, ...] = ()
    """What follows from it: what a wild stands for, who is out, how a score adds up."""
    rules: tuple[Cited, ...] = ()
    faults: tuple[Diagnostic, ...] = ()
    comments: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()
    """The cards that moved."""


class Narrator:
    """Tells one game in order, and remembers which rules it has explained."""

    def __init__(self) -> None:
        self._explained: set[object] = set()
        self._wordings: dict[tuple[Topic, RoundRules], Wording | None] = {}
        self._players = 0

    def tell(
        self,
        player: str | None,
        event: Event,
        before: Snapshot,
        after: Snapshot,
        faults: Sequence[Diagnostic] = (),
    ) -> Told:
        """An event of a live game, as the viewer of these tables saw it."""
        return self._told(_said(player, event, before, after, faults), after, faults)

    def close(self, report: RoundReport, table: Snapshot, faults: Sequence[Diagnostic] = ()) -> Told:
        """The end of a round, with its scores."""
        return self._told(rounds.closing(report, table.rules), table, faults)

    def step(self, step: Step, before: Snapshot) -> Told:
        """A step of a recorded game."""
        self._players = len(step.round.scores)
        if step.event is None:
            return self.close(step.round, step.table, step.faults)
        said = _said(step.player, step.event, before, step.table, step.faults)
        if isinstance(step.event, RoundStart) and step.round.level in rounds.LEVELS:
            said.details.append(rounds.LEVELS[step.round.level])
        told = self._told(said, step.table, step.faults)
        is_last = step.index + 1 == len(step.line.events)
        return replace(told, comments=_comments([step.line.comment])) if is_last else told

    def _told(self, said: Said, table: Snapshot, faults: Sequence[Diagnostic]) -> Told:
        self._players = max(self._players, len(table.hands))
        own = [said.topic] if said.topic else []
        if faults:
            broken = [topic for fault in faults for topic in topics_of(fault.code) or own]
            cited = [self._cite(w, "broken") for w in self._rules(broken, table.rules)]
        else:
            cited = [self._cite(w) for w in self._rules([*own, *said.also], table.rules)]
            cited = [rule for rule in cited if rule.is_full or rule.topic is said.topic]
        details = tuple([Message(detail) for detail in said.details])
        return Told(Message(said.sentence), details, tuple(cited), tuple(faults), (), said.known_cards)

    def _rules(self, topics: Iterable[Topic], rules: RoundRules) -> Iterator[Wording]:
        for topic in dict.fromkeys(topics):
            if (topic, rules) not in self._wordings:
                self._wordings[topic, rules] = Rulebook(rules.game, self._players).rule(topic, rules)
            if wording := self._wordings[topic, rules]:
                yield wording

    def _cite(self, wording: Wording, occasion: str = "") -> Cited:
        """In full when it first matters, when it changes, and when it is first broken."""
        is_news_when_changed = wording.topic in (Topic.GOING_OUT, Topic.BUY_LIMIT, Topic.OUT_BONUS)
        key = str(wording.full) if is_news_when_changed else wording.topic
        is_full = (key, occasion) not in self._explained
        self._explained |= {(key, occasion), (key, "")}
        if is_full:
            return Cited(wording.topic, wording.full, True, wording.is_house)
        return Cited(wording.topic, wording.brief, False, wording.is_brief_house)


def _said(
    player: str | None, event: Event, before: Snapshot, after: Snapshot, faults: Sequence[Diagnostic]
) -> Said:
    if isinstance(event, RoundStart):
        return rounds.opening(event, after.rules)
    return said_of(event, Context(player, before, after, bool(faults)))


def _comments(written: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(filter(None, (comment.strip() for comment in written if comment)))


def narrate(steps: Iterable[Step], viewer: str | None = None) -> Iterator[Told]:
    """One telling for each step.

    Give the viewer whose steps they are: faults and other players' comments may name cards, and are then
    told without them.
    """
    narrator, before = Narrator(), None
    for step in steps:
        told = narrator.step(step, before or step.table)
        if viewer:
            faults = tuple(fault_as_seen_by(viewer, fault) for fault in told.faults)
            comments = told.comments if step.player in (None, viewer) else ()
            told = replace(told, faults=faults, comments=comments)
        yield told
        before = step.table


def story(game: Game, viewer: str | None = None) -> Iterator[tuple[Step, Told]]:
    """A readable game's steps and their narration, with the comments that have a line to themselves."""
    for_here, for_narration = tee(steps(game, viewer))
    lone = map(_lone_comments, game.log.rounds)
    waiting: dict[int | None, tuple[str, ...]] = {}
    for step, told in zip(for_here, narrate(for_narration, viewer), strict=True):
        if isinstance(step.event, RoundStart):
            waiting = next(lone)
        above = waiting.pop(step.line.number if step.event else None, ())
        yield step, replace(told, comments=above + told.comments) if above and not viewer else told


def _lone_comments(round_: Round) -> dict[int | None, tuple[str, ...]]:
    """By the number of the statement that follows them; `None` at the end of the round."""
    found: dict[int | None, tuple[str, ...]] = {}
    above: list[str | None] = []
    for line in round_.lines:
        if line.events:
            found[line.number], above = _comments(above), []
        else:
            above.append(line.comment)
    return found | {None: _comments(above)}
