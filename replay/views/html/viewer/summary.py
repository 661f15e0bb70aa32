"""What the viewer says of a game as a whole."""

from typing import NamedTuple

from notation import message as m
from notation.words import listed
from replay.referee.report import GameReport
from replay.rules.games import Game
from replay.sources.sheets.findings import SheetCode
from replay.teaching.narration.outcome import correction_sentence, result_sentence, verdict_sentence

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
    assumed = [str(m.sentence(note.message)) for note in report.diagnostics if note.code == SheetCode.ASSUMED]
    notes = [
        ("How the sheet was read", assumed),
        ("Not checked", [str(m.sentence(note)) for note in report.unchecked]),
        (
            "Reading the record",
            [_CODES] if report.errors and any(round_.has_cards for round_ in report.rounds) else [],
        ),
        ("House rules", [f"{rule}: {value}" for rule, value in game.house]),
        ("About this game", [*others, *filter(None, comments)]),
    ]
    title = tags.get("title") or name
    return Summary(
        title,
        report.players,
        list(filter(None, facts)),
        report.verdict,
        str(result_sentence(report)),
        str(m.joined([verdict_sentence(report), correction_sentence(report)])),
        notes,
    )
