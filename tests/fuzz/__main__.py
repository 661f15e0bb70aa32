"""Fuzzes one reader, and the referee behind it, with atheris (`pip install atheris`; Linux or macOS).

    python -m tests.fuzz json|sheet|note|log FOLDER [--seconds 600]

The run goes on after a failure. FOLDER gets the corpus, and for each distinct failure its shortest input
and its traceback. The exit status is 1 if there was any.
"""

import argparse
import os
import signal
import time
import traceback
from collections import Counter
from pathlib import Path
from random import Random

import atheris

MOST_CPU_SECONDS = 10
MOST_BYTES = 20_000


class Hang(BaseException):
    """Not an `Exception`, which the code under test might catch."""


def _interrupt(*_):
    raise Hang


def _name(error):
    """Failures are the same if they are raised at the same line of this project."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = [frame for frame in frames if {"notation", "replay", "fuzz"} & set(Path(frame.filename).parts)]
    last = ours[-2 if isinstance(error, Hang) else -1]
    return f"{type(error).__name__}-{Path(last.filename).stem}-{last.lineno}"


class Run:
    def __init__(self, target, drive, folder, seconds):
        self.target, self.drive, self.folder, self.seconds = target, drive, folder, seconds
        self.inputs, self.verdicts, self.failures = 0, Counter(), Counter()
        self.unreadable = set()
        self.start = time.monotonic()

    def mutate(self, data, most, seed):
        """An input that cannot be read is seldom built on, or few would reach the referee."""
        chance = Random(seed)
        is_kept = data and chance.random() < (0.15 if hash(data) in self.unreadable else 0.85)
        parent = data if is_kept else chance.choice(self.target.seeds())
        return self.target.mutate(parent, chance)[:most]

    def try_one(self, data):
        self.inputs += 1
        signal.setitimer(signal.ITIMER_VIRTUAL, MOST_CPU_SECONDS)
        try:
            self.verdicts.update(verdicts := self.drive(data, self.target.suffix))
            if set(verdicts) == {"unreadable"}:
                self.unreadable.add(hash(data))
        except (Exception, Hang) as error:
            self._keep(error, data)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        if time.monotonic() - self.start > self.seconds:
            self._end()

    def _keep(self, error, data):
        self.failures[name := _name(error)] += 1
        path = self.folder / f"{name}{self.target.suffix}"
        if not path.exists() or len(data) < path.stat().st_size:
            path.write_bytes(data)
            path.with_suffix(".trace").write_text(traceback.format_exc(), "utf-8", "backslashreplace")

    def _end(self):
        print(f"{self.inputs:,} inputs in {self.seconds} s, {time.process_time():.0f} s of CPU")
        print(f"verdicts: {dict(self.verdicts)}\nfailures: {dict(self.failures)}", flush=True)
        os._exit(bool(self.failures))  # libFuzzer takes SystemExit for a crash


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("reader", choices=["json", "sheet", "note", "log"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seconds", type=int, default=600)
    asked = parser.parse_args()
    with atheris.instrument_imports(include=["notation", "replay"], enable_loader_override=False):
        import notation.json.reader  # noqa: F401  (the product imports these late)
        import replay.sources.notes.reader
        import replay.sources.sheets.reader  # noqa: F401
        from tests.fuzz.drive import drive
        from tests.fuzz.targets import TARGETS
    target, corpus = TARGETS[asked.reader], asked.folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(target.seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    signal.signal(signal.SIGVTALRM, _interrupt)
    run = Run(target, drive, asked.folder, asked.seconds)
    flags = [f"-max_len={MOST_BYTES}", "-len_control=0", "-cross_over=0", f"-artifact_prefix={asked.folder}/"]
    atheris.Setup(["fuzz", str(corpus), *flags], run.try_one, custom_mutator=run.mutate)
    atheris.Fuzz()


main()
