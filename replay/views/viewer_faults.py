"""The viewer's lists of faults and of advice, each entry with a link to its move."""

from dataclasses import replace
from typing import NamedTuple

from notation.diagnostics import Diagnostic, Remark
from notation.log import Round
from notation.words import counted
from replay.analysis.advice import Advice
from replay.referee.game import judge
from replay.referee.report import GameReport
from replay.referee.snapshot import as_seen_by
from replay.sources.games import Game
from replay.views.viewer_film import Film
from replay.views.viewer_summary import sentence

MOST_FAULTS = 300
_CONTEXT = 70
_VEILED = "This concerns cards that are hidden in this view. Choose “All cards” to read it."


class Excerpt(NamedTuple):
    place: str
    before: str
    marked: str
    after: str
    remark: str


class ListedFault(NamedTuple):
    number: int
    severity: str
    where: str
    message: str
    excerpts: list[Excerpt]
    explanation: list[str]
    link: str | None
    hidden_from: list[int]
    """The views that get `veiled` instead of the message and its explanation."""
    veiled: str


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


def _seen_by(viewer: str, game: Game) -> dict[tuple[int, str], list[str | None]]:
    """The words of the faults that this player's own knowledge proves."""
    rounds = [Round(r.heading, [as_seen_by(viewer, line) for line in r.lines]) for r in game.log.rounds]
    faults = judge(replace(game, log=replace(game.log, rounds=rounds))).diagnostics
    return {(fault.line, fault.message): [fault.label, fault.help] for fault in faults}


def _link(number: int, fault: Diagnostic, report: GameReport, film: Film) -> str | None:
    if number in film.fault_steps:
        return f"#step={film.fault_steps[number]}"
    rows = (n for n, round_ in enumerate(report.rounds) if round_.round == fault.round and round_.ended)
    return next((f"#row-{row}" for row in rows), None)


def listed_faults(game: Game, report: GameReport, film: Film) -> list[ListedFault]:
    # Cards are shown to the table for scoring, so a fault in the scores is no secret.
    secret = film.fault_steps.keys() - film.score_faults
    views = [_seen_by(player, game) for player in report.players] if secret else []
    entries = []
    for number, fault in enumerate(report.diagnostics[:MOST_FAULTS]):
        cause = [fault.label, fault.help]
        seen = [view.get((fault.line, fault.message)) for view in views if number in secret]
        entries.append(
            ListedFault(
                number,
                "note" if fault.code == "assumed" else fault.severity,
                "" if fault.round is None else f" in round {fault.round}",
                fault.message,
                _excerpts(fault),
                [sentence(words) for words in cause if words],
                _link(number, fault, report, film),
                [view for view, words in enumerate(seen, 1) if words != cause],
                fault.message if all(seen) else _VEILED,
            )
        )
    return entries


def advice_by_player(advice: Advice, film: Film) -> list[PlayerAdvice]:
    entries = []
    for seat, name in enumerate(film.players):
        tips = [
            ListedTip(n, tip.round, _tip(tip), f"#step={film.tip_steps[n]}")
            for n, tip in enumerate(advice.diagnostics)
            if tip.player == name and n in film.tip_steps
        ]
        lost = f", {counted(advice.points_lost[name], 'point')} lost" * bool(advice.points_lost.get(name))
        entries += [PlayerAdvice(seat, name, counted(len(tips), "tip") + lost, tips)] * bool(tips)
    return entries


def _tip(tip: Diagnostic) -> str:
    return " ".join([tip.message + ".", *(sentence(words) for words in (tip.help, tip.label) if words)])
