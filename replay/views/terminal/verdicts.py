"""A game's report as text: its faults, then its verdict, totals and winner."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from notation.safe import printable
from notation.words import listed
from replay.referee.report import GameReport, Verdict
from replay.rules import round_words
from replay.teaching.narration.outcome import outcome_lines, totals_in_words, verdict_in_words
from replay.views.terminal import faults
from replay.views.terminal.ink import Ink

_STYLES: dict[Verdict, str] = {
    "legal": "bold green",
    "consistent": "bold green",
    "illegal": "bold red",
    "unreadable": "bold red",
}
_SHARED_CURE = 3


def _shared_cure(report: GameReport) -> list[tuple[str, str]]:
    if len(errors := report.errors) < _SHARED_CURE:
        return []
    cures = Counter(error.allowed_by for error in errors if error.allowed_by)
    return [
        (
            "hint",
            f"{count} of the {len(errors)} errors would go with `{rule}`; `upcard infer` finds such rules",
        )
        for rule, count in cures.most_common(1)
        if count >= _SHARED_CURE
    ]


def tags_in_words(report: GameReport) -> str:
    return "; ".join(f"{key}: {line}" for key, value in report.tags.items() for line in value.split("\n"))


def _summary(report: GameReport) -> list[tuple[str, str]]:
    lines = [("tags", tags_in_words(report))] if report.tags and report.exit_status else []
    if any(round_.ended for round_ in report.rounds):
        lines.append(("totals", str(totals_in_words(report.totals))))
        if report.recorded_leaders and report.recorded_totals != report.totals:
            lines.append(("sheet", str(totals_in_words(report.recorded_totals))))
    lines += [(title, str(words)) for title, words in outcome_lines(report)]
    if report.points_lost is not None:
        lines.append(("avoidable", f"points lost: {totals_in_words(report.points_lost)}"))
    lines += [("unchecked", note) for note in report.unchecked]
    return lines + [("required", note) for note in report.unmet] + _shared_cure(report)


def _heading(report: GameReport, ink: Ink) -> str:
    rounds = [
        round_.round
        for round_ in report.rounds
        if not round_.tiebreak and (round_.ended or round_.level != "nothing")
    ]
    about = ", ".join(filter(None, [report.game, round_words.several(rounds) if rounds else None]))
    place = printable(f"{report.file}:{report.line}" + (f" ({about})" if about else ""))
    return f"{place}: {ink(report.verdict, _STYLES[report.verdict])}"


def text(report: GameReport, ink: Ink) -> str:
    shown = "".join(faults.render(report.file, diagnostic, ink) for diagnostic in report.diagnostics)
    if report.verdict == "unreadable" and not any(d.excerpt or d.where for d in report.diagnostics):
        return shown  # one line says it all
    lines = [f"{_heading(report, ink)}: {verdict_in_words(report)}"]
    for title, words in _summary(report):
        style = "bold yellow" if title in ("changed", "stood", "required") else "dim"
        for number, part in enumerate(ink.wrap(printable(words), 13)):
            lines.append(f"  {ink(('' if number else title).ljust(10), style)} {part}")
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
class RunSummary:
    """The games of a run, by verdict and by fault."""

    verdicts: Counter[Verdict] = field(default_factory=Counter)
    faults: Counter[str] = field(default_factory=Counter)
    ignored: Collection[str] = ()

    def in_words(self, ink: Ink) -> str:
        verdicts = ", ".join(f"{self.verdicts[v]:,} {v}" for v in _STYLES if v in self.verdicts)
        games = self.verdicts.total()
        lines = [ink(f"{games:,} {'game' if games == 1 else 'games'}: {verdicts}", "bold")]
        for code in sorted(self.faults, key=lambda code: (-self.faults[code], code)):
            lines.append(f"  {self.faults[code]:7,} {code}{' (ignored)' * (code in self.ignored)}")
        return "".join(line + "\n" for line in lines)
