"""The courses: a folder of lessons for each game that has one."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from notation.text.reader import read_text
from replay.rules.presets import make_rules, preset_names
from replay.rules.ruleset import Rules
from replay.teaching.lessons.quiz import Page
from replay.teaching.lessons.reader import read_lesson

TABLE_SIZE = 3
"""How many play in a drill."""


@dataclass(frozen=True, slots=True)
class Lesson:
    name: str
    file: str
    text: str

    @property
    def title(self) -> str:
        return read_text(self.text)[0].tags.get("lesson", self.name)

    def pages(self) -> list[Page]:
        return read_lesson(self.text, self.file)


@dataclass(frozen=True, slots=True)
class Course:
    rules: Rules
    lessons: tuple[Lesson, ...]


@cache
def courses() -> dict[str, Course]:
    """By the name of the game. A file `03-wilds.rummy` is the third lesson, and is called `wilds`."""
    found = {}
    for game in preset_names():
        folder = files("replay.teaching") / "lessons" / game
        if folder.is_dir():
            names = sorted(file.name for file in folder.iterdir() if file.name.endswith(".rummy"))
            lessons = [
                Lesson(
                    name.partition("-")[2].removesuffix(".rummy"), name, (folder / name).read_text("utf-8")
                )
                for name in names
            ]
            found[game] = Course(make_rules(game, TABLE_SIZE), tuple(lessons))
    return found


def nearest_course(rules: Rules) -> Course:
    """The game's own course, or else that of its family."""
    own = courses().get(rules.name)
    return own or next(course for course in courses().values() if course.rules.family == rules.family)
