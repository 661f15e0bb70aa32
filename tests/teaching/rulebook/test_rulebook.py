import pytest

from notation.diagnostics import UpcardError
from replay.referee.codes import Code
from replay.rules.options import OPTIONS, can_set
from replay.rules.presets import make_rules, preset_names
from replay.rules.rounds import round_rules
from replay.teaching.rulebook.book import topics_of
from replay.teaching.rulebook.scoring import prices
from replay.teaching.rulebook.tables import other_packs, rulebook_for
from replay.teaching.rulebook.topics import Topic

HOUSE_RULES = [
    ("player-range", "2-6", Topic.PLAYERS, "for 2 to 6 players"),
    ("decks", "3", Topic.PACK, "3 decks and 6 jokers: 162 cards"),
    ("jokers", "0", Topic.WILDS, "No card is wild"),
    ("deal", "10", Topic.DEAL, "dealt 10 cards"),
    ("first-turn", "left", Topic.FIRST_TURN, "on the dealer's left plays first"),
    ("wild-ranks", "2", Topic.WILDS, "Jokers and 2s are wild"),
    ("wild-limit", "1", Topic.WILD_LIMIT, "no more than 1 wild."),
    ("wild-limit", "0", Topic.WILD_LIMIT, "must hold no wild."),
    ("wild-limit", "minority", Topic.WILD_LIMIT, "fewer wilds than"),
    ("wild-limit", "none", Topic.WILD_LIMIT, "any number of wilds"),
    ("ace", "high", Topic.RUN, "Q K A is a run, A 2 3 is not"),
    ("ace", "low", Topic.RUN, "A 2 3 is a run, Q K A is not"),
    ("points", "JK=50", Topic.POINTS, "jokers cost 50"),
    ("contracts", "S3, R4", Topic.ROUNDS, "has 2 rounds"),
    ("meld-size", "at-least", Topic.MELD_SIZE, "may be longer"),
    ("lay-down", "one-meld", Topic.LAY_DOWN, "one meld of the contract a turn"),
    ("lay-off", "same-turn", Topic.LAY_OFF, "even in the same turn"),
    ("lay-off", "never", Topic.LAY_OFF, "Nobody adds cards"),
    ("wild-swap", "runs", Topic.SWAP, "a run (not a set)"),
    ("wild-swap", "never", Topic.SWAP, "nobody may swap"),
    ("swap-when", "down", Topic.SWAP, "a player who is down may swap"),
    ("swap-when", "not-down", Topic.SWAP, "not yet down may swap"),
    ("going-out", "discard", Topic.GOING_OUT, "by discarding their last card"),
    ("going-out", "keep-last", Topic.GOING_OUT, "never discarded"),
    ("going-out", "either either all-at-once", Topic.GOING_OUT, "Rounds 3-10: A player goes out by laying"),
    ("buys", "unlimited", Topic.BUY_LIMIT, "no limit"),
    ("buys", "0", Topic.BUY, "There is no buying"),
    ("buy-penalty", "2", Topic.BUY, "2 penalty cards from the stock, so the hand grows by 3"),
    ("buy-when-down", "yes", Topic.BUY_WHEN_DOWN, "who is down may still buy"),
    ("buy-own-discard", "yes", Topic.BUY_OWN_DISCARD, "A player may buy back"),
    ("take-when-down", "no", Topic.TAKE_WHEN_DOWN, "may not take the discard"),
    ("under-card", "live", Topic.UNDER_CARD, "is live"),
    ("out-bonus", "0 25", Topic.OUT_BONUS, "Rounds 2-10: The player who goes out first has 25 points"),
    ("blind-bonus", "20", Topic.BLIND_BONUS, "takes 20 points off"),
    ("round-order", "any", Topic.ROUNDS, "in any order"),
    ("run-gap", "1", Topic.RUN_GAP, "a gap of at least 1 card"),
    ("run-gap", "0", Topic.RUN_GAP, "must not overlap"),
    ("same-rank-sets", "no", Topic.SAME_RANK_SETS, "may not hold two sets of one rank"),
    ("buy-priority", "first-call", Topic.BUY_PRIORITY, "the first to ask"),
    ("first-turn", "any", Topic.FIRST_TURN, "Anybody may play first"),
    ("upcard", "no", Topic.UPCARD, "No card is turned up"),
    ("wilds-in", "runs", Topic.WILDS_IN, "Only runs may hold wilds"),
    ("wilds-touch", "no", Topic.WILDS_TOUCH, "no two wilds may lie side by side"),
    ("ace", "wrap", Topic.RUN, "a run may wrap round"),
    ("run-ranks", "3-A", Topic.RUN, "no lower than the 3, and ends no higher than the ace"),
    ("meld-size", "exact at-least", Topic.MELD_SIZE, "Rounds 2-10: A meld may be longer"),
    ("spare-card", "must-go", Topic.SPARE_CARD, "that card is discarded first"),
    ("more-melds", "yes", Topic.LAY_DOWN, "may lay further melds"),
    ("swapped-wild", "at-once", Topic.SWAP, "lay it off in that turn"),
    ("discard-wild", "no", Topic.DISCARD, "may not be a wild"),
    ("empty-stock", "ends", Topic.RESHUFFLE, "the round ends with the turn under way"),
    ("buys-a-game", "12", Topic.GAME_BUY_LIMIT, "12 buys in the whole game"),
    ("cut-bonus", "50", Topic.CUT_BONUS, "has 50 points taken off"),
    ("last-turn", "no", Topic.ROUND_END, "The others lay what melds they can, without a draw"),
    ("scoring", "best", Topic.SCORE, "its best melds would leave"),
]


def whole(book):
    return [rule for section in book.sections() for rule in section.rules]


@pytest.mark.parametrize(("option", "value", "topic", "words"), HOUSE_RULES)
def test_a_house_rule_is_worded_and_marked(option, value, topic, words):
    game = "shanghai" if can_set(option, make_rules("shanghai", 4)) else "five-crowns"
    rule = {rule.topic: rule for rule in whole(rulebook_for(game, ((option, value),)))}[topic]
    assert words in str(rule.full)
    assert rule.is_house


def test_every_option_is_put_into_words():
    assert {option for option, *_ in HOUSE_RULES} == set(OPTIONS)


@pytest.mark.parametrize("game", preset_names())
def test_a_preset_has_no_house_rule_at_any_table(game):
    least, most = make_rules(game, 4).player_range
    for players in range(least, most + 1):
        book = rulebook_for(game, players=players)
        assert [rule.topic for rule in whole(book) if rule.is_house] == []
        assert not any(is_house for is_house in (row.is_house for row in book.rounds()))


def test_only_what_changed_is_marked():
    book = rulebook_for("shanghai", (("buys", "2"), ("ace", "either")))
    assert [rule.topic for rule in whole(book) if rule.is_house] == [Topic.BUY_LIMIT]


def test_a_list_is_a_house_rule_only_in_the_rounds_that_it_changes():
    book = rulebook_for("shanghai", (("buys", "3"), ("deal", "11 11 12 11")))
    assert not book.rule(Topic.BUY_LIMIT, round_rules(book.rules, 8)).is_house
    assert book.rule(Topic.BUY_LIMIT, round_rules(book.rules, 9)).is_house
    assert [row.number for row in book.rounds() if row.is_house] == [3]


@pytest.mark.parametrize(
    ("game", "said", "unsaid"),
    [
        ("five-crowns", ["116 cards", "stars", "A book is", "one last turn"], ["buy", "contract", "The ace"]),
        ("three-thirteen", ["no jokers: 104 cards", "A set is", "The ace is low:"], ["Jokers", "book"]),
        ("shanghai", ["Rounds 9-10: Each player has 4 buys", "A discard does not win"], ["last turn"]),
        ("shanghai-7", ["Each player has 3 buys", "may be longer", "or as the discard"], ["Rounds 1"]),
        ("contract-rummy", ["3 jokers: 107 cards", "no limit", "who is down may swap"], ["no more wilds"]),
    ],
)
def test_each_game_is_told_by_its_own_rules(game, said, unsaid):
    text = " ".join(str(rule.full) for rule in whole(rulebook_for(game)))
    assert [words for words in said if words not in text] == []
    assert [words for words in unsaid if words in text] == []


def test_prices_are_grouped():
    assert prices(make_rules("five-crowns", 4)) == [
        ("3s to 10s", "face value"),
        ("jacks", "11"),
        ("queens", "12"),
        ("kings", "13"),
        ("cards of the wild rank", "20"),
        ("jokers", "50"),
    ]


def test_a_wild_rank_is_left_out_of_the_group_around_it():
    assert prices(make_rules("shanghai", 4, (("wild-ranks", "5"), ("jokers", "0")))) == [
        ("aces", "15"),
        ("2s to 4s", "5"),
        ("6s to 9s", "5"),
        ("10s to kings", "10"),
        ("wild 5s", "20"),
    ]


def test_only_faults_that_depend_on_the_move_name_no_rule():
    assert {code for code in Code if not topics_of(code)} == {
        "misplaced",
        "not-allowed",
        "not-down",
        "already-down",
        "does-not-fit",
    }


def test_the_packs_of_other_tables_are_told():
    assert other_packs(rulebook_for("shanghai"), ()) == "With 5 to 8 players: 3 decks, 6 jokers."
    house = (("decks", "3"),)
    assert other_packs(rulebook_for("shanghai", house), house) == ""


def test_without_a_number_of_players_a_table_that_can_play_is_taken():
    assert rulebook_for("shanghai", (("player-range", "6-8"),)).players == 6
    assert rulebook_for("shanghai", (("decks", "1"), ("deal", "15"))).players == 3


def test_too_few_players_are_refused_with_the_cure():
    with pytest.raises(UpcardError, match="for 3 to 8 players, not 2; --rule player-range=2-8"):
        rulebook_for("shanghai", players=2)
