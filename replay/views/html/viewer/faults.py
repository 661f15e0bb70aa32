"""The viewer's lists of faults and of advice, each entry with a link to its move."""

from typing import NamedTuple

from notation import message as m
from notation.diagnostics import Diagnostic, Remark
from notation.message import Message
from notation.words import counted
from replay.analysis.advice.review import Advice
from replay.referee.live.secrets import fault_as_seen_by
from replay.referee.report import GameReport
from replay.sources.sheets.findings import SheetCode
from replay.views.html.viewer.timeline import Timeline

_MOST_FAULTS = 300
_CONTEXT = 70


class Excerpt(NamedTuple):
    place: str
    before: str
    marked: str
    after: str
    remark: str


class Telling(NamedTuple):
    """A fault in the words that some views may read."""

    views: list[int]
    message: Message
    explanation: Message


class ListedFault(NamedTuple):
    number: int
    severity: str
    where: str
    link: str | None
    excerpts: list[Excerpt]
    tellings: list[Telling]


class ListedTip(NamedTuple):
    number: int
    round: int | None
    words: Message
    link: str


class PlayerAdvice(NamedTuple):
    seat: int
    name: str
    heading: str
    tips: list[ListedTip]


def _excerpt(remark: Remark, words: str) -> Excerpt:
    start, end = (column - 1 for column in remark.underline or (remark.column, remark.end_column))
    text = remark.excerpt.rstrip()
    before = ("…" if start > _CONTEXT else "") + text[:start][-_CONTEXT:]
    after = text[end : end + _CONTEXT] + ("…" if len(text) > end + _CONTEXT else "")
    return Excerpt(
        remark.where or f"line {remark.line}", before, text[start:end][: 3 * _CONTEXT], after, words
    )


def _excerpts(fault: Diagnostic) -> list[Excerpt]:
    related = [_excerpt(remark, f"({remark.message})") for remark in fault.related if remark.excerpt]
    return [_excerpt(fault, ""), *related] if fault.excerpt else related


def _link(number: int, fault: Diagnostic, report: GameReport, timeline: Timeline) -> str | None:
    if number in timeline.fault_steps:
        return f"#step={timeline.fault_steps[number]}"
    rows = (n for n, round_ in enumerate(report.rounds) if round_.round == fault.round and round_.ended)
    return next((f"#row-{row}" for row in rows), None)


def _tellings(fault: Diagnostic, players: tuple[str, ...]) -> list[Telling]:
    """The first is for whoever sees all the cards."""
    views: dict[tuple[Message, Message], list[int]] = {}
    for view, told in enumerate([fault, *(fault_as_seen_by(player, fault) for player in players)]):
        words = told.words
        views.setdefault((words.message, m.sentences(words.label, words.help)), []).append(view)
    return [Telling(numbers, *words) for words, numbers in views.items()]


def listed_faults(report: GameReport, timeline: Timeline) -> list[ListedFault]:
    return [
        ListedFault(
            number,
            fault.severity,
            "" if fault.round is None else f" in round {fault.round}",
            _link(number, fault, report, timeline),
            _excerpts(fault),
            _tellings(fault, report.players),
        )
        for number, fault in enumerate(report.diagnostics[:_MOST_FAULTS])
        if fault.code != SheetCode.ASSUMED
    ]


def unlisted(report: GameReport) -> int:
    return max(len(report.diagnostics) - _MOST_FAULTS, 0)


def advice_by_player(advice: Advice, timeline: Timeline) -> list[PlayerAdvice]:
    entries = []
    for seat, name in enumerate(timeline.players):
        tips = [
            ListedTip(
                n,
                tip.round,
                m.sentences(tip.words.message, tip.words.label, tip.words.reason),
                f"#step={timeline.tip_steps[n]}",
            )
            for n, tip in enumerate(advice.diagnostics)
            if tip.player == name and n in timeline.tip_steps
        ]
        lost = f", {counted(advice.points_lost[name], 'point')} lost" if advice.points_lost.get(name) else ""
        if tips:
            entries.append(PlayerAdvice(seat, name, counted(len(tips), "tip") + lost, tips))
    return entries
