"""The answer to a dispute, in a few lines."""

from notation import message as m
from notation.message import Fragment
from replay.teaching.disputes.ruling import ANSWERS, QUESTIONS, Outcome, Ruling
from replay.teaching.disputes.settlement import Settlement
from replay.views.terminal.cards import CardInk
from replay.views.terminal.paragraphs import led_by, wrapped

_STYLES: dict[Outcome, str] = {"yes": "bold green", "no": "bold red"}
_COST = "The cost?"


def settlement_lines(settlement: Settlement, ink: CardInk) -> list[str]:
    width = max(map(len, [_COST, *(QUESTIONS[ruling.question] for ruling in settlement.rulings)])) + 2
    lines = [ink(line, "bold") for line in wrapped(settlement.heading, ink)]
    if settlement.assumed:
        lines += [*wrapped(settlement.assumed, ink), ""]
    for ruling in settlement.rulings:
        lines += _ruling(ruling, width, ink)
    return lines + wrapped(settlement.working, ink, f"  {_COST:{width}}")


def _ruling(ruling: Ruling, width: int, ink: CardInk) -> list[str]:
    answer, style = ANSWERS[ruling.answer], _STYLES.get(ruling.answer, "bold yellow")
    indent = " " * (width + 2)
    lines = led_by(answer, style, ruling.why, ink, f"  {QUESTIONS[ruling.question]:{width}}", indent)
    notes: list[Fragment] = [m.joined(["Rule:", ruling.rule])] if ruling.rule else []
    if ruling.allowed_by:
        notes.append(f"If your table allows this, add `--rule {ruling.allowed_by}`.")
    return lines + [ink(line, "dim") for note in notes for line in wrapped(note, ink, indent)]
