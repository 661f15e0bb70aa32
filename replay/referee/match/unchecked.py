"""What a verdict does not cover, in words."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple, Self

from notation.log import Source
from notation.words import listed
from replay.referee.match.rounds import Played
from replay.referee.match.standing import Match
from replay.referee.recovery.search import MOST_ERRORS
from replay.referee.report import Level, RoundReport

_LEVELS: dict[Level, str] = {
    "table": "some cards are not recorded{first}, so they were checked only against the pack and hand sizes",
    "ending": "only the ending is recorded, so the turns were not checked",
    "scores": "only scores are recorded, so the cards were not checked, only that each score can happen",
    "nothing": "nothing is recorded",
}


class Gap(NamedTuple):
    """What one round left open."""

    first: str
    """The first thing that is not recorded, in words."""
    merged: bool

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
            elif not table.unseen or played.first_gap is not table.unseen[0]:
                first = "the upcard"
            else:
                place = source.place(played.first_gap)
                first = f"a card at {place.where}" if place.where else f"a card on line {place.line}"
        return cls(first, table.layout.merged)


def rounds_in_words(numbers: Iterable[int]) -> str:
    """`round 3`, `rounds 1-4 and 7`"""
    ordered = sorted(set(numbers))
    stretches = [
        [n for _, n in group] for _, group in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0])
    ]
    words = listed(f"{run[0]}-{run[-1]}" if len(run) > 1 else run[0] for run in stretches)
    return f"round{'s' * (len(ordered) > 1)} {words}"


def unchecked(reports: Sequence[RoundReport], gaps: Sequence[Gap], match: Match, cut_off: bool) -> list[str]:
    notes = []
    first = next((f" (the first: {gap.first})" for gap in gaps if gap.first), "")
    for level, text in _LEVELS.items():
        if numbers := [r.round for r in reports if r.level == level and (r.ended or level != "nothing")]:
            notes.append(f"{rounds_in_words(numbers)}: {text.format(first=first)}")
    on_trust = [
        report.round
        for report in reports
        if report.level in ("cards", "table", "ending")
        if any(report.scores[name] is None and score is not None for name, score in report.recorded.items())
    ]
    if on_trust:
        notes.append(
            f"{rounds_in_words(on_trust)}: some scores are taken as written, as their cards are not known"
        )
    if merged := [report.round for report, gap in zip(reports, gaps, strict=True) if gap.merged]:
        notes.append(
            f"{rounds_in_words(merged)}: so many lay-offs are open that not all of them were followed"
        )
    if not all(account.whole for account in match.accounts.values()):
        notes.append("the log lacks some rounds and has no totals after them, so it cannot say who leads")
    if not any(report.level != "nothing" for report in reports) and not notes:
        notes.append("no play is recorded")
    return notes + [f"the report stops after {MOST_ERRORS:,} faults"] * cut_off
