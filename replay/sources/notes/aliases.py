"""One name for each player of a game, however the note spells it."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from notation.diagnostics import ReadCode
from notation.text.names import MOST_PLAYERS, fold
from replay.sources.notes.clauses import Clause
from replay.sources.notes.rosters import name_lists
from replay.sources.notes.rows import NoteGame
from replay.sources.notes.words import SELF_NAME, is_plain_word
from replay.sources.sheets.findings import RefusalError, SheetCode, SheetFinding
from replay.sources.sheets.names import is_short_for, meant_by

_FULL_NAME = r"(?P<name>[^\W\d_][\w'-]+\.?(?: (?-i:[A-Z])[\w'-]+(?! ?[=(:])| (?-i:[A-Z])\.)?)"
_MISTYPED = 0.72


def _is_the_same(one: str, other: str) -> bool:
    is_mistyped = (
        one[0].lower() == other[0].lower()
        and SequenceMatcher(None, fold(one), fold(other)).ratio() > _MISTYPED
    )
    return is_short_for(one, other) or is_short_for(other, one) or is_mistyped


def _rename(game: NoteGame, names: dict[str, str]) -> None:
    for row in game.rows:
        row.entries = {names.get(name, name): entry for name, entry in row.entries.items()}
        row.dealer = row.dealer and row.dealer._replace(text=names.get(row.dealer.text, row.dealer.text))
    game.winners = {names.get(name, name): cell for name, cell in game.winners.items()}
    game.spellings |= {old: names.get(new, new) for old, new in (game.spellings | names).items()}


def _explained(short: str, texts: list[str]) -> Iterator[str]:
    """`D=Darnell`, `Darnell (D)`, `D is Darnell`"""
    own = rf"(?<![\w'])(?:{re.escape(short)})(?![\w'])"
    for text in texts:
        for pattern in (
            rf"{own} ?(?P<link>=|is |for |[-–:] ?|\() ?{_FULL_NAME}",
            rf"{_FULL_NAME} ?(?P<link>[(=]) ?{own}",
        ):
            for found in re.finditer(pattern, text, re.IGNORECASE):
                name, is_equated = found["name"], found["link"] in "=(" and short == SELF_NAME
                name = name if re.search(r"(?: [A-Z]|^(?i:mrs?|ms|dr))\.$", name) else name.rstrip(".")
                if (
                    (is_short_for(short, name) or is_equated)
                    and len(name) > len(short)
                    and not is_plain_word(name.casefold())
                ):
                    yield name


def _spelt_out(shorts: list[str], clauses: list[Clause]) -> dict[str, str]:
    """The full names that a key gives, or a list of the players, or a chat's senders."""
    texts = [clause.line.message for clause in clauses]
    found = {short: name for short in shorts for name in list(_explained(short, texts))[:1]}
    rest = [short for short in shorts if short not in found and short != SELF_NAME]
    lists = [[name.text for name in each.names] for clause in clauses for each in name_lists(clause)]
    senders = list({clause.line.sender: None for clause in clauses if clause.line.sender})
    for names in *lists, senders if all(len(short) < 3 for short in rest) else []:
        meant = {short: meant_by(short, [name for name in names if name]) for short in rest}
        if len(rest) > 1 and all(meant.values()) and len(set(meant.values())) == len(rest):
            return found | {short: name for short, name in meant.items() if name and len(name) > len(short)}
    return found


def settle_names(game: NoteGame, preamble: list[Clause]) -> None:
    """Joins the spellings that never share a row. Raises `RefusalError` for too many players."""
    typed = game.table.names if game.table else []
    if len(game.names) > MOST_PLAYERS:
        raise RefusalError(
            game.rows[-1].start, ReadCode.TOO_LARGE, f"a game has at most {MOST_PLAYERS} players"
        )
    if game.rows:
        _rename(
            game, _spelt_out([name for name in game.names if name not in typed], [*preamble, *game.above])
        )
    rows = {name: set(range(-len(game.rows) - 1, 0) if name in typed else ()) for name in game.names}
    for at, row in enumerate(game.rows):
        for name in row.entries:
            rows[name].add(at)
    kept: list[str] = []
    for name in sorted(rows, key=lambda name: -len(rows[name])):
        apart = [other for other in kept if rows[name].isdisjoint(rows[other])]
        same = [other for other in apart if _is_the_same(name, other)]
        if len(same or apart) == 1 and (same or SELF_NAME in (name, *apart)):
            (other,) = same or apart
            is_spelt_out = is_short_for(other, name) and len(name) > len(other) + 1
            is_fuller = (is_spelt_out or other == SELF_NAME) and other not in typed
            old, new = (other, name) if is_fuller else (name, other)
            _rename(game, {old: new})
            rows[new] |= rows[old]
            kept[kept.index(other)] = new
            continue
        if apart and all(game.rows[at].has_a_zero or game.rows[at].label for at in rows[name]):
            _refuse(game, name, apart[0])
        kept.append(name)
    game.winners = {meant_by(name, game.names) or name: cell for name, cell in game.winners.items()}


def _refuse(game: NoteGame, name: str, other: str) -> None:
    cell = next(row.entries[name].name for row in game.rows if name in row.entries)
    message = f"{name} and {other} never score in the same round, and may be one player"
    help = "give each player one name; if they are two, write `n/a` for the rounds that each missed"
    game.findings.append(SheetFinding(cell, message, SheetCode.UNCLEAR_SHEET, help))
