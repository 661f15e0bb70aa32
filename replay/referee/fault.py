"""What a check says when it fails."""

from collections.abc import Sequence
from typing import NamedTuple

from notation.diagnostics import Diagnostic, FaultWords, Remark, Severity
from notation.events import Event
from notation.log import EventPart, Line, Log, Source
from notation.message import NOTHING, Fragment, Message
from replay.referee.codes import Code


class Related(NamedTuple):
    """Another line that bears on a fault, and the kind of event to point at there."""

    line: Line | None
    message: str
    kind: type[Event] | tuple[type[Event], ...] = Event
    part: EventPart = None


class Fault(NamedTuple):
    code: Code
    message: Fragment
    label: Fragment | None = None
    """The cause in a few words, to stand under the span."""
    reason: Fragment | None = None
    """Why it is wrong, for anybody."""
    repair: Fragment | None = None
    """How to mend the record, for whoever keeps it."""
    part: EventPart = None
    related: Sequence[Related] = ()
    allowed_by: tuple[str, object] | None = None
    """The one option, and its value as text, that would make the move legal."""
    severity: Severity = "error"
    player: str | None = None
    """Whose fault it is, if not the line's player."""

    def words(self, cure: str = "") -> FaultWords:
        fragments = self.message, self.label, self.reason, self.repair, cure
        message, label, reason, repair, how = [Message(each) if each else NOTHING for each in fragments]
        option, value = self.allowed_by or ("", "")
        return FaultWords(message, label, reason, repair, how, (option, str(value)) if option else None)


class Finding(NamedTuple):
    """A fault at an event."""

    fault: Fault
    line: Line
    event: int = 0
    cure_is_a_flag: bool = False
    """Whether the option that would allow it is set from outside the log, where a `rule` line cannot win."""

    def diagnostic(self, log: Log, round_number: int | None) -> Diagnostic:
        fault = self.fault
        rule = "rule {}: {}".format(*fault.allowed_by) if fault.allowed_by else None
        place = log.place(self.line, self.event, fault.part)
        is_flag = place.is_cell or self.cure_is_a_flag
        addition = '--rule "{}={}"'.format(*fault.allowed_by) if fault.allowed_by and is_flag else rule
        return Diagnostic.saying(
            place,
            fault.words(f"if your table allows this, add `{addition}`" if rule else ""),
            code=fault.code.value,
            severity=fault.severity,
            round=round_number,
            player=fault.player or self.line.player,
            allowed_by=rule,
            related=[_remark(related, related.line, log.source) for related in fault.related if related.line],
        )


def _remark(related: Related, line: Line, source: Source) -> Remark:
    index = max((n for n, event in enumerate(line.events) if isinstance(event, related.kind)), default=0)
    return Remark.at(source.place(line, index, related.part), related.message)
