"""What a player could have done better in one turn, by what that player could see."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from notation import events as e
from notation.cards import Card, physical
from notation.log import Line
from notation.text.writer import write_line
from notation.words import counted, listed, written
from replay.analysis.advice.turns import Turn, known_hand
from replay.analysis.best_play import Planner, Play
from replay.analysis.odds.next_draw import may_take
from replay.analysis.solver.arrangement import without
from replay.analysis.solver.best import best_melds
from replay.referee.live.steps import Step
from replay.rules.points import cost
from replay.rules.rounds import RoundRules


class AdviceCode(StrEnum):
    MISSED_GO_OUT = "missed-go-out"
    COSTLY_LAST_TURN = "costly-last-turn"
    MISSED_CONTRACT = "missed-contract"
    MISSED_LAY_OFF = "missed-lay-off"
    RISKY_DISCARD = "risky-discard"


class Better(NamedTuple):
    """Moves to play in place of a line's, from one of its events on."""

    line: Line
    start: int
    events: tuple[e.Action, ...]


class Tip(NamedTuple):
    code: AdviceCode
    step: Step
    """Where it stands."""
    message: str
    help: str
    lost: int = 0
    better: Better | None = None
    label: str | None = None


def _spoken(player: str, events: Sequence[e.Action]) -> str:
    return f"`{write_line(Line(0, player, tuple(events)))}`"


def _after(step: Step, play: Play) -> Better:
    return Better(step.line, step.index + 1, play.events)


def _held_at_end(turn: Turn) -> int | None:
    """What the player's cards cost when the round ended, or else the score that was written."""
    closing = turn.rest[-1]
    hand = closing.table.hands[turn.player]
    if not closing.round.ended:
        return None
    if hand.hidden > len(hand.ranks):
        return max(closing.round.recorded[turn.player] or 0, 0)
    return cost((*hand.cards, *hand.ranks), closing.table.rules)


def _out_tip(turn: Turn, step: Step, how: str, better: Better) -> Tip:
    bonus = turn.before.rules.out_bonus if turn.rest[-1].round.out not in (None, turn.player) else 0
    lost = (_held_at_end(turn) or 0) + bonus
    help = f"the way out: {_spoken(turn.player, better.events)}"
    return Tip(AdviceCode.MISSED_GO_OUT, step, f"{turn.player} could have gone out{how}", help, lost, better)


def _by_taking(turn: Turn) -> Better | None:
    """A way out with the top discard, for a player who drew from the stock."""
    hand, top = known_hand(turn.before, turn.player), may_take(turn.before, turn.player)
    if hand is None or top is None or not isinstance(turn.draw.event, e.Draw):
        return None
    play = Planner(turn.before, turn.player).best((*hand, top))
    return (
        Better(turn.draw.line, turn.draw.index, (e.Take(cards=(top,)), *play.events)) if play.is_out else None
    )


def missed_go_out(turn: Turn) -> Tip | None:
    if turn.last.table.out:
        return None
    hand = known_hand(turn.draw.table, turn.player)
    if hand and (play := Planner(turn.draw.table, turn.player).best(hand)).is_out:
        return _out_tip(turn, turn.last, "", _after(turn.draw, play))
    if better := _by_taking(turn):
        return _out_tip(turn, turn.draw, f" by taking {turn.before.pile[-1]}", better)
    return None


def _last_hand(turn: Turn) -> tuple[list[Card], tuple[Card, ...]] | None:
    """The cards played and those left. The player knew them, even where the record shows them late."""
    left = known_hand(turn.rest[-1].table, turn.player)
    played = [card for card in turn.played if card]
    has_changed = any(
        step.player == turn.player and isinstance(step.event, e.Penalty) for step in turn.later()
    )
    return None if left is None or has_changed or len(played) < len(turn.played) else (played, left)


def costly_last_turn(turn: Turn) -> Tip | None:
    if not turn.before.out or not (cards := _last_hand(turn)):
        return None
    (played, left), rules = cards, turn.before.rules
    paid = cost(left, rules)
    if not turn.discard:
        return cheaper_melds(turn.last, [*played, *left], paid)
    play = Planner(turn.draw.table, turn.player).best([*played, *left, turn.discard])
    if play.penalty and paid and (better := _by_taking(turn)):
        return _last_turn_tip(turn.draw, paid, (), better.events)._replace(better=better)
    if play.penalty < paid:
        return _last_turn_tip(turn.last, paid, play.left, play.events)._replace(
            better=_after(turn.draw, play)
        )
    return None


def cheaper_melds(step: Step, hand: Sequence[Card], paid: int) -> Tip | None:
    """For a last turn of which only the outcome is recorded."""
    way = best_melds(hand, step.table.rules)
    return _last_turn_tip(step, paid, way.left, [e.Meld(melds=way.melds)]) if way.penalty < paid else None


def _last_turn_tip(step: Step, paid: int, left: Sequence[Card], events: Sequence[e.Action]) -> Tip:
    player, least = step.line.player or "", cost(left, step.table.rules)
    return Tip(
        AdviceCode.COSTLY_LAST_TURN,
        step,
        f"{player}'s last turn could have cost {least}, not {paid}",
        f"{_spoken(player, events)} leaves {written(left) or 'nothing'}",
        paid - least,
    )


def _with_same_discard(play: Play, discard: Card | None, rules: RoundRules) -> Play:
    """Which card to discard is a matter of judgement, so the player's own choice stands where it can."""
    if not (discard and play.discard and discard in play.left):
        return play
    left = (*without(play.left, discard), play.discard)
    return play._replace(penalty=cost(left, rules), left=left, discard=discard)


def _was_final(turn: Turn) -> bool:
    """Whether the round ended before the player could make up for it."""
    moves = (step for step in turn.later() if step.player == turn.player)
    return not any(isinstance(step.event, e.Draw | e.Take) for step in moves) and turn.rest[-1].round.ended


def missed_play(turn: Turn) -> Tip | None:
    """A contract or a lay-off that was there when the player ended the turn."""
    step, player, rules = turn.before_discard, turn.player, turn.before.rules
    hand, kept = known_hand(step.table, player), known_hand(turn.last.table, player)
    if not rules.contract or not hand or kept is None or turn.last.table.out:
        return None
    if step.table.has_melded and not (step.table.hands[player].down and rules.game.lay_off == "same-turn"):
        return None
    play = _with_same_discard(Planner(step.table, player).best(hand), turn.discard, rules)
    if len(play.left) >= len(kept) or not (play.melds or play.lay_offs):
        return None
    lost = max(cost(kept, rules) - play.penalty, 0) if _was_final(turn) else 0
    help = f"{_spoken(player, play.events)} leaves {counted(len(play.left), 'card')} in hand, not {len(kept)}"
    if play.melds:
        what = "the contract" if rules.game.lay_down == "contract" else "a meld of the contract"
        code, message = AdviceCode.MISSED_CONTRACT, f"{player} could have laid {what}"
    else:
        cards = [physical(card) for lay_off in play.lay_offs for card in lay_off.cards]
        code, message = AdviceCode.MISSED_LAY_OFF, f"{player} could have laid off {listed(cards)}"
    return Tip(code, turn.last, message, help, lost, _after(step, play))


def missed_choice(turn: Turn) -> Tip | None:
    """The weightiest, if there is any."""
    return missed_go_out(turn) or costly_last_turn(turn) or missed_play(turn)
