"""What fails a run: `--require` adds to it, and `--ignore` takes from it."""

from collections.abc import Collection, Iterable

from notation.diagnostics import Diagnostic, ReadCode, UpcardError
from notation.words import listed, nearest, quoted
from replay.referee.codes import Code
from replay.referee.match.audit import has_every_card, judge_with_notes
from replay.referee.report import GameReport
from replay.referee.state.answers import MOST_ERRORS
from replay.rules import round_words
from replay.rules.games import Game
from replay.rules.ruleset import Rules

REQUIREMENTS = ("legal", "finished")


def codes_to_ignore(words: Iterable[str], others: Iterable[str] = ()) -> frozenset[str]:
    """Raises `UpcardError` for a word that is neither the code of a referee's fault nor one of `others`."""
    codes = frozenset(word.strip().lower().replace("_", "-") for word in words) - {""}
    known = [*map(str, Code), *others]
    for word in sorted(codes.difference(known)):
        if word in list(ReadCode):
            raise UpcardError(
                f"{quoted(word)} cannot be ignored: a game that is not read is not judged at all"
            )
        meant = nearest(word, known)
        hint = f"did you mean `{meant}`?" if meant else f"the codes are {', '.join(known)}"
        raise UpcardError(f"{quoted(word)} is not the code of a fault that can be ignored; {hint}")
    return codes


def marked(diagnostics: Iterable[Diagnostic], ignored: Collection[str]) -> tuple[Diagnostic, ...]:
    return tuple(
        each.model_copy(update={"ignored": True}) if each.code in ignored else each for each in diagnostics
    )


def judge_against(game: Game, required: Collection[str] = (), ignored: Collection[str] = ()) -> GameReport:
    """A game's report, with what it lacks of these requirements in `unmet`, and these codes marked."""
    report, notes = judge_with_notes(game)
    unmet = []
    if ignored and report.verdict != "unreadable":
        report = report.model_copy(update={"diagnostics": marked(report.diagnostics, ignored)})
    passes = not report.exit_status
    if passes and report.errors and len(report.diagnostics) >= MOST_ERRORS:
        unmet.append(f"the whole game must be judged, but that stops after {MOST_ERRORS:,} faults")
    if "legal" in required and passes and not has_every_card(report.rounds) and notes:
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
