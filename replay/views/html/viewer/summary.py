"""What the viewer says of a game as a whole."""

from typing import NamedTuple

from notation import message as m
from notation.message import Message
from notation.words import listed
from replay.referee.report import GameReport
from replay.rules.games import Game
from replay.sources.sheets.findings import SheetCode
from replay.teaching.narration.outcome import (
    correction_sentence,
    result_sentence,
    stood_sentences,
    verdict_sentence,
)
from replay.teaching.rulebook.book import Rulebook
from replay.views.signs import with_signs

_IN_BYLINE = ("date", "place")


class Summary(NamedTuple):
    title: str
    players: tuple[str, ...]
    facts: list[str]
    verdict: str
    outcome: str
    reason: str
    stood: Message
    notes: list[tuple[str, list[str]]]
    """Lists, under their headings."""


def summary(game: Game, report: GameReport) -> Summary:
    tags = game.log.tags
    name = game.rules.title if game.rules else "A game of rummy"
    facts = [name if tags.get("title") else "", listed(report.players), *map(tags.get, _IN_BYLINE)]
    comments = [line.comment.strip() for line in game.log.header if line.comment and not line.events]
    others = [f"{key}: {value}" for key, value in tags.items() if key not in ("title", *_IN_BYLINE)]
    assumed = [str(m.sentence(note.message)) for note in report.diagnostics if note.code == SheetCode.ASSUMED]
    book = game.rules and game.house and Rulebook(game.rules, len(report.players))
    house_rules = [with_signs(words) for words in book.house_rules()] if book else []
    notes = [
        ("How the sheet was read", assumed),
        ("Not checked", [str(m.sentence(note)) for note in report.unchecked]),
        ("House rules", house_rules),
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
        stood_sentences(report),
        notes,
    )
