"""What the names on a command line ask for: a game, and a lesson or drills."""

from typing import NamedTuple

from notation.diagnostics import UpcardError
from notation.words import listed, nearest, quoted
from replay.rules.errors import RuleError
from replay.rules.presets import make_rules, preset_named, preset_names, slug
from replay.teaching.drills.series import DRILLS, Drill
from replay.teaching.lessons.course import TABLE_SIZE, Course, courses, nearest_course

ALL_DRILLS = "drills"


class Request(NamedTuple):
    game: str | None
    part: str | None
    """The name or number of a lesson, or the name of a drill."""


def drills_named(part: str | None) -> tuple[Drill, ...]:
    return tuple(drill for drill in DRILLS if part in (ALL_DRILLS, drill.name))


def courses_for(game: str | None) -> list[Course]:
    return [nearest_course(make_rules(game, TABLE_SIZE))] if game else list(courses().values())


def _parts(course: Course) -> list[str]:
    return [*(lesson.name for lesson in course.lessons), ALL_DRILLS, *(drill.name for drill in DRILLS)]


def read_request(first: str | None, second: str | None) -> Request:
    """A lesson's name may stand without its game. Raises `UpcardError`."""
    if first is None or second is not None:
        return Request(first and preset_named(first), second and slug(second))
    part = slug(first)
    if games := [game for game, course in courses().items() if part in _parts(course)]:
        return Request(games[0] if len(games) == 1 else None, part)
    try:
        return Request(preset_named(first), None)
    except RuleError:
        known = [*preset_names(), *(name for course in courses().values() for name in _parts(course))]
        meant = nearest(part, known, 0.8)
        help = f"did you mean `{meant}`?" if meant else f"the games are {listed(preset_names())}"
        raise UpcardError(f"{quoted(first)} is neither a game nor a lesson; {help}") from None


def lesson_index(course: Course, part: str) -> int:
    """Raises `UpcardError`."""
    for index, lesson in enumerate(course.lessons):
        if part in (lesson.name, str(index + 1), slug(lesson.title)):
            return index
    meant = nearest(part, _parts(course))
    help = f"did you mean `{meant}`?" if meant else f"`upcard learn {course.rules.name} --list` shows them"
    raise UpcardError(f"the {course.rules.title} course has no lesson or drill {quoted(part)}; {help}")
