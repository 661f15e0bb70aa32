"""Whatever a record leaves out, every command that reads it gives an answer."""

from random import Random

import pytest

from tests.conversion import upcard
from tests.properties.bot_games import bot_game, seeds
from tests.properties.edits import SLIPS, hidden, slipped, without_melds, without_suits
from tests.properties.endings import as_endings


def partial_record(seed):
    rng = Random(seed)
    text = bot_game(seed)
    text = rng.choice([without_melds, without_melds, as_endings, lambda text, _: text])(text, rng)
    for edit in without_suits, hidden:
        text = edit(text, rng) if rng.random() < 0.5 else text
    return (rng.random() < 0.3 and slipped(text, rng.choice(SLIPS[2:]), rng)) or text


@pytest.mark.parametrize("seed", seeds(12))
def test_a_partial_record_can_be_converted_told_and_advised_on(seed, tmp_path):
    text = partial_record(seed)
    status = upcard("check", "-", "--advice", stdin=text).status
    assert status in (0, 1)
    as_json = upcard("convert", "-", "--to", "json", stdin=text).out
    assert upcard("convert", "-", "--to", "rummy", stdin=as_json).out == upcard("fmt", "-", stdin=text).out
    assert upcard("replay", "-", stdin=text).status == status
    if len(text) < 6000:
        assert upcard("replay", "-", "--html", tmp_path / "game.html", stdin=text).status == status
