"""What a meld is, in words."""

from notation import message as m
from notation.cards import SUIT_WORDS, LaidCards, Pinned, card_of, rank_of
from notation.message import Message
from replay.rules.melds import read_meld
from replay.rules.readings import Reading, Run, Set, is_wild
from replay.rules.rounds import RoundRules


def plainest_reading(cards: LaidCards, rules: RoundRules, kind: str) -> Reading:
    """Of cards that are a meld: one of this kind if there is one, with the most natural cards."""
    readings = read_meld(cards, rules).readings
    of_the_kind = [each for each in readings if each.kind == kind] or readings
    return max(of_the_kind, key=lambda each: (each.kind, -sum(map(is_wild, each.cells)), each))


def suit_of_the_run(cards: LaidCards, rules: RoundRules) -> str | None:
    """`None` unless the cards settle it."""
    suits = {each.suit for each in read_meld(cards, rules).readings if isinstance(each, Run)}
    return suits.pop() if len(suits) == 1 else None


def meld_in_words(cards: LaidCards, rules: RoundRules, kind: str) -> Message:
    """`[5h JK 7h] is a run in hearts from 5h to 7h, with a wild for 6h`, as `kind` if it can be."""
    if all(not isinstance(card, Pinned) and rules.is_wild(card) for card in cards):
        return Message(m.meld(cards), " is a meld of nothing but wilds")
    reading = plainest_reading(cards, rules, kind)
    what = _set(reading, rules) if isinstance(reading, Set) else _run(reading, suit_of_the_run(cards, rules))
    return Message(m.meld(cards), " is ", what)


def _set(reading: Set, rules: RoundRules) -> Message:
    wilds = {0: "", 1: ", with one wild"}.get(len(reading.cells), f", with {len(reading.cells)} wilds")
    return Message(f"a {rules.game.set_word} of ", m.rank(reading.rank), wilds)


def _run(reading: Run, suit: str | None) -> Message:
    cards = [card_of(rank, suit) if suit else rank_of(rank) for rank in range(reading.low, reading.high + 1)]
    run = Message(f"a run in {SUIT_WORDS[suit]}" if suit else "a run", " from ", cards[0], " to ", cards[-1])
    if not (stood_for := [card for card, cell in zip(cards, reading.cells, strict=True) if is_wild(cell)]):
        return run
    return Message(run, f", with {'a wild' if len(stood_for) == 1 else 'wilds'} for ", m.listed(stood_for))
