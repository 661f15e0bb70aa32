"""Builds what puts cards on the table: melds, lay-offs and swaps."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from lark import Token, Tree

from notation import events as e
from notation.cards import JOKER, Held, rank_named
from notation.text.card_lists import card_list, one_card
from notation.text.context import LineContext, number, numbers_in, refusal
from notation.text.grammar import Node, columns, tokens
from notation.text.meld_pieces import meld_pieces
from notation.text.terms import kind_named, suit_in
from notation.text.wording import Aim, EventWording, MeldPiece, SaidCard
from notation.words import quoted

FEWEST_IN_A_MELD = 3
_DESCRIBED = ("THEIR_MELD", "OWN_MELD", "SOME_MELD")


def _target(node: Node, context: LineContext) -> tuple[dict[str, Any], Aim | None]:
    """`her run` may be anybody's, and only `her own` is the player's."""
    words = " ".join(tokens(node, *_DESCRIBED)).casefold()
    owners = [context.name(token) for token in tokens(node, "NAME")]
    if tokens(node, "OWN_MELD") and context.found:
        owners.append(context.found[min(context.found)])
    numbers = [number(token) for token in tokens(node, "COUNT", "MELD_NUMBER")]
    if owners and words.endswith("meld"):
        numbers += numbers_in(words)
    rank = rank_named(words.split()[-1]) if words else None
    aim = Aim("set" if rank else kind_named(words), rank, suit_in(words) or None)
    target = {"on": next(iter(owners), None), "meld": next(iter(numbers), None)}
    return target, aim if any(aim) else None


def _pieces(node: Node, context: LineContext) -> tuple[list[MeldPiece], list[SaidCard]]:
    pieces: list[MeldPiece] = []
    said: list[SaidCard] = []
    for is_group, children in groupby(node.children[1:], lambda child: isinstance(child, Tree)):
        for child in children if is_group else [Tree("loose", list(children))]:
            assert isinstance(child, Tree)
            if is_group:
                more = card_list(tokens(child), context).said
                pieces.append(MeldPiece(tuple([each.card for each in more]), "brackets"))
            else:
                loose, more = meld_pieces(tokens(child), context)
                pieces += loose
            said += more
    return pieces, said


def _without_headings(pieces: Sequence[MeldPiece]) -> list[MeldPiece]:
    """`a run (4h 5h 6h 7h)` is one meld."""
    following = [*(piece.bond for piece in pieces[1:]), None]
    return [
        piece
        for piece, bond in zip(pieces, following, strict=False)
        if piece.cards or not piece.kind or bond != "brackets"
    ]


def _too_few(node: Node, context: LineContext) -> Exception:
    whole = tokens(node)
    span = columns(whole[0], whole[-1])
    help = "say where the card went: `played a 2 on Ben`, or `discarded a 2`"
    return refusal(f"{quoted(context.words(span))} may be a lay-off or a discard", span, help)


def meld(node: Node, context: LineContext) -> Iterator[EventWording]:
    """Cards that are played with no target are melds, if they are enough for one."""
    whole = tokens(node)
    verb = whole[0]
    if verb.type in ("ADDS", "LAYS_OFF"):
        yield from lay_off(node, context)
        return
    pieces, said = _pieces(node, context)
    pieces = _without_headings(pieces)
    is_loose = any(piece.bond != "brackets" for piece in pieces)
    is_counted = is_loose and not any(piece.kind for piece in pieces)
    may_lay_off = verb.type in ("PLAYS", "OUT_WITH") and not tokens(node, "DOWN") and is_counted
    if verb.type == "OUT_WITH" and is_counted and len(said) == 1:
        cards = card_list(whole, context).cards
        yield EventWording(e.Discard(cards=cards), whole, said, otherwise=e.LayOff(cards=cards))
        yield EventWording(e.GoOut(), [verb])
        return
    if not pieces or (may_lay_off and len(said) < FEWEST_IN_A_MELD):
        if not re.match("la", verb, re.IGNORECASE):
            raise _too_few(node, context)
        yield from lay_off(node, context)
        return
    event = e.Meld(melds=tuple([piece.cards for piece in pieces]))
    otherwise = e.LayOff(cards=tuple([each.card for each in said])) if may_lay_off else None
    yield EventWording(event, whole, said, pieces if is_loose else (), otherwise=otherwise)
    if verb.type == "OUT_WITH":
        yield EventWording(e.GoOut(), [verb])


def lay_off(node: Node, context: LineContext) -> Iterator[EventWording]:
    whole = tokens(node)
    said = card_list(whole, context).said
    target, aim = _target(node, context)
    span = columns(whole[0], whole[-1])
    if not tokens(node, "ON", "EXTENDS") and any(token.casefold() == "to" for token in whole):
        help = "name the meld by its owner, as in `added a 5 to Ben's run`"
        raise refusal(f"it is not clear which cards of {quoted(context.words(span))} are played", span, help)
    if whole[0].type in ("MELDS", "OUT_WITH") and len(said) > FEWEST_IN_A_MELD:
        help = "give the melds and the lay-off a verb each: `melded three 9s, played a 2 on Ben`"
        raise refusal("it is not clear which of these cards are laid off", span, help)
    cards = tuple([each.card for each in said]) or (None,)
    yield EventWording(e.LayOff(cards=cards, **target), whole, said, aim=aim)
    if whole[0].type == "OUT_WITH":
        yield EventWording(e.GoOut(), whole[:1])


def _sides(whole: Sequence[Token]) -> tuple[Sequence[Token], Sequence[Token]]:
    middle = max(at for at, token in enumerate(whole) if token.type in ("FOR", "WITH"))
    return whole[:middle], whole[middle + 1 :]


def _swap(node: Node, card: Held, wild: Held, context: LineContext) -> Iterator[EventWording]:
    target, aim = _target(node, context)
    said = [each for side in _sides(tokens(node)) for each in card_list(side, context).said]
    yield EventWording(e.Swap(card=card, wild=wild, **target), tokens(node), said, aim=aim)


def swap(node: Node, context: LineContext) -> Iterator[EventWording]:
    """A speaker may name the joker first."""
    card, wild = (one_card(side, context) for side in _sides(tokens(node)))
    is_turned = context.is_spoken and card is JOKER and wild not in (JOKER, None)
    return _swap(node, wild, card, context) if is_turned else _swap(node, card, wild, context)


def win_wild(node: Node, context: LineContext) -> Iterator[EventWording]:
    wild, card = (one_card(side, context) for side in _sides(tokens(node)))
    is_turned = card is JOKER and wild not in (JOKER, None)
    return _swap(node, wild, card, context) if is_turned else _swap(node, card, wild, context)
