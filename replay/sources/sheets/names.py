"""Which player a short or mistyped name means."""

import re
from collections.abc import Iterable

from notation.text.names import fold


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(name))


def is_short_for(short: str, name: str) -> bool:
    """`Ros` and `R` for Rosalind, `Lil` and `GL` for Grandma Lil, `Jo B` for Jo Brown."""
    parts, words = _words(short), _words(name)
    if not parts or len(parts) > len(words):
        return False
    if len(parts) == 1:
        initials = "".join(word[0] for word in words)
        return parts[0] == initials or "".join(words).startswith(parts[0]) or words[-1].startswith(parts[0])
    return all(word.startswith(part) for part, word in zip(parts, words, strict=False))


def meant_by(text: str, names: Iterable[str]) -> str | None:
    """The one player whom a text can mean."""
    fitting = [name for name in names if is_short_for(text, name)]
    exact = [name for name in fitting if _words(name) == _words(text)]
    starting = [name for name in fitting if fold(name).startswith(fold(text))]
    return next((found[0] for found in (exact, starting, fitting) if len(found) == 1), None)


def named_in(text: str, names: Iterable[str]) -> list[str]:
    """The players whose names stand anywhere in a text."""
    words = f" {' '.join(_words(text))} "
    return [name for name in names if f" {' '.join(_words(name))} " in words]
