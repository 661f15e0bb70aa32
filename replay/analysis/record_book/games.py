"""What the record book keeps of each game, with its players' names joined."""

import datetime
from collections.abc import Mapping

from pydantic import BaseModel, ConfigDict, Field

from notation.events import Leave
from notation.text.names import fold
from notation.words import quoted
from replay.analysis.record_book.people import People
from replay.referee.codes import Code
from replay.referee.report import GameReport, RoundReport
from replay.rules.games import Game
from replay.rules.presets import make_rules
from replay.rules.ruleset import Rules
from replay.sources.sheets.dates import DateOrder, date_in
from replay.sources.sheets.findings import SheetCode


class BookModel(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class WorstHand(BookModel):
    """What one player was caught with."""

    round: int
    points: int
    cards: tuple[str, ...] = ()


class PlayerResult(BookModel):
    """One player's game."""

    total: int | None
    whole: bool = Field(description="Played every round of a finished game, so the total can be compared.")
    left: bool
    rounds_won: int
    worst_hand: WorstHand | None
    running: tuple[int | None, ...] = Field(description="The total after each round.")


class BookEntry(BookModel):
    """One game."""

    file: str
    line: int
    game: str
    kind: str = Field(description="The book that it belongs in.")
    title: str | None
    date: datetime.date | None
    date_problem: str | None = Field(None, description="Why a date that is written could not be used.")
    finished: bool
    winners: tuple[str, ...]
    faults: tuple[str, ...]
    notes: tuple[str, ...] = Field(description="What was assumed in reading it.")
    rounds: tuple[int, ...]
    players: dict[str, PlayerResult]


def entry_of(
    game: Game, rules: Rules, report: GameReport, people: People, dates: DateOrder | None
) -> BookEntry:
    names, tags = people.at_table(report), game.log.tags
    rounds = [round_ for round_ in report.rounds if round_.ended and not round_.tiebreak]
    usual = rules.rounds == make_rules(rules.name, len(names)).rounds
    leavers = {line.player for line in game.log.lines() if Leave in map(type, line.events)}
    date, date_problem = _date(tags.get("date", ""), dates)
    assumed = [note.message for note in report.diagnostics if note.code == SheetCode.ASSUMED]
    # What the sheet's reader said of a date in doubt is said again with its cure, or is settled.
    dated = date_in(tags.get("date", ""))
    notes = [date_problem, *(note for note in assumed if not dated or note != dated.doubt)]
    return BookEntry(
        file=report.file,
        line=report.line,
        game=rules.name,
        kind=rules.title if usual else f"{rules.title}, {rules.rounds}-round games",
        title=_title(tags, rules),
        date=date,
        date_problem=date_problem,
        finished=report.finished,
        winners=tuple(names[winner] for winner in report.winners),
        faults=tuple(error.message for error in report.errors),
        notes=tuple(filter(None, notes)),
        rounds=tuple(round_.round for round_ in rounds),
        players={name: _result(player, report, rounds, rules, leavers) for player, name in names.items()},
    )


def _title(tags: Mapping[str, str], rules: Rules) -> str | None:
    """The game's own name would not tell one game of a book from another."""
    useless = {"", fold(rules.title), fold(rules.name)}
    titles = (tags.get(key, "") for key in ("title", "event", "worksheet", "place"))
    return next((title for title in titles if fold(title) not in useless), None)


def _date(written: str, order: DateOrder | None) -> tuple[datetime.date | None, str | None]:
    """The day of a game, or a note on why its date is left out."""
    dated = date_in(written)
    day = dated.day_in(order) if dated else None
    if day or not written:
        return day, None
    cure = "add `--dates day-first` or `--dates month-first`" if dated else "write it as year-month-day"
    return None, f"the date {quoted(written)} is left out: {cure}"


def _result(
    player: str, report: GameReport, rounds: list[RoundReport], rules: Rules, leavers: set[str | None]
) -> PlayerResult:
    played = [round_ for round_ in rounds if player not in round_.absent]
    total = report.totals.get(player)
    # A record that lacks rounds has a winner only if its totals cover them.
    is_all_counted = len(rounds) == rules.rounds or bool(report.winners)
    return PlayerResult(
        total=total,
        whole=report.finished and total is not None and is_all_counted and len(played) == len(rounds),
        left=player in leavers and not any(round_ in played for round_ in rounds[-1:]),
        rounds_won=sum(r.out == player if r.out else r.counted(player) == 0 for r in played),
        worst_hand=_worst_hand(player, report, played),
        running=tuple(None if player in r.absent else r.totals[player] for r in rounds),
    )


def _worst_hand(player: str, report: GameReport, rounds: list[RoundReport]) -> WorstHand | None:
    """A score that no hand can cost sets no record, nor does the next one, which may only undo the slip."""
    slips = [e.round or 0 for e in report.errors if e.code == Code.IMPOSSIBLE_SCORE and e.player == player]
    hands = [
        WorstHand(round=round_.round, points=points, cards=round_.left.get(player, ()))
        for round_ in rounds
        if (points := round_.counted(player))
        and points > 0
        and not {round_.round, round_.round - 1} & {*slips}
    ]
    return max(hands, key=lambda hand: hand.points, default=None)
