"""Several games with their players down the side, under one row of round labels or each under its own."""

from itertools import pairwise, takewhile
from typing import NamedTuple

from notation.grid.cells import GridCell, GridRow
from notation.text.names import fold
from replay.sources.sheets.cells import is_score
from replay.sources.sheets.dates import is_a_day
from replay.sources.sheets.words import KEYS, Meaning, label_of, may_be_name, meaning_of, names_a_round


class Group(NamedTuple):
    """The titles and the rows of one game."""

    above: tuple[GridCell, ...]
    rows: list[GridRow]


def groups_of_players(rows: list[GridRow]) -> list[Group]:
    """Empty, unless there are several. Tables that stand side by side are no such sheet."""
    starts = [at for at, row in enumerate(rows) if _names_column(row) is not None]
    groups: list[Group] = []
    for start, end in pairwise([*starts, len(rows)]):
        over = takewhile(
            lambda row: sum(is_score(cell.text) for cell in row) < 2,
            reversed(rows[max(start - 3, 0) : start]),
        )
        titles = sorted(cell for row in over for cell in row if cell.text)
        header = _with_merged_headings(rows[start], rows[start - 1]) if start else rows[start]
        groups += _groups(header, rows[start + 1 : end], tuple(cell for cell in titles if cell not in header))
    labels = [cell.text for at in starts[:1] for cell in rows[at] if label_of(cell.text)]
    is_side_by_side = len(labels) > 3 and labels[:2] in [labels[at : at + 2] for at in range(1, len(labels))]
    return groups if len(groups) > 1 and not is_side_by_side else []


def _with_merged_headings(header: GridRow, over: GridRow) -> GridRow:
    """Where `Round` stands over the labels, the other headings are a row higher too."""
    pairs = zip(header, over, strict=True)
    return [above if meaning_of(above.text) and not own.text else own for own, above in pairs]


def _names_column(row: GridRow) -> int | None:
    """Where the players stand, if this is a row of round labels."""
    labels = [at for at, cell in enumerate(row) if label_of(cell.text) or names_a_round(cell.text)]
    if len(labels) < 2 or not labels[0]:
        return None
    if named := [at for at in range(labels[0]) if meaning_of(row[at].text) is Meaning.PLAYER]:
        return named[-1]
    values = [label.value for at in labels if (label := label_of(row[at].text))]
    is_counted = len(values) > 3 and all(b == a + 1 for a, b in pairwise(values))
    return labels[0] - 1 if is_counted or sum(names_a_round(cell.text) for cell in row) > 3 else None


def key_title(heading: GridCell, key: GridCell) -> GridCell:
    """`Table 2`, for the 2 under that heading."""
    return (
        key
        if is_a_day(key.text) or not key.text.isdigit()
        else key._replace(text=f"{heading.text} {key.text}")
    )


def _groups(header: GridRow, body: list[GridRow], titles: tuple[GridCell, ...]) -> list[Group]:
    """A game ends where a key such as `Table` changes, where a name comes again, and at a gap.

    A key that changes in every row is only the time at which the row was entered.
    """
    names_at = _names_column(header) or 0
    dated = {at for row in body[:1] for at in range(names_at) if is_a_day(row[at].text)}
    headed = {at for at, cell in enumerate(header) if meaning_of(cell.text) in KEYS}
    keys = {at: header[at]._replace(text="") for at in sorted((dated | headed) - {names_at})}
    stamps = {at for at in keys if len({row[at].text for row in body} - {""}) == len(body)}
    kept = [at for at in range(len(header)) if at not in keys]
    groups: list[Group] = []
    seated: dict[str, int] = {}
    between: list[GridRow] = []
    for row in body:
        if not may_be_name(row[names_at].text) or sum(is_score(row[at].text) for at in kept) < 2:
            between.append([row[at] for at in kept])
            continue
        changed = {at: row[at] for at in keys if row[at].text not in ("", keys[at].text)}
        lines, name, keys = list(seated.values()), fold(row[names_at].text), keys | changed
        has_gap = len(lines) > 1 and lines[-1] - lines[0] == len(lines) - 1 and row[0].row > lines[-1] + 1
        if groups:
            groups[-1].rows.extend(between)
        if not groups or changed.keys() - stamps or name in list(seated)[:-1] or has_gap:
            captions = [cell for each in between[-1:] for cell in each if meaning_of(cell.text) in KEYS]
            captions += [key_title(header[at], key) for at, key in keys.items() if key.text]
            groups.append(Group((*titles, *captions), [[header[at] for at in kept]]))
            seated = {}
        groups[-1].rows.append([row[at] for at in kept])
        seated[name], between = row[0].row, []
    if groups:
        groups[-1].rows.extend(between)
    return groups
