import pytest

from replay.sessions.record.session import RecordSession
from tests.hosts import JsonHost
from tests.tables import crowns, report_of, shanghai


def recording(text=""):
    return JsonHost(RecordSession("game.rummy", text))


def test_a_whole_game_is_recorded_through_json_commands():
    host = recording()
    host.send("choose", choice=host.choices["Five Crowns (11 rounds)"])
    host.send("say", text="Ann, Ben, Cat")
    for number in range(1, 12):
        assert (host.topic, host.screen["table"]["round"]["number"]) == ("hand", number)
        assert host.screen["question"]["player"] == "Ann"
        host.send("cards", cards=[])
        host.send("cards", cards=["K"] if number > 1 else ["K", "4h", "9"])
        host.send("score", points=17)
    assert host.topic == "over"
    assert "Ann wins with 0 points" in host.said("success")
    assert [player["name"] for player in host.blocks("standings")[0]["players"]] == ["Ann", "Ben", "Cat"]
    assert host.send("quit")["status"] == "over"
    report = report_of(host.saved())
    # Ben's king is wild in the last round, and then costs 20.
    assert report.totals == {"Ann": 0, "Ben": 26 + 9 * 13 + 20, "Cat": 11 * 17}
    assert (report.verdict, report.winners) == ("consistent", ("Ann",))


def test_a_new_session_goes_on_from_what_the_last_one_saved():
    host = recording(crowns(""))
    host.send("cards", cards=["Q", "4", "9"])
    assert recording(host.saved()).screen["question"] == host.screen["question"]
    assert host.screen["question"]["player"] == "Ben"


@pytest.mark.parametrize(("choice", "points"), [("c", 20), ("s", 8)])
def test_card_or_score_is_a_question_and_nothing_is_saved_until_it_is_answered(choice, points):
    host = recording(crowns("", round=6))
    before = host.saved()
    host.send("say", text="8")
    assert (host.topic, host.saved()) == ("card-or-score", before)
    host.send("choose", choice=choice)
    host.send("score", points=0)
    assert report_of(host.saved()).rounds[-1].counted("Ann") == points


def test_an_answer_that_breaks_a_rule_waits_to_be_kept():
    host = recording(crowns(""))
    before = host.saved()
    host.send("cards", cards=["4", "5", "6", "8", "9"])
    (block,) = host.blocks("fault")
    assert (host.topic, host.saved()) == ("keep-or-correct", before)
    assert {"kind": "player", "value": "Ann"} in block["fault"]["parts"]["message"]
    host.send("choose", choice="keep")
    assert [error.code for error in report_of(host.saved()).errors] == [block["fault"]["code"]]


def test_undo_takes_the_last_answer_out_of_the_log():
    host = recording(shanghai(""))
    before = host.saved()
    host.send("score", points=35)
    assert host.saved() != before
    host.send("undo")
    assert host.saved() == before


def test_a_change_from_outside_is_read_in():
    host = recording(crowns(""))
    changed = crowns("Ann shows K 4 9")
    host.send("reload", text=changed)
    assert (host.saved(), host.screen["question"]["player"]) == (changed, "Ben")


def test_the_sheet_says_that_a_kept_answer_is_an_error():
    host = recording(shanghai("scores: Ann 999, Ben 0, Cat 10"))
    host.send("say", text="sheet")
    assert "`upcard check` explains this game's error" in host.said()
