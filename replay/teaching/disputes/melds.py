"""Are these cards a meld, and one that the round's contract asks for? The referee's checks decide."""

from notation import message as m
from notation.cards import SUIT_WORDS, LaidCards, Rank, card_of, physical
from notation.message import NOTHING, Message
from replay.referee.checks.meld_faults import (
    invalid_meld,
    too_many_wilds,
    wild_in_another_round,
    wrong_contract,
)
from replay.rules import round_words
from replay.rules.contracts import kinds_for_contract, offer_of
from replay.rules.melds import SHORTEST, is_meld, read_meld
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Kind
from replay.teaching.disputes.cards import whatever_the_suits
from replay.teaching.disputes.ruling import Ruling, cited, first_cure, unmarked
from replay.teaching.narration.melds import meld_in_words, suit_of_the_run
from replay.teaching.rulebook.book import Rulebook
from replay.teaching.rulebook.topics import Topic

WILD_TOPICS = (Topic.WILD_LIMIT, Topic.WILDS_IN, Topic.WILDS_TOUCH)


def kinds_of(cards: LaidCards, rules: RoundRules) -> set[Kind]:
    """What the cards may be laid as, if their suits fit."""
    readings, may_be_laid = read_meld(cards, rules)
    return {reading.kind for reading in readings if may_be_laid}


def kind_of(cards: LaidCards, rules: RoundRules) -> Kind | None:
    """Cards that can be either kind are a set, unless they are sure to be a run that the contract needs."""
    if len(kinds := kinds_of(cards, rules)) < 2:
        return next(iter(kinds), None)
    only_as_a_run = _in_the_contract(cards, rules) == {"run"}
    return "run" if only_as_a_run and is_surely("run", cards, rules) else "set"


def is_surely(kind: Kind, cards: LaidCards, rules: RoundRules) -> bool:
    return whatever_the_suits(cards, rules, lambda whole: kind in kinds_of(whole, rules))


def _in_the_contract(cards: LaidCards, rules: RoundRules) -> set[Kind]:
    return {kind for (kind,) in kinds_for_contract([offer_of(cards, rules)], rules)}


def fits_the_contract(cards: LaidCards, rules: RoundRules) -> bool:
    return is_meld(cards, rules) and bool(_in_the_contract(cards, rules))


def meld_ruling(cards: LaidCards, rules: RoundRules, book: Rulebook) -> Ruling:
    if not (kind := kind_of(cards, rules)):
        return _no_meld(cards, rules, book)
    what = meld_in_words(cards, rules, kind)
    has_wilds = any(map(rules.is_wild, map(physical, cards)))
    rule = cited(book, rules, Topic.SET if kind == "set" else Topic.RUN, *(WILD_TOPICS if has_wilds else ()))
    if not is_surely(kind, cards, rules):
        why = m.sentence(what, ", if ", _suits_needed(cards, rules))
        return Ruling(question="meld", answer="depends", why=why, rule=rule)
    other: Kind = "run" if kind == "set" else "set"
    name = rules.game.set_word if other == "set" else other
    also = f"it can be laid as a {name} too" if is_surely(other, cards, rules) else None
    return Ruling(question="meld", answer="yes", why=m.sentences(what, also), rule=rule)


def _suits_needed(cards: LaidCards, rules: RoundRules) -> Message:
    """Of a run with cards that are given by rank. A wild's suit counts only if it stands for itself."""
    suit = suit_of_the_run(cards, rules)
    halves = [card for card in cards if isinstance(card, Rank)]
    naturals = [card for card in halves if not rules.is_wild(card)]
    suited = {card: card_of(card.rank, suit or rules.game.suits[0]) for card in naturals}
    with_suits = tuple(suited.get(card, card) if isinstance(card, Rank) else card for card in cards)
    needed = naturals if is_surely("run", with_suits, rules) else halves
    if len(needed) == len(cards):
        return Message("they are all one suit")
    named = Message("the ", m.listed(needed), " is " if len(needed) == 1 else " are ")
    if suit:
        return Message(named, f"in {SUIT_WORDS[suit]}")
    return Message(named, "one suit" if len(needed) > 1 and needed is naturals else "in the run's suit")


def _no_meld(cards: LaidCards, rules: RoundRules, book: Rulebook) -> Ruling:
    invalid = invalid_meld(None, cards, rules)
    fault = invalid or too_many_wilds(None, cards, rules)
    assert fault
    # Which cards are wild stands in the heading. That others are in the next round is news.
    news = wild_in_another_round(cards, rules) if invalid else None
    cures = [fault.allowed_by] if fault.allowed_by else []
    topics = (Topic.SET, Topic.RUN) if invalid else WILD_TOPICS
    return Ruling(
        question="meld",
        answer="no",
        why=m.sentences(fault.message, unmarked(fault.label or ""), news),
        rule=cited(book, rules, *topics) if len(cards) >= SHORTEST else NOTHING,
        allowed_by=first_cure(cures, rules, lambda other: is_meld(cards, other)),
    )


def contract_ruling(cards: LaidCards, rules: RoundRules, book: Rulebook) -> Ruling:
    """For a meld in a game with contracts: whether it is of a kind and a length that this round takes."""
    if not fits_the_contract(cards, rules):
        return _no_part_of_the_contract(cards, rules, book)
    why = f"it can be one of the melds that {round_words.of(rules)} needs"
    if whatever_the_suits(cards, rules, lambda whole: fits_the_contract(whole, rules)):
        return Ruling(question="fits-contract", answer="yes", why=m.sentence(why))
    return Ruling(question="fits-contract", answer="depends", why=m.sentence("with the right suits, ", why))


def _no_part_of_the_contract(cards: LaidCards, rules: RoundRules, book: Rulebook) -> Ruling:
    sizes = [need.size for need in rules.contract if need.kind in kinds_of(cards, rules)]
    is_long = bool(sizes) and len(cards) > min(sizes)
    flaw = "too long" if is_long else "too short" if sizes else "the wrong kind of meld"
    later = "a player who is down may lay it as a further meld" if rules.game.more_melds else None
    cure = wrong_contract("", [offer_of(cards, rules)], rules).allowed_by
    return Ruling(
        question="fits-contract",
        answer="no",
        why=m.sentences(
            f"it is {flaw} to go down with in {round_words.of(rules)}",
            _too_short_for_any(cards, rules),
            later,
        ),
        rule=cited(book, rules, Topic.CONTRACT, *([Topic.MELD_SIZE] if is_long else [])),
        allowed_by=first_cure([cure] if cure else [], rules, lambda other: fits_the_contract(cards, other)),
    )


def _too_short_for_any(cards: LaidCards, rules: RoundRules) -> str | None:
    kinds = kinds_of(cards, rules)
    needs = [need for contract in rules.game.contracts for need in contract if need.kind in kinds]
    shortest = min(needs, key=lambda need: need.size, default=None)
    if shortest and shortest.size > len(cards):
        return f"no round takes a {shortest.kind} of fewer than {shortest.size} cards"
    return None
