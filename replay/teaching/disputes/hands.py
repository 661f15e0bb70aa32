"""Can this hand go out, or lay the contract?"""

from notation import message as m
from notation.cards import wholly_seen
from notation.diagnostics import UpcardError
from notation.message import Message
from notation.words import counted
from replay.analysis.solver.best import solver_of
from replay.analysis.solver.effort import TooHardError
from replay.rules import round_words
from replay.rules.melds import SHORTEST
from replay.rules.points import cost
from replay.rules.rounds import RoundRules
from replay.teaching.disputes.melds import WILD_TOPICS
from replay.teaching.disputes.ruling import Asked, Outcome, Ruling, cited, first_cure
from replay.teaching.disputes.ways import Hand, Spread, cheapest, contract_laid, is_whole
from replay.teaching.rulebook.book import Rulebook
from replay.teaching.rulebook.topics import Topic

TWO_MELDS = 2 * SHORTEST
"""So many cards may well be meant as a hand, whatever the deal."""
_MOST_WANTED = 6
_CURES = {
    ("wild-limit", "none"): WILD_TOPICS,
    ("wilds-in", "any"): WILD_TOPICS,
    ("wilds-touch", "yes"): WILD_TOPICS,
    ("run-ranks", "all"): (),
    ("ace", "either"): (),
    ("ace", "wrap"): (),
    ("same-rank-sets", "yes"): (Topic.SAME_RANK_SETS,),
    ("run-gap", "none"): (Topic.RUN_GAP,),
    ("spare-card", "may-stay"): (Topic.SPARE_CARD,),
    ("going-out", "either"): (Topic.GOING_OUT,),
}
"""The house rules that may stand in a hand's way, and the rules that they lift."""


def goal_of(rules: RoundRules) -> Asked:
    return "lay-contract" if rules.game.goes_down else "go-out"


def wrong_size(hand: Hand, rules: RoundRules) -> str | None:
    """Why so many cards cannot be judged as a hand, if so."""
    deals = f"{round_words.of(rules)} deals {counted(rules.deal, 'card')}"
    if not rules.game.goes_down:
        is_right = len(hand) - rules.deal in (0, 1)
        return (
            None
            if is_right
            else f"{deals}, so a hand has {rules.deal}, or {rules.deal + 1} before its discard"
        )
    if rules.all_at_once and len(hand) <= rules.deal:
        return f"{deals}, and the contract must be the whole hand after its draw"
    size = sum(need.size for need in rules.contract)
    return f"{deals}, and its contract takes {size}" if len(hand) < min(size, rules.deal) else None


def way_to_the_goal(hand: Hand, rules: RoundRules) -> Spread | None:
    """For a hand of a size that can be judged. Raises `TooHardError`."""
    if rules.game.goes_down:
        return contract_laid(hand, rules)
    way = cheapest(hand, rules, len(hand) - rules.deal)
    return None if way.left else way


def goal_outcome(hand: Hand, rules: RoundRules) -> Outcome:
    try:
        return "unknown" if wrong_size(hand, rules) else _outcome(way_to_the_goal(hand, rules))
    except TooHardError:
        return "unknown"


def _outcome(way: Spread | None) -> Outcome:
    return "no" if not way else "yes" if way.is_sure else "depends"


def goal_ruling(hand: Hand, rules: RoundRules, book: Rulebook) -> Ruling:
    question = goal_of(rules)
    if size := wrong_size(hand, rules):
        return Ruling(question=question, answer="unknown", why=m.sentence(f"{size}; these are {len(hand)}"))
    try:
        way = way_to_the_goal(hand, rules)
    except TooHardError as error:
        return Ruling(question=question, answer="unknown", why=m.sentence(str(error)))
    usual = Topic.LAY_DOWN if rules.game.goes_down and not rules.all_at_once else Topic.GOING_OUT
    if way:
        rule = cited(book, rules, usual)
        return Ruling(question=question, answer=_outcome(way), why=_how(way, hand, rules), rule=rule)
    cure = first_cure(_CURES, rules, lambda other: goal_outcome(hand, other) in ("yes", "depends"))
    lifted = next((topics for (name, value), topics in _CURES.items() if cure == f"{name}={value}"), ())
    why = _short_of_the_contract(hand, rules) if rules.game.goes_down else _not_out(hand, rules)
    rule = cited(book, rules, *lifted or (usual,))
    return Ruling(question=question, answer="no", why=why, rule=rule, allowed_by=cure)


def _how(way: Spread, hand: Hand, rules: RoundRules) -> Message:
    slowly = ", one a turn" if rules.one_meld_a_turn and len(way.melds) > 1 else ""
    melds = Message("meld ", m.melds(way.melds), slowly)
    if rules.game.goes_down:
        move = melds
    elif len(hand) == rules.deal:
        move = Message("if this is the hand after its discard, ", melds)
    else:
        move = Message(melds, " and discard ", way.discard) if way.discard else melds
    if way.is_sure:
        return m.sentence(move)
    return m.sentences(Message("with the right suits, ", move), "give the suits for a sure answer")


def _not_out(hand: Hand, rules: RoundRules) -> Message:
    way = cheapest(hand, rules, len(hand) - rules.deal)
    if not way.melds:
        return Message("These cards make no meld at all.")
    discard = Message(" and discard ", way.discard) if way.discard else ""
    return m.sentence(
        "the best is to " if way.is_sure else "even with the right suits, the best is to ",
        Message("meld ", m.melds(way.melds), discard),
        Message(", which leaves ", m.cards(way.left), f" for {counted(cost(way.left, rules), 'point')}"),
    )


def _short_of_the_contract(hand: Hand, rules: RoundRules) -> Message:
    contract = round_words.contract(rules)
    if not is_whole(hand):
        return m.sentence(f"whatever their suits, these cards cannot be laid as {contract}")
    try:
        best = solver_of(rules.game).answer(wholly_seen(hand), rules, 0)
    except UpcardError:
        return m.sentence(f"these cards cannot be laid as {contract}")
    if best.melds:
        return m.sentence("the melds ", m.melds(best.melds), " would leave no card to discard")
    if not best.missing:
        return m.sentence(
            f"the hand holds {contract}, but a card that lengthens a run must be discarded first"
        )
    short = f"the hand is {counted(best.missing, 'card')} short of {contract}"
    if best.missing == 1 and 0 < len(best.wanted) <= _MOST_WANTED:
        return m.sentence(short, ": ", m.listed(best.wanted, "or"), " would do")
    return m.sentence(short)
