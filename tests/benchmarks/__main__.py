"""Prints the benchmarks of one run, all or some: `python3 start.py bench [NAME...]`."""

import os
import platform
import sys
from importlib import import_module

BENCHMARKS = ("speed", "paths", "scaling", "best", "worst", "app")

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"There is no benchmark {unknown.pop()}; choose from {', '.join(BENCHMARKS)}.")
print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores", flush=True)
for name in sys.argv[1:] or BENCHMARKS:
    for what, ratio, target in import_module(f"tests.benchmarks.{name}").measure():
        print(f"{ratio:9.2f}  {what} ({target})", flush=True)
