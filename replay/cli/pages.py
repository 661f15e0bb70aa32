"""The page that `--html FILE` writes."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path


def refuse_to_replace(page: Path, inputs: Iterable[str | None]) -> None:
    """Raises `UpcardError` if writing the page would destroy a record."""
    from notation.diagnostics import UpcardError
    from replay.sources.kinds import SUFFIXES
    from replay.sources.paths import file_names

    if not page.is_file():
        return
    if any(_is_same(page, name) for name in file_names(filter(None, inputs))):
        raise UpcardError(f"{page} is read by this command, and cannot be its output; choose another name")
    if page.suffix.lower() in SUFFIXES:
        raise UpcardError(
            f"{page} looks like a game, and is not replaced by a page; give a name ending in .html"
        )


def write_page(page: str, path: Path, advice: str) -> None:
    """`-` is standard output."""
    from notation.files import replacing
    from replay.views.terminal.problems import say

    if str(path) == "-":
        sys.stdout.write(page)
        return
    with replacing(path) as stream:
        stream.write(page)
    say(f"wrote {path}; {advice}")


def _is_same(page: Path, name: str) -> bool:
    if name == "-":
        return sys.stdin is not None and os.path.samestat(page.stat(), os.fstat(sys.stdin.fileno()))
    return Path(name).is_file() and page.samefile(name)
