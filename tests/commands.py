"""Running `upcard` as a user does, in a new process."""

import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

PROGRAMS = Path(sys.executable).parent
UPCARD = str(PROGRAMS / "upcard")
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in ("FORCE_COLOR", "NO_COLOR")}
ENVIRONMENT["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"


def upcard(*arguments, input="", cwd=None, **environment):
    done = subprocess.run(
        [UPCARD, *map(str, arguments)],
        input=input,
        cwd=cwd,
        env=ENVIRONMENT | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert "Traceback" not in done.stderr
    return done


@contextmanager
def talking_to(*arguments, **environment):
    """Gives a function that sends bytes down a pipe and returns the next line of output."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([UPCARD, *arguments], env=ENVIRONMENT | environment, **pipes) as process:

        def send(data):
            process.stdin.write(data)
            process.stdin.flush()
            return process.stdout.readline()

        guard = threading.Timer(120, process.kill)
        guard.start()
        try:
            yield send
        finally:
            guard.cancel()
            process.kill()
