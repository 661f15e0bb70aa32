"""Questions that are answered with a move. The referee says if it is legal, and the goal if it is enough."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from notation import events as e
from notation.cards import Card
from notation.diagnostics import Diagnostic, UnreadableError
from notation.log import Line, Round
from notation.words import counted, listed
from replay.analysis.odds.next_draw import odds
from replay.analysis.solver.best import best_turn
from replay.referee.live.game import LiveGame
from replay.referee.live.snapshot import Snapshot, as_seen_by
from replay.rules.points import cost
from replay.sources.games import Game
from replay.teaching.card_signs import sentence
from replay.teaching.lessons.quiz import Choice, Judge, NoAnswerError, Verdict
from replay.teaching.lessons.words import LEARNER, fault_in_words, move_as_offer

AND_THEN = " / "
"""Between the lines of a choice that has several."""

_HOW_TO_TYPE = "A typed move looks like `draw`, `discard 9d` or `meld [5h 6h 7h], discard 9d`."
_MOVES = (e.Draw, e.Take, e.Discard, e.Meld, e.LayOff, e.Swap, e.Buy, e.GoOut)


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

    def after(self, answer: str) -> tuple[LiveGame, Diagnostic | None]:
        """The game after an answer's lines, as far as they are legal, and the first error."""
        live = self.live()
        for text in answer.split(AND_THEN):
            line = live.read(text)
            if errors := [fault for fault in live.faults(line) if fault.severity != "advice"]:
                return live, errors[0]
            live.play(line)
        return live, None


def refusal(fault: Diagnostic, game: Game) -> Verdict:
    return Verdict(False, fault_in_words(fault, game), fault.code)


class Outcome(NamedTuple):
    """A legal move, for a goal to look at."""

    position: Position
    line: Line
    before: Snapshot
    after: Snapshot


Goal = Callable[[Outcome], Verdict]


def _short_of(what: str) -> Verdict:
    return Verdict(False, f"That is allowed, but {what}.")


def _makes(kinds: type[e.Event] | tuple[type[e.Event], ...], otherwise: str) -> Goal:
    def goal(move: Outcome) -> Verdict:
        is_made = any(isinstance(event, kinds) for event in move.line.events)
        return Verdict(True) if is_made else _short_of(otherwise)

    return goal


def _unfinished(move: Outcome) -> Verdict | None:
    if move.after.turn != LEARNER:
        return None
    return _short_of("your turn is not over: give all of it, with the discard at the end")


def _down(move: Outcome) -> Verdict:
    return (
        Verdict(True) if move.after.hands[LEARNER].down else _short_of("you can lay your contract down now")
    )


def _out(move: Outcome) -> Verdict:
    if move.after.out == LEARNER:
        return Verdict(True)
    return _unfinished(move) or _short_of("you would not be out, and you can go out now")


def _least(move: Outcome) -> Verdict:
    rules = move.before.rules
    least = best_turn(move.before.hands[LEARNER].cards, rules).penalty
    left = move.after.hands[LEARNER].cards
    kept = f"you keep {listed(left) or 'nothing'}, for {counted(cost(left, rules), 'point')}"
    if cost(left, rules) > least:
        return _unfinished(move) or Verdict(
            False, sentence(f"that is allowed, but {kept}; you can get down to {least}")
        )
    return _unfinished(move) or Verdict(True, sentence(kept))


def _outs(table: Snapshot) -> int:
    return sum(odds(table, LEARNER).outs.values())


def _most_outs(move: Outcome) -> Verdict:
    if unfinished := _unfinished(move):
        return unfinished
    cards = set(move.before.hands[LEARNER].cards)
    most = max(_outs(move.position.after(f"{LEARNER} discards {card}")[0].table(LEARNER)) for card in cards)
    outs = _outs(move.after)
    if outs < most:
        return _short_of(f"it leaves you {counted(outs, 'out')}, and another discard leaves more")
    return Verdict(True, f"That leaves you {counted(outs, 'out')}: no discard leaves more.")


GOALS: dict[str, tuple[Goal, str]] = {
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


class _Lines(Judge):
    def __init__(self, position: Position) -> None:
        self.position = position

    def choice(self, answer: str) -> Choice:
        live = self.position.live()
        lines = [live.read(text) for text in answer.split(AND_THEN)]
        # Nobody knows what a draw will bring, so the choice does not say.
        return Choice("; ".join(move_as_offer(as_seen_by("", line)) for line in lines), answer)


class Allowed(_Lines):
    """The right choice is the legal one."""

    def verdict(self, answer: str) -> Verdict:
        fault = self.position.after(answer)[1]
        return refusal(fault, self.position.game) if fault else Verdict(True)


class Forbidden(_Lines):
    """The right choice is the one that breaks a rule."""

    def verdict(self, answer: str) -> Verdict:
        fault = self.position.after(answer)[1]
        return (
            refusal(fault, self.position.game)._replace(is_right=True)
            if fault
            else Verdict(False, "That one is within the rules.")
        )


class Move(_Lines):
    """Any legal move of the learner's that reaches a goal is right, even if it is not among the choices."""

    def __init__(self, position: Position, goal: str) -> None:
        super().__init__(position)
        self.goal, self.verb = GOALS[goal]

    def verdict(self, answer: str) -> Verdict:
        live, fault = self.position.after(answer)
        if fault:
            return refusal(fault, self.position.game)
        before, line = self.position.live().table(LEARNER), live.log.rounds[-1].lines[-1]
        return self.goal(Outcome(self.position, line, before, live.table(LEARNER)))

    def typed(self, text: str) -> Choice:
        live = self.position.live()
        line = next((line for line in self._readings(live, text) if _is_own_move(line)), None)
        if line is None:
            raise NoAnswerError(_HOW_TO_TYPE * any(map(str.isalpha, text)))
        if any(_hides_a_card(event) for event in line.events):
            raise NoAnswerError("Say which cards you play.")
        top = live.table().pile[-1:]
        events = [_with_card(event, *top) for event in line.events]
        return self.choice(live.line(LEARNER, *events).text)

    def _readings(self, live: LiveGame, text: str) -> Iterator[Line]:
        text = text.replace(" then ", " ").replace(" from the stock", "").replace(" from the pile", "")
        for lead in "", f"{LEARNER} ", f"{LEARNER} {self.verb} ":
            with suppress(UnreadableError):
                yield live.read(lead + text)


def _is_own_move(line: Line) -> bool:
    return line.player == LEARNER and all(isinstance(event, _MOVES) for event in line.events)


def _hides_a_card(event: e.Event) -> bool:
    if isinstance(event, e.Meld):
        return any(None in meld for meld in event.melds)
    if isinstance(event, e.Swap):
        return None in (event.card, event.wild)
    return isinstance(event, e.Discard | e.LayOff) and None in event.cards


def _with_card(event: e.Event, top: Card | None = None) -> e.Event:
    """A take or a buy names the top discard, and a learner does not get to choose what a draw brings."""
    if isinstance(event, e.Draw):
        return e.Draw(cards=(None,) * len(event.cards))
    if event == e.Buy():
        return e.Buy(card=top)
    return e.Take(cards=(top,)) if event == e.Take() else event
