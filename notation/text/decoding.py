"""From bytes to text, in whatever encoding people saved them."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import BinaryIO, TextIO

from notation.diagnostics import ReadCode, UnreadableError
from notation.text.chunks import LONGEST_LINE

_SAMPLE = 4096
_BLOCK = 1 << 16
_WIDEST = 4
"""The most bytes that a character takes."""
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_JSON_LINE = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{ *".*\}\s*\n')
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 are Windows-1252. Deciding byte by byte lets a file stream."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("upcard-windows-1252", _as_windows_1252)


def _encoding(sample: bytes) -> tuple[str, str]:
    for mark, encoding in _MARKS:
        if sample.startswith(mark):
            return encoding, "replace"
    for zeros, others, encoding in (1, 0, "utf-16-le"), (0, 1, "utf-16-be"):
        if sample[zeros::2].count(0) > len(sample) / 4 > 4 * sample[others::2].count(0):
            return encoding, "replace"
    return "utf-8-sig", "upcard-windows-1252"


def _at_hand(stream: BinaryIO, most: int) -> bytes:
    """What has come, without waiting for more."""
    data: bytes = getattr(stream, "read1", stream.read)(most)
    return data


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot seek."""

    def __init__(self, start: bytes, rest: BinaryIO) -> None:
        self._start, self._rest = start, rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data, self._start = self._start[: len(buffer)], self._start[len(buffer) :]
        data = data or _at_hand(self._rest, len(buffer))
        buffer[: len(data)] = data
        return len(data)


def peek(stream: BinaryIO) -> tuple[bytes, BinaryIO]:
    """The first few thousand bytes, and a stream that still holds them. One line of JSON is enough."""
    sample = b""
    while len(sample) < _SAMPLE and not _JSON_LINE.match(sample):
        if not (more := _at_hand(stream, _SAMPLE - len(sample))):
            return sample, io.BytesIO(sample)  # a terminal would wait for its end a second time
        sample += more
    return sample, io.BufferedReader(_Rewound(sample, stream))


def preview(sample: bytes) -> str:
    """The start of a file as text, to tell what kind of file it is."""
    return sample.decode(*_encoding(sample))


def decode(stream: BinaryIO) -> TextIO:
    """The stream as text with `\\n` line ends. Raises `UnreadableError` if it is binary."""
    sample, stream = peek(stream)
    start = preview(sample)
    if "\0" in start or len(_BINARY.findall(start)) > 2 + len(start) / 20:
        raise UnreadableError(ReadCode.NOT_TEXT, "this is not a text file; save the game as plain text")
    return io.TextIOWrapper(stream, *_encoding(sample))


def read_whole(stream: BinaryIO, most: int) -> tuple[str, bool]:
    """At most so many characters, and whether Windows-1252 was guessed. Raises `UnreadableError`."""
    data = stream.read(_WIDEST * most)
    text = decode(io.BytesIO(data))
    is_utf_8 = data.decode("utf-8", "ignore").encode() == data
    return text.read(most), text.encoding == "utf-8-sig" and not is_utf_8


def lines_as_they_come(stream: BinaryIO) -> Iterator[list[str]]:
    """Batches of lines, without waiting for more input than has come. Raises `UnreadableError`.

    Of a line that is too long, only enough is kept to show that it is.
    """
    block = _at_hand(stream, _BLOCK)
    like = decode(io.BytesIO(block))
    characters = codecs.getincrementaldecoder(like.encoding)(like.errors or "replace")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    rest = ""
    while block:
        *lines, rest = (rest + decoder.decode(block)).split("\n")
        rest = rest[: LONGEST_LINE + 1]
        yield lines
        block = _at_hand(stream, _BLOCK)
    yield (rest + decoder.decode(b"", final=True)).split("\n")


def utf_8_lines(stream: BinaryIO, longest: int) -> Iterator[str]:
    """Each line as soon as it has come, whatever its bytes. One that is too long is cut, but stays so."""
    while line := stream.readline(_WIDEST * (longest + 2)):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(_BLOCK)
        yield line.decode("utf-8-sig", "upcard-windows-1252").rstrip("\r\n")
