"""`--require`: what an exporter must have recorded."""

from collections.abc import Collection

from notation.words import listed
from replay.referee.match.audit import judge_with_notes
from replay.referee.report import GameReport
from replay.rules import round_words
from replay.rules.games import Game
from replay.rules.ruleset import Rules

REQUIREMENTS = ("legal", "finished")


def judge_against(game: Game, required: Collection[str]) -> GameReport:
    """A game's report, with what it lacks of these requirements in `unmet`."""
    report, notes = judge_with_notes(game)
    unmet = []
    if "legal" in required and report.verdict == "consistent" and notes:
        first = notes[0]
        lack = f"in {round_words.several(first.rounds)} {first.lack}" if first.rounds else first.in_words
        unmet.append(f"every card must be recorded, but {lack}")
    lacks = _unfinished(report, game.rules) if "finished" in required and game.rules else []
    if lacks and not report.finished:
        unmet.append(f"the game must be finished, but {listed(lacks)}")
    return report.model_copy(update={"unmet": tuple(unmet)}) if unmet else report


def _unfinished(report: GameReport, rules: Rules) -> list[str]:
    ended = {round_.round for round_ in report.rounds if round_.ended}
    begun = {round_.round for round_ in report.rounds if not round_.ended and round_.level != "nothing"}
    lacks = [f"{round_words.several(begun)} has not ended"] if begun else []
    if missing := set(range(1, rules.rounds + 1)) - ended - begun:
        verb = "are" if len(missing) > 1 else "is"
        lacks.append(f"{round_words.several(missing)} of {rules.rounds} {verb} missing")
    return lacks
