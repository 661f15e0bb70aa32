"""All writing to a user's files. A failure or a signal leaves the old content or the new, never a part."""

import errno
import io
import os
import shutil
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

_STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def check_writable(path: str | Path) -> None:
    """Raises `PermissionError` for a read-only file, also where an administrator could write it."""
    file = Path(path)
    if file.is_file() and not (file.stat().st_mode & 0o222 and os.access(file, os.W_OK)):
        raise PermissionError(errno.EACCES, "it is read-only", str(path))


@contextmanager
def replacing(path: str | Path, encoding: str = "utf-8", newline: str = "\n") -> Iterator[TextIO]:
    """`replacing_bytes`, for text."""
    with replacing_bytes(path) as stream:
        text = io.TextIOWrapper(stream, encoding, newline=newline, write_through=True)
        yield text
        text.detach()


@contextmanager
def replacing_bytes(path: str | Path) -> Iterator[BinaryIO]:
    """A stream whose content replaces the file if the block ends without an error.

    The file keeps its permissions, its owner and its links of either kind.
    """
    if Path(path).exists() and not Path(path).is_file():  # a device or a pipe cannot be replaced
        with _named(path), Path(path).open("wb") as stream:
            yield stream
        return
    check_writable(path)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.tmp")
    with _named(path, draft, target), _on_signals(_stop):
        try:
            with draft.open("xb") as stream:
                can_stand_in = not target.exists() or _dress_as(target, draft)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if can_stand_in:
                draft.replace(target)
                _sync_folder(target.parent)
            else:
                _pour(draft, target)
        finally:
            draft.unlink(missing_ok=True)


def append(path: str | Path, data: bytes) -> None:
    """Returns once all the data is on the disk. Otherwise none of it stays."""
    check_writable(path)
    with _named(path), _signals_held(), Path(path).open("ab", buffering=0) as file:
        _lengthen(file.fileno(), data)


def _lengthen(file: int, data: bytes) -> None:
    size = os.lseek(file, 0, os.SEEK_END)
    try:
        _write_all(file, data)
    except OSError:
        os.ftruncate(file, size)
        raise


def _write_all(file: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(file, rest) :]
    os.fsync(file)


def _dress_as(target: Path, draft: Path) -> bool:
    """Gives the draft the file's owner and permissions, and says whether it can then take its place."""
    old, new = target.stat(), draft.stat()
    if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
        with suppress(OSError):
            os.chown(draft, old.st_uid, old.st_gid)
    with suppress(OSError):  # a memory stick has no permissions
        shutil.copystat(target, draft)
        os.utime(draft)
    new = draft.stat()
    return old.st_nlink < 2 and (old.st_uid, old.st_gid) == (new.st_uid, new.st_gid)


def _pour(draft: Path, target: Path) -> None:
    """Rewrites a file where it lies. It grows first, so that a full disk stops the work before any harm."""
    data = draft.read_bytes()
    with _signals_held(), target.open("r+b", buffering=0) as file:
        _lengthen(file.fileno(), data[target.stat().st_size :])
        try:
            file.seek(0)
            _write_all(file.fileno(), data)
            file.truncate()
        except OSError as error:
            kept = draft.replace(draft.with_name(draft.name[1:]).with_suffix(target.suffix))
            raise OSError(error.errno, f"{error.strerror}; its whole new content is in {kept}") from None


def _sync_folder(path: Path) -> None:
    """A new name is safe only once its folder is. Windows cannot open a folder, and need not."""
    with suppress(OSError):
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def _named(path: str | Path, *others: Path) -> Iterator[None]:
    """An error names the file as the user did."""
    try:
        yield
    except OSError as error:
        if error.filename in (None, *map(str, others)):
            error.filename = str(path)
        raise


def _stop(number: int) -> None:
    raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)


@contextmanager
def _on_signals(handle: Callable[[int], None]) -> Iterator[None]:
    before = {}
    with suppress(ValueError):  # only the main thread can
        for number in _STOPS:
            if signal.getsignal(number) not in (signal.SIG_IGN, None):
                before[number] = signal.signal(number, lambda number, _: handle(number))
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def _signals_held() -> Iterator[None]:
    held: list[int] = []
    try:
        with _on_signals(held.append):
            yield
    finally:
        for number in held[:1]:
            signal.raise_signal(number)
