"""Cards with their suits drawn, and messages for somebody who has never seen a log."""

from collections.abc import Callable
from functools import lru_cache

from notation.cards import SUIT_SYMBOLS
from notation.message import Message


@lru_cache(maxsize=256)
def sign(card: str) -> str:
    """`10♥`, `JK`, `JK=8♥`, `K`, `?`"""
    return "=".join(each[:-1] + SUIT_SYMBOLS.get(each[-1], each[-1]) for each in card.split("="))


def with_signs(message: Message, card: Callable[[str], str] = sign, text: Callable[[str], str] = str) -> str:
    """Ranks are spelt out, and a cost stands in brackets. A view may draw cards and text in its own way."""
    drawn = []
    for part in message.parts:
        if part.kind == "card":
            drawn.append(card(part.value))
        else:
            drawn.append(f" ({part.value})" if part.kind == "cost" else text(part.value))
    return "".join(drawn)
