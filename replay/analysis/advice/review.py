"""What the players of a game missed. Each is judged on the game as that player saw it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from notation import events as e
from notation.cards import wholly_seen
from notation.diagnostics import Diagnostic, FaultWords
from notation.log import Line, Round
from notation.message import NOTHING, Message
from notation.text.writer import write_line
from notation.words import counted
from replay.analysis.advice.discards import risky_discard, taker_who_went_out
from replay.analysis.advice.tips import Better, Tip, cheaper_melds, missed_choice, paid_for
from replay.analysis.advice.turns import focus_on, known_hand, turns_of
from replay.analysis.solver.effort import TooHardError, exactly
from replay.analysis.solver.hands import largest_hand
from replay.referee.live.steps import Step, Views
from replay.referee.match.audit import judge_with_notes
from replay.referee.match.passes import RoundMemory
from replay.rules.games import Game


class Advice(NamedTuple):
    diagnostics: tuple[Diagnostic, ...]
    points_lost: dict[str, int]
    """By each player, to choices that could have been avoided."""


def _is_sound(played: Sequence[Step], players: Collection[str]) -> bool:
    """A fault in the play may show only later, so it leaves all the round's cards open to question."""
    if any(
        type(step.event) is e.TakeBack
        or (step.faults and isinstance(step.event, e.Action) and _has_an_error(step))
        for step in played
    ):
        return False
    largest = largest_hand(played[0].table.rules.game)
    tables = {id(step.table): step.table for step in played}.values()
    return played[0].table.hands.keys() >= {*players} and not any(
        hand.in_doubt or (len(hand.cards) > largest and name in players)
        for table in tables
        for name, hand in table.hands.items()
    )


def _has_an_error(step: Step) -> bool:
    return any(fault.severity == "error" for fault in step.faults)


def _ending_tip(player: str, played: Sequence[Step]) -> Tip | None:
    """Where melds are held, the cards that a player ended with may have made cheaper melds."""
    table = played[-1].table
    shows = [step for step in played if step.player == player and isinstance(step.event, e.Show)]
    if not table.rules.game.holds_melds or not shows or not (left := known_hand(table, player)):
        return None
    # Where cards are laid off, a meld may be written with other players' cards in it.
    own = [m for m in table.melds if m.owner == player and table.rules.game.lay_off == "never"]
    melded = [
        card for meld in own if wholly_seen(meld.cards) == meld.cards for card in wholly_seen(meld.cards)
    ]
    if len(melded) + len(left) > largest_hand(table.rules.game):
        return None
    return cheaper_melds(shows[0], [*melded, *left], paid_for(left, player, played[-1]))


def round_tips(player: str, played: Sequence[Step]) -> list[Tip]:
    """There are none for a round with a fault in its play, or with hands that are too hard to search."""
    if not _is_sound(played, [player]):
        return []
    if played[0].round.level == "ending":
        return list(filter(None, [_ending_tip(player, played)]))
    try:
        with exactly():
            return _turn_tips(player, played)
    except TooHardError:
        return []


def _turn_tips(player: str, played: Sequence[Step]) -> list[Tip]:
    """A choice that is missed turn after turn is told the first time, and again when it costs more."""
    tips: list[Tip] = []
    before = None
    for turn in turns_of(player, played):
        tip = missed_choice(turn)
        if tip and not (before and before.message == tip.message and tip.lost <= before.lost):
            tips.append(tip)
        before = tip
        tips += filter(None, [risky_discard(turn)])
    return tips


def with_better(game: Game, better: Better) -> Game:
    """The game as far as a piece of advice, with the better moves played."""
    line = better.line._replace(events=(*better.line.events[: better.start], *better.events))
    line = line._replace(text=write_line(line))
    rounds: list[Round] = []
    for round_ in game.log.rounds:
        if (index := _index_of(line, round_)) is not None:
            rounds.append(Round(round_.heading, [*round_.lines[:index], line]))
            break
        rounds.append(round_)
    return replace(game, log=replace(game.log, rounds=rounds))


def _index_of(line: Line, round_: Round) -> int | None:
    return next((index for index, each in enumerate(round_.lines) if each.number == line.number), None)


def _stands(game: Game, tip: Tip, memory: RoundMemory) -> bool:
    """A snapshot gives what each meld may be. Whether several can be so at once, only the referee knows."""
    if not tip.better or sum(not isinstance(event, e.Take | e.Discard) for event in tip.better.events) < 2:
        return True
    report, _ = judge_with_notes(with_better(game, tip.better), memory)
    return all(error.line != tip.better.line.number for error in report.errors)


def _diagnostic(game: Game, tip: Tip, dearest: Tip | None) -> Diagnostic:
    step = tip.step
    lost = Message(f"{counted(tip.lost, 'point')} lost") if tip.lost and tip is dearest else NOTHING
    return Diagnostic.saying(
        game.log.place(step.line, step.index),
        FaultWords(tip.message, tip.label or lost, tip.way),
        code=tip.code,
        severity="advice",
        round=step.round.round,
        player=step.line.player,
    )


class Review:
    """Gathers the advice on a game, round by round."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._memory = RoundMemory()
        """So that trying a tip does not take the earlier rounds again."""
        self._diagnostics: dict[str, list[Diagnostic]] = {player: [] for player in game.log.players}
        self._points_lost = dict.fromkeys(game.log.players, 0)

    def add(self, player: str, played: Sequence[Step]) -> None:
        """A round as this player saw it, with at least the tables of `focus_on`.

        Of its choices, which may make up for each other, only the dearest counts as lost.
        """
        tips = [tip for tip in round_tips(player, played) if _stands(self._game, tip, self._memory)]
        dearest = max(tips, key=lambda tip: tip.lost, default=None)
        if dearest and not played[0].round.tiebreak:
            self._points_lost[player] += dearest.lost
        self._diagnostics[player] += [_diagnostic(self._game, tip, dearest) for tip in tips]

    def advice(self) -> Advice:
        found = [each for own in self._diagnostics.values() for each in own]
        return Advice(tuple(sorted(found, key=lambda each: (each.line, each.column))), self._points_lost)


def _may_have_slipped(player: str, whole: Sequence[Step]) -> bool:
    """A missed choice rests on the player's own hand and the melds. A risky discard rests on more."""
    try:
        with exactly():
            return any(missed_choice(turn) or taker_who_went_out(turn) for turn in turns_of(player, whole))
    except TooHardError:
        return True


def _worth_a_look(whole: Sequence[Step]) -> list[str]:
    """Whose side of a round to see it from. A full record without a fault shows who has missed nothing."""
    players = [*whole[0].table.hands]
    if whole[0].round.level != "cards" or any(step.faults for step in whole) or not _is_sound(whole, players):
        return players
    return [player for player in players if _may_have_slipped(player, whole)]


def advise(game: Game) -> Advice:
    review = Review(game)
    if game.rules:
        views = Views(game, game.rules)
        for index, round_ in enumerate(game.log.rounds):
            for player in _worth_a_look(views.whole(index, focus_on(game.log.players, round_))):
                review.add(player, views.seen_by(player, focus_on([player], round_)))
    return review.advice()
