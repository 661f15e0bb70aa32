"""The values that docs/rules.md allows for each option, up to their edges."""

import pytest

from replay.rules.errors import RuleError
from replay.rules.presets import check_option, house_of, make_rules, preset_named
from tests.conversion import upcard
from tests.tables import report_of, shanghai


def rules(game="shanghai", players=3, **house):
    return make_rules(game, players, tuple((name, str(value)) for name, value in house.items()))


@pytest.mark.parametrize(
    ("game", "option", "least", "most"),
    [
        ("five-crowns", "deal", 3, 13),
        ("shanghai", "deal", 1, 40),
        ("shanghai", "decks", 1, 16),
        ("shanghai", "jokers", 0, 100),
        ("shanghai", "wild-limit", 0, 100),
        ("shanghai", "buys", 0, 1000),
        ("shanghai", "buy-penalty", 0, 20),
        ("shanghai", "out-bonus", 0, 1000),
        ("shanghai", "blind-bonus", 0, 1000),
        ("shanghai", "run-gap", 0, 13),
    ],
)
def test_a_number_may_be_either_end_of_its_range_and_nothing_beyond(game, option, least, most):
    for value in least, most:
        made = rules(game, **{"decks": 4, option: value})
        assert getattr(made, option.replace("-", "_")) in (value, (value,))
    for value in least - 1, most + 1, f"+{most}":
        with pytest.raises(RuleError):
            rules(game, **{"decks": 4, option: value})


@pytest.mark.parametrize(
    ("option", "longest", "more"),
    [
        ("buys", "1 " * 100, "1"),
        ("contracts", "S3 " * 8, "S3"),
        ("points", "K=1 " * 50, "K=1"),
    ],
)
def test_a_list_has_a_greatest_length(option, longest, more):
    rules(**{option: longest})
    with pytest.raises(RuleError, match="must list from 1 to"):
        rules(**{option: longest + more})


@pytest.mark.parametrize(
    ("text", "bounds"), [("1-4", (1, 4)), ("3", (3, 3)), ("3-3", (3, 3)), ("2 to 9", (2, 9))]
)
def test_a_range_of_players_is_read(text, bounds):
    assert rules(player_range=text).player_range == bounds


@pytest.mark.parametrize(
    ("option", "value"),
    [("player-range", "many"), ("player-range", "0-4"), ("contracts", "X3"), ("ace", "middle")],
)
def test_a_value_that_means_nothing_is_refused(option, value):
    with pytest.raises(RuleError) as caught:
        rules(**{option: value})
    assert caught.value.code == "bad-rule-value"


def test_prices_may_run_up_to_the_ace():
    assert rules(points="Q-A=7").points.by_rank == (25, 7, *[5] * 8, 10, 10, 7, 7)
    assert rules(points="A=7").points.by_rank == (25, 7, *[5] * 8, 10, 10, 10, 10)


def test_a_game_is_found_by_its_other_names():
    assert preset_named("California") == preset_named("Shanghai Rummy") == "shanghai"


def test_a_table_beyond_the_largest_gets_the_largest_pack():
    assert rules(players=9).decks == 3


def test_a_deal_is_held_against_the_pack_only_for_a_table_that_may_play():
    with pytest.raises(RuleError, match="cannot give 8 players"):
        rules(players=8, decks=1)
    assert rules(players=9, decks=1).pack_size == 54


def test_of_rules_that_do_not_go_together_the_last_is_blamed():
    with pytest.raises(RuleError) as caught:
        rules(decks=1, deal=20)
    assert caught.value.index == 1


def test_an_option_for_no_game_in_particular_must_suit_some_game():
    check_option("buys", "2")
    for name, code in ("buys", "bad-rule-value"), ("byes", "unknown-rule"):
        with pytest.raises(RuleError) as caught:
            check_option(name, "plenty")
        assert caught.value.code == code


def test_a_program_may_give_truth_values_and_lists():
    made = make_rules(
        "shanghai", 3, house_of({"buy-when-down": True, "take-when-down": False, "buys": [1, 2]})
    )
    assert (made.buy_when_down, made.take_when_down, made.buys) == (True, False, (1, 2))
    assert house_of(None) == ()


@pytest.mark.parametrize(
    ("text", "ends"), [("3-A", (3, 14)), ("a to k", (1, 13)), ("A-A", (1, 14)), ("all", None)]
)
def test_the_ranks_of_runs_are_a_range_with_an_ace_at_either_end(text, ends):
    assert rules(**{"run-ranks": text}).run_ranks == ends


@pytest.mark.parametrize("text", ["3", "9-3", "3-4", "3-X", "3-9"])
def test_a_range_that_cannot_hold_the_runs_is_refused(text):
    with pytest.raises(RuleError):
        rules(**{"run-ranks": text})


def test_a_meld_size_for_every_round_is_still_a_word():
    assert rules(**{"meld-size": "at-least at-least"}).meld_size == "at-least"
    assert rules(**{"meld-size": "exact at-least"}).meld_size == ("exact", "at-least")


@pytest.mark.parametrize(
    ("prices", "is_doubtful"), [("Qs=50", True), ("A=20, 7S = 0", True), ("Q=50, queens=50, jokers=5", False)]
)
def test_a_price_that_looks_like_one_card_gets_a_warning(prices, is_doubtful):
    report = report_of(shanghai("", points=prices))
    assert [(d.severity, d.code, d.line) for d in report.diagnostics] == [
        ("warning", "doubtful-rule", 3)
    ] * is_doubtful
    assert ("warning[doubtful-rule]" in upcard("best", "Qh", "--rule", f"points={prices}").err) == is_doubtful
