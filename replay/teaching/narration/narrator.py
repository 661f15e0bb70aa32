"""A game told step by step: what happened, and the rule that allows or forbids it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from operator import attrgetter
from typing import NamedTuple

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

_IN_THE_OPEN = attrgetter(
    *{each.name for each in fields(Snapshot)} - {"hands", "may", "restocked", "restocked_unseen"}
)
"""With the hand of the player who moves, this is all that narration may read of a table."""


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


class _Telling(NamedTuple):
    grounds: object
    """All that it rests on, of what can differ between two views of a step."""
    told: Told
    explained: frozenset[object]


class Narrator:
    """Tells one game in order, and remembers which rules it has explained."""

    def __init__(self) -> None:
        self._explained: frozenset[object] = frozenset()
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

    def step(self, step: Step, before: Snapshot, others: list[_Telling]) -> Told:
        """A step of a recorded game. `others` gathers its tellings, for the viewers who see it alike."""
        after, player = step.table, step.line.player or ""
        hands = before.hands.get(player), after.hands.get(player)
        grounds = hands, step.event, self._explained, _IN_THE_OPEN(before), _IN_THE_OPEN(after)
        for telling in others:
            if telling.grounds == grounds:
                self._explained = telling.explained
                return telling.told
        told = self._step(step, before)
        others.append(_Telling(grounds, told, self._explained))
        return told

    def _step(self, step: Step, before: Snapshot) -> Told:
        self._players = len(step.round.scores)
        if step.event is None:
            return self.close(step.round, step.table, step.faults)
        said = _said(step.player, step.event, before, step.table, step.faults)
        if isinstance(step.event, RoundStart) and step.round.level in rounds.LEVELS:
            said.details.append(rounds.LEVELS[step.round.level])
        told = self._told(said, step.table, step.faults)
        has_comment = step.line.comment and step.index + 1 == len(step.line.events)
        return replace(told, comments=_comments([step.line.comment])) if has_comment else told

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
        if (key, occasion) not in self._explained:
            self._explained |= {(key, occasion), (key, "")}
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


class Stories:
    """Tells a readable game to several viewers at once. `None` is one who sees every card."""

    def __init__(self, game: Game, viewers: Sequence[str | None]) -> None:
        self._viewers, self._narrators = viewers, [Narrator() for _ in viewers]
        self._before: Sequence[Step] = ()
        self._lone = map(_lone_comments, game.log.rounds)
        self._waiting: dict[int | None, tuple[str, ...]] = {}

    def tell(self, views: Sequence[Step]) -> list[Told]:
        """The next step, as each viewer saw it."""
        step, tellings = views[0], list[_Telling]()
        if isinstance(step.event, RoundStart):
            self._waiting = next(self._lone)
        above = self._waiting.pop(step.line.number if step.event else None, ())
        each = zip(self._narrators, views, self._before or views, strict=True)
        told = [narrator.step(seen, before.table, tellings) for narrator, seen, before in each]
        self._before = views
        if not (above or step.faults or step.line.comment):
            return told
        return [
            _for_a_player(viewer, step, words) if viewer else replace(words, comments=above + words.comments)
            for viewer, words in zip(self._viewers, told, strict=True)
        ]


def _for_a_player(viewer: str, step: Step, told: Told) -> Told:
    """Faults and other players' comments may name cards, and are told without them."""
    faults = tuple(fault_as_seen_by(viewer, fault) for fault in told.faults)
    return replace(told, faults=faults, comments=told.comments if step.player in (None, viewer) else ())


def story(game: Game, viewer: str | None = None) -> Iterator[tuple[Step, Told]]:
    """A readable game's steps and their narration, with the comments that have a line to themselves."""
    stories = Stories(game, [viewer])
    return ((step, told) for step in steps(game, viewer) for told in stories.tell([step]))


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
