import json

from tests.commands import upcard
from tests.tables import crowns

GAME = crowns("Ann is dealt 5h 5c 9d\nupcard 6t\nAnn draws Jc, discards Jc")


def test_json_for_the_player_who_turns_out_to_start():
    answer = json.loads(upcard("odds", "-", "--line", 5, "--format", "json", input=GAME).stdout)
    assert (answer["player"], answer["unseen"], answer["chance"]) == ("Ann", 112, "3/14")
    assert sum(answer["outs"].values()) == 24


def test_a_line_chooses_its_game_in_a_file_of_several():
    text = crowns("Ann is dealt 4h 9c Kd") + GAME
    assert "24 outs in 112 = 3/14 = 21.4%" in upcard("odds", "-", "--line", 9, input=text).stdout


def test_a_hand_that_is_not_recorded_has_no_odds():
    done = upcard("odds", "-", input=GAME)
    assert (done.returncode, "<stdin>:6: Ben's hand is not recorded" in done.stderr) == (2, True)


def test_a_log_that_cannot_be_read_has_no_odds():
    done = upcard("odds", "-", input=GAME + "Ben draws 5x")
    assert (done.returncode, "<stdin>:7: `5x` is not a card" in done.stderr) == (2, True)
