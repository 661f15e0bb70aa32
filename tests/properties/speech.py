"""A log told again in the words of the table, with its melds out of their brackets."""

from itertools import groupby

from notation import events as e
from notation.cards import JOKER, RANK_WORDS, SUIT_WORDS, Card, Pinned
from notation.text.writer import write_event, write_line
from notation.words import rank_plural, rank_singular
from tests.tables import game_of

_VERBS = {
    e.Deal: ["was dealt"],
    e.Draw: ["drew", "pulled"],
    e.Take: ["took", "grabbed", "picked up"],
    e.Discard: ["threw", "threw away", "tossed", "dumped", "got rid of"],
    e.Show: ["was stuck with", "was left holding", "ended up with"],
}


def _card(card, rng):
    if card is JOKER:
        return rng.choice(["a joker", "the joker", "JK"])
    if not isinstance(card, Card):
        return card if isinstance(card, Pinned) else f"a {rank_singular(card.rank)}" if card else "a card"
    rank, suit = rng.choice([rank_singular(card.rank), RANK_WORDS[card.rank - 1]]), SUIT_WORDS[card.suit]
    return rng.choice([f"the {rank} of {suit}", f"{card[:-1]} {suit}", card])


def _alike(cards, rng):
    """Cards of one rank, or of one suit."""
    if not all(isinstance(card, Card) and card.rank for card in cards) or not 1 < len(cards) < 9:
        return None
    if len({card.rank for card in cards}) == 1:
        return f"{rng.choice([RANK_WORDS[len(cards) - 1], len(cards)])} {rank_plural(cards[0].rank)}"
    ranks, suit = [card[:-1] for card in cards], SUIT_WORDS[cards[0].suit]
    if len({card.suit for card in cards}) > 1 or len(set(ranks)) < len(ranks):
        return None
    return f"the {rng.choice([' ', ', ', '-' if len(cards) > 2 else ' ']).join(ranks)} of {suit}"


def _melds(melds, rng):
    if rng.random() < 0.5:
        cards = [card for meld in melds for card in meld]
        return ", ".join(_card(card, rng) for card in rng.sample(cards, len(cards)))
    parts = [list(part) for meld in melds for _, part in groupby(meld, lambda card: card is JOKER)]
    return " and ".join(_alike(part, rng) or ", ".join(_card(card, rng) for card in part) for part in parts)


def _action(event, rng):
    if isinstance(event, e.Meld):
        return f"{rng.choice(['laid down', 'put down', 'went down with'])} {_melds(event.melds, rng)}"
    if isinstance(event, e.LayOff) and event.on:
        return f"played {' and '.join(_card(card, rng) for card in event.cards)} on {event.on}"
    if isinstance(event, e.Swap) and event.on:
        return f"traded {_card(event.card, rng)} for {_card(event.wild, rng)} on {event.on}"
    if type(event) in _VERBS and event.cards:
        return f"{rng.choice(_VERBS[type(event)])} {', '.join(_card(card, rng) for card in event.cards)}"
    return write_event(event)


def spoken(text, rng):
    lines = []
    for line in game_of(text).log.lines():
        joint = rng.choice([" and ", ", then ", ", "])
        said = joint.join(_action(event, rng) for event in line.events) if line.player else None
        lines.append(f"{line.player} {said}" if said else write_line(line))
    return "\n".join(lines) + "\n"
