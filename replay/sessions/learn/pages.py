"""A page of a lesson or a drill, and its marking, as blocks."""

from notation import message as m
from notation.message import Fragment, Message
from replay.sessions.blocks import CHOICES, GAP, TABLE, Block, CardRow, paragraph
from replay.sessions.table import ShownTable, shown_hand, shown_table
from replay.teaching.lessons.quiz import Answer, LessonPage, Marking, Quiz
from replay.teaching.lessons.words import LEARNER

_YOU = f"{LEARNER} (you)"


def learners_table(page: LessonPage) -> ShownTable | None:
    if page.table is None:
        return None
    table = shown_table(page.table)
    seats = (seat.model_copy(update={"name": _YOU}) if seat.name == LEARNER else seat for seat in table.seats)
    return table.model_copy(update={"seats": tuple(seats)})


def page_blocks(page: LessonPage) -> list[Block]:
    """With a gap before each of its parts."""
    parts: list[list[Block]] = [[paragraph(text)] for text in page.paragraphs]
    if page.table:
        parts.append([TABLE])
    if page.hand:
        parts.append([CardRow(label="Your hand", groups=(shown_hand(page.hand, page.rules),))])
    if page.question:
        parts.append([paragraph(page.question.prompt, "question"), CHOICES])
    return [block for part in parts for block in (GAP, *part)]


def marked(marking: Marking, *more: Fragment) -> list[Block]:
    text = m.joined([marking.why, *more])
    return [
        GAP,
        paragraph(text, "right", "Right!") if marking.is_right else paragraph(text, "wrong", "Not quite."),
    ]


def departure(quiz: Quiz, answer: Answer) -> Fragment:
    other = quiz.departure(answer)
    return Message("The lesson goes on as if you had chosen this: ", other.label, ".") if other else ""


def the_answer(quiz: Quiz, given: Marking | None = None) -> Message:
    """The right choice and its working, unless the marking of the answer that was given has shown that."""
    right = quiz.right_choices()[0]
    why = quiz.mark(right).why
    is_shown = given is not None and given.working == why
    answer = Message(f"The answer is {quiz.choices.index(right) + 1}) ", right.label, ".")
    return m.joined([answer, None if is_shown else why, quiz.then])
