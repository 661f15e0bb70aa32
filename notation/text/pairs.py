"""Two terms that may be one: `a 5` is a five or an ace and a five, `2 Ks` two kings or a 2 and a spade.

Among other signs, as in `a k 5` or `K 2 Ks`, they are signs. By themselves they are words, unless the written
notation reads the whole line, nothing else in the list is speech, and the game has that ace or 2.
"""

from collections.abc import Sequence
from dataclasses import replace

from notation.cards import JOKER, KING, Card, rank_of
from notation.text.context import LineContext
from notation.text.terms import Term
from notation.text.wording import Doubt
from notation.words import quoted, rank_plural, rank_singular, written_hand

_NUMBER_WORDS = dict(
    zip("23456789", ["two", "three", "four", "five", "six", "seven", "eight", "nine"], strict=True)
)


def _touches(term: Term | None) -> bool:
    return term is not None and term.joint in (" ", "-")


def _may_be_an_article(terms: Sequence[Term], at: int, context: LineContext) -> bool:
    first, second = terms[at : at + 2]
    is_small = context.words(first.columns) == "a" or (
        at == 0 and context.is_spoken and 2 < second.rank < KING
    )
    if first.text != "a" or not is_small or second.article or second.text == "a":
        return False
    if not second.is_sign or second.cards == [JOKER]:  # `a pair of 4s`, `a wild`
        return context.is_spoken and second.type != "CARD"
    before, after = terms[at - 1] if at else None, terms[at + 2] if at + 2 < len(terms) else None
    if before and before.is_sign and _touches(first):
        return False
    if after and after.is_sign and _touches(after):  # `a 9 10 J of hearts`, but not `a 2 3 4` or `a k q j`
        return (
            context.is_spoken and second.is_bare and 2 < second.rank < KING and after.rank == second.rank + 1
        )
    return True


def _may_be_a_count(terms: Sequence[Term], at: int, context: LineContext) -> bool:
    first, second = terms[at : at + 2]
    card = second.cards[0] if second.is_sign else None
    if not (first.text in _NUMBER_WORDS and first.is_bare and isinstance(card, Card) and card.suit == "s"):
        return False
    before, after = terms[at - 1] if at else None, terms[at + 2] if at + 2 < len(terms) else None
    before = before if before and before.is_sign and _touches(first) else None
    after = after if after and after.is_sign and _touches(after) else None
    if context.is_spoken:  # `3 9s 3 Ks JK` counts, but `7 8 9s` and `3 4s 5s` do not
        is_among_signs = (before and before.is_bare) or (after and after.rank and not after.is_bare)
    else:
        is_among_signs = before or after
    return second.text.endswith("s") and not (first.article or is_among_signs)


def _as_one(first: Term, second: Term) -> Term:
    span = first.columns[0], second.columns[1]
    if first.text == "a":
        return replace(second, columns=span, joint=first.joint, article="a")
    cards = [rank_of(second.rank)] * first.rank
    return Term("SEVERAL", f"{first.text} {second.text}", [*cards], span, first.joint)


def _doubt(first: Term, second: Term, context: LineContext) -> Doubt:
    span = first.columns[0], second.columns[1]
    signs = written_hand([rank_of(first.rank), *second.cards])
    if first.text == "a":
        other = f"write `the {second.text}` for one card, or `{signs}` for both"
    else:
        plural = f"{_NUMBER_WORDS[first.text]} {rank_plural(second.rank)}"
        other = f"write `{plural}` if that is meant, or `{signs.replace(' ', '? ')}` for these two"
    article = "an" if first.rank in (1, 8) else "a"
    taken = f"{article} {rank_singular(first.rank)} and {written_hand(second.cards)}"
    return Doubt(f"{quoted(context.words(span))} is read as two cards: {taken}", other, span)


def paired(terms: list[Term], context: LineContext, verb: str = "") -> tuple[list[Term], Doubt | None]:
    """The terms with each such pair made one, and the doubt about a pair that is left as two."""
    articles, counts = set[int](), set[int]()
    for at in range(len(terms) - 1):
        if terms[at + 1].joint == " " and _may_be_an_article(terms, at, context):
            articles.add(at)
        elif terms[at + 1].joint == " " and _may_be_a_count(terms, at, context):
            counts.add(at)
    is_said = verb.casefold() == "has" and (articles or context.known.is_among_speech)
    is_speech = context.is_spoken or is_said or (articles and len(terms) > 2)
    joined: list[Term] = []
    doubt, at = None, 0
    while at < len(terms):
        term, is_pair = terms[at], at in articles or at in counts
        if is_pair and (is_speech or term.rank < context.known.lowest_rank):
            term, at = _as_one(term, terms[at + 1]), at + 1
        elif is_pair:
            doubt = doubt or _doubt(term, terms[at + 1], context)
        joined.append(term)
        at += 1
    return joined, doubt
