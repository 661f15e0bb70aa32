"""What is wrong, and where."""

from enum import StrEnum
from typing import Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field

Severity = Literal["error", "warning", "advice"]


class ReadCode(StrEnum):
    """What can go wrong while a file is read."""

    SYNTAX = "syntax"
    UNKNOWN_PLAYER = "unknown-player"
    DUPLICATE_PLAYER = "duplicate-player"
    MISSING_HEADER = "missing-header"
    NOT_TEXT = "not-text"
    TOO_LARGE = "too-large"
    CANNOT_OPEN = "cannot-open"
    DOUBTFUL_TAG = "doubtful-tag"


class UpcardError(Exception):
    """The base of every error that upcard raises. Its text is fit to show to a user."""


class Place(NamedTuple):
    """A span of one line, counted from 1. `end_column` is the first column after it."""

    line: int
    column: int = 1
    end_column: int = 1
    excerpt: str = ""
    """The line's text, to quote."""
    where: str | None = None
    """The place in the source's own terms, such as a cell, where line and column say too little."""
    underline: tuple[int, int] | None = None
    """The columns of `excerpt` to mark, where they are not `column` and `end_column`."""
    is_cell: bool = False
    """Whether it lies in a score sheet, to which no line of the notation can be added."""


class Remark(BaseModel):
    """A message about a place."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    line: int
    column: int
    end_column: int
    where: str | None = Field(None, description="The cell or JSON event, for sources that are not logs.")
    message: str
    excerpt: str = Field("", exclude=True)
    underline: tuple[int, int] | None = Field(None, exclude=True)

    @classmethod
    def at(cls, place: Place, message: str, **details: object) -> Self:
        return cls.model_validate({**place._asdict(), "message": message, **details})


class Diagnostic(Remark):
    """A fault, a warning or a piece of advice."""

    code: str
    severity: Severity = "error"
    round: int | None = None
    player: str | None = None
    label: str | None = Field(None, description="The cause in a few words, shown under the span.")
    help: str | None = None
    allowed_by: str | None = Field(None, description="The one `rule` line that would allow the move.")
    related: tuple[Remark, ...] = ()


class UnreadableError(UpcardError):
    """A line, or a whole file, cannot be read. Columns count from 1."""

    def __init__(
        self, code: str, message: str, columns: tuple[int, int] = (1, 1), help: str | None = None
    ) -> None:
        super().__init__(message)
        self.code, self.columns, self.help = code, columns, help

    def diagnostic(self, line: int = 1, text: str = "") -> Diagnostic:
        return Diagnostic.at(Place(line, *self.columns, text), str(self), code=self.code, help=self.help)
