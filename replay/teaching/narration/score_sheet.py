"""A game's scores as a sheet: recomputed beside recorded."""

from dataclasses import dataclass

from replay.referee.report import GameReport, RoundReport
from replay.rules import round_words
from replay.rules.rounds import round_rules
from replay.rules.ruleset import Rules
from replay.teaching.narration.outcome import outcome_lines


@dataclass(frozen=True, slots=True)
class SheetScore:
    points: int | None
    """Those that count; `None` if they are not known."""
    written: int | None = None
    """What the scorekeeper wrote, where that differs."""
    on_trust: bool = False
    """Whether it is taken as written, in a game in which other scores come from cards."""


@dataclass(frozen=True, slots=True)
class ScoredRound:
    round: int
    label: str
    scores: tuple[SheetScore | None, ...]
    """For each player; `None` for one who took no part."""
    plain_label: str = ""


@dataclass(frozen=True, slots=True)
class ScoreSheet:
    label_heading: str
    players: tuple[str, ...]
    rounds: tuple[ScoredRound, ...]
    totals: tuple[SheetScore, ...]
    has_cards: bool


def scored_rounds(report: GameReport) -> list[RoundReport]:
    return [round_ for round_ in report.rounds if round_.ended and not round_.tiebreak]


def sheet_score(true: int | None, recorded: int | None, has_cards: bool = False) -> SheetScore:
    if true is None:
        return SheetScore(recorded, on_trust=has_cards and recorded is not None)
    return SheetScore(true, None if recorded == true else recorded)


def score_sheet(report: GameReport, rules: Rules) -> ScoreSheet:
    players, has_cards = report.players, any(round_.left for round_ in report.rounds)

    def row(round_: RoundReport) -> ScoredRound:
        exists = 1 <= round_.round <= rules.rounds
        scores = (
            None
            if name in round_.absent
            else sheet_score(round_.scores[name], round_.recorded[name], has_cards)
            for name in players
        )
        if not exists:
            return ScoredRound(round_.round, "", tuple(scores))
        own = round_rules(rules, round_.round)
        return ScoredRound(
            round_.round, round_words.short_label(own), tuple(scores), round_words.few_words(own)
        )

    totals = tuple(sheet_score(report.totals[name], report.recorded_totals[name]) for name in players)
    return ScoreSheet(
        round_words.short_label_heading(rules),
        players,
        tuple(map(row, scored_rounds(report))),
        totals,
        has_cards,
    )


def closing_notes(report: GameReport) -> list[str]:
    """What stands under a whole game's sheet: who won, and whether corrections change that."""
    return [
        f"{heading}: {words}" if heading in ("winner", "winners") else str(words)
        for heading, words in outcome_lines(report)
    ]


def error_notes(report: GameReport) -> list[str]:
    """The last line under a sheet, if its game has errors."""
    errors = len(report.errors)
    return (
        [f"`upcard check` explains this game's {f'{errors} errors' if errors > 1 else 'error'}"]
        if errors
        else []
    )
