"""The courses: a folder of lessons for each game that has one."""

from dataclasses import dataclass
from functools import cache

from notation.text.reader import read_text
from replay.rules.presets import lessons_folder, make_rules, preset_names, related_presets
from replay.rules.ruleset import Rules
from replay.teaching.lessons.quiz import LessonPage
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

    def pages(self) -> list[LessonPage]:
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
        folder = lessons_folder(game)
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
    games = (game for game in (rules.name, *related_presets(rules)) if game in courses())
    return courses()[next(games)]
