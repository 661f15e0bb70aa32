"""Lines of input, without waiting for more than has come."""

import codecs
import io
from collections.abc import Iterator
from typing import BinaryIO

from notation.text.chunks import LONGEST_LINE
from notation.text.decoding import decode

_BLOCK = 1 << 16


def lines_as_they_come(stream: BinaryIO) -> Iterator[list[str]]:
    """Batches of lines. Of one that is too long, only enough is kept to show it. Raises `UnreadableError`."""
    read = getattr(stream, "read1", stream.read)
    block = read(_BLOCK)
    like = decode(io.BytesIO(block))
    characters = codecs.getincrementaldecoder(like.encoding)(like.errors or "replace")
    decoder = io.IncrementalNewlineDecoder(characters, translate=True)
    rest = ""
    while block:
        *lines, rest = (rest + decoder.decode(block)).split("\n")
        rest = rest[: LONGEST_LINE + 1]
        yield lines
        block = read(_BLOCK)
    yield (rest + decoder.decode(b"", final=True)).split("\n")
