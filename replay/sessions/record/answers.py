"""From what the scorekeeper typed to the lines that it stands for."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from notation import events as e
from notation.diagnostics import UnreadableError, UpcardError
from notation.log import Line
from notation.text.mistakes import VERBS
from notation.text.names import HEADER_WORDS, ROUND_WORDS
from notation.text.parser import parse_cards
from notation.text.reader import read_line
from notation.text.writer import write_line
from notation.words import counted, listed, nearest, quoted
from replay.referee.match.rounds import kinds_in
from replay.sessions.commands import ChangeScore, CountBuys, GiveCards, GiveScore, Rename, Reseat
from replay.sessions.draft import Draft
from replay.sessions.record import buys, hands, header, scores, seats
from replay.sessions.record.understood import FollowUp, Understood
from replay.sessions.record.wanted import Wanted, empty_handed, next_wanted
from replay.sessions.record.words import COMMAND_WORDS, HOW_TO_ANSWER

Given = GiveCards | GiveScore | ChangeScore | Rename | Reseat | CountBuys

_AMENDS = re.compile(r"(change|correct|fix|rename|(?:re)?seats?)\b[\s:]*", re.IGNORECASE)
_CLOSES_A_ROUND = {
    e.Scores,
    e.Totals,
    e.Winner,
    e.Show,
    e.GoOut,
    e.TakeBack,
    e.Adjust,
    e.Note,
    e.Stalemate,
    e.BuyCounts,
}


def understand(text: str, wanted: Wanted, saved: Draft) -> Understood | FollowUp:
    """Raises `UpcardError`."""
    if text.startswith("#"):
        return Understood(saved.plus(text))
    if found := _amendment(text, wanted, saved) or header.edit(text, wanted, saved):
        return found
    if wanted.subject == "first" and (name := saved.names.find(text)):
        return Understood(saved.plus(f"{name} goes out"))
    if wanted.subject in ("hand", "score") and (hand := hands.hand_of_anybody(text, wanted)):
        return hand
    if not text:
        raise UpcardError(HOW_TO_ANSWER[wanted.subject])
    return seats.newcomer(text, saved) or buys.typed_buys(text, wanted) or _statement(text, wanted, saved)


def _amendment(text: str, wanted: Wanted, saved: Draft) -> Understood | None:
    """An answer that changes what is written already."""
    verb = _AMENDS.match(text)
    if not verb or wanted.subject in ("game", "players") or saved.names.match(text, 0):
        return None
    rest, word = text[verb.end() :].partition("#")[0].strip(), verb[1].casefold()
    if word == "rename":
        return seats.typed_rename(rest, saved)
    return seats.typed_seats(rest, saved) if "seat" in word else scores.typed_change(rest, saved)


def given(command: Given, wanted: Wanted, saved: Draft) -> Understood | None:
    """`None` where the command has no meaning. Raises `UpcardError`."""
    if wanted.subject in ("game", "players"):
        return None
    match command:
        case GiveScore(points=points) if wanted.subject in ("hand", "score"):
            return hands.as_a_score(points, wanted.player or "", wanted.draft)
        case GiveCards(cards=cards) if wanted.subject in ("hand", "score"):
            return hands.as_cards(cards, wanted.player or "", wanted.draft)
        case ChangeScore(round=number, player=player, to=to):
            score = to if isinstance(to, int) else partial(hands.as_cards, to)
            return scores.changed(saved, number, {seats.player_named(player, saved): score})
        case Rename(player=player, name=name):
            return seats.renamed(saved, seats.player_named(player, saved), name)
        case Reseat(players=players):
            return seats.reseated(saved, players)
        case CountBuys(player=player, count=count) if wanted.subject != "over":
            return buys.with_buys(wanted.draft, {seats.player_named(player, saved): count})
    return None


# ---- A line of the notation


def _statement(text: str, wanted: Wanted, saved: Draft) -> Understood:
    line = _read(text, wanted)
    if not line.events:
        raise UpcardError(HOW_TO_ANSWER[wanted.subject])
    if isinstance(line.events[0], e.RoundStart):
        is_empty = saved.log.rounds and not saved.log.rounds[-1].lines
        above = saved.replaced(saved.log.rounds[-1].heading.number, ()) if is_empty else saved
        return Understood(above.plus_block(write_line(line)))
    home = _home(line, wanted, saved)
    where = f" (in round {home.round.round})" if home.lines != wanted.draft.lines else ""
    if kinds_in([line]) & {e.Draw, e.Take}:
        home = buys.as_the_first_move(home)
    draft, echo = _spelt(line, home)
    return Understood(draft, f"{echo}{where}" if where or echo != text else "", is_notation=True)


def _spelt(line: Line, home: Draft) -> tuple[Draft, str]:
    """Spoken melds are written as they were said, since a later move may show how they were grouped."""
    said = home.plus(line.text)
    if said.unreadable or len(said.lines) not in said.log.spoken:
        return home.plus(write_line(line)), write_line(line)
    line = said.log.rounds[-1].lines[-1]
    spelt = write_line(line)
    points = said.round.scores[line.player] if line.player and e.Show in kinds_in([line]) else None
    cost = "" if points is None else f": {counted(points, 'point')}"
    doubts = [f" ({each.message}; {each.help})" for each in said.log.problems if each.line == line.number]
    return said if e.Meld in kinds_in([line]) and not doubts else home.plus(spelt), "".join(
        [spelt, cost, *doubts]
    )


def _home(line: Line, wanted: Wanted, saved: Draft) -> Draft:
    """Where a line belongs: it may close the round that has ended, or open the next."""
    kinds = kinds_in([line])
    if wanted.subject == "between" and not kinds <= _CLOSES_A_ROUND:
        return next_wanted(saved).draft
    if saved.log.rounds and (e.Winner in kinds or (e.Totals in kinds and e.Totals not in saved.kinds)):
        return saved
    return wanted.draft


def _read(text: str, wanted: Wanted) -> Line:
    """The line as it was typed, or else with the name or the `scores:` that was left out."""
    names = wanted.draft.names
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
        line = read_line(f"{wanted.player or names.players[0]} {text}", names)
    except UnreadableError as error:
        raise _likeliest(text, wanted, whole, error) from None
    subject = _subject(line, wanted)
    return read_line(f"{subject} {text}", names)


def _subject(line: Line, wanted: Wanted) -> str:
    """Whose action it is when no name is given."""
    draft, kind = wanted.draft, type(line.events[0])
    if kind is e.Deal and (waiting := [name for name in draft.table.hands if not draft.did(name, e.Deal)]):
        return waiting[0]
    if kind in (e.Draw, e.Take):
        player = wanted.player if wanted.subject == "turn" else draft.table.turn
    elif kind is e.TakeBack or (kind is e.GoOut and wanted.subject != "hand"):
        player = next((each.player for each in reversed(draft.round_lines) if each.player), None)
    else:
        player = None if kind in (e.Buy, e.Ask, e.Pass, e.Join) else wanted.player
    if player is None:
        names = empty_handed(draft) if wanted.subject == "first" else draft.log.players
        raise UpcardError(f"say who: start the line with {listed(names, 'or')}")
    return player


def _likeliest(text: str, wanted: Wanted, whole: UnreadableError, unnamed: UnreadableError) -> UpcardError:
    """Of the things that an unreadable answer may have been meant as, the mistake in the likeliest."""
    words = text.replace(",", " ").split() or [text]
    players = wanted.draft.log.players
    if nearest(words[0], [verb.split()[0] for verb in VERBS], 0.75):
        shift = len(wanted.player or players[0]) + 1
        unnamed.columns = max(unnamed.columns[0] - shift, 1), max(unnamed.columns[1] - shift, 2)
        return unnamed
    is_a_line = ":" in text or any(nearest(word, VERBS, 0.75) for word in words[1:2])
    if is_a_line or nearest(words[0], (*players, *ROUND_WORDS), 0.7):
        return whole
    if command := nearest(words[0], COMMAND_WORDS, 0.7):
        return UpcardError(f"{quoted(text)} is not understood; did you mean `{command}`?")
    if wanted.subject in ("hand", "score") and (error := _failure(lambda: parse_cards(text))):
        error.help = HOW_TO_ANSWER["hand"]
        return error
    return UpcardError(f"{quoted(text)} is not understood; {HOW_TO_ANSWER[wanted.subject]}")


def _failure(attempt: Callable[[], object]) -> UnreadableError | None:
    try:
        attempt()
    except UnreadableError as error:
        return error
    return None
