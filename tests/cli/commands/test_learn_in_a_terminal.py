import pytest

from tests.terminal import CTRL_C, CTRL_D, Terminal


def test_a_beginner_chooses_a_game_errs_tries_again_and_stops():
    with Terminal("learn") as terminal:
        terminal.wait_for("Your choice (1-2):")
        terminal.enter("1")
        assert "Five Crowns, lesson 1 of 7: The cards" in terminal.wait_for("Your answer (1-3):")
        terminal.enter("1")
        assert "Not quite." in terminal.wait_for("Try again (1-3):")
        terminal.enter("2")
        assert "Right! 2♥ is not a card of Five Crowns." in terminal.wait_for("Press Enter to go on.")
        assert "How many jokers" not in terminal.words
        terminal.enter()
        terminal.wait_for("3) 10 jokers Your answer (1-3):")
        terminal.enter("quit")
        assert terminal.finish() == 0
        assert "run `upcard learn five-crowns cards`" in terminal.words


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D])
def test_an_interruption_leaves_the_terminal_sane_and_says_how_to_go_on(key):
    with Terminal("learn", "shanghai", "buying") as terminal:
        terminal.wait_for("Your answer (1-3):")
        terminal.press(key)
        assert terminal.finish() == 0
        assert "To go on from this lesson, run `upcard learn shanghai buying`." in terminal.words


def test_a_typed_move_on_a_terminal_without_colour_or_suit_symbols():
    with Terminal("learn", "shanghai", "contract", env={"NO_COLOR": "1"}, encoding="ascii") as terminal:
        assert "> Sam (you) 2d 4c 4d 4h 7c 7d 7h 9s Qd Qh Qs Kc" in terminal.wait_for("Your answer (1-3):")
        terminal.enter("meld [4c 4d 4h] [7c 7d 9s], discard Kc")
        assert "9s does not belong in a set of sevens." in terminal.wait_for("Try again (1-3):")
        terminal.enter("meld [4c 4d 4h] [7c 7d 7h], discard Kc")
        terminal.wait_for("Right!")
        assert {char.fg for row in terminal.screen.buffer.values() for char in row.values()} == {"default"}


def test_a_drill_ends_with_its_score():
    with Terminal("learn", "five-crowns", "score-this-hand", "--questions", 1, "--seed", 1) as terminal:
        terminal.wait_for("Your answer (1-4):")
        terminal.enter("9999")
        assert terminal.finish() == 0
        assert "not 9999." in terminal.words
        assert "You got 0 of 1 question right." in terminal.words
