"""Whose each column of a game is, and what it holds. A column that is no player never becomes one."""

import re
from collections.abc import Iterator
from itertools import pairwise, permutations
from typing import NamedTuple

from notation.text.names import fold
from notation.words import quoted
from replay.sources.sheets.cells import value_of
from replay.sources.sheets.columns import GameColumns, SheetColumn
from replay.sources.sheets.findings import SheetCode, SheetFinding
from replay.sources.sheets.names import meant_by
from replay.sources.sheets.table import Columns, PlayerColumn
from replay.sources.sheets.words import (
    ASIDES,
    ROUND_HEADINGS,
    Meaning,
    has_a_heading_word,
    may_be_name,
    meaning_of,
)

_OF_SCORES = (None, Meaning.TOTAL, Meaning.SCORE, Meaning.ROUND)
_OF_A_PLAYER = (*_OF_SCORES, *ASIDES, Meaning.BONUS, Meaning.PENALTY)
_NAMING = (Meaning.DEALER, Meaning.OUT, Meaning.WINNER, Meaning.BUYS)
_NO_PLAYER = "write a player's name there, or `Notes` if they are no scores"
_SUSPICIOUS, _BEYOND_CHANCE = 4, 6


def seated(game: GameColumns) -> Columns:
    """What each column of a game holds."""
    labels, others = game
    every = sorted([*labels, *others], key=lambda column: column.at)
    found = Columns(every[0].at if every else 0, labels=[column.at for column in labels])
    if others and labels and labels[-1].at < others[0].at - 1:  # it shares the labels of another game
        found.first = others[0].at
    found.numbered = [column.at for column in _numbering(labels)]
    found.keys = [column.at for column in every if column.is_key and not column.is_player]
    players = [column for column in others if column.is_player]
    strays = {column.at: finding for column in players if (finding := _stray(column, players))}
    found.findings += strays.values()
    others = [column for column in others if column.at not in strays and column.at not in found.keys]
    for name, own in _by_owner(others):
        found.seats += _seats(name, own)
    _add_asides(found, others)
    found.seats = _without_shared_words(found.seats)
    for column in others if found.seats else ():
        if column.at not in found.read and (finding := _nameless(column, found.seats, every)):
            found.findings.append(finding)
    return found


def _numbering(labels: list[SheetColumn]) -> list[SheetColumn]:
    """Beside a column that is headed as the rounds, one that only counts is an index of the rows."""
    headed = [column for column in labels if meaning_of(column.head.text) in ROUND_HEADINGS]
    ordered = [column for column in headed or labels if not _is_jumbled(column.label_values)]
    return [column for column in ordered if column.label_values[:1] != [0]] or ordered


def _is_jumbled(values: list[int]) -> bool:
    """Contracts such as `3+3` or `Two threes` begin with a number, which is not the round's."""
    steps = [later - earlier for earlier, later in pairwise(values)]
    in_order = max(steps.count(1), steps.count(-1)) > len(steps) / 2 or values == sorted(values)
    return not in_order and len(values) - len(set(values)) > 1


def _stray(column: SheetColumn, players: list[SheetColumn]) -> SheetFinding | None:
    """Why numbers under a word that could be a name are no player's."""
    head, numbers = column.head, column.numbers
    if _is_jotting(column, players):
        return SheetFinding(head, f"{quoted(head.text)} stands apart from the players, and is left out")
    plain = [each for each in players if not has_a_heading_word(each.head.text)]
    is_owned = meant_by(_parts(head.text).name, dict.fromkeys(each.head.text for each in plain))
    if column not in plain and len(plain) > 1 and not is_owned and not _goes_out_alone(column, plain):
        return SheetFinding(head, f"{quoted(head.text)} is no player, and is left out")
    if _meaning(column) or len(numbers) < _SUSPICIOUS:
        return None
    if len(players) > 3 and _is_row_sum(column, [each for each in players if each is not column]):
        return SheetFinding(head, f"{quoted(head.text)} adds up the players' scores, and is left out")
    is_running = sum(each.numbers == sorted(each.numbers) for each in players) > len(players) / 2
    if len(set(numbers)) > 1 or not numbers[0] or is_running:
        return None
    message = f"{quoted(head.text)} has {numbers[0]} in every round"
    if len(numbers) < _BEYOND_CHANCE:
        return SheetFinding(head, f"{message}, and may be no player", SheetCode.UNCLEAR_SHEET, _NO_PLAYER)
    return SheetFinding(head, f"{message}, so is no player, and is left out")


def _goes_out_alone(column: SheetColumn, others: list[SheetColumn]) -> bool:
    """Whether some round needs this column for its player with no points."""
    rows = zip(column.texts, *(each.texts for each in others), strict=True)
    scored = ([value_of(text).points for text in row] for row in rows)
    return any(own == 0 and all(rest) and len(set(column.numbers)) > 2 for own, *rest in scored)


def _is_jotting(column: SheetColumn, players: list[SheetColumn]) -> bool:
    """`Joker 50` or `Winner: Ann 60`, over or under a table whose players stand down the side."""
    full = [each for each in players if len(each.numbers) > 1]
    if len(column.numbers) > 1 or not full:
        return False
    nearest = min(full, key=lambda each: abs(each.at - column.at))
    # A grid leaves out its empty rows, so only the addresses show a gap.
    is_apart = abs(nearest.head.row - column.head.row) > abs(nearest.at - column.at)
    return is_apart or ": " in column.head.text


def _is_row_sum(column: SheetColumn, players: list[SheetColumn]) -> bool:
    rows = zip(*(each.texts for each in players), strict=True)
    sums = [sum(value_of(text).points or 0 for text in row) for row in rows]
    right = sum(value_of(text).points == total > 0 for text, total in zip(column.texts, sums, strict=True))
    return right > len(sums) / 2


class _Heading(NamedTuple):
    name: str
    meaning: Meaning | None


def _parts(heading: str) -> _Heading:
    """`Ann's total` is Ann's, and a total."""
    words = re.sub(r"'s\b|[():_?]| - ", " ", heading).split()
    cuts = range(1, min(len(words), 8))
    splits = [(words[:n], words[n:]) for n in cuts] + [(words[n:], words[:n]) for n in reversed(cuts)]
    for name, rest in splits:
        meaning = None if any(map(str.isdigit, rest)) else meaning_of(" ".join(rest))
        if meaning and meaning in _OF_A_PLAYER and may_be_name(" ".join(name)):
            return _Heading(" ".join(name), meaning)
    return _Heading(heading, None)


def _meaning(column: SheetColumn) -> Meaning | None:
    return column.under or meaning_of(column.head.text) or _parts(column.head.text).meaning


def _owner(heading: str, others: list[_Heading]) -> str:
    """`Ann buys` beside `Ann` is Ann's, as is `Ann score` beside `Ben score`; a Mr Best keeps his name."""
    name, meaning = own = _parts(heading)
    if meaning is None:
        return heading
    others = [other for other in others if other != own]
    if known := meant_by(name, dict.fromkeys(other.name for other in others if other.meaning is None)):
        return known
    is_pattern = meaning in _OF_SCORES and any(meaning is other.meaning for other in others)
    return name if is_pattern or any(name == other.name for other in others) else heading


def _by_owner(columns: list[SheetColumn]) -> Iterator[tuple[str, list[SheetColumn]]]:
    players = [
        each for each in columns if each.is_player and not (each.under in ASIDES and len(each.head.text) < 2)
    ]
    headings = [_parts(column.head.text) for column in players]
    owners = {column.at: _owner(column.head.text, headings) for column in players}
    written = [column.head.text for column in players]
    for totals, scores in (pair for both in pairwise(players) for pair in permutations(both)):
        shorter, longer = sorted((owners[scores.at], owners[totals.at]), key=len)
        is_marked = longer.startswith(shorter) or longer.endswith(shorter)
        if (
            written.count(totals.head.text) > 1 and totals.at > scores.at
        ):  # a word for `Total` that is not known
            is_marked, shorter = True, owners[scores.at]
        is_telling = sum(map(bool, scores.numbers)) > (1 if is_marked else 3)
        if is_telling and totals.adds_up(scores) >= (0.5 if is_marked else 0.7):
            owners[totals.at] = owners[scores.at] = shorter if is_marked else owners[scores.at]
    owned: dict[str, list[SheetColumn]] = {}
    for column in players:
        owned.setdefault(fold(owners[column.at]), []).append(column)
    _add_unnamed(owned, columns)
    return ((owners[own[0].at], own) for own in owned.values())


def _add_unnamed(owned: dict[str, list[SheetColumn]], columns: list[SheetColumn]) -> None:
    """A column headed `Total`, or not at all, is its left neighbour's if most players have one."""
    by_index = {column.at: column for column in columns}
    extras: dict[str, list[SheetColumn]] = {}
    for key, own in owned.items():
        at = own[-1].at + 1
        while (column := by_index.get(at)) and (not column.head.text or meaning_of(column.head.text)):
            if column.holds_scores and _meaning(column) in _OF_SCORES:
                extras.setdefault(key, []).append(column)
            at += 1
    if len(extras) > max(len(owned) / 2, 1):
        for key, found in extras.items():
            owned[key] += found


def _seats(name: str, own: list[SheetColumn]) -> list[PlayerColumn]:
    """One seat, or two of one name where neither column is the other's running total."""
    kept = [column for column in own if _meaning(column) in _OF_SCORES]
    first, *rest = kept or own
    if not rest:
        return [PlayerColumn(name, own[0].head, first.at)]
    totals = [column for column in (first, rest[0]) if _meaning(column) is Meaning.TOTAL]
    totals += [a for a, b in ((rest[0], first), (first, rest[0])) if a.adds_up(b) >= 0.5]
    if totals:
        return [PlayerColumn(name, own[0].head, (rest[0] if totals[0] is first else first).at, totals[0].at)]
    return [PlayerColumn(name, column.head, column.at) for column in kept if column.head.text]


def _without_shared_words(seats: list[PlayerColumn]) -> list[PlayerColumn]:
    """`Points left [Ann]` and `Points left [Ben]` are Ann and Ben. A shared surname stays."""
    names = [re.sub(r"[\[\]():]", " ", seat.name).split() for seat in seats]
    shared = set(names[0]).intersection(*names[1:]) if len(names) > 1 else set()
    if all(word.istitle() for word in shared) or any(set(name) <= shared for name in names):
        return seats
    own = (" ".join(word for word in name if word not in shared) for name in names)
    return [seat._replace(name=name) for seat, name in zip(seats, own, strict=True)]


def _add_asides(found: Columns, columns: list[SheetColumn]) -> None:
    """Buys and going out are noted for each player, or in one column that names them."""
    names, read = [seat.name for seat in found.seats], found.read
    for meaning in _NAMING:
        alike = [column for column in columns if _meaning(column) is meaning and column.at not in read]
        for column in alike:
            owner = meant_by(_parts(column.head.text).name, names) if len(column.head.text) > 2 else None
            on_the_left = [seat for seat in found.seats if seat.cell <= column.head]
            if owner is None and len(alike) > 1 and on_the_left:
                owner = on_the_left[-1].name
            if owner and meaning in (Meaning.BUYS, Meaning.OUT):
                seat = found.seats[at := names.index(owner)]
                found.seats[at] = (
                    seat._replace(buys=column.at) if meaning is Meaning.BUYS else seat._replace(out=column.at)
                )
            elif len(alike) == 1 and not column.holds_scores:
                found.naming[meaning] = column.at


def _nameless(
    column: SheetColumn, seats: list[PlayerColumn], columns: list[SheetColumn]
) -> SheetFinding | None:
    """A name without scores, or scores without a name, next to the players."""
    head = column.head
    if not seats[0].column - 1 <= column.at <= seats[-1].column + 1 or _meaning(column):
        return None
    up_to_here = (text for each in columns if each.at <= column.at for text in each.texts)
    is_title = head.row < seats[0].cell.row and not any(up_to_here)
    if may_be_name(head.text):
        is_remark = is_title or ":" in head.text
        return (
            None if is_remark else SheetFinding(head, f"{quoted(head.text)} has no scores, and is left out")
        )
    players = [each for each in columns if each.at in {seat.column for seat in seats}]
    if len(column.numbers) > len(column.texts) / 2 and not _is_row_sum(column, players):
        message = f"{head.place} should name the player whose scores follow it"
        return SheetFinding(head, message, SheetCode.BAD_CELL, _NO_PLAYER)
    return None
