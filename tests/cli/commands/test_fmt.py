import os
import shutil
import stat
import subprocess

import pytest

from notation import events as e
from notation.text import writer
from tests.conversion import EVERYTHING, json_game, upcard

TYPED = """\
Sunday at the lake
# kept above
Game: Five Crowns
players: Ann; Ben
rule Wild Limit: half

Round 1:
   ann drew 5♥ and discarded the king of stars.   # at last
scores: ben=3, ann=0
"""
WRITTEN = """\
# kept above
game: five-crowns
players: Ann, Ben
rule wild-limit: half
title: Sunday at the lake

round 1
Ann draws 5h, discards Kt  # at last
scores: Ann 0, Ben 3
"""


@pytest.fixture
def log(tmp_path):
    path = tmp_path / "sunday.rummy"
    path.write_bytes(TYPED.encode())
    return path


def test_a_log_is_rewritten_once(log):
    assert upcard("fmt", log.parent).status == 0
    assert log.read_bytes() == WRITTEN.encode()
    before = log.stat()
    assert upcard("fmt", log) == (0, "", "")
    assert (log.stat().st_ino, log.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_standard_input_goes_to_standard_output():
    assert upcard("fmt", "-", stdin=EVERYTHING).out == EVERYTHING


def test_fmt_gives_what_a_trip_through_json_gives():
    as_json = upcard("convert", "-", stdin=TYPED).out
    assert upcard("convert", "-", "--to", "rummy", stdin=as_json).out == WRITTEN


def test_a_rule_above_the_game_line_still_yields_to_a_later_one():
    out = upcard("fmt", "-", stdin="rule buys: 1\ngame: shanghai\nplayers: A, B, C\nrule buys: 2\n").out
    assert out == "game: shanghai\nrule buys: 1\nplayers: A, B, C\nrule buys: 2\n"


def test_check_and_diff_change_nothing(log):
    assert upcard("fmt", log, "--check")[:2] == (1, f"{log}: would be formatted\n")
    status, out, _ = upcard("fmt", log, "--diff")
    assert (status, log.read_bytes()) == (1, TYPED.encode())
    assert {"-Game: Five Crowns", "+game: five-crowns"} < set(out.splitlines())


def test_other_encodings_and_line_ends_become_utf8(log):
    log.write_bytes(WRITTEN.replace("\n", "\r\n").encode("utf-16"))
    assert "only the encoding or the line ends" in upcard("fmt", log, "--diff").out
    upcard("fmt", log)
    assert log.read_bytes() == WRITTEN.encode()


@pytest.mark.skipif(os.name != "posix", reason="modes and links are POSIX")
def test_permissions_and_links_are_kept(log):
    log.chmod(0o640)
    link = log.with_name("link.rummy")
    link.symlink_to(log)
    upcard("fmt", link)
    assert (link.is_symlink(), stat.S_IMODE(log.stat().st_mode)) == (True, 0o640)
    assert log.read_bytes() == WRITTEN.encode()


@pytest.mark.parametrize(
    "content",
    [
        (TYPED + "game: shanghai\nplayers: A, B, C\nround 1\nA dances\n").encode(),
        TYPED.replace("Five Crowns", "Bridge").encode(),
        TYPED.encode() + b"# \x81\n",
        json_game().encode(),
        b"\x00\x01\x02",
        b"",
    ],
    ids=["syntax", "unknown game", "unknown encoding", "json", "binary", "empty"],
)
def test_an_unreadable_file_is_left_and_the_next_is_formatted(log, content):
    bad = log.with_name("bad.rummy")
    bad.write_bytes(content)
    status, _, err = upcard("fmt", bad, log)
    assert (status, bad.read_bytes(), log.read_bytes()) == (2, content, WRITTEN.encode())
    assert err.startswith(str(bad))


def test_a_writer_that_changed_an_event_would_be_caught(log, monkeypatch):
    spell = writer.write_event
    monkeypatch.setattr(writer, "write_event", lambda x: "takes 5h" if isinstance(x, e.Draw) else spell(x))
    status, _, err = upcard("fmt", log)
    assert (status, log.read_bytes()) == (2, TYPED.encode())
    assert f"{log}:8:" in err


def test_a_missing_file_and_an_empty_folder_are_errors(tmp_path):
    assert "no .rummy files" in upcard("fmt", tmp_path).err
    assert upcard("fmt", tmp_path / "lost.rummy").status == 2


@pytest.mark.skipif(os.name != "posix", reason="links are POSIX")
def test_a_hard_link_is_formatted_with_its_file(log):
    os.link(log, link := log.with_name("link.txt"))
    upcard("fmt", log)
    assert (link.samefile(log), link.read_bytes()) == (True, WRITTEN.encode())


LONG = WRITTEN + "".join(
    f"\nround {n}\nscores: Ann 0, Ben 3\ntotals: Ann 0, Ben {3 * n}\n" for n in range(2, 12)
)


@pytest.mark.skipif(not shutil.which("patch"), reason="needs patch")
@pytest.mark.parametrize(
    "text",
    [
        TYPED,
        TYPED.rstrip(),
        WRITTEN.rstrip(),
        TYPED.replace("\n", "\r\n"),
        WRITTEN.replace("\n", "\r\n"),
        "\ufeff" + TYPED,
        "\n\n" + WRITTEN + "\n\n\n" + WRITTEN + "\n\n",
        LONG.replace("\nround 5", "round 5").replace("round 11", "Round 11"),
    ],
    ids=["typed", "unended", "only unended", "crlf", "only crlf", "mark", "blank lines", "far apart"],
)
def test_patch_makes_of_the_diff_what_fmt_would(tmp_path, monkeypatch, text):
    monkeypatch.chdir(tmp_path)
    log = tmp_path / "at the lake.rummy"
    log.write_bytes(text.encode())
    status, diff, _ = upcard("fmt", log.name, "--diff")
    subprocess.run(["patch", "-p0", "--batch", "--fuzz=0"], input=diff.encode(), check=True, timeout=300)
    assert (status, log.read_bytes().decode()) == (1, upcard("fmt", "-", stdin=text).out)


def test_a_diff_shows_only_the_lines_near_a_change():
    out = upcard("fmt", "-", "--diff", stdin=LONG.replace("round 7", "Round 7")).out.splitlines()
    assert (len(out), out[2], out[6:8]) == (11, "@@ -28,7 +28,7 @@", ["-Round 7", "+round 7"])


@pytest.mark.parametrize("text", ["game: shanghai\nplayers: A, B, C\nround 1\nA frobs\n", '{"game": 1}'])
def test_standard_input_is_named_as_check_names_it(text):
    status, _, errors = upcard("fmt", "-", stdin=text)
    assert status == 2
    assert all(line.startswith("<stdin>:") for line in errors.splitlines())
    assert errors
