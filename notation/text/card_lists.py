"""From a list's terms to its cards: `the 4 through 7 of clubs`, `a set of kings`, `a joker as the 8h`."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from lark import Token

from notation.cards import ACE, HIGH_ACE, JOKER, Card, Held, Pinned, Rank, pinned, rank_of
from notation.text.context import LineContext, refusal
from notation.text.grammar import columns
from notation.text.pairs import paired
from notation.text.terms import CARD_TOKENS, Term, held, terms_of
from notation.text.wording import Doubt, SaidCard
from notation.words import quoted

A_SET = 3


class CardList(NamedTuple):
    said: list[SaidCard]
    doubt: Doubt | None = None

    @property
    def cards(self) -> tuple[Held, ...]:
        """Raises `UnreadableError` for a wild that stands for a card, which it does only on the table."""
        for card, span in self.said:
            if isinstance(card, Pinned):
                raise refusal(
                    "a wild stands for a card only in a meld or a lay-off", span, "name the wild alone"
                )
        return tuple([card for card, _ in self.said if not isinstance(card, Pinned)])


def _with_pins(terms: list[Term], context: LineContext) -> list[Term]:
    kept: list[Term] = []
    for term in terms:
        if term.joint != "=":
            kept.append(term)
            continue
        span = (kept[-1] if kept else term).columns[0], term.columns[1]
        is_written = "=" in context.words(span)  # `As=JK` is for the referee to refuse
        match [*(kept[-1].cards if kept else ()), *term.cards]:
            case [Card() | Rank() as wild, Card() | Rank() as stands_for] if kept and (
                term.rank or is_written
            ):
                kept[-1] = Term("PINNED", "", [pinned(wild, stands_for)], span, kept[-1].joint, is_wild=True)
            case _:
                message = f"{quoted(context.words(span))} is not one wild and the card that it stands for"
                raise refusal(message, span, "for example `JK=8h`, or `a joker as the 8 of hearts`")
    return kept


def _is_a_filler(term: Term) -> bool:
    return term.is_wild or term.type == "A_WILD" or term.cards == [JOKER]


def _sharers(terms: Sequence[Term], last: int) -> int:
    """Where the ranks begin that share the suit of a term. A rank that is said twice belongs to a set."""
    first, ranks, skipped = last, [terms[last].rank], 0
    is_sure = True
    for at in range(last - 1, max(last - HIGH_ACE, -1), -1):
        term, later = terms[at], terms[at + 1]
        if (later.article and later.joint != "to" and not _is_a_filler(later)) or later.joint == "with":
            break
        if _is_a_filler(term):
            skipped += 1
            continue
        is_doubled = term.rank in ranks or (at and terms[at - 1].is_bare and terms[at - 1].rank == term.rank)
        stands_alone = (
            at == last - 1 and term.article in ("a", "an") and later.joint == ","
        )  # `a 6, 7 hearts`
        if not term.is_bare or is_doubled or stands_alone:
            break
        is_next = (
            not ranks[-1] or min((term.rank - ranks[-1]) % 13, (ranks[-1] - term.rank) % 13) <= 1 + skipped
        )
        is_sure = (is_sure and (is_next or later.joint in (" ", "-", "to"))) or term.article == "the"
        first, ranks, skipped = at if is_sure else first, [*ranks, term.rank], 0
    return first


def _share_suits(terms: Sequence[Term]) -> None:
    """A suit in words goes back over the ranks before it; that of `a run in hearts` goes forward."""
    for at, term in enumerate(terms):
        if term.suit and term.type != "KIND" and len(term.cards) == 1:
            for earlier, later in pairwise(terms[_sharers(terms, at) : at + 1]):
                later.shares_suit = True
                if earlier.is_bare:
                    earlier.give_suit(term.suit)
    suit, rank = "", 0
    for term in terms:
        goes_on = not rank or term.joint in (" ", "-", "to") or term.rank == rank + 1
        if suit and term.is_bare and goes_on:
            term.give_suit(suit)
            term.shares_suit, rank = bool(rank), term.rank
        elif not _is_a_filler(term):
            suit, rank = term.suit if term.type == "KIND" else "", 0


def _is_a_stretch(terms: Sequence[Term], at: int) -> bool:
    """`4 to 7` is, and so is `4-7`. Hyphens between three or more only list them."""
    if terms[at].joint != "-":
        return terms[at].joint == "to"
    is_listed = terms[at - 1].joint == "-" or (at + 1 < len(terms) and terms[at + 1].joint == "-")
    return not is_listed and bool(terms[at - 1].rank) and terms[at].rank not in (0, terms[at - 1].rank)


def _fill_stretch(first: Term, last: Term, context: LineContext) -> None:
    span, ends = (first.columns[0], last.columns[1]), [first.rank, last.rank]
    if ACE in ends and (last.rank == ACE or last.rank >= 10) and max(ends) > 5:
        ends[ends.index(ACE)] = HIGH_ACE
    suits = {card.suit for card in first.cards + last.cards if isinstance(card, Card)}
    step = 1 if ends[1] > ends[0] else -1
    between = range(ends[0] + step, ends[1], step)
    if not all(ends) or first is last or len(suits) > 1 or (between and last.joint == "-" and not suits):
        message = f"it is not clear which cards {quoted(context.words(span))} are"
        raise refusal(message, span, "name each card, or write `the 4 through 7 of clubs`")
    last.cards = [*map(rank_of, between), *last.cards]
    last.shares_suit = True
    for suit in suits:
        first.give_suit(suit)
        last.give_suit(suit)


def _mark_plurals(terms: Sequence[Term]) -> None:
    """The `9s` of `a set of 9s` is no spade, unless more nines follow."""
    for kind, term, after in zip(terms, terms[1:], [*terms[2:], None], strict=False):
        is_alone = not (after and after.type == "CARD" and after.rank == term.rank)
        if kind.type == "KIND" and kind.kind == "set" and term.is_sign and term.text[-1] == "s" and is_alone:
            term.type, term.cards = "PLURAL", [rank_of(term.rank)]


def _is_a_size(kind: Term, term: Term, after: Term | None) -> bool:
    """The 4 of `a run of 4` is, unless more ranks make it a card."""
    if not (kind.type == "KIND" and kind.text.endswith(" of") and term.is_bare and not term.article):
        return False
    is_next = (
        after and after.is_sign == term.is_sign and after.rank - term.rank in (0, 1) and after.joint == ","
    )
    goes_on = after and (is_next or after.joint in (" ", "-", "to") or _is_a_filler(after))
    return A_SET <= term.rank <= 10 and not goes_on


def _with_sizes(terms: Sequence[Term]) -> list[Term]:
    kept = list(terms[:1])
    for kind, term, after in zip(terms, terms[1:], [*terms[2:], None], strict=False):
        if _is_a_size(kind, term, after):
            kind.size = term.rank
        else:
            kept.append(term)
    return kept


def read_terms(tokens: Sequence[Token], context: LineContext) -> tuple[list[Term], Doubt | None]:
    """With their suits and all the cards of a stretch. The first token may be the verb."""
    terms, doubt = paired(terms_of(tokens, context), context, tokens[0] if tokens else "")
    terms = _with_sizes(_with_pins(terms, context))
    _mark_plurals(terms)
    _share_suits(terms)
    for at in [at for at in range(len(terms)) if _is_a_stretch(terms, at)]:
        _fill_stretch(terms[max(at - 1, 0)], terms[at], context)
    return terms, doubt


def _counted(terms: Sequence[Term], context: LineContext) -> Iterator[SaidCard]:
    """Away from the table, a set is three cards, and nothing else goes without its number."""
    for before, term, after in zip([None, *terms], terms, [*terms[1:], None], strict=False):
        is_a_set = term.type == "PLURAL" and before and before.type == "KIND"
        if (term.type == "PLURAL" and not is_a_set) or (term.type == "KIND" and not introduces(term, after)):
            message = f"it is not clear which cards {quoted(context.words(term.columns))} means"
            raise refusal(message, term.columns, "say how many and which, as in `two kings`")
        yield from (SaidCard(card, term.columns) for card in term.cards * (A_SET if is_a_set else 1))


def card_list(tokens: Sequence[Token], context: LineContext) -> CardList:
    """The cards among some tokens. Raises `UnreadableError`."""
    if not context.is_spoken and all(token.type not in ("RANK", "EQUALS") for token in tokens):
        return CardList(
            [SaidCard(held(each), columns(each, each)) for each in tokens if each.type in CARD_TOKENS]
        )
    terms, doubt = read_terms(tokens, context)
    return CardList(list(_counted(terms, context)), doubt)


def hand_list(tokens: Sequence[Token], context: LineContext) -> CardList:
    """As `card_list`, but in the written notation a rank alone in a hand stays that."""
    if context.is_spoken:
        return card_list(tokens, context)
    terms, doubt = paired(terms_of(tokens, context), context, tokens[0])
    return CardList(list(_counted(terms, context)), doubt)


def one_card(tokens: Sequence[Token], context: LineContext) -> Held:
    """`None` if no card is named."""
    found = card_list(tokens, context)
    if len(found.said) > 1:
        span = found.said[0].columns[0], found.said[-1].columns[1]
        raise refusal(f"{quoted(context.words(span))} is more than one card", span, "this move has one card")
    return next(iter(found.cards), None)


def introduces(kind: Term, after: Term | None) -> bool:
    """Whether the cards that follow `a run` are that run."""
    return after is not None and after.type != "KIND" and after.joint in (" ", ",")
