"""`--require`: what an exporter must have recorded."""

from collections.abc import Collection, Iterator

from notation.words import listed
from replay.referee.match.unchecked import rounds_in_words
from replay.referee.report import GameReport
from replay.rules.ruleset import Rules

REQUIREMENTS = ("legal", "finished")


def unmet(report: GameReport, rules: Rules, required: Collection[str]) -> Iterator[str]:
    """What the game lacks, in words."""
    if "legal" in required and report.verdict == "consistent":
        yield from (f"every card must be recorded, but {_in(note)}" for note in report.unchecked[:1])
    if "finished" in required:
        ended = {round_.round for round_ in report.rounds if round_.ended}
        begun = {round_.round for round_ in report.rounds if not round_.ended and round_.level != "nothing"}
        lacks = [f"{rounds_in_words(begun)} has not ended"] if begun else []
        if missing := set(range(1, rules.rounds + 1)) - ended - begun:
            lacks.append(
                f"{rounds_in_words(missing)} of {rules.rounds} {'are' if len(missing) > 1 else 'is'} missing"
            )
        if lacks and not report.finished:
            yield f"the game must be finished, but {listed(lacks)}"


def _in(note: str) -> str:
    rounds, colon, what = note.partition(": ")
    return f"in {rounds} {what.partition(', so ')[0]}" if colon else note
