"""What the record book keeps of each game, with its players' names joined."""

import datetime
from collections.abc import Iterable, Mapping

from pydantic import BaseModel, ConfigDict, Field

from notation.diagnostics import UpcardError
from notation.events import Leave
from notation.text.names import fold
from notation.words import quoted
from replay.referee.codes import Code
from replay.referee.report import GameReport, RoundReport
from replay.rules.presets import make_rules
from replay.rules.ruleset import Rules
from replay.sources.games import Game
from replay.sources.sheets.dates import DateOrder, date_in
from replay.sources.sheets.findings import SheetCode


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Hand(Model):
    """What one player was caught with."""

    round: int
    points: int
    cards: tuple[str, ...] = ()


class Result(Model):
    """One player's game."""

    total: int | None
    whole: bool = Field(description="Played every round of a finished game, so the total can be compared.")
    left: bool
    rounds_won: int
    worst_hand: Hand | None
    running: tuple[int | None, ...] = Field(description="The total after each round.")


class Entry(Model):
    """One game."""

    file: str
    line: int
    game: str
    kind: str = Field(description="The book that it belongs in.")
    title: str | None
    date: datetime.date | None
    finished: bool
    winners: tuple[str, ...]
    faults: tuple[str, ...]
    notes: tuple[str, ...] = Field(description="What was assumed in reading it.")
    rounds: tuple[int, ...]
    players: dict[str, Result]


class People:
    """Gives each person one name: letter case aside, and with `OTHER=NAME` aliases."""

    def __init__(self, aliases: Iterable[str] = ()) -> None:
        self._means: dict[str, str] = {}
        self._spelling: dict[str, str] = {}
        self._unseen: dict[str, str] = {}
        for alias in aliases:
            self._add(alias)

    def _add(self, alias: str) -> None:
        other, _, name = (part.strip() for part in alias.partition("="))
        if not (other and name):
            raise UpcardError(f"{quoted(alias)} is not an alias; write it as OTHER=NAME, such as `Mum=Mom`")
        self._spelling.setdefault(fold(name), name)
        self._unseen[fold(other)] = other
        if (old := self._key(other)) != (new := self._key(name)):
            self._means[old] = new

    def _key(self, name: str) -> str:
        key = fold(name)
        while key in self._means:
            key = self._means[key]
        return key

    def at_table(self, report: GameReport) -> dict[str, str]:
        """Each player's name in the book. Raises `UpcardError` if two of them would share one."""
        seated: dict[str, str] = {}
        for player in report.players:
            self._unseen.pop(fold(player), None)
            name = self._spelling.setdefault(self._key(player), player)
            if (first := seated.setdefault(name, player)) != player:
                raise UpcardError(f"--alias joins {first} and {player}, who both play in {report.file}")
        return {player: name for name, player in seated.items()}

    @property
    def unseen(self) -> list[str]:
        """The aliases that no game has used."""
        return list(self._unseen.values())


def entry_of(game: Game, rules: Rules, report: GameReport, people: People, dates: DateOrder | None) -> Entry:
    names, tags = people.at_table(report), game.log.tags
    rounds = [round_ for round_ in report.rounds if round_.ended and not round_.tiebreak]
    usual = rules.rounds == make_rules(rules.name, len(names)).rounds
    leavers = {line.player for line in game.log.lines() if Leave in map(type, line.events)}
    date, date_notes = _date(tags.get("date", ""), dates)
    assumed = [note.message for note in report.diagnostics if note.code == SheetCode.ASSUMED]
    # What the sheet's reader said of a date in doubt is said again with its cure, or is settled.
    notes = date_notes + [note for note in assumed if "date" not in tags or tags["date"] not in note]
    return Entry(
        file=report.file,
        line=report.line,
        game=rules.name,
        kind=rules.title if usual else f"{rules.title}, {rules.rounds}-round games",
        title=_title(tags, rules),
        date=date,
        finished=report.finished,
        winners=tuple(names[winner] for winner in report.winners),
        faults=tuple(error.message for error in report.errors),
        notes=tuple(notes),
        rounds=tuple(round_.round for round_ in rounds),
        players={name: _result(player, report, rounds, rules, leavers) for player, name in names.items()},
    )


def _title(tags: Mapping[str, str], rules: Rules) -> str | None:
    """The game's own name would not tell one game of a book from another."""
    useless = {"", fold(rules.title), fold(rules.name)}
    titles = (tags.get(key, "") for key in ("title", "event", "worksheet", "place"))
    return next((title for title in titles if fold(title) not in useless), None)


def _date(written: str, order: DateOrder | None) -> tuple[datetime.date | None, list[str]]:
    """The day of a game, or a note on why its date is left out."""
    dated = date_in(written)
    day = dated.day_in(order) if dated else None
    if day or not written:
        return day, []
    cure = "add `--dates day-first` or `--dates month-first`" if dated else "write it as year-month-day"
    return None, [f"the date {quoted(written)} is left out: {cure}"]


def _result(
    player: str, report: GameReport, rounds: list[RoundReport], rules: Rules, leavers: set[str | None]
) -> Result:
    played = [round_ for round_ in rounds if player not in round_.absent]
    total = report.totals.get(player)
    return Result(
        total=total,
        whole=report.finished and total is not None and len(played) == rules.rounds,
        left=player in leavers and not any(round_ in played for round_ in rounds[-1:]),
        rounds_won=sum(r.out == player if r.out else r.counted(player) == 0 for r in played),
        worst_hand=_worst_hand(player, report, played),
        running=tuple(None if player in r.absent else r.totals[player] for r in rounds),
    )


def _worst_hand(player: str, report: GameReport, rounds: list[RoundReport]) -> Hand | None:
    """A score that no hand can cost sets no record, nor does the next one, which may only undo the slip."""
    slips = [e.round or 0 for e in report.errors if e.code == Code.IMPOSSIBLE_SCORE and e.player == player]
    hands = [
        Hand(round=round_.round, points=points, cards=round_.left.get(player, ()))
        for round_ in rounds
        if (points := round_.counted(player))
        and points > 0
        and not {round_.round, round_.round - 1} & {*slips}
    ]
    return max(hands, key=lambda hand: hand.points, default=None)
