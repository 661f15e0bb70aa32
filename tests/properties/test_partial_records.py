"""A record that leaves things out is never accused, and one slip of the pen gives at most one error."""

from random import Random

import pytest

from tests.properties.bot_games import bot_game, seeds
from tests.properties.edits import (
    SLIPS,
    as_the_table_saw,
    hidden,
    reduced,
    slipped,
    without_melds,
    without_suits,
)
from tests.tables import report_of


def errors(text):
    return [(error.line, error.code, error.message) for error in report_of(text).errors]


@pytest.mark.parametrize("seed", seeds(60))
def test_hiding_cards_brings_no_error(seed):
    text, rng = bot_game(seed), Random(seed)
    for record in as_the_table_saw(text), hidden(text, rng), hidden(text, rng):
        assert errors(record) == [], record


@pytest.mark.parametrize("seed", seeds(40))
def test_leaving_suits_out_brings_no_error(seed):
    text, rng = bot_game(seed), Random(seed)
    for record in without_suits(text, rng), hidden(without_suits(text, rng), rng):
        assert errors(record) == [], record


@pytest.mark.parametrize("seed", seeds(40))
def test_leaving_melds_out_brings_no_error(seed):
    text, rng = bot_game(seed), Random(seed)
    record = without_melds(text, rng)
    assert errors(record) == [], record
    assert report_of(record).totals == report_of(text).totals, record
    for less in as_the_table_saw(record), without_suits(record, rng):
        assert errors(less) == [], less


@pytest.mark.parametrize("seed", seeds(60))
def test_reducing_rounds_to_their_ending_or_their_numbers_brings_no_error(seed):
    rng = Random(seed)
    record = reduced(bot_game(seed), rng)
    assert errors(record) == [], record
    assert errors(record := hidden(record, rng)) == [], record
    assert report_of(record).winners in ((), report_of(bot_game(seed)).winners)


@pytest.mark.parametrize("slip", SLIPS)
def test_one_slip_brings_at_most_one_error(slip):
    records = noticed = 0
    for seed in seeds(40):
        text, rng = bot_game(seed), Random(seed)
        if record := slipped(text if seed % 3 else as_the_table_saw(text), slip, rng):
            found = errors(record)
            if any(code.endswith("-score") for _, code, _ in found):  # that it changes the winner is news
                found = [error for error in found if error[1] != "wrong-winner"]
            assert len(found) <= 1, f"seed {seed}:\n{record}"
            records, noticed = records + 1, noticed + len(found)
    assert noticed > records / 2
