"""Changing a score that is written already: `change round 3 Ben 12`."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from notation import events as e
from notation import message as m
from notation.diagnostics import UnreadableError, UpcardError
from notation.log import Line
from notation.message import Message
from notation.text.reader import read_line
from notation.text.writer import write_line
from notation.words import listed
from replay.referee.checks.handlers import TURN_EVENTS
from replay.referee.match.rounds import kinds_in
from replay.rules import round_words
from replay.sessions.draft import Draft
from replay.sessions.record.hands import as_a_score, as_named_cards, score_in
from replay.sessions.record.understood import Understood

NewScore = int | Callable[[str, Draft], Understood]
"""The points, or what writes a player's cards at the end of a draft."""

_HOW = "type `change round 3 Ben 12`, or the cards in place of the 12"
_ROUND = re.compile(r"\b(?:(?:in|for|of)\s+)?(?:round|hand)\s*([0-9]{1,4})\b[:,]?", re.IGNORECASE)
_TO = re.compile(r"(?:['’]s?)?\s*(?:(?:score|hand|cards)\b)?[\s:=,]*(?:to\b)?", re.IGNORECASE)


def typed_change(text: str, saved: Draft) -> Understood:
    """`text` is what follows `change`. A number is always a score here. Raises `UpcardError`."""
    number = _ROUND.search(text)
    text = _ROUND.sub(" ", text, count=1).strip()
    return changed(saved, int(number[1]) if number else None, _new_scores(text, saved))


def _new_scores(text: str, saved: Draft) -> Mapping[str, NewScore]:
    with suppress(UnreadableError):
        (scores,) = read_line(f"scores: {text}", saved.names).events
        assert isinstance(scores, e.Scores)
        return dict(scores.points)
    if not (named := saved.names.match(text, 0)):
        raise UpcardError(f"say whose score it is, {listed(saved.log.players, 'or')}: {_HOW}")
    if not (value := _TO.sub("", text[named.end :], count=1).strip()):
        raise UpcardError(f"the new score is missing: {_HOW}")
    points = score_in(value)
    return {named.name: partial(_typed_cards, value) if points is None else points}


def _typed_cards(text: str, player: str, draft: Draft) -> Understood:
    try:
        return as_named_cards(text, player, draft)
    except UnreadableError as error:
        raise UpcardError(f"{error}; {_HOW}") from None


def changed(saved: Draft, number: int | None, scores: Mapping[str, NewScore]) -> Understood:
    """With no number, it is the last round in which the first of the players has a score."""
    index = _index_of(saved, number, next(iter(scores)))
    before = saved.report.rounds[index]
    name = round_words.name(before.round, before.tiebreak)
    draft, echoes = saved, []
    for player, score in scores.items():
        if player in before.absent:
            raise UpcardError(f"{player} took no part in {name}")
        draft, echo = _with_score(draft, index, player, score)
        old, total = before.counted(player), draft.report.totals[player]
        was, now = (
            "" if old is None else f", not {old}",
            "" if total is None else f"; the total is now {total}",
        )
        echoes.append(Message(echo, f" in {name}{was}{now}"))
    return Understood(draft, m.joined(echoes, ". "), amendment=f"the change to {name}")


def _index_of(saved: Draft, number: int | None, player: str) -> int:
    rounds = saved.report.rounds
    for index in reversed(range(len(rounds))):
        if rounds[index].round == number or (number is None and rounds[index].counted(player) is not None):
            return index
    if number is None or not rounds:
        raise UpcardError(f"{player} has no score yet")
    raise UpcardError(
        f"round {number} is not written yet; the file has {round_words.several(r.round for r in rounds)}"
    )


def _with_score(draft: Draft, index: int, player: str, score: NewScore) -> tuple[Draft, m.Fragment]:
    """The round is cut off where its totals begin, so that the answer goes in as it would have then."""
    round_ = draft.log.rounds[index]
    statements = [
        line for line in round_.lines if line.events and not kinds_in([line]) & {e.Totals, e.Winner}
    ]
    end = (statements[-1] if statements else round_.heading).number
    head, tail = draft.up_to(end), draft.lines[end:]
    if isinstance(score, int):
        head = head if head.kinds & TURN_EVENTS else _without_the_hand(head, player)
        new = as_a_score(score, player, head)
        head = _with_entry(head, player, score) if _has_entry(head, player) else new.draft
    else:
        new = score(player, _with_entry(_without_the_hand(head, player), player, None))
        head = new.draft
    old, now = draft.report.rounds[index].recorded[player], head.round.counted(player)
    old = draft.report.rounds[index].counted(player) if old is None else old
    whole = head.plus(*tail)
    shifted = whole if old is None or now is None else _with_totals_shifted(whole, index, player, now - old)
    return min(shifted, whole, key=lambda each: len(each.report.errors)), new.echo


def _rewritten(draft: Draft, line: Line, events: list[e.Event]) -> Draft:
    text = write_line(line._replace(player=line.player if events else None, events=tuple(events)))
    return draft.replaced(line.number, [text] if text else [])


def _without_the_hand(draft: Draft, player: str) -> Draft:
    """The cards stay in the file as a comment. So does a `goes out` that stood for them."""
    is_only_a_claim = not (
        draft.kinds & TURN_EVENTS or draft.did(player, e.Meld) or draft.did(player, e.Show)
    )
    kind = e.GoOut if is_only_a_claim else e.Show
    for line in reversed(draft.round_lines):
        if line.player == player and kind in kinds_in([line]):
            was = line._replace(comment=f" was: {line.text.strip()}")
            draft = _rewritten(draft, was, [event for event in line.events if not isinstance(event, kind)])
    return draft


def _has_entry(draft: Draft, player: str) -> bool:
    events = (event for line in draft.round_lines for event in line.events)
    return any(isinstance(event, e.Scores) and player in dict(event.points) for event in events)


def _with_entry(draft: Draft, player: str, points: int | None) -> Draft:
    """With other points, or none, wherever the last round's `scores:` lines name the player."""
    for line in reversed(draft.round_lines):
        if line.events and isinstance(event := line.events[0], e.Scores) and player in dict(event.points):
            entries = {**dict(event.points), player: points}
            kept = tuple((name, each) for name, each in entries.items() if each is not None)
            draft = _rewritten(draft, line, [e.Scores(points=kept)] if kept else [])
    return draft


def _with_totals_shifted(draft: Draft, index: int, player: str, shift: int) -> Draft:
    for line in [
        line for round_ in draft.log.rounds[index:] for line in round_.lines if line.events and shift
    ]:
        if isinstance(event := line.events[0], e.Totals) and player in (totals := dict(event.points)):
            totals[player] += shift
            draft = _rewritten(draft, line, [e.Totals(points=tuple(totals.items()))])
    return draft
