"""Doing a job on many games in several processes, with the results in order."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from notation.diagnostics import UpcardError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
R = TypeVar("R")

_BATCH = 8
_BATCHES_AHEAD = 3
"""For each process. It bounds the games held in memory."""


@contextmanager
def in_order(job: Callable[[T], R], items: Iterable[T], processes: int) -> Iterator[Iterator[R]]:
    """Like `map`. With more than one process, the job and the items must be picklable."""
    if processes == 1:
        yield map(job, items)
        return
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    pool = ProcessPoolExecutor(processes, initializer=_leave_interrupts_to_the_parent)
    try:
        pool.submit(int)  # forks them now, before a thread that draws progress can hold a lock
        yield _results(pool, job, iter(items), processes)
    except BaseException as error:
        for worker in multiprocessing.active_children():
            worker.terminate()
        if isinstance(error, BrokenExecutor):
            raise UpcardError(
                "a worker process was killed, perhaps for lack of memory; try fewer --jobs"
            ) from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _on_each(job: Callable[[T], R], batch: list[T]) -> list[R]:
    return [job(item) for item in batch]


def _results(pool: "Executor", job: Callable[[T], R], items: Iterator[T], processes: int) -> Iterator[R]:
    running: deque[Future[list[R]]] = deque()
    while batch := list(islice(items, _BATCH)):
        running.append(pool.submit(_on_each, job, batch))
        if len(running) >= _BATCHES_AHEAD * processes:
            yield from running.popleft().result()
    while running:
        yield from running.popleft().result()
