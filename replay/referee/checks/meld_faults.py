"""What is wrong with a meld, or with a contract."""

from collections.abc import Sequence
from itertools import pairwise, product

from notation import message as m
from notation.cards import ACE, KING, SUIT_WORDS, Card, Known, LaidCards, Pinned, Rank, rank_of
from notation.message import Fragment, Message
from notation.words import counted, listed, rank_singular
from replay.referee.codes import Code
from replay.referee.fault import Fault
from replay.rules import contracts, round_words
from replay.rules.contracts import Offer, contract_among, fillings, in_words, kinds_for_contract
from replay.rules.melds import SHORTEST, is_meld, read_meld
from replay.rules.readings import Run
from replay.rules.rounds import RoundRules, varied
from replay.rules.ruleset import Kind
from replay.rules.wild_limits import wild_limit, wilds_in


def invalid_meld(name: str | None, cards: LaidCards, rules: RoundRules) -> Fault | None:
    """A meld is a set or a run of three or more."""
    if read_meld(cards, rules).readings:
        return None
    return Fault(
        Code.INVALID_MELD,
        Message(_whose(name, cards), f" is neither a {rules.game.set_word} nor a run"),
        _flaw(cards, rules),
        reason=_about_wilds(cards, rules) if len(cards) >= SHORTEST else None,
        allowed_by=_cure(cards, rules),
    )


def _whose(name: str | None, cards: LaidCards) -> Message:
    """`Ann's [5h 5c 9d]`, or without a name the cards alone."""
    return Message(m.player(name), "'s ", m.meld(cards[:20])) if name else m.meld(cards[:20])


def _naturals(cards: LaidCards, rules: RoundRules) -> list[Known]:
    return [card for card in cards if isinstance(card, Card | Rank) and not rules.is_wild(card)]


def _flaw(cards: LaidCards, rules: RoundRules) -> Fragment:
    naturals = _naturals(cards, rules)
    ranks, suits = (
        sorted(card.rank for card in naturals),
        {card.suit for card in naturals if isinstance(card, Card)},
    )
    longest = rules.longest_run
    if len(cards) < SHORTEST:
        return f"a meld has at least {SHORTEST} cards"
    if tame := [card.card for card in cards if isinstance(card, Pinned) and not rules.is_wild(card.card)]:
        return Message(tame[0], " is not wild, so it stands only for itself")
    if len(cards) > longest and len(suits) == 1:
        return f"a run has at most {longest} cards"
    may_be_a_run = len(suits) == 1 or (not suits and len(set(ranks)) == len(ranks))
    if beyond := _beyond_the_ends(cards, ranks if may_be_a_run else [], rules):
        return beyond
    if len(cards) <= longest and (odd_card := _odd_card(cards, rules)):
        return odd_card
    if len(suits) > 1 or not naturals:
        return f"a {rules.game.set_word} has one rank, and a run has one suit"
    if not may_be_a_run:
        return f"a {rules.game.set_word} has one rank, and a run has no rank twice"
    if twice := [low for low, high in pairwise(ranks) if low == high]:
        return Message("a run cannot hold two ", m.rank(twice[0]))
    return "these cards are not in sequence, and the wilds do not fill the gaps"


def _beyond_the_ends(cards: LaidCards, ranks: list[int], rules: RoundRules) -> str | None:
    """`ranks` are those of the naturals, rising, if they may be of one suit."""
    if rules.game.run_ranks and read_meld(cards, varied(rules, run_ranks=None)).readings:
        return f"runs go only from the {rank_singular(rules.lowest)} to the {rank_singular(rules.highest)}"
    if not ranks or ranks[0] != ACE or ranks[-1] < KING - 1 or rules.game.runs_wrap:
        return None
    if rules.game.ace == "low":
        return "the ace is low"
    return "a run does not wrap round from the king to the 2" if ranks[1] <= 3 else None


def _odd_card(cards: LaidCards, rules: RoundRules) -> Fragment | None:
    """What would make a meld in place of one odd card."""
    for index, odd in reversed(list(enumerate(cards))):
        rest = cards[:index] + cards[index + 1 :]
        if len(_naturals(rest, rules)) < 2 or not (readings := read_meld((*rest, None), rules).readings):
            continue
        if not isinstance(reading := next(iter(readings)), Run):
            return Message(
                m.card(odd), f" does not belong in a {rules.game.set_word} of ", m.rank(reading.rank)
            )
        naturals = [card for card in rules.game.pack if card.suit == reading.suit and card not in rules.wilds]
        wanted = [card for card in naturals if read_meld((*rest, card), rules).readings]
        is_suited = len({each.suit for each in readings if isinstance(each, Run)}) == 1
        return Message(
            f"a run in {SUIT_WORDS[reading.suit]} needs " if is_suited else "a run needs ",
            m.listed(wanted if is_suited else [rank_of(card.rank) for card in wanted], "or") or "a wild",
            " in place of ",
            m.card(odd),
        )
    return None


def wild_in_another_round(cards: LaidCards, rules: RoundRules) -> Message | None:
    """These cards would be a meld with the wild rank of the round before or after."""
    game = rules.game
    for number in (rules.number + 1, rules.number - 1) if game.deal_sets_wild else ():
        rank = game.deal[number - 1] if 0 < number <= game.rounds else 0
        if rank and read_meld(cards, varied(rules, wild_ranks=(*game.wild_ranks, rank))).readings:
            return Message(m.rank(rank), f" are wild in round {number}")
    return None


def _about_wilds(cards: LaidCards, rules: RoundRules) -> Fragment:
    if not rules.wilds_named:
        return "nothing is wild in this game"
    if not rules.game.deal_sets_wild:
        return Message("only ", round_words.wilds(rules))
    now = Message(round_words.wilds(rules), f" in {round_words.of(rules)}")
    return m.joined([now, wild_in_another_round(cards, rules)], "; ")


def _cure(cards: LaidCards, rules: RoundRules) -> tuple[str, str] | None:
    game = rules.game
    if game.run_ranks and is_meld(cards, varied(rules, run_ranks=None)):
        return "run-ranks", "all"
    for ace in ("either", "wrap") if game.lowest_rank == ACE else ():
        if is_meld(cards, varied(rules, ace=ace)):
            return "ace", ace
    if not (game.deal_sets_wild or game.wild_ranks) and is_meld(cards, varied(rules, wild_ranks=(2,))):
        return "wild-ranks", "2"
    return None


def too_many_wilds(name: str | None, cards: LaidCards, rules: RoundRules) -> Fault | None:
    """A meld holds only so many wilds when it is laid, and only where the rules allow them."""
    readings, may_be_laid = read_meld(cards, rules)
    if may_be_laid or not readings:
        return None
    wilds, limit = min(wilds_in(reading, cards) for reading in readings), wild_limit(len(cards), rules)
    has = Message(_whose(name, cards), f" has {counted(wilds, 'wild')}")
    if wilds > limit:
        is_counted = isinstance(rules.game.wild_limit, int)
        looser = wilds if is_counted else "half" if 2 * wilds <= len(cards) else "none"
        label = f"a meld of {len(cards)} may be laid with {f'at most {limit}' if limit else 'none'}"
        return Fault(Code.TOO_MANY_WILDS, has, label, allowed_by=("wild-limit", looser))
    if is_meld(cards, varied(rules, wilds_touch=True)):
        message = Message(_whose(name, cards), " has wilds side by side")
        return Fault(
            Code.TOO_MANY_WILDS, message, "in a run, wilds may not touch", allowed_by=("wilds-touch", "yes")
        )
    kinds = "runs" if rules.game.wilds_in == "runs" else f"{rules.game.set_word}s"
    return Fault(Code.TOO_MANY_WILDS, has, f"only {kinds} may hold wilds", allowed_by=("wilds-in", "any"))


def wrong_contract(name: str, offers: Sequence[Offer], rules: RoundRules) -> Fault:
    """A player melds exactly the round's contract."""
    laid = listed(f"a {_kind(offer)} of {offer.size}" for offer in offers[:10])
    label, reason, cure = f"{round_words.of(rules)} needs {in_words(rules.contract)}", None, None
    found = fillings(offers, rules.contract, longer=rules.melds_may_be_longer)
    if found and not kinds_for_contract(offers, rules):
        return _clash(name, offers, found[0], rules)
    if found:
        reason = "the whole contract is laid in one turn"
        cure = ("lay-down", "one-meld") if len(offers) == 1 else None
    elif fillings(offers, rules.contract, longer=True):
        reason = "a meld is laid no longer than the contract says; further cards stay in hand, to be laid off"
        cure = "meld-size", "at-least"
    elif len(offers) > len(rules.contract) and contract_among(offers, rules):
        reason, cure = "no meld is laid besides those of the contract", ("more-melds", "yes")
    return Fault(
        Code.WRONG_CONTRACT,
        Message(m.player(name), f" melds {laid}, which is not the contract"),
        label,
        reason,
        allowed_by=cure,
    )


def _kind(offer: Offer) -> str:
    kinds = {reading.kind for reading in offer.readings}
    return kinds.pop() if len(kinds) == 1 else "meld"


def _clash(name: str, offers: Sequence[Offer], kinds: Sequence[Kind], rules: RoundRules) -> Fault:
    first, second = contracts.clash(offers, kinds, rules.game) or (0, 0)
    if kinds[first] == "set":
        message, label = (
            Message(m.player(name), " melds two sets of one rank"),
            "the sets of a contract must differ in rank",
        )
        return Fault(Code.WRONG_CONTRACT, message, label, allowed_by=("same-rank-sets", "yes"))
    pairs = product(offers[first].readings, offers[second].readings)
    gaps = [contracts.cards_between(one, other, rules.game) for one, other in pairs]
    widest = max(gap for gap in gaps if gap is not None)
    return Fault(
        Code.WRONG_CONTRACT,
        Message(
            m.player(name),
            f" melds two runs of one suit that {'overlap' if widest < 0 else 'lie too close together'}",
        ),
        f"at least {counted(least, 'card')} must lie between them" if (least := rules.game.run_gap) else None,
        allowed_by=("run-gap", widest if widest > 0 else "none"),
    )
