"""The table at one moment, as lines for a terminal."""

from collections.abc import Iterator

from notation.message import Message
from notation.words import counted
from replay.sessions.table import ShownRound, ShownSeat, ShownTable
from replay.teaching.narration.outcome import totals_in_words
from replay.views.terminal.cards import CardInk
from replay.views.terminal.faults import width
from replay.views.terminal.paragraphs import flowed, shortened, wrapped

_WIDEST_NAME = 12


def _heading(round_: ShownRound, ink: CardInk) -> list[str]:
    aim = f"{round_.deal}." if round_.contract is None else f"Contract: {round_.contract}."
    wild = f"(Wild): {round_.wilds}." if round_.wilds else ""
    return flowed([[ink(f"{round_.title}.", "bold")], aim.split(), wild.split()], ink.columns)


def _groups(seat: ShownSeat, ink: CardInk) -> Iterator[list[str]]:
    yield ink.cards(seat.hand)
    yield from (ink.meld(meld.cards, meld.number) for meld in seat.melds)
    if seat.remarks:
        yield [ink(word, "dim") for word in f"- {', '.join(seat.remarks)}".split()]


def _piles(table: ShownTable, ink: CardInk) -> list[str]:
    if table.is_over:
        return ["Play is over."]
    stock = "not counted" if table.stock is None else counted(table.stock, "card")
    top = ink.card(table.top) + (", dead" if table.top_is_dead else "") if table.top else "none"
    facts = [f"Stock: {stock}.", f"Top discard: {top}."]
    for seat in table.seats:
        if seat.is_in_turn:
            name = shortened(seat.name, 2 * _WIDEST_NAME, ink)
            facts.append(f"{'Last turn' if table.is_last_turn else 'Turn'}: {name}.")
    return flowed(([fact] for fact in facts), ink.columns)


def _margins(table: ShownTable, ink: CardInk) -> list[str]:
    """A heading, and what stands to the left of each player's cards."""
    marks = [" ", *(">" if seat.is_in_turn else " " for seat in table.seats)]
    names = ["Player", *(shortened(seat.name, _WIDEST_NAME, ink) for seat in table.seats)]
    totals = ["Total", *("?" if seat.total is None else str(seat.total) for seat in table.seats)]
    name_room, total_room = max(map(width, names)), max(map(len, totals))
    return [
        f"{mark} {name}{' ' * (name_room - width(name))}  "
        + (f"{total:>{total_room}}  " if table.has_totals else "")
        for mark, name, total in zip(marks, names, totals, strict=True)
    ]


def table_lines(table: ShownTable, ink: CardInk) -> list[str]:
    """The round, each player's hand and melds, and the piles. `>` marks the player in turn."""
    lines = _heading(table.round, ink)
    if not table.has_cards:
        totals = totals_in_words({seat.name: seat.total for seat in table.seats})
        return lines + wrapped(Message("Totals: ", totals), ink)
    heading, *margins = _margins(table, ink)
    indent = width(heading)
    lines.append(ink(f"{heading}Hand and [melds]", "dim"))
    for seat, margin in zip(table.seats, margins, strict=True):
        first, *rest = flowed(_groups(seat, ink), max(ink.columns - indent, 12))
        lines.append(((ink(margin, "bold") if seat.is_in_turn else margin) + first).rstrip())
        lines += [" " * indent + line for line in rest]
    return lines + _piles(table, ink)
