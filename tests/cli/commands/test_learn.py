import subprocess
import sys
from itertools import dropwhile, islice

import pytest

from replay.sessions.learn.bookmark import Bookmark
from replay.sessions.learn.session import LearnSession
from replay.teaching.drills.series import DRILLS, drill_pages
from replay.teaching.lessons.course import courses
from replay.views.terminal.cards import CardInk
from replay.views.terminal.courses import LESSON_COLUMNS
from replay.views.terminal.faults import width
from replay.views.terminal.screens import screen_lines
from tests.lessons import LESSONS, pages, questions, right_number, transcript, unwrapped
from tests.words import drawn


def numbers(asked):
    """The wrong ones, and then the right one."""
    right = right_number(asked)
    return [*(number for number in range(1, len(asked.choices) + 1) if number != right), right]


def course_answers(game):
    return [right_number(each) for own, name in LESSONS if own == game for each in questions(game, name)]


def upcard(*arguments, answers=""):
    command = ["-c", "from replay.cli.app import main; main()", "learn", *arguments]
    return subprocess.run([sys.executable, *command], input=answers, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(("game", "name"), LESSONS)
def test_a_lesson_explains_each_wrong_answer_and_asks_again(game, name):
    asked = questions(game, name)
    answers = [number for each in asked for number in numbers(each)]
    text = transcript(game, name, answers)
    assert text.count("Right!") == len(asked)
    assert text.count("Not quite.") == text.count("Try again") == len(answers) - len(asked)
    for each in asked:
        for choice in each.choices:
            assert drawn(each.mark(choice).why) in unwrapped(text)
    assert max(map(width, text.splitlines())) < 80


@pytest.mark.parametrize("game", courses())
def test_right_answers_lead_through_a_course_to_the_drills(game):
    answers = course_answers(game)
    text = transcript(game, None, [*answers, 2])
    assert text.count("Right!") == len(answers)
    assert "Not quite" not in text
    assert "as if you had chosen" not in text
    assert "That is the end of the" in text
    assert ", drill " in text


@pytest.mark.parametrize(("game", "name"), LESSONS)
def test_a_page_fits_a_screen_of_24_rows_with_its_heading_and_prompt(game, name):
    for number in range(len(pages(game, name))):
        screen = LearnSession(Bookmark(game=game, part=name, page=number)).screen()
        from_its_title = dropwhile(lambda block: block.kind != "title", screen.messages)
        page = screen.model_copy(update={"messages": tuple(from_its_title)})
        assert len(screen_lines(page, CardInk(columns=LESSON_COLUMNS))) <= 23


def test_a_narrow_terminal_gets_narrow_lines():
    text = transcript("shanghai", None, course_answers("shanghai"), columns=50)
    assert max(map(width, text.splitlines())) <= 50


def test_another_right_move_is_accepted_and_the_lesson_says_how_it_goes_on():
    text = unwrapped(transcript("five-crowns", "turn", [3, "take"]))
    assert "Right! The lesson goes on as if you had chosen this: Draw a card from the stock." in text


def test_what_is_no_answer_is_not_counted_wrong():
    text = transcript("five-crowns", "cards", ["", "7", "what?", 2])
    assert text.count("Type a number from 1 to 3") == 3
    assert "Not quite" not in text


def test_a_skipped_question_shows_its_answer():
    assert "The answer is 2) 2♥, the two of hearts." in transcript("five-crowns", "cards", ["skip"])


def test_quitting_names_the_lesson_that_was_reached():
    text = unwrapped(transcript("five-crowns", None, [2, 1, "quit"]))
    assert text.endswith("To go on from this lesson, run `upcard learn five-crowns melds`.")


@pytest.mark.parametrize(
    ("first", "second", "answers", "heading"),
    [
        (None, None, [2], "Shanghai Rummy, lesson 1 of 9"),
        (None, None, ["five crowns"], "Five Crowns, lesson 1 of 7"),
        ("buying", None, [], "Shanghai Rummy, lesson 5 of 9"),
        ("odds", None, [1], "Five Crowns, lesson 7 of 7"),
        ("California", "4", [], "Shanghai Rummy, lesson 4 of 9"),
        ("Five Crowns", "Going Out", [], "Five Crowns, lesson 5 of 7"),
        ("drills", None, [2], "Shanghai Rummy, drill"),
        ("three-thirteen", None, [1], "Five Crowns, lesson 1 of 7"),
        ("three-thirteen", None, [2], "Three Thirteen, drill"),
        ("contract-rummy", "score-this-hand", [], "Contract Rummy, drill"),
    ],
)
def test_the_arguments_choose_where_learn_starts(first, second, answers, heading):
    assert heading in transcript(first, second, answers)


@pytest.mark.parametrize(
    ("game", "course"),
    [
        ("three-thirteen", "Five Crowns"),
        ("contract-rummy", "Shanghai Rummy"),
        ("shanghai-7", "Shanghai Rummy"),
    ],
)
def test_a_game_without_a_course_is_told_the_nearest(game, course):
    assert f"has no course of its own. The nearest is {course}," in unwrapped(transcript(game, None, []))


@pytest.mark.parametrize("game", courses())
def test_a_drill_gives_one_try_shows_the_working_and_keeps_the_score(game):
    asked = [page.question for page in islice(drill_pages(DRILLS, game, seed=7), 8)]
    answers = [numbers(each)[0] for each in asked[:5]] + [right_number(each) for each in asked[5:]]
    text = transcript(game, "drills", answers, seed=7)
    assert (text.count("Not quite."), text.count("Right!")) == (5, 3)
    assert all(drawn(each.mark(each.right_choices()[0]).why) in unwrapped(text) for each in asked)
    assert "You got 3 of 8 questions right." in text
    assert "`--seed 7`" in text
    assert max(map(width, text.splitlines())) < 80


def test_answers_may_come_from_a_pipe_and_its_end_says_how_to_go_on():
    done = upcard("shanghai", answers="3\n2\n1\n3\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Your answer (1-3): 3\n\nNot quite. It is Ann's deal, not Ben's." in done.stdout
    assert done.stdout.endswith("run `upcard learn shanghai melds`.\n")
    assert "\x1b" not in done.stdout


def test_the_list_names_every_lesson_and_drill():
    listed = upcard("--list").stdout.split()
    assert all(name in listed for name in [*(name for _, name in LESSONS), *(drill.name for drill in DRILLS)])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["poker"], "`poker` is neither a game nor a lesson; the games are contract-rummy, "),
        (["shanghai", "buyng"], "has no lesson or drill `buyng`; did you mean `buying`?"),
        (["five-crowns", "drills", "--rule", "buys=2"], "the rule `buys` has no meaning in Five Crowns"),
    ],
)
def test_a_wrong_name_is_an_error(arguments, message):
    done = upcard(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
