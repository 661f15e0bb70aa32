"""An ending that some legal play leaves is never accused, and the order of its lines does not matter."""

from random import Random

import pytest

from tests.properties.bot_games import bot_game, seeds
from tests.properties.edits import dropped_card, slipped, without_suits, wrong_card, wrong_target
from tests.properties.endings import as_endings, shuffled
from tests.tables import report_of


def outcome(text):
    report = report_of(text)
    return report.verdict, [(round_.out, round_.scores) for round_ in report.rounds], report.totals


@pytest.mark.parametrize("seed", seeds(80))
def test_a_bots_round_cut_down_to_its_ending_is_never_accused(seed):
    rng, whole = Random(seed), report_of(bot_game(seed))
    for unseen, loses_suits in (0, False), (0, False), (0, True), (0.2, False), (0.1, True):
        record = as_endings(bot_game(seed), rng, unseen)
        record = without_suits(record, rng) if loses_suits else record
        report = report_of(record)
        assert [(error.line, error.message) for error in report.errors] == [], record
        assert report.totals == whole.totals, record
        assert outcome(shuffled(record, rng)) == outcome(record), record


@pytest.mark.parametrize("seed", seeds(80))
def test_the_order_of_the_lines_does_not_change_the_verdict_on_a_slip(seed):
    rng = Random(seed)
    for slip in wrong_card, dropped_card, wrong_target:
        if record := slipped(as_endings(bot_game(seed), rng), slip, rng):
            assert report_of(shuffled(record, rng)).verdict == report_of(record).verdict, record
