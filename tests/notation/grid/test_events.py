import codecs
import csv
import io
import json

import pytest

from tests.conversion import EVERYTHING, converted, json_game, upcard
from tests.tables import crowns, shanghai


def rows(text):
    return list(csv.DictReader(io.StringIO(converted(text, "csv"))))


def filled(row, *left_out):
    return {key: value for key, value in row.items() if value and key not in ("file", "game", *left_out)}


def test_each_event_of_the_json_form_is_a_row_with_its_number():
    rounds = json.loads(converted(EVERYTHING, "jsonl"))["rounds"]
    assert [(row["round"], row["event"], row["type"], row["line"]) for row in rows(EVERYTHING)] == [
        (str(round_["round"]), str(number), event["type"], str(event["line"]))
        for round_ in rounds
        for number, event in enumerate(round_["events"], 1)
    ]


def test_a_turn_has_its_cards_and_targets_in_columns():
    text = shanghai("Ann draws, melds [7s 7h JK], swaps 4d for JK on Ben's meld 2  # at last\nBen gets -10")
    assert [
        filled(row, "game_number", "round", "event", "line", "text", "comment") for row in rows(text)
    ] == [
        {"player": "Ann", "type": "draw", "cards": "?"},
        {"player": "Ann", "type": "meld", "cards": "[7s 7h JK]"},
        {"player": "Ann", "type": "swap", "cards": "4d", "wild": "JK", "on": "Ben", "meld": "2"},
        {"player": "Ben", "type": "adjust", "points": "-10"},
    ]
    assert [row["comment"] for row in rows(text)] == ["", "", "at last", ""]


def test_several_games_share_one_heading():
    assert [row["game_number"] for row in rows(crowns("Ann draws") * 2)] == ["1", "2"]


@pytest.mark.parametrize("start", ["=", "+", "-", "@"])
def test_text_like_a_formula_stays_text(start):
    name = f"{start}A1"
    events = [
        {"type": "lay-off", "player": name, "cards": ["5h"], "on": name, "comment": f" {name}"},
        {"type": "note", "text": f'{name}\n"{name}",{name}'},
        {"type": "scores", "points": {name: 0}},
    ]
    table = rows(json_game(*events, players=[name, "Ben", "Cat"]))
    assert [row["type"] for row in table] == ["lay-off", "note", "scores"]
    assert table[0]["player"] == f"'{name}"
    assert not [cell for row in table for cell in row.values() if cell.lstrip().startswith(start)]


@pytest.mark.parametrize(("name", "mark"), [("José", codecs.BOM_UTF8), ("Joe", b"")])
def test_a_file_with_accents_tells_excel_that_it_is_utf_8(tmp_path, name, mark):
    text = crowns("Ann draws") + crowns(f"{name} draws", players=f"{name}, Ben")
    assert upcard("convert", "-", "-o", tmp_path / "events.csv", stdin=text).status == 0
    written = (tmp_path / "events.csv").read_bytes()
    assert written.startswith(mark + b"file,")
    assert name.encode() in written


def test_a_table_of_events_is_not_taken_for_a_score_sheet():
    status, out, _ = upcard("check", "-", stdin=converted(EVERYTHING, "csv"))
    assert (status, "a table of events" in out) == (2, True)
