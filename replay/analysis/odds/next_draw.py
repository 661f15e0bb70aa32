"""What a player can expect from a draw."""

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from notation.cards import Card, Cards, wholly_seen, without
from notation.diagnostics import UpcardError
from replay.analysis.odds.stock import pool
from replay.analysis.solver.arrangement import discard_from
from replay.analysis.solver.best import best_turn, planner_for
from replay.analysis.solver.effort import TooHardError, exactly
from replay.analysis.solver.hands import largest_hand
from replay.analysis.solver.planner import Goal, Planner, Prospect
from replay.referee.live.snapshot import Snapshot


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
    if table.over or hand.done or (is_last and table.rules.game.holds_melds):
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


def top_to_take(table: Snapshot, player: str) -> Card | None:
    """The top discard, if it is known and the player could start a turn with it now."""
    return next(iter(wholly_seen(table.pile[-1:])), None) if table.may[player].take else None


def _discard_due(table: Snapshot, player: str) -> Card | None:
    hand, rules = table.hands[player], table.rules
    if table.turn != player or not table.has_drawn or not (dearest := discard_from(hand.cards, rules)):
        return None
    play = planner_for(table, player).best(hand.cards) if hand.down else best_turn(hand.cards, rules)
    return play.discard if play.discard in hand.cards else dearest


def odds(table: Snapshot, player: str) -> Odds:
    """The odds of a player's next draw. The table must be as that player saw it. Raises `NoOddsError`."""
    if reason := why_no_odds(table, player):
        raise NoOddsError(reason)
    try:
        with exactly():
            return _worked_out(table, player)
    except TooHardError as error:
        raise NoOddsError(str(error)) from error


@lru_cache(maxsize=64)
def _planned(hand: Cards, grounds: Hashable) -> dict[Card, Prospect]:
    """The draws that have been planned so far. A buy, or a draw that is thrown back, changes none of them."""
    return {}


def _prospects(planner: Planner, hand: Cards, draws: list[Card]) -> dict[Card, Prospect]:
    known = _planned(tuple(sorted(hand)), planner.grounds)
    if new := [card for card in draws if card not in known]:
        known |= planner.prospects(hand, new)
    return known


def _worked_out(table: Snapshot, player: str) -> Odds:
    stock, planner, top = pool(table), planner_for(table, player), top_to_take(table, player)
    if not stock.size:
        raise NoOddsError("there is no card left to draw")
    hand, discard = table.hands[player].cards, _discard_due(table, player)
    hand = without(hand, discard) if discard else hand
    if (short := planner.missing(hand)) is None:
        raise NoOddsError("under these rules no such hand can lay the contract")
    prospects = _prospects(planner, hand, [card for card in (*stock.shares, top) if card])
    outs = [card for card in table.rules.game.pack if stock.shares.get(card) and prospects[card].reaches_goal]
    return Odds(
        player=player,
        hand=hand,
        after_discard=discard,
        goal=planner.goal,
        missing=short,
        unseen=stock.size,
        is_reshuffled=stock.is_reshuffled,
        outs={card: stock.copies[card] for card in outs if card in stock.copies},
        chance=Fraction(sum(stock.shares[card] for card in outs), stock.size),
        draw_penalty=Fraction(
            sum(n * prospects[card].penalty for card, n in stock.shares.items()), stock.size
        ),
        top=top,
        take_penalty=prospects[top].penalty if top else None,
        take_reaches_goal=bool(top and prospects[top].reaches_goal),
        in_doubt=any(each.in_doubt for each in table.hands.values()),
    )
