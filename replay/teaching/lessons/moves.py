"""Questions that are answered with a move. The referee says if it is legal, and the goal if it is enough."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from notation import events as e
from notation import message as m
from notation.cards import Held
from notation.diagnostics import Diagnostic, UnreadableError
from notation.events import hides_a_card
from notation.log import Line, Round
from notation.message import Fragment, Message
from notation.words import counted
from replay.analysis.odds.next_draw import odds
from replay.analysis.solver.best import best_turn
from replay.referee.live.game import LiveGame
from replay.referee.live.secrets import ONLOOKER, as_seen_by
from replay.referee.live.snapshot import Snapshot, claims_without_melds
from replay.rules.games import Game
from replay.rules.points import cost
from replay.teaching.lessons.quiz import Answer, Marker, Marking, NoAnswerError
from replay.teaching.lessons.words import LEARNER, fault_in_words, move_as_offer

AND_THEN = " / "
"""Between the lines of a choice that has several."""

_SPOKEN = re.compile(r" then\b| from the (stock|(discard )?pile)\b", re.IGNORECASE)
"""Words that people say with a move, and that the notation does without."""
_HOW_TO_TYPE = "A typed move looks like `draw`, `discard 9d` or `meld [5h 6h 7h], discard 9d`."
_MOVES = (e.Draw, e.Take, e.Discard, e.Meld, e.LayOff, e.Swap, e.Buy, e.GoOut)


class Attempt(NamedTuple):
    """The game after an answer's lines, as far as they are legal, and the first error."""

    live: LiveGame
    fault: Diagnostic | None


@dataclass(frozen=True, slots=True)
class Position:
    """A game of one round, up to one of its lines."""

    game: Game
    lines: int

    def live(self) -> LiveGame:
        """A copy to play on."""
        round_ = self.game.log.rounds[0]
        so_far = Round(round_.heading, [line for line in round_.lines[: self.lines] if line.events])
        return LiveGame(replace(self.game, log=replace(self.game.log, rounds=[so_far])))

    def after(self, answer: str) -> Attempt:
        live = self.live()
        for text in answer.split(AND_THEN):
            line = live.read(text)
            if errors := [fault for fault in live.faults(line) if fault.severity != "advice"]:
                return Attempt(live, errors[0])
            live.play(line)
        return Attempt(live, None)


def refusal(fault: Diagnostic, game: Game) -> Marking:
    return Marking(False, fault_in_words(fault, game), fault.code)


class _Made(NamedTuple):
    """A legal move, for a goal to look at."""

    position: Position
    line: Line
    before: Snapshot
    after: Snapshot


_Goal = Callable[[_Made], Marking]


def _short_of(what: Fragment) -> Marking:
    return Marking(False, Message("That is allowed, but ", what, "."))


def _makes(kinds: type[e.Event] | tuple[type[e.Event], ...], otherwise: str) -> _Goal:
    def goal(move: _Made) -> Marking:
        is_made = any(isinstance(event, kinds) for event in move.line.events)
        return Marking(True) if is_made else _short_of(otherwise)

    return goal


def _turn_goes_on(move: _Made) -> Marking | None:
    if move.after.turn != LEARNER:
        return None
    return _short_of("your turn is not over: give all of it, with the discard at the end")


def _down(move: _Made) -> Marking:
    return (
        Marking(True) if move.after.hands[LEARNER].down else _short_of("you can lay your contract down now")
    )


def _out(move: _Made) -> Marking:
    if move.after.out == LEARNER:
        return Marking(True)
    return _turn_goes_on(move) or _short_of("you would not be out, and you can go out now")


def _least(move: _Made) -> Marking:
    rules = move.before.rules
    least = best_turn(move.before.hands[LEARNER].cards, rules).penalty
    left = move.after.hands[LEARNER].cards
    kept = Message("you keep ", m.listed(left) or "nothing", f", for {counted(cost(left, rules), 'point')}")
    if cost(left, rules) > least:
        return _turn_goes_on(move) or _short_of(Message(kept, f"; you can get down to {least}"))
    return _turn_goes_on(move) or Marking(True, m.sentence(kept))


def _outs(table: Snapshot) -> int:
    return sum(odds(table, LEARNER).outs.values())


def _most_outs(move: _Made) -> Marking:
    if unfinished := _turn_goes_on(move):
        return unfinished
    cards = set(move.before.hands[LEARNER].cards)
    most = max(_outs(move.position.after(f"{LEARNER} discards {card}").live.table(LEARNER)) for card in cards)
    outs = _outs(move.after)
    if outs < most:
        return _short_of(f"it leaves you {counted(outs, 'out')}, and another discard leaves more")
    return Marking(True, Message(f"That leaves you {counted(outs, 'out')}: no discard leaves more."))


GOALS: dict[str, tuple[_Goal, str]] = {
    "draw": (_makes((e.Draw, e.Take), "you have not picked up a card"), "takes"),
    "discard": (_makes(e.Discard, "a turn ends with a discard"), "discards"),
    "buy": (_makes(e.Buy, "it does not get you the card"), "buys"),
    "lay-off": (_makes(e.LayOff, "you have laid nothing off"), "lays off"),
    "swap": (_makes(e.Swap, "it does not win the wild"), "swaps"),
    "down": (_down, "melds"),
    "out": (_out, "melds"),
    "least": (_least, "melds"),
    "most-outs": (_most_outs, "discards"),
}
"""Each goal, with the verb that is meant when a learner types only cards."""


class _Lines(Marker):
    def __init__(self, position: Position) -> None:
        self.position = position

    def answer_of(self, answer: str) -> Answer:
        live = self.position.live()
        lines = [live.read(text) for text in answer.split(AND_THEN)]
        # Nobody knows what a draw will bring, so the choice does not say.
        return Answer(m.joined((move_as_offer(as_seen_by(ONLOOKER, line)) for line in lines), "; "), answer)


class AllowedMarker(_Lines):
    """The right choice is the legal one."""

    def mark(self, answer: str) -> Marking:
        fault = self.position.after(answer).fault
        return refusal(fault, self.position.game) if fault else Marking(True)


class ForbiddenMarker(_Lines):
    """The right choice is the one that breaks a rule."""

    def mark(self, answer: str) -> Marking:
        fault = self.position.after(answer).fault
        return (
            refusal(fault, self.position.game)._replace(is_right=True)
            if fault
            else Marking(False, Message("That one is within the rules."))
        )


class MoveMarker(_Lines):
    """Any legal move of the learner's that reaches a goal is right, even if it is not among the choices."""

    def __init__(self, position: Position, goal: str) -> None:
        super().__init__(position)
        self.goal, self.verb = GOALS[goal]

    def mark(self, answer: str) -> Marking:
        live, fault = self.position.after(answer)
        if fault:
            return refusal(fault, self.position.game)
        before, line = self.position.live().table(LEARNER), live.log.rounds[-1].lines[-1]
        return self.goal(_Made(self.position, line, before, live.table(LEARNER)))

    def typed(self, text: str) -> Answer:
        live = self.position.live()
        line = next((line for line in self._readings(live, text) if _is_own_move(line)), None)
        if line is None:
            raise NoAnswerError(_HOW_TO_TYPE if any(map(str.isalpha, text)) else "")
        if any(hides_a_card(event) for event in line.events):
            raise NoAnswerError("Say which cards you play.")
        if claims_without_melds(line.events, live.table(), LEARNER):
            raise NoAnswerError("Say which melds you lay.")
        top = live.table().pile[-1:]
        events = [_with_card(event, *top) for event in line.events]
        return self.answer_of(live.line(LEARNER, *events).text)

    def _readings(self, live: LiveGame, text: str) -> Iterator[Line]:
        text = _SPOKEN.sub("", text)
        for lead in "", f"{LEARNER} ", f"{LEARNER} {self.verb} ":
            with suppress(UnreadableError):
                yield live.read(lead + text)


def _is_own_move(line: Line) -> bool:
    return line.player == LEARNER and all(isinstance(event, _MOVES) for event in line.events)


def _with_card(event: e.Event, top: Held = None) -> e.Event:
    """A take or a buy names the top discard, and a learner does not get to choose what a draw brings."""
    if isinstance(event, e.Draw):
        return e.Draw(cards=(None,) * len(event.cards))
    if event == e.Buy():
        return e.Buy(card=top)
    return e.Take(cards=(top,)) if event == e.Take() else event
