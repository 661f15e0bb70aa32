"""A game's report as text: its faults, then its verdict, totals and winner."""

from collections import Counter
from dataclasses import dataclass, field

from notation.words import counted, listed
from replay.referee.match.unchecked import rounds_in_words
from replay.referee.report import GameReport, Verdict
from replay.views.safe import printable
from replay.views.terminal import faults
from replay.views.terminal.ink import Ink

_STYLES: dict[Verdict, str] = {
    "legal": "bold green",
    "consistent": "bold green",
    "illegal": "bold red",
    "unreadable": "bold red",
}
_SHARED_CURE = 3


def verdict_in_words(report: GameReport) -> str:
    if report.verdict == "legal":
        return "every card is recorded, and no rule is broken"
    if report.verdict == "consistent":
        return "no rule is broken in what was recorded"
    errors = counted(len(report.errors), "error")
    return errors if report.verdict == "illegal" else f"{errors}; the game is judged once it can be read"


def totals_in_words(totals: dict[str, int | None]) -> str:
    return ", ".join(f"{name} {'?' if total is None else total}" for name, total in totals.items())


def outcome(report: GameReport) -> list[tuple[str, str]]:
    """Who won or leads, and whether the corrections change that: lines with their headings."""
    lines = []
    if report.winners:
        lines.append(("winner" if len(report.winners) == 1 else "winners", listed(report.winners)))
    elif report.leaders:
        verb = "leads" if len(report.leaders) == 1 else "lead"
        lines.append(("so far", f"{listed(report.leaders)} {verb}; the game is not finished"))
    if report.leaders and report.recorded_leaders and report.leaders != report.recorded_leaders:
        what = "won" if report.finished else "leads"
        lines.append(
            (
                "changed",
                f"the corrections change who {what}: by the sheet it is {listed(report.recorded_leaders)}",
            )
        )
    elif report.winners and report.recorded_leaders and report.recorded_totals != report.totals:
        lines.append(("same", "the corrections do not change who won"))
    return lines


def _shared_cure(report: GameReport) -> list[tuple[str, str]]:
    errors = report.errors
    cures = Counter(error.allowed_by for error in errors if error.allowed_by)
    return [
        (
            "hint",
            f"{count} of the {len(errors)} errors would go with `{rule}`; `upcard infer` finds such rules",
        )
        for rule, count in cures.most_common(1)
        if count >= _SHARED_CURE
    ]


def _summary(report: GameReport) -> list[tuple[str, str]]:
    lines = []
    if any(round_.ended for round_ in report.rounds):
        lines.append(("totals", totals_in_words(report.totals)))
        if report.recorded_leaders and report.recorded_totals != report.totals:
            lines.append(("sheet", totals_in_words(report.recorded_totals)))
    lines += outcome(report)
    if report.points_lost is not None:
        lines.append(("avoidable", "points lost: " + totals_in_words(dict(report.points_lost))))
    lines += [("unchecked", note) for note in report.unchecked]
    return lines + [("required", note) for note in report.unmet] + _shared_cure(report)


def _heading(report: GameReport, ink: Ink) -> str:
    rounds = [
        round_.round
        for round_ in report.rounds
        if not round_.tiebreak and (round_.ended or round_.level != "nothing")
    ]
    about = ", ".join(filter(None, [report.game, rounds_in_words(rounds) if rounds else None]))
    place = printable(f"{report.file}:{report.line}" + (f" ({about})" if about else ""))
    return f"{place}: {ink(report.verdict, _STYLES[report.verdict])}"


def text(report: GameReport, ink: Ink) -> str:
    shown = "".join(faults.render(report.file, diagnostic, ink) for diagnostic in report.diagnostics)
    if report.verdict == "unreadable" and not any(d.excerpt or d.where for d in report.diagnostics):
        return shown  # one line says it all
    lines = [f"{_heading(report, ink)}: {verdict_in_words(report)}"]
    for heading, words in _summary(report):
        style = "bold yellow" if heading in ("changed", "required") else "dim"
        for number, part in enumerate(ink.wrap(printable(words), 13)):
            lines.append(f"  {ink(('' if number else heading).ljust(10), style)} {part}")
    return shown + "\n".join(lines) + "\n\n"


def concise(report: GameReport, ink: Ink) -> str:
    lines = [faults.concise(report.file, diagnostic) for diagnostic in report.diagnostics]
    lines += [printable(f"{report.file}:{report.line}:1: error[required]: {note}") for note in report.unmet]
    lines += [printable(f"{report.file}:{report.line}:1: hint: {words}") for _, words in _shared_cure(report)]
    if report.verdict != "unreadable":
        totals = (
            f"; {totals_in_words(report.totals)}" if any(round_.ended for round_ in report.rounds) else ""
        )
        winners = f"; {listed(report.winners)} won" if report.winners else ""
        lines.append(_heading(report, ink) + printable(totals + winners))
    return "".join(line + "\n" for line in lines)


@dataclass
class Tally:
    """The games of a run, by verdict and by fault."""

    verdicts: Counter[Verdict] = field(default_factory=Counter)
    faults: Counter[str] = field(default_factory=Counter)

    def in_words(self, ink: Ink) -> str:
        verdicts = ", ".join(f"{self.verdicts[v]:,} {v}" for v in _STYLES if v in self.verdicts)
        lines = [ink(f"{self.verdicts.total():,} games: {verdicts}", "bold")]
        ranked = sorted(self.faults.items(), key=lambda pair: (-pair[1], pair[0]))
        return "".join(line + "\n" for line in lines + [f"  {count:7,} {code}" for code, count in ranked])
