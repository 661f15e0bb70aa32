"""The cards of a dispute as they are typed: whole, by rank alone, or a wild with its meaning."""

import re
from collections.abc import Callable
from itertools import product

from notation.cards import JOKER, Known, LaidCards, Pinned, Rank, card_of, pinned
from notation.diagnostics import UpcardError
from notation.text.chunks import LONGEST_LINE
from notation.text.parser import parse_cards
from replay.analysis.solver.hands import check_hand
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Rules

Disputed = tuple[Known | Pinned, ...]


def read_disputed(text: str, rules: Rules) -> Disputed:
    """Brackets are passed over. Raises `UpcardError` unless the game has these cards."""
    if len(text) > LONGEST_LINE:
        raise UpcardError(f"a hand cannot take more than {LONGEST_LINE:,} characters to write")
    first, *after_signs = map(_known, re.sub(r"[\[\]()]", " ", text).split("="))
    cards: list[Known | Pinned] = [*first]
    for more in after_signs:
        wild = cards.pop() if cards else None
        if wild is None or isinstance(wild, Pinned) or not more or more[0] is JOKER:
            raise UpcardError("`=` goes between a wild and the card that it stands for, as in `JK=8h`")
        check_hand(more[:1], rules)
        cards += [pinned(wild, more[0]), *more[1:]]
    check_hand(in_hand(tuple(cards)), rules)
    return tuple(cards)


def _known(text: str) -> list[Known]:
    cards = parse_cards(" ".join(text.split())) if text.strip() else ()
    if None in cards:
        raise UpcardError("nothing can be said of an unseen card (`?`); give at least its rank, such as `9`")
    return [card for card in cards if card]


def in_hand(cards: Disputed) -> tuple[Known, ...]:
    """The cards themselves, whatever they stand for."""
    return tuple(card.card if isinstance(card, Pinned) else card for card in cards)


def whatever_the_suits(cards: LaidCards, rules: RoundRules, holds: Callable[[LaidCards], bool]) -> bool:
    """Whether something holds of one meld's cards, in any suits that those given by rank may have.

    Cards of one rank get one suit: a set asks for none, and a run has only one place for that rank.
    """
    ranks = sorted(
        {card for card in cards if isinstance(card, Rank)}, key=lambda card: not rules.is_wild(card)
    )
    for suits in product(rules.game.suits, repeat=len(ranks)):
        whole = {rank: card_of(rank.rank, suit) for rank, suit in zip(ranks, suits, strict=True)}
        if not holds(tuple(whole[card] if isinstance(card, Rank) else card for card in cards)):
            return False
    return True
