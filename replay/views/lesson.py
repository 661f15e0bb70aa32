"""Lessons and drills as lines for a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from replay.referee.live.snapshot import Snapshot
from replay.teaching.drills.series import DRILLS
from replay.teaching.lessons.course import Course
from replay.teaching.lessons.quiz import Page
from replay.teaching.lessons.words import LEARNER
from replay.teaching.requests import ALL_DRILLS
from replay.views.terminal.cards import CardInk, in_order
from replay.views.terminal.paragraphs import flowed, wrapped
from replay.views.terminal.table import table_lines

COLUMNS = 79

_YOU = f"{LEARNER} (you)"


def heading_lines(title: str, progress: str, ink: CardInk) -> list[str]:
    rule = ink.text("─" * max(ink.columns - len(title) - len(progress) - 2, 0))
    lines = wrapped(" ".join(filter(None, [title, rule, progress])), ink)
    return ["", *(ink(line, "bold cyan") for line in lines), ""]


def menu_lines(prompt: str, labels: Iterable[str], ink: CardInk) -> list[str]:
    lines = [ink(line, "bold") for line in wrapped(prompt, ink)]
    for number, label in enumerate(labels, 1):
        lines += wrapped(label, ink, f"  {number}) ")
    return lines


def _as_yours(table: Snapshot) -> Snapshot:
    def named(name: str) -> str:
        return _YOU if name == LEARNER else name

    return replace(
        table,
        hands={named(name): hand for name, hand in table.hands.items()},
        dealer=table.dealer and named(table.dealer),
        turn=table.turn and named(table.turn),
        out=table.out and named(table.out),
        asks=tuple(map(named, table.asks)),
        melds=tuple(replace(meld, owner=named(meld.owner)) for meld in table.melds),
    )


def _blocks(page: Page, ink: CardInk) -> Iterator[list[str]]:
    yield from (wrapped(text, ink) for text in page.paragraphs)
    indented = ink.narrowed(ink.columns - 4)
    if page.table:
        yield [f"  | {line}" for line in table_lines(_as_yours(page.table), indented)]
    if page.hand:
        cards = [ink.card(card, page.rules) for card in in_order(page.hand, page.rules)]
        yield [f"    {line}" for line in flowed([["Your hand:"], cards], indented.columns)]
    if question := page.question:
        yield menu_lines(question.prompt, [choice.label for choice in question.choices], ink)


def page_lines(page: Page, ink: CardInk) -> list[str]:
    return [line for block in _blocks(page, ink) for line in ["", *block]][1:]


def _verdict_lines(word: str, style: str, sentences: Sequence[str], ink: CardInk) -> list[str]:
    first, *rest = wrapped(" ".join(filter(None, [word, *sentences])), ink)
    return ["", first.replace(word, ink(word, style), 1), *rest]


def right_lines(sentences: Sequence[str], ink: CardInk) -> list[str]:
    return _verdict_lines("Right!", "bold green", sentences, ink)


def wrong_lines(sentences: Sequence[str], ink: CardInk) -> list[str]:
    return _verdict_lines("Not quite.", "bold yellow", sentences, ink)


def _rows(heading: str, rows: Sequence[tuple[str, str]], ink: CardInk) -> list[str]:
    lines = [line for name, title in rows for line in wrapped(title, ink, f"  {name:24}")]
    return [ink(heading, "bold"), *lines, ""]


def list_lines(courses: Sequence[Course], game: str, ink: CardInk) -> list[str]:
    """The lessons and drills. The example at the end uses `game`."""
    lines = []
    for course in courses:
        rows = [(f"{number} {lesson.name}", lesson.title) for number, lesson in enumerate(course.lessons, 1)]
        lines += _rows(f"{course.rules.title}: upcard learn {course.rules.name}", rows, ink)
    drills = [(ALL_DRILLS, "All four in turn"), *((drill.name, drill.title) for drill in DRILLS)]
    lines += _rows("Drills, on fresh random cards", drills, ink)
    example = f"`upcard learn {game} {courses[0].lessons[1].name}` or `upcard learn {game} {ALL_DRILLS}`"
    return lines + wrapped(f"Start any of them by name: {example}.", ink)
