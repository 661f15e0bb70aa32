"""What is done with each fuzzed input. Any exception from here is a finding."""

import json
import zlib
from contextlib import suppress
from random import Random

from notation.text.reader import read_text
from replay.analysis.advice.review import advise
from replay.analysis.odds.lookup import odds_at
from replay.analysis.record_book.book import record_book
from replay.api import UpcardError, check, parse, steps
from replay.rules.games import with_rules
from replay.sources.conversion import convert
from replay.sources.paths import read_bytes
from replay.sources.settings import Settings
from replay.teaching.narration.narrator import story
from replay.views.html.record_book import record_book_page
from replay.views.html.viewer.page import viewer_page
from replay.views.terminal import score_sheet, verdicts
from replay.views.terminal.ink import Ink
from replay.views.terminal.record_book import record_book_text

INK = Ink(False, 80)
THOROUGH_SHARE = 0.25
SHEET_GAMES = [None, None, "five-crowns", "five-crowns", "shanghai", "three-thirteen", "contract-rummy"]


def drive(data, suffix):
    """The verdicts. The same bytes always take the same path, so that a finding can be run again."""
    chance = Random(zlib.crc32(data))
    reports = []
    for game in _games(data, suffix, chance):
        report = check(game)
        (verdicts.text(report, INK) + verdicts.concise(report, INK) + report.model_dump_json()).encode()
        assert (report.verdict == "unreadable") == (game.rules is None)
        if game.rules and chance.random() < THOROUGH_SHARE:
            chance.choice([_tell, _score, _convert] * 4 + [_analyse, _analyse, _draw])(game, report, chance)
        reports.append(report)
    assert reports, "even a file without a game gets a verdict"
    return [report.verdict for report in reports]


def _games(data, suffix, chance):
    game = chance.choice(SHEET_GAMES)
    if chance.random() < 0.5:
        return parse(data, game=game)
    settings = Settings(game=game, sheet=chance.choice([None, None, "scores", "totals"]))
    return read_bytes(data, f"fuzzed{suffix}", settings)


def _tell(game, report, chance):
    list(steps(game))
    list(story(game, chance.choice([None, *report.players])))


def _score(game, report, _):
    score_sheet.as_text(report, game.rules, INK)
    score_sheet.as_markdown(report, game.rules)
    score_sheet.as_csv(report)


def _analyse(game, report, chance):
    advise(game)
    record_book_text(record_book([game], ()), INK)
    with suppress(UpcardError):
        odds_at(game, None, chance.choice([None, *report.players]))


def _draw(game, _report, _chance):
    viewer_page(game).encode()
    record_book_page(record_book([game], ())).encode()


def _outcome(report):
    return report.verdict, report.totals, report.winners, sorted(error.code for error in report.errors)


def _text(games, form):
    return "".join(convert(games, form, lambda _name, _problem: None))


def _convert(game, report, _chance):
    """What `convert` writes is read and judged alike, and `fmt` leaves its own output as it is."""
    if game.log.faults or any("as they are counted" in (each.help or "") for each in report.diagnostics):
        return  # a log cannot contradict itself so, and its counts of buys are no tally
    expected = _outcome(report)
    as_json = _text([game], "jsonl")
    json.loads(as_json)
    assert [_outcome(check(each)) for each in parse(as_json.encode())] == [expected], "changed as JSON"
    if as_log := _text([game], "rummy"):
        again = [with_rules(log) for log in read_text(as_log)]
        assert [_outcome(check(each)) for each in again] == [expected], "changed as a log"
        assert _text(again, "rummy") == as_log, "changed by a second fmt"
