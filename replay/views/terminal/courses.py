"""The lessons and the drills, listed."""

from collections.abc import Sequence

from replay.teaching.drills.series import DRILLS
from replay.teaching.lessons.course import Course
from replay.teaching.requests import ALL_DRILLS
from replay.views.terminal.cards import CardInk
from replay.views.terminal.paragraphs import wrapped

LESSON_COLUMNS = 79


def _rows(heading: str, rows: Sequence[tuple[str, str]], ink: CardInk) -> list[str]:
    lines = [line for name, title in rows for line in wrapped(title, ink, f"  {name:24}")]
    return [ink(heading, "bold"), *lines, ""]


def list_lines(courses: Sequence[Course], game: str, ink: CardInk) -> list[str]:
    """The example at the end uses `game`."""
    lines = []
    for course in courses:
        rows = [(f"{number} {lesson.name}", lesson.title) for number, lesson in enumerate(course.lessons, 1)]
        lines += _rows(f"{course.rules.title}: upcard learn {course.rules.name}", rows, ink)
    drills = [(ALL_DRILLS, "All four in turn"), *((drill.name, drill.title) for drill in DRILLS)]
    lines += _rows("Drills, on fresh random cards", drills, ink)
    example = f"`upcard learn {game} {courses[0].lessons[1].name}` or `upcard learn {game} {ALL_DRILLS}`"
    return lines + wrapped(f"Start any of them by name: {example}.", ink)
