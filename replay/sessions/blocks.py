"""The things that a screen can say. A new one needs a model here, and a way to draw it in each view."""

from typing import Annotated, Literal, Self

from pydantic import Field

from notation.diagnostics import Diagnostic, FaultWords, Remark
from notation.message import Fragment, Message
from replay.sessions.commands import Wire
from replay.sessions.table import ShownCard
from replay.teaching.narration.narrator import Cited, Told
from replay.teaching.narration.score_sheet import ScoreSheet
from replay.teaching.rulebook.book import RulesPage

Tone = Literal[
    "plain", "echo", "heading", "question", "success", "notice",
    "fact", "rule", "hint", "refusal", "caution", "right", "wrong",
]  # fmt: skip


class Paragraph(Wire):
    """An `echo` says how an answer was taken. A `notice` is about the last command alone."""

    kind: Literal["paragraph"] = "paragraph"
    text: Message
    tone: Tone = "plain"
    label: str = ""
    by_touch: Message | None = None
    """What to say instead where nothing is typed, if `text` speaks of keys or commands. It may be nothing."""


def paragraph(
    text: Fragment, tone: Tone = "plain", label: str = "", by_touch: Fragment | None = None
) -> Paragraph:
    other = None if by_touch is None else Message(by_touch)
    return Paragraph(text=Message(text), tone=tone, label=label, by_touch=other)


class Cue(Wire):
    """Where a host that prints in order puts a gap, the table or the choices, or replays `saved()`."""

    kind: Literal["cue"] = "cue"
    what: Literal["gap", "table", "choices", "replay"]


GAP, TABLE, CHOICES = Cue(what="gap"), Cue(what="table"), Cue(what="choices")


class PageTitle(Wire):
    kind: Literal["title"] = "title"
    title: str
    subject: str
    """The title in a few words."""
    page: int
    pages: int


class ShownRemark(Remark):
    """With the quoted line, which a report's JSON leaves out."""

    excerpt: str = ""
    underline: tuple[int, int] | None = None


class ShownFault(Diagnostic):
    """With the quoted line and the parts of its words, which a report's JSON leaves out."""

    excerpt: str = ""
    underline: tuple[int, int] | None = None
    where_round: str | None = None
    related: tuple[ShownRemark, ...] = ()
    parts: FaultWords

    @classmethod
    def of(cls, fault: Diagnostic) -> Self:
        related = [dict(remark) for remark in fault.related]
        return cls.model_validate(dict(fault) | {"related": related, "parts": fault.words})


class FaultBlock(Wire):
    """A fault that is told in a sentence or, with a `file`, quoted from it."""

    kind: Literal["fault"] = "fault"
    fault: ShownFault
    file: str | None = None


class Misread(Wire):
    """An answer that was not understood, and which of its columns are to blame, counted from 1."""

    kind: Literal["misread"] = "misread"
    text: str
    message: str
    columns: tuple[int, int] | None
    help: str | None


class Narration(Wire):
    """One step of a game."""

    kind: Literal["narration"] = "narration"
    sentence: Message
    details: tuple[Message, ...]
    rules: tuple[Cited, ...]
    faults: tuple[ShownFault, ...]
    comments: tuple[str, ...]

    @classmethod
    def of(cls, told: Told) -> Self:
        faults = tuple(map(ShownFault.of, told.faults))
        return cls(
            sentence=told.sentence,
            details=told.details,
            rules=told.rules,
            faults=faults,
            comments=told.comments,
        )


class EarlierSteps(Wire):
    """The steps before this one, the latest first, for a screen that has room."""

    kind: Literal["earlier"] = "earlier"
    sentences: tuple[Message, ...]


class CardRow(Wire):
    kind: Literal["cards"] = "cards"
    label: str
    groups: tuple[tuple[ShownCard, ...], ...]
    are_melds: bool = False


class Standing(Wire):
    name: str
    has_played: bool
    score: int | None
    total: int | None
    leads: bool


class Standings(Wire):
    """The last round's scores and the totals, the leader first."""

    kind: Literal["standings"] = "standings"
    round: str
    players: tuple[Standing, ...]


class SheetBlock(Wire):
    kind: Literal["sheet"] = "sheet"
    sheet: ScoreSheet


class HelpTopic(Wire):
    """What can be typed, each with its meaning."""

    kind: Literal["help"] = "help"
    heading: str
    rows: tuple[tuple[str, str], ...]


class RulesBlock(Wire):
    kind: Literal["rules"] = "rules"
    rules: RulesPage


Block = Annotated[
    Paragraph
    | Cue
    | PageTitle
    | FaultBlock
    | Misread
    | Narration
    | EarlierSteps
    | CardRow
    | Standings
    | SheetBlock
    | HelpTopic
    | RulesBlock,
    Field(discriminator="kind"),
]
