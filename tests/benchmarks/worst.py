"""The worst inputs, at full size and under a memory cap of 1 GB, against the longest plain round."""

import os

from tests.benchmarks.archives import FOLDER
from tests.benchmarks.processes import MEASURED, python
from tests.worst import LINES, WORST, longest_round

CAP = (
    "import resource; resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))\n" if os.name == "posix" else ""
)
STATUS = {"consistent": 0, "illegal": 1, "unreadable": 2}


def _cost(make):
    FOLDER.mkdir(parents=True, exist_ok=True)
    path = FOLDER / f"{make.__name__}.rummy"
    path.write_text(make(LINES), encoding="utf-8")
    return python(CAP + MEASURED, "check", path, status=STATUS[WORST[make]])


def measure():
    plain = _cost(longest_round)
    costs = {make.__name__.replace("_", " "): _cost(make) for make in WORST if make is not longest_round}
    return [
        (
            f"{name} against a plain round of {LINES:,} lines, time",
            cost.cpu / plain.cpu,
            f"{cost.cpu:.1f} s, {cost.memory // 1000} MB",
        )
        for name, cost in costs.items()
    ]
