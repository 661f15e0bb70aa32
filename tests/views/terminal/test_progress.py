import io
import os
import sys
import threading

import pytest

from replay.views.terminal import progress
from replay.views.terminal.progress import Progress
from tests.conversion import upcard
from tests.tables import crowns
from tests.terminal import Terminal

GAME = crowns("Ann goes out\nBen shows K K 4")


def test_progress_comes_within_two_seconds():
    assert progress._PATIENCE < 2


@pytest.mark.parametrize(
    "call", ["check", "score", "stats", "infer", "convert", "fmt --check", "odds", "replay --html page.html"]
)
def test_a_command_that_is_kept_waiting_shows_progress_and_clears_it(tmp_path, call):
    os.mkfifo(slow := tmp_path / "slow.rummy")
    impatient = "import replay.views.terminal.progress as p, replay.cli.app as a; p._PATIENCE = 0; a.main()"
    with Terminal(*call.split(), slow, cwd=tmp_path, program=(sys.executable, "-c", impatient)) as terminal:
        terminal.wait_for("working")
        assert not terminal.screen.cursor.hidden
        slow.write_text(GAME)
        terminal.finish()
        assert not {"━", "working"} & {*terminal.text, *terminal.words.split()}


class Screen(io.StringIO):
    def __init__(self):
        super().__init__()
        self.changed = threading.Condition()

    def isatty(self):
        return True

    def write(self, text):
        with self.changed:
            self.changed.notify_all()
            return super().write(text)

    def wait_for(self, words):
        with self.changed:
            return self.changed.wait_for(lambda: words in self.getvalue(), timeout=60)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(progress, "_PATIENCE", 0)
    monkeypatch.setenv("TERM", "xterm")


@pytest.mark.parametrize(("total", "words"), [(3, "1 of 3 rounds drawn"), (None, "1 rounds drawn")])
def test_it_counts_what_is_done(impatient, monkeypatch, total, words):
    monkeypatch.setattr(sys, "stderr", screen := Screen())
    with Progress("rounds drawn", total=total) as bar:
        bar.advance()
        assert screen.wait_for(words)


@pytest.mark.parametrize("call", ["check -", "stats -", "infer -", "convert -", "simulate --rule deal=3"])
def test_a_pipe_never_gets_progress(impatient, monkeypatch, call):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setattr(Progress, "_keep_drawing", lambda _: sys.stderr.write("━"))
    _, out, err = upcard(*call.split(), stdin=GAME)
    assert "━" not in out + err


def test_nothing_is_drawn_over_what_is_being_typed(impatient, monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Screen())
    monkeypatch.setattr(sys, "stdin", Screen())
    monkeypatch.setattr(Progress, "_keep_drawing", lambda _: screen.write("━"))
    with Progress("hands solved", ["-"]):
        pass
    assert screen.getvalue() == ""
