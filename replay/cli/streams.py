"""Standard output and standard error, made to behave alike on every system."""

import io
import os
import sys
from typing import Any, TextIO

_VIRTUAL_TERMINAL = 0x0004


def prepare_streams() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        if sys.stdout.isatty():  # it shows what it can
            sys.stdout.reconfigure(errors="backslashreplace")
        else:  # the same bytes whatever the system and its locale
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    consoles = [stream for stream in (sys.stdout, sys.stderr) if stream and stream.isatty()]
    for console in consoles if sys.platform == "win32" else ():
        if not _takes_colour(console):
            os.environ["NO_COLOR"] = "1"


def _takes_colour(console: TextIO) -> bool:
    """The classic console of Windows prints escape codes as text, until it is asked to obey them."""
    import ctypes
    import msvcrt

    windows: Any = ctypes
    files: Any = msvcrt
    kernel, mode = windows.windll.kernel32, ctypes.c_ulong()
    handle = ctypes.c_void_p(files.get_osfhandle(console.fileno()))
    is_console = kernel.GetConsoleMode(handle, ctypes.byref(mode))  # `NUL` passes for a terminal too
    return not is_console or bool(kernel.SetConsoleMode(handle, mode.value | _VIRTUAL_TERMINAL))
