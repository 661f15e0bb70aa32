"""From a note's rows to a table's. Whether `33+12` is two cards or a total and a score, all the rows tell."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from notation.grid.cells import GridCell
from replay.sources.notes.clauses import Entry
from replay.sources.notes.phrases import Kind, Number, Phrase
from replay.sources.notes.rows import NoteGame, NoteRow
from replay.sources.sheets.findings import SheetCode, SheetFinding
from replay.sources.sheets.table import Gathered, SeatPart

_TIMES = ("no", "once", "twice", "three", "four", "five")


class _Amount(NamedTuple):
    """A player's numbers in one round."""

    value: Phrase
    terms: tuple[Number, ...]
    then: tuple[Number, ...]

    @property
    def sum(self) -> int:
        return sum(term.value for term in self.terms)


def values_of(entry: Entry) -> list[Phrase]:
    """Its scores and signs. `out 0` is one."""
    scores = entry.scores
    is_doubled = (
        len(scores) > 1
        and scores[0].kind is not Kind.SCORE
        and any(n.value <= 0 for n in scores[1].terms[:1])
    )
    return scores[1:] if is_doubled else scores


def _amount(entry: Entry, row: NoteRow) -> _Amount:
    first, *others = values_of(entry)
    is_bracketed = first.kind is not Kind.SCORE and not any(each.terms for each in others)  # `out (45)`
    totals = [*(others[:1] if row.is_paired or is_bracketed else ()), entry.total]
    later = [number for value in totals if value for number in (*value.terms, *value.then)]
    terms, then = first.terms, (*first.then, *later)
    if first.kind is Kind.SCORE and not terms:  # `Ann=12`
        terms, then = then[:1], then[1:]
    return _Amount(first, terms, then)


def _carries_totals(columns: list[list[_Amount]]) -> bool:
    """Whether sums start from the player's total so far."""
    pairs = [(a, b) for column in columns for a, b in pairwise(column) if len(b.terms) == 2]
    right = sum(b.terms[0].value == (a.then[-1].value if a.then else a.sum) for a, b in pairs)
    return right > len(pairs) / 2


def _leads_with_totals(columns: list[list[_Amount]]) -> bool:
    """Whether it is `45 (12)`, with the score second."""
    pairs = [(a, b) for column in columns for a, b in pairwise(column) if a.then and b.then]
    usual = sum(b.then[-1].value == a.then[-1].value + b.sum for a, b in pairs)
    return sum(b.sum == a.sum + b.then[-1].value for a, b in pairs) > usual


def _repeats_scores(columns: list[list[_Amount]]) -> bool:
    """Whether it is `8 (8)`, where the brackets hold the cards."""
    later = [each for column in columns for each in [a for a in column if a.sum][1:] if each.then]
    return sum(each.then[-1].value == each.sum for each in later) > len(later) / 2


class Amounts:
    """Reads the numbers of one game's rows."""

    def __init__(self, game: NoteGame) -> None:
        self.game = game
        columns = [
            [_amount(row.entries[name], row) for row in game.rounds if name in row.scores]
            for name in game.names
        ]
        self.carries_totals, self.leads_with_totals = _carries_totals(columns), _leads_with_totals(columns)
        self.has_cards = _repeats_scores(columns)
        self.standing: dict[str, int] = {}

    def gathered(self, row: NoteRow) -> Gathered:
        labels = dict(row.labels) if row.kind == "round" else {"Round": row.start._replace(text=row.kind)}
        gathered = Gathered(row.start, labels | ({"Dealer": row.dealer} if row.dealer else {}))
        for name, entry in row.entries.items():
            if entry.scores:
                amount = _amount(entry, row)
                cells = self._in_a_round(name, amount) if row.kind == "round" else _as_it_ends(amount)
                gathered.cells |= {(name, part): cell for part, cell in cells}
            if entry.out and row.kind == "round":
                gathered.cells[name, "out"] = entry.out
            if entry.buys:
                gathered.cells[name, "buys"] = _buys(entry.buys)
        return gathered

    def _in_a_round(self, name: str, amount: _Amount) -> Iterator[tuple[SeatPart, GridCell]]:
        value, terms, then = amount
        score = terms[-1].as_cell if terms else _sign(value)
        if len(terms) > 1 and not self.carries_totals:
            score = terms[0].cell._replace(text=str(amount.sum), end=terms[-1].cell.end)
            then = self._after_a_sum(name, amount)
        if then and terms and (self.leads_with_totals or re.match(r"[(\[] ?\+", then[0].cell.text)):
            score, then = then[-1].as_cell, terms[-1:]
        yield "column", score
        if then and not (self.has_cards and then[-1].value == amount.sum):
            yield "totals", then[-1].as_cell
        points = int(score.text) if terms else 0
        self.standing[name] = then[-1].value if then else self.standing.get(name, 0) + points

    def _after_a_sum(self, name: str, amount: _Amount) -> tuple[Number, ...]:
        """What follows `12+5=17`, or `12+5` itself. Its result may also be the running total."""
        value, _, then = amount
        if not then or not then[0].cell.text.startswith("="):
            return then
        if then[0].value == self.standing.get(name, 0) + amount.sum != amount.sum:
            return then
        if then[0].value != amount.sum:
            terms = "+".join(str(term.value) for term in amount.terms)
            message = f"{name}'s {terms} is {amount.sum}, but the note says {then[0].value}"
            help = f"it is counted as {amount.sum}"
            self.game.findings.append(
                SheetFinding(value.cell, message, SheetCode.CONTRADICTION, help, player=name)
            )
        return then[1:]


def _sign(value: Phrase) -> GridCell:
    if value.kind is Kind.AWAY:
        return value.cell._replace(text="left" if value.word.startswith(("left", "went")) else "sat out")
    return value.cell._replace(text="x" if value.word in ("x", "❌", "✗") else "out")


def _as_it_ends(amount: _Amount) -> Iterator[tuple[SeatPart, GridCell]]:
    """A total may be worked out, as in `120+35=155`."""
    value, terms, then = amount
    if len(terms) > 1 and not (then and then[0].cell.text.startswith("=")):
        yield "column", value.cell._replace(text=str(amount.sum))
    else:
        yield "column", (then[0] if len(terms) > 1 else terms[0]).as_cell if terms else _sign(value)


def _buys(phrase: Phrase) -> GridCell:
    words = re.findall(r"\d+|[a-z]+", phrase.word.replace("two times", "twice"))
    counts = [
        word if word.isdigit() else str(_TIMES.index(word))
        for word in words
        if word.isdigit() or word in _TIMES
    ]
    return phrase.cell._replace(text=next(iter(counts), phrase.text if words else str(len(phrase.text))))
