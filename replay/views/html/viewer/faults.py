"""The viewer's lists of faults and of advice, each entry with a link to its move."""

import re
from typing import NamedTuple

from notation.diagnostics import Diagnostic, Remark
from notation.words import counted
from replay.analysis.advice.review import Advice
from replay.referee.report import GameReport
from replay.sources.sheets.findings import SheetCode
from replay.teaching.card_signs import full_stopped, spoken_fault
from replay.teaching.narration_secrets import discreet
from replay.views.html.viewer.timeline import Film
from replay.views.html.viewer.words import prose, with_cards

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
    message: str
    explanation: str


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
    words: str
    link: str


class PlayerAdvice(NamedTuple):
    seat: int
    name: str
    heading: str
    tips: list[ListedTip]


def _excerpt(remark: Remark, words: str) -> Excerpt:
    start, end = (column - 1 for column in remark.underline or (remark.column, remark.end_column))
    text = remark.excerpt.rstrip()
    before = "…" * (start > _CONTEXT) + text[:start][-_CONTEXT:]
    after = text[end : end + _CONTEXT] + "…" * (len(text) > end + _CONTEXT)
    return Excerpt(
        remark.where or f"line {remark.line}", before, text[start:end][: 3 * _CONTEXT], after, words
    )


def _excerpts(fault: Diagnostic) -> list[Excerpt]:
    related = [_excerpt(remark, f"({remark.message})") for remark in fault.related if remark.excerpt]
    return [_excerpt(fault, "")] * bool(fault.excerpt) + related


def _link(number: int, fault: Diagnostic, report: GameReport, film: Film) -> str | None:
    if number in film.fault_steps:
        return f"#step={film.fault_steps[number]}"
    rows = (n for n, round_ in enumerate(report.rounds) if round_.round == fault.round and round_.ended)
    return next((f"#row-{row}" for row in rows), None)


def _sentences(fault: Diagnostic) -> list[str]:
    return [full_stopped(words) for words in (fault.label, fault.help) if words]


def _tellings(fault: Diagnostic, players: tuple[str, ...]) -> list[Telling]:
    """The first is for whoever sees all the cards."""
    fault = spoken_fault(fault, players)
    views: dict[tuple[str, str], list[int]] = {}
    for view, told in enumerate([fault, *(discreet(fault, player) for player in players)]):
        words = prose(told.message, players), prose(" ".join(_sentences(told)), players)
        views.setdefault(words, []).append(view)
    return [Telling(numbers, *words) for words, numbers in views.items()]


def listed_faults(report: GameReport, film: Film) -> list[ListedFault]:
    return [
        ListedFault(
            number,
            fault.severity,
            "" if fault.round is None else f" in round {fault.round}",
            _link(number, fault, report, film),
            _excerpts(fault),
            _tellings(fault, report.players),
        )
        for number, fault in enumerate(report.diagnostics[:_MOST_FAULTS])
        if fault.code != SheetCode.ASSUMED
    ]


def unlisted(report: GameReport) -> int:
    return max(len(report.diagnostics) - _MOST_FAULTS, 0)


def advice_by_player(advice: Advice, film: Film) -> list[PlayerAdvice]:
    entries = []
    for seat, name in enumerate(film.players):
        tips = [
            ListedTip(n, tip.round, with_cards(_tip(tip), film.players), f"#step={film.tip_steps[n]}")
            for n, tip in enumerate(advice.diagnostics)
            if tip.player == name and n in film.tip_steps
        ]
        lost = f", {counted(advice.points_lost[name], 'point')} lost" * bool(advice.points_lost.get(name))
        entries += [PlayerAdvice(seat, name, counted(len(tips), "tip") + lost, tips)] * bool(tips)
    return entries


def _tip(tip: Diagnostic) -> str:
    text = " ".join([tip.message + ".", *_sentences(tip)])
    return re.sub("`(.*?)`", r"“\1”", text)
