"""One name for each player of a game, however the note spells it."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import permutations

from notation.diagnostics import ReadCode
from notation.grid.cells import GridCell
from notation.text.names import MOST_PLAYERS, fold
from notation.words import quoted
from replay.sources.notes.clauses import Clause
from replay.sources.notes.rosters import name_lists
from replay.sources.notes.rows import NoteGame
from replay.sources.notes.words import SELF_NAME, is_plain_word
from replay.sources.sheets.findings import RefusalError, SheetCode, SheetFinding
from replay.sources.sheets.names import is_short_for, meant_by

_FULL_NAME = r"(?P<name>[^\W\d_][\w'-]+\.?(?: (?-i:[A-Z])[\w'-]+(?! ?[=(:])| (?-i:[A-Z])\.)?)"
_MISTYPED = 0.72
_FEW_ROUNDS = 4


def _is_the_same(one: str, other: str) -> bool:
    is_mistyped = (
        one[0].lower() == other[0].lower()
        and SequenceMatcher(None, fold(one), fold(other)).ratio() > _MISTYPED
    )
    is_a_pet_name = any(_is_a_pet_name(*pair) for pair in permutations((fold(one), fold(other))))
    return is_short_for(one, other) or is_short_for(other, one) or is_mistyped or is_a_pet_name


def _is_a_pet_name(short: str, name: str) -> bool:
    """Bernie for Bernadette."""
    stem = re.fullmatch(r"(\w{3,}?)(?<=(\w))\2?(?:ie|[iyoz]|ey)", short)
    return stem is not None and name.startswith(stem[1])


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


def _spelt_out(shorts: list[str], clauses: list[Clause], earlier: list[str]) -> dict[str, str]:
    """The full names that a key gives, a list of the players, the game before, or a chat's senders."""
    texts = [clause.line.message for clause in clauses]
    found = {short: name for short in shorts for name in list(_explained(short, texts))[:1]}
    rest = [short for short in shorts if short not in found and short != SELF_NAME]
    lists = [[name.text for name in each.names] for clause in clauses for each in name_lists(clause)]
    senders = list({clause.line.sender: None for clause in clauses if clause.line.sender})
    for names in *lists, earlier, senders if all(len(short) < 3 for short in rest) else []:
        meant = {short: meant_by(short, [name for name in names if name]) for short in rest}
        if len(rest) > 1 and all(meant.values()) and len(set(meant.values())) == len(rest):
            return found | {short: name for short, name in meant.items() if name and len(name) > len(short)}
    return found


def settle_names(game: NoteGame, preamble: list[Clause], earlier: list[str]) -> None:
    """Joins the spellings that never share a row. Raises `RefusalError` for too many players.

    `earlier` are the players of the game before.
    """
    typed = game.table.names if game.table else []
    if len(game.names) > MOST_PLAYERS:
        raise RefusalError(
            game.rows[-1].start, ReadCode.TOO_LARGE, f"a game has at most {MOST_PLAYERS} players"
        )
    if game.rows:
        shorts = [name for name in game.names if name not in typed]
        _rename(game, _spelt_out(shorts, [*preamble, *game.above], earlier))
    rows = {name: set(range(-len(game.rows) - 1, 0) if name in typed else ()) for name in game.names}
    for at, row in enumerate(game.rows):
        for name in row.entries:
            rows[name].add(at)
    kept: list[str] = []
    for name in sorted(rows, key=lambda name: -len(rows[name])):
        apart = [other for other in kept if rows[name].isdisjoint(rows[other])]
        same = [other for other in apart if _is_the_same(name, other) or _share_a_total(name, other, game)]
        if len(same or apart) == 1 and (same or SELF_NAME in (name, *apart)):
            (other,) = same or apart
            old, new = (other, name) if _is_fuller(name, other) and other not in typed else (name, other)
            if not is_short_for(old, new):
                game.findings.append(SheetFinding(_first_cell(game, old), f"{quoted(old)} is read as {new}"))
            _rename(game, {old: new})
            rows[new] |= rows[old]
            kept[kept.index(other)] = new
            continue
        if apart and any(game.rows[at].has_a_zero or game.rows[at].label for at in rows[name]):
            _refuse(game, name, apart[0])
        kept.append(name)
    _refuse_passers_by(game)
    game.winners = {meant_by(name, game.names) or name: cell for name, cell in game.winners.items()}


def _share_a_total(one: str, other: str, game: NoteGame) -> bool:
    """Whether a total under either name is the sum of the scores under both."""
    parts = [sum(row.scores.get(name, 0) for row in game.rounds) for name in (one, other)]
    totals = [row.scores.get(name) for row in game.rows if row.kind == "Total" for name in (one, other)]
    return all(parts) and sum(parts) in totals


def _is_fuller(name: str, usual: str) -> bool:
    """A name that is only a letter longer than the usual one is more often mistyped."""
    is_longer = len(name) > len(usual) + 1
    return usual == SELF_NAME or (is_longer and name != SELF_NAME)


def _first_cell(game: NoteGame, name: str) -> GridCell:
    return next(row.entries[name].name for row in game.rows if name in row.entries)


def _refuse(game: NoteGame, name: str, other: str) -> None:
    message = f"{name} and {other} never score in the same round, and may be one player"
    help = "give each player one name; if they are two, write `n/a` for the rounds that each missed"
    game.findings.append(SheetFinding(_first_cell(game, name), message, SheetCode.UNCLEAR_SHEET, help))


def _refuse_passers_by(game: NoteGame) -> None:
    """Nobody joins for one round in the middle of a game."""
    rounds = [row for row in game.rounds if len(row.entries) > 1]
    times = Counter(name for row in game.rows for name in row.entries)
    for name, entry in (each for row in rounds[1:-1] if len(row.entries) > 2 for each in row.entries.items()):
        if times[name] == 1 and len(rounds) > _FEW_ROUNDS:
            message = f"{quoted(name)} has a score in only one round, and may be no player"
            help = "remove it; if it is a player, write `n/a` for the round before"
            game.findings.append(SheetFinding(entry.name, message, SheetCode.UNCLEAR_SHEET, help))
