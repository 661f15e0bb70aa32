import os
import signal

import pytest

from replay.referee.match.audit import judge
from replay.sources.paths import read_games
from tests.terminal import CTRL_C, CTRL_D, TAB, UP, Terminal


def asks(terminal, prompt):
    """Waits for the prompt on the cursor's own line, since older ones are still on the screen."""
    terminal.wait_until(lambda: terminal.lines[terminal.screen.cursor.y].endswith(prompt), prompt)


def answer(terminal, prompt, text):
    asks(terminal, prompt)
    terminal.enter(text)


def test_a_game_is_killed_resumed_undone_and_won(tmp_path):
    log = tmp_path / "sunday.rummy"
    with Terminal("record", log.name, cwd=tmp_path) as terminal:
        answer(terminal, "Which game>", "1")
        answer(terminal, "Who plays>", "Ann, Ben")
        answer(terminal, "Round 1 (3s wild) Ann's cards left>", "rule deal: 3 4")
        answer(terminal, "Round 1 (3s wild) Ann's cards left>", "K 4 JK")
        answer(terminal, "Ben's cards left>", "")
        answer(terminal, "Round 2 (4s wild) Ann's cards left>", "Q")
        asks(terminal, "Ben's cards left>")
        os.kill(terminal._child.pid, signal.SIGKILL)
    assert log.read_text().endswith("round 2\nAnn shows Q\n")

    with Terminal("record", log.name, cwd=tmp_path) as terminal:
        answer(terminal, "Round 2 (4s wild) Ben's cards left>", "undo")
        answer(terminal, "Round 2 (4s wild) Ann's cards left>", "0")
        answer(terminal, "Ben's cards left>", "K")
        terminal.wait_for("Ben wins with 13 points.")
        answer(terminal, "(Enter ends)>", "")
        assert terminal.finish() == 0
    (report,) = map(judge, read_games([log]))
    assert (report.verdict, report.totals) == ("consistent", {"Ann": 67, "Ben": 13})


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D])
def test_names_and_verbs_complete_and_a_fault_is_corrected_from_the_history(tmp_path, key):
    log = tmp_path / "game.rummy"
    log.write_text("game: shanghai\nplayers: Mary Ann, Ben, Cat\nround 1\nupcard 4d\n")
    with Terminal("record", log) as terminal:
        asks(terminal, "their move>")
        terminal.press("ma", TAB)
        asks(terminal, "> Mary Ann")
        terminal.press("tak", TAB)
        asks(terminal, "> Mary Ann takes")
        terminal.enter(" 4h")
        terminal.wait_for("error[not-top-discard]")
        asks(terminal, "their move>")
        terminal.press(UP)
        asks(terminal, "4h")
        terminal.enter("\bd")
        asks(terminal, "Round 1 (S3 S3) Mary Ann's turn>")
        terminal.press(key)
        assert terminal.finish() == 0
    assert log.read_text().endswith("upcard 4d\nMary Ann takes 4d\n")
