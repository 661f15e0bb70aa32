from replay.views.terminal.cards import CardInk
from replay.views.terminal.paragraphs import wrapped

NARROW = CardInk(False, 24)


def test_a_meld_and_a_command_stay_on_one_line():
    lines = wrapped("Ann lays down [5h 6h 7h 8h], so type `lay off 9h`", NARROW)
    assert lines == ["Ann lays down", "[5h 6h 7h 8h], so type", "`lay off 9h`"]


def test_a_meld_wider_than_the_screen_is_broken_between_cards():
    lines = wrapped("[3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh]", NARROW)
    assert lines == ["[3h 4h 5h 6h 7h 8h 9h", "10h Jh Qh Kh]"]
