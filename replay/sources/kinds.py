"""What kind of record a file is, by its suffix or else by its first bytes."""

import re
from pathlib import Path
from typing import Literal

from notation.grid.reader import WORKBOOK_MARKS, WORKBOOK_SUFFIXES
from notation.text.decoding import preview

LOG_SUFFIXES = (".rummy",)
JSON_SUFFIXES = (".json", ".jsonl")
SHEET_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)
NOTE_SUFFIXES = (".txt", ".md")
SUFFIXES = (*LOG_SUFFIXES, *JSON_SUFFIXES, *SHEET_SUFFIXES, *NOTE_SUFFIXES)

FileKind = Literal["log", "json", "sheet", "note"]

_HEADER_KEY = r"(?im)(?:^|\r)[ \t]*{}\s*:"
_JSON = re.compile(r'\s*(?:\{|\[\s*(?:[\[\]{"]|$))')
_EVENT_TABLE = re.compile(r"\W*file\W+game_number\W+game\W+round\W+event\W+line\W+player\W+type\b")
_PLAY = re.compile(
    r"(?im)(?:^|\r)[ \t]*round\b[^,\n\r]*[\r\n].*\b(?:draws|discards|melds|shows|dealt)\b", re.DOTALL
)


def kind_of(name: str, sample: bytes) -> FileKind:
    suffix, start = Path(name).suffix.lower(), preview(sample)
    if suffix in SHEET_SUFFIXES or (sample.startswith(WORKBOOK_MARKS) and suffix not in LOG_SUFFIXES):
        return "sheet"
    keys = [key for key in ("game", "players") if re.search(_HEADER_KEY.format(key), start)]
    if suffix in JSON_SUFFIXES or (_JSON.match(start) and len(keys) < 2):
        return "json"
    if (
        suffix in LOG_SUFFIXES
        or len(keys) == 2
        or not re.search(r"\w", start)
        or (keys == ["game"] and shows_play(sample))
    ):
        return "log"
    return "sheet" if _is_delimited(start) else "note"


def is_event_table(sample: bytes) -> bool:
    """Whether it is what `convert --to csv` writes, also once a spreadsheet has saved it again."""
    return bool(_EVENT_TABLE.match(preview(sample)))


def shows_play(sample: bytes) -> bool:
    """Whether a text has a `round` line with moves under it, as only a log does."""
    return bool(_PLAY.search(preview(sample)))


def _is_delimited(start: str) -> bool:
    """Whether nearly all lines are rows of cells, as a program writes them."""
    from replay.sources.sheets.words import holds_a_score

    lines = [line for line in start.splitlines() if line.strip()]
    for separator in ",;\t":
        rows = [line.split(separator) for line in lines if re.search(rf"{separator}(?! )", line)]
        scored = [row for row in rows if any(cell.strip('" ').isdigit() for cell in row)]
        others = sum(bool(re.search(r"\d.*[ \t]\d", line)) for line in lines[1:-1] if separator not in line)
        is_glued = any(holds_a_score(row[0].strip('" ')) for row in scored)
        if scored and len(rows) >= 0.7 * (len(lines) - 1) and not (is_glued or others):
            return True
    return False
