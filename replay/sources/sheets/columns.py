"""The columns under a row of names, and the game of each. Players down the side are turned first."""

import re
from itertools import pairwise
from typing import NamedTuple

from notation.grid.cells import GridCell, GridRow
from notation.text.names import fold
from replay.sources.sheets.cells import is_score, value_of
from replay.sources.sheets.dates import is_a_day
from replay.sources.sheets.words import (
    ASIDES,
    KEYS,
    ROUND_HEADINGS,
    Meaning,
    label_of,
    may_be_name,
    meaning_of,
    names_a_round,
)

_MANGLED = re.compile(r"[-+($£€]?\d+(?:[.,]\d+)?[)%a-zA-Z]?|#[A-Z/0]+[!?]?")
_BLOCKS = (Meaning.SCORE, Meaning.TOTAL, Meaning.BUYS, Meaning.ROUND)
_LONG_COUNT = 6


class SheetColumn(NamedTuple):
    at: int
    head: GridCell
    under: Meaning | None
    """What a second row of headings says, such as `Score` and `Total` under a name or over several."""
    texts: list[str]

    @property
    def numbers(self) -> list[int]:
        return [points for text in self.texts if (points := value_of(text).points) is not None]

    @property
    def label_values(self) -> list[int]:
        return [label.value for text in self.texts if (label := label_of(text))]

    @property
    def holds_scores(self) -> bool:
        others = [text for text in self.texts if value_of(text).kind == "text"]
        mangled = sum(bool(_MANGLED.fullmatch(text)) for text in others)
        # A sign that fills the rounds after a player left counts once.
        words = {text for text in others if not _MANGLED.fullmatch(text)}
        is_a_pot = len(others) == 1 and others[0][0] in "$£€" and not self.numbers and len(self.texts) > 2
        return len(self.numbers) + mangled >= max(len(words) / 2, 1) and not is_a_pot

    @property
    def is_player(self) -> bool:
        return may_be_name(self.head.text) and self.holds_scores

    @property
    def is_key(self) -> bool:
        filled = [text for text in self.texts if text]
        return meaning_of(self.head.text) in KEYS or sum(map(is_a_day, filled)) > len(filled) / 2

    def adds_up(self, scores: "SheetColumn") -> float:
        """How much of this column is the running total of another."""
        rows = [
            (value_of(a).points, value_of(b).points) for a, b in zip(self.texts, scores.texts, strict=True)
        ]
        both = [(0, 0)] + [(total, score or 0) for total, score in rows if total is not None]
        right = sum(total == before + score for (before, _), (total, score) in pairwise(both))
        falls = sum(later < earlier for earlier, later in pairwise(self.numbers))
        bonuses = sum(points < 0 for points in scores.numbers)
        return right / len(both) if falls <= len(self.numbers) // 8 + bonuses else 0


class GameColumns(NamedTuple):
    labels: list[SheetColumn]
    others: list[SheetColumn]


def games_side_by_side(header: GridRow, body: list[GridRow], over: GridRow) -> list[GameColumns]:
    """The columns of each game. Each has its own round labels, or shares those of the game on its left."""
    columns, games = _columns(header, body, over), [GameColumns([], [])]
    titled = [at for at, cell in enumerate(over) if meaning_of(cell.text) in KEYS or is_a_day(cell.text)]
    titled = titled if all(later - earlier > 1 for earlier, later in pairwise(titled)) else []
    for column in columns:
        labels, others = games[-1]
        players = [each for each in others if each.is_player]
        ahead = [each for each in columns[column.at :] if each.is_player]
        if _holds_labels(column) or (len(games) == 1 and not labels and not players and _is_corner(column)):
            is_a_game = len({each.head.text.split()[0] for each in players}) > 1
            if is_a_game and len(ahead) > 1 + column.is_player and _restarts(column, games[-1]):
                games.append(GameColumns([], []))
            games[-1].labels.append(column)
            continue
        is_apart = column.is_player and _is_another_table(columns, column.at, players)
        has_a_title = column.at in titled[1:] and column.is_player
        if (
            len(players) > 1
            and len(ahead) > 1
            and (has_a_title or is_apart or _starts_again(column, players, ahead))
        ):
            games.append(GameColumns([*labels], []))
        games[-1].others.append(column)
    return games


def _columns(header: GridRow, body: list[GridRow], over: GridRow) -> list[SheetColumn]:
    scored = [row for row in body if _has_scores(row)]
    second = body[0] if body and body[0] not in scored else None
    blocks = {at: meaning for at, cell in enumerate(over) if (meaning := meaning_of(cell.text)) in _BLOCKS}
    has_blocks = sum(may_be_name(header[at].text) for at in blocks) > 1
    has_buys = any(meaning_of(head.text) is Meaning.BUYS for head in header)
    columns, block = [], None
    for at, head in enumerate(header):
        block = blocks.get(at, block) if has_blocks else None
        under = meaning_of(second[at].text) if second else None
        if (
            has_buys
            and "buys".startswith(head.text.casefold() or "?")
            and at
            and may_be_name(header[at - 1].text)
        ):
            under = Meaning.BUYS
        columns.append(SheetColumn(at, head, under or block, [row[at].text for row in scored]))
    return columns


def _has_scores(row: GridRow) -> bool:
    """Of two players, the one who went out may have an empty cell."""
    return sum(is_score(cell.text) for cell in row) > (not any(names_a_round(cell.text) for cell in row[:3]))


def _restarts(column: SheetColumn, game: GameColumns) -> bool:
    earlier = [each.texts[0] for each in (*game.labels, *game.others)]
    is_headed_again = column.head.text in [each.head.text for each in game.labels if each.head.text]
    return column.holds_scores or is_headed_again or column.texts[0] in earlier


def _starts_again(column: SheetColumn, players: list[SheetColumn], ahead: list[SheetColumn]) -> bool:
    """Whether the names come a second time, over scores that are not the first ones' totals or buys."""
    earlier = {fold(each.head.text): each for each in players}
    twins = [
        (each, earlier[key]) for each in ahead[: len(players)] if (key := fold(each.head.text)) in earlier
    ]
    if (
        len({twin.at for _, twin in twins}) < 2
        or len(column.numbers) < 2
        or ahead[0] is not column
        or len(earlier) < len(players)
    ):
        return False
    if twins[0][0] is not column and players[-1].at == column.at - 1:
        return False
    if column.under != players[0].under:
        return False
    return sum(max(one.adds_up(other), other.adds_up(one)) >= 0.5 for one, other in twins) <= len(twins) / 2


def _is_another_table(columns: list[SheetColumn], at: int, players: list[SheetColumn]) -> bool:
    """Whether a gap parts two groups of players, in each of which somebody goes out."""
    if not _follows_a_gap(columns, at):
        return False
    end = next((n for n in range(at + 1, len(columns)) if _follows_a_gap(columns, n)), len(columns))
    others = [each for each in columns[at:end] if each.is_player]
    return len(others) > 1 and _somebody_goes_out(players) and _somebody_goes_out(others)


def _follows_a_gap(columns: list[SheetColumn], at: int) -> bool:
    """A grid leaves out its empty columns, so only the addresses show one. Typed text has none."""
    head = columns[at].head
    return at > 0 and not head.end and head.column - columns[at - 1].head.column > 1


def _somebody_goes_out(players: list[SheetColumn]) -> bool:
    rows = list(zip(*(each.texts for each in players), strict=True))
    return sum(any(value_of(text).points == 0 for text in row) for row in rows) > max(0.75 * len(rows), 2)


def _holds_labels(column: SheetColumn) -> bool:
    filled, meaning = [text for text in column.texts if text], meaning_of(column.head.text)
    least = 1 if may_be_name(column.head.text) and len(column.texts) > 1 else 0  # a lone `1O` is a slip
    if meaning in ROUND_HEADINGS or sum(map(names_a_round, filled)) > max(len(filled) / 2, least):
        return bool(filled)
    return meaning not in ASIDES and _counts_rounds(column)


def _is_corner(column: SheetColumn) -> bool:
    """Whether a table's first column of numbers, which has no name over it, holds labels."""
    meaning = meaning_of(column.head.text)
    unnamed = not may_be_name(column.head.text) and meaning in (None, Meaning.PLAYER, Meaning.SCORE)
    return unnamed and any(map(label_of, column.texts)) and 0 not in column.numbers


def _counts_rounds(column: SheetColumn) -> bool:
    """Few players score 1, 2, 3 or 3, 4, 5, 6, and none keeps it up."""
    values = column.label_values
    shortest = {0: 4, 1: 3, 3: 4}.get(values[0] if values else -1)
    if shortest is None or len(values) < shortest:
        return False
    start = values[: _LONG_COUNT if may_be_name(column.head.text) else shortest]
    return start == list(range(start[0], start[0] + len(start)))
