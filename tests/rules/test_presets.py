import pytest

from notation.cards import JOKER, Card
from replay.rules.errors import RuleError
from replay.rules.options import OPTIONS
from replay.rules.presets import make_rules, preset_named, preset_names
from replay.rules.rounds import round_rules
from tests.tables import report_of, shanghai


def costs(game, cards, round=1, **house):
    rules = round_rules(make_rules(game, 3, tuple(house.items())), round)
    return [rules.cost[Card(card)] for card in cards.split()]


@pytest.mark.parametrize(
    ("game", "players", "decks", "jokers", "size"),
    [
        ("five-crowns", 7, 2, 6, 116), ("five-crowns", 8, 4, 12, 232), ("five-crowns", 20, 4, 12, 232),
        ("shanghai", 4, 2, 4, 108), ("shanghai", 5, 3, 6, 162), ("shanghai-7", 2, 2, 4, 108),
        ("three-thirteen", 2, 1, 0, 52), ("three-thirteen", 6, 2, 0, 104), ("three-thirteen", 7, 3, 0, 156),
        ("contract-rummy", 3, 2, 2, 106), ("contract-rummy", 6, 3, 5, 161),
    ],
)  # fmt: skip
def test_the_pack_follows_the_number_of_players(game, players, decks, jokers, size):
    rules = make_rules(game, players)
    assert (rules.decks, rules.jokers, rules.pack_size, sum(rules.pack.values())) == (
        decks,
        jokers,
        size,
        size,
    )


def test_jokers_follow_the_decks_unless_they_are_set():
    assert make_rules("five-crowns", 2, (("decks", "3"),)).jokers == 9
    assert make_rules("five-crowns", 2, (("jokers", "1"), ("decks", "3"))).pack[JOKER] == 1


def test_what_cards_cost():
    assert costs("five-crowns", "3h 4h 10t Jh Qh Kh JK") == [20, 4, 10, 11, 12, 13, 50]
    assert costs("five-crowns", "3h Kh", round=11) == [3, 20]
    assert costs("shanghai", "2h 9h 10h Kh Ah JK") == [5, 5, 10, 10, 15, 25]
    assert costs("three-thirteen", "Ah 2h 3h Jh Kh") == [1, 2, 3, 10, 10]
    assert costs("three-thirteen", "Kh", round=11) == [10]
    assert costs("contract-rummy", "2h 9h Jh Ah JK") == [2, 9, 10, 15, 15]
    assert costs("shanghai", "2h 3h Kh Ah 10h", points="J - A = 1, 3=face", **{"wild-ranks": "2"}) == [
        20,
        3,
        1,
        1,
        10,
    ]


def test_a_short_list_repeats_its_last_value():
    rules = make_rules("contract-rummy", 3)
    assert [round_rules(rules, number).deal for number in range(1, 8)] == [10, 10, 10, 12, 12, 12, 12]
    assert [round_rules(make_rules("shanghai", 3), number).buys for number in (8, 9, 10)] == [3, 4, 4]


@pytest.mark.parametrize("name", ["Five Crowns", "FIVE_CROWNS", " five  crowns "])
def test_a_game_is_found_by_its_title(name):
    assert preset_named(name) == "five-crowns"


@pytest.mark.parametrize("game", preset_names())
def test_each_option_reads_back_what_it_writes(game):
    rules = make_rules(game, 4)
    house = tuple((name, text) for name, option in OPTIONS.items() if (text := option.written(rules)))
    again = make_rules(game, 4, house)
    assert [option.written(again) for option in OPTIONS.values()] == [
        o.written(rules) for o in OPTIONS.values()
    ]
    assert (again.points, again.contracts, again.rounds) == (rules.points, rules.contracts, rules.rounds)


@pytest.mark.parametrize(
    ("game", "option", "value", "code"),
    [
        ("five-crowns", "buys", "2", "unknown-rule"),
        ("five-crowns", "ace", "high", "unknown-rule"),
        ("five-crowns", "lay-off", "same-turn", "bad-rule-value"),
        ("five-crowns", "deal", "2 3", "bad-rule-value"),
        ("five-crowns", "deal", "14", "bad-rule-value"),
        ("five-crowns", "wild-ranks", "2", "bad-rule-value"),
        ("shanghai", "lay-off", "last-turn", "bad-rule-value"),
        ("shanghai", "decks", "17", "bad-rule-value"),
        ("shanghai", "decks", "0", "bad-rule-value"),
        ("shanghai", "deal", "11 36", "bad-rule-value"),
        ("shanghai", "contracts", "S2", "bad-rule-value"),
        ("shanghai", "contracts", "R15", "bad-rule-value"),
        ("shanghai", "contracts", ",", "bad-rule-value"),
        ("shanghai", "player-range", "8-2", "bad-rule-value"),
        ("shanghai", "points", "K", "bad-rule-value"),
        ("shanghai", "points", "K-2=5", "bad-rule-value"),
        ("shanghai", "points", "JK=face", "bad-rule-value"),
        ("shanghai", "points", "X=5", "bad-rule-value"),
        ("shanghai", "buy-when-down", "perhaps", "bad-rule-value"),
    ],
)
def test_a_rule_that_cannot_be_played_is_refused(game, option, value, code):
    with pytest.raises(RuleError) as caught:
        make_rules(game, 3, (("first-turn", "left"), (option, value)))
    assert (caught.value.code, caught.value.index) == (code, 1)


def test_the_limits_of_what_can_be_played():
    assert make_rules("shanghai", 3, (("deal", "35"),)).deal == (35,)
    assert make_rules("shanghai", 3, (("decks", "16"), ("contracts", "R14"))).pack_size == 864
    with pytest.raises(RuleError, match="longer than 13"):
        make_rules("shanghai", 3, (("contracts", "R14"), ("ace", "low")))


def test_every_bad_rule_is_reported_on_its_own_line():
    report = report_of(shanghai("Ann juggles", byes=2, decks=2, buys="plenty"))
    assert [(d.line, d.code) for d in report.errors] == [
        (3, "unknown-rule"),
        (5, "bad-rule-value"),
        (7, "syntax"),
    ]
