"""What a player could have done better in one turn, by what that player could see."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from notation import events as e
from notation import message as m
from notation.cards import Card, Known, wholly_seen, without
from notation.log import Line
from notation.message import NOTHING, Fragment, Message
from notation.text.writer import moves_in_parts
from notation.words import counted
from replay.analysis.advice.turns import PlayedTurn, known_hand
from replay.analysis.odds.next_draw import top_to_take
from replay.analysis.solver.best import best_melds, planner_for
from replay.analysis.solver.planner import Play
from replay.referee.live.steps import Step
from replay.referee.scoring.hand_score import HandScore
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
    message: Message
    way: Message
    """What would have been better."""
    lost: int = 0
    better: Better | None = None
    label: Message = NOTHING


def _as_a_line(player: str, events: Sequence[e.Action]) -> Message:
    return Message("`", moves_in_parts(player, events), "`")


def _after(step: Step, play: Play) -> Better:
    return Better(step.line, step.index + 1, play.events)


def paid_for(hand: Sequence[Known], player: str, closing: Step) -> int:
    """What a hand cost in the end, which is less than its cards where melds that are not written count."""
    score = HandScore.reported(closing.round, player, closing.table.rules)
    return cost(score.cards if score else hand, closing.table.rules)


def _claims_next(turn: PlayedTurn) -> bool:
    """Without written melds, a player is out only once the log says so."""
    step = next(turn.later(), None)
    return bool(step and step.player == turn.player and isinstance(step.event, e.GoOut))


def _held_at_end(turn: PlayedTurn) -> int | None:
    """What the player's cards cost when the round ended, or else the score that was written."""
    closing = turn.rest[-1]
    hand = closing.table.hands[turn.player]
    if not closing.round.ended:
        return None
    if hand.hidden > len(hand.ranks):
        return max(closing.round.recorded[turn.player] or 0, 0)
    return paid_for((*hand.cards, *hand.ranks), turn.player, closing)


def _out_tip(turn: PlayedTurn, step: Step, how: Fragment, better: Better) -> Tip:
    bonus = turn.before.rules.out_bonus if turn.rest[-1].round.out not in (None, turn.player) else 0
    lost = (_held_at_end(turn) or 0) + bonus
    message = Message(m.player(turn.player), " could have gone out", how)
    way = Message("the way out: ", _as_a_line(turn.player, better.events))
    return Tip(AdviceCode.MISSED_GO_OUT, step, message, way, lost, better)


def _by_taking(turn: PlayedTurn) -> Better | None:
    """A way out with the top discard, for a player who drew from the stock."""
    if type(turn.draw.event) is not e.Draw:
        return None
    hand, top = known_hand(turn.before, turn.player), top_to_take(turn.before, turn.player)
    if hand is None or top is None:
        return None
    play = planner_for(turn.before, turn.player).way_out((*hand, top))
    return Better(turn.draw.line, turn.draw.index, (e.Take(cards=(top,)), *play.events)) if play else None


def missed_go_out(turn: PlayedTurn) -> Tip | None:
    if turn.last.table.out or _claims_next(turn):
        return None
    hand = known_hand(turn.draw.table, turn.player)
    if hand and (play := planner_for(turn.draw.table, turn.player).way_out(hand)):
        return _out_tip(turn, turn.last, "", _after(turn.draw, play))
    if better := _by_taking(turn):
        return _out_tip(turn, turn.draw, Message(" by taking ", m.cards(turn.before.pile[-1:])), better)
    return None


def _last_hand(turn: PlayedTurn) -> tuple[list[Card], tuple[Card, ...]] | None:
    """The cards played and those left. The player knew them, even where the record shows them late."""
    is_written = turn.played or not any(meld.owner == turn.player for meld in turn.rest[-1].table.melds)
    left = known_hand(turn.rest[-1].table if is_written else turn.last.table, turn.player)
    played = list(wholly_seen(turn.played))
    has_changed = any(
        step.player == turn.player and isinstance(step.event, e.Penalty) for step in turn.later()
    )
    return None if left is None or has_changed or len(played) < len(turn.played) else (played, left)


def costly_last_turn(turn: PlayedTurn) -> Tip | None:
    if not turn.before.out or _claims_next(turn) or not (cards := _last_hand(turn)):
        return None
    played, left = cards
    paid = paid_for(left, turn.player, turn.rest[-1])
    if not turn.discard:
        return cheaper_melds(turn.last, [*played, *left], paid)
    play = planner_for(turn.draw.table, turn.player).best([*played, *left, turn.discard])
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
        Message(m.player(player), f"'s last turn could have cost {least}, not {paid}"),
        Message(_as_a_line(player, events), " leaves ", m.cards(left) or "nothing"),
        paid - least,
    )


def _with_same_discard(play: Play, discard: Card | None, rules: RoundRules) -> Play:
    """Which card to discard is a matter of judgement, so the player's own choice stands where it can."""
    if not (discard and play.discard and discard in play.left):
        return play
    left = (*without(play.left, discard), play.discard)
    return play._replace(penalty=cost(left, rules), left=left, discard=discard)


def _was_final(turn: PlayedTurn) -> bool:
    """Whether the round ended before the player could make up for it."""
    moves = (step for step in turn.later() if step.player == turn.player)
    return not any(isinstance(step.event, e.Draw | e.Take) for step in moves) and turn.rest[-1].round.ended


def missed_play(turn: PlayedTurn) -> Tip | None:
    """A contract or a lay-off that was there when the player ended the turn."""
    step, player, rules = turn.before_discard, turn.player, turn.before.rules
    hand, kept = known_hand(step.table, player), known_hand(turn.last.table, player)
    if rules.game.holds_melds or not hand or kept is None or turn.last.table.out or _claims_next(turn):
        return None
    if step.table.has_melded and not step.table.may[player].lay_off:
        return None
    if not (planner := planner_for(step.table, player)).may_play(hand):
        return None
    play = _with_same_discard(planner.best(hand), turn.discard, rules)
    if len(play.left) >= len(kept) or not (play.melds or play.lay_offs):
        return None
    lost = max(cost(kept, rules) - play.penalty, 0) if _was_final(turn) else 0
    fewer = f"leaves {counted(len(play.left), 'card')} in hand, not {len(kept)}"
    what: Fragment
    if play.melds:
        code, what = (
            AdviceCode.MISSED_CONTRACT,
            "a meld of the contract" if rules.one_meld_a_turn else "the contract",
        )
    else:
        cards = [card for _, laid in play.laying for card in laid]
        code, what = AdviceCode.MISSED_LAY_OFF, Message("off ", m.listed(cards))
    message = Message(m.player(player), " could have laid ", what)
    way = Message(_as_a_line(player, play.events), f" {fewer}")
    return Tip(code, turn.last, message, way, lost, _after(step, play))


def missed_choice(turn: PlayedTurn) -> Tip | None:
    """The weightiest, if there is any."""
    return missed_go_out(turn) or costly_last_turn(turn) or missed_play(turn)
