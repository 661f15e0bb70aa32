"""Games as CSV with a row for each event, for a data frame or a spreadsheet. It is not read back."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from notation import events as e
from notation.cards import spelling
from notation.log import Log, Round
from notation.safe import spreadsheet_text
from notation.text.writer import remembered, write_event
from notation.words import written

COLUMNS = (
    "file", "game_number", "game", "round", "event", "line", "player", "type",
    "cards", "penalty", "wild", "on", "meld", "points", "entries", "text", "comment",
)  # fmt: skip

_Cells = dict[str, object]


def _entries(entries: Iterable[tuple[str, int]]) -> _Cells:
    return {"entries": ", ".join(f"{name} {number}" for name, number in entries)}


_CELLS: dict[type[e.Event], Callable[[Any], _Cells]] = {
    **dict.fromkeys(
        (e.Deal, e.Draw, e.Penalty, e.Take, e.Discard, e.Show, e.Hold), lambda x: {"cards": written(x.cards)}
    ),
    e.Dealer: lambda x: {"player": x.name},
    e.Upcard: lambda x: {"cards": spelling(x.card)},
    e.Meld: lambda x: {"cards": " ".join(f"[{written(meld)}]" for meld in x.melds)},
    e.LayOff: lambda x: {"cards": written(x.cards), "on": x.on, "meld": x.meld},
    e.Swap: lambda x: {"cards": spelling(x.card), "wild": spelling(x.wild), "on": x.on, "meld": x.meld},
    e.Buy: lambda x: {"cards": spelling(x.card), "penalty": written(x.penalty or ())},
    e.Scores: lambda x: _entries(x.points),
    e.Totals: lambda x: _entries(x.points),
    e.BuyCounts: lambda x: _entries(x.counts),
    e.Winner: lambda x: {"entries": ", ".join(x.names)},
    e.Adjust: lambda x: {"points": x.points},
    e.Join: lambda x: {"points": x.points},
    e.Note: lambda x: {"text": x.text},
}


def _as_text(cells: _Cells) -> _Cells:
    return {key: spreadsheet_text(value) if isinstance(value, str) else value for key, value in cells.items()}


@remembered
def _cells(event: e.Event) -> _Cells:
    own = _CELLS[type(event)](event) if type(event) in _CELLS else {}
    return _as_text({"type": vars(event)["type"], "text": write_event(event), **own})


def _rows(round_: Round) -> Iterator[_Cells]:
    for line in round_.lines:
        about = _as_text({"line": line.number, "player": line.player})
        rows = [about | _cells(event) for event in line.events] or [about | {"type": "comment"}]
        if line.comment is not None:
            rows[-1]["comment"] = spreadsheet_text(line.comment.strip())
        yield from rows


def write_events(logs: Iterable[Log]) -> Iterator[str]:
    """The heading, and then each game's rows. No games give no pieces."""
    for number, log in enumerate(logs, 1):
        text = io.StringIO()
        table = csv.DictWriter(text, COLUMNS, lineterminator="\n")
        if number == 1:
            table.writeheader()
        game = _as_text({"file": log.source.name, "game_number": number, "game": log.game})
        for round_ in log.rounds:
            about = game | {"round": round_.start.name}
            table.writerows(about | row | {"event": event} for event, row in enumerate(_rows(round_), 1))
        yield text.getvalue()
