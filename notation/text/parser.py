"""One line of text, through the grammar, to its events and their columns."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from lark import Token, UnexpectedInput

from notation.cards import Card, Held, Rank
from notation.diagnostics import Place, UnreadableError
from notation.events import Action, Cut, Event, GameName, HouseRule, Players, Scores, Tag, Totals, Winner
from notation.log import Line, Part
from notation.text.builder import Found, build, held, join_buys, lists_penalty
from notation.text.grammar import Node, branches, columns, parser, tokens
from notation.text.mistakes import explain
from notation.text.names import Names, plain

Start = Literal["header", "statement"]

_CUT = re.compile(r"\s*cut\s*:", re.IGNORECASE)


class Parsed(NamedTuple):
    player: str | None
    events: tuple[Event, ...]


def _tree(text: str, start: Start, names: Names) -> tuple[Node, Found]:
    is_free_text = start == "header" and not _CUT.match(text)
    masked, found = (text, {}) if is_free_text else names.mask(plain(text))
    try:
        tree = parser().parse(masked, start)
    except UnexpectedInput as error:
        raise explain(error, plain(text), names) from None
    if branches(tree)[0].data == "note" and masked != text:
        return parser().parse(text, start), {}  # free text is kept as it was typed
    return tree, found


def parse(text: str, start: Start, names: Names) -> Parsed:
    """Parses a line without its comment. Raises `UnreadableError`, in a player's words."""
    tree, found = _tree(text, start, names)
    events = join_buys(build(tree, found))
    return Parsed(found[min(found)] if isinstance(events[0], Action) else None, events)


def parse_cards(text: str) -> tuple[Held, ...]:
    """Cards in any spelling, as after `shows`. Raises `UnreadableError`."""
    lead = "shows "
    try:
        tree = parser().parse(lead + plain(text), "phrase")
    except UnexpectedInput as error:
        raise explain(error, lead + plain(text), Names(), cards_from=len(lead)) from None
    if len(nodes := branches(tree)) > 1:
        raise UnreadableError("syntax", f"`{tokens(nodes[1])[0]}` is not a card")
    return tuple(held(token) for token in tokens(tree, "CARD", "UNSEEN", "RANK"))


def _tokens_by_event(tree: Node, found: Found) -> list[list[Token]]:
    grouped: list[list[Token]] = []
    before = None
    for node, event in zip(branches(tree), build(tree, found), strict=True):
        if before and lists_penalty(before, event):
            grouped[-1] += tokens(node)
        else:
            grouped.append(tokens(node))
        before = event
    return grouped


def _narrow(event: Event, whole: list[Token], part: Part, found: Found) -> list[Token]:
    """The tokens of one part of an event."""
    if isinstance(part, Card | Rank):
        return [token for token in whole if token.type in ("CARD", "RANK") and held(token) is part][-1:]
    if isinstance(part, int):
        return [token for token in whole if token.type.startswith(("OPEN", "CLOSE"))][2 * part :][:2]
    if isinstance(event, HouseRule | GameName | Tag):
        return [token for token in whole if token.type == ("KEY" if part == "name" else "TEXT")]
    named = [n for n, token in enumerate(whole) if found.get(token.start_pos or 0) == part]
    if named and isinstance(event, Scores | Totals):
        return [token for token in whole[named[0] :] if token.type == "NUMBER"][:1]
    return [whole[n] for n in named] if isinstance(event, Winner) else []


@lru_cache(maxsize=16)  # a line's faults, and the lines that they point at, come together
def _tokens_of(text: str, start: Start, names: Names) -> tuple[list[list[Token]], Found]:
    tree, found = _tree(text, start, names)
    return _tokens_by_event(tree, found), found


@dataclass(slots=True)
class TextSource:
    """A log's text. It finds columns by parsing the line again."""

    name: str
    names: Names

    def place(self, line: Line, index: int = 0, part: Part = None) -> Place:
        text = line.text.partition("#")[0]
        start: Start = "statement"
        if line.events and isinstance(line.events[0], GameName | Players | HouseRule | Cut | Tag):
            start = "header"
        try:
            by_event, found = _tokens_of(text, start, self.names)
        except UnreadableError:  # a title, or a line that a program made
            return Place(line.number, 1, len(text.rstrip()) + 1, line.text)
        whole = by_event[index]
        span = (part is not None and _narrow(line.events[index], whole, part, found)) or whole
        return Place(line.number, *columns(span[0], span[-1]), line.text)
