"""What each column under a row of names holds. A sheet with players down the side is turned first."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from notation.grid import Cell
from notation.names import fold
from notation.words import quoted
from replay.sources.sheet_cells import is_score, value_of
from replay.sources.sheet_notes import Finding, SheetCode
from replay.sources.sheet_words import Topic, label_of, may_be_name, names_a_round, topic_of

Row = list[Cell]

_MANGLED = re.compile(r"[-+($£€]?\d+(?:[.,]\d+)?[)%a-z]?|#[A-Z/0]+[!?]?")
_LABEL_TOPICS = (Topic.ROUND, Topic.WILD, Topic.CONTRACT)


class Seat(NamedTuple):
    """A player, with the index of their column and of the running totals beside it."""

    name: str
    cell: Cell
    column: int
    totals: int | None = None


@dataclass
class Columns:
    """The columns of one game, by index."""

    first: int = 0
    seats: list[Seat] = field(default_factory=list)
    labels: list[int] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


class _Column(NamedTuple):
    at: int
    head: Cell
    under: Topic | None
    """What a second row of headings says, such as `Score` and `Total` under a name."""
    texts: list[str]

    @property
    def numbers(self) -> list[int]:
        return [points for text in self.texts if (points := value_of(text).points) is not None]

    @property
    def holds_scores(self) -> bool:
        others = [text for text in self.texts if value_of(text).kind == "text"]
        mangled = sum(bool(_MANGLED.fullmatch(text)) for text in others)
        return len(self.numbers) + mangled >= max((len(others) - mangled) / 2, 1)

    @property
    def rises(self) -> bool:
        falls = sum(later < earlier for earlier, later in pairwise(self.numbers))
        return falls <= len(self.numbers) // 8


def read_columns(header: Row, body: list[Row]) -> list[Columns]:
    """One entry for each game: several may stand side by side, each with its own round labels."""
    games: list[list[_Column]] = [[]]
    labels: set[int] = set()
    columns, has_players = _columns(header, body), False
    for column in columns:
        if _holds_labels(column) or (not labels and not has_players and _is_corner(column)):
            labels.add(column.at)
            if (
                has_players
                and sum(map(_is_player, columns[column.at + 1 :])) > 1
                and _restarts(column, games)
            ):
                games.append([])
                has_players = False
        else:
            has_players |= _is_player(column)
        games[-1].append(column)
    return [seated for game in games if len((seated := _seat(game, labels)).seats) > 1]


def _columns(header: Row, body: list[Row]) -> list[_Column]:
    scored = [row for row in body if sum(is_score(cell.text) for cell in row) > 1]
    second = body[0] if body and body[0] not in scored else None
    return [
        _Column(at, head, (second and topic_of(second[at].text)) or None, [row[at].text for row in scored])
        for at, head in enumerate(header)
    ]


def _is_player(column: _Column) -> bool:
    return may_be_name(column.head.text) and column.holds_scores


def _restarts(column: _Column, games: list[list[_Column]]) -> bool:
    return column.holds_scores or column.texts[0] in [earlier.texts[0] for earlier in games[-1]]


def _holds_labels(column: _Column) -> bool:
    filled = [text for text in column.texts if text]
    if topic_of(column.head.text) in _LABEL_TOPICS or sum(map(names_a_round, filled)) > len(filled) / 2:
        return bool(filled)
    return _counts_rounds([label.value for text in filled if (label := label_of(text))])


def _is_corner(column: _Column) -> bool:
    """Whether a table's first column of numbers, which has no name over it, holds labels."""
    unnamed = not may_be_name(column.head.text) and topic_of(column.head.text) in (
        None,
        Topic.PLAYER,
        Topic.SCORE,
    )
    return unnamed and any(map(label_of, column.texts)) and 0 not in column.numbers


def _counts_rounds(values: list[int]) -> bool:
    """No player scores 1, 2, 3 or 3, 4, 5, 6."""
    shortest = {1: 3, 3: 4}.get(values[0] if values else 0)
    return shortest is not None and values[:shortest] == list(range(values[0], values[0] + shortest))


def _seat(columns: list[_Column], labels: set[int]) -> Columns:
    found = Columns(columns[0].at, labels=[column.at for column in columns if column.at in labels])
    others = [column for column in columns if column.at not in labels]
    owned: dict[str, list[_Column]] = {}
    for column in filter(_is_player, others):
        owned.setdefault(fold(_owner(column.head.text, others)), []).append(column)
    _add_unnamed_pairs(owned, others)
    for own in owned.values():
        found.seats += _seats(_owner(own[0].head.text, others), own)
    taken = {column.at for own in owned.values() for column in own}
    for column in others:
        if column.at not in taken and found.seats and (finding := _left_out(column, found.seats, columns)):
            found.findings.append(finding)
    return found


def _parts(heading: str) -> tuple[str, Topic | None]:
    """`Ann's total` is Ann's, and a total."""
    words = re.sub(r"'s\b|[():_]| - ", " ", heading).split()
    cuts = range(1, len(words))
    splits = [(words[:n], words[n:]) for n in cuts] + [(words[n:], words[:n]) for n in reversed(cuts)]
    for name, rest in splits:
        topic = None if any(map(str.isdigit, rest)) else topic_of(" ".join(rest))
        if topic in (Topic.TOTAL, Topic.SCORE, Topic.ASIDE, Topic.ROUND) and may_be_name(" ".join(name)):
            return " ".join(name), topic
    return heading, None


def _owner(heading: str, columns: list[_Column]) -> str:
    name, topic = _parts(heading)
    if topic in (Topic.ASIDE, Topic.ROUND):  # `Ann buys` beside `Ann`, but not a Mr Best
        return name if sum(_parts(column.head.text)[0] == name for column in columns) > 1 else heading
    return name


def _topic(column: _Column) -> Topic | None:
    return column.under or topic_of(column.head.text) or _parts(column.head.text)[1]


def _add_unnamed_pairs(owned: dict[str, list[_Column]], columns: list[_Column]) -> None:
    """A column headed `Total`, or not at all, is its left neighbour's if most players have one."""
    by_index = {column.at: column for column in columns}
    extras: dict[str, list[_Column]] = {}
    for key, own in owned.items():
        at = own[-1].at + 1
        while (column := by_index.get(at)) and (not column.head.text or topic_of(column.head.text)):
            if column.holds_scores:
                extras.setdefault(key, []).append(column)
            at += 1
    if len(extras) > max(len(owned) / 2, 1):
        for key, found in extras.items():
            owned[key] += found


def _seats(name: str, own: list[_Column]) -> list[Seat]:
    """One seat, or two of one name where neither column is the other's running total."""
    kept = [column for column in own if _topic(column) in (None, Topic.TOTAL, Topic.SCORE, Topic.ROUND)]
    first, *rest = kept or own
    if not rest:
        return [Seat(name, own[0].head, first.at)]
    totals = [column for column in (first, rest[0]) if _topic(column) is Topic.TOTAL]
    totals += [a for a, b in ((rest[0], first), (first, rest[0])) if _adds_up(a, b)]
    if totals:
        return [Seat(name, own[0].head, (rest[0] if totals[0] is first else first).at, totals[0].at)]
    return [Seat(name, column.head, column.at) for column in kept if column.head.text]


def _adds_up(totals: _Column, scores: _Column) -> bool:
    rows = [(value_of(a).points, value_of(b).points) for a, b in zip(totals.texts, scores.texts, strict=True)]
    both = [(0, 0)] + [(total, score) for total, score in rows if total is not None and score is not None]
    right = sum(total == before + score for (before, _), (total, score) in pairwise(both))
    return totals.rises and right >= len(both) / 2


def _left_out(column: _Column, seats: list[Seat], columns: list[_Column]) -> Finding | None:
    head, beside = column.head, seats[0].column - 1 <= column.at <= seats[-1].column + 1
    if may_be_name(head.text) and beside and ":" not in head.text:
        return Finding(head, f"{quoted(head.text)} has no scores, and is left out")
    if not column.holds_scores or topic_of(head.text) in (Topic.TOTAL, Topic.SCORE, Topic.GAME):
        return None
    if topic_of(head.text):
        return Finding(head, f"the numbers of {quoted(head.text)} are not read as a player's scores")
    if beside and len(column.numbers) > len(column.texts) / 2 and not _is_row_sum(column, seats, columns):
        message = f"cell {head.address} should name the player whose scores follow it"
        return Finding(
            head, message, SheetCode.BAD_CELL, "write a name there, or `Notes` if they are no scores"
        )
    return Finding(head, f"the numbers that follow cell {head.address} have no name, and are left out")


def _is_row_sum(column: _Column, seats: list[Seat], columns: list[_Column]) -> bool:
    players = [each.texts for each in columns if each.at in {seat.column for seat in seats}]
    sums = [sum(value_of(text).points or 0 for text in row) for row in zip(*players, strict=True)]
    right = sum(value_of(text).points == total for text, total in zip(column.texts, sums, strict=True))
    return right > len(sums) / 2
