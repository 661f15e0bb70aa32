import json

import pytest

from tests.commands import upcard


def test_the_json_has_the_meld_and_the_cost():
    done = upcard(
        "ask", "7h", "8h", "JK", "--game", "three-thirteen", "--rule", "jokers=2", "--format", "json"
    )
    answer = json.loads(done.stdout)
    assert (done.returncode, answer["meld"], answer["round"]) == (0, "run", 1)
    assert json.loads(upcard("ask", "K", "4", "JK", "--format", "json").stdout)["cost"] == 67


def test_a_no_is_an_answer_with_its_rule_and_its_cure():
    done = upcard("ask", "JK JK 7h", "--game", "shanghai", "--round", "1")
    assert done.returncode == 0
    for words in ("A meld?    No.", "Rule: When it is laid", "`--rule wild-limit=none`", "55 points"):
        assert words in done.stdout


def test_a_round_that_is_taken_for_granted_is_told_before_the_answer():
    assert upcard("ask", "7s", "8s", "4d").stdout.splitlines()[1].startswith("No round was given")


@pytest.mark.parametrize(
    "arguments", [["2h"], ["5h", "--round", "14"], ["\x1b[2J"], ["5h", "--players", "99"]]
)
def test_bad_input_gets_one_line(arguments):
    done = upcard("ask", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n"), "\x1b" in done.stderr) == (2, "", 1, False)
