import pytest

from notation.diagnostics import UpcardError
from replay.teaching.disputes.settlement import Settlement, settle
from replay.teaching.rulebook.tables import rulebook_for


def ask(cards, round=1, game="five-crowns", **house):
    house = tuple((name.replace("_", "-"), value) for name, value in house.items())
    return settle(cards, rulebook_for(game, house), round)


def ruling(question, *arguments, **house):
    (only,) = [each for each in ask(*arguments, **house).rulings if each.question == question]
    return only


@pytest.mark.parametrize(
    ("cards", "round", "meld", "cost", "answer", "words"),
    [
        ("7s 8s 9s", 1, "run", 24, "yes", "a run in spades from 7s to 9s"),
        ("7s 8s 4d", 1, None, 19, "no", "needs 6s or 9s in place of 4d. Fours are wild in round 2"),
        ("7s 8s 4d", "4s", "run", 35, "yes", "with a wild for 9s"),
        ("K 4 JK", 1, None, 67, "no", "[K 4 JK] is neither"),
        ("9 9 9?", 1, "set", 27, "yes", "[9 9 9] is a book of 9s"),
        ("7 8 9", 1, "run", 24, "depends", "a run from 7 to 9, if they are all one suit"),
        ("7 3 9", 1, "run", 36, "depends", "if the 7 and 9 are one suit"),
        ("7h 8h 9", 1, "run", 24, "depends", "if the 9 is in hearts"),
        ("7h 8h 3", 1, "run", 35, "yes", "with a wild for 9h"),
        ("7 8 10", 1, None, 25, "no", "A run needs 6 or 9 in place of 10."),
        ("4 4 K K", 1, None, 34, "no", "a run has no rank twice"),
        ("JK JK K", 1, "set", 113, "yes", "It can be laid as a run too"),
        ("[7h JK = 8h 9h]", 1, "run", 66, "yes", "with a wild for 8h"),
        ("7h JK=8s 9h", 1, None, 66, "no", "neither"),
        ("Q", 10, None, 20, "no", "at least 3 cards"),
    ],
)
def test_a_meld_and_its_cost(cards, round, meld, cost, answer, words):
    settled, said = ask(cards, round), ruling("meld", cards, round)
    assert (settled.meld, settled.cost, said.answer) == (meld, cost, answer)
    assert words in said.text


@pytest.mark.parametrize(
    ("cards", "house", "cure", "rule"),
    [
        ("K A 2 3", {}, "ace=wrap", "of one suit in sequence"),
        ("JK JK 7h", {}, "wild-limit=none", "no more wilds than other cards"),
        ("5h JK JK 8h", {"wilds_touch": "no"}, "wilds-touch=yes", "side by side. [house rule]"),
        ("7h 7s JK", {"wilds_in": "runs"}, "wilds-in=any", "Only runs may hold wilds"),
        ("5h JK JK JK 9h", {"wilds_touch": "no"}, None, "side by side"),
    ],
)
def test_the_rule_is_named_and_a_house_rule_only_if_it_is_enough(cards, house, cure, rule):
    said = ruling("meld", cards, 2, "shanghai", **house)
    assert (said.answer, said.allowed_by, rule in str(said.rule)) == ("no", cure, True)


@pytest.mark.parametrize(
    ("cards", "round", "answer", "words", "cure"),
    [
        ("5h 6h 7h 8h", 2, "yes", "one of the melds that round 2 needs", None),
        ("5h 6h 7h", 2, "no", "too short", None),
        ("5h 6h 7h", 1, "no", "No round takes a run of fewer than 4 cards", None),
        ("5h 6h 7h 8h 9h", 2, "no", "too long", "meld-size=at-least"),
        ("5h 6h 7h 8h", 1, "no", "the wrong kind", None),
        ("5 6 7 8", 2, "depends", "right suits", None),
    ],
)
def test_whether_a_meld_is_part_of_the_contract(cards, round, answer, words, cure):
    said = ruling("fits-contract", cards, round, "shanghai")
    assert (said.answer, words in said.text, said.allowed_by) == (answer, True, cure)


@pytest.mark.parametrize(
    ("cards", "round", "goes_out"),
    [
        ("5h 6h 7h 9c 9d 9s", 4, True),
        ("5h 6h 7h 9c 9d 9s Kd", 4, True),
        ("5h 6h 7h 9c 9d Ks Kd", 4, False),
        ("5h 6h 7h 9c 9d 9s", 3, False),  # five cards are one meld
        ("5h 6h 7h 9c 9d 9s", 8, None),
        ("4 4 4 K K K Q", 4, True),
        ("4 4 4 J Q K 8", 4, None),
        ("4 4 5 J Q K 8", 4, False),
    ],
)
def test_going_out_takes_a_hand_of_the_right_size(cards, round, goes_out):
    assert ask(cards, round).goes_out is goes_out


def test_melding_every_card_needs_its_house_rule():
    said = ruling("go-out", "4h 4s 4d 9c 9d 9s", 3)
    assert (said.answer, said.allowed_by) == ("no", "going-out=either")


@pytest.mark.parametrize(
    ("cards", "house", "answer", "words"),
    [
        ("7s 7h 7d 4c 5c 6c 7c", {}, "yes", "[4c 5c 6c 7c]"),
        (
            "7s 7h 7d 4c 5c 6c 9d",
            {},
            "no",
            "1 card short of a set of 3 and a run of 4: 3c, 7c or JK would do",
        ),
        ("7 7 7 4c 5c 6c 7c K", {}, "yes", "[7 7 7]"),
        ("7 7 7 4 5 6 7", {}, "depends", "Give the suits"),
        ("7 7 7 4 5 6 9", {}, "no", "Whatever their suits"),
        ("7s 7h 7d 4c 5c 6c", {}, "unknown", "its contract takes 7; these are 6"),
        ("9s 9h 9d 4c 5c 6c 7c 8c", {"spare_card": "must-go"}, "no", "must be discarded first"),
        ("9s 9h 9d 4c 5c 6c 7c", {"deal": "6", "going_out": "discard"}, "no", "no card to discard"),
        ("9s 9h 9d 4c 5c 6c 7c", {"lay_down": "one-meld"}, "yes", "one a turn"),
    ],
)
def test_laying_the_contract(cards, house, answer, words):
    said = ruling("lay-contract", cards, 2, "shanghai", **house)
    assert (said.answer, words in said.text) == (answer, True)


@pytest.mark.parametrize(
    ("cards", "game", "words"),
    [
        ("7s 8s 4d", "five-crowns", "round 1, which deals 3 cards. In round 2 they are a run. The cost is"),
        ("5h 6h 7h Kd", "five-crowns", "In round 1 they can go out."),
        ("K 4", "five-crowns", "The cost is different in rounds 2 and 11."),
        ("JK", "five-crowns", "the same in every round"),
        ("7s 7h 7d 4c 5c 6c 7c Kh Ks Kd 2c", "shanghai", "They can lay the contract in rounds 1-2."),
    ],
)
def test_without_a_round_it_says_what_hangs_on_it(cards, game, words):
    assert words in ask(cards, None, game).assumed
    assert ask(cards, 1, game).assumed is None


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ("2h 3h 4h", "Five Crowns has no 2s"),
        ("A K Q", "Five Crowns has no aces"),
        ("3h 4h JK=2h", "Five Crowns has no 2s"),
        ("5h 5h 5h", "the pack has 2 copies"),
        ("9 " * 11, "the pack has 10 copies.*decks=3"),
        ("5h ? 7h", "unseen card"),
        ("=8h", "goes between"),
        ("JK=8h=9h", "goes between"),
        ("[]", "no cards"),
        ("5h banana", "`banana` is not a card"),
    ],
)
def test_what_cannot_be_asked(cards, cause):
    with pytest.raises(UpcardError, match=cause):
        ask(cards)


def test_an_answer_survives_json():
    settled = ask("7 8 9 Kd")
    assert Settlement.model_validate_json(settled.model_dump_json()) == settled
