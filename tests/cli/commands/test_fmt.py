import os
import stat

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
