"""Lay-offs and swaps beside spoken melds: which grouping they fit, and which meld `Ben's run` is."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from notation import events as e
from notation.cards import Laid, LaidCards, physical
from notation.text.wording import Aim
from replay.rules import meld_changes
from replay.rules.hand_search import Spend
from replay.rules.melds import read_meld
from replay.rules.readings import Reading, Readings, Run
from replay.rules.rounds import RoundRules

Move = e.LayOff | e.Swap
_State = tuple[Readings, ...]

_MOST_STATES = 32


class OwnedMeld(NamedTuple):
    owner: str
    number: int
    cards: LaidCards


def _after(state: _State, move: Move, card: Laid, laid_before: int, rules: RoundRules) -> Iterator[_State]:
    for at, readings in enumerate(state):
        if move.meld in (None, laid_before + at + 1):
            if isinstance(move, e.Swap):
                changed = meld_changes.swap(readings, physical(card), move.wild, rules)
            else:
                changed = meld_changes.extend(readings, card, rules)
            if changed:
                yield (*state[:at], changed, *state[at + 1 :])


def _cards_of(move: Move) -> Sequence[Laid]:
    return [move.card] if isinstance(move, e.Swap) else move.cards


def misfits(
    melds: Sequence[LaidCards],
    stages: Sequence[Sequence[Move]],
    laid_before: int,
    rules: RoundRules,
    spend: Spend,
) -> tuple[int, int]:
    """How many cards of the moves fit none of the melds: of those aimed at their owner, and of the rest.

    The cards of one stage may have been played in any order. A wild waits until no other card fits.
    """
    states = [tuple(read_meld(meld, rules).readings for meld in melds)]
    left: list[Move] = []
    for stage in stages:
        waiting = [(move, card) for move in stage for card in _cards_of(move)]
        waiting.sort(key=lambda each: each[1] is None or rules.is_wild(physical(each[1])))
        at = 0
        while at < len(waiting):
            spend(len(states) * len(melds))
            (move, card), at = waiting[at], at + 1
            if changed := [new for state in states for new in _after(state, move, card, laid_before, rules)]:
                states = list(dict.fromkeys(changed + ([] if move.on else states)))[:_MOST_STATES]
                waiting.pop(at - 1)
                at = 0
        left += [move for move, _ in waiting]
    aimed = sum(move.on is not None for move in left)
    return aimed, len(left) - aimed


def _is_described(reading: Reading, aim: Aim) -> bool:
    if isinstance(reading, Run):
        return aim.kind != "set" and aim.suit in (None, reading.suit)
    return aim.kind != "run" and not aim.suit and aim.rank in (None, reading.rank)


def described(move: Move, aim: Aim, table: Sequence[OwnedMeld], rules: RoundRules) -> list[OwnedMeld]:
    """The melds that the target of a move may be. What is no meld may be any."""
    theirs = (
        (meld, read_meld(meld.cards, rules).readings) for meld in table if move.on in (None, meld.owner)
    )
    return [meld for meld, readings in theirs if not readings or any(_is_described(r, aim) for r in readings)]
