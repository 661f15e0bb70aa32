"""A discard that let the next player out, where its owner could see the danger and had a safer card."""

from notation import events as e
from notation.cards import Card
from replay.analysis.advice.tips import AdviceCode, Better, Tip
from replay.analysis.advice.turns import Turn, known_hand
from replay.analysis.solver.arrangement import by_cost, without
from replay.analysis.solver.best import best_melds
from replay.families.contract.solver.gap import missing
from replay.referee.live.snapshot import Snapshot
from replay.referee.live.steps import Step
from replay.rules.melds import extend, is_meld


def _taker_who_went_out(turn: Turn) -> str | None:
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


def _warning(card: Card, taker: str, table: Snapshot) -> str | None:
    """What showed that this player could use a card."""
    rules, hand = table.rules, table.hands[taker]
    if card in rules.wilds:
        return f"{card} is wild"
    if hand.down:
        fits = (
            meld
            for meld in table.melds
            if rules.game.lay_off != "never" and extend(meld.readings, card, rules)
        )
        return next((f"{taker} was down, and {card} fits {m.owner}'s [{m.written}]" for m in fits), None)
    partners = (
        known for known in hand.cards if known not in rules.wilds and _go_together(card, known, table)
    )
    return next((f"{taker} had picked up {known}, which goes with {card}" for known in partners), None)


def _go_together(card: Card, other: Card, table: Snapshot) -> bool:
    """Whether one more card would make a meld of them."""
    return any(is_meld((card, other, third), table.rules) for third in table.rules.game.pack)


def _setback(hand: tuple[Card, ...], card: Card, table: Snapshot, player: str) -> int:
    """How far from its aim the hand is without this card."""
    rest, rules = without(hand, card), table.rules
    if not rules.contract:
        return len(best_melds(rest, rules).left)
    return 0 if table.hands[player].down else missing(rest, rules)


def risky_discard(turn: Turn) -> Tip | None:
    step, player, card = turn.before_discard, turn.player, turn.discard
    table, hand = step.table, known_hand(step.table, turn.player)
    if not (card and hand) or turn.last.table.out or not (taker := _taker_who_went_out(turn)):
        return None
    if not (warning := _warning(card, taker, table)):
        return None
    setback = _setback(hand, card, table, player)
    safer = [
        other
        for other in by_cost(set(hand), table.rules)
        if not _warning(other, taker, table) and _setback(hand, other, table, player) <= setback
    ]
    if not safer:
        return None
    return Tip(
        AdviceCode.RISKY_DISCARD,
        turn.last,
        f"{player}'s discard of {card} let {taker} go out",
        f"{player} could spare {safer[-1]} as well, and nothing showed that {taker} could use it",
        better=Better(step.line, step.index + 1, (e.Discard(cards=(safer[-1],)),)),
        label=warning,
    )
