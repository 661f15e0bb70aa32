"""Lessons and drills, taken without a terminal."""

from contextlib import redirect_stdout
from functools import cache
from io import StringIO

from replay.cli.loop import Terminal, converse
from replay.sessions.learn.bookmark import Bookmark
from replay.sessions.learn.session import LearnSession
from replay.teaching.lessons.course import courses
from replay.teaching.requests import read_request
from replay.views.terminal.cards import CardInk
from replay.views.terminal.courses import LESSON_COLUMNS
from tests.words import drawn

LESSONS = [(game, lesson.name) for game, course in courses().items() for lesson in course.lessons]


@cache
def pages(game, name):
    return next(lesson for lesson in courses()[game].lessons if lesson.name == name).pages()


def questions(game, name):
    return [page.question for page in pages(game, name) if page.question]


def question(game, name, words):
    """The one question of a lesson that has these words."""
    (found,) = [each for each in questions(game, name) if words in drawn(each.prompt)]
    return found


def right_number(asked):
    return asked.choices.index(asked.right_choices()[0]) + 1


def transcript(game, part, answers, *, seed=1, count=8, house=(), columns=LESSON_COLUMNS):
    """All that a learner sees who gives these answers and then stops."""
    left = [str(answer) for answer in answers]

    def ask(prompt, words=()):
        answer = left.pop(0) if left else None
        print(prompt + (answer or ""))
        return answer

    request = read_request(game, part)
    place = Bookmark(game=request.game, part=request.part, seed=seed, questions=count, house=house)
    with redirect_stdout(StringIO()) as screen:
        converse(LearnSession(place), Terminal(ask, CardInk(columns=columns)))
    assert not left, "answers are left over"
    return screen.getvalue()


def unwrapped(text):
    return " ".join(text.split())
