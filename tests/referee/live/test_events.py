"""JSON events that come one at a time mean what they would in a file."""

import json
from itertools import groupby

import pytest

from replay.api import IllegalMoveError, Referee, check, parse
from tests.engines import as_json, bot_game, events_of, outcome
from tests.tables import crowns, shanghai

HAND = "Ann is dealt 7s 7h 7d 4c 4d 4h"


def referee_for(text, **more):
    game = as_json(text)
    rules = {rule["name"]: rule["value"] for rule in game["rules"]}
    return Referee(game["game"], game["players"], rules, game["rounds"][0]["round"], **more)


def fed(text, **more):
    referee = referee_for(text, **more)
    for event in events_of(text):
        referee.apply(event)
    return referee


def result(report):
    return outcome(report.model_dump(mode="json"))


@pytest.mark.parametrize(
    "text",
    [
        crowns("Ann draws, melds [5h 5c 5d], discards 9d, goes out\nBen draws, discards 4c"),
        crowns("Ann draws, melds [5h 5c 5d], goes out, discards 9d\nBen draws, discards 4c"),
        crowns("Ann draws, goes out, melds [5h 5c 5d], discards 9d\nBen draws, discards 4c"),
        crowns("Ann draws, goes out, discards 9d\nBen draws, discards 4c"),
        crowns("Ann draws, discards 9d, goes out, shows nothing\nBen draws, discards 4c"),
        crowns("Ann draws, goes out\nBen draws, goes out, melds [6h 6c 6d], discards 4c"),
        crowns(f"{HAND}\nAnn draws Kt, goes out, melds [7s 7h 7d], melds [4c 4d 4h], discards Kt", round=4),
        shanghai("Ann draws, goes down, melds [7s 7h 7d] [4c 4d 4h], discards 9s\nAnn holds 2 2 3 3 5"),
        shanghai("Ann draws, goes down, melds [7s 7h 7d], melds [4c 4d 4h], discards 9s"),
        shanghai("Ann draws, melds [7s 7h 7d] [4c 4d 4h], goes down, discards 9s"),
        shanghai("Ann draws, goes down, discards 9s\nBen draws, discards 2c"),
        shanghai("Ann draws, goes out, melds [7s 7h 7d] [4c 4d 4h], discards 9s", deal=6, going_out="either"),
        shanghai("Ann draws, goes out, discards 9s", deal=6, going_out="either"),
        shanghai(
            f"""
            {HAND} 7c
            Ann draws 9s, melds [7s 7h 7d] [4c 4d 4h], discards 9s
            Ben draws, discards 2c
            Cat draws, discards 3c
            Ann draws 4s, goes out, lays off 7c, lays off 4s
            """.replace("\n" + " " * 12, "\n"),
            deal=7,
        ),
        shanghai("Ann draws, discards 9s\nCat buys 9s, draws ?", decks=1, jokers=1, deal=17),
    ],
    ids=lambda text: text.partition("Ann draws")[2][:60],
)
def test_a_turn_in_any_order_ends_as_check_says(text):
    referee, report = fed(text), check(parse(text)[0])
    assert report.verdict == "consistent"
    assert result(referee.report()) == result(check(parse(referee.log())[0])) == result(report)


def with_claims_first(events):
    """As from an engine that announces going down and going out, and then lays its melds one by one."""
    is_down = set()
    for _, group in groupby(events, lambda event: event.pop("line")):
        turn = list(group)
        plays = [event for event in turn if event["type"] != "go-out"]
        claims = [event for event in turn if event["type"] == "go-out"]
        yield from plays[:1] + claims
        for event in plays[1:]:
            if event["type"] == "meld":
                if event["player"] not in is_down:
                    is_down.add(event["player"])
                    yield {"type": "go-down", "player": event["player"]}
                yield from (event | {"melds": [meld]} for meld in event["melds"])
            else:
                yield event


@pytest.mark.parametrize("preset", ["five-crowns", "shanghai", "shanghai-7", "contract-rummy"])
def test_a_bot_game_is_the_same_with_its_claims_first(preset):
    text = bot_game(preset, seed=1, rounds=3)
    game, referee = as_json(text), referee_for(text)
    for round_ in game["rounds"]:
        events = with_claims_first(round_["events"])
        round_["events"] = [e for e in events if e["type"] != "go-down" or preset != "five-crowns"]
        for move in {"round": round_["round"]}, *round_["events"]:
            referee.apply(move)
    assert "go-out" in json.dumps(game)
    assert result(referee.report()) == result(check(parse(json.dumps(game))[0]))
    assert referee.report().verdict == "legal"


GO_OUT = {"type": "go-out", "player": "Ann"}


def discard(card):
    return {"type": "discard", "player": "Ann", "cards": [card]}


def codes(referee, move):
    return [fault.code for fault in referee.why_not(move)]


def test_a_claim_that_the_hand_cannot_make_true_is_refused_at_once():
    assert codes(fed(crowns("Ann is dealt 5h 5c 9d\nAnn draws Kd")), GO_OUT) == ["not-out"]
    down = f"{HAND} Kc Qd\nAnn draws 9s, melds [7s 7h 7d] [4c 4d 4h]"
    assert codes(fed(shanghai(down, deal=8)), GO_OUT) == ["not-out"]
    assert codes(fed(shanghai("Ann draws, discards 9s")), GO_OUT) == ["not-out"]


def test_a_claim_that_waits_must_be_made_true():
    text = shanghai(f"{HAND}\nAnn draws 9s, goes out, melds [7s 7h 7d]", deal=6, going_out="either")
    referee = fed(text)
    assert referee.legal_moves("Ann") == ["Ann melds [4c 4d 4h]"]
    assert codes(referee, {"type": "draw", "player": "Ben"})
    with pytest.raises(IllegalMoveError):
        referee.apply(discard("9s"))
    referee.apply("Ann melds [4c 4d 4h]")
    referee.apply(discard("9s"))
    assert referee.log().endswith("Ann discards 9s, goes out\n")


def test_melds_after_a_claim_are_still_judged():
    referee = fed(crowns("Ann is dealt 5h 5c 9d\nAnn draws 5d, goes out"))
    before = referee.log(), referee.table()
    assert codes(referee, {"type": "meld", "player": "Ann", "melds": [["5h", "5c", "9d"]]}) == [
        "invalid-meld"
    ]
    assert codes(referee, discard("5h")) == ["not-out"]
    assert (referee.log(), referee.table()) == before


def test_a_line_of_the_notation_is_judged_as_a_whole_line():
    referee = fed(crowns("Ann draws, melds [5h 5c 5d]"))
    assert (codes(referee, "Ann goes out"), codes(referee, GO_OUT)) == (["not-out"], [])


def test_after_an_ignored_fault_play_goes_on_as_check_would_have_it():
    text = shanghai("dealer Ann\nAnn draws, discards 9s\nCat draws, discards 4d\nCat draws, discards 2h")
    referee = referee_for(text, ignore=["out-of-turn"])
    for line in text.splitlines()[3:]:
        referee.apply(line)
    assert [(fault.code, fault.ignored) for fault in referee.report().errors] == [("out-of-turn", True)]

    text = f"{HAND}\nAnn draws 9s, melds [7s 7h 7d] [4c 4d 4h], discards 9s\nBen shows K K Q Q 2 3"
    referee = fed(shanghai(text, deal=6, going_out="keep-last"), ignore=["last-card"])
    assert (referee.table().out, referee.report().exit_status) == ("Ann", 0)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (
            crowns("Ann draws, goes out\nBen draws, discards\nBen draws, discards", "Ann, Ben, Cat"),
            "out-of-turn",
        ),
        (crowns("Ann draws, melds [2d 2c 3s], goes out\nBen draws", game="three-thirteen"), "not-out"),
    ],
)
def test_the_rest_of_a_turn_goes_with_its_ignored_fault(text, code):
    assert result(fed(text, ignore=[code]).report()) == result(check(parse(text)[0]))


def test_ignoring_one_fault_lets_no_other_through():
    referee = fed(
        crowns("Ben is dealt 7s 8s Kt\nAnn draws, discards\nAnn draws, discards"), ignore="out-of-turn"
    )
    assert "not-in-pack" in codes(referee, "Ben draws 2c")
    assert not referee.is_legal("Ben draws 2c")


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (b"Ann draws", "JSON has no `bytes`"),
        ({"type": "draw", "player": "Ann", "cards": {"5h"}}, "JSON has no `set`"),
        ({"type": "adjust", "player": "Ann", "points": float("nan")}, "no `NaN`"),
        ([{"type": "draw", "player": "Ann"}, {"type": "draw", "player": "Ben"}], "one player's"),
    ],
)
def test_what_is_no_event_is_refused(move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        Referee("five-crowns", ["Ann", "Ben"]).apply(move)
