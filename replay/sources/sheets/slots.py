"""Lists whose rows name their own players: `Date, Player 1, Score 1, Player 2, Score 2`."""

import re

from notation.grid.cells import GridCell, GridRow
from notation.text.names import MOST_PLAYERS, fold
from replay.sources.sheets.cells import is_score
from replay.sources.sheets.table import Gathered, ScoreTable, tabulated
from replay.sources.sheets.words import KEYS, ROUND_HEADINGS, Meaning, may_be_name, meaning_of

_LABELS = (*KEYS, *ROUND_HEADINGS, Meaning.WINNER, Meaning.DEALER, Meaning.OUT)
_LONGEST_PREAMBLE = 20


def _slots(header: GridRow) -> list[int]:
    """The columns of names that have a column of scores after them."""
    meanings = [meaning_of(re.sub(r"\d", "", cell.text)) for cell in header]
    is_scores = [meaning in (Meaning.SCORE, Meaning.TOTAL) for meaning in meanings]
    return [at for at, meaning in enumerate(meanings[:-1]) if meaning is Meaning.PLAYER and is_scores[at + 1]]


def slotted_games(rows: list[GridRow]) -> list[ScoreTable]:
    """The list as one table with a column for each player, if it is such a list."""
    start = next((at for at, row in enumerate(rows[:_LONGEST_PREAMBLE]) if len(_slots(row)) > 1), None)
    if start is None:
        return []
    header, slots = rows[start], _slots(rows[start])
    labels = [at for at in range(slots[0]) if meaning_of(header[at].text) in _LABELS]
    labels += [at for at in range(slots[-1] + 2, len(header)) if meaning_of(header[at].text) in _LABELS]
    names: dict[str, GridCell] = {}
    gathered = []
    for row in rows[start + 1 :]:
        seated = [at for at in slots if may_be_name(row[at].text) and is_score(row[at + 1].text)]
        cells = {names.setdefault(fold(row[at].text), row[at]).text: row[at + 1] for at in seated}
        if len(cells) == len(seated) > 1:
            gathered.append(Gathered(row[seated[0]], {header[at].text: row[at] for at in labels}))
            gathered[-1].cells = {(name, "column"): cell for name, cell in cells.items()}
    is_a_list = labels and gathered and len(names) <= MOST_PLAYERS
    return [tabulated({cell.text: cell for cell in names.values()}, gathered)] if is_a_list else []
