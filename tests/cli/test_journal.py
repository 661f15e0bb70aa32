import os

import pytest

from notation.diagnostics import UpcardError
from replay.cli.journal import Journal

OLD = ["# Søndag", "game: five-crowns", "players: José, Ben"]
ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.rummy"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_new_lines_follow_the_file_and_undoing_them_restores_its_bytes(path, encoding, line_end):
    def encoded(lines):
        return "".join(line + line_end for line in lines).encode(encoding)

    path.write_bytes(encoded(OLD))
    journal = Journal(str(path))
    assert list(journal.lines) == OLD
    journal.save([*OLD, "round 1", "José shows K"])
    assert path.read_bytes() == encoded([*OLD, "round 1", "José shows K"])
    journal.save(["# é", *OLD])
    assert path.read_bytes() == encoded(["# é", *OLD])
    journal.save(OLD)
    assert path.read_bytes() == encoded(OLD)


def test_bytes_that_cannot_be_decoded_survive_a_rewrite(path):
    path.write_bytes(b"# \x81\x8d\r\ngame: shanghai\n")
    journal = Journal(str(path))
    journal.save([journal.lines[0], "# 小明", journal.lines[1]])
    assert path.read_bytes() == b"# \x81\x8d\r\n# " + "小明".encode() + b"\r\ngame: shanghai\n"


def test_half_a_character_at_the_end_does_not_spoil_what_follows(path):
    path.write_bytes("game: shanghai\nplayers: Ann".encode("utf-16")[:-1])
    journal = Journal(str(path))
    assert journal.is_cut_short
    journal.save([*journal.lines, "round 1"])
    assert path.read_text("utf-16") == "game: shanghai\nplayers: Ann\nround 1\n"


def test_each_save_is_synced_after_it_is_written(path, monkeypatch):
    synced = []
    journal = Journal(str(path))
    journal.save(["a"])
    monkeypatch.setattr(os, "fsync", lambda _: synced.append(path.read_text()))
    journal.save(["a", "b"])
    assert synced == ["a\nb\n"]


def test_what_another_program_wrote_is_never_overwritten(path):
    journal = Journal(str(path))
    journal.save(["# one"])
    path.write_text("# one\n# theirs\n")
    with pytest.raises(UpcardError, match="changed by another program"):
        journal.save(["# one", "# ours"])
    assert journal.reload()
    assert journal.lines == ("# one", "# theirs")


def test_a_file_that_was_deleted_is_written_again(path):
    journal = Journal(str(path))
    journal.save(["# one"])
    path.unlink()
    journal.save(["# one", "# two"])
    assert path.read_text() == "# one\n# two\n"


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("sheet.csv", b"Round,Ann\n1,0\n", "is a score sheet"),
        ("game.json", b"{}", "is JSON"),
        ("photo.rummy", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\2", "not a text file"),
    ],
)
def test_other_kinds_of_file_are_refused(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(UpcardError, match=cause):
        Journal(str(tmp_path / name))


@pytest.mark.parametrize(("name", "cause"), [("", "not a file"), ("missing/game.rummy", "no folder")])
def test_a_place_that_cannot_hold_a_file_is_refused(tmp_path, name, cause):
    with pytest.raises(UpcardError, match=cause):
        Journal(str(tmp_path / name))
