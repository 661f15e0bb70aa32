"""The winner whom a note announces."""

import re

from notation.grid.cells import GridCell
from replay.sources.notes.clauses import Clause
from replay.sources.notes.phrases import LABELS, LINKS, Kind, Phrase
from replay.sources.notes.rows import LONG_GAME, NoteGame

_BEFORE_THE_NAME = (
    "winner", "winners", "champ", "champion", "congrats", "congratulations", "victory", "lowest", "went to",
    "goes to",
)  # fmt: skip
_PASSED_OVER = (
    "is", "are", "was", "were", "the", "our", "has", "have", "to", "goes", "a", "again", "just", "finally",
    "big", "new", "tonight", "tonight's", "overall", "with", "on", "as", "by", "declared", "crowned", "named",
)  # fmt: skip
_FIRST_PLACE = re.compile(r"\W*(?:🥇|1st\b)")
_PASSED_KINDS = (*LINKS, Kind.OPEN, Kind.WINS, Kind.SCORE)
_DOUBTS = (
    "if", "would", "will", "never", "hope", "bet", "usually", "always", "going", "gonna", "whoever", "can",
    "could", "can't", "didn't", "unless", "nearly", "almost", "should", "let", "might", "thought", "when",
    "every", "who", "no",
)  # fmt: skip
_OF_SOMETHING_ELSE = ("hand", "hands", "round", "rounds", "most", "raffle", "prize", "toss", "one", "cut")

_OF_ANOTHER_GAME = (
    "last", "yesterday", "previous", "ago", "earlier", "before", "defending", "reigning", "rematch",
    "revenge", "since", "deals", "dealing",
)  # fmt: skip


def _names(phrases: list[Phrase]) -> list[GridCell]:
    """The players with whom these phrases start."""
    names: list[GridCell] = []
    for before, phrase in zip([None, *phrases], phrases, strict=False):
        if phrase.kind is Kind.NAME and (not names or (before and before.kind is Kind.AND)):
            names.append(phrase.cell)
        elif phrase.kind is not Kind.AND or not names:
            is_addressed = phrase.text == "," and (before is None or before.kind is Kind.WINS)
            if names or not (is_addressed or phrase.word in _PASSED_OVER or phrase.kind in _PASSED_KINDS):
                break
    return names


def _sentence(phrases: list[Phrase], at: int) -> tuple[list[Phrase], list[Phrase]]:
    """What stands before a phrase in its sentence, the nearest first, and what follows it."""
    before, after = phrases[max(at - 12, 0) : at][::-1], phrases[at + 1 : at + 9]
    stops = [
        next((n for n, p in enumerate(side) if p.kind is Kind.STOP), len(side)) for side in (before, after)
    ]
    return before[: stops[0]], after[: stops[1] + 1]


def announced(clause: Clause) -> dict[str, GridCell]:
    """`Ann wins`, `Winner: Ann`, `Ann 95 🏆`; not `Ann won that hand` or `if Ann wins`."""
    for at, phrase in enumerate(clause.phrases):
        if phrase.kind is not Kind.WINS:
            continue
        before, after = _sentence(clause.phrases, at)
        is_doubted = any(p.word in _DOUBTS or p.kind in (Kind.NOT, Kind.ELSEWHERE) for p in before)
        is_other = any(
            p.word in (*_OF_SOMETHING_ELSE, "if", "?")
            or p.kind in (*LABELS, Kind.NEXT, Kind.ELSEWHERE, Kind.GAME)
            for p in after[:4]
        )
        if is_doubted or is_other or any(p.kind is Kind.NEXT or p.kind in LABELS for p in before[:5]):
            continue
        is_a_sign = not phrase.text[0].isalpha() and not any(p.kind is Kind.SCORE for p in before[:1])
        is_passive = phrase.word == "won" and [p.word for p in after[:1]] == ["by"]
        leads = phrase.word in _BEFORE_THE_NAME or is_a_sign or is_passive
        following = _names(after) if leads and Kind.SCORE not in [p.kind for p in after[:1]] else []
        subject = [] if before[:1] and before[0].kind is Kind.COMMA else before
        if names := following or ([] if phrase.word.startswith("congrat") else _names(subject)):
            return {name.text: name for name in names}
    return {}


def announced_ahead(game: NoteGame) -> dict[str, GridCell]:
    """A report of a whole game may open with its winner. In a chat that would be the winner of another."""
    is_a_chat = len({row.clauses[-1].line.post for row in game.rounds}) > 2
    for clause in game.above if _is_whole(game) and not is_a_chat else ():
        is_past = any(phrase.word in _OF_ANOTHER_GAME for phrase in clause.phrases)
        if not is_past and (winners := announced(clause)):
            return {name: cell for name, cell in winners.items() if name in game.names}
    return {}


def ranked_first(game: NoteGame) -> dict[str, GridCell]:
    """Who has the gold medal or the first place, in a ranking of a whole game."""
    rankings = [row for row in game.rows if row.kind == "Total"][-1:] if _is_whole(game) else []
    firsts = [
        clause.entries[0].name
        for row in rankings
        for clause in row.clauses
        if len(clause.entries) == 1 and _FIRST_PLACE.match(clause.line.message)
    ]
    return {game.spellings.get(name.text, name.text): name for name in firsts}


def _is_whole(game: NoteGame) -> bool:
    return game.is_long or (game.table is not None and len(game.table.body) >= LONG_GAME)
