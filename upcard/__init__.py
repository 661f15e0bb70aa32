"""The referee for rummy games. These are its public names; everything else may change between releases."""

from typing import TYPE_CHECKING

__all__ = [
    "Best",
    "Card",
    "Diagnostic",
    "Game",
    "GameReport",
    "IllegalMoveError",
    "Referee",
    "RoundReport",
    "Snapshot",
    "Step",
    "UpcardError",
    "best",
    "check",
    "parse",
    "read",
    "steps",
]

if TYPE_CHECKING:
    from replay.api import (
        Best,
        Card,
        Diagnostic,
        Game,
        GameReport,
        IllegalMoveError,
        Referee,
        RoundReport,
        Snapshot,
        Step,
        UpcardError,
        best,
        check,
        parse,
        read,
        steps,
    )
else:
    # The names are loaded on first use, because `python -m upcard` runs this file before every command.

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from replay import api

        globals()[name] = getattr(api, name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__} - {"TYPE_CHECKING"})
