"""What a check says when it fails."""

from collections.abc import Sequence
from typing import NamedTuple

from notation.diagnostics import Diagnostic, Remark, Severity
from notation.events import Event
from notation.log import Line, Part, Source
from replay.referee.codes import Code


class Related(NamedTuple):
    """Another line that bears on a fault, and the kind of event to point at there."""

    line: Line | None
    message: str
    kind: type[Event] | tuple[type[Event], ...] = Event
    part: Part = None


class Fault(NamedTuple):
    code: Code
    message: str
    label: str | None = None
    """The cause in a few words, to stand under the span."""
    help: str | None = None
    part: Part = None
    related: Sequence[Related] = ()
    allowed_by: tuple[str, object] | None = None
    """The one option, and its value as text, that would make the move legal."""
    severity: Severity = "error"
    player: str | None = None
    """Whose fault it is, if not the line's player."""


class Finding(NamedTuple):
    """A fault at an event."""

    fault: Fault
    line: Line
    event: int = 0

    def diagnostic(self, source: Source, round_number: int | None) -> Diagnostic:
        fault = self.fault
        rule = "rule {}: {}".format(*fault.allowed_by) if fault.allowed_by else None
        place = source.place(self.line, self.event, fault.part)
        addition = '--rule "{}={}"'.format(*fault.allowed_by) if fault.allowed_by and place.is_cell else rule
        cure = rule and f"if your table allows this, add `{addition}`"
        return Diagnostic.at(
            place,
            fault.message,
            code=fault.code.value,
            severity=fault.severity,
            round=round_number,
            player=fault.player or self.line.player,
            label=fault.label,
            help="; ".join(filter(None, [fault.help, cure])) or None,
            allowed_by=rule,
            related=[_remark(related, related.line, source) for related in fault.related if related.line],
        )


def _remark(related: Related, line: Line, source: Source) -> Remark:
    index = max((n for n, event in enumerate(line.events) if isinstance(event, related.kind)), default=0)
    return Remark.at(source.place(line, index, related.part), related.message)
