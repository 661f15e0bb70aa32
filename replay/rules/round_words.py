"""A round in words. Every heading, prompt and score sheet that names or describes one takes it from here."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from notation import message as m
from notation.message import Message
from notation.words import counted, listed, rank_plural
from replay.rules.contracts import in_words
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Rules

_USUAL_SIZES = {"set": 3, "run": 4}


def name(number: int, is_tiebreak: bool = False) -> str:
    """`round 3`, `the tiebreak`"""
    return "the tiebreak" if is_tiebreak else f"round {number}"


def of(rules: RoundRules) -> str:
    """The name of the round that these rules are for."""
    return name(rules.number, rules.is_tiebreak)


def short_name(number: int, is_tiebreak: bool = False) -> str:
    """`Round 3`, `Tiebreak`"""
    return "Tiebreak" if is_tiebreak else f"Round {number}"


def title(rules: RoundRules) -> str:
    """`Round 3 of 11`, `The tiebreak`"""
    words = of(rules).capitalize()
    return f"{words} of {rules.game.rounds}" if rules.number <= rules.game.rounds else words


def several(numbers: Iterable[int]) -> str:
    """`round 3`, `rounds 1-4 and 7`"""
    ordered = sorted(set(numbers))
    places = {number: place for place, number in enumerate(ordered)}
    groups = groupby(ordered, lambda number: number - places[number])
    stretches = [list(group) for _, group in groups]
    words = listed(f"{run[0]}-{run[-1]}" if len(run) > 1 else run[0] for run in stretches)
    return f"rounds {words}" if len(ordered) > 1 else f"round {words}"


def deal(rules: RoundRules) -> str:
    """`5 cards each`"""
    return f"{counted(rules.deal, 'card')} each"


def contract(rules: RoundRules) -> str:
    """`a set of 3 and a run of 4`; empty where nobody goes down."""
    return in_words(rules.contract)


def contract_sentence(rules: RoundRules) -> str:
    """`The contract is two sets of 3.`; empty where nobody goes down."""
    return f"The contract is {contract(rules)}." if rules.game.goes_down else ""


def wilds(rules: RoundRules) -> Message:
    """`5s and jokers are wild`"""
    return Message(rules.wilds_named, " are wild") if rules.wilds_named else Message("nothing is wild")


def facts(rules: RoundRules) -> list[Message]:
    """What a player must know: the deal, any contract, and what is wild."""
    return [Message(fact) for fact in (deal(rules), contract(rules), wilds(rules)) if fact]


def heading(rules: RoundRules) -> str:
    """`Shanghai Rummy, round 2: a set of 3 and a run of 4; jokers are wild`"""
    about = m.joined([contract(rules), wilds(rules)], "; ")
    return f"{rules.game.title}, {of(rules)}: {about}"


def label_heading(game: Rules) -> str:
    """What tells one round from another, to stand over a column of labels."""
    return "Wild rank" if game.deal_sets_wild else "Contract"


def short_label_heading(game: Rules) -> str:
    return "Wild" if game.deal_sets_wild else label_heading(game)


def label(rules: RoundRules) -> str:
    """`5s`, `a set of 3 and a run of 4`"""
    return rank_plural(rules.deal) if rules.game.deal_sets_wild else contract(rules)


def short_label(rules: RoundRules) -> str:
    """`5s`, `S3 R4`"""
    return label(rules) if rules.game.deal_sets_wild else " ".join(map(str, rules.contract))


def few_words(rules: RoundRules) -> str:
    """For a narrow column whose readers know no notation: `5s`, `2 sets + run of 5`."""
    if rules.game.deal_sets_wild:
        return label(rules)
    counts = Counter(rules.contract).items()
    sizes = {need: "" if need.size == _USUAL_SIZES[need.kind] else f" of {need.size}" for need, _ in counts}
    return " + ".join((counted(n, need.kind) if n > 1 else need.kind) + sizes[need] for need, n in counts)


def tag(rules: RoundRules) -> str:
    """A short label that stands without a heading: `5s wild`, `S3 R4`."""
    ranks = listed(map(rank_plural, sorted(rules.wild_ranks)))
    return f"{ranks} wild" if rules.game.deal_sets_wild else short_label(rules)


def caption(rules: RoundRules) -> str:
    """A label that stands without a heading: `5s wild`, `a set of 3 and a run of 4`."""
    return tag(rules) if rules.game.deal_sets_wild else contract(rules)
