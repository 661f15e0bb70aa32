"""What the viewer says of a game as a whole."""

import re
from typing import NamedTuple

from notation.words import counted, listed
from replay.referee.report import GameReport
from replay.sources.games import Game
from replay.sources.sheet_notes import SheetCode
from replay.views.viewer_film import has_cards

_IN_BYLINE = ("date", "place")
_CODES = (
    "A fault quotes cards as they are written down, the rank and then the suit: `s` spades, `h` hearts, "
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


def sentence(words: str) -> str:
    """With a full stop, and a capital unless it starts with a card or other code."""
    start = words[0].upper() if re.match(r"[a-z]+\b", words) else words[0]
    return start + words[1:] + "." * (words[-1] not in ".?!")


def _outcome(report: GameReport) -> str:
    if report.verdict == "unreadable":
        return "This game cannot be read."
    if not report.leaders:
        return "The winner is not known." if report.finished else "The game is not finished."
    total = report.totals[report.leaders[0]]
    points = "" if total is None else f" with {counted(total, 'point')}"
    if report.winners:
        return f"{listed(report.winners)} {'wins' if len(report.winners) == 1 else 'share the win'}{points}."
    return f"{listed(report.leaders)} lead{'s' * (len(report.leaders) == 1)} so far{points}."


def _reason(report: GameReport) -> str:
    if report.verdict == "legal":
        return "Every card is recorded, and no rule is broken."
    if report.verdict == "consistent":
        return "No rule is broken in what was recorded."
    errors = f"The referee found {counted(len(report.errors), 'error')}."
    if report.leaders and report.recorded_leaders not in ((), report.leaders):
        others = listed(report.recorded_leaders)
        return f"{errors} The corrections change the result: the sheet has {others} ahead."
    is_corrected = report.winners and report.recorded_leaders and report.recorded_totals != report.totals
    return f"{errors} The corrections do not change who won." if is_corrected else errors


def summary(game: Game, report: GameReport) -> Summary:
    tags = game.log.tags
    name = game.rules.title if game.rules else "A game of rummy"
    facts = [name if tags.get("title") else "", listed(report.players), *map(tags.get, _IN_BYLINE)]
    comments = [line.comment.strip() for line in game.log.header if line.comment and not line.events]
    others = [f"{key}: {value}" for key, value in tags.items() if key not in ("title", *_IN_BYLINE)]
    assumed = [sentence(note.message) for note in report.diagnostics if note.code == SheetCode.ASSUMED]
    notes = [
        ("How the sheet was read", assumed),
        ("Not checked", [sentence(note) for note in report.unchecked]),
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
        _outcome(report),
        _reason(report),
        notes,
    )
