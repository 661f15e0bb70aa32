"""The dealer as scorekeeper. It adds up the real hands, and leaves it to the referee to agree."""

from collections.abc import Sequence

from notation import events as e
from notation.cards import Card
from notation.diagnostics import UpcardError
from notation.log import Line
from replay.referee.match.passes import judge
from replay.referee.match.rounds import kinds_in
from replay.rules.points import cost
from replay.rules.rounds import RoundRules
from replay.sources.games import Game


def round_scores(
    hands: dict[str, list[Card]], out: str | None, lines: Sequence[Line], rules: RoundRules
) -> dict[str, int]:
    scores = {name: cost(hand, rules) for name, hand in hands.items()}
    if out:
        scores[out] -= rules.out_bonus + rules.game.blind_bonus * _melded_in_the_last_turn(lines)
    for line in lines:
        for event in line.events:
            if isinstance(event, e.Adjust) and line.player:
                scores[line.player] = scores.get(line.player, 0) + event.points
    return scores


def _melded_in_the_last_turn(lines: Sequence[Line]) -> bool:
    backwards = (event for line in reversed(lines) for event in reversed(line.events))
    return isinstance(next(x for x in backwards if isinstance(x, e.Meld | e.Draw | e.Take)), e.Meld)


def is_scored(lines: Sequence[Line]) -> bool:
    return bool(kinds_in(lines) & {e.Scores, e.Totals})


def standing(game: Game) -> tuple[dict[str, int], list[int]]:
    """The totals so far and the rounds begun. Raises `UpcardError` if the game cannot be played on."""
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
        totals[name] = total - (last.scores[name] or 0) * is_pending
    return totals, [each.round for each in report.rounds]
