from collections import Counter

import pytest

from notation.text.reader import read_text
from replay.referee.match.audit import judge
from replay.rules.games import with_rules
from replay.teaching.lessons.course import courses
from replay.teaching.lessons.quiz import NoAnswerError
from replay.teaching.lessons.reader import LessonError, read_lesson
from tests.lessons import LESSONS, pages, question, questions, right_number
from tests.words import drawn

SCENE = """game: five-crowns
players: Sam, Ann
round 1
dealer Ann
Sam is dealt 5h 5c 9d
upcard 5d
note: Take a card.
"""
RIGHT_ANSWERS = {
    "five-crowns": {
        "cards": "21", "melds": "32", "wilds": "1232", "turn": "321321", "going-out": "2132",
        "scoring": "231", "odds": "2132",
    },
    "shanghai": {
        "deal": "213", "melds": "321", "turn": "3123", "contract": "213", "buying": "213221",
        "laying-off": "3123", "scoring": "231", "jokers": "2132", "odds": "213",
    },
}  # fmt: skip


def test_every_lesson_is_a_log_without_a_fault_or_a_warning():
    texts = [lesson.text for course in courses().values() for lesson in course.lessons]
    reports = [judge(with_rules(log)) for text in texts for log in read_text(text)]
    assert len(reports) > len(LESSONS)
    assert {(report.verdict, report.diagnostics) for report in reports} == {("consistent", ())}


@pytest.mark.parametrize(("game", "name"), LESSONS)
def test_the_referee_finds_the_one_answer_that_a_player_would(game, name):
    asked = questions(game, name)
    assert [len(each.right_choices()) for each in asked] == [1] * len(asked)
    assert "".join(str(right_number(each)) for each in asked) == RIGHT_ANSWERS[game][name]


@pytest.mark.parametrize("game", courses())
def test_the_right_answer_moves_about(game):
    places = Counter(
        right_number(each) for own, name in LESSONS if own == game for each in questions(game, name)
    )
    assert set(places) == {1, 2, 3}
    assert max(places.values()) < places.total() / 2


@pytest.mark.parametrize(("game", "name"), LESSONS)
def test_a_wrong_answer_is_explained_without_talk_of_logs(game, name):
    for each in questions(game, name):
        for verdict in drawn([*map(each.mark, each.choices)]):
            assert verdict.is_right or verdict.why.endswith(".")
            assert not any(word in verdict.why for word in ("`", " log", "sheet", "None"))


def test_a_refusal_gives_the_rule_of_this_round_alone():
    asked = question("shanghai", "buying", "Who may NOT buy")
    assert drawn(asked.mark(asked.choices[0]).why).endswith("number 4. Each player has 3 buys a round.")


def test_the_other_hands_and_draws_stay_hidden():
    text = SCENE + "Sam draws 4c, discards 4c\nAnn draws Kd, discards 8t\nnote: Your turn.\n"
    (page,) = read_lesson(text, "x")
    assert drawn(page.paragraphs[1]) == (
        "You draw 4♣ from the stock, then discard 4♣. Ann draws a card from the stock, then discards 8★."
    )


def test_the_winner_is_asked_with_the_totals_in_sight():
    assert "The scorekeeper's totals are Sam 96, Ann 143, Ben 96." in drawn(
        pages("five-crowns", "scoring")[2].paragraphs
    )


def test_the_answer_follows_the_cards_and_the_rules():
    text = SCENE + "# ask meld: Which?\n# - 9h 9c 3d\n# - 9h 9c 4d\n"
    assert right_number(read_lesson(text, "x")[0].question) == 1
    text = text.replace("round 1", "round 2").replace("9d", "9d Kd")
    assert right_number(read_lesson(text, "x")[0].question) == 2


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("Ann draws", "x.rummy:8: Ann plays, but it is Sam's turn"),
        ("Sam dances", "x.rummy:8: "),
        ("# aks draw: Well?", "x.rummy:8: a comment here is `# ask GOAL: QUESTION`"),
        ("# ask win: Well?", "x.rummy:8: `win` is not a goal; the goals are draw, "),
        (
            "# ask draw: Well?\n# - Sam draws\n# - Sam takes 5d",
            "x.rummy:8: a question needs a right choice and a",
        ),
        ("# ask draw: Well?\n# - Sam draws\n# - Sam dances", "x.rummy:10: "),
        ("# ask outs: Well?\n# - many", "x.rummy:9: `many` has no number in it"),
        ("# ask meld: Well?\n# - 2h 2c 2d", "x.rummy:9: the pack has too few of 2h, 2c and 2d"),
        ("# ask score: Well?\n# - 19\n# - 20", "x.rummy:8: the cards that Sam has left are not known"),
    ],
)
def test_a_mistake_in_a_lesson_is_reported_with_its_line(lines, message):
    with pytest.raises(LessonError) as error:
        read_lesson(SCENE + lines, "x.rummy")
    assert str(error.value).startswith(message)


def test_a_scene_needs_a_seat_for_the_learner():
    with pytest.raises(LessonError, match="a player called Sam"):
        read_lesson(SCENE.replace("Sam", "Ben"), "x")


GO_OUT = "five-crowns", "going-out", "How do you go out?"
LAST_TURN = "five-crowns", "going-out", "Ann has gone out"
END_TURN = "five-crowns", "turn", "How do you end"
START = "five-crowns", "turn", "What do you do first?"


@pytest.mark.parametrize(
    ("where", "typed", "is_right", "why"),
    [
        (GO_OUT, "meld [7h 8h 4t 10h], discard 6h", True, ""),
        (GO_OUT, "Sam lays down (6♥ 7♥ 8♥ 4★) and discards the 10 of hearts", True, ""),
        (GO_OUT, "lay down [7h 8h 4t 10h], then discard 6h", True, ""),
        (GO_OUT, "meld [6h 7h 8h 4t]", False, "your turn is not over"),
        (GO_OUT, "meld [6h 7h 8h 9h], discard 10h", False, "Sam does not hold 9♥"),
        (LAST_TURN, "meld [9d 10d Jd] discard 7t", False, "for 25 points; you can get down to 19"),
        (END_TURN, "9t", True, ""),
        (END_TURN, "discard 7H", True, ""),
        (END_TURN, "2.", False, "Sam discards 2 cards"),
        (START, "take", True, ""),
        (START, "draw a card from the stock", True, ""),
        (START, "buy", False, "There is no buying in Five Crowns"),
        (("five-crowns", "turn", "Who starts?"), "SAM", True, ""),
        (("five-crowns", "melds", "is a book?"), "[Ks Kh Kt Kt]", True, "a book of kings"),
        (("five-crowns", "melds", "is a book?"), "4s 5s 6s", False, "a run in spades from 4♠ to 6♠"),
        (
            ("five-crowns", "scoring", "forgot"),
            "86",
            True,
            "4♥ (20) + JK (50) + 6♣ (6) + 10♦ (10) = 86",
        ),
        (("five-crowns", "scoring", "forgot"), "68", False, "the digits of 86 were swapped"),
        (("five-crowns", "odds", "Which discard"), "8h", True, "24 outs"),
        (("shanghai", "buying", "May you still"), "n", True, ""),
        (("shanghai", "contract", "Lay it down"), "meld [4c 4d 4h] [7h 7c 7d]", True, ""),
        (("shanghai", "contract", "Lay it down"), "discard Kc", False, "you can lay your contract down now"),
    ],
)
def test_a_typed_answer_is_judged_like_a_chosen_one(where, typed, is_right, why):
    asked = question(*where)
    verdict = asked.mark(asked.understood(typed))
    assert verdict.is_right == is_right
    assert why in drawn(verdict.why)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "0",
        "4",
        "hello",
        "discard ?",
        "meld [? ? ?]",
        "note: 1",
        "# 1 2",
        "Ann draws",
        "gets 5",
        "\x1b[2J",
        "1" * 99999,
    ],
    ids=lambda typed: repr(typed[:20]),
)
def test_what_is_no_move_of_the_learners_is_no_answer(typed):
    with pytest.raises(NoAnswerError):
        question(*END_TURN).understood(typed)
