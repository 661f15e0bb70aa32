"""Messages as a learner reads them."""

from dataclasses import fields, is_dataclass, replace

from notation.diagnostics import Diagnostic
from notation.message import Message
from replay.views.signs import with_signs


def drawn(said):
    """A copy of a narration, a marking or a rule, with each message in it made text with suit signs."""
    if isinstance(said, Message):
        return with_signs(said)
    if isinstance(said, Diagnostic):
        words = said.words
        return said.model_copy(
            update={key: drawn(getattr(words, key)) or None for key in ("message", "label", "help")}
        )
    if is_dataclass(said):
        return replace(said, **{field.name: drawn(getattr(said, field.name)) for field in fields(said)})
    if hasattr(said, "_make"):
        return said._make(map(drawn, said))
    return type(said)(map(drawn, said)) if type(said) in (tuple, list) else said
