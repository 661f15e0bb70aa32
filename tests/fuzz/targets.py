"""Each reader, with the inputs that fuzzing starts from and the way to vary them."""

import json
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from replay.api import parse
from tests.conversion import EVERYTHING, converted
from tests.fuzz.grids import as_csv, mutate_sheet
from tests.fuzz.notes import mutate_note
from tests.fuzz.text import mutate_log
from tests.fuzz.trees import mutate_json
from tests.sources.notes.test_layouts import NOTES
from tests.sources.sheets.test_layouts import LAYOUTS

CASES = Path(__file__).parents[1] / "cases"
MOST_LINES = 30
OTHER_SHEETS = [
    "Contract,Ann,Ben,Cat\n2 sets,0,45,70\n1 set + 1 run,25,0,5\n2 runs,15,80,0\nTotal,40,125,75\n",
    "Shanghai\nRound,Ann,Ben,Cat\nCarried over,5,10,0\n2,0,45,\nBonus,25,,\n3,5,0,left\nWinner,Ann\n",
    "Game,Round,Player,Score\n1,1,Ann,0\n1,1,Ben,7\n1,2,Ann,4\n1,2,Ben,0\n2,1,Ann,9\n2,1,Ben,0\n",
    "Date,Ann,Ben\n2026-07-12,80,95\n2026-07-13,120,61\n",
    "Wild,Ann,Ben\nQs,0,9\nKs,9,0\nTotal,9,9\nTiebreak,0,12\nWinner,Ann\n",
]


class Target(NamedTuple):
    suffix: str
    seeds: Callable[[], list[bytes]]
    mutate: Callable


@cache
def log_seeds():
    """The start of each game among the cases, since short games are judged faster."""
    texts = [re.sub(r"(?m) *#.*", "", path.read_text("utf-8-sig")) for path in sorted(CASES.rglob("*.rummy"))]
    games = [game for text in texts for game in re.split(r"(?im)^(?=game:)", text) if game.strip()]
    starts = ["\n".join(game.strip().split("\n")[:MOST_LINES]) + "\n" for game in games]
    return [text.encode() for text in [EVERYTHING, *starts]]


@cache
def json_seeds():
    readable = [log for log in log_seeds() if all(game.rules for game in parse(log))]
    games = [json.loads(converted(log, ("json", "jsonl")[n % 2])) for n, log in enumerate(readable)]
    return [json.dumps(game).encode() for game in games]


@cache
def sheet_seeds():
    return [text.encode() for text in [*map(as_csv, LAYOUTS.values()), *OTHER_SHEETS]]


@cache
def note_seeds():
    records = [path.read_bytes() for suffix in ("txt", "md") for path in sorted(CASES.glob(f"*/*.{suffix}"))]
    return [*records, *(f"Five Crowns\n{text}".encode() for text in NOTES.values())]


TARGETS = {
    "note": Target(".txt", note_seeds, mutate_note),
    "json": Target(".json", json_seeds, mutate_json),
    "sheet": Target(".csv", sheet_seeds, mutate_sheet),
    "log": Target(".rummy", log_seeds, mutate_log),
}
