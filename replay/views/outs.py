"""The cards that would do, in words."""

from notation import message as m
from notation.cards import Card
from notation.message import Fragment, Message
from notation.words import rank_singular
from replay.rules.rounds import RoundRules


def outs_in_words(outs: dict[Card, int], rules: RoundRules, gap: str = " ") -> Message:
    """`any 5 (8), 9h (2), JK (6)`: each with its copies, after a `gap`."""
    words: list[Fragment] = []
    for rank in (*rules.game.ranks, 0):
        cards = [card for card in outs if card.rank == rank]
        if len(cards) == len(rules.game.suits):
            words.append(f"any {rank_singular(rank)}{gap}({sum(outs[card] for card in cards)})")
        else:
            words += [Message(card, f"{gap}({outs[card]})") for card in cards]
    return m.joined(words, ", ")
