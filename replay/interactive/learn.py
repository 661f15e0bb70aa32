"""Takes a learner through lessons and drills."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from shlex import quote

from notation.words import counted
from replay.cli.prompts import Stopped
from replay.interactive.learn_desk import Desk
from replay.rules.presets import House, make_rules
from replay.teaching.drills.series import drill_pages
from replay.teaching.lessons.course import TABLE_SIZE, Course, courses, nearest_course
from replay.teaching.lessons.quiz import Choice, Question
from replay.teaching.lessons.words import LEARNER
from replay.teaching.requests import ALL_DRILLS, Request, drills_named, lesson_index
from replay.views import lesson as view

_HOW_TO_ANSWER = f"You play as {LEARNER}. To answer, type a number and press Enter. Type `quit` to stop."


@dataclass(frozen=True, slots=True)
class DrillOptions:
    seed: int
    questions: int
    house: House = ()


class Session:
    def __init__(self, desk: Desk, options: DrillOptions) -> None:
        self.desk, self.options = desk, options
        self.farewell = "To start, run `upcard learn`."
        """How to go on from here, should the learner stop."""

    def run(self, request: Request) -> None:
        with suppress(Stopped, KeyboardInterrupt):
            self._start(request.game or self._which_game(), request.part)
        self.desk.say(self.farewell)

    def _which_game(self) -> str:
        games = [Choice(course.rules.title, game) for game, course in courses().items()]
        return self.desk.choose("Which game would you like to learn?", games)

    def _start(self, game: str, part: str | None) -> None:
        rules = make_rules(game, TABLE_SIZE, self.options.house)
        course = nearest_course(rules)
        if drills_named(part):
            return self._drill(game, part or ALL_DRILLS)
        first = lesson_index(course, part) if part else 0
        self.farewell = f"To start, run `upcard learn {game}`."
        if game != course.rules.name:
            self.desk.say(
                f"{rules.title} has no course of its own. The nearest is {course.rules.title}, and "
                f"`upcard rules {game}` shows the rules as {rules.title} has them. The drills go by those."
            )
            if not part and self._wants_drills(f"Take the {course.rules.title} course", rules.title):
                return self._drill(game, ALL_DRILLS)
        if self.options.house:
            self.desk.say("The lessons teach the usual rules. Your house rules hold in the drills.")
        self.desk.say(_HOW_TO_ANSWER)
        return self._course(game, course, first)

    def _wants_drills(self, otherwise: str, title: str) -> bool:
        choices = [Choice(otherwise, ""), Choice(f"Practise {title} on random cards", ALL_DRILLS)]
        return bool(self.desk.choose("What would you like to do?", choices))

    def _course(self, game: str, course: Course, first: int) -> None:
        for number, lesson in enumerate(course.lessons[first:], first + 1):
            self.farewell = f"To go on from this lesson, run `upcard learn {game} {lesson.name}`."
            title = f"{course.rules.title}, lesson {number} of {len(course.lessons)}: {lesson.title}"
            pages = lesson.pages()
            for index, page in enumerate(pages, 1):
                self.desk.show(view.heading_lines(title, f"{index}/{len(pages)}", self.desk.ink))
                self.desk.show(view.page_lines(page, self.desk.ink))
                if page.question:
                    self._until_right(page.question)
                self.desk.pause()
        self.farewell = _what_next(game)
        self.desk.say(f"That is the end of the {course.rules.title} course. Well done!")
        if self._wants_drills("Stop here", make_rules(game, TABLE_SIZE).title):
            self._drill(game, ALL_DRILLS)

    def _until_right(self, question: Question) -> None:
        desk = self.desk
        choice = desk.answer(question)
        while choice and not (verdict := question.verdict(choice)).is_right:
            desk.show([*view.wrong_lines([verdict.why, question.hint], desk.ink), ""])
            choice = desk.answer(question, "Try again")
        if choice is None:
            return self._tell_the_answer(question)
        other = question.departure(choice)
        goes_on = f"The lesson goes on as if you had chosen this: {other.label}." if other else ""
        return desk.show(view.right_lines([verdict.why, question.then, goes_on], desk.ink))

    def _tell_the_answer(self, question: Question, said: str = "") -> None:
        right = question.right_choices()[0]
        why = question.verdict(right).why
        answer = f"The answer is {question.choices.index(right) + 1}) {right.label}."
        self.desk.say(" ".join(filter(None, [answer, why * (why not in said), question.then])))

    def _drill(self, game: str, name: str) -> None:
        desk, options = self.desk, self.options
        title = f"{make_rules(game, TABLE_SIZE).title}, drill"
        command = " ".join(["upcard learn", game, name, *_house_options(options.house)])
        again = f"For new questions, run `{command}`. Add `--seed {options.seed}` for the same ones."
        pages = islice(drill_pages(drills_named(name), game, options.house, options.seed), options.questions)
        self.farewell, marks = again, list[bool]()
        for number, page in enumerate(pages, 1):
            if marks:
                desk.pause()
            desk.show(view.heading_lines(title, f"{number}/{options.questions}", desk.ink))
            desk.show(view.page_lines(page, desk.ink))
            if page.question:
                marks.append(self._once(page.question))
            self.farewell = f"You got {sum(marks)} of {counted(len(marks), 'question')} right. {again}"

    def _once(self, question: Question) -> bool:
        """A drill gives one try, and then shows the working."""
        desk, said = self.desk, ""
        if choice := desk.answer(question):
            verdict = question.verdict(choice)
            if verdict.is_right:
                desk.show(view.right_lines([verdict.why], desk.ink))
                return True
            desk.show(view.wrong_lines([said := verdict.why], desk.ink))
        if not choice or len(question.choices) > 2:
            self._tell_the_answer(question, said)
        return False


def _what_next(game: str) -> str:
    return (
        f"`upcard play {game}` is a game against the computer, with hints. "
        f"`upcard learn {game} {ALL_DRILLS}` is more practice, and `upcard rules {game}` has all the rules."
    )


def _house_options(house: Sequence[tuple[str, str]]) -> list[str]:
    return [f"--rule {quote(f'{name}={value}')}" for name, value in house]
