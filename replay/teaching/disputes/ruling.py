"""The answer to one question about some cards."""

from collections.abc import Callable, Iterable
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, computed_field

from notation import message as m
from notation.message import NOTHING, Fragment, Message, Part
from replay.rules.options import can_set
from replay.rules.presets import read_option
from replay.rules.rounds import RoundRules, varied
from replay.teaching.rulebook.book import Rulebook
from replay.teaching.rulebook.topics import Topic

Asked = Literal["meld", "fits-contract", "go-out", "lay-contract"]
Outcome = Literal["yes", "no", "depends", "unknown"]
"""It `depends` on suits that were not given."""

QUESTIONS: dict[Asked, str] = {
    "meld": "A meld?",
    "fits-contract": "In the contract?",
    "go-out": "Can it go out?",
    "lay-contract": "Can it go down?",
}
ANSWERS: dict[Outcome, str] = {
    "yes": "Yes.",
    "no": "No.",
    "depends": "It depends on the suits.",
    "unknown": "That cannot be told.",
}


def unmarked(words: Fragment) -> Message:
    """With `9` for a log's `9?`, which in an answer would read as doubt."""
    parts = Message(words).parts
    return Message(
        *(Part("card", each.value.replace("?", "")) if each.kind == "card" else each for each in parts)
    )


Unmarked = Annotated[Message, AfterValidator(unmarked)]


class Ruling(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    question: Asked
    answer: Outcome
    why: Unmarked
    rule: Message = Field(NOTHING, description="The rule that decides.")
    allowed_by: str | None = Field(None, description="A house rule that would allow it: `ace=wrap`.")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def text(self) -> str:
        """`why`, with its cards spelt as in a log."""
        return str(self.why)


def cited(book: Rulebook, rules: RoundRules, *topics: Topic) -> Message:
    """Those of these rules that the game has, in brief."""
    found = filter(None, (book.rule(topic, rules) for topic in topics))
    return m.joined(Message(rule.brief, " [house rule]" if rule.is_brief_house else "") for rule in found)


def first_cure(
    cures: Iterable[tuple[str, object]], rules: RoundRules, is_allowed: Callable[[RoundRules], bool]
) -> str | None:
    """The first of these house rules that would be enough alone."""
    for name, written in cures:
        if can_set(name, rules.game):
            field, value = read_option(rules.game.name, name, str(written))
            if value != getattr(rules.game, field) and is_allowed(varied(rules, **{field: value})):
                return f"{name}={written}"
    return None
