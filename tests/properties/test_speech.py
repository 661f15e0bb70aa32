"""A legal game stays legal, with the same scores, however it is told."""

from random import Random

import pytest

from notation.text.formatter import format_log
from tests.properties.bot_games import bot_game, seeds
from tests.properties.endings import as_endings
from tests.properties.speech import spoken
from tests.tables import game_of, report_of


def accusations(report):
    return [(error.message, error.excerpt) for error in report.errors]


@pytest.mark.parametrize("seed", seeds(30))
def test_a_spoken_game_accuses_nobody_and_can_be_written_down(seed):
    text = spoken(bot_game(seed), Random(seed))
    report = report_of(text)
    assert accusations(report) == []
    assert report.totals == report_of(bot_game(seed)).totals
    assert accusations(report_of(format_log(game_of(text).log))) == []


@pytest.mark.parametrize("seed", seeds(30))
def test_nor_do_its_spoken_endings(seed):
    rng = Random(seed)
    assert accusations(report_of(spoken(as_endings(bot_game(seed), rng), rng))) == []
