"""A discard that let the next player out, where its owner could see the danger and had a safer card."""

from notation import events as e
from notation import message as m
from notation.cards import Card, without
from notation.message import Message
from replay.analysis.advice.tips import AdviceCode, Better, Tip
from replay.analysis.advice.turns import PlayedTurn, known_hand
from replay.analysis.solver.arrangement import by_cost
from replay.analysis.solver.best import planner_for
from replay.referee.live.snapshot import Snapshot
from replay.referee.live.steps import Step
from replay.rules import table_moves
from replay.rules.melds import is_meld


def taker_who_went_out(turn: PlayedTurn) -> str | None:
    """The next player, if they took the discard, played it and were the first out."""
    steps: list[Step] = []
    for step in turn.later():
        if isinstance(step.event, e.Buy | e.Draw) or (steps and isinstance(step.event, e.Take)):
            return None
        if steps or isinstance(step.event, e.Take):
            steps.append(step)
        if steps and step.table.out:
            is_thrown_back = isinstance(step.event, e.Discard) and step.event.cards[-1] == turn.discard
            return step.table.out if step.table.out == steps[0].player and not is_thrown_back else None
    return None


def _warning(card: Card, taker: str, table: Snapshot) -> Message | None:
    """What showed that this player could use a card."""
    rules, hand, who = table.rules, table.hands[taker], m.player(taker)
    if card in rules.wilds:
        return Message(card, " is wild")
    if not hand.down:
        partners = (own for own in hand.cards if own not in rules.wilds and _go_together(card, own, table))
        return next(
            (Message(who, " had picked up ", own, ", which goes with ", card) for own in partners), None
        )
    for fit in table_moves.lay_offs([card], table.targets if table.may[taker].lay_off_later else (), rules):
        meld = table.meld(fit.target)
        return Message(who, " was down, and ", card, " fits ", m.player(meld.owner), "'s [", meld.shown, "]")
    return None


def _go_together(card: Card, other: Card, table: Snapshot) -> bool:
    """Whether one more card would make a meld of them."""
    return any(is_meld((card, other, third), table.rules) for third in table.rules.game.pack)


def risky_discard(turn: PlayedTurn) -> Tip | None:
    step, player, card = turn.before_discard, turn.player, turn.discard
    table, hand = step.table, known_hand(step.table, turn.player)
    if not (card and hand) or turn.last.table.out or not (taker := taker_who_went_out(turn)):
        return None
    if not (warning := _warning(card, taker, table)):
        return None
    planner = planner_for(table, player)
    setback = planner.distance(without(hand, card))
    safer = [
        other
        for other in by_cost(set(hand), table.rules)
        if not _warning(other, taker, table) and planner.distance(without(hand, other)) <= setback
    ]
    if not safer:
        return None
    who, rival = m.player(player), m.player(taker)
    return Tip(
        AdviceCode.RISKY_DISCARD,
        turn.last,
        Message(who, "'s discard of ", card, " let ", rival, " go out"),
        Message(
            who, " could spare ", safer[-1], " as well, and nothing showed that ", rival, " could use it"
        ),
        better=Better(step.line, step.index + 1, (e.Discard(cards=(safer[-1],)),)),
        label=warning,
    )
