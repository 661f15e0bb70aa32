"""From Lark's trees to events. Those that a player does are built in `actions.py`."""

import re
from collections.abc import Callable

from lark import Token

from notation import events as e
from notation.cards import rank_named
from notation.diagnostics import ReadCode, UnreadableError
from notation.text.actions import build_actions
from notation.text.card_lists import one_card
from notation.text.context import LineContext, number, refusal
from notation.text.grammar import Node, branches, columns, tokens
from notation.text.names import check_names, plain
from notation.text.terms import held
from notation.text.wording import EventWording


def _names(node: Node, context: LineContext) -> list[str]:
    names: list[str] = []
    for token in tokens(node, "NAME"):
        if (name := context.name(token)) in names:
            message = f"{name} is listed twice on this line"
            raise UnreadableError(ReadCode.DUPLICATE_PLAYER, message, columns(token, token))
        names.append(name)
    return names


def _score(token: Token) -> int:
    if token.type != "SUM":
        return number(token) if token.type == "NUMBER" else 0
    terms, _, written = token.partition("=")
    total = sum(map(int, re.findall("[0-9]+", terms)))
    if written and int(written) != total:
        message = f"these numbers add up to {total}, not {int(written)}"
        raise refusal(message, columns(token, token), "write only the score that went on the sheet")
    return total


def _points(node: Node, context: LineContext) -> tuple[tuple[str, int], ...]:
    scores = map(_score, tokens(node, "NUMBER", "SUM", "NO_POINTS"))
    return tuple(zip(_names(node, context), scores, strict=True))


def _buy_counts(node: Node, context: LineContext) -> e.BuyCounts:
    for token in tokens(node, "NUMBER"):
        if number(token) < 0:
            raise refusal("a number of buys cannot be negative", columns(token, token))
    return e.BuyCounts(counts=_points(node, context))


def _text(node: Node, terminal: str = "TEXT") -> str:
    return "".join(tokens(node, terminal)).strip()


def _setting(node: Node, terminal: str = "TEXT") -> str:
    return " ".join(plain(_text(node, terminal)).rstrip(".!").split())


def without_stop(name: str) -> str:
    """The last name of a list, without the line's full stop. An initial keeps its own."""
    initial = re.search(r"(?:[ .]\w|\s[JS]r)\.$", name, re.IGNORECASE)
    return name if initial or not name.endswith((".", "!")) or len(name) == 1 else name[:-1].rstrip()


def _players(node: Node, _: LineContext) -> e.Players:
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


def _round(node: Node, _: LineContext) -> e.RoundStart:
    if wild := _text(node, "WILD_RANK"):
        return e.RoundStart(wild=rank_named(wild))
    named = tokens(node, "COUNT", "NUMBER_WORD", "NTH_ROUND")
    return e.RoundStart(number=number(named[0])) if named else e.RoundStart(tiebreak=True)


def _cut(node: Node, context: LineContext) -> e.Cut:
    cards = map(held, tokens(node, "CARD", "HALF_SEEN", "UNSEEN"))
    return e.Cut(cards=tuple(zip(_names(node, context), cards, strict=True)))


_BUILDERS: dict[str, Callable[[Node, LineContext], e.Event]] = {
    "game": lambda n, _: e.GameName(name=_setting(n)),
    "players": _players,
    "rule": lambda n, _: e.HouseRule(name=_setting(n, "KEY"), value=_setting(n)),
    "cut": _cut,
    "tag": lambda n, _: e.Tag(key=_text(n, "KEY"), value=_text(n)),
    "round": _round,
    "dealer": lambda n, context: e.Dealer(name=_names(n, context)[0]),
    "upcard": lambda n, context: e.Upcard(card=one_card(tokens(n), context)),
    "reshuffle": lambda *_: e.Reshuffle(),
    "stalemate": lambda *_: e.Stalemate(),
    "misdeal": lambda *_: e.Misdeal(),
    "scores": lambda n, context: e.Scores(points=_points(n, context)),
    "scored": lambda n, context: e.Scores(points=_points(n, context)),
    "buy_counts": _buy_counts,
    "totals": lambda n, context: e.Totals(points=_points(n, context)),
    "winner": lambda n, context: e.Winner(names=tuple(_names(n, context))),
    "note": lambda n, _: e.Note(text=_text(n)),
}


def build(tree: Node, context: LineContext) -> list[EventWording]:
    """The events of a parsed line, with what their words leave open."""
    nodes = branches(tree)
    if nodes[0].data not in _BUILDERS:
        return build_actions(nodes, context)
    return [
        EventWording(
            _BUILDERS[node.data](node, context), tokens(node), remark=_text(node, "REMARK").strip("()-–— ")
        )
        for node in nodes
    ]
