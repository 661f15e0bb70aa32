"""Spoken answers, and those that change what `record` has written."""

import pytest

from replay.sessions.record.session import RecordSession
from tests.hosts import JsonHost
from tests.tables import crowns, report_of, shanghai

SO_FAR = """\
# Ben's birthday
game: five-crowns
players: Ann, Ben, Cat  # clockwise

round 1
Ann went out with three kings
ben shows K 4 5  # ouch
scores: Cat 30  # by Ben's count
totals: Ann 0, Ben 22, Cat 30

round 2
note: Ben spills his tea
scores: Ann 9, Ben 0, Cat 12
totals: Ann 9, Ben 22, Cat 42
"""


def recording(text, *answers):
    host = JsonHost(RecordSession("game.rummy", text))
    for answer in answers:
        host.send("say", text=answer)
    return host


def totals(host):
    report = report_of(host.saved())
    assert not report.errors
    return list(report.totals.values())


def comments(text):
    return [line.rpartition("#")[2] for line in text.splitlines() if "#" in line]


@pytest.mark.parametrize(
    ("answer", "points"),
    [("a king and a 5", 15), ("three 10s", 30), ("a k 5", 30), ("stuck with two aces", 30), ("10+10+5", 25)],
)
def test_a_hand_in_words_costs_what_it_says(answer, points):
    assert totals(recording(shanghai(""), answer))[0] == points


def test_the_echo_says_how_doubtful_words_were_read():
    assert "`a 5` is read as two cards" in recording(shanghai(""), "a 5").said("echo")


def test_spoken_melds_are_written_as_they_were_said():
    host = recording(
        shanghai(""), "Ann drew, put down two 9s, two 4s and two jokers, threw a 2", "drew, threw a 4"
    )
    assert host.saved().endswith("two 4s and two jokers, threw a 2\nBen draws, discards 4?\n")


@pytest.mark.parametrize(
    ("answer", "after"),
    [
        ("change round 1 Ben 24", [9, 24, 42]),
        ("change Cat's score in round 1 to two jacks and a 4", [9, 22, 38]),
        ("change round 1 Ben K 4 6", [9, 23, 42]),
        ("change Cat 13", [9, 22, 43]),
        ("change round 2: Ann 0, Ben 9", [0, 31, 42]),
    ],
)
def test_an_earlier_score_is_changed_with_the_totals_after_it(answer, after):
    host = recording(SO_FAR, answer)
    assert totals(host) == after
    assert comments(host.saved()) == comments(SO_FAR)
    host.send("undo")
    assert host.saved() == SO_FAR


def test_a_round_of_totals_alone_can_be_changed():
    text = crowns("totals: Ann 0, Ben 20\nround 2\ntotals: Ann 9, Ben 20")
    assert totals(recording(text, "change round 1 Ben 22")) == [9, 22]


def test_a_change_that_breaks_a_rule_waits_to_be_kept():
    host = recording(SO_FAR, "change round 1 Cat 1")
    assert (host.topic, host.saved()) == ("keep-or-correct", SO_FAR)


def test_a_rename_changes_only_the_name():
    host = recording(SO_FAR, "rename ben to Mary Jo")
    expected = (
        SO_FAR.replace("ben shows", "Mary Jo shows")
        .replace(", Ben ", ", Mary Jo ")
        .replace("Ben,", "Mary Jo,")
    )
    assert host.saved() == expected
    host.send("undo")
    assert host.saved() == SO_FAR


@pytest.mark.parametrize(
    "answer", ["seat Cat after Ann", "seat Ben between Cat and Ann", "seats: Ann, Cat, Ben"]
)
def test_a_player_takes_another_seat(answer):
    assert recording(SO_FAR, answer).saved() == SO_FAR.replace("Ann, Ben, Cat  #", "Ann, Cat, Ben  #")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("change round 7 Ben 12", "round 7 is not written yet"),
        ("change round 1 Zed 12", "say whose score"),
        ("change round 1 Ben", "the new score is missing"),
        ("change round 1 Ben lots", "is not a card"),
        ("rename Ben to Cat", "two players are called Cat"),
        ("rename Ben to A, B", "cannot be a name"),
        ("rename Zed to Ben", "OLD is Ann, Ben or Cat"),
        ("seats: Ann, Ben", "name each player once"),
        ("seat Ann after Ann", "name another player"),
    ],
)
def test_a_change_that_cannot_be_made_says_why(answer, cause):
    host = recording(SO_FAR, answer)
    assert cause in host.blocks("misread")[0]["message"]
    assert host.saved() == SO_FAR


def test_buys_are_counted_on_one_line_and_held_to_the_limit():
    host = recording(shanghai(""), "Cat buys", "Ben bought twice", "Cat bought it")
    assert host.saved().endswith("\nbuys: Ben 2, Cat 2\n")
    assert (host.topic, host.said("echo")) == ("hand", "Cat: 2 buys this round, 1 left")
    host.send("say", text="Ben bought 4")
    assert host.blocks("fault")[0]["fault"]["code"] == "buy-limit"


def test_a_buy_before_the_first_turn_is_a_move_after_all():
    assert recording(shanghai(""), "Cat buys", "Ann draws").saved().endswith("Cat buys\nAnn draws\n")


def test_each_heading_says_who_deals_and_who_starts():
    host = recording(crowns("", players="Ann, Ben, Cat"))
    assert host.said("heading").endswith("Ann deals, and Ben starts")
    assert "The dealer is a guess" in host.said("echo")
    host.send("say", text="Cat deals")
    assert "Cat deals, and Ann starts" in host.said("echo")
    host.send("say", text="Ann 0, Ben 20, Cat 20")
    assert host.said("heading").endswith("Ann deals, and Ben starts")
    assert recording(shanghai("")).said("heading").endswith("Ann deals and starts")


@pytest.mark.parametrize(
    ("answer", "total"), [("", 0), ("0", 0), ("h", 42), ("the lowest score", 9), ("25", 25)]
)
def test_a_newcomer_is_asked_what_they_start_with(answer, total):
    host = recording(SO_FAR, "Dev joins", "lots")
    assert (host.topic, host.saved()) == ("starting-total", SO_FAR)
    assert host.choices == {"0 points": "0", "the highest score, 42": "h"}
    host.send("say", text=answer)
    assert totals(host) == [9, 22, 42, total]


def test_each_change_is_a_command_too():
    host = recording(shanghai("scores: Ann 0, Ben 20, Cat 30"))
    host.send("change", round=1, player="Ben", to=25)
    host.send("change", round=1, player="Cat", to=["A", "JK"])
    host.send("rename", player="Ann", name="Annie")
    host.send("reseat", players=["Cat", "Ben", "Annie"])
    host.send("buys", player="Ben", count=2)
    assert report_of(host.saved()).totals == {"Cat": 40, "Ben": 25, "Annie": 0}
    assert host.saved().endswith("round 2\nbuys: Ben 2\n")
    host.send("rename", player="Zed", name="Zoe")
    assert "is not a player" in host.blocks("misread")[0]["message"]
