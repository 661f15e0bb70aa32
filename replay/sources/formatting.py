"""A log file beside its text in the written spelling."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO, AnyStr, BinaryIO, TextIO, cast

from notation.diagnostics import ReadCode, UnreadableError
from notation.files import replacing_bytes
from notation.text.decoding import decode, peek
from notation.text.reader import read_logs
from replay.rules.games import with_rules
from replay.sources.conversion import Tell, convert
from replay.sources.diff import line_by_line_diff
from replay.sources.kinds import kind_of
from replay.sources.paths import open_file, shown_name

_IN_MEMORY = 1 << 20
_BLOCK = 1 << 16
_LOST = "\ufffd"


@dataclass(frozen=True, slots=True)
class Formatted:
    """Both texts are spooled, so that a large file takes little memory."""

    name: str
    old: IO[bytes]
    new: IO[bytes]

    @property
    def changed(self) -> bool:
        self.old.seek(0)
        self.new.seek(0)
        while block := self.old.read(_BLOCK):
            if block != self.new.read(_BLOCK):
                return True
        return bool(self.new.read(1))

    def lines(self) -> Iterator[str]:
        self.new.seek(0)
        return (line.decode() for line in self.new)

    def diff(self) -> Iterator[str]:
        """For reading: whatever the encoding and the line ends."""
        old, new = [*_text(self.old)], [*self.lines()]
        if old == new:
            return iter([f"{self.name}: only the encoding or the line ends would change\n"])
        return line_by_line_diff(old, new, self.name)

    def patch(self) -> Iterator[str]:
        """For `patch`, which matches bytes. That cannot be had of a file that is not UTF-8."""
        self.old.seek(0)
        with suppress(UnicodeDecodeError):
            old = [line.decode() for line in self.old]
            if not any("\0" in line for line in old):
                return line_by_line_diff(old, [*self.lines()], self.name)
        return self.diff()

    def save(self) -> None:
        self.new.seek(0)
        with replacing_bytes(self.name) as stream:
            shutil.copyfileobj(self.new, stream)


def _text(spool: IO[bytes]) -> TextIO:
    spool.seek(0)
    return decode(cast(BinaryIO, spool))


def _count(mark: AnyStr, stream: IO[AnyStr]) -> int:
    """By blocks, since a line can be of any length."""
    count, rest = 0, mark[:0]
    while block := stream.read(_BLOCK):
        count += (rest + block).count(mark)
        rest = block[len(block) - len(mark) + 1 :]
    return count


def _check_decoded(spool: IO[bytes]) -> None:
    """Writing back what could not be decoded would lose it."""
    lost = _count(_LOST, _text(spool))
    spool.seek(0)
    if lost and lost > _count(_LOST.encode(), spool):
        message = "this file has characters in an encoding that upcard does not know"
        raise UnreadableError(ReadCode.NOT_TEXT, message, help="save it as UTF-8")


@contextmanager
def formatted(name: str, tell: Tell) -> Iterator[Formatted]:
    """The new text lacks each game of which `tell` hears an error. Raises `UnreadableError` or `OSError`."""
    with SpooledTemporaryFile(_IN_MEMORY) as old, SpooledTemporaryFile(_IN_MEMORY) as new:
        with open_file(name) as opened:
            sample, stream = peek(opened)
            if kind_of(name, sample) != "log":
                help = "`upcard convert --to rummy` makes a log of JSON, a score sheet or a note"
                raise UnreadableError(ReadCode.SYNTAX, "this is not a log", help=help)
            shutil.copyfileobj(stream, old)
        _check_decoded(old)
        old.seek(0)
        games = map(with_rules, read_logs(cast(BinaryIO, old), shown_name(name)))
        for piece in convert(games, "rummy", tell):
            new.write(piece.encode())
        yield Formatted(name, old, new)
