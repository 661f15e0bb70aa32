"""What each column under a row of names holds. A sheet with players down the side is turned first."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from notation.grid.reader import Cell
from notation.text.names import fold
from notation.words import quoted
from replay.sources.sheets.cells import is_score, value_of
from replay.sources.sheets.findings import Finding, SheetCode
from replay.sources.sheets.words import Topic, label_of, may_be_name, names_a_round, topic_of

Row = list[Cell]

_MANGLED = re.compile(r"[-+($£€]?\d+(?:[.,]\d+)?[)%a-z]?|#[A-Z/0]+[!?]?")
_LABEL_TOPICS = (Topic.ROUND, Topic.WILD, Topic.CONTRACT)
_LONG_COUNT = 6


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
    numbered: list[int] = field(default_factory=list)
    """Those of the labels that may give a round's number."""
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
    def label_values(self) -> list[int]:
        return [label.value for text in self.texts if (label := label_of(text))]

    @property
    def holds_scores(self) -> bool:
        others = [text for text in self.texts if value_of(text).kind == "text"]
        mangled = sum(bool(_MANGLED.fullmatch(text)) for text in others)
        # A sign that fills the rounds after a player left counts once.
        words = {text for text in others if not _MANGLED.fullmatch(text)}
        return len(self.numbers) + mangled >= max(len(words) / 2, 1)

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
    return topic_of(column.head.text) is not Topic.ASIDE and _counts_rounds(column)


def _is_corner(column: _Column) -> bool:
    """Whether a table's first column of numbers, which has no name over it, holds labels."""
    unnamed = not may_be_name(column.head.text) and topic_of(column.head.text) in (
        None,
        Topic.PLAYER,
        Topic.SCORE,
    )
    return unnamed and any(map(label_of, column.texts)) and 0 not in column.numbers


def _counts_rounds(column: _Column) -> bool:
    """Few players score 1, 2, 3 or 3, 4, 5, 6, and none keeps it up."""
    values = column.label_values
    shortest = {1: 3, 3: 4}.get(values[0] if values else 0)
    if shortest is None or len(values) < shortest:
        return False
    start = values[: _LONG_COUNT if may_be_name(column.head.text) else shortest]
    return start == list(range(start[0], start[0] + len(start)))


def _is_jumbled(values: list[int]) -> bool:
    """Contracts such as `3+3` or `Two threes` begin with a number, which is not the round's."""
    steps = [later - earlier for earlier, later in pairwise(values)]
    in_order = max(steps.count(1), steps.count(-1)) > len(steps) / 2 or values == sorted(values)
    return not in_order and len(values) - len(set(values)) > 1


def _is_jotting(column: _Column, players: list[_Column]) -> bool:
    """`Joker 50` or `Winner: Ann 60`, over or under a table whose players stand down the side."""
    full = [each for each in players if len(each.numbers) > 1]
    if len(column.numbers) > 1 or not full:
        return False
    nearest = min(full, key=lambda each: abs(each.at - column.at))
    # A grid leaves out its empty rows, so only the addresses show a gap.
    is_apart = abs(nearest.head.row - column.head.row) > abs(nearest.at - column.at)
    return is_apart or ": " in column.head.text


def _seat(columns: list[_Column], labels: set[int]) -> Columns:
    found = Columns(columns[0].at, labels=[column.at for column in columns if column.at in labels])
    found.numbered = [c.at for c in columns if c.at in labels and not _is_jumbled(c.label_values)]
    players = [column for column in columns if column.at not in labels and _is_player(column)]
    jottings = [column for column in players if _is_jotting(column, players)]
    for column in jottings:
        message = f"{quoted(column.head.text)} stands apart from the players, and is left out"
        found.findings.append(Finding(column.head, message))
    others = [column for column in columns if column.at not in labels and column not in jottings]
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
    """`Ann buys` beside `Ann` is Ann's, as is `Ann score` beside `Ben score`; a Mr Best keeps his name."""
    name, topic = _parts(heading)
    if topic is None:
        return heading
    others = [_parts(column.head.text) for column in columns if column.head.text != heading]
    is_pattern = topic in (Topic.TOTAL, Topic.SCORE) and any(topic is other for _, other in others)
    return name if is_pattern or any(name == other for other, _ in others) else heading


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
    up_to_here = (text for each in columns if each.at <= column.at for text in each.texts)
    is_title = head.row < seats[0].cell.row and not any(up_to_here)
    if may_be_name(head.text) and beside and not is_title and ":" not in head.text:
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
