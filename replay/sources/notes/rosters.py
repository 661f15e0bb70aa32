"""Numbers without names, and the line of names that says whose they are."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from notation.grid.cells import GridCell
from replay.sources.notes.breaks import Break
from replay.sources.notes.clauses import Clause, Entry
from replay.sources.notes.envelopes import own_name
from replay.sources.notes.headings import is_a_date
from replay.sources.notes.phrases import VALUES, Kind, Phrase, span
from replay.sources.notes.rows import LAST_LABEL, NoteGame
from replay.sources.notes.words import SELF, may_name
from replay.sources.sheets.names import meant_by

_LONGEST_REMARK = 5
_BETWEEN = (Kind.COMMA, Kind.AND, Kind.DASH)
_INTRODUCES = (
    "players",
    "player",
    "order",
    "names",
    "playing",
    "scores",
    "columns",
    "seats",
    "seating",
    "with",
    "then",
)


class NameList(NamedTuple):
    names: list[GridCell]
    is_sure: bool
    """Otherwise it is words with only spaces between them, which may as well be a title."""


def _cell(words: list[Phrase], clause: Clause) -> GridCell:
    cell = span(words, clause.line.text)
    if words[0].word in SELF:
        return cell._replace(text=own_name(clause.line))
    return cell._replace(text=" ".join(word.text for word in words))


def _runs(phrases: list[Phrase]) -> Iterator[list[list[Phrase]]]:
    """Each stretch of names, as the words between its commas."""
    run: list[list[Phrase]] = [[]]
    for before, phrase in zip([None, *phrases], phrases, strict=False):
        if may_name(phrase) or phrase.kind is Kind.NAME:
            is_spread = before and run[-1] and phrase.cell.column - before.cell.end > 1
            run += [[]] if is_spread else []
            run[-1].append(phrase)
        elif phrase.kind in _BETWEEN or phrase.word in ("then", "first"):
            run.append([])
        else:
            yield [words for words in run if words]
            run = [[]]
    yield [words for words in run if words]


def name_lists(clause: Clause) -> Iterator[NameList]:
    """The lists of players that a line may hold."""
    is_introduced = any(phrase.word in _INTRODUCES for phrase in clause.phrases)
    is_paired = any(phrase.word in ("/", "|", "v", "vs", "vs.") for phrase in clause.phrases)
    for run in _runs(clause.phrases[:60]):
        words = [word for each in run for word in each]
        is_capital = all(word.text[0].isupper() or word.word in SELF for word in words)
        is_whole = len(words) >= clause.words - 1
        if len(run) > 1 and max(map(len, run)) < 4 and (is_capital or is_introduced or is_paired or is_whole):
            yield NameList([_cell(each, clause) for each in run], is_sure=True)
            if len(run) > 2:  # it may start or end with a title
                yield from (NameList([_cell(e, clause) for e in part], False) for part in (run[1:], run[:-1]))
        if len(words) > len(run) and (is_whole or is_introduced or (is_capital and len(words) > 2)):
            yield NameList([_cell([word], clause) for word in words], is_sure=False)


def roster_of(size: int, above: Sequence[Clause]) -> list[GridCell]:
    """The nearest list of so many players. Initials over the numbers give the order of a fuller list."""
    lists = [each for clause in reversed(above) for each in name_lists(clause) if len(each.names) == size]
    sure = next((each.names for each in lists if each.is_sure), [])
    if not lists or not sure:
        is_near = lists and lists[0].names[0].row >= above[max(len(above) - 2, 0)].line.number
        return lists[0].names if is_near else []
    fuller = [name.text for each in lists[1:] if each.is_sure for name in each.names]
    meant = [meant_by(name.text, dict.fromkeys(fuller)) for name in lists[0].names]
    if all(meant) and len(set(meant)) == size:
        return [cell._replace(text=name or "") for cell, name in zip(lists[0].names, meant, strict=True)]
    return sure


class BareRow(NamedTuple):
    """One way to read a line of numbers."""

    label: Phrase | None
    values: list[Phrase]


def _as_values(phrases: list[Phrase]) -> Iterator[list[Phrase]]:
    """A dash may part two numbers, or stand for no points."""
    kept = [
        each for each in phrases if each.kind in VALUES or (each.kind is Kind.DASH and len(each.text) < 3)
    ]
    yield [each for each in kept if each.kind is not Kind.DASH]
    ends = {each.cell.end for each in kept if each.kind is Kind.SCORE}
    kept = [each for each in kept if each.kind is not Kind.DASH or each.cell.column not in ends]  # `15-0`
    signed = [each._replace(kind=Kind.SIGN) if each.kind is Kind.DASH else each for each in kept]
    yield signed
    if kept and kept[0].kind is Kind.DASH:
        yield signed[1:]


def _paired(values: list[Phrase]) -> list[Phrase]:
    """`12/45 0/20`: each score with its running total."""
    pairs = list(zip(values[::2], values[1::2], strict=False))
    if len(values) % 2 or not all(b.number is not None and b.cell.column == a.cell.end + 1 for a, b in pairs):
        return []
    return [score._replace(then=total.terms) for score, total in pairs]


def bare_rows(clause: Clause) -> Iterator[BareRow]:
    """The likeliest first. The first number may be the round's."""
    at = next(at for at, phrase in enumerate(clause.bare) if phrase.kind in VALUES)
    first, rest = clause.bare[at], clause.bare[at + 1 :]
    may_label = first.number is not None and 0 < first.number <= LAST_LABEL and Kind.ROUND not in clause.said
    is_label = may_label and bool(rest) and rest[0].kind in (Kind.COLON, Kind.STOP, Kind.CLOSE)
    ways = [] if is_label else [BareRow(None, values) for values in _as_values(clause.bare)]
    ways += [BareRow(first, values) for values in _as_values(rest)] if may_label else []
    yield from (way for way in ways if len(way.values) > 1)
    for label, values in ways if re.search(r"\d/\d+[ ,|]", clause.line.message) else ():
        if len(pairs := _paired(values)) > 1:
            yield BareRow(label, pairs)


def name_the_numbers(clause: Clause, game: NoteGame, since: list[Clause], gap: Break | None) -> bool:
    """Gives bare numbers to the players who are listed above them, and says whether they fit."""
    last = game.rows[-1] if game.rows else None
    is_new = gap is not None or not (game.table or game.rounds)
    is_headed = clause.labels or Kind.TOTAL in clause.said or Kind.RESULT in clause.said
    first, end = clause.numbers[0].cell, clause.numbers[-1].cell
    is_broken = any(first < each.cell < end and each.kind is Kind.WORD for each in clause.phrases)
    is_labelled = _starts_with_its_label(clause, game)
    is_plain = is_headed or is_labelled or len(clause.numbers) > 3
    if is_broken or clause.words > (_LONGEST_REMARK if is_plain else 1):
        return False
    if is_a_date(clause) and (is_new or not last or last.label or last.kind != "round"):
        return False
    ways = list(bare_rows(clause))
    if is_labelled:
        ways = [way for way in ways if way.label]
    above = since if game.is_begun else [*game.above, *since]
    rosters = [roster_of(len(way.values), above) for way in ways] if is_new else []
    for way, roster in (*zip(ways, rosters, strict=False), *((way, game.roster) for way in ways)):
        if len(roster) == len(way.values):
            clause.entries = [Entry(name, [value]) for name, value in zip(roster, way.values, strict=True)]
            clause.bare = [way.label] if way.label else []
            return True
    return False


def _starts_with_its_label(clause: Clause, game: NoteGame) -> bool:
    """Where rounds have bare numbers, a line that starts with the next one is no row of scores alone."""
    cells = [cell for row in game.rounds[-1:] for cell in row.labels.values() if cell.text.isdigit()]
    is_in_line = any(row.clauses[0].entries for row in game.rounds[-1:])
    return bool(cells) and is_in_line and clause.phrases[0].number == int(cells[0].text) + 1
