"""The sessions of `learn`, `play` and `replay`, as the app drives them."""

from typing import Annotated, Literal

from pydantic import Field

from replay.rules.presets import House
from replay.sessions.blocks import Block, HelpTopic, Paragraph
from replay.sessions.commands import Command, Wire
from replay.sessions.draft import Draft
from replay.sessions.learn.bookmark import Bookmark
from replay.sessions.learn.session import LearnSession
from replay.sessions.play.session import PlaySession
from replay.sessions.play.setup import PlayOptions
from replay.sessions.replay.session import ReplayPlace, ReplaySession
from replay.sessions.screen import Screen, Session
from replay.teaching.drills.series import DRILLS
from replay.teaching.lessons.course import courses
from replay.teaching.requests import ALL_DRILLS

SessionKind = Literal["learn", "play", "replay"]

_NAME = "this game"


class CoursePart(Wire):
    name: str
    title: str


class CourseOnOffer(Wire):
    game: str
    title: str
    lessons: tuple[CoursePart, ...]
    drills: tuple[CoursePart, ...]


class SessionStep(Wire):
    """A session's screen, and what to store before it is drawn."""

    screen: Screen
    saved: str
    holder: str | None
    """Whose cards the table shows, where it does not show all."""


_open: dict[tuple[SessionKind, str], Session] = {}
"""The one that was last driven, by its kind and the log that it replays."""


def list_courses() -> list[CourseOnOffer]:
    drills = (
        *(CoursePart(name=d.name, title=d.title) for d in DRILLS),
        CoursePart(name=ALL_DRILLS, title="A mix of all four"),
    )
    return [
        CourseOnOffer(
            game=game,
            title=course.rules.title,
            lessons=tuple(CoursePart(name=lesson.name, title=lesson.title) for lesson in course.lessons),
            drills=drills,
        )
        for game, course in courses().items()
    ]


def _by_touch(block: Block) -> Block | None:
    if isinstance(block, Paragraph) and block.by_touch is not None:
        return block.model_copy(update={"text": block.by_touch, "by_touch": None}) if block.by_touch else None
    return None if isinstance(block, HelpTopic) else block


def _holder(session: Session) -> str | None:
    if isinstance(session, ReplaySession):
        return session.playback.viewer if session.playback else None
    return session.name if isinstance(session, PlaySession) else None


def _turn(kind: SessionKind, log: str, session: Session, screen: Screen) -> SessionStep:
    _open.clear()
    _open[kind, log] = session
    blocks = tuple(filter(None, map(_by_touch, screen.messages)))
    return SessionStep(
        screen=screen.model_copy(update={"messages": blocks}), saved=session.saved(), holder=_holder(session)
    )


def _resumed(kind: SessionKind, saved: str, log: str) -> Session:
    if kind == "learn":
        return LearnSession(Bookmark.from_saved(saved))
    if kind == "play":
        return PlaySession(_NAME, saved)
    return ReplaySession(
        [lambda: Draft.of(_NAME, log).game], ReplayPlace.from_saved(saved) if saved else None
    )


def deal(game: str, name: str, players: int, house: House, is_easy: bool) -> str:
    """The log of a new game against the bots. Raises `UpcardError`."""
    bots = ("casual",) if is_easy else ("careful",)
    return PlaySession(_NAME, "", PlayOptions(game, name, players, bots=bots, house=house)).saved()


def drive(
    kind: SessionKind,
    saved: str,
    command: Annotated[Command, Field(discriminator="do")] | None,
    log: str = "",
) -> SessionStep:
    """Without a command, or in a new worker, it opens from what it saved. Raises `UpcardError`."""
    session = _open.get((kind, log))
    if command and session and session.saved() == saved:
        return _turn(kind, log, session, session.send(command))
    session = _resumed(kind, saved, log)
    # A lesson opens at its next page, which the command was not meant for.
    return _turn(
        kind, log, session, session.send(command) if command and kind != "learn" else session.screen()
    )
