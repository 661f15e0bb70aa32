import re
from collections import Counter
from functools import cache
from itertools import islice

import pytest

from notation.diagnostics import UpcardError
from notation.text.parser import parse_cards
from replay.families.contract.solver.gap import missing
from replay.referee.live.game import LiveGame
from replay.rules.hand_melds import melds_in
from replay.rules.presets import preset_names
from replay.teaching.drills.series import DRILLS, drill_pages
from replay.teaching.requests import drills_named
from tests.lessons import right_number


@cache
def drawn(name, game, count=24, house=(), seed=1):
    return list(islice(drill_pages(drills_named(name), game, house, seed), count))


def working(page):
    return page.question.mark(page.question.right_choices()[0])


def wording(pages):
    return [(page.paragraphs, page.hand, page.question.prompt, page.question.choices) for page in pages]


@pytest.mark.parametrize("game", preset_names())
@pytest.mark.parametrize("drill", [drill.name for drill in DRILLS])
def test_each_question_has_one_answer_with_its_working(drill, game):
    pages = drawn(drill, game)
    assert {len(page.question.right_choices()) for page in pages} == {1}
    assert all(str(working(page).why).endswith(".") for page in pages)
    assert all(Counter(page.hand) <= Counter(page.rules.game.pack) for page in pages)
    assert len({right_number(page.question) for page in pages}) >= min(len(pages[0].question.choices), 3)


@pytest.mark.parametrize("game", ["five-crowns", "shanghai"])
@pytest.mark.parametrize("drill", ["is-it-a-meld", "can-you-go-out"])
def test_yes_comes_as_often_as_no(drill, game):
    assert Counter(right_number(page.question) for page in drawn(drill, game)) == {1: 12, 2: 12}


def test_a_seed_repeats_the_questions_and_another_does_not():
    first, again, other = (drawn.__wrapped__("drills", "shanghai", 8, seed=seed) for seed in (5, 5, 6))
    assert wording(first) == wording(again) != wording(other)


@pytest.mark.parametrize("game", ["five-crowns", "three-thirteen", "shanghai", "contract-rummy"])
def test_the_working_of_a_yes_is_a_move_that_the_referee_allows(game):
    pages = [page for page in drawn("can-you-go-out", game) if len(page.hand) == page.rules.deal + 1]
    pages = [page for page in pages if right_number(page.question) == 1]
    assert pages
    for page in pages:
        live = LiveGame.start(game, ["Sam", "Ann", "Ben"], first_round=page.rules.number)
        live.play(live.read(f"Sam is dealt {' '.join(page.hand[1:])}, draws {page.hand[0]}"))
        move = live.read(f"Sam {working(page).why}".replace(" then ", " "))
        assert live.faults(move) == []
        live.play(move)
        assert live.table().out == "Sam" or live.table().hands["Sam"].down


def test_a_contract_that_cannot_be_laid_is_a_near_miss():
    pages = [page for page in drawn("can-you-go-out", "shanghai") if right_number(page.question) == 2]
    assert Counter(missing(page.hand, page.rules) for page in pages)[1] >= len(pages) - 2


@pytest.mark.parametrize("game", ["five-crowns", "shanghai"])
def test_what_is_no_meld_is_mostly_one_card_from_one(game):
    pages = [page for page in drawn("is-it-a-meld", game) if right_number(page.question) == 2]
    near = 0
    for page in pages:
        cards = parse_cards(re.search(r"\[(.*)\]", str(page.question.prompt))[1])
        hands = ([*cards, card] for card in page.rules.game.pack)
        near += any(len(meld) == len(cards) for hand in hands for meld in melds_in(hand, page.rules))
    assert near >= len(pages) * 2 / 3


def test_scores_follow_the_presets_own_values():
    for page in drawn("score-this-hand", "three-thirteen"):
        points = sum(min(card.rank, 10) for card in page.hand)
        assert str(page.question.right_choices()[0].label) == f"{points} points"


def test_scores_follow_house_rules():
    for page in drawn("score-this-hand", "five-crowns", 6, (("points", "3-K=7, JK=7, wild=7"),)):
        assert str(page.question.right_choices()[0].label) == f"{7 * len(page.hand)} points"


def test_illegal_moves_are_of_many_kinds():
    codes = {working(page).code for page in drawn("find-the-illegal-move", "shanghai", 60)}
    assert codes >= {"invalid-meld", "wrong-contract", "out-of-turn", "must-draw-first", "not-down"}
    assert not codes & {None, "card-not-held", "too-many-copies"}


@pytest.mark.parametrize(
    ("game", "rule", "value"),
    [
        ("five-crowns", "wild-limit", "0"),
        ("five-crowns", "lay-off", "last-turn"),
        ("five-crowns", "deal", "3"),
        ("shanghai", "jokers", "0"),
        ("shanghai", "wild-ranks", "2"),
        ("shanghai", "lay-down", "one-meld"),
        ("shanghai", "going-out", "all-at-once"),
        ("shanghai", "lay-off", "never"),
        ("shanghai", "player-range", "5-6"),
        ("shanghai", "buys", "0"),
        ("shanghai", "decks", "1"),
    ],
)
def test_drills_work_under_house_rules(game, rule, value):
    pages = drawn("drills", game, 8, ((rule, value),))
    assert [len(page.question.right_choices()) for page in pages] == [1] * 8


def test_rules_that_leave_nothing_to_ask_are_an_error():
    with pytest.raises(UpcardError, match="`score-this-hand` finds nothing to ask"):
        drawn("score-this-hand", "shanghai", 1, (("points", "A-K=0, JK=0"),))
