import json

import pytest
from jsonschema import Draft202012Validator

from tests.conversion import EVERYTHING, json_game, upcard

HEADER = "game: shanghai\nplayers: Ann, Ben, Cat\n"
BROKEN = HEADER + "round 1\nAnn dances\n"


def to_log(text, *options):
    return upcard("convert", "-", "--to", "rummy", *options, stdin=text)


def test_the_suffix_of_the_output_chooses_the_form(tmp_path):
    assert upcard("convert", "-", "-o", tmp_path / "a.jsonl", stdin=EVERYTHING * 2) == (0, "", "")
    lines = (tmp_path / "a.jsonl").read_text(encoding="utf-8").splitlines()
    assert [json.loads(line)["version"] for line in lines] == [1, 1]


def test_an_unreadable_game_is_named_and_left_out():
    status, out, err = upcard("convert", "-", stdin=HEADER + BROKEN + HEADER)
    assert (status, [game["line"] for game in json.loads(out)["games"]]) == (2, [1, 7])
    assert err.startswith("<stdin>:6:")


def test_a_file_is_not_replaced_with_some_of_the_games(tmp_path):
    output = tmp_path / "all.json"
    output.write_text("precious")
    status, _, err = upcard("convert", "-", "-o", output, stdin=HEADER + BROKEN)
    assert (status, output.read_text(), list(tmp_path.iterdir())) == (2, "precious", [output])
    assert "was not written" in err


def test_an_input_is_not_overwritten(tmp_path):
    (tmp_path / "a.rummy").write_text(HEADER)
    status, _, err = upcard("convert", tmp_path, "--to", "json", "-o", tmp_path / "a.rummy")
    assert (status, (tmp_path / "a.rummy").read_text()) == (2, HEADER)
    assert "also being read" in err


def test_house_rules_of_the_command_are_added_last():
    out = to_log(HEADER + "rule buys: 1\n", "--rule", "Buys=5").out
    assert out == HEADER + "rule buys: 1\nrule buys: 5\n"


def test_a_score_sheet_becomes_a_log():
    status, out, _ = to_log("Round,Ann,Ben\n1,0,12\n2,7,0\n", "--game", "five-crowns", "--sheet", "scores")
    assert status == 0
    assert out.endswith("round 1\nscores: Ann 0, Ben 12\n\nround 2\nscores: Ann 7, Ben 0\n")


def test_free_text_cannot_add_lines_or_comments():
    note = {"type": "note", "text": "x\rAnn draws", "comment": "y\nround 2"}
    status, out, err = to_log(json_game(note, tags={"title": "Game #3\nrule buys: 9"}))
    assert out == HEADER + "title: Game ＃3 rule buys: 9\n\nround 1\nnote: x Ann draws  #y round 2\n"
    assert (status, err.count("warning[unwritable]")) == (0, 2)


@pytest.mark.parametrize("key", ["rule buys", "game", "players", "cut", "round", "a: b", ""])
def test_a_tag_that_would_read_as_something_else_is_refused(key):
    status, out, err = to_log(json_game(tags={key: "2"}))
    assert (status, out) == (2, "")
    assert "error[unwritable]" in err


def test_names_that_would_read_as_something_else_are_refused():
    game = json_game({"type": "draw", "player": "Ann", "cards": ["5h"]}, players=["Ann", "Ann draws", "Cat"])
    status, out, err = to_log(game)
    assert (status, out) == (2, "")
    assert "game 1, round 1, event 1" in err


def test_json_lines_has_nothing_that_splits_a_line_or_steers_a_terminal():
    out = upcard("convert", "-", "--to", "jsonl", stdin=HEADER + "place: a\u2028b\x85c\x1b[2J\x9b\n").out
    assert out.isascii() and "\x1b" not in out
    assert json.loads(out)["tags"][0]["value"] == "a\u2028b\x85c\x1b[2J\x9b"


@pytest.mark.parametrize(
    ("subject", "command"),
    [
        ("log", ["convert", "-", "--to", "json"]),
        ("log", ["convert", "-", "--to", "jsonl"]),
        ("report", ["check", "-", "--format", "json"]),
        ("report", ["check", "-", "--format", "jsonl"]),
    ],
)
def test_the_output_fits_the_schema(subject, command):
    validator = Draft202012Validator(json.loads(upcard("schema", subject).out))
    validator.check_schema(validator.schema)
    validator.validate(json.loads(upcard(*command, stdin=EVERYTHING).out))
    assert not validator.is_valid({"version": 1, "games": [{"game": 3}]})
