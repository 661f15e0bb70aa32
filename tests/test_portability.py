"""The commands under a locale that is not UTF-8, and with worker processes that are not forked."""

import json
import os
import subprocess
import sys

import pytest

from tests.commands import ENVIRONMENT, upcard

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
GAME = """\
game: five-crowns
players: José, 小明
round 1
José is dealt 5♥ 5♣ 9♦
upcard 7♠
José draws 4♥, discards 9♦
小明 draws, discards 4♣
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "José.rummy").write_text(GAME, "utf-8")
    (tmp_path / "scores.rummy").write_text(
        GAME.partition("José is")[0] + "scores: José 0, 小明 20\n", "utf-8"
    )
    return tmp_path


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("check José.rummy --format json", '"file":"José.rummy"'),
        ("check . --format concise", "José.rummy:1"),
        ("convert José.rummy --to rummy", "小明 draws"),
        ("stats scores.rummy --format json --alias José=Zoë", r'"Zo\u00eb"'),
        ("best 5♥ 6♥ 7♥ --format json", '"penalty": 0'),
        ("odds José.rummy --player José", "José"),
        ("replay José.rummy --player 小明", "as 小明 saw it"),
    ],
)
def test_an_ascii_locale_changes_nothing(folder, call, words):
    done = upcard(*call.split(), cwd=folder, **ASCII)
    assert words in done.stdout


@pytest.mark.parametrize(
    "call", ["record new.rummy --game five-crowns --players", "play --file new.rummy --name"]
)
def test_names_are_saved_as_utf_8_in_an_ascii_locale(tmp_path, call):
    names = "Zoë, Ann" if "record" in call else "Zoë"
    upcard(*call.split(), names, cwd=tmp_path, **ASCII)
    assert "Zoë" in (tmp_path / "new.rummy").read_text("utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_text_is_reported(tmp_path):
    (tmp_path / os.fsdecode(b"caf\xe9.rummy")).write_text(GAME, "utf-8")
    (game,) = json.loads(upcard("check", ".", "--format", "json", cwd=tmp_path).stdout)["games"]
    assert (game["file"], game["verdict"]) == ("caf\ufffd.rummy", "consistent")


@pytest.mark.parametrize(
    "call",
    ["check tests/frozen/inputs --format jsonl", "simulate five-crowns --games 2 --seed 1 --rule deal=3"],
)
def test_spawned_workers_give_the_same_output(call, pytestconfig):
    program = "import multiprocessing as m, replay.cli.app as app; m.set_start_method('spawn'); app.main()"
    spawned = subprocess.run(
        [sys.executable, "-c", program, *call.split(), "--jobs", "2"],
        cwd=pytestconfig.rootpath,
        env=ENVIRONMENT,
        capture_output=True,
        encoding="utf-8",
    )
    alone = upcard(*call.split(), cwd=pytestconfig.rootpath)
    assert "five-crowns" in alone.stdout
    assert (spawned.returncode, spawned.stdout) == (alone.returncode, alone.stdout)
