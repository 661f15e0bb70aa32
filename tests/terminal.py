"""Programs in a real pseudo-terminal, with the screen as a person would see it.

with Terminal("replay", "sample:mistakes") as terminal:
    terminal.wait_for("Round 1")
    terminal.press(RIGHT)
"""

import os
import sys
import time

import pytest

if sys.platform == "win32":
    pytest.skip("these tests need a pseudo-terminal", allow_module_level=True)

import termios

import pexpect
import pyte

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
HOME, END, PAGE_UP, PAGE_DOWN = "\x1b[H", "\x1b[F", "\x1b[5~", "\x1b[6~"
ENTER, ESCAPE, TAB, CTRL_C, CTRL_D = "\r", "\x1b", "\t", "\x03", "\x04"

UPCARD = (sys.executable, "-c", "from replay.cli.app import main; main()")
PATIENCE = 60
"""Seconds. Only a failing test waits so long."""
_UNSET = ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES")


class Terminal:
    """Runs `upcard ARGUMENTS`, or another `program`."""

    def __init__(self, *arguments, rows=24, columns=80, env=None, cwd=None, encoding="utf-8", program=UPCARD):
        inherited = {name: value for name, value in os.environ.items() if name not in _UNSET}
        self.screen = pyte.Screen(columns, rows)
        self.output = ""
        """All that the program has written, with its escape sequences."""
        self._stream = pyte.Stream(self.screen)
        self._child = pexpect.spawn(
            program[0],
            [*program[1:], *map(str, arguments)],
            env=inherited | {"TERM": "xterm", "PYTHONIOENCODING": encoding} | (env or {}),
            cwd=cwd,
            dimensions=(rows, columns),
            encoding=encoding,
        )
        self._child.delaybeforesend = None
        self.screen.write_process_input = self._child.send  # prompt_toolkit asks where the cursor is

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._child.close(force=True)

    @property
    def lines(self):
        return [line.rstrip() for line in self.screen.display]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def words(self):
        """The screen as one line, so that a sentence is found wherever it wraps."""
        return " ".join(self.text.split())

    def press(self, *keys):
        self._child.send("".join(keys))

    def enter(self, line=""):
        self.press(line, ENTER)

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        self._child.setwinsize(rows, columns)

    def wait_for(self, words):
        """Waits until the screen shows these words, and gives its `words`."""
        self.wait_until(lambda: " ".join(words.split()) in self.words, repr(words))
        return self.words

    def wait_until(self, is_there, what="what was expected"):
        deadline = time.monotonic() + PATIENCE
        while not is_there():
            is_running = self._read()
            if not is_there() and (not is_running or time.monotonic() > deadline):
                pytest.fail(f"the screen never showed {what}:\n{self.text}", pytrace=False)
        self._read_the_rest_of_the_frame()

    def finish(self):
        """Waits for the program to end, holds it to leaving the terminal sane, and gives its exit status."""
        deadline = time.monotonic() + PATIENCE
        while self._read():
            assert time.monotonic() < deadline, f"the program did not end:\n{self.text}"
        modes = termios.tcgetattr(self._child.child_fd)[3]
        assert modes & termios.ECHO and modes & termios.ICANON, "the terminal is left in raw mode"
        assert self.output.rfind("\x1b[?1049h") <= self.output.rfind("\x1b[?1049l"), "left in full screen"
        assert not self.screen.cursor.hidden
        assert "Traceback" not in self.output, self.output
        return self._child.wait()

    def _read_the_rest_of_the_frame(self):
        seen = None
        while seen != len(self.output):
            seen = len(self.output)
            self._read(0.03)

    def _read(self, timeout=0.1):
        """Says whether the program may write more."""
        try:
            written = self._child.read_nonblocking(65536, timeout)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.output += written
        self._stream.feed(written)
        return True
