"""The numbers and cards of a note that no row has used, and whether they could change a total."""

import re
from collections.abc import Iterator
from itertools import accumulate

from replay.sources.notes.amounts import values_of
from replay.sources.notes.clauses import Clause
from replay.sources.notes.corrections import corrects
from replay.sources.notes.headings import heading_in, is_a_date, labels_in, row_for
from replay.sources.notes.phrases import Kind, Phrase, span
from replay.sources.notes.rows import NoteGame
from replay.sources.notes.words import LINKING, MEASURING, is_plain_word
from replay.sources.sheets.findings import Unread

_NO_SCORES = (Kind.FIGURE, Kind.CARD)
_PRICED = ("joker", "jokers", "wild", "wilds", "ace", "aces")
_SIGN_FOR_BUYS = re.compile(r"(?i)(?:^|\s)[^\w\s(,.-] ?(?:=|is|means|marks)[ a-z]{0,12}\bbuys?\b")


def unread_in(game: NoteGame) -> Iterator[Unread]:
    """Every number and card that is no part of a row, a label or a date, and all talk of a winner."""
    in_rows = {id(clause): (clause, row.kind == "round") for row in game.rows for clause in row.clauses}
    for clause, is_a_round in (in_rows | {id(each): (each, True) for each in game.player_lines}).values():
        yield from _beside(clause, is_a_round) if clause.entries else ()
    for row in game.rows:
        scores = (values_of(entry)[2 if row.is_paired else 1 :] for entry in row.entries.values())
        yield from (Unread(each.cell, row.kind == "round") for more in scores for each in more if each.terms)
    known = {name: {*column, *accumulate(column)} for name, column in game.columns().items()}
    for name, entry in (each for row in game.rows for each in row.entries.items()):
        known[name] |= {number.value for value in entry.scores for number in (*value.terms, *value.then)}
    is_incomplete = any(row.has_a_zero and len(row.entries) < len(known) for row in game.rounds)
    typed = [row[0].row for row in game.table.body] if game.table else []
    first = min([*typed, *(row.start.row for row in game.rows)], default=0)
    end = max([*typed, *(row.start.row for row in game.rows if row.kind == "Total")], default=0)
    if not game.table and not any(entry.buys for row in game.rows for entry in row.entries.values()):
        keys = (clause for clause in game.above if _SIGN_FOR_BUYS.search(clause.line.message))
        yield from (Unread(clause.cell, could_count=True, is_below=True) for clause in keys)
    for clause in () if game.winners or any(row.winners for row in game.rows) else game.unused:
        is_of_a_player = any(phrase.kind is Kind.NAME for phrase in clause.phrases)
        if Kind.WINS in clause.said and is_of_a_player and not _has_numbers(clause):
            yield Unread(clause.cell)
    for clause in filter(_has_numbers, game.unused):
        names = [
            game.spellings.get(each.text, each.text) for each in clause.phrases if each.kind is Kind.NAME
        ]
        names = names or ([clause.line.sender or ""] if clause.words < 3 and is_incomplete else [])
        own = {name: known[name] for name in names if name in known}
        is_old_news = own and clause.words > 2 and not _is_news(clause, own)
        if Kind.ELSEWHERE in clause.said or (is_old_news and len(_possible_scores(clause)) == 1):
            yield Unread(clause.cell)
        elif _is_like_a_row(clause, game):
            yield Unread(clause.cell, could_count=True, is_below=clause.line.number > end)
        else:
            yield Unread(clause.cell, clause.line.number > first and _is_news(clause, own), tuple(own))


def _has_numbers(clause: Clause) -> bool:
    scores = sum(phrase.kind is Kind.SCORE for phrase in clause.phrases)
    is_a_label = scores < 2 and not clause.words and heading_in(clause)
    has_others = any(phrase.kind in _NO_SCORES for phrase in clause.phrases)
    return has_others or (scores > 0 and not is_a_label and not is_a_date(clause))


def _possible_scores(clause: Clause) -> list[Phrase]:
    """Its numbers, but for those that words show to be something else: `by 12`, `at 7`, `3 cookies`."""
    entered = {value.cell for entry in clause.entries for value in entry.scores}
    phrases, scores, brackets = clause.phrases, [], 0
    for at, number in enumerate(phrases):
        brackets += (number.kind is Kind.OPEN) - (number.kind is Kind.CLOSE)
        if number.kind is not Kind.SCORE:
            continue
        before, after = phrases[max(at - 1, 0)], phrases[min(at + 1, len(phrases) - 1)]
        is_measured = before.word in (*MEASURING, "at") and (number.cell not in entered or clause.words > 1)
        is_measured |= after.word in ("behind", "ahead") or before.word in _PRICED
        is_a_thing = after.kind in (Kind.WORD, Kind.WINS) and after.word not in LINKING
        is_counted = is_a_thing and (
            after.word.endswith("s") or not (number.cell in entered or is_plain_word(after.word))
        )
        if number.text[0] in "+-−" or not (is_measured or is_counted or (brackets > 0 and clause.words)):
            scores.append(number)
    return scores


def _beside(clause: Clause, is_a_round: bool) -> Iterator[Unread]:
    """What a line of scores holds besides."""
    labels = {label.cell.end for label in labels_in(clause).values()}
    stray = [each for each in clause.numbers if each.terms and each.cell.end not in labels]
    has_an_out = any(entry.out for entry in clause.entries)
    loose = [
        *(each for each in clause.loose if each.number != 0 or not has_an_out),
        *([] if is_a_date(clause) else stray),
    ]
    counting = loose if Kind.ADJUSTMENT in clause.said else _possible_scores(clause) if loose else []
    yield from (Unread(each.cell, is_a_round) for each in loose if each in counting)
    if idle := [each for each in loose if each not in counting]:
        yield Unread(span(idle, clause.line.text))
    yield from (Unread(each.cell) for each in clause.phrases if each.kind in _NO_SCORES)


def _is_like_a_row(clause: Clause, game: NoteGame) -> bool:
    """More scores than words, or any under the label of a round that the game lacks."""
    scores, row = _possible_scores(clause), row_for(clause)
    signs = [phrase for phrase in clause.phrases if phrase.kind in (Kind.OUT, Kind.SIGN)]
    if not scores:
        return False
    is_lacking = bool(game.rows) and row.kind == "round" and not game.twin_of(row)
    if clause.labels and (len(clause.entries) > 1 or is_lacking):
        return True
    numbers = [number for phrase in clause.phrases for number in phrase.terms or phrase.then[:1]]
    count, has_a_zero = len(numbers) + len(signs), bool(signs) or any(each.value == 0 for each in numbers)
    if clause.entries or any(phrase.kind is Kind.NAME for phrase in clause.phrases):
        return count > 1 and has_a_zero
    return count > max(clause.words, 1) or (count > 2 and has_a_zero)


def _is_news(clause: Clause, known: dict[str, set[int]]) -> bool:
    """Whether a remark changes a score, or gives a player a number that the game does not have."""
    scores = _possible_scores(clause)
    if Kind.ADJUSTMENT in clause.said or (corrects(clause) and (known or clause.words < 3)):
        return bool(scores) or (Kind.ADJUSTMENT in clause.said and any(p.terms for p in clause.phrases))
    return bool(known) and any(all(each.number not in own for own in known.values()) for each in scores)
