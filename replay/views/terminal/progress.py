"""Progress on standard error, once a run has proved long and only on a terminal."""

import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from typing import TYPE_CHECKING, Any, Self, TextIO, TypeVar, cast

if TYPE_CHECKING:
    import rich.progress

T = TypeVar("T")

_PATIENCE = 1.0
_REDRAW = 0.1


class Progress:
    """A thread draws it, so that it also moves through one long step. Whatever is printed clears it first."""

    def __init__(self, words: str, inputs: Sequence[str] = (), total: int | None = None) -> None:
        """Nothing is drawn over an input that is being typed."""
        self.words, self.total, self.done = words, total, 0
        is_typed = "-" in inputs and sys.stdin is not None and sys.stdin.isatty()
        self._screen = sys.stderr if sys.stderr and sys.stderr.isatty() and not is_typed else None
        self._bar: rich.progress.Progress | None = None
        self._lock, self._over, self._exits = threading.RLock(), threading.Event(), ExitStack()
        self._line_is_open, self._start = False, time.monotonic()

    @property
    def was_shown(self) -> bool:
        return self._bar is not None

    def __enter__(self) -> Self:
        if self._screen:
            self._exits.enter_context(redirect_stderr(cast(TextIO, _Shared(sys.stderr, self))))
            if sys.stdout.isatty():
                self._exits.enter_context(redirect_stdout(cast(TextIO, _Shared(sys.stdout, self))))
            drawing = threading.Thread(target=self._keep_drawing, daemon=True)
            drawing.start()
            for step in self._clear, drawing.join, self._over.set:
                self._exits.callback(step)
        return self

    def __exit__(self, *_: object) -> None:
        self._exits.close()

    def advance(self) -> None:
        self.done += 1

    def counted(self, items: Iterable[T]) -> Iterator[T]:
        for item in items:
            yield item
            self.advance()

    def print(self, text: str, stream: TextIO) -> None:
        with self._lock:
            self._clear()
            stream.write(text)
            stream.flush()
            self._line_is_open = not text.endswith("\n") if text else self._line_is_open

    def _clear(self) -> None:
        if self._bar and self._bar.live.is_started:
            self._bar.stop()

    def _keep_drawing(self) -> None:
        wait = _PATIENCE
        while not self._over.wait(wait):
            bar, wait = self._bar or self._new_bar(), _REDRAW
            count = f"{self.done:,} of {self.total:,} " if self.total else f"{self.done:,} " * bool(self.done)
            words = f"{count}{self.words}" if count else "working"
            with self._lock:
                self._bar = bar
                if not self._line_is_open:
                    bar.update(bar.task_ids[0], completed=self.done, description=words)
                    bar.start()
                    bar.console.show_cursor()  # a signal that ends the process would leave it hidden
                    bar.refresh()

    def _new_bar(self) -> "rich.progress.Progress":
        from rich import progress
        from rich.console import Console

        bar = progress.Progress(
            progress.BarColumn(),
            progress.TextColumn("{task.description}", markup=False),
            progress.TimeRemainingColumn() if self.total else progress.TimeElapsedColumn(),
            console=Console(file=self._screen),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
            get_time=time.monotonic,
        )
        bar.add_task("", total=self.total)
        bar.tasks[0].start_time = self._start
        return bar


class _Shared:
    """A stream to the terminal on which the bar is drawn."""

    def __init__(self, stream: TextIO, progress: Progress) -> None:
        self._stream, self._progress = stream, progress

    def write(self, text: str) -> int:
        self._progress.print(text, self._stream)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
