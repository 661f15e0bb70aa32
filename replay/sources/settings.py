"""What the reader of any kind of file is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from notation.log import Log
from replay.rules.presets import House

Pending = Callable[[], Log]
"""A game that is found but not yet parsed. It can be pickled, so another process can do that."""


@dataclass(frozen=True, slots=True)
class Settings:
    """How to read what a file does not say itself."""

    house: House = ()
    game: str | None = None
    """The game of a score sheet or a note."""
    sheet: Literal["scores", "totals"] | None = None
    """What their numbers are."""
    expects_faults: bool = False
    """Whether one is judged even if most of it does not fit the rules, as where those are being sought."""
    passed_over: Callable[[str, str], None] | None = None
    """Hears the name of each file in a folder that holds no game, and why."""


AS_WRITTEN = Settings()
