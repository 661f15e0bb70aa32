"""Reading xlsx, xls and ods workbooks within bounds of size, memory and time."""

import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import BinaryIO, NamedTuple

from notation.diagnostics import ReadCode, UnreadableError
from notation.grid.cells import LONGEST_CELL, MOST_CELLS, too_large

MOST_BYTES = 50_000_000
MOST_SECONDS = 30

_LIMITS = (4 * MOST_CELLS, LONGEST_CELL)


class Worksheet(NamedTuple):
    name: str
    cells: list[tuple[int, int, str]]
    """The row, column and text of each cell that holds something."""
    is_hidden: bool
    hidden_rows: list[int]
    hidden_columns: list[int]


def worksheets(stream: BinaryIO) -> list[Worksheet]:
    """Raises `UnreadableError`."""
    data = stream.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES or (data.startswith(b"PK") and _unpacks_too_far(data)):
        raise too_large(f"it unpacks to more than {MOST_BYTES // 1_000_000} MB")
    if data.startswith(b"PK") and re.search(rb"Index/Document\.iwa|\.numbers/Index\.zip", data):
        message = "this is an Apple Numbers file, which upcard cannot read"
        raise UnreadableError(ReadCode.NOT_TEXT, message, help="in Numbers, export it to Excel or CSV")
    return _read_here(data) if sys.platform == "emscripten" else _read_apart(data)


def _damaged() -> UnreadableError:
    message = "this workbook is damaged, or is no workbook"
    return UnreadableError(ReadCode.NOT_TEXT, message, help="open it and save it again as .xlsx or .csv")


def _unpacks_too_far(data: bytes) -> bool:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                return True
            # A part that is longer than it declares fails its checksum.
            intact = archive.testzip() is None
    except Exception:  # zipfile passes on whatever its decompressors raise
        raise _damaged() from None
    if not intact:
        raise _damaged()
    return False


def _read_apart(data: bytes) -> list[Worksheet]:
    """Reads in another process: calamine aborts on some damaged files, and on two cells far apart."""
    script = Path(__file__).with_name("workbook_cells.py")
    command = [sys.executable, "-P", str(script), *map(str, _LIMITS)]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=MOST_SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise too_large(f"it was not read in {MOST_SECONDS} seconds") from None
    if done.returncode:
        raise _failure(done.stderr, data)
    return [Worksheet(*each) for each in json.loads(done.stdout)]


def _read_here(data: bytes) -> list[Worksheet]:
    """A browser has no processes. There the app ends and restarts its worker, should this abort or hang."""
    from notation.grid.workbook_cells import as_json

    try:
        return [Worksheet(*each) for each in json.loads(as_json(data, *_LIMITS))]
    except Exception as error:  # calamine, zipfile and the XML parser each have their own
        raise _failure(repr(error).encode(), data) from None


def _failure(said: bytes, data: bytes) -> UnreadableError:
    if re.search(b"memory allocation|MemoryError|limit exceeded", said):
        return too_large("it has too many cells, or a stray one far from the others")
    if b"Password" in said or "EncryptedPackage".encode("utf-16-le") in data:
        message = "this workbook is locked with a password"
        return UnreadableError(ReadCode.CANNOT_OPEN, message, help="save a copy without the password")
    return _damaged()
