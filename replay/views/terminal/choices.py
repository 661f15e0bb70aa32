"""A question's choices, as lines for a terminal."""

from collections.abc import Collection, Sequence

from replay.sessions.screen import Choice, Screen
from replay.sessions.table import ShownCard
from replay.views.signs import with_signs
from replay.views.terminal.cards import CardInk
from replay.views.terminal.paragraphs import flowed, shown_width, wrapped

_MOVES = ("draw", "play", "buy")
_DISCARD_WIDTH = 11


def choice_lines(screen: Screen, ink: CardInk) -> list[str]:
    question = screen.question
    if question is None:
        return []
    if question.topic in _MOVES and screen.table:
        return _menu_of_moves(question.choices, screen.table.round.wild_cards, ink)
    return [line for choice in question.choices for line in wrapped(choice.label, ink, f"  {choice.id}) ")]


def _menu_of_moves(choices: Sequence[Choice], wilds: Collection[str], ink: CardInk) -> list[str]:
    """Cards are drawn as on the table, and the discards stand side by side."""

    def drawn(card: str) -> str:
        return ink.card(ShownCard(card=card, is_wild=card in wilds))

    lines, discards = [], []
    for choice in choices:
        mark = ink(f"{choice.id:>3}.", "bold green" if choice.is_stressed else "cyan")
        if choice.card:
            cell = f"{mark} {ink.card(choice.card)}"
            discards.append(cell + " " * (_DISCARD_WIDTH - shown_width(cell)))
        else:
            first, *rest = flowed([with_signs(choice.label, drawn, ink.text).split(" ")], ink.columns - 5)
            lines += [f"{mark} {first}", *(f"     {line}" for line in rest)]
    if discards:
        lines.append("Or discard a card:" if lines else "Discard a card:")
    across = max(ink.columns // _DISCARD_WIDTH, 1)
    return lines + ["".join(discards[at : at + across]).rstrip() for at in range(0, len(discards), across)]
