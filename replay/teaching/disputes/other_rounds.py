"""What hangs on the round, where nobody has said which it is."""

from collections.abc import Callable, Iterable, Iterator

from notation.words import counted, rank_plural
from replay.rules import round_words
from replay.rules.points import cost
from replay.rules.rounds import RoundRules, round_rules
from replay.teaching.disputes.cards import Disputed, in_hand
from replay.teaching.disputes.hands import goal_outcome
from replay.teaching.disputes.melds import fits_the_contract, is_surely, kind_of


def round_assumed(cards: Disputed, rules: RoundRules) -> str:
    """Which round was taken, and what would be otherwise in the others."""
    game = rules.game
    deals = f", which deals {counted(rules.deal, 'card')}" if game.deal_sets_wild else ""
    taken = f"No round was given, so this is for {round_words.of(rules)}{deals}."
    if not (differences := list(_differences(cards, rules))):
        return f"{taken} The meld and the cost are the same in every round."
    example = (
        f"`--round 2` or `--round {rank_plural(game.deal[-1])}`" if game.deal_sets_wild else "`--round 2`"
    )
    return " ".join([taken, *differences, f"Say which round it is, as in {example}."])


def _differences(cards: Disputed, rules: RoundRules) -> Iterator[str]:
    game, hand = rules.game, in_hand(cards)
    every = [round_rules(game, number) for number in range(1, game.rounds + 1)]
    melds = _rounds_by_fact(every, lambda each: [_as_a_meld(cards, each)])
    for fact, numbers in melds.items():
        if rules.number not in numbers:
            yield f"In {round_words.several(numbers)} they {fact}."
    for fact, numbers in _rounds_by_fact(every, lambda each: _uses(cards, each)).items():
        if rules.number not in numbers:
            yield f"In {round_words.several(numbers)} they can {fact}."
        elif game.goes_down and len(numbers) < game.rounds:
            yield f"They can {fact} in {round_words.several(numbers)}."
    if others := [each.number for each in every if cost(hand, each) != cost(hand, rules)]:
        yield f"The cost is different in {round_words.several(others)}."


def _rounds_by_fact(
    rounds: list[RoundRules], facts: Callable[[RoundRules], Iterable[str]]
) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for rules in rounds:
        for fact in facts(rules):
            found.setdefault(fact, []).append(rules.number)
    return found


def _as_a_meld(cards: Disputed, rules: RoundRules) -> str:
    if not (kind := kind_of(cards, rules)):
        return "are no meld"
    verb = "are" if is_surely(kind, cards, rules) else "may be"
    return f"{verb} a {rules.game.set_word if kind == 'set' else kind}"


def _uses(cards: Disputed, rules: RoundRules) -> Iterator[str]:
    """Only a yes is told, since the number of cards rules most rounds out."""
    if rules.game.goes_down and fits_the_contract(cards, rules):
        yield "be part of the contract"
    outcome = goal_outcome(hand, rules) if (hand := in_hand(cards)) == cards else None
    if outcome in ("yes", "depends"):
        goal = "lay the contract" if rules.game.goes_down else "go out"
        yield goal if outcome == "yes" else f"{goal} with the right suits"
