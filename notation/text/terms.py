"""The terms of a list of cards: each card, rank, `three 9s` or `a run of`, and what joins it to the last."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod

from lark import Token

from notation.cards import JOKER, Card, Held, Laid, Rank, card_of, rank_named, rank_of, spelt, suit_named
from notation.text.context import LineContext, numbers_in, refusal
from notation.text.grammar import columns
from notation.text.wording import Columns, MeldKind
from notation.words import quoted

CARD_TOKENS = ("CARD", "HALF_SEEN", "UNSEEN", "RANK", "LOW_RANK")
_JOINTS = {
    "THROUGH": "to",
    "HYPHEN": "-",
    "WITH": "with",
    "EQUALS": "=",
    "STANDS_FOR": "=",
    "FOR": "=",
    "BAR": "and",
}
_OTHERS = ("A_WILD", "A_CARD", "SEVERAL", "PLURAL", "KIND")
_COUNTS = {"pair": 2, "pairs": 2, "couple": 2, "both": 2, "trip": 3, "trips": 3, "triple": 3, "triples": 3}
_SEVERAL = re.compile(
    r"(?P<count>[2-9]\s?[x×]|.*?\s)\s?(?P<what>wild\s*cards|[\w']+)", re.IGNORECASE | re.DOTALL
)


@dataclass(slots=True)
class Term:
    type: str
    """That of its token."""
    text: str
    cards: list[Laid]
    columns: Columns
    joint: str
    """What stands before it: only a space, or one of `,` `and` `with` `to` `-` `=`."""
    article: str = ""
    suit: str = ""
    """A suit that was said in words, and so may be that of the ranks before it too."""
    is_wild: bool = False
    """Whether it was called that."""
    size: int | None = None
    """The 4 of `a run of 4`."""
    shares_suit: bool = False
    """Whether it has its suit together with the term before it."""

    @property
    def rank(self) -> int:
        """That of a single card; 0 for a joker, and for anything else."""
        card = self.cards[0] if len(self.cards) == 1 else None
        return card.rank if isinstance(card, Card | Rank) else 0

    @property
    def is_bare(self) -> bool:
        """Whether it is a rank with nothing said of its suit."""
        return self.type in ("RANK", "LOW_RANK") and type(self.cards[0]) is Rank and not self.is_wild

    @property
    def is_sign(self) -> bool:
        """Whether it is written in figures and letters, as `K` and `10h` are. A bare `joker` counts."""
        return (
            self.type in CARD_TOKENS
            and not self.article
            and not re.search("[a-z]{3}", self.text.replace("joker", ""))
        )

    @property
    def kind(self) -> MeldKind:
        return kind_named(self.text) or "set"

    def give_suit(self, suit: str) -> None:
        self.cards = [card_of(card.rank, suit) if isinstance(card, Rank) else card for card in self.cards]


def kind_named(words: str) -> MeldKind | None:
    if re.search(r"\b(?:run|straight|sequence)", words):
        return "run"
    return "set" if re.search(r"\b(?:set|book|kind)", words) else None


def suit_in(words: str) -> str:
    """The suit that is named among some words, if any."""
    return next(filter(None, (suit_named(word) for word in re.findall(r"\w{4,}", words))), "")


def held(token: Token) -> Held:
    if token.type == "CARD":
        return spelt(str(token))
    return None if token.type == "UNSEEN" else rank_of(rank_named(token.split()[-1].rstrip("?")) or 0)


def _one_of(plural: str, context: LineContext) -> Held:
    if plural.startswith(("jo", "jk")):
        return JOKER
    if plural.startswith("wild"):
        return context.known.wild
    return rank_of(rank) if (rank := rank_named(plural)) else None


def _cards(token: Token, text: str, context: LineContext) -> list[Laid]:
    if token.type in CARD_TOKENS:
        return [held(token)]
    if token.type == "SEVERAL" and (several := _SEVERAL.fullmatch(text)):
        counts = [*numbers_in(several["count"]), *filter(None, map(_COUNTS.get, several["count"].split()))]
        return [_one_of(several["what"], context)] * prod(counts)
    return [] if token.type == "KIND" else [None if token.type == "A_CARD" else _one_of(text, context)]


def _term(token: Token, span: Columns, joint: str, before: Sequence[str], context: LineContext) -> Term:
    text = " ".join(token.casefold().split())
    own_article = re.match(r"(an?|the) (?!of )", text) if token.type in CARD_TOKENS else None
    article = own_article[1] if own_article else next((word for word in before if word != "wild"), "")
    suit = suit_in(text) if token.type in ("CARD", "KIND") else ""
    return Term(token.type, text, _cards(token, text, context), span, joint, article, suit, "wild" in before)


def _joint(gap: str) -> str:
    return "and" if re.search(r"[\w&+]", gap) else "," if gap.strip() else " "


def _with_suit(terms: list[Term], token: Token, joint: str, context: LineContext) -> None:
    """`5 clubs`, `two 5s of hearts`, `the kings of hearts and clubs`"""
    last, span, suit = terms[-1] if terms else None, columns(token, token), suit_in(token.casefold())
    is_loose = joint != " " and not token.casefold().startswith(("all", "of", "in"))
    if last and last.suit and last.type == "SUITS" and isinstance(card := last.cards[0], Card):
        last.cards.append(card_of(card.rank, suit))
    elif last is None or last.suit or last.type == "KIND" or is_loose:
        help = "write the rank first, as in `the 5 of hearts`"
        raise refusal(f"{quoted(token)} has no rank before it", span, help)
    elif last.text in ("two", "three", "four") and not last.article and len(token.split()) == 1:
        message = f"{quoted(f'{last.text} {token}')} may be one card or several"
        raise refusal(
            message, (last.columns[0], span[1]), f"write `the {last.text} of {token}`, or name each card"
        )
    else:
        last.give_suit(suit)
        last.suit, last.type = suit, "SUITS" if last.type == "PLURAL" else last.type
    terms[-1].columns = terms[-1].columns[0], span[1]


def _only_describes(token: Token, terms: Sequence[Term], gap: str) -> bool:
    """As the `run in hearts` of `a 4 5 6 7 run in hearts` does."""
    is_bare_kind = token.type == "KIND" and bool(
        kind_named(token.split()[0].casefold()) or suit_in(token.split()[0])
    )
    return is_bare_kind and bool(terms and terms[-1].rank) and gap.isspace()


def _left_over(words: Sequence[Token]) -> Iterator[Term]:
    """An article with no card after it."""
    if words and words[-1].casefold().endswith("card"):
        yield Term("A_CARD", "a card", [None], columns(words[0], words[-1]), ",")
    elif words:
        message = f"no card follows {quoted(words[-1])}"
        raise refusal(message, columns(words[-1], words[-1]), "name it, as in `the 5 of hearts` or `a king`")


def terms_of(tokens: Sequence[Token], context: LineContext) -> list[Term]:
    """Tokens that are no part of a list of cards are passed over."""
    terms: list[Term] = []
    waiting: list[Token] = []
    joint, end = "", 0
    for token in tokens:
        start = token.start_pos or 0
        if token.type in _JOINTS:
            joint = _JOINTS[token.type]
        elif token.type == "SUIT":
            _with_suit(terms, token, _joint(context.text[end:start]), context)
        elif not (joint or waiting) and _only_describes(token, terms, context.text[end:start]):
            terms[-1].suit = terms[-1].suit or suit_in(token.casefold())
            if terms[-1].suit:
                terms[-1].give_suit(terms[-1].suit)
        elif token.type in ("ARTICLE", "WILD", *CARD_TOKENS, *_OTHERS):
            joint = joint or (_joint(context.text[end:start]) if terms else ",")
            waiting.append(token)
        if waiting and waiting[-1] is token and token.type not in ("ARTICLE", "WILD"):
            before = [word.casefold() for word in waiting[:-1]]
            terms.append(_term(token, columns(waiting[0], token), joint, before, context))
            waiting, joint = [], ""
        last, end = token, start + len(token)
    terms += _left_over(waiting)
    if joint and not waiting:
        raise refusal("a card is missing here", columns(last, last), "for example `the 4 to 7 of clubs`")
    return terms
