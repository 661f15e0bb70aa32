import re
import shlex

import pytest

from tests.commands import UPCARD
from tests.tables import CASES, crowns, shanghai
from tests.terminal import CTRL_C, CTRL_D, DOWN, END, ENTER, HOME, LEFT, RIGHT, UP, Terminal

LARGE = CASES / "legal" / "large-tables.rummy"

GAME = crowns("""
    dealer Ben
    Ann is dealt 7s 8s Kt
    Ben is dealt Qh Qd 4c
    Ann draws 3d, melds [7s 8s 3d], discards Kt, goes out
    Ben draws 5c, discards Qd
    scores: Ann 0, Ben 12
    round 2
    scores: Ann 1, Ben 0
""")


@pytest.fixture
def log(tmp_path):
    path = tmp_path / "game.rummy"
    path.write_text(GAME)
    return path


def shows(terminal, keys, words):
    terminal.press(keys)
    return terminal.wait_for(words)


def test_stepping_and_jumping(log):
    with Terminal("replay", log) as terminal:
        terminal.wait_for("The referee finds 2 faults")
        shows(terminal, LEFT, "This is the start.")
        shows(terminal, RIGHT + " " * 5, "Ann melds [7♠ 8♠ 3♦]. [7♠ 8♠ 3♦] is a run")
        assert "> Ann         0  K★  [7♠ 8♠ (3♦=9♠)]" in terminal.lines
        shows(terminal, "b", "Ann 0 7♠ 8♠ K★ (3♦)")
        shows(terminal, "f", "FAULT: Ben's cards cost 21, but the sheet says 12")
        shows(terminal, "n", "Totals: Ann 0, Ben 21 ──")
        shows(terminal, "f", "FAULT: no hand can cost Ann 1")
        shows(terminal, "f", "No fault follows.")
        shows(terminal, "F", "FAULT: Ben's cards")
        shows(terminal, "p", "step 1 of")
        shows(terminal, END + RIGHT, "This is the end.")
        assert "Ann leads so far with 1 point." in terminal.words
        shows(terminal, HOME, "Press Space")
        terminal.press("q")
        assert terminal.finish() == 1


def test_views_help_scores_and_rules(log):
    with Terminal("replay", log, "--player", "ann") as terminal:
        terminal.wait_for("as Ann saw it")
        assert "Q♥" not in shows(terminal, " " * 4, "Ben is dealt 3 cards.")
        assert "7♠" not in shows(terminal, "v", "Ben is dealt Q♥ Q♦ 4♣.")
        assert "7♠ 8♠ K★" in shows(terminal, "v", "the whole table")
        shows(terminal, "s", "No round has been scored yet.")
        shows(terminal, ENTER + "?", "the next fault")
        shows(terminal, ENTER + "ns", "Total 0 21")
        shows(terminal, ENTER + "r", "more lines: press Down")
        shows(terminal, DOWN * 80, "11 13 kings")
        shows(terminal, ENTER + "x", "Press ? for the keys")
        terminal.press(CTRL_D)
        assert terminal.finish() == 1


def test_ctrl_c_leaves_the_terminal_sane(log):
    with Terminal("replay", log) as terminal:
        terminal.wait_for("Press Space")
        terminal.press(CTRL_C)
        assert terminal.finish() == 130


def test_a_plain_terminal_gets_letters_and_no_colour(log):
    with Terminal("replay", log, encoding="ascii", env={"NO_COLOR": "1"}) as terminal:
        terminal.wait_for("Press Space")
        shows(terminal, " " * 6, "[<7s> <8s> <(3d=9s)>]")
        assert not re.search(r"\x1b\[[0-9;]*[349][0-9]m", terminal.output)


def test_a_game_is_chosen_from_a_list(tmp_path):
    path = tmp_path / "games.rummy"
    path.write_text(GAME + crowns("Ann drows") + shanghai("Dev draws", players="Dev, Eve, Fay"))
    with Terminal("replay", path) as terminal:
        terminal.wait_for("Shanghai Rummy Dev, Eve, Fay")
        shows(terminal, DOWN + ENTER, "This game cannot be read")
        shows(terminal, DOWN + ENTER + "  ", "Dev draws a card")
        shows(terminal, "g" + UP, "Choose a game: 2 of 3")
        terminal.press("q")
        assert terminal.finish() == 0


def test_a_table_too_tall_for_the_screen_keeps_the_narration_in_sight():
    with Terminal("replay", LARGE, "--number", 1) as terminal:
        terminal.wait_for("Press Space")
        assert "press Up" in shows(terminal, END + LEFT * 6, "Hugo discards the 9 of clubs.")
        shows(terminal, UP * 20, "Round 11 of 11.")
        terminal.resize(40, 60)
        terminal.wait_until(lambda: "─" * 60 in terminal.lines and "Hugo discards" in terminal.text)
        assert "Round 11 of 11." in terminal.text


def test_a_game_from_a_pipe_is_stepped_with_the_keyboard(log):
    command = f"cat {shlex.quote(str(log))} | {shlex.quote(UPCARD)} replay -"
    with Terminal("-c", command, program=("sh",)) as terminal:
        terminal.wait_for("Press Space")
        shows(terminal, "  ", "Ben deals.")
        terminal.press("q")
        assert terminal.finish() == 1


def test_an_unreadable_game_is_refused_before_the_screen_is_taken(tmp_path):
    (tmp_path / "bad.rummy").write_text(crowns("Ann drows 5h"))
    with Terminal("replay", "bad.rummy", cwd=tmp_path) as terminal:
        assert terminal.finish() == 2
        assert "did you mean `draws`?" in terminal.words
