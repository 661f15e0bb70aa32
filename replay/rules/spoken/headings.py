"""Holds what a heading says of its round, as in `round 2 (a set and a run)`, against the rules."""

import re
from collections import Counter

from notation.cards import RANK_WORDS, rank_named
from notation.events import RoundStart
from replay.rules.rounds import RoundRules, round_rules
from replay.rules.ruleset import Rules

_COUNTS = {"": 1, "a": 1, "one": 1} | {word: n for n in (2, 3, 4) for word in (str(n), RANK_WORDS[n - 1])}
_MELDS = re.compile(rf"\b(?:(?<!of )({'|'.join(filter(None, _COUNTS))})\s+)?(set|book|run)s?\b")
_WILD = re.compile(r"([\w']+)\s+(?:are\s+|is\s+)?wild\b")


def rules_under(start: RoundStart, rules: Rules) -> RoundRules:
    """Those of the round that a heading names, or of the nearest that the game has."""
    if start.tiebreak:
        return round_rules(rules, rules.rounds + rules.tiebreak)
    by_its_wild = (number for number, deal in enumerate(rules.deal, 1) if deal == start.wild)
    return round_rules(rules, min(max(start.number or next(by_its_wild, 1), 1), rules.rounds))


def is_contradicted(remark: str, rules: RoundRules) -> bool:
    """Whether it names another contract, or another wild rank."""
    kinds = Counter[str]()
    for count, kind in _MELDS.findall(remark.casefold()):
        kinds[kind.replace("book", "set")] += _COUNTS[count]
    if rules.game.goes_down and kinds and kinds != Counter(need.kind for need in rules.contract):
        return True
    return not rules.wild_ranks.issuperset(filter(None, map(rank_named, _WILD.findall(remark))))
