"""The viewer's lists of faults and of advice, each entry with a link to its move."""

from typing import NamedTuple

from notation import message as m
from notation.diagnostics import Diagnostic, FaultWords, Remark
from notation.message import Message
from notation.words import counted
from replay.analysis.advice.review import Advice
from replay.referee.codes import Code
from replay.referee.live.secrets import fault_as_seen_by
from replay.referee.report import GameReport
from replay.rules import round_words
from replay.sources.sheets.findings import SheetCode
from replay.views.html.viewer.sheet import cell_of
from replay.views.html.viewer.timeline import Timeline

_MOST_FAULTS = 300
_CONTEXT = 70
_BY_A_HOUSE_RULE = "some tables allow this by a house rule"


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
    step: int | None
    cell: str | None
    """The id of its place in the score sheet, which a link can reach without a script."""
    line: str
    """Where it stands in a record that is not quoted."""
    excerpts: list[Excerpt]
    tellings: list[Telling]


class ListedTip(NamedTuple):
    number: int
    round: int | None
    words: Message
    step: int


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


def _explanation(words: FaultWords, is_readable: bool) -> Message:
    """How to mend the record is told only where there is no game to show without that."""
    if not is_readable:
        return m.sentences(words.label, words.help)
    return m.sentences(words.label, words.reason, _BY_A_HOUSE_RULE if words.rule else None)


def _tellings(fault: Diagnostic, report: GameReport) -> list[Telling]:
    """The first is for whoever sees all the cards."""
    views: dict[tuple[Message, Message], list[int]] = {}
    for view, told in enumerate([fault, *(fault_as_seen_by(player, fault) for player in report.players)]):
        explanation = _explanation(told.words, report.verdict != "unreadable")
        views.setdefault((told.words.message, explanation), []).append(view)
    return [Telling(numbers, *words) for words, numbers in views.items()]


def _listed(number: int, fault: Diagnostic, report: GameReport, timeline: Timeline) -> ListedFault:
    round_ = next((each for each in report.rounds if each.round == fault.round), None)
    has_card_codes = round_ is not None and round_.has_cards
    is_tiebreak = round_ is not None and round_.tiebreak
    is_of_a_round = fault.round is not None and fault.code != Code.WRONG_WINNER
    return ListedFault(
        number,
        fault.severity,
        f" in {round_words.name(fault.round or 0, is_tiebreak)}" if is_of_a_round else "",
        timeline.fault_steps.get(number),
        cell_of(fault, report),
        f"{fault.where or f'line {fault.line}'} of the record" if has_card_codes else "",
        [] if has_card_codes else _excerpts(fault),
        _tellings(fault, report),
    )


def listed_faults(report: GameReport, timeline: Timeline) -> list[ListedFault]:
    faults = enumerate(report.diagnostics[:_MOST_FAULTS])
    return [_listed(n, fault, report, timeline) for n, fault in faults if fault.code != SheetCode.ASSUMED]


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
                timeline.tip_steps[n],
            )
            for n, tip in enumerate(advice.diagnostics)
            if tip.player == name and n in timeline.tip_steps
        ]
        lost = f", {counted(advice.points_lost[name], 'point')} lost" if advice.points_lost.get(name) else ""
        if tips:
            entries.append(PlayerAdvice(seat, name, counted(len(tips), "tip") + lost, tips))
    return entries
