"""The record book of many games, as `stats --format json` prints it."""

import datetime
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from statistics import fmean
from typing import Literal

from pydantic import Field

from notation.words import counted, listed
from replay.analysis.record_book.feats import Feat, feats
from replay.analysis.record_book.games import BookEntry, BookModel, PlayerResult, entry_of
from replay.analysis.record_book.left_out import LeftOut, left_out, left_out_notes
from replay.analysis.record_book.people import People, alias_flag
from replay.analysis.record_book.season import Season
from replay.referee.match.audit import judge
from replay.rules.games import Game
from replay.sources.sheets.dates import DateOrder

FORM_GAMES = 5


class Counts(BookModel):
    """What can be added up over games of any kind."""

    games: int
    decided: int = Field(description="The games that have a winner.")
    wins: int = Field(description="A shared win counts for each winner.")
    rounds_won: int


class Meetings(BookModel):
    """How often one player finished ahead of another, behind them, or level."""

    ahead: int
    behind: int
    level: int


class FormPoint(BookModel):
    game: int = Field(description="The index of the game in its book's `games`.")
    date: datetime.date
    total: int
    average: float = Field(description=f"Of this game and up to {FORM_GAMES - 1} before it.")


class Career(Counts):
    """One player in one kind of game."""

    average_total: float | None
    best_total: int | None
    worst_hand: int | None
    longest_streak: int
    current_streak: int
    latest: tuple[bool, ...] = Field(description="Whether each of the last few decided games was won.")
    head_to_head: dict[str, Meetings]
    form: tuple[FormPoint, ...]


class Book(BookModel):
    """The games of one kind. Players come in the order of the standings, games in that of their dates."""

    game: str
    title: str
    players: dict[str, Career]
    records: tuple[Feat, ...]
    games: tuple[BookEntry, ...]


class Unreadable(BookModel):
    file: str
    line: int
    message: str
    help: str | None


class Lookalike(BookModel):
    """Two names that may be one person's. They are counted as two."""

    names: tuple[str, str]
    question: str
    flag: str = Field(description="What would join them: `--alias Pete=Peter`.")


class RecordBook(BookModel):
    version: Literal[1] = 1
    games: int
    games_with_faults: int
    players: dict[str, Counts] = Field(
        description="The standings over all books. Points are only ever compared within one."
    )
    books: tuple[Book, ...]
    unreadable: tuple[Unreadable, ...]
    notes: tuple[str, ...]
    season: Season
    left_out: tuple[LeftOut, ...]
    lookalikes: tuple[Lookalike, ...]

    @property
    def exit_status(self) -> int:
        return 2 if self.unreadable else 1 if self.games_with_faults else 0


def record_book(
    games: Iterable[Game],
    aliases: Iterable[str] = (),
    dates: DateOrder | None = None,
    season: Season | None = None,
) -> RecordBook:
    """Judges each game, and counts what the referee makes of it. Raises `UpcardError` for a bad alias."""
    people, season = People(aliases), season or Season()
    entries, uncounted, unreadable = [], [], []
    for game in games:
        report = judge(game)
        if game.rules:
            entry = entry_of(game, game.rules, report, people, dates)
            if passed_over := left_out(entry, season):
                uncounted.append(passed_over)
            else:
                entries.append(entry)
        else:
            first = report.errors[0]
            unreadable.append(
                Unreadable(file=report.file, line=first.line, message=first.message, help=first.help)
            )
    entries.sort(key=lambda entry: entry.date or datetime.date.min)
    kinds = Counter(entry.kind for entry in entries).most_common()
    tallies = {name: _tally(name, [game for _, game in own]) for name, own in _by_player(entries).items()}
    return RecordBook(
        games=len(entries),
        games_with_faults=sum(1 for entry in entries if entry.faults),
        players=dict(sorted(tallies.items(), key=lambda item: (-item[1].wins, item[1].decided))),
        books=tuple(_book([entry for entry in entries if entry.kind == kind]) for kind, _ in kinds),
        unreadable=tuple(unreadable),
        notes=(*left_out_notes(uncounted), *_notes(entries, people)),
        season=season,
        left_out=tuple(uncounted),
        lookalikes=tuple(_lookalikes(tallies, people)),
    )


def _lookalikes(players: dict[str, Counts], people: People) -> Iterable[Lookalike]:
    """The name with more games is the one to keep."""
    regulars = sorted(players, key=lambda name: (-players[name].games, -len(name)))
    for name, other in people.lookalikes(regulars):
        question = f"Are {other} and {name} one person?"
        yield Lookalike(names=(other, name), question=question, flag=alias_flag(other, name))


def _by_player(games: Sequence[BookEntry]) -> dict[str, list[tuple[int, BookEntry]]]:
    found: dict[str, list[tuple[int, BookEntry]]] = {}
    for index, game in enumerate(games):
        for name in game.players:
            found.setdefault(name, []).append((index, game))
    return found


def _book(games: list[BookEntry]) -> Book:
    careers = {name: _career(name, own) for name, own in _by_player(games).items()}
    return Book(
        game=games[0].game,
        title=games[0].kind,
        players={name: careers[name] for name in sorted(careers, key=lambda name: _standing(careers[name]))},
        records=tuple(feats(games)),
        games=tuple(games),
    )


def _standing(career: Career) -> tuple[float, ...]:
    return -career.wins, career.average_total is None, career.average_total or 0, -career.games


def _tally(name: str, games: list[BookEntry]) -> Counts:
    return Counts(
        games=len(games),
        decided=sum(bool(game.winners) for game in games),
        wins=sum(name in game.winners for game in games),
        rounds_won=sum(game.players[name].rounds_won for game in games),
    )


def _career(name: str, own: list[tuple[int, BookEntry]]) -> Career:
    games = [game for _, game in own]
    results = [game.players[name] for game in games]
    totals = [result.total for result in results if result.whole and result.total is not None]
    won = [name in game.winners for game in games if game.winners]
    runs = [len(list(run)) if is_win else 0 for is_win, run in groupby(won)] or [0]
    return Career(
        **_tally(name, games).model_dump(),
        average_total=round(fmean(totals), 1) if totals else None,
        best_total=min(totals, default=None),
        worst_hand=max((result.worst_hand.points for result in results if result.worst_hand), default=None),
        longest_streak=max(runs),
        current_streak=runs[-1],
        latest=tuple(won[-FORM_GAMES:]),
        head_to_head=_head_to_head(name, games),
        form=tuple(_form(name, own)),
    )


def _head_to_head(name: str, games: list[BookEntry]) -> dict[str, Meetings]:
    met: dict[str, Counter[str]] = {}
    for game in games:
        places = {who: _place(who, r, game) for who, r in game.players.items() if game.winners and not r.left}
        for rival, place in places.items() if name in places else ():
            if rival != name:
                result = "level" if places[name] == place else "ahead" if places[name] < place else "behind"
                met.setdefault(rival, Counter())[result] += 1
    return {
        rival: Meetings(ahead=n["ahead"], behind=n["behind"], level=n["level"]) for rival, n in met.items()
    }


def _place(name: str, result: PlayerResult, game: BookEntry) -> tuple[bool, int]:
    """The winner of a tiebreak is ahead of those on the same total."""
    return name not in game.winners, result.total or 0


def _form(name: str, own: list[tuple[int, BookEntry]]) -> Iterable[FormPoint]:
    totals: list[int] = []
    for index, game in own:
        result = game.players[name]
        if game.date and result.whole and result.total is not None:
            totals.append(result.total)
            average = round(fmean(totals[-FORM_GAMES:]), 1)
            yield FormPoint(game=index, date=game.date, total=result.total, average=average)


def _notes(games: list[BookEntry], people: People) -> Iterable[str]:
    if people.unseen:
        yield f"no player is called {listed(people.unseen, 'or')}, so that alias does nothing"
    if 0 < (undated := sum(game.date is None for game in games)) < len(games):
        yield f"streaks take the {counted(undated, 'game')} without a date first, in the order of the files"
    seen: dict[object, BookEntry] = {}
    for game in games:
        key = game.kind, frozenset((name, result.running) for name, result in game.players.items())
        if game.finished and (first := seen.setdefault(key, game)) is not game:
            both = f"{first.file}:{first.line} and {game.file}:{game.line}"
            yield f"{both} have the same scores; both are counted"
