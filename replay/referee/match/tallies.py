"""A sheet's count of buys is a tally, which may be short. It can break a limit, but proves no score wrong."""

from dataclasses import replace

from notation.events import BuyCounts
from notation.log import Round
from replay.referee.codes import Code
from replay.referee.match.passes import Audit, InRound
from replay.rules.games import Game
from replay.rules.ruleset import Rules


def with_tallies_in_doubt(game: Game, rules: Rules, found: list[InRound]) -> list[InRound]:
    """The findings, with a warning for each score that would be possible without the counts."""
    log, doubted = game.log, [each for each in found if each.finding.fault.code is Code.IMPOSSIBLE_SCORE]
    if not doubted or not log.source.place(doubted[0].finding.line).is_cell:
        return found
    uncounted = [
        Round(each.heading, [line for line in each.lines if type(line.events[0]) is not BuyCounts])
        for each in log.rounds
    ]
    others = Audit(replace(game, log=replace(log, rounds=uncounted)), rules).play_all()
    standing = {(each.round, each.finding.fault.player) for each in others}
    return [
        _as_a_warning(each)
        if each in doubted and (each.round, each.finding.fault.player) not in standing
        else each
        for each in found
    ]


def _as_a_warning(found: InRound) -> InRound:
    reason, repair = "that is so with the buys as they are counted", "check the score, and the count"
    fault = found.finding.fault._replace(severity="warning", reason=reason, repair=repair, allowed_by=None)
    return found._replace(finding=found.finding._replace(fault=fault))
