"""Cards and melds as a narrator says them."""

from collections.abc import Sequence

from notation import message as m
from notation.cards import JOKER, SUIT_WORDS, Card, Held, Known, Laid, Pinned, Rank, wholly_seen
from notation.message import Fragment, Message
from notation.words import counted, rank_singular
from replay.referee.scoring.hand_score import HandScore
from replay.referee.state.meld_views import MeldView
from replay.rules.readings import Run
from replay.rules.rounds import RoundRules


def _a_rank(rank: int) -> str:
    return f"{'an' if rank in (1, 8) else 'a'} {rank_singular(rank)}"


def named(card: Laid) -> str:
    """`the 10 of hearts`, `a joker`, `a king`, `a card`"""
    if isinstance(card, Pinned):
        return f"{named(card.card)} as {named(card.stands_for)}"
    if isinstance(card, Rank):
        return _a_rank(card.rank)
    if card is None or card is JOKER:
        return "a joker" if card else "a card"
    return f"the {rank_singular(card.rank)} of {SUIT_WORDS[card.suit]}"


def spelt_out(cards: Sequence[Laid]) -> Fragment:
    """One card in words, and several as signs."""
    return named(cards[0]) if len(cards) == 1 else as_signs(cards)


def as_signs(cards: Sequence[Laid]) -> Fragment:
    """`5h, 6h and 1 unseen card`, `3 cards`"""
    seen, unseen = [card for card in cards if card], cards.count(None)
    if not seen:
        return {0: "no cards", 1: "a card"}.get(unseen, f"{unseen} cards")
    return m.listed([*seen, *([counted(unseen, "unseen card")] if unseen else [])])


def added_up(score: HandScore) -> Message:
    """`Kh (13) + 4 + 3s (wild, 20), plus a penalty of 10`. A number that costs itself needs no price."""
    rules = score.rules

    def term(card: Card | Rank) -> Fragment:
        if card.rank in rules.wild_ranks:
            return Message(card, f" (wild, {rules.cost[card]})")
        return card if card == str(rules.cost[card]) else Message(card, f" ({rules.cost[card]})")

    terms = m.joined(map(term, score.cards), " + ") or "no cards left"
    if score.extra > 0:
        return Message(terms, f", plus a penalty of {score.extra}")
    return Message(terms, f", less a bonus of {-score.extra}" if score.extra else "")


def why_wild(card: Known, rules: RoundRules) -> Message:
    if card is JOKER:
        return Message("Jokers are always wild.")
    if card.rank in rules.game.wild_ranks:
        return m.sentence(m.rank(card.rank), " are always wild at this table")
    return m.sentence(m.rank(card.rank), f" are wild now, because this round deals {rules.deal} cards")


def stand_ins(meld: MeldView) -> list[tuple[Known, Known]]:
    """The meld's wilds, each with what it stands for."""
    return [(card, to) for card, to in zip(meld.cards, meld.stands_for, strict=True) if card and to]


def _kind(meld: MeldView, rules: RoundRules) -> Fragment:
    meant = [to or card for card, to in zip(meld.cards, meld.stands_for, strict=True)]
    known = [card for card in meant if card]
    if meld.kind == "set":
        return Message(f"a {rules.game.set_word} of ", m.rank(known[0].rank))
    suit = next((f" in {SUIT_WORDS[card.suit]}" for card in wholly_seen(known)), "")
    first, last = meant[0], meant[-1]
    extent = f", {rank_singular(first.rank)} to {rank_singular(last.rank)}" if first and last else ""
    return f"a run{suit}{extent}"


def _wilds(meld: MeldView) -> Fragment:
    if not (pairs := stand_ins(meld)):
        return ""
    wilds, meant = zip(*pairs, strict=True)
    if len(pairs) > 1:
        places = m.rank(meant[0].rank) if meld.kind == "set" else m.cards(meant)
        return Message("; the wilds ", m.cards(wilds), " stand for ", places)
    wild = "the joker" if wilds[0] is JOKER else Message("the wild ", m.card(wilds[0]))
    return Message("; ", wild, " stands for ", named(meant[0]) if meld.kind == "set" else meant[0])


def described(meld: MeldView, rules: RoundRules) -> Fragment:
    """`a run in spades, 7 to 9; the joker stands for 9s`"""
    places = {(each.kind, each.low if isinstance(each, Run) else each.rank) for each in meld.readings}
    is_open, seen = len(places) > 1, [card for card in meld.cards if card]
    if not seen or (is_open and all(map(rules.is_wild, seen))):
        return "a meld whose cards were not all seen" if None in meld.cards else "a meld of nothing but wilds"
    return Message(_kind(meld, rules), _wilds(meld), " (one of several ways to read it)" if is_open else "")


def as_a_hand(cards: Sequence[Held]) -> Fragment:
    """`5h 6h Kd and 1 unseen card`"""
    if not (seen := [card for card in cards if card]):
        return as_signs(cards)
    return m.joined(
        [m.cards(seen), counted(cards.count(None), "unseen card") if None in cards else ""], " and "
    )
