"""Sheets with one score a row, as apps export them: `Round, Player, Score`."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple, Self

from notation.grid.cells import GridCell, GridRow
from notation.text.names import MOST_PLAYERS, fold
from notation.words import quoted
from replay.sources.sheets.cells import is_score, is_ticked
from replay.sources.sheets.dates import date_in
from replay.sources.sheets.findings import RefusalError, SheetCode
from replay.sources.sheets.table import Gathered, ScoreTable, SeatPart, tabulated
from replay.sources.sheets.words import KEYS, ROUND_HEADINGS, Meaning, label_of, may_be_name, meaning_of

_SCORES = (Meaning.SCORE, Meaning.PENALTY, Meaning.TOTAL)
_PARTS: dict[Meaning, SeatPart] = {Meaning.TOTAL: "totals", Meaning.BUYS: "buys", Meaning.OUT: "out"}
_LONGEST_PREAMBLE = 20


@dataclass
class _Layout:
    """The columns of a list, by index."""

    header: GridRow
    player: int
    labels: list[int]
    keys: list[int]
    parts: dict[SeatPart, int]
    dealer: int | None


class _Key(NamedTuple):
    """What tells a game from the others. An app may stamp each round with its time: only days count."""

    words: tuple[str, ...]
    days: tuple[date, ...]

    @classmethod
    def of(cls, texts: list[str]) -> Self:
        days = [dated.readings[0] for dated in map(date_in, texts) if dated]
        return cls(tuple(text for text in texts if not date_in(text)), tuple(days))


@dataclass
class _Game:
    names: dict[str, GridCell] = field(default_factory=dict)
    rows: dict[str, Gathered] = field(default_factory=dict)


def listed_games(rows: list[GridRow]) -> list[ScoreTable]:
    """Each game of such a list with a column for each player. Raises `RefusalError`."""
    for start, header in enumerate(rows[:_LONGEST_PREAMBLE]):
        if layout := _layout(header, rows[start + 1 :]):
            games = _games(layout, _filled_down(layout, rows[start + 1 :]))
            tables = [
                tabulated({c.text: c for c in game.names.values()}, [*game.rows.values()]) for game in games
            ]
            return [table for table in tables if len(table.names) > 1]
    return []


def _layout(header: GridRow, body: list[GridRow]) -> _Layout | None:
    at: dict[Meaning | None, list[int]] = {}
    for index, cell in enumerate(header):
        at.setdefault(meaning_of(cell.text), []).append(index)
    score = next((at[meaning][0] for meaning in _SCORES if meaning in at), None)
    if score is None or Meaning.PLAYER not in at:
        return None
    player = max(at[Meaning.PLAYER], key=lambda index: sum(may_be_name(row[index].text) for row in body))
    labels = [index for meaning in ROUND_HEADINGS for index in at.get(meaning, [])[:1]]
    keys = sorted(index for meaning in KEYS for index in at.get(meaning, []))
    names = [fold(row[player].text) for row in body if row[player].text and is_score(row[score].text)]
    # If no name comes twice, this is a table of standings. With several rounds in a row, it is no list.
    if len(set(names)) == len(names) or sum(bool(label_of(cell.text)) for cell in header) > 1:
        return None
    if not (labels or keys):
        return None
    parts = {
        part: at[meaning][-1] for meaning, part in _PARTS.items() if at.get(meaning, [score])[-1] != score
    }
    return _Layout(
        header, player, labels, keys, {"column": score, **parts}, at.get(Meaning.DEALER, [None])[0]
    )


def _filled_down(layout: _Layout, body: list[GridRow]) -> list[GridRow]:
    """A merged cell, or one that is written only once, holds for the rows under it."""
    rows: list[GridRow] = []
    shared = {*layout.keys, *layout.labels}
    for row in body:
        if may_be_name(row[layout.player].text):
            above = rows[-1] if rows else row
            rows.append(
                [above[at] if at in shared and not cell.text else cell for at, cell in enumerate(row)]
            )
    return rows


def _games(layout: _Layout, body: list[GridRow]) -> list[_Game]:
    """Without rounds, each key has one row of final totals, and all those make one table."""
    games: dict[_Key, _Game] = {}
    found: list[_Game] = []
    last = None
    for row in body:
        key = _Key.of([row[at].text for at in layout.keys if layout.labels])
        label = " ".join(row[at].text for at in layout.labels[:1] or layout.keys)
        if key not in games:
            is_past_midnight = last and last.words == key.words and label not in games[last].rows
            games[key] = games[last] if last and is_past_midnight else _Game()
            found += [] if is_past_midnight else [games[key]]
        if label:
            _add(games[key], label, layout, row)
        last = key
    return found


def _add(game: _Game, label: str, layout: _Layout, row: GridRow) -> None:
    name = game.names.setdefault(fold(row[layout.player].text), row[layout.player])
    if len(game.names) > MOST_PLAYERS:
        raise RefusalError(name, SheetCode.NOT_A_SHEET, "this list has too many players for one game")
    labels = {layout.header[at].text: row[at] for at in (*layout.labels, *layout.keys)}
    gathered = game.rows.setdefault(label, Gathered(row[layout.player], labels))
    if (name.text, "column") in gathered.cells:
        message = f"{name.text} has a second score for {quoted(label)}"
        help = "if this is another game, add a `Game` column that tells them apart"
        raise RefusalError(row[layout.parts["column"]], SheetCode.UNCLEAR_SHEET, message, help)
    gathered.cells |= {(name.text, part): row[at] for part, at in layout.parts.items()}
    if layout.dealer is not None and is_ticked((dealer := row[layout.dealer]).text):
        is_a_tick = dealer.text.casefold() in ("y", "yes", "true") or not may_be_name(dealer.text)
        gathered.labels["Dealer"] = dealer._replace(text=name.text) if is_a_tick else dealer
