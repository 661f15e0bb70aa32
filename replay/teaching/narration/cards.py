"""Cards and melds as a narrator says them."""

from collections.abc import Sequence

from notation.cards import JOKER, RANK_WORDS, SUIT_WORDS, Card, Held, Laid, Pinned, Rank
from notation.words import counted, rank_plural
from replay.referee.live.snapshot import MeldView
from replay.rules.rounds import RoundRules
from replay.teaching.card_signs import sign, signs


def _rank(rank: int) -> str:
    return str(rank) if 1 < rank <= 10 else RANK_WORDS[rank - 1]


def _a_rank(rank: int) -> str:
    return f"{'an' if rank in (1, 8) else 'a'} {_rank(rank)}"


def named(card: Laid | Held) -> str:
    """`the 10 of hearts`, `a joker`, `a king`, `a card`"""
    if isinstance(card, Pinned):
        return f"{named(card.card)} as {named(card.stands_for)}"
    if isinstance(card, Rank):
        return _a_rank(card.rank)
    if card is None or card is JOKER:
        return "a joker" if card else "a card"
    return f"the {_rank(card.rank)} of {SUIT_WORDS[card.suit]}"


def told(cards: Sequence[Laid | Held]) -> str:
    """One card in words, several as signs; those that were not seen are counted."""
    if len(cards) == 1:
        return named(cards[0])
    seen, unseen = [card for card in cards if card], cards.count(None)
    if not seen:
        return counted(unseen, "card") if unseen else "no cards"
    return signs(seen) + f" and {counted(unseen, 'unseen card')}" * bool(unseen)


def why_wild(card: Card, rules: RoundRules) -> str:
    if card is JOKER:
        return "Jokers are always wild."
    ranks = rank_plural(card.rank).capitalize()
    if card.rank in rules.game.wild_ranks:
        return f"{ranks} are always wild at this table."
    return f"{ranks} are wild now, because this round deals {rules.deal} cards."


def stand_ins(meld: MeldView) -> list[tuple[Card, Card | Rank]]:
    """The meld's wilds, each with what it stands for."""
    return [(card, to) for card, to in zip(meld.cards, meld.stands_for, strict=True) if card and to]


def _kind(meld: MeldView, rules: RoundRules) -> str:
    meant = [to or card for card, to in zip(meld.cards, meld.stands_for, strict=True)]
    known = [card for card in meant if card]
    if meld.kind == "set":
        return f"a {rules.game.set_word} of {rank_plural(known[0].rank)}"
    suit = next(card.suit for card in known if isinstance(card, Card))
    first, last = meant[0], meant[-1]
    return f"a run in {SUIT_WORDS[suit]}" + (
        f", {_rank(first.rank)} to {_rank(last.rank)}" if first and last else ""
    )


def _wilds(meld: MeldView) -> str:
    if not (pairs := stand_ins(meld)):
        return ""
    wilds, meant = zip(*pairs, strict=True)
    if len(pairs) > 1:
        places = rank_plural(meant[0].rank) if meld.kind == "set" else signs(meant)
        return f"; the wilds {signs(wilds)} stand for {places}"
    wild = "the joker" if wilds[0] is JOKER else f"the wild {sign(wilds[0])}"
    return f"; {wild} stands for {named(meant[0]) if meld.kind == 'set' else sign(meant[0])}"


def described(meld: MeldView, rules: RoundRules) -> str:
    """`a run in spades, 7 to 9; the joker stands for 9♠`"""
    is_open = len({(reading.kind, *reading[:-1]) for reading in meld.readings}) > 1
    seen = [card for card in meld.cards if card]
    if not seen or (is_open and rules.wilds.issuperset(seen)):
        return "a meld whose cards were not all seen" if None in meld.cards else "a meld of nothing but wilds"
    return _kind(meld, rules) + _wilds(meld) + " (one of several ways to read it)" * is_open
