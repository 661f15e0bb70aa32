"""Keeping a score by edits. The log is all the state, so a host that stores it can lose nothing."""

from notation.cards import Known
from notation.diagnostics import UpcardError
from notation.message import Message
from replay.referee.scoring.hand_score import HandScore
from replay.rules.presets import House
from replay.rules.rounds import round_rules
from replay.sessions.commands import Rename, Wire
from replay.sessions.draft import Draft
from replay.sessions.pad.edits import Edit, edited, new_log
from replay.sessions.pad.pad import Pad, PlainFault, pad_of
from replay.teaching.narration.cards import added_up

_NAME = "game"


class Kept(Wire):
    log: str
    pad: Pad
    queries: tuple[PlainFault, ...] = ()
    """The faults that the edit brings. The host asks before it keeps such a log."""


class HandSum(Wire):
    points: int
    working: Message


def _readable(draft: Draft) -> Draft:
    for problem in draft.unreadable:
        raise UpcardError(problem.message)
    if not draft.log.players:
        raise UpcardError("this is not the log of a game")
    return draft


def _opened(log: str) -> Draft:
    return _readable(Draft.of(_NAME, log))


def _kept(draft: Draft, queries: tuple[PlainFault, ...] = ()) -> Kept:
    return Kept(log=draft.text, pad=pad_of(draft), queries=queries)


def start(game: str, players: list[str], house: House) -> Kept:
    """Raises `UpcardError`."""
    draft = _readable(new_log(_NAME, game, players, house))
    for fault in draft.report.errors:
        raise UpcardError(fault.message)
    return _kept(draft)


def reopen(log: str) -> Kept:
    """Raises `UpcardError`."""
    return _kept(_opened(log))


def is_against_bots(log: str) -> bool:
    return {"you", "bots"} <= _opened(log).log.tags.keys()


def apply(log: str, edit: Edit) -> Kept:
    """Raises `UpcardError`."""
    before = _opened(log)
    after = _readable(edited(before, edit))
    faults = [] if isinstance(edit, Rename) else after.faults_since(before)
    return _kept(after, tuple(PlainFault.of(fault, after.game) for fault in faults))


def add_up(log: str, number: int, cards: tuple[Known, ...]) -> HandSum:
    """What these cards cost in a round. Raises `UpcardError`."""
    game = _opened(log).rules
    rules = round_rules(game, min(max(number, 1), game.rounds))
    score = HandScore(tuple(card for card in cards if card in rules.cost), 0, rules)
    return HandSum(points=score.points, working=added_up(score))
