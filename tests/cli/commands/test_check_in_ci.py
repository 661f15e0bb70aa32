import json

import pytest

from tests import commands
from tests.commands import talking_to
from tests.conversion import converted, upcard
from tests.tables import crowns

WRONG_SCORE = crowns("Ann goes out\nBen shows K K 4\nscores: Ben 27")
TWO_FAULTS = crowns(
    "Ann draws, melds [5h 5c 9d], discards 4c\nBen draws, discards 4c, shows K K 4\nscores: Ben 27"
)


def check(text, *options):
    return upcard("check", "-", *options, stdin=text)


def report(text, *options):
    return json.loads(check(text, "--format", "jsonl", *options).out)


@pytest.mark.parametrize("format", ["text", "concise", "json", "jsonl", "github", "junit"])
def test_an_ignored_fault_is_listed_and_fails_nothing(format):
    status, out, _ = check(WRONG_SCORE, "--ignore", "wrong-score", "--format", format)
    assert (status, "the sheet says 27" in out, "ignored" in out) == (0, True, True)


@pytest.mark.parametrize(
    ("options", "status"),
    [
        (["--ignore", "wrong-score"], 1),
        (["--ignore", "wrong-score,invalid-meld"], 0),
        (["--ignore", "Wrong-Score", "--ignore", " invalid_meld,"], 0),
        (["--ignore", ""], 1),
    ],
)
def test_a_run_fails_unless_every_fault_is_ignored(options, status):
    assert check(TWO_FAULTS, *options).status == status


def test_ignoring_changes_neither_the_verdict_nor_the_scores():
    game = report(TWO_FAULTS, "--ignore", "wrong-score")
    assert [(each["code"], each.pop("ignored")) for each in game["diagnostics"]] == [
        ("invalid-meld", False),
        ("wrong-score", True),
    ]
    assert (game["verdict"], game["totals"]) == ("illegal", report(TWO_FAULTS)["totals"])


@pytest.mark.parametrize(("required", "words"), [("legal", "every card"), ("finished", "must be finished")])
def test_what_is_required_still_fails_a_game_whose_faults_are_ignored(required, words):
    status, out, _ = check(WRONG_SCORE, "--ignore", "wrong-score", "--require", required)
    assert (status, words in out) == (1, True)


def test_a_game_with_every_card_meets_require_legal_despite_an_ignored_fault():
    text = crowns("Ann is dealt 5h 5c 9d\nBen is dealt 7s 8s Kt\nupcard 6t\nAnn takes 6t, discards 9d")
    text += "Ben draws 4d, melds [7s 8s 4d], discards Kt\nAnn draws Qc, discards Qc\n"
    assert check(text, "--require", "legal").status == 1
    assert check(text, "--ignore", "invalid-meld", "--require", "legal").status == 0


def test_a_contradiction_in_a_note_can_be_ignored():
    note = "Five Crowns\nAnn 0, Ben 14+5 = 20\n"
    codes = [each["code"] for each in report(note)["diagnostics"] if each["severity"] == "error"]
    assert (codes, check(note, "--ignore", "contradiction").status) == (["contradiction"], 0)


def test_an_unreadable_game_fails_whatever_is_ignored():
    assert check(WRONG_SCORE + crowns("Ann juggles"), "--ignore", "wrong-score").status == 2


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("wrong-scor", "did you mean `wrong-score`?"),
        ("zzz", "the codes are"),
        ("syntax", "cannot be ignored"),
    ],
)
def test_a_code_that_cannot_be_ignored_is_refused(code, words):
    status, out, err = check(WRONG_SCORE, "--ignore", code)
    assert (status, out, words in err) == (2, "", True)


def test_workers_ignore_the_same_faults():
    options, games = ("--ignore", "wrong-score", "--format", "junit"), WRONG_SCORE * 20
    done = commands.upcard("check", "-", *options, "--jobs", 2, input=games)
    assert (done.returncode, done.stdout) == (0, check(games, *options).out)


def test_the_summary_says_which_faults_were_ignored():
    out = check(WRONG_SCORE + TWO_FAULTS, "--ignore", "wrong-score", "--format", "concise").out
    assert out.split("illegal\n")[-1].split() == ["2", "wrong-score", "(ignored)", "1", "invalid-meld"]


def test_a_report_carries_the_tags_of_its_game():
    text = WRONG_SCORE.replace("round 1", "seed: 42\nplace: home\nplace: the lake\nround 1")
    tags = {"seed": "42", "place": "home\nthe lake"}
    assert report(text)["tags"] == report(converted(text, "json"))["tags"] == tags
    assert "seed: 42" in check(text).out
    assert report(WRONG_SCORE)["tags"] == {}


@pytest.mark.parametrize("form", ["rummy", "json"])
def test_a_fault_has_the_number_of_its_event(form):
    text = TWO_FAULTS.replace("Ben draws", "# a comment is an event too\nBen draws")
    events = json.loads(converted(text, "jsonl"))["rounds"][0]["events"]
    numbers = [each["event"] for each in report(converted(text, form))["diagnostics"]]
    assert (numbers, [events[number - 1]["type"] for number in numbers]) == ([2, 8], ["meld", "scores"])


def test_a_fault_of_the_header_has_no_event():
    (fault,) = report(crowns("", players="Ann"))["diagnostics"]
    assert (fault["code"], fault["event"]) == ("player-count", None)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_game_of_json_lines_is_reported_before_the_next_comes(line_end):
    game = converted(WRONG_SCORE, "jsonl").strip()
    long_game = game.replace('"tags": []', f'"tags": {{"story": "{"x" * 9000}"}}')
    lines = [(long_game, "illegal"), (game, "illegal"), ("nonsense", "unreadable")]
    lines += [(game.replace(":", "=", 1), "unreadable"), (game, "illegal")]
    with talking_to("check", "-", "--format", "jsonl") as send:
        for line, verdict in lines:
            assert f'"verdict":"{verdict}"'.encode() in send((line + line_end).encode()), line
