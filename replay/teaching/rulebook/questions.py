"""House rules as plain questions. `questions.toml` lists them."""

import tomllib
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from replay.rules.errors import RuleError
from replay.rules.options import OPTIONS
from replay.rules.presets import House, make_rules
from replay.rules.rounds import round_rules
from replay.rules.ruleset import Rules


@dataclass(frozen=True, slots=True)
class HouseAnswer:
    label: str
    is_usual: bool
    is_chosen: bool
    house: House
    """All the table's house rules, once this answer is given."""


@dataclass(frozen=True, slots=True)
class HouseQuestion:
    ask: str
    is_about_scores: bool
    answers: tuple[HouseAnswer, ...]


@cache
def _entries() -> list[dict[str, Any]]:
    text = (files("replay.teaching.rulebook") / "questions.toml").read_text(encoding="utf-8")
    entries: list[dict[str, Any]] = tomllib.loads(text)["question"]
    return entries


def _effect(rules: Rules, option: str) -> object:
    """What an option comes to in play. Two price lists may differ only in cards that the game lacks."""
    if option == "points":
        by_rank, wild = rules.points
        has_wild_ranks = rules.deal_sets_wild or rules.wild_ranks
        return [by_rank[rank] for rank in (*rules.ranks, *[0] * bool(rules.jokers))], has_wild_ranks and wild
    if option == "buys":
        return [round_rules(rules, number).buys for number in range(1, rules.rounds + 1)]
    if option == "wild-ranks":
        return [rank for rank in rules.wild_ranks if rank in rules.ranks]
    return getattr(rules, OPTIONS[option].field)


def _answers(entry: dict[str, Any], game: str, players: int, house: House) -> list[HouseAnswer]:
    option, own = entry["option"], entry["answers"].values()
    others = tuple(rule for rule in house if rule[0] != option or (option == "points" and rule[1] not in own))
    usual, now = (_effect(make_rules(game, players, each), option) for each in (others, house))
    by_effect = {}  # of two answers that come to the same in this game, the later is kept
    for label, value in entry["answers"].items():
        with suppress(RuleError):
            effect = _effect(make_rules(game, players, (*others, (option, value))), option)
            then = others if effect == usual else (*others, (option, value))
            by_effect[repr(effect)] = HouseAnswer(label, effect == usual, effect == now, then)
    return list(by_effect.values()) if len(by_effect) > 1 and repr(usual) in by_effect else []


def house_questions(game: str, players: int, house: House) -> list[HouseQuestion]:
    """Those that this game can be asked, with the table's answers so far. Raises `RuleError`."""
    asked = ((entry, _answers(entry, game, players, house)) for entry in _entries())
    return [
        HouseQuestion(entry["ask"], entry.get("scores", False), tuple(own)) for entry, own in asked if own
    ]
