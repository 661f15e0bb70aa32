"""`upcard convert` against `upcard check`, and its peak memory for ten times the games."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

CASES = Path(__file__).parents[1] / "cases"
COMMAND = [sys.executable, "-c", "from replay.cli.app import main; main()"]
COPIES = 10
FORMS = ("json", "jsonl", "rummy")


def run(*arguments):
    """Processor seconds and peak memory."""
    child = subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert os.waitstatus_to_exitcode(status) == 0, arguments
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss


def archive(folder, copies):
    games = "\n".join(path.read_text(encoding="utf-8") for path in sorted((CASES / "legal").glob("*.rummy")))
    path = Path(folder, f"{copies}.rummy")
    with path.open("w", encoding="utf-8") as stream:
        stream.writelines(games + "\n" for _ in range(copies))
    return path


def main():
    with tempfile.TemporaryDirectory() as folder:
        small, large = archive(folder, COPIES), archive(folder, 10 * COPIES)
        checking, _ = run("check", large, "--jobs", "1", "--format", "concise")
        print(f"{'':16}{'speed / check':>14}{'memory, 10x games':>20}")
        ways = [("rummy", form) for form in FORMS] + [("json", "jsonl"), ("jsonl", "json")]
        for source, form in ways:
            (_, little), (seconds, much) = (
                run("convert", path.with_suffix(f".{source}"), "-o", output(path, source, form))
                for path in (small, large)
            )
            print(f"{f'{source} to {form}':16}{checking / seconds:14.2f}{much / little:20.2f}")


def output(path, source, form):
    """A log's JSON forms are the inputs of later runs."""
    return path.with_suffix(f".{form}" if source == "rummy" != form else f".again.{form}")


if __name__ == "__main__":
    main()
