import os
import signal

import pytest

from replay.referee.match.audit import judge
from replay.sources.paths import read_games
from tests.cli.commands.test_play import crowns
from tests.cli.commands.test_record_in_a_terminal import answer, asks
from tests.terminal import CTRL_C, CTRL_D, Terminal


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D])
def test_stopping_leaves_the_terminal_sane_and_the_game_whole(tmp_path, key):
    with Terminal("play", "--seed", 1, "--name", "Ann", cwd=tmp_path) as terminal:
        answer(terminal, "Draw or take>", "1")
        asks(terminal, "Your move>")
        terminal.press(key)
        assert terminal.finish() == 0
        assert "upcard play five-crowns-1.rummy" in terminal.words
    (report,) = map(judge, read_games([tmp_path / "five-crowns-1.rummy"]))
    assert (report.players[0], report.diagnostics, report.rounds[0].level) == ("Ann", (), "cards")


def test_a_game_is_killed_resumed_won_and_reviewed(tmp_path):
    log = tmp_path / "game.rummy"
    log.write_text(crowns())
    with Terminal("play", log.name, cwd=tmp_path) as terminal:
        answer(terminal, "Draw or take>", "take")
        asks(terminal, "Your move>")
        os.kill(terminal._child.pid, signal.SIGKILL)
    assert log.read_text() == crowns() + "Ann takes 5s\n"

    with Terminal("play", log.name, cwd=tmp_path) as terminal:
        terminal.wait_for("1. Go out: meld")
        answer(terminal, "Your move>", "1")
        terminal.wait_for("You win with 0 points!")
        answer(terminal, "Enter to end)>", "2")
        terminal.wait_for("Press Space to step through")
        terminal.press("q")
        answer(terminal, "Enter to end)>", "")
        assert terminal.finish() == 0
