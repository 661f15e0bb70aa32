"""Small pieces of English that messages share."""

from collections.abc import Iterable

from notation.cards import ACE, HIGH_ACE, RANK_WORDS, Laid, spelling


def written(cards: Iterable[Laid]) -> str:
    """`5h JK 9? ?`"""
    return " ".join(map(spelling, cards))


def written_hand(cards: Iterable[str | None]) -> str:
    """`5h JK 9 ?`: in a hand, a rank needs no question mark."""
    return " ".join(card or "?" for card in cards)


def listed(items: Iterable[object], joint: str = "and") -> str:
    """`Ann, Ben and Cat`"""
    words = [str(item) for item in items]
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 card`, `3 cards`"""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def rank_singular(rank: int) -> str:
    """`7`, `king`"""
    return str(rank) if ACE < rank <= 10 else RANK_WORDS[0 if rank == HIGH_ACE else rank - 1]


def rank_plural(rank: int) -> str:
    """`7s`, `kings`"""
    return f"{rank_singular(rank)}s"


def quoted(text: str, limit: int = 40) -> str:
    """A user's text between backticks, cut short."""
    return f"`{text if len(text) <= limit else text[: limit - 1] + '…'}`"


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that a mistyped word most likely means."""
    from difflib import get_close_matches

    by_key = {choice.casefold(): choice for choice in choices}
    key = word[:80].casefold()
    scrambled = [choice for choice in by_key if sorted(choice) == sorted(key)]
    return next((by_key[match] for match in scrambled or get_close_matches(key, by_key, 1, cutoff)), None)
