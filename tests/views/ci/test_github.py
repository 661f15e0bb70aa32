from pathlib import Path

import pytest

from tests.conversion import json_game, upcard
from tests.tables import crowns

WRONG_SCORE = crowns("Ann goes out\nBen shows K K 4\nscores: Ben 27")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def annotations(text, *options, name="sunday.rummy"):
    Path(name).write_text(text, "utf-8")
    out = upcard("check", name, "--format", "github", *options).out
    return [line for line in out.splitlines() if "::" in line]


def test_a_fault_is_an_annotation_on_its_span():
    (line,) = annotations(WRONG_SCORE)
    assert line.startswith(
        "::error file=sunday.rummy,line=6,col=13,endColumn=14,title=upcard wrong-score::sunday.rummy:6:13: "
    )


def test_an_ignored_fault_is_a_notice_and_a_requirement_an_error():
    ignored, required = annotations(WRONG_SCORE, "--ignore", "wrong-score", "--require", "finished")
    assert ignored.startswith("::notice file=sunday.rummy,line=6,")
    assert required.startswith("::error file=sunday.rummy,line=1,title=upcard required::")


def test_a_sound_game_gets_only_the_summary():
    assert upcard("check", "-", "--format", "github", stdin=crowns("")) == (0, "1 game: 1 consistent\n", "")


def test_standard_input_is_no_file_to_annotate():
    out = upcard("check", "-", "--format", "github", stdin=WRONG_SCORE).out
    assert out.startswith("::error title=upcard wrong-score::<stdin>:6:13: ")


def test_users_text_can_start_no_command_and_set_no_key():
    draws = [{"type": "draw", "player": "Ann"}] * 2
    game = json_game(*draws, tags={"title": "100%0A\n::warning::a\r::warning::b\u2028::warning::c"})
    (line,) = annotations(game, name="a,line=9%.json")
    assert line.startswith("::error file=a%2Cline=9%25.json,line=1,")
    assert "title: 100%250A" in line
