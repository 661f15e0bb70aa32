"""A house rule is named only if the game has fewer errors by it."""

from random import Random

import pytest

from replay import api
from replay.referee.match import hints
from tests.properties.bot_games import bot_game, seeds
from tests.tables import crowns, report_of, shanghai


def cures(text):
    return [error.allowed_by for error in report_of(text).errors]


def rounds_started_by(*names):
    """Ben deals the first round, so Ann should start the odd ones."""
    melds = ["[5h 5c 5d]", "[6h 6c 6d 6s]", "[7h 7c 7d 7s 7t]", "[8h 8c 8d] [9s 9t 9h]"]
    rounds = [
        f"round {n + 1}\ndealer {('Ben', 'Ann')[n % 2]}\n{name} draws, melds {melds[n]}, discards\n"
        f"{'Ann' if name == 'Ben' else 'Ben'} draws, discards"
        for n, name in enumerate(names)
    ]
    return crowns("\n".join(rounds), round=None)


def test_a_rule_that_only_moves_the_errors_is_not_named():
    assert cures(rounds_started_by("Ben", "Ann", "Ben", "Ann")) == ["rule first-turn: dealer"] * 4
    assert cures(rounds_started_by("Ann", "Ann", "Ann", "Ann")) == ["rule first-turn: any"] * 2
    assert cures(rounds_started_by("Ben", "Ann", "Ben", "Ben")) == ["rule first-turn: any"] * 3


def test_a_price_that_other_scores_deny_is_not_named():
    ending = "Ann melds [5h 5c 5d]\nBen shows 3h 9c Kd\nCat shows 3s 9d Kc\nscores: Ann 0, Ben 25, Cat {}"
    assert cures(crowns(ending.format(25), "Ann, Ben, Cat")) == ["rule points: wild=face"] * 2
    assert cures(crowns(ending.format(42), "Ann, Ben, Cat")) == [None]


def test_one_limit_serves_every_buy():
    text = shanghai("buys: Ann 0, Ben 4, Cat 5\nscores: Ann 0, Ben 100, Cat 100")
    assert cures(text) == ["rule buys: 5"] * 2


def test_a_rule_that_was_given_from_outside_is_changed_there():
    (game,) = api.parse(shanghai("Ann draws, discards JK"), rules={"discard-wild": "no"})
    assert 'add `--rule "discard-wild=yes"`' in api.check(game).errors[0].help


def test_the_steps_and_the_live_referee_name_only_true_rules_too():
    text = rounds_started_by("Ann", "Ann", "Ann", "Ann")
    (game,) = api.parse(text)
    assert [fault.allowed_by for step in api.steps(game) for fault in step.faults] == cures(text)
    referee = api.Referee("five-crowns", ["Ann", "Ben"])
    for line in "dealer Ben", "Ann draws, melds [5h 5c 5d], discards", "Ben draws, discards", "round 2":
        referee.apply(line)
    with pytest.raises(api.IllegalMoveError) as refused:
        referee.apply("Ann draws")
    assert [fault.allowed_by for fault in refused.value.faults] == ["rule first-turn: any"]


def test_past_the_limit_no_rule_is_named_and_the_report_says_so(monkeypatch):
    monkeypatch.setattr(hints, "MOST_RULES_TRIED", 1)
    report = report_of(shanghai("Ann draws, discards JK\nAnn buys", discard_wild="no"))
    assert [bool(error.allowed_by) for error in report.errors] == [True, False]
    assert "not every house rule that might allow a fault was tried" in report.unchecked


@pytest.mark.parametrize("seed", seeds(30))
def test_each_rule_that_is_named_for_a_game_without_its_own_leaves_fewer_errors(seed):
    lines = bot_game(seed).splitlines()
    rules = [
        line for line in lines if line.startswith("rule ") and "deal" not in line and "contracts" not in line
    ]
    dropped = Random(seed).sample(rules, min(len(rules), 3))
    text = "\n".join(line for line in lines if line not in dropped)
    errors = report_of(text).errors
    for rule in {error.allowed_by for error in errors} - {None}:
        name, _, value = rule.removeprefix("rule ").partition(": ")
        after = api.check(api.parse(text, rules={name: value})[0]).errors
        places = {(error.line, error.column, error.code) for error in after}
        assert len(after) < len(errors)
        assert not any((e.line, e.column, e.code) in places for e in errors if e.allowed_by == rule)
