import errno
import os
import signal
from pathlib import Path
from unittest.mock import Mock

import pytest

from notation.files import append, replacing


def test_a_failure_leaves_the_file_as_it_was(tmp_path):
    file = tmp_path / "game.rummy"
    file.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(file) as stream:
        stream.write("half of the n")
        raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("game.rummy", "old")]


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions and links")
def test_a_replaced_file_keeps_its_permissions_and_links(tmp_path):
    file, link = tmp_path / "game.rummy", tmp_path / "link.rummy"
    file.write_text("old")
    file.chmod(0o640)
    link.symlink_to(file)
    with replacing(link) as stream:
        stream.write("new")
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (True, "new", 0o640)


def test_an_error_names_the_file_and_not_its_draft(tmp_path):
    with pytest.raises(FileNotFoundError) as caught, replacing(tmp_path / "no" / "game.rummy"):
        pass
    assert caught.value.filename == str(tmp_path / "no" / "game.rummy")


posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX owners, links and signals")


def disk_with_room_for(count, monkeypatch):
    write, room = os.write, [count]

    def write_what_fits(file, data):
        if not room[0]:
            raise OSError(errno.ENOSPC, "No space left on device")
        written = write(file, data[: room[0]])
        room[0] -= written
        return written

    monkeypatch.setattr(os, "write", write_what_fits)


def test_an_append_that_fails_is_rolled_back(tmp_path, monkeypatch):
    file = tmp_path / "game.rummy"
    file.write_text("scores: Ann 0\n")
    disk_with_room_for(len("scores: Ben 12"), monkeypatch)
    with pytest.raises(OSError, match=r"game\.rummy"):
        append(file, b"scores: Ben 125\n")
    assert file.read_text() == "scores: Ann 0\n"


@pytest.fixture
def linked(tmp_path):
    (tmp_path / "game.rummy").write_text("the old")
    os.link(tmp_path / "game.rummy", tmp_path / "link.rummy")
    return tmp_path / "game.rummy"


def texts(folder):
    return [path.read_text() for path in sorted(folder.iterdir())]


@posix
@pytest.mark.parametrize("new", ["new", "the much longer new"])
def test_every_hard_link_gets_the_new_content(linked, new):
    with replacing(linked) as stream:
        stream.write(new)
    assert (texts(linked.parent), linked.stat().st_nlink) == ([new, new], 2)


@posix
def test_a_linked_file_that_cannot_grow_stays_as_it_was(linked, monkeypatch):
    disk_with_room_for(3, monkeypatch)
    with pytest.raises(OSError, match="No space"), replacing(linked) as stream:
        stream.write("the much longer new")
    assert texts(linked.parent) == ["the old", "the old"]


@posix
def test_a_linked_file_that_is_half_rewritten_has_its_content_beside_it(linked, monkeypatch):
    disk_with_room_for(1, monkeypatch)
    with pytest.raises(OSError, match="whole new content is in") as caught, replacing(linked) as stream:
        stream.write("new")
    assert Path(caught.value.strerror.partition(" is in ")[2]).read_text() == "new"


@posix
def test_a_signal_waits_until_an_append_is_whole(tmp_path, monkeypatch):
    file, write = tmp_path / "game.rummy", os.write
    file.touch()
    monkeypatch.setattr(
        os, "write", lambda to, data: signal.raise_signal(signal.SIGTERM) or write(to, data[:1])
    )
    seen = []
    before = signal.signal(signal.SIGTERM, lambda *_: seen.append(file.read_text()))
    try:
        append(file, b"Ben 125\n")
    finally:
        signal.signal(signal.SIGTERM, before)
    assert seen == ["Ben 125\n"]


@pytest.mark.skipif(os.name == "nt" or os.geteuid(), reason="only an administrator can give a file away")
@pytest.mark.parametrize("may_give_away", [True, False])
def test_a_replaced_file_keeps_its_owner(tmp_path, monkeypatch, may_give_away):
    file = tmp_path / "game.rummy"
    file.write_text("old")
    os.chown(file, 1234, 5678)
    if not may_give_away:
        monkeypatch.setattr(os, "chown", Mock(side_effect=PermissionError))
    with replacing(file) as stream:
        stream.write("new")
    assert (texts(tmp_path), file.stat().st_uid, file.stat().st_gid) == (["new"], 1234, 5678)
