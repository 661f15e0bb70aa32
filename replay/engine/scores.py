"""The dealer as scorekeeper. It adds up the real hands, and leaves it to the referee to agree."""

from collections.abc import Sequence
from itertools import chain

from notation import events as e
from notation.cards import Card, Cards, wholly_seen
from notation.diagnostics import UpcardError
from notation.log import Line
from replay.analysis.solver.best import best_melds
from replay.referee.match.audit import judge
from replay.referee.match.rounds import kinds_in
from replay.rules.games import Game
from replay.rules.points import cost
from replay.rules.rounds import RoundRules


def round_scores(
    hands: dict[str, list[Card]], out: str | None, lines: Sequence[Line], rules: RoundRules
) -> dict[str, int]:
    scores = {name: cost(hand, rules) for name, hand in hands.items()}
    if rules.game.scoring == "best":
        scores = {
            name: best_melds([*hand, *chain(*_melds(name, lines))], rules).penalty
            for name, hand in hands.items()
        }
    if out:
        blind_bonus = rules.game.blind_bonus if _went_down_in_the_last_turn(out, lines, rules) else 0
        scores[out] -= rules.out_bonus + blind_bonus
    for line in lines:
        for event in line.events:
            if isinstance(event, e.Adjust) and line.player:
                scores[line.player] = scores.get(line.player, 0) + event.points
    return scores


def _melds(name: str, lines: Sequence[Line]) -> list[Cards]:
    events = (event for line in lines if line.player == name for event in line.events)
    return [wholly_seen(meld) for event in events if isinstance(event, e.Meld) for meld in event.melds]


def _went_down_in_the_last_turn(name: str, lines: Sequence[Line], rules: RoundRules) -> bool:
    last_draw = max(index for index, line in enumerate(lines) if kinds_in([line]) & {e.Draw, e.Take})
    return len(_melds(name, lines[:last_draw])) < len(rules.contract)


def is_scored(lines: Sequence[Line]) -> bool:
    return bool(kinds_in(lines) & {e.Scores, e.Totals})


def totals_so_far(game: Game) -> dict[str, int]:
    """Of the rounds that have their scores written. Raises `UpcardError` if the game cannot be played on."""
    report = judge(game)
    last = report.rounds[-1]
    if report.verdict == "illegal":
        raise UpcardError("this game has errors, and cannot be played on; `upcard check` shows them")
    if last.tiebreak:
        raise UpcardError("this game has come to its tiebreak, and cannot be played on")
    if last.level not in ("cards", "nothing"):
        raise UpcardError("a game can be played on only if its last round records every card")
    is_pending = last.ended and not is_scored(game.log.rounds[-1].lines)
    totals = {}
    for name, total in report.totals.items():
        if total is None:
            raise UpcardError(f"{name}'s total is not known, so this game cannot be played on")
        totals[name] = total - (last.scores[name] or 0) if is_pending else total
    return totals
