import json
import os
import signal
import subprocess

import pytest

from tests.commands import UPCARD, upcard
from tests.tables import CASES, crowns, shanghai

GOOD = crowns("scores: Ann 0, Ben 20")
OWN_DISCARDS = shanghai("".join(f"{name} draws, discards\n{name} buys\n" for name in ("Ann", "Ben", "Cat")))


def games(done):
    return json.loads(done.stdout)["games"]


def test_the_json_report_has_its_fixed_keys():
    done = upcard(
        "check", "-", "--format", "json", input=crowns("Ann goes out\nBen shows K K 4\nscores: Ben 27")
    )
    (game,) = games(done)
    assert (done.returncode, json.loads(done.stdout)["version"]) == (1, 1)
    assert game.items() >= {
        "file": "<stdin>", "line": 1, "game": "five-crowns", "players": ["Ann", "Ben"], "verdict": "illegal",
        "finished": False, "totals": {"Ann": 0, "Ben": 30}, "winners": [],
    }.items()  # fmt: skip
    assert game["rounds"][0].items() >= {
        "round": 1, "out": "Ann", "scores": {"Ann": 0, "Ben": 30}, "recorded": {"Ann": None, "Ben": 27},
    }.items()  # fmt: skip
    assert game["diagnostics"][0].items() >= {
        "code": "wrong-score", "severity": "error", "line": 6, "column": 13, "end_column": 15, "round": 1,
        "player": "Ben", "related": [],
    }.items()  # fmt: skip


def test_jsonl_is_the_same_games_one_a_line():
    path = CASES / "edges"
    lines = upcard("check", path, "--format", "jsonl").stdout.splitlines()
    assert [json.loads(line) for line in lines] == games(upcard("check", path, "--format", "json"))
    assert len(lines) == 54


def test_concise_is_a_line_for_each_fault_and_game():
    done = upcard("check", "-", "--format", "concise", input=crowns("scores: Ann 0, Ben 2"))
    assert done.stdout.splitlines() == [
        "<stdin>:4:20: error[impossible-score]: no hand can cost Ben 2 in round 1",
        "<stdin>:1 (five-crowns, round 1): illegal; Ann 0, Ben 2",
    ]


def test_bad_files_get_a_line_each_and_the_others_are_still_checked(tmp_path):
    (tmp_path / "empty.rummy").touch()
    (tmp_path / "binary.rummy").write_bytes(bytes(range(256)))
    (tmp_path / "good.rummy").write_text(GOOD)
    (tmp_path / "folder").mkdir()
    names = "empty.rummy", "binary.rummy", "missing.rummy", "folder", "sample:none", "good.rummy"
    done = upcard("check", *names, cwd=tmp_path)
    lines = done.stdout.splitlines()
    codes = "missing-header", "not-text", "cannot-open", "cannot-open", "cannot-open"
    assert [line.split(": ")[:2] for line in lines[:5]] == [
        [f"error[{c}]", n] for c, n in zip(codes, names, strict=False)
    ]
    assert "good.rummy:1 (five-crowns, round 1): consistent" in lines[5]
    assert ("6 games: 1 consistent, 5 unreadable" in lines, done.returncode) == (True, 2)


def test_house_rules_on_the_command_line_win_over_those_of_the_log(tmp_path):
    (tmp_path / "ours.txt").write_text("# our table\r\nRule buy-own-discard: yes\r\n", encoding="utf-16")
    assert upcard("check", "-", input=OWN_DISCARDS).returncode == 1
    assert upcard("check", "-", "--rules", tmp_path / "ours.txt", input=OWN_DISCARDS).returncode == 0
    strict = "--rules", tmp_path / "ours.txt", "--rule", "buy-own-discard=no"
    assert upcard("check", "-", *strict, input=OWN_DISCARDS).returncode == 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--rule", "byes=2"], "did you mean `buys`?"),
        (["--rule", "buys"], "NAME=VALUE"),
        (["--rule", "buys=plenty"], "`plenty` is not"),
        (["--rule", "buys=2"], "no meaning in Five Crowns"),
        (["--rules", "missing.txt"], "missing.txt: no such file"),
        (["--rules", "sample:mistakes"], "sample:mistakes:2: `game: five-crowns` is not a line such as"),
        (["--require", "perfect"], "not `perfect`"),
        (["--game", "chess"], "`chess` is not a game"),
    ],
)
def test_a_wrong_call_says_why(arguments, words):
    done = upcard("check", "-", *arguments, input=GOOD)
    assert (done.returncode, words in " ".join((done.stdout + done.stderr).split())) == (2, True)


def test_one_cure_for_many_faults_is_named_once_at_the_end():
    last = " ".join(upcard("check", "-", input=OWN_DISCARDS).stdout.split("hint")[1].split())
    assert last.startswith("3 of the 3 errors would go with `rule buy-own-discard: yes`")


def test_require_fails_a_game_with_gaps_and_says_what_is_missing():
    assert upcard("check", "sample:five-crowns", "--require", "legal,finished").returncode == 0
    done = upcard("check", "-", "--require", "legal,finished", "--format", "json", input=GOOD)
    assert (done.returncode, games(done)[0]["verdict"]) == (1, "consistent")
    assert games(done)[0]["unmet"] == [
        "every card must be recorded, but in round 1 only scores are recorded",
        "the game must be finished, but rounds 2-11 of 11 are missing",
    ]


@pytest.mark.parametrize("command", [["check"], ["check", "--format", "concise"], ["score"]])
def test_control_characters_never_reach_the_terminal(command):
    name = "A\x1b[2J\x07\x9b\u202en".replace("[", "c")
    done = upcard(*command, "-", input=crowns(f"scores: {name} 2, Ben 0  # \x1b]0;x", players=f"{name}, Ben"))
    assert done.returncode == 1
    assert not set(done.stdout + done.stderr) & set("\x1b\x07\x9b\u202e")


def test_colour_follows_no_color():
    assert "\x1b[" in upcard("check", "sample:mistakes", FORCE_COLOR="1").stdout
    assert "\x1b[" not in upcard("check", "sample:mistakes", FORCE_COLOR="1", NO_COLOR="1").stdout


def test_a_locale_without_utf_8_changes_nothing():
    path = CASES / "typed" / "names.rummy"
    plain = upcard("check", path, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert (plain.returncode, plain.stdout) == (0, upcard("check", path).stdout)


def test_marks_stand_under_wide_characters():
    done = upcard("check", "-", input=crowns("小明 draws 2h", players="小明, Ben"))
    assert "4 | 小明 draws 2h\n  |            ^^" in done.stdout


@pytest.mark.parametrize("format", ["text", "json"])
def test_more_jobs_give_the_same_output(format):
    one, two = (upcard("check", CASES, "missing", "--format", format, "--jobs", jobs) for jobs in (1, 2))
    assert (one.returncode, one.stdout) == (two.returncode, two.stdout)


def long_run(*arguments):
    return subprocess.Popen(
        [UPCARD, "check", *[str(CASES / "legal")] * 200, *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_closed_pipe_gets_one_line(jobs):
    with long_run("--jobs", jobs) as run:
        run.stdout.readline()
        run.stdout.close()
        assert (run.stderr.read().splitlines(), run.wait(60)) == ([b"upcard: the output was closed early"], 2)


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
def test_ctrl_c_stops_the_workers():
    with long_run("--jobs", "2") as run:
        run.stdout.readline()
        os.killpg(run.pid, signal.SIGINT)
        _, errors = run.communicate(timeout=60)  # it returns only when no worker holds the pipes open
    assert (run.returncode, errors.strip()) == (130, b"")


def test_the_version_flag_prints_the_version():
    assert upcard("--version").stdout == "upcard 0.1.0\n"
