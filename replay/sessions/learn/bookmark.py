"""Where a learner stands. It is all that a course or a drill needs to go on."""

from typing import Annotated, Literal

from pydantic import Field

from replay.rules.presets import House
from replay.sessions.commands import Wire


class Bookmark(Wire):
    version: Literal[1] = 1
    game: str | None = None
    """`None` until the learner has chosen."""
    part: str | None = None
    """A lesson or a drill. `None` is the start of the course."""
    page: Annotated[int, Field(ge=0)] = 0
    """How many of its pages are done."""
    right: Annotated[int, Field(ge=0)] = 0
    """How many of a drill's questions were answered rightly."""

    # The drills' settings.
    seed: int = 0
    questions: Annotated[int, Field(ge=1, le=10_000)] = 8
    house: House = ()
