"""A table's title and date."""

import re
from pathlib import PurePath

from notation.events import Tag
from notation.grid.cells import GridCell
from replay.sources.sheets.dates import Dated, date_in
from replay.sources.sheets.table import ScoreTable
from replay.sources.sheets.totals import Holds
from replay.sources.sheets.words import Meaning, may_be_name, meaning_of

_UNNAMED = re.compile(r"(?:sheet|tabelle|feuille?|hoja|blad|foglio) ?\d*", re.IGNORECASE)
_NEAR_THE_TOP = 6


def _captions(table: ScoreTable) -> list[GridCell]:
    """The text above the table, in its corner and in its columns for the game."""
    corner = [table.header[at] for at in table.columns.labels]
    keys = [row[at] for row in table.body[:1] for at in table.columns.keys if not table.is_result]
    named = [cell for cell in keys if may_be_name(cell.text)]
    return [*table.above, *(cell for cell in corner if cell.text and not meaning_of(cell.text)), *named]


def titles(table: ScoreTable, worksheet: str | None, file: str) -> list[str]:
    """The texts that may name the game, the nearest first."""
    return [*(cell.text for cell in _captions(table)), worksheet or "", PurePath(file).stem, *table.around]


def hint(table: ScoreTable) -> Holds | None:
    """What the words round a table say that its cells hold."""
    texts = [cell.text for cell in (*table.above, *(seat.cell for seat in table.columns.seats))]
    texts += [*(table.header[at].text for at in table.columns.labels), *table.around[:_NEAR_THE_TOP]]
    text = " ".join(texts).casefold()
    if re.search(r"running (?:total|score)|cumulative", text):
        return "totals"
    return "scores" if re.search(r"round scores|(?:per|by|each) (?:round|hand)", text) else None


def date_of(table: ScoreTable, worksheet: str | None, file: str) -> Dated | None:
    around = [cell.text for row in table.body for cell in row[table.columns.first :]]
    texts = [
        *(cell.text for cell in (*table.above, *table.header)),
        *around,
        worksheet or "",
        PurePath(file).stem,
    ]
    return next(filter(None, map(date_in, texts)), None)


def tags(table: ScoreTable, worksheet: str | None, dated: Dated | None) -> list[Tag]:
    texts = [cell.text.replace(dated.written, "") if dated else cell.text for cell in _captions(table)]
    parts = [re.sub(r"(?i)\bdate:?\s*$|\(\s*\)", "", text).strip(" ,;:-–") for text in texts]
    found = {
        "title": ", ".join(part for part in parts if part and not _is_a_heading(part)),
        "date": (dated.day.isoformat() if dated.day else dated.written) if dated else "",
        "worksheet": "" if _UNNAMED.fullmatch(worksheet or "") else worksheet or "",
    }
    # In a log, `#` would start a comment.
    return [Tag(key=key, value=re.sub("# ?", "no. ", value).strip()) for key, value in found.items() if value]


def _is_a_heading(text: str) -> bool:
    """`Game`, and not `Game 2` or `Game night`."""
    return " " not in text and meaning_of(text) in (Meaning.GAME, Meaning.PLAYER)
