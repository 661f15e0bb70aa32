"""How many cards `a set of kings` or `a run` has."""

from collections import Counter
from collections.abc import Sequence

from notation.text.wording import MeldPiece
from replay.rules.melds import SHORTEST
from replay.rules.rounds import RoundRules
from replay.rules.spoken.grouping import is_wild


def is_only_the_contract(pieces: Sequence[MeldPiece], rules: RoundRules) -> bool:
    """Whether they name the contract and none of its cards, as `went down with two sets` does."""
    kinds = Counter(piece.kind for piece in pieces if not piece.cards and not piece.size)
    return kinds.total() == len(pieces) and kinds == Counter(need.kind for need in rules.contract)


def _usual_size(piece: MeldPiece, rules: RoundRules) -> int:
    sizes = [need.size for need in rules.contract if need.kind == piece.kind]
    return piece.size or min(sizes, default=SHORTEST + (rules.game.goes_down and piece.kind == "run"))


def _at_size(piece: MeldPiece, size: int) -> MeldPiece:
    """A set has three of its rank. Whatever else is in a meld was not seen."""
    named = (*piece.cards, *piece.cards[:1])[: max(size, len(piece.cards))]
    return piece._replace(cards=(*named, *[None] * (size - len(named))))


def with_sizes(pieces: Sequence[MeldPiece], rules: RoundRules, to_meld: int | None) -> list[MeldPiece]:
    """The pieces with all their cards. `to_meld` is how many the round calls for, if that is known."""
    if to_meld is not None and sum(len(piece.cards) for piece in pieces) >= to_meld:
        pieces = [piece for piece in pieces if piece.cards or not piece.kind] or pieces  # they were headings
    sizes = {at: _usual_size(piece, rules) for at, piece in enumerate(pieces) if piece.kind}
    total = sum(sizes.get(at, len(piece.cards)) for at, piece in enumerate(pieces))
    for at in [at for at in sizes if at + 1 < len(pieces)]:
        after = pieces[at + 1]
        is_one_too_many = to_meld is not None and total > to_meld and is_wild(after, rules)
        if after.bond == "with" or is_one_too_many:
            size = max(sizes[at] - len(after.cards), len(pieces[at].cards), 1)
            sizes[at], total = size, total - sizes[at] + size
    may_grow = [at for at in sizes if not pieces[at].size]
    if may_grow and to_meld is not None and not rules.game.goes_down:
        sizes[may_grow[-1]] += max(to_meld - total, 0)
    return [_at_size(piece, sizes[at]) if at in sizes else piece for at, piece in enumerate(pieces)]
