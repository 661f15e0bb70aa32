"""From a table's round labels to round numbers."""

from typing import NamedTuple

from notation.grid.reader import Cell
from replay.rules.ruleset import Rules
from replay.sources.sheets.findings import Finding
from replay.sources.sheets.seats import Row
from replay.sources.sheets.tables import Table
from replay.sources.sheets.words import Label, Melds, Topic, contract_in, label_of, topic_of

NO_SUCH_ROUND = 0


class Labels(NamedTuple):
    """One column's labels, with an entry for each row."""

    heading: Cell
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
        counts_cards = topic_of(self.heading.text) is Topic.WILD or max(self.values) in (12, 13)
        return counts_cards and min(self.values) >= 3

    def may_be_wilds(self, rules: Rules) -> bool:
        """3, 4, 5 are more often the cards dealt than a game whose first two rounds are lost."""
        ends_as_rounds = topic_of(self.heading.text) is Topic.ROUND and max(self.values) == rules.rounds
        return min(self.values) == rules.deal[0] > 1 and not self.has("number") and not ends_as_rounds


def label_columns(table: Table, rows: list[Row]) -> list[Labels]:
    columns = [
        Labels(table.header[at], [label_of(row[at].text) for row in rows]) for at in table.columns.numbered
    ]
    return [column for column in columns if column.values]


def contracts(table: Table, rows: list[Row]) -> list[Melds]:
    """Each row's contract, empty where it has none."""
    return [
        max((contract_in(row[at].text) for at in table.columns.labels), key=len, default=()) for row in rows
    ]


def fits(written: Melds, rules: Rules, number: int) -> bool:
    """Whether a written contract is that of a round."""
    needs = sorted(rules.contracts[number - 1]) if 0 < number <= len(rules.contracts) else []
    sizes_fit = all(size is None or (kind, size) in needs for kind, size in written)
    return sizes_fit and sorted(kind for kind, _ in written) == [need.kind for need in needs]


def round_numbers(table: Table, rows: list[Row], rules: Rules, findings: list[Finding]) -> list[int | None]:
    """The round that each row's label names, if it names one."""
    columns = label_columns(table, rows)
    if rules.has_contracts:
        columns = [column for column in columns if not column.plainly_wilds]
    if not columns:
        return _by_contract(contracts(table, rows), rules)
    column = max(columns, key=lambda each: (len(each.values), min(each.values) == 1, each.plainly_wilds))
    if column.plainly_wilds:
        return _by_wild(column.labels, rules)
    if not rules.has_contracts and column.may_be_wilds(rules):
        first = rules.deal[0]
        message = f"the labels from {first} up are read as the cards dealt, so {first} is round 1"
        help = f"if the sheet starts at round {first}, write `Round {first}`"
        findings.append(Finding(column.heading, message, help=help))
        return _by_wild(column.labels, rules)
    return [label.value if label else None for label in column.labels]


def _by_wild(labels: list[Label | None], rules: Rules) -> list[int | None]:
    numbers: list[int | None] = []
    last = 0
    for label in labels:
        if label:
            rounds = [number for number, deal in enumerate(rules.deal, 1) if deal == label.value]
            last = next(
                (number for number in rounds if number > last), rounds[-1] if rounds else NO_SUCH_ROUND
            )
        numbers.append(last if label else None)
    return numbers


def _by_contract(written: list[Melds], rules: Rules) -> list[int | None]:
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
