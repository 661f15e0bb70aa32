import json
import subprocess

from tests.commands import UPCARD, upcard


def test_json_for_one_hand():
    done = upcard("best", "--round", 3, "--format", "json", "6s 7s 8s", "9h", "9d", "Kd")
    expected = {"penalty": 18, "melds": [["6s", "7s", "8s"]], "left": ["9h", "9d"], "discard": "Kd"}
    assert json.loads(done.stdout) == expected


def test_json_for_a_contract_says_what_is_missing():
    done = upcard("best", "--game", "shanghai", "--round", 2, "--format", "json", "7s 7h 7d 4c 5c 6c")
    answer = json.loads(done.stdout)
    assert (answer["melds"], answer["missing"], answer["wanted"]) == ([], 1, ["3c", "7c", "JK"])


def test_a_bad_line_is_reported_and_the_others_are_answered():
    done = upcard("best", "--round", 1, input="5h 6h 7h\r\n\n# a comment\n2h\n9♥ 9s Kd Qt")
    assert done.stdout == "0: melds [5h 6h 7h]\n30: melds nothing, discards Kd, keeps 9h 9s Qt\n"
    assert done.stderr == "upcard: <stdin>:4: 2h is not in the pack: Five Crowns has no 2s\n"
    assert done.returncode == 2


def test_best_without_a_hand_is_an_error():
    done = upcard("best")
    assert (done.returncode, "there is no hand" in done.stderr) == (2, True)


def test_hands_in_utf_16_are_read():
    done = subprocess.run([UPCARD, "best"], input="5♥ 6♥ 7♥\r\n".encode("utf-16"), capture_output=True)
    assert done.stdout.strip() == b"0: melds [5h 6h 7h]"


def test_a_program_gets_each_answer_before_it_sends_the_next_hand():
    with subprocess.Popen([UPCARD, "best"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as best:
        best.stdin.write("5h 6h 7h\n")
        best.stdin.flush()
        assert best.stdout.readline() == "0: melds [5h 6h 7h]\n"


def test_a_hand_that_any_card_would_help():
    assert (
        "14 cards short: any card would help"
        in upcard("best", "--game", "shanghai", "--round", "10", "2s").stdout
    )
