"""The app's calls, without a browser."""

import json
import re
from base64 import b64encode
from random import Random

import pytest

from replay.referee.match.audit import judge
from replay.rules.presets import preset_names
from replay.sessions.draft import Draft
from replay.teaching.lessons.course import courses
from replay.web.engine.calls import answer

OF_THE_TERMINAL = re.compile(
    r"(?i)\b(?:typ(?:e|ing)|press|choice \d|round brackets)\b|`upcard|--[a-z]|Enter\b(?!ed)"
)


def call(function, **arguments):
    reply = json.loads(answer(function, json.dumps(arguments)))
    return reply.get("result", reply)


def words(message):
    return "".join(part["value"] for part in message)


def kept(*edits, game="five-crowns", players=("Ann", "Ben"), house=()):
    found = call("start", game=game, players=players, house=house)
    for edit in edits:
        edit = (
            dict(zip(("do", "round", "player", "to"), ("change", *edit), strict=True))
            if isinstance(edit, tuple)
            else edit
        )
        found = call("apply", log=found["log"], edit=edit)
    return found


def standings(found):
    return [(each["name"], each["place"], each["total"]) for each in found["pad"]["standings"]]


def test_a_round_that_is_half_entered_leaves_the_other_totals_as_they_were():
    found = kept(
        (1, "Ann", 20), (1, "Ben", []), {"do": "join", "player": "Cat", "start": "highest"}, (2, "Ben", 9)
    )
    assert (standings(found), found["pad"]["current"]) == ([("Ben", 1, 9), ("Ann", 2, 20), ("Cat", 2, 20)], 2)


def test_a_bonus_goes_to_whoever_went_out_first():
    edits, house = [(1, "Ann", []), (1, "Ben", [])], [("out-bonus", "5")]
    assert kept(*edits, house=house)["pad"]["out_first"] == ["Ann", "Ben"]
    found = kept(*edits, {"do": "went-out-first", "player": "Ben"}, house=house)
    assert (standings(found), found["queries"]) == ([("Ben", 1, -5), ("Ann", 2, 0)], [])


def test_the_deal_passes_over_a_player_who_has_left():
    edits = {"do": "deals", "player": "Cat"}, {"do": "leaves", "player": "Ann"}
    rounds = kept(*edits, players=("Ann", "Ben", "Cat"))["pad"]["rounds"]
    assert [each["dealer"] for each in rounds[:3]] == ["Cat", "Ben", "Cat"]


@pytest.mark.parametrize(
    ("edit", "refusal"),
    [
        ((3, "Ann", 5), "Round 3 is not written yet"),
        ((1, "Dev", 5), "is not a player"),
        ((1, "Ann", 10**9), "That cannot be used"),
        ({"do": "join", "player": "ann", "start": 0}, "Ann is playing already"),
        ({"do": "buys", "round": 2, "player": "Ann", "count": 1}, "Round 2 is not being played"),
        ({"do": "house", "house": [["ace", "wrap"]]}, "no meaning in Five Crowns"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(edit, refusal):
    assert refusal in kept(edit)["refusal"]


@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_tapped_the_pad_agrees_with_a_fresh_check_of_its_log(seed):
    random = Random(seed)
    found = kept(game=random.choice(preset_names()), players=("Ann", "Ben", "Cat"))
    for _ in range(60):
        pad = found["pad"]
        player, now = random.choice(pad["players"]), pad["current"] or 1
        to = random.choice([0, 5, 20, 35, [], random.choices(pad["ranks"], k=3)])
        others = [
            {
                "do": random.choice(["deals", "sits-out", "leaves", "went-out-first", "wins-tiebreak"]),
                "player": player,
            },
            {"do": "join", "player": random.choice(["Dev", player]), "start": "average"},
            {"do": "reseat", "players": random.sample(pad["players"], len(pad["players"]))},
            {"do": "buys", "round": now, "player": player, "count": 2},
            {"do": "house", "house": random.choice([[], [["out-bonus", "5"]]])},
            {"do": "change", "round": random.randint(1, now), "player": player, "to": to},
        ]
        edit = (
            random.choice(others)
            if random.random() < 0.3
            else {"do": "change", "round": now, "player": player, "to": to}
        )
        found = (lambda after, before: before if "refusal" in after else after)(
            call("apply", log=found["log"], edit=edit), found
        )
        draft = Draft.of("game", found["log"])
        assert draft.report.model_dump() == judge(draft.read()).model_dump()


@pytest.mark.parametrize("game", preset_names())
def test_each_question_has_one_usual_answer_and_remembers_any_other(game):
    questions = call("house_rules", table={"game": game})["questions"]
    assert len(questions) > 10
    for at, question in enumerate(questions):
        assert sum(each["is_usual"] for each in question["answers"]) == 1
        for given in question["answers"]:
            after = call("house_rules", table={"game": game, "house": given["house"]})
            (again,) = [each for each in after["questions"] if each["ask"] == questions[at]["ask"]]
            assert [each["label"] for each in again["answers"] if each["is_chosen"]] == [given["label"]]
            assert bool(after["in_words"]) != given["is_usual"]


def spoken_in(value):
    """All the words of a screen's blocks and choices."""
    if isinstance(value, dict):
        return [value["value"]] if value.get("kind") == "text" else spoken_in([*value.values()])
    return [text for each in value for text in spoken_in(each)] if isinstance(value, list) else []


@pytest.mark.parametrize("game", courses())
def test_a_whole_course_and_its_drills_never_speak_of_a_keyboard(game):
    turn, said = call("drive", kind="learn", saved=json.dumps({"game": game}), command=None), []
    for tries in range(2000):
        said += spoken_in(turn["screen"])
        if not (question := turn["screen"]["question"]):
            break
        choices = question["choices"]
        choice = choices and choices[-1 if question["topic"] == "menu" else tries % len(choices)]["id"]
        turn = call(
            "drive",
            kind="learn",
            saved=turn["saved"],
            command={"do": "choose", "choice": choice} if choice else {"do": "next"},
        )
    assert "questions right." in said[-1]
    assert list(filter(OF_THE_TERMINAL.search, said)) == []


@pytest.mark.parametrize("game", courses())
def test_a_game_against_the_bots_and_its_replay_never_speak_of_a_keyboard(game):
    saved, said, topics = call("deal", game=game, name="Me", players=3, house=[], is_easy=True), [], set()
    turn = call("drive", kind="play", saved=saved, command=None)
    for _ in range(80):
        question = turn["screen"]["question"] or {"choices": [], "topic": "bot"}
        commands = [{"do": "say", "text": "hint"}, {"do": "choose", "choice": str(len(question["choices"]))}]
        for command in (
            [*commands, commands[1]][: 2 + (question["topic"] == "play")]
            if question["choices"]
            else [{"do": "next"}]
        ):
            if command["do"] == "next" or turn["screen"]["question"] == question:
                turn = call("drive", kind="play", saved=turn["saved"], command=command)
                said += spoken_in(turn["screen"]["messages"])
        topics.add(question["topic"])
    log, saved = turn["saved"], ""
    for choice in "start", "next-fault", "end", "next":
        turn = call("drive", kind="replay", saved=saved, log=log, command={"do": "choose", "choice": choice})
        saved, said = turn["saved"], said + spoken_in(turn["screen"]["messages"])
    assert {"bot", "draw", "play"} <= topics
    assert list(filter(OF_THE_TERMINAL.search, said)) == []


def test_a_log_comes_into_the_book_as_it_was_written_and_a_note_as_a_log():
    log = "# hi\ngame: five-crowns\nplayers: Ann, Ben\nround 1\nAnn went out\nscores: Ben 20  # ouch\n"
    first, second = call(
        "logs_in", record={"name": "a.txt", "text": f"{log}\ngame: chess\nplayers: Ann, Ben\n"}
    )["logs"]
    assert call("bring_in", log=first)["kept"]["log"] == log
    assert "not a game that upcard knows" in call("bring_in", log=second)["refusal"]
    (log,) = call(
        "logs_in", record={"name": "a.txt", "text": "Five Crowns\n3s: Ann 0, Ben 20\n4s: Ann 9, Ben 0"}
    )["logs"]
    assert standings(call("bring_in", log=log)["kept"]) == [("Ann", 1, 9), ("Ben", 2, 20)]


@pytest.mark.parametrize(
    "data", [b"", b"\x00\x01\x02", b"milk, eggs", b"[]", b'{"version": 1}', b"PK\x03\x04"]
)
def test_a_file_without_a_game_is_refused(data):
    found = call("logs_in", record={"name": "a", "data": b64encode(data).decode()})
    assert (found["logs"], len(found["refused"])) == ([], 1)


def test_a_tiebreak_ends_the_game():
    rounds = (1, "Ann", 20), (1, "Ben", 0), (2, "Ann", 0), (2, "Ben", 20)
    assert kept(*rounds, house=[("deal", "3 4")])["pad"]["tied"] == ["Ann", "Ben"]
    found = kept(*rounds, {"do": "wins-tiebreak", "player": "Ben"}, house=[("deal", "3 4")])
    assert (found["pad"]["current"], standings(found)) == (None, [("Ben", 1, 20), ("Ann", 2, 20)])
    assert words(found["pad"]["result"]).startswith("Ben wins the tiebreak")


def test_with_a_bonus_a_keyed_zero_is_going_out():
    found = kept((1, "Ann", 0), (1, "Ben", 20), house=[("out-bonus", "5")])
    assert (standings(found), found["queries"]) == ([("Ann", 1, -5), ("Ben", 2, 20)], [])


def test_new_seats_leave_the_deal_where_it_is():
    first = {"do": "deals", "player": "Ann"}, (1, "Ann", 0), (1, "Ben", 20), (1, "Cat", 20)
    found = kept(*first, {"do": "reseat", "players": ["Ann", "Cat", "Ben"]}, players=("Ann", "Ben", "Cat"))
    assert ([each["dealer"] for each in found["pad"]["rounds"][1:4]], found["queries"]) == (
        ["Ben", "Ann", "Cat"],
        [],
    )


def test_nobody_leads_while_a_round_is_half_entered():
    assert [each["leads"] for each in kept((1, "Ann", 20))["pad"]["standings"]] == [False, False]
    assert "finish the round first" in kept((1, "Ann", 20), {"do": "leaves", "player": "Ann"})["refusal"]


def test_contracts_are_labelled_in_words():
    rounds = kept(game="shanghai", players=("Ann", "Ben", "Cat"))["pad"]["rounds"]
    assert [rounds[n]["short_label"] for n in (0, 1, 5)] == ["2 sets", "set + run", "2 sets + run of 5"]


def test_a_query_says_that_it_goes_by_the_count_of_buys():
    buy = {"do": "buys", "round": 1, "player": "Ben", "count": 1}
    table = {"game": "shanghai", "players": ("Ann", "Ben", "Cat"), "house": [("contracts", "R4 R4 R4")]}
    (query,) = kept(buy, (1, "Ben", 45), **table)["queries"]
    assert words(query["why"]).endswith("That goes by 1 buy, so check that every buy is counted.")
    assert kept((1, "Ben", 45), **table)["queries"] == []
