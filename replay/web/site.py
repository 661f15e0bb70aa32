"""The built site: its files, and writing them to a folder of the user's."""

import json
from contextlib import suppress
from pathlib import Path

from notation.diagnostics import UpcardError
from notation.files import replacing_bytes
from replay.web.workshop import Tell, workshop

Site = dict[str, bytes]
"""Each file, by its path."""

_LIST = "upcard-site.json"
"""Names the files that upcard wrote, which it may therefore replace."""


def built_site(tell: Tell) -> Site:
    """Builds only what has changed since the last time. Raises `UpcardError`."""
    with workshop(tell) as shop:
        root = shop.site()
        return {
            file.relative_to(root).as_posix(): file.read_bytes()
            for file in sorted(root.rglob("*"))
            if file.is_file()
        }


def _written_before(folder: Path) -> set[str]:
    with suppress(OSError, ValueError, TypeError):
        names = set(map(str, json.loads((folder / _LIST).read_bytes())))
        return {name for name in names if (folder / name).resolve().is_relative_to(folder.resolve())} | {
            _LIST
        }
    return set()


def _put(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing_bytes(path) as stream:
        stream.write(data)


def write_site(site: Site, folder: Path) -> None:
    """Replaces an earlier site of upcard's, and leaves every other file alone. Raises `UpcardError`."""
    ours = _written_before(folder)
    try:
        for name in (name for name in [*site, _LIST] if name not in ours and (folder / name).exists()):
            raise UpcardError(f"{folder / name} is not upcard's, so nothing is written; name an empty folder")
        _put(folder / _LIST, json.dumps(sorted({*site, *ours} - {_LIST})).encode())
        # The page and the service worker name the other files, so they come last.
        for name in sorted(site, key=lambda name: name in ("index.html", "sw.js")):
            _put(folder / name, site[name])
        for name in ours - {*site, _LIST}:
            (folder / name).unlink(missing_ok=True)
        _put(folder / _LIST, json.dumps(sorted(site)).encode())
    except OSError as error:
        raise UpcardError(f"{folder} cannot be written: {(error.strerror or str(error)).lower()}") from None
