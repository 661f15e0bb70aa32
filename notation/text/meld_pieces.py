"""Cuts the cards of melds without brackets where the speaker paused."""

from collections.abc import Sequence

from lark import Token

from notation.cards import Card, Rank, rank_of
from notation.text.card_lists import A_SET, introduces, read_terms
from notation.text.context import LineContext, numbers_in
from notation.text.terms import Term
from notation.text.wording import Bond, MeldPiece, SaidCard

_MOST_SETS = 6


def meld_pieces(tokens: Sequence[Token], context: LineContext) -> tuple[list[MeldPiece], list[SaidCard]]:
    """Raises `UnreadableError`."""
    terms, _ = read_terms(tokens, context)
    pieces: list[MeldPiece] = []
    said: list[SaidCard] = []
    for before, term, after in zip([None, *terms], terms, [*terms[1:], None], strict=False):
        if term.type != "KIND":
            said += [SaidCard(card, term.columns) for card in term.cards]
            _add(pieces, term, before)
        elif not introduces(term, after):
            number = next(iter(numbers_in(term.text)), 1)
            count, size = (1, number) if "kind" in term.text else (number, term.size)
            pieces += [MeldPiece((), kind=term.kind, size=size)] * count
    return _with_lone_plurals(pieces, terms), said


def _with_lone_plurals(pieces: list[MeldPiece], terms: Sequence[Term]) -> list[MeldPiece]:
    """In `went down with 9s and 4s` they are two sets, since as spades they could be in no meld."""
    if not 1 < len(pieces) <= _MOST_SETS:
        return pieces
    signs = {term.cards[0]: term.rank for term in terms if term.is_sign and term.text.endswith("s")}
    short = [piece for piece in pieces if len(piece.cards) < A_SET and not piece.kind]
    lone = {piece.cards[0] for piece in short if len(piece.cards) == 1 and piece.cards[0] in signs}
    ranks = {signs[card] for card in lone}
    others = [
        card
        for piece in pieces
        if piece not in short
        for card in piece.cards
        if isinstance(card, Card | Rank)
    ]
    may_be_a_run = len(ranks) >= A_SET and max(ranks) - min(ranks) < len(ranks)
    has_company = any(card.rank in ranks or card.endswith("s") for card in others)
    if len(lone) < len(short) or may_be_a_run or has_company:
        return pieces
    return [MeldPiece((rank_of(signs[p.cards[0]]),) * 2, kind="set") if p in short else p for p in pieces]


def _add(pieces: list[MeldPiece], term: Term, before: Term | None) -> None:
    is_single = before and before.type not in ("KIND", "SEVERAL", "PLURAL") and term.type != "SEVERAL"
    bond: Bond = "with" if term.joint == "with" else "none"
    if term.type == "PLURAL":
        has_rank = isinstance(term.cards[0], Rank)
        pieces.append(MeldPiece(tuple(term.cards * 2), bond, "set" if has_rank else None))
    elif pieces and pieces[-1].cards and is_single and (term.joint in (" ", "-", "to") or term.shares_suit):
        pieces[-1] = pieces[-1]._replace(cards=(*pieces[-1].cards, *term.cards))
    else:
        pieces.append(MeldPiece(tuple(term.cards), bond))
