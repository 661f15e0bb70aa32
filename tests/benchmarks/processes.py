"""What a new process costs."""

import os
import subprocess
import sys
import time
from typing import NamedTuple

# The process reports its own peak, since a parent would also count what it held when it forked.
MEASURED = """
import atexit, pathlib, sys
def report():
    status = pathlib.Path("/proc/self/status")
    if status.exists():
        print(status.read_text().partition("VmHWM:")[2].split()[0], file=sys.stderr)
atexit.register(report)
from replay.cli.app import main
main()
"""


class Cost(NamedTuple):
    cpu: float
    wall: float
    memory: int
    """Its peak in kilobytes; 0 where the system does not say."""


def python(program, *arguments, status=0):
    before, clock = os.times(), time.perf_counter()
    call = [sys.executable, "-c", program, *map(str, arguments)]
    done = subprocess.run(call, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
    wall, after = time.perf_counter() - clock, os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    last = done.stderr.split()[-1:] or ["0"]
    return Cost(cpu or wall, wall, int(last[0]) if last[0].isdecimal() else 0)


def upcard(*arguments, status=0):
    return python(MEASURED, *arguments, status=status)


def best_of(times, *runs):
    """Each run's lowest costs. They take turns, so that a slow moment of the machine hits them alike."""
    rounds = [[run() for run in runs] for _ in range(times)]
    return [Cost(*map(min, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]
