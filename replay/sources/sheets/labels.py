"""From a table's round labels to round numbers."""

import re
from typing import NamedTuple

from notation.grid.cells import GridCell, GridRow
from replay.rules.ruleset import Rules
from replay.sources.sheets.findings import SheetFinding
from replay.sources.sheets.table import ScoreTable
from replay.sources.sheets.words import Label, Meaning, WrittenContract, contract_in, label_of, meaning_of

NO_SUCH_ROUND = 0


class Labels(NamedTuple):
    """One column's labels, with an entry for each row."""

    heading: GridCell
    labels: list[Label | None]

    @property
    def values(self) -> list[int]:
        return [label.value for label in self.labels if label]

    def has(self, kind: str) -> bool:
        return any(label and label.kind == kind for label in self.labels)

    @property
    def plainly_wilds(self) -> bool:
        if self.has("wild"):
            return True
        counts_cards = meaning_of(self.heading.text) is Meaning.WILD or bool({12, 13} & {*self.values})
        is_constant = len(self.values) > 2 and len(set(self.values)) == 1
        return counts_cards and min(self.values) >= 3 and not is_constant

    def may_be_wilds(self, rules: Rules) -> bool:
        """3, 4, 5 are more often the cards dealt than a game whose first two rounds are lost."""
        ends_as_rounds = meaning_of(self.heading.text) is Meaning.ROUND and max(self.values) == rules.rounds
        return min(self.values) == rules.deal[0] > 1 and not self.has("number") and not ends_as_rounds


def label_columns(table: ScoreTable, rows: list[GridRow]) -> list[Labels]:
    columns = [
        Labels(table.header[at], [label_of(row[at].text) for row in rows]) for at in table.columns.numbered
    ]
    return [column for column in columns if column.values]


def contracts(table: ScoreTable, rows: list[GridRow]) -> list[WrittenContract]:
    """Each row's contract, empty where it has none. Among contracts, `2S` is two sets and no wild."""
    texts = [[row[at].text for at in table.columns.labels] for row in rows]
    if any(contract_in(text) for row in texts for text in row):
        texts = [[re.sub(r"(?i)^([2-4])s$", r"\1 sets", text) for text in row] for row in texts]
    return [max(map(contract_in, row), key=len, default=()) for row in texts]


def fits(written: WrittenContract, rules: Rules, number: int) -> bool:
    """Whether a written contract is that of a round."""
    needs = sorted(rules.contracts[number - 1]) if 0 < number <= len(rules.contracts) else []
    sizes_fit = all(size is None or (kind, size) in needs for kind, size in written)
    return sizes_fit and sorted(kind for kind, _ in written) == [need.kind for need in needs]


def round_numbers(
    table: ScoreTable, rows: list[GridRow], rules: Rules, findings: list[SheetFinding]
) -> list[int | None]:
    """The round that each row names, by the fullest column of labels that has one for it."""
    columns = label_columns(table, rows)
    if not rules.deal_sets_wild:
        columns = [column for column in columns if not column.plainly_wilds]
    columns.sort(key=lambda each: (len(each.values), min(each.values) == 1, each.plainly_wilds), reverse=True)
    readings = [_by_label(each, rules, findings if each is columns[0] else []) for each in columns]
    readings.append(_by_contract(contracts(table, rows), rules))
    return [
        next((number for number in row if number is not None), None) for row in zip(*readings, strict=True)
    ]


def _by_label(column: Labels, rules: Rules, findings: list[SheetFinding]) -> list[int | None]:
    if column.plainly_wilds:
        return _by_wild(column, rules)
    if rules.deal_sets_wild and column.may_be_wilds(rules):
        first = rules.deal[0]
        message = f"the labels from {first} up are read as the cards dealt, so {first} is round 1"
        help = f"if the sheet starts at round {first}, write `Round {first}`"
        findings.append(SheetFinding(column.heading, message, help=help))
        return _by_wild(column, rules)
    return [label.value if label else None for label in column.labels]


def _by_wild(column: Labels, rules: Rules) -> list[int | None]:
    numbers: list[int | None] = []
    last, is_mixed = 0, column.has("wild") and column.has("number") and min(column.values) < rules.deal[0]
    for label in column.labels:
        if label and is_mixed and label.kind == "number":
            last = label.value
        elif label:
            rounds = [number for number, deal in enumerate(rules.deal, 1) if deal == label.value]
            last = next(
                (number for number in rounds if number > last), rounds[-1] if rounds else NO_SUCH_ROUND
            )
        numbers.append(last if label else None)
    return numbers


def _by_contract(written: list[WrittenContract], rules: Rules) -> list[int | None]:
    """Contracts count from round 1, unless they are just those of later rounds."""
    given = [melds for melds in written if melds]
    starts = (
        n for n in range(1, rules.rounds + 1) if all(fits(m, rules, n + i) for i, m in enumerate(given))
    )
    start = next(starts, None)
    if start is None:
        return [None] * len(written)
    numbers = iter(range(start, start + len(given)))
    return [next(numbers) if melds else None for melds in written]
