"""A log file that is written while the game goes on, so that a kill or a power cut loses nothing."""

import io
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from notation.diagnostics import UnreadableError, UpcardError
from notation.files import append, check_writable, replacing_bytes
from notation.text.decoding import decode, peek, preview
from replay.sources.kinds import kind_of
from replay.sources.paths import SAMPLE, STANDARD_INPUT

_WIDE = ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_BYTES = "latin-1"
"""Gives each byte a character of its own, so it carries any bytes through text unchanged."""
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_LARGEST = 50_000_000


class Journal:
    """The lines of a file. Those that stay keep their bytes; new ones follow its encoding and line ends."""

    lines: tuple[str, ...]
    _raw: list[str]
    """The lines as they are on the disk, in `_carrier`, with their line ends."""
    _data: bytes
    _line_end: str

    def __init__(self, name: str) -> None:
        """Raises `UpcardError` for what cannot hold a log. A new file is made by the first `save`."""
        self.name, self._path = name, Path(name)
        self._check_place()
        self._load(self._on_disk())

    @property
    def is_cut_short(self) -> bool:
        """Whether the last line lacks its line end, as after a write that was interrupted."""
        return bool(self._raw) and not self._raw[-1].endswith(("\r", "\n"))

    @property
    def text(self) -> str:
        """With `\\n` for every line end."""
        return "\n".join(self.lines) + ("\n" if self.lines and not self.is_cut_short else "")

    def reload(self) -> bool:
        """Takes in what another program has written, and says whether there was anything."""
        data = self._on_disk()
        if not data or data == self._data:  # a file that has gone is written again by the next `save`
            return False
        self._load(data)
        return True

    def save(self, lines: Sequence[str]) -> None:
        """Returns once these lines are on the disk. Lines that are only added are appended."""
        raw, data = self._as_bytes(lines)
        if not (found := self._unchanged()) or not data.startswith(found):
            self.replace(lines)
            return
        with self._saving():
            append(self._path, data[len(found) :])
        self._data, self._raw, self.lines = data, raw, tuple(lines)

    def replace(self, lines: Sequence[str]) -> None:
        """Saves in one step: whatever happens, the file holds all the old lines or all the new."""
        raw, data = self._as_bytes(lines)
        self._unchanged()
        with self._saving(), replacing_bytes(self._path) as stream:
            stream.write(data)
        self._data, self._raw, self.lines = data, raw, tuple(lines)

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            raise UpcardError(
                f"{self.name}: {cause}; the last entry is not saved, so give it again"
            ) from None

    def _as_bytes(self, lines: Sequence[str]) -> tuple[list[str], bytes]:
        unused: dict[str, list[str]] = {}
        for text, kept in zip(reversed(self.lines), reversed(self._raw), strict=True):
            unused.setdefault(text, []).append(kept)
        raw = [unused[text].pop() if unused.get(text) else self._encoded(text) for text in lines]
        raw = [line if line.endswith(("\r", "\n")) else line + self._line_end for line in raw]
        return raw, (self._mark + "".join(raw)).encode(self._carrier, "surrogatepass")

    def _unchanged(self) -> bytes:
        """What the file holds. Raises `UpcardError` if that is somebody else's work."""
        found = self._on_disk()
        if found and found != self._data:
            raise UpcardError(f"{self.name} was changed by another program, so nothing more is written to it")
        return found

    def _check_place(self) -> None:
        path = self._path
        if (
            self.name == STANDARD_INPUT
            or self.name.startswith(SAMPLE)
            or (path.exists() and not path.is_file())
        ):
            raise UpcardError(f"{self.name} is not a file to keep a game in; name one, such as sunday.rummy")
        if not path.parent.is_dir():
            raise UpcardError(f"{self.name}: there is no folder {path.parent}")
        check_writable(path)
        if not (path.exists() or os.access(path.parent, os.W_OK)):
            raise UpcardError(f"{self.name} cannot be written: its folder is read-only")
        if path.exists() and path.stat().st_size > _LARGEST:
            raise UpcardError(f"{self.name} is too large to add to; keep this game in a new file")

    def _on_disk(self) -> bytes:
        try:
            return self._path.read_bytes()
        except FileNotFoundError:
            return b""

    def _load(self, data: bytes) -> None:
        sample = peek(io.BytesIO(data))[0]
        if (kind := kind_of(self.name, sample)) != "log":
            what = {"sheet": "a score sheet", "note": "a note"}.get(kind, "JSON")
            raise UpcardError(f"{self.name} is {what}, not a log; name a file such as sunday.rummy")
        self._carrier = _wide_encoding(sample) or _BYTES
        whole = data + b"\0" * (-len(data) % len("\n".encode(self._carrier)))
        try:
            text = decode(io.BytesIO(whole)).read()
            carried = whole.decode(self._carrier, "surrogatepass")
        except (UnreadableError, UnicodeError):
            raise UpcardError(f"{self.name} is not a text file, so it is left as it is") from None
        self._mark = next((mark for mark in ("\ufeff", "\xef\xbb\xbf") if carried.startswith(mark)), "")
        self._raw = _LINE.findall(carried.removeprefix(self._mark))
        self._data, self.lines = data, tuple(text.split("\n")[: len(self._raw)])
        self._line_end = found[0] if (found := re.search(r"\r\n|\r|\n", carried)) else "\n"
        ended = self._raw[:-1] if self.is_cut_short else self._raw
        self._is_windows = self._carrier == _BYTES and not _is_utf_8("".join(ended).encode(_BYTES))

    def _encoded(self, text: str) -> str:
        if self._carrier != _BYTES:
            return text
        if self._is_windows:
            with suppress(UnicodeError):
                return text.encode("cp1252").decode(_BYTES)
        return text.encode().decode(_BYTES)


def _wide_encoding(sample: bytes) -> str | None:
    """The encoding of two or four bytes a character in which the reader takes these bytes."""
    text = preview(sample)
    matches = (name for name in _WIDE if sample.decode(name, "replace").removeprefix("\ufeff") == text)
    return next(matches, None) if sample else None


def _is_utf_8(data: bytes) -> bool:
    return data.decode("utf-8", "ignore").encode() == data
