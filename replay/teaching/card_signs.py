"""Cards with their suits drawn, alone and in what the referee and the analyst say."""

import re
from collections.abc import Iterable
from functools import lru_cache

from notation.cards import JOKER, RANK_WORDS, Card, Held, Laid, Pinned
from notation.diagnostics import Diagnostic
from replay.referee.codes import Code

SUIT_SYMBOLS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣", "t": "★"}

# No pack has an ace of stars, and `At` starts sentences.
_CODE = r"\b(?!At)(?:10|[2-9AJQK])[shdct]\b"
# `7s` is both a card and the sevens. These are the referee's phrases in which it is the sevens.
_PLURAL = re.compile(
    r"\b(?:(?:book|set) of|has no|hold two|pack holds \d+) (?:10|[2-9])s\b"
    r"|\b(?:(?:10|[2-9])s(?:,| and) )*(?:10|[2-9])s(?= (?:and jokers|are wild))"
)
_TAKES_MORE = re.compile(r"(\b(10|[2-9])[shdct]\b[^\]]*\] takes )\2s\b")
_COST = re.compile(rf"\b(JK|{_CODE}) (\d+)(?= [+=])")
_REFEREES_CODES = frozenset(Code)


def sign(card: Laid | Held) -> str:
    """`10♥`, `JK`, `JK=8♥`, `?`"""
    if isinstance(card, Pinned):
        return f"{sign(card.card)}={sign(card.stands_for)}"
    if isinstance(card, Card) and card is not JOKER:
        return _drawn(card)
    return str(card or "?")


def signs(cards: Iterable[Laid | Held]) -> str:
    return " ".join(map(sign, cards))


def _drawn(code: str) -> str:
    return code[:-1] + SUIT_SYMBOLS[code[-1]]


@lru_cache(maxsize=16)
def card_finder(card: str, players: tuple[str, ...]) -> re.Pattern[str]:
    """Has a card as its group 1. It passes over what is to be typed, and a name that looks like a card."""
    names = [re.escape(name) for name in players if re.search(card, name)]
    return re.compile("|".join([*names, "`[^`]*`", f"({card})"]))


def with_suits(text: str, players: Iterable[str] = ()) -> str:
    """`5h` becomes `5♥`."""
    finder = card_finder(_CODE, tuple(players))
    return finder.sub(lambda found: _drawn(found[1]) if found[1] else found[0], text)


def plural(rank: int) -> str:
    """`sixes`"""
    word = RANK_WORDS[rank - 1]
    return word + ("es" if word == "six" else "s")


def spoken(phrase: str, players: Iterable[str] = ()) -> str:
    """A phrase of the referee's or the analyst's, for somebody who has never seen a log."""

    def spelt_out(ranks: re.Match[str]) -> str:
        return re.sub(r"\b(\d+)s\b", lambda rank: plural(int(rank[1])), ranks[0])

    phrase = _TAKES_MORE.sub(lambda takes: takes[1] + plural(int(takes[2])), phrase)
    return with_suits(_PLURAL.sub(spelt_out, _COST.sub(r"\2 for \1", phrase)), players)


def spoken_fault(fault: Diagnostic, players: Iterable[str]) -> Diagnostic:
    """A problem in reading a file is about its spelling, and stays as it is."""
    if fault.code not in _REFEREES_CODES:
        return fault
    phrases = {"message": fault.message, "label": fault.label, "help": fault.help}
    return fault.model_copy(update={key: text and spoken(text, players) for key, text in phrases.items()})


def full_stopped(words: str) -> str:
    """With a full stop, and a capital unless it starts with a card or other code."""
    start = words[0].upper() if re.match(r"[a-z]+\b", words) else words[0]
    return start + words[1:] + "." * (words[-1] not in ".?!")


def sentence(phrase: str) -> str:
    return full_stopped(spoken(phrase)) if phrase else ""
