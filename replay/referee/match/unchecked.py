"""What a verdict does not cover, in words."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from notation.log import Source
from replay.referee.match.rounds import Played
from replay.referee.match.standing import Match
from replay.referee.report import Level, RoundReport
from replay.referee.state.answers import MOST_ERRORS
from replay.rules import round_words


class Unchecked(NamedTuple):
    """One thing that a verdict does not cover."""

    lack: str
    rounds: Sequence[int] = ()
    """Empty where it is about the whole game."""
    result: str = ""
    """What follows from the lack."""

    @property
    def in_words(self) -> str:
        words = f"{self.lack}, so {self.result}" if self.result else self.lack
        return f"{round_words.several(self.rounds)}: {words}" if self.rounds else words


_LEVELS: dict[Level, tuple[str, str]] = {
    "table": ("some cards are not recorded{first}", "they were checked only against the pack and hand sizes"),
    "ending": ("only the ending is recorded", "the turns were not checked"),
    "scores": ("only scores are recorded", "the cards were not checked, only that each score can happen"),
    "nothing": ("nothing is recorded", ""),
}


class LeftOpen(NamedTuple):
    """What one round left open."""

    first: str
    """The first thing that is not recorded, in words."""
    merged: bool
    gave_up: bool

    @classmethod
    def of(cls, played: Played, source: Source) -> Self:
        table, first = played.opening.table, ""
        if played.report.level == "table" and played.first_gap:
            if undealt := [name for name, seat in table.seats.items() if not seat.dealt]:
                first = (
                    "the hands dealt"
                    if len(undealt) == len(table.seats)
                    else f"the hand dealt to {undealt[0]}"
                )
            elif not table.doubts.unseen or played.first_gap is not table.doubts.unseen[0]:
                first = "the upcard"
            else:
                place = source.place(played.first_gap)
                first = f"a card at {place.where}" if place.where else f"a card on line {place.line}"
        return cls(first, table.layout.merged, table.doubts.gave_up)


def unchecked(
    reports: Sequence[RoundReport], gaps: Sequence[LeftOpen], match: Match, cut_off: bool
) -> list[Unchecked]:
    notes = []
    first = next((f" (the first: {gap.first})" for gap in gaps if gap.first), "")
    levels = {report.level for report in reports}
    for level, (lack, result) in _LEVELS.items():
        found = reports if level in levels else ()
        if numbers := [r.round for r in found if r.level == level and (r.ended or level != "nothing")]:
            notes.append(Unchecked(lack.format(first=first), numbers, result))
    on_trust = [
        report.round
        for report in reports
        if report.level in ("cards", "table", "ending") and None in report.scores.values()
        if any(report.scores[name] is None and score is not None for name, score in report.recorded.items())
    ]
    if on_trust:
        notes.append(Unchecked("some scores are taken as written, as their cards are not known", on_trust))
    if merged := [report.round for report, gap in zip(reports, gaps, strict=True) if gap.merged]:
        notes.append(Unchecked("so many lay-offs are open that not all of them were followed", merged))
    if unsearched := [report.round for report, gap in zip(reports, gaps, strict=True) if gap.gave_up]:
        notes.append(Unchecked("some hands can be melded in too many ways to try them all", unsearched))
    if not all(account.whole for account in match.accounts.values()):
        lack = "the log lacks some rounds and has no totals after them"
        notes.append(Unchecked(lack, result="it cannot say who leads"))
    if levels <= {"nothing"} and not notes:
        notes.append(Unchecked("no play is recorded"))
    if cut_off:
        notes.append(Unchecked(f"the report stops after {MOST_ERRORS:,} faults"))
    return notes
