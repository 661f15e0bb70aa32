"""What is wrong, and where."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field
from pydantic.json_schema import SkipJsonSchema

from notation.message import NOTHING, Message, joined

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

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle would call `__init__` with the text alone, which few of them take."""
        return type(self).__new__, (type(self),), {**vars(self), "args": self.args}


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
    where_round: str | None = None
    """What `where` calls the round, if it names an event of one."""
    event: int | None = None
    """Which of its round's events it is, from 1."""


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


@dataclass(frozen=True, slots=True)
class FaultWords:
    """A diagnostic's words in parts, with its help sorted by whom it is for."""

    message: Message
    label: Message = NOTHING
    reason: Message = NOTHING
    """Why it is wrong, for anybody."""
    repair: Message = NOTHING
    """How to mend the record, for whoever keeps it."""
    cure: Message = NOTHING
    """How to declare the house rule that would allow it."""
    rule: tuple[str, str] | None = None
    """That rule's name and value."""

    @property
    def help(self) -> Message:
        return joined([self.reason, self.repair, self.cure], "; ")

    def as_fields(self) -> dict[str, object]:
        """The fields of a `Diagnostic` that these words fill."""
        texts = {
            "message": str(self.message),
            "label": str(self.label) or None,
            "help": str(self.help) or None,
        }
        return texts | {"parts": self}


class Diagnostic(Remark):
    """A fault, a warning or a piece of advice."""

    code: str
    severity: Severity = "error"
    round: int | None = None
    event: int | None = Field(None, description="Which of the round's `events` in the JSON form, from 1.")
    player: str | None = None
    ignored: bool = Field(False, description="Whether `--ignore` keeps it from failing the run.")
    label: str | None = Field(None, description="The cause in a few words, shown under the span.")
    help: str | None = None
    allowed_by: str | None = Field(None, description="The one `rule` line that would allow the move.")
    related: tuple[Remark, ...] = ()
    where_round: str | None = Field(None, exclude=True, repr=False)
    parts: SkipJsonSchema[Any] = Field(None, exclude=True, repr=False)

    @classmethod
    def saying(cls, place: Place, words: FaultWords, **details: object) -> Self:
        return cls.model_validate({**place._asdict(), **words.as_fields(), **details})

    @property
    def words(self) -> FaultWords:
        """A problem in reading is about spelling, so it is all text, and all its help is repair."""
        if isinstance(self.parts, FaultWords):
            return self.parts
        return FaultWords(Message(self.message), Message(self.label or ""), repair=Message(self.help or ""))


class UnreadableError(UpcardError):
    """A line, or a whole file, cannot be read. Columns count from 1."""

    def __init__(
        self, code: str, message: str, columns: tuple[int, int] = (1, 1), help: str | None = None
    ) -> None:
        super().__init__(message)
        self.code, self.columns, self.help = code, columns, help

    def diagnostic(self, line: int = 1, text: str = "") -> Diagnostic:
        return Diagnostic.at(Place(line, *self.columns, text), str(self), code=self.code, help=self.help)


class UnknownVerbError(UnreadableError):
    """A word stands where a verb must, and is like none. The help lists them."""
