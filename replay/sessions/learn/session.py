"""Takes a learner through lessons and drills."""

from collections.abc import Callable, Iterator
from itertools import islice
from shlex import quote

from notation.message import Fragment, Message
from notation.words import counted, written
from replay.rules.presets import make_rules
from replay.sessions.blocks import CHOICES, GAP, PageTitle, paragraph
from replay.sessions.commands import STOP_WORDS, Choose, Command, GiveCards, GiveScore, Next, Quit, Say
from replay.sessions.learn import pages
from replay.sessions.learn.bookmark import Bookmark
from replay.sessions.screen import Conversation, Question, numbered
from replay.sessions.table import ShownTable
from replay.teaching.drills.series import drill_pages
from replay.teaching.lessons.course import TABLE_SIZE, courses, nearest_course
from replay.teaching.lessons.quiz import Answer, LessonPage, Marker, Marking, NoAnswerError, Quiz
from replay.teaching.lessons.words import LEARNER
from replay.teaching.requests import ALL_DRILLS, drills_named, lesson_index

_HOW_TO_ANSWER = f"You play as {LEARNER}. To answer, type a number and press Enter. Type `quit` to stop."


class _Menu(Marker):
    """A matter of taste. Each answer is the name of a game, or of the part to go on with."""

    def mark(self, answer: str) -> Marking:
        return Marking(True)


class LearnSession(Conversation):
    def __init__(self, place: Bookmark) -> None:
        """`Bookmark.from_saved` gives the place of an earlier session. Raises `UpcardError`."""
        super().__init__()
        self.place = place
        self.page: LessonPage | None = None
        self.quiz: Quiz | None = None
        """What is asked: a page's question or a menu. Without one, the session pauses."""
        self.on_answer: Callable[[Answer | None], None] = self._try
        """Takes the answer, or `None` if the learner skips the question."""
        self.prompt = ""
        self.farewell = "To start, run `upcard learn`."
        """How to go on from here, should the learner stop."""
        self.drills: Iterator[LessonPage] = iter(())
        if place.game is None:
            games = {game: course.rules.title for game, course in courses().items()}
            self._offer("Which game would you like to learn?", games, self._start)
        else:
            self._start(place.game)

    def saved(self) -> str:
        return self.place.model_dump_json()

    def table(self) -> ShownTable | None:
        return pages.learners_table(self.page) if self.page else None

    def question(self) -> Question:
        if self.quiz is None:
            return Question(topic="pause", prompt="Press Enter to go on. ")
        choices = numbered(answer.label for answer in self.quiz.choices)
        topic = "quiz" if self.page else "menu"
        return Question(topic=topic, prompt=f"{self.prompt} (1-{len(choices)}): ", choices=choices)

    def take(self, command: Command) -> None:
        match command:
            case Quit():
                self._stop()
            case Say(text=text) if text.strip().casefold() in (*STOP_WORDS, "q"):
                self._stop()
            case Say() | Next() if self.quiz is None:
                self._turn_the_page()
            case Say(text=text) | Choose(choice=text) if self.quiz:
                self._typed(self.quiz, text.strip())
            case GiveCards(cards=cards) if self.quiz:
                self._typed(self.quiz, written(cards))
            case GiveScore(points=points) if self.quiz:
                self._typed(self.quiz, counted(points, "point"))
            case _:
                self.refuse(command)

    def _typed(self, quiz: Quiz, text: str) -> None:
        try:
            answer = None if text.casefold() == "skip" else quiz.understood(text)
        except NoAnswerError as error:
            how = f"Type a number from 1 to {len(quiz.choices)}, and press Enter."
            self.say(f"{error} {how} Or type `skip`, or `quit`.".strip())
        else:
            self.on_answer(answer)

    def _announce(self, text: Fragment, by_touch: Fragment | None = None) -> None:
        self.said += [GAP, paragraph(text, by_touch=by_touch)]

    def _stop(self) -> None:
        self.is_over = True
        self._announce(self.farewell, by_touch=self._tally() if drills_named(self.place.part) else "")

    def _mark_place(self, **changes: object) -> None:
        self.place = self.place.model_copy(update=changes)

    def _offer(self, prompt: str, labels: dict[str, str], chosen: Callable[[str], None]) -> None:
        """Skipping a menu takes its first choice."""
        answers = tuple(Answer(Message(label), answer) for answer, label in labels.items())
        self.page, self.quiz, self.prompt = None, Quiz(Message(prompt), answers, _Menu()), "Your choice"
        self.on_answer = lambda answer: chosen((answer or answers[0]).answer)
        self.said += [GAP, paragraph(prompt, "question"), CHOICES]

    def _offer_drills(self, otherwise: str, then: Callable[[], None]) -> None:
        def chosen(part: str) -> None:
            if not part:
                return then()
            self._mark_place(part=part, page=0, right=0)
            return self._start_drills()

        labels = {"": otherwise, ALL_DRILLS: f"Practise {self.rules.title} on random cards"}
        self._offer("What would you like to do?", labels, chosen)

    def _start(self, game: str) -> None:
        self.rules = make_rules(game, TABLE_SIZE, self.place.house)
        self.course, game, title = nearest_course(self.rules), self.rules.name, self.rules.title
        self._mark_place(game=game)
        if drills_named(self.place.part):
            return self._start_drills()
        self.lesson = lesson_index(self.course, self.place.part) if self.place.part else 0
        self.farewell = f"To start, run `upcard learn {game}`."
        if game == self.course.rules.name:
            return self._start_course()
        self._announce(
            f"{title} has no course of its own. The nearest is {self.course.rules.title}, and "
            f"`upcard rules {game}` shows the rules as {title} has them. The drills go by those."
        )
        if self.place.part:
            return self._start_course()
        return self._offer_drills(f"Take the {self.course.rules.title} course", self._start_course)

    def _turn_the_page(self) -> None:
        if self.page and self.page.question is None:
            self._page_is_done()
        if drills_named(self.place.part):
            self._next_drill()
        else:
            self._next_in_the_course()

    def _show(self, page: LessonPage, title: str, subject: str, count: int) -> None:
        self.page, self.quiz, self.prompt = page, page.question, "Your answer"
        self.said += [
            GAP,
            PageTitle(title=title, subject=subject, page=self.place.page + 1, pages=count),
            *pages.page_blocks(page),
        ]

    def _page_is_done(self) -> None:
        self.quiz = None
        self._mark_place(page=self.place.page + 1)

    # ---- Lessons

    def _start_course(self) -> None:
        if self.place.house:
            self._announce("The lessons teach the usual rules. Your house rules hold in the drills.")
        self._announce(_HOW_TO_ANSWER, by_touch="")
        self.lesson_pages = self.course.lessons[self.lesson].pages()
        self._next_in_the_course()

    def _next_in_the_course(self) -> None:
        lessons, title = self.course.lessons, self.course.rules.title
        if self.place.page >= len(self.lesson_pages):
            if self.lesson + 1 == len(lessons):
                return self._finish_course()
            self.lesson += 1
            self.lesson_pages = lessons[self.lesson].pages()
            self._mark_place(page=0)
        lesson, self.on_answer = lessons[self.lesson], self._try
        self._mark_place(part=lesson.name)
        self.farewell = f"To go on from this lesson, run `upcard learn {self.rules.name} {lesson.name}`."
        heading = f"{title}, lesson {self.lesson + 1} of {len(lessons)}: {lesson.title}"
        return self._show(self.lesson_pages[self.place.page], heading, lesson.title, len(self.lesson_pages))

    def _try(self, answer: Answer | None) -> None:
        """A lesson asks again until the answer is right."""
        assert self.quiz
        quiz = self.quiz
        if answer is None:
            self._announce(pages.the_answer(quiz))
        elif (marking := quiz.mark(answer)).is_right:
            self.said += pages.marked(marking, quiz.then, pages.departure(quiz, answer))
        else:
            self.said += [*pages.marked(marking, quiz.hint), GAP]
            self.prompt = "Try again"
            return
        self._page_is_done()

    def _finish_course(self) -> None:
        game = self.rules.name
        self.farewell = (
            f"`upcard play {game}` is a game against the computer, with hints. "
            f"`upcard learn {game} {ALL_DRILLS}` is more practice, "
            f"and `upcard rules {game}` has all the rules."
        )
        self._announce(f"That is the end of the {self.course.rules.title} course. Well done!")
        self._offer_drills("Stop here", self._stop)

    # ---- Drills

    def _start_drills(self) -> None:
        place = self.place
        series = drill_pages(drills_named(place.part), self.rules.name, place.house, place.seed)
        self.drills = islice(series, min(place.page, place.questions), place.questions)
        self._count_drills()
        self._next_drill()

    def _next_drill(self) -> None:
        if page := next(self.drills, None):
            self.on_answer = self._try_once
            self._show(page, f"{self.rules.title}, drill", "Practice", self.place.questions)
        else:
            self._stop()

    def _try_once(self, answer: Answer | None) -> None:
        """A drill gives one try, and then shows the working."""
        assert self.quiz
        marking = self.quiz.mark(answer) if answer else None
        if marking:
            self.said += pages.marked(marking)
        if marking and marking.is_right:
            self._mark_place(right=self.place.right + 1)
        elif not marking or len(self.quiz.choices) > 2:
            self._announce(pages.the_answer(self.quiz, marking))
        self._page_is_done()
        self._count_drills()
        if self.place.page >= self.place.questions:
            self._stop()

    def _tally(self) -> str:
        return f"You got {self.place.right} of {counted(self.place.page, 'question')} right."

    def _count_drills(self) -> None:
        place = self.place
        rules = [f"--rule {quote(f'{name}={value}')}" for name, value in place.house]
        command = " ".join(["upcard learn", self.rules.name, place.part or ALL_DRILLS, *rules])
        score = f"{self._tally()} " if place.page else ""
        self.farewell = (
            f"{score}For new questions, run `{command}`. Add `--seed {place.seed}` for the same ones."
        )
