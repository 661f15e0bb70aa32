"""From Lark's trees to events."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from lark import Token, Tree

from notation import events as e
from notation.cards import RANK_SIGNS, Card, Held, Laid, Pinned, Rank, rank_named, spelt
from notation.diagnostics import ReadCode, UnreadableError
from notation.text.grammar import Node, branches, columns, tokens
from notation.text.names import check_names, plain

Found = Mapping[int, str]
"""The names that the placeholders of a line stand for, by position."""

# After `buys`, a bare `draws` means however many cards the penalty is, and `draws ?` means one.
_BARE_DRAW = e.Draw.model_construct()
_BARE_PENALTY = e.Penalty.model_construct()


def _card(token: Token) -> Card | None:
    return spelt(str(token)) if token.type == "CARD" else None


def _cards(node: Node) -> tuple[Card | None, ...]:
    return tuple(_card(token) for token in tokens(node, "CARD", "UNSEEN"))


def held(token: Token) -> Held:
    if token.type != "RANK":
        return _card(token)
    return Rank(RANK_SIGNS[(rank_named(token.split()[-1]) or 0) - 1])


def _laid(node: Node) -> tuple[Laid, ...]:
    return tuple(
        Pinned("{}={}".format(*_cards(child))) if isinstance(child, Tree) else _card(child)
        for child in node.children
        if isinstance(child, Tree) or child.type in ("CARD", "UNSEEN")
    )


def _hand(node: Node) -> tuple[Held, ...]:
    return tuple(held(token) for token in tokens(node, "CARD", "UNSEEN", "RANK"))


def _numbers(node: Node) -> list[int]:
    return [int(re.sub("[−–]", "-", token)) for token in tokens(node, "NUMBER", "COUNT")]


def _names(node: Node, found: Found) -> list[str]:
    names: list[str] = []
    for token in tokens(node, "NAME"):
        name = found[token.start_pos or 0]
        if name in names:
            message = f"{name} is listed twice on this line"
            raise UnreadableError(ReadCode.DUPLICATE_PLAYER, message, columns(token, token))
        names.append(name)
    return names


def _target(node: Node, found: Found) -> dict[str, Any]:
    return {"on": next(iter(_names(node, found)), None), "meld": next(iter(_numbers(node)), None)}


def _points(node: Node, found: Found) -> tuple[tuple[str, int], ...]:
    return tuple(zip(_names(node, found), _numbers(node), strict=True))


def _text(node: Node, terminal: str = "TEXT") -> str:
    return "".join(tokens(node, terminal)).strip()


def _setting(node: Node, terminal: str = "TEXT") -> str:
    return " ".join(plain(_text(node, terminal)).rstrip(".!").split())


def without_stop(name: str) -> str:
    """The last name of a list, without the line's full stop. An initial keeps its own."""
    initial = re.search(r"(?:[ .]\w|\s[JS]r)\.$", name, re.IGNORECASE)
    return name if initial or not name.endswith((".", "!")) or len(name) == 1 else name[:-1].rstrip()


def _players(node: Node, _: Found) -> e.Players:
    declared = tokens(node, "NEW_NAME")
    names = [" ".join(token.split()) for token in declared]
    names[-1] = without_stop(names[-1])
    try:
        check_names(names)
    except UnreadableError as error:
        error.columns = next(columns(t, t) for n, t in enumerate(declared, 1) if _refused(names[:n]))
        raise
    return e.Players(names=tuple(names))


def _refused(names: list[str]) -> bool:
    try:
        check_names(names)
    except UnreadableError:
        return True
    return False


def _round(node: Node, _: Found) -> e.RoundStart:
    if wild := _text(node, "WILD_RANK"):
        return e.RoundStart(wild=rank_named(wild))
    return e.RoundStart(number=number[0]) if (number := _numbers(node)) else e.RoundStart(tiebreak=True)


_BUILDERS: dict[str, Callable[[Node, Found], e.Event]] = {
    "game": lambda n, _: e.GameName(name=_setting(n)),
    "players": _players,
    "rule": lambda n, _: e.HouseRule(name=_setting(n, "KEY"), value=_setting(n)),
    "cut": lambda n, found: e.Cut(cards=tuple(zip(_names(n, found), _cards(n), strict=True))),
    "tag": lambda n, _: e.Tag(key=_text(n, "KEY"), value=_text(n)),
    "round": _round,
    "dealer": lambda n, found: e.Dealer(name=_names(n, found)[0]),
    "upcard": lambda n, _: e.Upcard(card=_cards(n)[0]),
    "reshuffle": lambda *_: e.Reshuffle(),
    "stalemate": lambda *_: e.Stalemate(),
    "misdeal": lambda *_: e.Misdeal(),
    "scores": lambda n, found: e.Scores(points=_points(n, found)),
    "totals": lambda n, found: e.Totals(points=_points(n, found)),
    "winner": lambda n, found: e.Winner(names=tuple(_names(n, found))),
    "note": lambda n, _: e.Note(text=_text(n)),
    "deal": lambda n, _: e.Deal(cards=_cards(n)),
    "draw": lambda n, _: e.Draw(cards=cards) if (cards := _cards(n)) else _BARE_DRAW,
    "penalty": lambda n, _: e.Penalty(cards=cards) if (cards := _cards(n)) else _BARE_PENALTY,
    "take": lambda n, _: e.Take(cards=_cards(n) or (None,)),
    "discard": lambda n, _: e.Discard(cards=_cards(n) or (None,)),
    "meld": lambda n, _: e.Meld(melds=tuple(_laid(group) for group in branches(n))),
    "lay_off": lambda n, found: e.LayOff(cards=_laid(n), **_target(n, found)),
    "swap": lambda n, found: e.Swap(card=_cards(n)[0], wild=_cards(n)[1], **_target(n, found)),
    "ask": lambda *_: e.Ask(),
    "decline": lambda *_: e.Pass(),
    "buy": lambda n, _: e.Buy(card=next(iter(_cards(n)), None)),
    "go_out": lambda *_: e.GoOut(),
    "show": lambda n, _: e.Show(cards=_hand(n)),
    "hold": lambda n, _: e.Hold(cards=_hand(n)),
    "take_back": lambda *_: e.TakeBack(),
    "adjust": lambda n, _: e.Adjust(points=_numbers(n)[0]),
    "join": lambda n, _: e.Join(points=next(iter(_numbers(n)), None)),
    "sit_out": lambda *_: e.SitOut(),
    "leave": lambda *_: e.Leave(),
}


def build(tree: Node, found: Found) -> tuple[e.Event, ...]:
    """One event for each branch of a parsed line."""
    return tuple(_BUILDERS[node.data](node, found) for node in branches(tree))


def lists_penalty(before: e.Event, event: e.Event) -> bool:
    """Whether an event is the `draws` that lists the penalty cards of the `buys` before it."""
    return type(before) is e.Buy and type(event) in (e.Draw, e.Penalty)


def join_buys(events: Iterable[e.Event]) -> tuple[e.Event, ...]:
    """The events, with each buy and its penalty cards as one."""
    joined: list[e.Event] = []
    before: e.Event = _BARE_DRAW
    for event in events:
        if not lists_penalty(before, event):
            joined.append(event)
        elif event is not _BARE_DRAW and event is not _BARE_PENALTY:
            assert isinstance(before, e.Buy) and isinstance(event, e.Draw | e.Penalty)
            joined[-1] = e.Buy(card=before.card, penalty=event.cards)
        before = event
    return tuple(joined)
