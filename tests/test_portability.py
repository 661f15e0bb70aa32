"""The commands on other machines: other locales, workers that are not forked, and Windows, as a pretence."""

import ctypes
import io
import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from unittest.mock import Mock, patch

import pytest

from replay.cli.app import COMMANDS, main
from replay.cli.streams import prepare_streams
from replay.views.terminal.ink import Ink
from tests.commands import ENVIRONMENT, UPCARD, upcard
from tests.conversion import upcard as in_process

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


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_shows_no_type_of_python(command):
    status, out, _ = in_process(*command.split(), "--help")
    assert (status, re.findall(r"<(?:bool|str|int|list|path)\b.*", out, re.IGNORECASE)) == (0, [])


UNSAFE = "A\x7f\x9b\u202e\u2066\u200fn"


@pytest.mark.parametrize(
    "call",
    ["check --format json", "check --format jsonl", "score --format json", "stats --format json", "convert"],
)
def test_json_escapes_what_a_terminal_would_obey(call):
    scores = "".join(f"round {n}\nscores: {UNSAFE} 0, Ben 5\n" for n in range(1, 12))
    out = in_process(*call.split(), "-", stdin=f"game: five-crowns\nplayers: {UNSAFE}, Ben\n{scores}").out
    assert not set(UNSAFE[1:-1]) & set(out)
    assert json.dumps(UNSAFE) in json.dumps(json.loads(out))


class Console(io.TextIOWrapper):
    def __init__(self):
        super().__init__(io.BytesIO(), "utf-8")

    def isatty(self):
        return True

    def fileno(self):
        return 1


@pytest.mark.parametrize("can_obey", [True, False])
def test_the_classic_console_is_asked_to_obey_colour_or_gets_none(monkeypatch, can_obey):
    kernel = Mock(**{"GetConsoleMode.return_value": 1, "SetConsoleMode.return_value": can_obey})
    monkeypatch.setattr(ctypes, "windll", Mock(kernel32=kernel), raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", Mock(get_osfhandle=int))
    with (
        patch.dict(os.environ, TERM="", NO_COLOR=""),
        patch.multiple(sys, platform="win32", stdout=Console()),
    ):
        prepare_streams()
        has_colour = Ink.of(sys.stdout).colour
    assert (kernel.SetConsoleMode.call_args.args[1], has_colour) == (4, can_obey)


def redirected_on_windows(*arguments):
    """Python opens a redirected standard output there in the ANSI code page, with CRLF."""
    output = io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\r\n")
    with patch.multiple(sys, argv=["upcard", *map(str, arguments)], stdout=output), suppress(SystemExit):
        main()
    return output.buffer.getvalue()


@pytest.mark.parametrize("call", ["simulate --seed 1 --rule deal=3", "convert José.rummy --to rummy"])
def test_a_log_that_is_redirected_on_windows_passes_fmt_check(folder, monkeypatch, call):
    monkeypatch.chdir(folder)
    (folder / "saved.rummy").write_bytes(redirected_on_windows(*call.split()))
    assert in_process("fmt", "--check", "saved.rummy") == (0, "", "")


@pytest.fixture
def windows_arguments(tmp_path, monkeypatch):
    """There the shell expands nothing, so Typer does. It tells by `os.name`."""
    monkeypatch.setattr("typer.core.os", Mock(wraps=os, environ=os.environ))
    monkeypatch.setattr("typer.core.os.name", "nt")
    monkeypatch.chdir(tmp_path)
    for name in "June.rummy", "July.rummy", "9x":
        (tmp_path / name).write_text(GAME, "utf-8")


@pytest.mark.parametrize("command", ["best", "ask"])
def test_a_star_is_a_suit_on_windows(windows_arguments, command):
    stars, letters = (in_process(command, *cards.split()) for cards in ("J* Q* K*", "Jt Qt Kt"))
    assert (stars.status, stars.out) == (0, letters.out)


def test_a_star_in_a_path_is_still_expanded_on_windows(windows_arguments):
    assert "2 games: 2 consistent" in in_process("check", "J*").out


@pytest.mark.parametrize("call", ["score scores.rummy --format csv", "convert scores.rummy --to csv"])
def test_a_csv_with_accents_is_marked_for_excel_only_where_it_is_saved(folder, call):
    with (folder / "saved.csv").open("wb") as file:
        subprocess.run([UPCARD, *call.split()], cwd=folder, stdout=file, check=True, timeout=300)
    piped = upcard(*call.split(), cwd=folder).stdout.removeprefix("\ufeff" * (os.name == "nt"))
    assert "José" in piped
    assert (folder / "saved.csv").read_text("utf-8") == "\ufeff" + piped
