"""What the viewer says of a game as a whole."""

from typing import NamedTuple

from notation.words import listed
from replay.referee.report import GameReport
from replay.sources.games import Game
from replay.sources.sheets.findings import SheetCode
from replay.teaching.card_signs import full_stopped
from replay.views import results
from replay.views.html.viewer.timeline import has_cards

_IN_BYLINE = ("date", "place")
_CODES = (
    "A quoted line has cards as they are written down, the rank and then the suit: `s` spades, `h` hearts, "
    "`d` diamonds, `c` clubs, `t` stars. `JK` is a joker."
)


class Summary(NamedTuple):
    title: str
    players: tuple[str, ...]
    facts: list[str]
    verdict: str
    outcome: str
    reason: str
    notes: list[tuple[str, list[str]]]
    """Lists, under their headings."""


def summary(game: Game, report: GameReport) -> Summary:
    tags = game.log.tags
    name = game.rules.title if game.rules else "A game of rummy"
    facts = [name if tags.get("title") else "", listed(report.players), *map(tags.get, _IN_BYLINE)]
    comments = [line.comment.strip() for line in game.log.header if line.comment and not line.events]
    others = [f"{key}: {value}" for key, value in tags.items() if key not in ("title", *_IN_BYLINE)]
    assumed = [full_stopped(note.message) for note in report.diagnostics if note.code == SheetCode.ASSUMED]
    notes = [
        ("How the sheet was read", assumed),
        ("Not checked", [full_stopped(note) for note in report.unchecked]),
        ("Reading the record", [_CODES] * (bool(report.errors) and any(map(has_cards, report.rounds)))),
        ("House rules", [f"{rule}: {value}" for rule, value in game.house]),
        ("About this game", [*others, *filter(None, comments)]),
    ]
    title = tags.get("title") or name
    return Summary(
        title,
        report.players,
        list(filter(None, facts)),
        report.verdict,
        results.result(report),
        " ".join([results.verdict(report), *results.corrections(report)]),
        notes,
    )
