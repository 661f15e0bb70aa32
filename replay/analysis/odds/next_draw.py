"""What a player can expect from a draw."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from notation.cards import Card
from notation.diagnostics import UpcardError
from replay.analysis.best_play import Planner
from replay.analysis.odds.stock import pool
from replay.analysis.solver.arrangement import without
from replay.analysis.solver.best import best_turn
from replay.analysis.solver.effort import TooHardError, exactly
from replay.analysis.solver.hands import largest_hand
from replay.analysis.solver.on_the_table import Cards
from replay.families.contract.solver.draws import outcomes
from replay.families.contract.solver.gap import IMPOSSIBLE, missing
from replay.referee.live.snapshot import Snapshot

Goal = Literal["go out", "lay the contract", "lay a meld of the contract"]


class NoOddsError(UpcardError):
    """The player has no draw to come, or a hand that is not recorded or too hard to search."""


@dataclass(frozen=True, slots=True)
class Odds:
    """A penalty here is the least that the hand can cost when the turn ends."""

    player: str
    hand: Cards
    after_discard: Card | None
    """For a player in the middle of a turn: the discard that these odds take for granted."""
    goal: Goal
    missing: int
    """The cards that the hand lacks for its contract."""
    unseen: int
    """How many cards the draw could be, all equally likely."""
    is_reshuffled: bool
    """Whether those are the old discards."""
    outs: dict[Card, int]
    """The copies among them of each card that reaches the goal."""
    chance: Fraction
    draw_penalty: Fraction
    """The mean over all those cards."""
    top: Card | None
    """The top discard, if it is this player's turn and they may take it."""
    take_penalty: int | None
    take_reaches_goal: bool
    in_doubt: bool
    """Whether a slip in the record may have put the count wrong."""


def why_no_odds(table: Snapshot, player: str) -> str | None:
    hand = table.hands.get(player)
    if hand is None:
        return f"{player} takes no part in this round"
    is_last = table.turn == player and table.has_drawn and (table.out or table.has_melded)
    if table.over or hand.done or (is_last and not table.rules.contract):
        return f"{player} has no draw left in this round"
    if hand.in_doubt:
        return f"a fault in the record leaves {player}'s hand in doubt; `upcard check` shows it"
    if hand.hidden:
        unknown = f"in full: {hand.hidden} of its {hand.hidden + len(hand.cards)} cards are unknown"
        extent = unknown if hand.cards else "up to here"
        return f"{player}'s hand is not recorded {extent}; `{player} holds …` would give it"
    if len(hand.cards) > (most := largest_hand(table.rules.game)):
        return f"{player} holds {len(hand.cards)} cards, and the limit is {most}"
    return None


def may_take(table: Snapshot, player: str) -> Card | None:
    """The top discard, if it is known and the player could start a turn with it now."""
    is_allowed = table.rules.game.take_when_down or not table.hands[player].down
    is_next = table.turn in (player, None) and not table.has_drawn
    return table.pile[-1] if table.live and is_allowed and is_next else None


def _goal(planner: Planner) -> Goal:
    if not planner.contracts:
        return "go out"
    return "lay the contract" if planner.rules.game.lay_down == "contract" else "lay a meld of the contract"


def _discard_due(table: Snapshot, player: str) -> Card | None:
    cards, rules = table.hands[player].cards, table.rules
    if table.turn != player or not table.has_drawn or len(cards) <= (rules.going_out == "keep-last"):
        return None
    planner = Planner(table, player)
    play = planner.best(cards) if planner.is_down else best_turn(cards, rules)
    return play.discard if play.discard in cards else planner.idle(cards).discard


def odds(table: Snapshot, player: str) -> Odds:
    """The odds of a player's next draw. The table must be as that player saw it. Raises `NoOddsError`."""
    if reason := why_no_odds(table, player):
        raise NoOddsError(reason)
    try:
        with exactly():
            return _worked_out(table, player)
    except TooHardError as error:
        raise NoOddsError(str(error)) from error


def _worked_out(table: Snapshot, player: str) -> Odds:
    stock, planner, top = pool(table), Planner(table, player), may_take(table, player)
    if not stock.size:
        raise NoOddsError("there is no card left to draw")
    hand, discard = table.hands[player].cards, _discard_due(table, player)
    hand = without(hand, discard) if discard else hand
    short = min((missing(hand, table.rules, contract) for contract in planner.contracts), default=0)
    if short == IMPOSSIBLE:
        raise NoOddsError("under these rules no such hand can lay the contract")
    plays = outcomes(planner, hand, [card for card in (*stock.shares, top) if card])
    outs = [card for card in table.rules.game.pack if stock.shares.get(card) and plays[card].reaches_goal]
    return Odds(
        player=player,
        hand=hand,
        after_discard=discard,
        goal=_goal(planner),
        missing=short,
        unseen=stock.size,
        is_reshuffled=stock.is_reshuffled,
        outs={card: stock.copies[card] for card in outs if card in stock.copies},
        chance=Fraction(sum(stock.shares[card] for card in outs), stock.size),
        draw_penalty=Fraction(sum(n * plays[card].penalty for card, n in stock.shares.items()), stock.size),
        top=top,
        take_penalty=plays[top].penalty if top else None,
        take_reaches_goal=bool(top and plays[top].reaches_goal),
        in_doubt=any(each.in_doubt for each in table.hands.values()),
    )
