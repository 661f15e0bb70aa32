"""Progress on standard error, once a run has proved long and only on a terminal."""

import sys
import time
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    import rich.progress

_PATIENCE = 1.0
_REDRAW = 0.1


class Progress:
    """Counts games as their output is written."""

    def __init__(self, verb: str, total: int | None = None, noun: str = "games") -> None:
        self._words, self._total, self._done = f"{noun} {verb}", total, 0
        self._due = time.monotonic() + _PATIENCE if sys.stderr and sys.stderr.isatty() else float("inf")
        self._bar: rich.progress.Progress | None = None
        self._held: list[str] = []

    @property
    def was_shown(self) -> bool:
        return self._bar is not None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._clear()

    def write(self, output: str) -> None:
        """Writes one game's output to standard output."""
        self._done += 1
        if self._bar and sys.stdout.isatty():
            self._held.append(output)  # it shares the screen with the bar, so it waits for the next redraw
        else:
            sys.stdout.write(output)
        if time.monotonic() >= self._due:
            self._draw()

    def _clear(self) -> None:
        if self._bar:
            self._bar.stop()
        sys.stdout.write("".join(self._held))
        self._held.clear()

    def _draw(self) -> None:
        from rich import progress
        from rich.console import Console

        if self._bar is None:
            self._bar = progress.Progress(
                progress.BarColumn(),
                progress.TextColumn(
                    f"{{task.completed:,}}{f' of {self._total:,}' if self._total else ''} {self._words}"
                ),
                progress.TimeRemainingColumn() if self._total else progress.TimeElapsedColumn(),
                console=Console(stderr=True),
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._bar.add_task("", total=self._total)
        if self._held:
            self._clear()
        sys.stdout.flush()
        self._bar.update(self._bar.task_ids[0], completed=self._done)
        self._bar.start()
        self._bar.refresh()
        self._due = time.monotonic() + _REDRAW
