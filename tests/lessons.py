"""Lessons and drills, taken without a terminal."""

from functools import cache

from replay.interactive.learn import DrillOptions, Session
from replay.interactive.learn_desk import Desk
from replay.teaching.lessons.course import courses
from replay.teaching.requests import read_request
from replay.views.lesson import COLUMNS
from replay.views.terminal.cards import CardInk

LESSONS = [(game, lesson.name) for game, course in courses().items() for lesson in course.lessons]


@cache
def pages(game, name):
    return next(lesson for lesson in courses()[game].lessons if lesson.name == name).pages()


def questions(game, name):
    return [page.question for page in pages(game, name) if page.question]


def question(game, name, words):
    """The one question of a lesson that has these words."""
    (found,) = [each for each in questions(game, name) if words in each.prompt]
    return found


def right_number(asked):
    return asked.choices.index(asked.right_choices()[0]) + 1


def transcript(game, part, answers, *, seed=1, count=8, house=(), columns=COLUMNS):
    """All that a learner sees who gives these answers and then stops."""
    lines, left = [], [str(answer) for answer in answers]

    def ask(prompt, words=()):
        answer = left.pop(0) if left else None
        lines.append(prompt + (answer or ""))
        return answer

    desk = Desk(ask, lines.append, CardInk(columns=columns), is_paced=False)
    Session(desk, DrillOptions(seed, count, house)).run(read_request(game, part))
    assert not left, "answers are left over"
    return "\n".join(lines)


def unwrapped(text):
    return " ".join(text.split())
