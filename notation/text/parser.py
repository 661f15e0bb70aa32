"""One line of text, through the grammar, to its events and their columns."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from lark import Token, UnexpectedInput

from notation.cards import Card, Held, Laid, Rank, physical
from notation.diagnostics import Place, UnreadableError
from notation.events import (
    Action,
    BuyCounts,
    Cut,
    Event,
    GameName,
    HouseRule,
    Meld,
    Players,
    Scores,
    Tag,
    Totals,
    Winner,
)
from notation.log import EventPart, Line
from notation.text.actions import with_buys_joined
from notation.text.builder import build
from notation.text.card_lists import CardList, card_list
from notation.text.context import LineContext
from notation.text.grammar import Node, branches, columns, parser, spoken_parser, tokens
from notation.text.mistakes import explain
from notation.text.names import Names, plain
from notation.text.terms import CARD_TOKENS, held
from notation.text.wording import Circumstances, Columns, EventWording, SaidCard
from notation.words import quoted

Start = Literal["header", "statement"]

_CUT = re.compile(r"\s*cut\s*:", re.IGNORECASE)
_NOTHING_KNOWN = Circumstances()


class Parsed(NamedTuple):
    player: str | None
    events: tuple[Event, ...]
    is_spoken: bool = False
    """Whether it needs more than the written notation."""
    is_in_doubt: bool = False


def _tree(text: str, start: Start, names: Names) -> tuple[Node, LineContext]:
    is_free_text = start == "header" and not _CUT.match(text)
    masked, found = (text, {}) if is_free_text else names.mask(plain(text))
    try:
        tree = parser().parse(masked, start)
    except UnexpectedInput as error:
        if start == "header":
            raise explain(error, plain(text), names) from None
        return _spoken_tree(plain(text), names)
    if branches(tree)[0].data == "note" and masked != text:
        return parser().parse(text, start), LineContext(text, {})  # free text is kept as it was typed
    return tree, LineContext(plain(text), found)


def _spoken_tree(text: str, names: Names) -> tuple[Node, LineContext]:
    masked, found = names.mask_spoken(text)
    try:
        return spoken_parser().parse(masked, "statement"), LineContext(text, found, is_spoken=True)
    except UnexpectedInput as error:
        raise explain(error, text, names) from None


def parse(text: str, start: Start, names: Names) -> Parsed:
    """Parses a line without its comment. Raises `UnreadableError`, in a player's words."""
    tree, context = _tree(text, start, names)
    built = with_buys_joined(build(tree, context))
    player = context.found[min(context.found)] if isinstance(built[0].event, Action) else None
    is_in_doubt = any(each.doubt for each in built)
    return Parsed(player, tuple([each.event for each in built]), context.is_spoken, is_in_doubt)


def wordings(line: Line, names: Names, known: Circumstances) -> list[EventWording]:
    """The events of a line of a round that was read before, now that more is known."""
    tree, context = _tree(line.text.partition("#")[0], "statement", names)
    return with_buys_joined(build(tree, context._replace(known=known)))


def names_in(line: Line, names: Names) -> list[tuple[str, Columns]]:
    """The players whom a line names, and where. A `players:` line declares them instead."""
    tree, context = _tree(line.text.partition("#")[0], _start_of(line), names)
    return [(context.name(token), columns(token, token)) for token in tokens(tree, "NAME")]


def parse_hand(text: str, known: Circumstances) -> CardList:
    """Cards in any spelling, with any doubt about how they were read. Raises `UnreadableError`."""
    lead = "shows "
    context = LineContext(lead + plain(text), {}, known=known)
    try:
        tree, context = _phrase_tree(context)
        if len(nodes := branches(tree)) > 1 or nodes[0].data != "show":
            stray = tokens(nodes[1])[0] if len(nodes) > 1 else tokens(tree)[-1]
            raise UnreadableError("syntax", f"`{stray}` is not a card")
        if context.is_spoken and len(tokens(tree)) == 1:
            raise UnreadableError("syntax", f"{quoted(text.strip())} is not a card")
        return card_list(tokens(tree), context)
    except UnexpectedInput as error:
        raise explain(error, context.text, Names(), cards_from=len(lead)) from None
    except UnreadableError as error:
        error.columns = max(error.columns[0] - len(lead), 1), max(error.columns[1] - len(lead), 1)
        raise


def _phrase_tree(context: LineContext) -> tuple[Node, LineContext]:
    with suppress(UnexpectedInput):
        return parser().parse(context.text, "phrase"), context
    return spoken_parser().parse(context.text, "phrase"), context._replace(is_spoken=True)


def parse_cards(text: str) -> tuple[Held, ...]:
    """Cards in any spelling, or in words. Raises `UnreadableError`."""
    return parse_hand(text, _NOTHING_KNOWN).cards


def _span(found: Sequence[Token]) -> Columns | None:
    return columns(found[0], found[-1]) if found else None


def _meld_span(event: Meld, index: int, said: Sequence[SaidCard]) -> Columns | None:
    """From the first to the last word that names one of a meld's cards."""
    spare: dict[Laid, list[Columns]] = {}
    for card, span in reversed(said):
        spare.setdefault(card, []).append(span)
    spans: list[Columns] = []
    for meld in event.melds[: index + 1]:
        spans = [spare[card].pop() for card in meld if spare.get(card)]
    return (min(spans)[0], max(spans)[1]) if spans else None


def _narrow(event: Event, wording: EventWording, part: EventPart, context: LineContext) -> Columns | None:
    """The columns of one part of an event."""
    whole = wording.tokens
    if isinstance(part, Card | Rank):
        spans = [span for card, span in wording.said if physical(card) is part]
        written = [token for token in whole if token.type in CARD_TOKENS and held(token) is part]
        return spans[-1] if spans else _span(written[-1:])
    if isinstance(part, int) and isinstance(event, Meld) and wording.pieces:
        return _meld_span(event, part, wording.said)
    if isinstance(part, int):
        return _span([token for token in whole if token.type.startswith(("OPEN", "CLOSE"))][2 * part :][:2])
    if isinstance(event, HouseRule | GameName | Tag):
        return _span([token for token in whole if token.type == ("KEY" if part == "name" else "TEXT")])
    named = [n for n, token in enumerate(whole) if context.found.get(token.start_pos or 0) == part]
    if named and isinstance(event, Scores | Totals | BuyCounts):
        return _span(
            [token for token in whole[named[0] :] if token.type in ("NUMBER", "SUM", "NO_POINTS")][:1]
        )
    return _span([whole[n] for n in named]) if isinstance(event, Winner) else None


@lru_cache(maxsize=16)  # a line's faults, and the lines that they point at, come together
def _built(text: str, start: Start, names: Names) -> tuple[list[EventWording], LineContext]:
    tree, context = _tree(text, start, names)
    return with_buys_joined(build(tree, context)), context


def _start_of(line: Line) -> Start:
    is_header = line.events and isinstance(line.events[0], GameName | Players | HouseRule | Cut | Tag)
    return "header" if is_header else "statement"


@dataclass(slots=True)
class TextSource:
    """A log's text. It finds columns by parsing the line again."""

    name: str
    names: Names

    def place(self, line: Line, index: int = 0, part: EventPart = None) -> Place:
        text = line.text.partition("#")[0]
        try:
            built, context = _built(text, _start_of(line), self.names)
        except UnreadableError:  # a title, or a line that a program made
            return Place(line.number, 1, len(text.rstrip()) + 1, line.text)
        wording = built[min(index, len(built) - 1)]  # `went out with` may imply a last discard
        span = None if part is None else _narrow(line.events[index], wording, part, context)
        return Place(line.number, *(span or wording.columns), line.text)
