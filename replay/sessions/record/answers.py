"""From what the scorekeeper typed to the lines that it stands for."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from notation import events as e
from notation.cards import RANK_SIGNS, Held, Rank
from notation.diagnostics import UnreadableError, UpcardError
from notation.log import Line
from notation.text.mistakes import VERBS
from notation.text.names import HEADER_WORDS, ROUND_WORDS, plain
from notation.text.parser import parse_cards
from notation.text.reader import read_line
from notation.text.writer import write_line
from notation.words import listed, nearest, quoted
from replay.referee.match.rounds import kinds_in
from replay.rules.points import cost
from replay.sessions.draft import Draft
from replay.sessions.record import header as record_header
from replay.sessions.record.wanted import Question, empty_handed, next_question
from replay.views import record_screen

_SCORE = re.compile(
    r"(?P<sure>=|scores?\b:?)?\s*(?P<points>[-+]?[0-9]{1,6})\s*(?P<unit>p|pts?|points?)?\.?", re.I
)
_NO_CARDS = ("", "0", "-", "out", "none", "nothing")
_CLOSES_A_ROUND = {e.Scores, e.Totals, e.Winner, e.Show, e.GoOut, e.TakeBack, e.Adjust, e.Note, e.Stalemate}


class Entry(NamedTuple):
    """One way to read an answer."""

    draft: Draft
    """The file with the answer in it."""
    echo: str = ""
    """How it was understood, where that is not just as it was typed."""
    is_notation: bool = False


def readings(text: str, question: Question, saved: Draft) -> list[Entry]:
    """One reading; two for a number that may be a card or a score. Raises `UpcardError`."""
    if text.startswith("#"):
        return [Entry(saved.plus(text))]
    if edited := record_header.edit(text, question, saved):
        return [Entry(*edited)]
    if question.topic == "first" and (name := saved.names.find(text)):
        return [Entry(saved.plus(f"{name} goes out"))]
    if question.topic in ("hand", "score") and (entries := _hand_of_anybody(text, question)):
        return entries
    if not text:
        raise UpcardError(record_screen.WANTED[question.topic])
    return [_statement(text, question, saved)]


# ---- The cards left in a hand, or its score


def _hand_of_anybody(text: str, question: Question) -> list[Entry]:
    draft, (answer, mark, remark) = question.draft, text.partition("#")
    entries = _hand(answer.strip(), question.player or "", draft)
    if not entries and (named := draft.names.match(answer, 0)) and (rest := answer[named[1] :].strip(" :")):
        entries = _hand(rest, named[0], draft)
    return [entry._replace(draft=entry.draft.plus(mark + remark)) if mark else entry for entry in entries]


def _hand(text: str, player: str, draft: Draft) -> list[Entry]:
    if text.casefold() in _NO_CARDS:
        return [_cards((), player, draft)]
    if score := _SCORE.fullmatch(plain(text)):
        as_score = _score(int(score["points"]), player, draft)
        is_bare = text.isdigit() and not draft.did(player, e.Show)
        return _card_or_score(int(text), player, draft, as_score) if is_bare else [as_score]
    try:
        return [_cards(parse_cards(text), player, draft)]
    except UnreadableError:
        return []


def _card_or_score(number: int, player: str, draft: Draft, as_score: Entry) -> list[Entry]:
    """Where the card costs its own number, the score is true whichever was meant."""
    rules = draft.table.rules
    if number > 10 or number not in rules.game.ranks:
        return [as_score]
    card = Rank(RANK_SIGNS[number - 1])
    if rules.cost[card] == number:
        return [as_score]
    both = [_cards((card,), player, draft), as_score]
    possible = [entry for entry in both if not _accuses(entry.draft, draft, player)]
    if len(possible) != 1:
        return both
    why = f"no hand costs {number}" if possible[0] is both[0] else f"it cannot be a lone {card}"
    return [possible[0]._replace(echo=f"{possible[0].echo} ({why})")]


def _accuses(after: Draft, before: Draft, player: str) -> bool:
    return any(fault.player == player for fault in after.faults_since(before))


def _score(points: int, player: str, draft: Draft) -> Entry:
    return Entry(draft.plus(f"scores: {player} {points}"), record_screen.scored(player, points))


def _cards(cards: tuple[Held, ...], player: str, draft: Draft) -> Entry:
    rules, known = draft.table.rules, [card for card in cards if card]
    is_open = draft.round.counted(player) is None and draft.did(player, e.Show)
    after = draft if is_open else draft.plus(write_line(Line(0, player, (e.Show(cards=cards),))))
    if len(known) < len(cards):
        return Entry(after)
    if after.round.counted(player) is None and (cards or is_open):
        # The referee does not score a hand that it doubts, but the table does.
        after = after.plus(f"scores: {player} {cost(known, rules) + _adjustment(draft, player)}")
    return Entry(after, record_screen.added_up(player, known, rules))


def _adjustment(draft: Draft, player: str) -> int:
    events = (event for line in draft.log.rounds[-1].lines if line.player == player for event in line.events)
    return sum(event.points for event in events if isinstance(event, e.Adjust))


# ---- A line of the notation


def _statement(text: str, question: Question, saved: Draft) -> Entry:
    line = _read(text, question)
    spelt = write_line(line)
    if not line.events:
        raise UpcardError(record_screen.WANTED[question.topic])
    if isinstance(line.events[0], e.RoundStart):
        is_empty = saved.log.rounds and not saved.log.rounds[-1].lines
        above = saved.replaced(saved.log.rounds[-1].heading.number, ()) if is_empty else saved
        return Entry(above.plus_block(spelt))
    home = _home(line, question, saved)
    echo = spelt if line.text != text else ""
    if home.lines != question.draft.lines:
        echo = f"{spelt} (in round {home.round.round})"
    return Entry(home.plus(spelt), echo, is_notation=True)


def _home(line: Line, question: Question, saved: Draft) -> Draft:
    """Where a line belongs: it may close the round that has ended, or open the next."""
    kinds = kinds_in([line])
    if question.topic == "between" and not kinds <= _CLOSES_A_ROUND:
        return next_question(saved).draft
    if saved.log.rounds and (e.Winner in kinds or (e.Totals in kinds and e.Totals not in saved.kinds)):
        return saved
    return question.draft


def _read(text: str, question: Question) -> Line:
    """The line as it was typed, or else with the name or the `scores:` that was left out."""
    names = question.draft.names
    try:
        return read_line(text, names)
    except UnreadableError as error:
        whole = error
    first = re.split(r"[\s:,]", text.casefold())[0]
    if names.match(text, 0) or first in (*HEADER_WORDS, *ROUND_WORDS):
        with suppress(UnreadableError):
            return read_line(f"scores: {text}", names)
        raise whole
    try:
        line = read_line(f"{question.player or names.players[0]} {text}", names)
    except UnreadableError as error:
        raise _likeliest(text, question, whole, error) from None
    subject = _subject(line, question)
    return read_line(f"{subject} {text}", names)


def _subject(line: Line, question: Question) -> str:
    """Whose action it is when no name is given."""
    draft, kind = question.draft, type(line.events[0])
    if kind is e.Deal and (waiting := [name for name in draft.table.hands if not draft.did(name, e.Deal)]):
        return waiting[0]
    if kind in (e.Draw, e.Take):
        player = question.player if question.topic == "turn" else draft.table.turn
    elif kind is e.TakeBack or (kind is e.GoOut and question.topic != "hand"):
        player = next((each.player for each in reversed(draft.round_lines) if each.player), None)
    else:
        player = None if kind in (e.Buy, e.Ask, e.Pass, e.Join) else question.player
    if player is None:
        names = empty_handed(draft) if question.topic == "first" else draft.log.players
        raise UpcardError(f"say who: start the line with {listed(names, 'or')}")
    return player


def _likeliest(
    text: str, question: Question, whole: UnreadableError, unnamed: UnreadableError
) -> UpcardError:
    """Of the things that an unreadable answer may have been meant as, the mistake in the likeliest."""
    words = text.replace(",", " ").split() or [text]
    players = question.draft.log.players
    if nearest(words[0], [verb.split()[0] for verb in VERBS], 0.75):
        shift = len(question.player or players[0]) + 1
        unnamed.columns = max(unnamed.columns[0] - shift, 1), max(unnamed.columns[1] - shift, 2)
        return unnamed
    is_a_line = ":" in text or any(nearest(word, VERBS, 0.75) for word in words[1:2])
    if is_a_line or nearest(words[0], (*players, *ROUND_WORDS), 0.7):
        return whole
    if command := nearest(words[0], record_screen.COMMANDS, 0.7):
        return UpcardError(f"{quoted(text)} is not understood; did you mean `{command}`?")
    if question.topic in ("hand", "score") and (error := _failure(lambda: parse_cards(text))):
        error.help = record_screen.WANTED["hand"]
        return error
    return UpcardError(f"{quoted(text)} is not understood; {record_screen.WANTED[question.topic]}")


def _failure(attempt: Callable[[], object]) -> UnreadableError | None:
    try:
        attempt()
    except UnreadableError as error:
        return error
    return None
