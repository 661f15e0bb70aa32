"""What an answer comes to: the file with it in, or one more question."""

from collections.abc import Callable
from typing import NamedTuple

from notation.message import Fragment
from replay.sessions.draft import Draft
from replay.sessions.screen import Question


class Understood(NamedTuple):
    """One way to read an answer."""

    draft: Draft
    """The file with the answer in it."""
    echo: Fragment = ""
    """How it was understood, where that is not just as it was typed."""
    is_notation: bool = False
    amendment: str = ""
    """What `undo` calls an answer that changes earlier lines."""
    is_respelling: bool = False
    """Whether the play is as it was, so that any fault is an old one."""


class FollowUp(NamedTuple):
    """A question that must be answered before an answer can be written."""

    reason: Fragment
    question: Question
    read: Callable[[str], Understood | None]
    """`None` drops the answer. Raises `UpcardError` to ask again."""
