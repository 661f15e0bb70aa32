import re

import pytest

from replay.sessions.play.session import PlaySession
from replay.sessions.play.setup import PlayOptions
from tests.hosts import JsonHost
from tests.tables import report_of


def playing(text="", **options):
    return JsonHost(PlaySession("game.rummy", text, PlayOptions(name="Ann", **options)))


def take_the_hint(host):
    host.send("say", text="hint")
    choice = re.search(r"\(choice (\d+)\)", host.said("hint"))
    if choice:
        host.send("choose", choice=choice[1])
    else:
        host.send("say", text=re.search("`(.*?)`", host.said("hint"))[1])
    if host.said("caution"):
        host.send("choose", choice=choice[1])


def until_asked(host):
    while host.screen["status"] == "runs":
        host.send("next")


@pytest.mark.parametrize(
    ("game", "house", "rounds"), [("five-crowns", (), 11), ("shanghai", (("contracts", "S3 S3, S3 R4"),), 2)]
)
def test_a_whole_game_is_played_through_json_commands(game, house, rounds):
    host = playing(game=game, players=3, seed=1, house=house)
    for _ in range(5000):
        if host.topic == "review":
            break
        if host.topic in (None, "next-round"):
            host.send("next")
        else:
            take_the_hint(host)
    report = report_of(host.saved())
    assert (report.verdict, report.finished, len(report.rounds)) == ("legal", True, rounds)
    assert host.blocks("sheet")
    assert host.send("quit")["status"] == "over"


def test_next_makes_one_move_of_a_bot():
    host = playing(game="five-crowns", players=3, seed=1)
    assert (host.screen["status"], host.screen["question"]) == ("runs", None)
    host.send("next")
    assert len(host.blocks("narration")) == 1
    assert host.saved().splitlines()[-1] == "Eve takes 3c"


def test_no_screen_holds_a_card_that_a_bot_was_dealt():
    host = playing(game="shanghai", players=3, seed=2)
    assert host.screen["table"]["seats"][0]["name"] == "Ann"
    for seat in host.screen["table"]["seats"][1:]:
        assert [card["card"] for card in seat["hand"]] == ["?"] * 11


def test_a_picked_card_is_discarded_and_an_illegal_one_is_refused():
    host = playing(game="five-crowns", players=3, seed=1)
    until_asked(host)
    before = host.saved()
    host.send("cards", cards=["Kd"])
    assert ("without drawing" in host.said("refusal"), host.saved()) == (True, before)
    host.send("choose", choice=host.choices["Draw a card from the stock"])
    host.send("cards", cards=["Kd"])
    assert "Ann draws Qh, discards Kd" in host.saved()


def test_a_new_session_goes_on_from_what_the_last_one_saved():
    host = playing(game="shanghai", players=3, seed=2)
    until_asked(host)
    again = playing(host.saved())
    assert (again.screen["table"], again.screen["question"]) == (
        host.screen["table"],
        host.screen["question"],
    )
