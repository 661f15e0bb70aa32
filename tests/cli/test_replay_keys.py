from random import Random

import pytest

from replay.cli.replay_keys import ReplayKeys
from replay.sessions.replay.session import ReplaySession
from replay.views.terminal.cards import CardInk
from replay.views.terminal.paragraphs import shown_width
from tests.tables import crowns, game_of, shanghai

KEYS = [*" " * 6, *"bnpfFvsrg?x", "home", "end", "up", "down", "pageup", "pagedown", "enter"]
GAMES = [
    crowns("", round=0),
    crowns("", players="Ann", round=0),
    crowns("Ann sits out\nBen leaves\nround 99\nwinner: Ann, Ben"),
    crowns("Ann melds [?], shows ?\nBen lays off ? on Ann's meld 0, swaps ? for ?, buys"),
    shanghai("Ann draws, melds [? ? ?] [JK JK JK], lays off ?, swaps ? for ?\nmisdeal\nstalemate"),
    shanghai(f"note: {'長' * 3000}\nAnn draws {'5h ' * 300}"),
]


@pytest.mark.parametrize("text", GAMES, ids=range(len(GAMES)))
@pytest.mark.parametrize(("rows", "columns"), [(24, 80), (6, 40)])
def test_odd_games_fill_the_screen_exactly_whatever_is_pressed(text, rows, columns):
    game, keys = game_of(text), Random(1).choices(KEYS, k=80)
    assert game.rules, game.log.problems
    replay = ReplayKeys(ReplaySession([lambda: game]))
    for key in keys:
        replay.press(key)
        lines = replay.lines(rows, CardInk(False, columns))
        assert len(lines) == rows
        assert max(map(shown_width, lines)) <= columns
