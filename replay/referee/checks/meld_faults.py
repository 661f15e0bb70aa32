"""What is wrong with a meld, or with a contract."""

from collections.abc import Sequence
from itertools import pairwise

from notation.cards import ACE, KING, SUIT_WORDS, Card, Laid, Pinned
from notation.words import counted, listed, rank_plural, written
from replay.referee.codes import Code
from replay.referee.fault import Fault
from replay.rules import contracts
from replay.rules.contracts import Offer, fillings, in_words
from replay.rules.melds import SHORTEST, Run, is_meld, most_wilds, read_meld
from replay.rules.rounds import RoundRules, varied
from replay.rules.ruleset import Kind

Cards = tuple[Laid, ...]


def invalid_meld(name: str, cards: Cards, rules: RoundRules) -> Fault | None:
    """A meld is a set or a run of three or more."""
    if read_meld(cards, rules).readings:
        return None
    return Fault(
        Code.INVALID_MELD,
        f"{name}'s [{written(cards[:20])}] is neither a {rules.game.set_word} nor a run",
        _flaw(cards, rules),
        _about_wilds(cards, rules) if len(cards) >= SHORTEST else None,
        allowed_by=_cure(cards, rules),
    )


def _naturals(cards: Cards, rules: RoundRules) -> list[Card]:
    return [card for card in cards if isinstance(card, Card) and card not in rules.wilds]


def _flaw(cards: Cards, rules: RoundRules) -> str:
    naturals = _naturals(cards, rules)
    ranks, suits = sorted(card.rank for card in naturals), {card.suit for card in naturals}
    longest = min(rules.highest - rules.lowest + 1, 14)
    if len(cards) < SHORTEST:
        return f"a meld has at least {SHORTEST} cards"
    if tame := [card.card for card in cards if isinstance(card, Pinned) and card.card not in rules.wilds]:
        return f"{tame[0]} is not wild, so it stands only for itself"
    if len(cards) > longest and len(suits) == 1:
        return f"a run has at most {longest} cards"
    if len(suits) == 1 and ranks[0] == ACE and ranks[-1] >= KING - 1:
        if rules.game.ace == "low":
            return "the ace is low"
        if ranks[1] <= 3:
            return "a run does not wrap round from the king to the 2"
    if len(cards) <= longest and (repair := _repair(cards, rules)):
        return repair
    if len(suits) != 1:
        return f"a {rules.game.set_word} has one rank, and a run has one suit"
    if twice := [low for low, high in pairwise(ranks) if low == high]:
        return f"a run cannot hold two {rank_plural(twice[0])}"
    return "these cards are not in sequence, and the wilds do not fill the gaps"


def _repair(cards: Cards, rules: RoundRules) -> str | None:
    """What would make a meld in place of one odd card."""
    for index, odd in reversed(list(enumerate(cards))):
        rest = cards[:index] + cards[index + 1 :]
        if len(_naturals(rest, rules)) < 2 or not (readings := read_meld((*rest, None), rules).readings):
            continue
        if not isinstance(reading := next(iter(readings)), Run):
            return f"{odd} does not belong in a {rules.game.set_word} of {rank_plural(reading.rank)}"
        naturals = [card for card in rules.game.pack if card.suit == reading.suit and card not in rules.wilds]
        wanted = [card for card in naturals if read_meld((*rest, card), rules).readings]
        return (
            f"a run in {SUIT_WORDS[reading.suit]} needs {listed(wanted, 'or') or 'a wild'} in place of {odd}"
        )
    return None


def _about_wilds(cards: Cards, rules: RoundRules) -> str | None:
    if not rules.wilds_in_words:
        return "nothing is wild in this game"
    if rules.contract:
        return f"only {rules.wilds_in_words} are wild"
    help = f"{rules.wilds_in_words} are wild in round {rules.number}"
    for number in rules.number + 1, rules.number - 1:
        rank = rules.game.deal[number - 1] if 0 < number <= rules.game.rounds else 0
        if rank and read_meld(cards, varied(rules, wild_ranks=(*rules.game.wild_ranks, rank))).readings:
            return f"{help}; {rank_plural(rank)} are wild in round {number}"
    return help


def _cure(cards: Cards, rules: RoundRules) -> tuple[str, str] | None:
    game = rules.game
    if game.lowest_rank == ACE and is_meld(cards, varied(rules, ace="either")):
        return "ace", "either"
    if rules.contract and not game.wild_ranks and is_meld(cards, varied(rules, wild_ranks=(2,))):
        return "wild-ranks", "2"
    return None


def too_many_wilds(name: str, cards: Cards, rules: RoundRules) -> Fault | None:
    """A meld holds only so many wilds when it is laid."""
    wilds, limit = read_meld(cards, rules).wilds, most_wilds(len(cards), rules)
    if wilds <= limit:
        return None
    looser = (
        wilds if isinstance(rules.game.wild_limit, int) else "half" if 2 * wilds <= len(cards) else "none"
    )
    return Fault(
        Code.TOO_MANY_WILDS,
        f"{name}'s [{written(cards[:20])}] has {counted(wilds, 'wild')}",
        f"a meld of {len(cards)} may be laid with {f'at most {limit}' if limit else 'none'}",
        allowed_by=("wild-limit", looser),
    )


def kinds_for_contract(offers: Sequence[Offer], rules: RoundRules) -> list[tuple[Kind, ...]]:
    """The ways to take these melds as the round's contract, or as a part of it."""
    found = fillings(offers, rules.contract, longer=rules.melds_may_be_longer)
    return [kinds for kinds in found if not contracts.clash(offers, kinds, rules.game)]


def wrong_contract(name: str, offers: Sequence[Offer], rules: RoundRules) -> Fault:
    """A player melds exactly the round's contract."""
    laid = listed(f"a {_kind(offer)} of {offer.size}" for offer in offers[:10])
    label, help, cure = f"round {rules.number} needs {in_words(rules.contract)}", None, None
    found = fillings(offers, rules.contract, longer=rules.melds_may_be_longer)
    if found and not kinds_for_contract(offers, rules):
        return _clash(name, offers, found[0], rules)
    if found:
        help = "the whole contract is laid in one turn"
        cure = ("lay-down", "one-meld") if len(offers) == 1 else None
    elif fillings(offers, rules.contract, longer=True):
        help = "a meld is laid no longer than the contract says; further cards stay in hand, to be laid off"
        cure = "meld-size", "at-least"
    return Fault(
        Code.WRONG_CONTRACT, f"{name} melds {laid}, which is not the contract", label, help, allowed_by=cure
    )


def _kind(offer: Offer) -> str:
    kinds = {reading.kind for reading in offer.readings}
    return kinds.pop() if len(kinds) == 1 else "meld"


def _clash(name: str, offers: Sequence[Offer], kinds: Sequence[Kind], rules: RoundRules) -> Fault:
    first, second = contracts.clash(offers, kinds, rules.game) or (0, 0)
    if kinds[first] == "set":
        message, label = f"{name} melds two sets of one rank", "the sets of a contract must differ in rank"
        return Fault(Code.WRONG_CONTRACT, message, label, allowed_by=("same-rank-sets", "yes"))
    gaps = [contracts.gap(a, b) for a in offers[first].readings for b in offers[second].readings]
    widest = max(gap for gap in gaps if gap is not None)
    return Fault(
        Code.WRONG_CONTRACT,
        f"{name} melds two runs of one suit that {'overlap' if widest < 0 else 'lie too close together'}",
        f"at least {counted(least, 'card')} must lie between them" if (least := rules.game.run_gap) else None,
        allowed_by=("run-gap", widest if widest > 0 else "none"),
    )
