import os

import pytest

from notation.files import replacing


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
