"""The winner whom a note announces."""

import re

from notation.grid.cells import GridCell
from replay.sources.notes.clauses import Clause
from replay.sources.notes.phrases import LABELS, LINKS, VALUES, Kind, Phrase
from replay.sources.notes.rows import LONG_GAME, NoteGame
from replay.sources.notes.words import words

_BEFORE_THE_NAME = words("winner winners champ champion congrats congratulations victory lowest to place")
_PASSED_OVER = words("""
    is are was were the our has have to goes a again just finally big new tonight tonight's overall with on as
    by declared crowned named
""")
_PASSED_KINDS = (*LINKS, Kind.OPEN, Kind.WINS, Kind.SCORE)
_DOUBTS = words("""
    if would will never hope bet usually always going gonna whoever can could can't didn't unless nearly
    almost should let might thought when every who no did does former ex
""")
_OF_ANOTHER_GAME = words("""
    last yesterday previous ago earlier before defending reigning rematch revenge since deals dealing
""")
_OF_THIS_GAME = re.compile(
    r"""(?ix) \W*$ | [,;:(!.–—-] | \d+\b(?![ ](?!to\b|points|pts)[a-z])
    | (?:and|but|so|by|with|again|it|as|after|overall|tonight|today|outright|anyway|though|fair|\w+ly|lol|haha
        |yay|is|was|keeps|gets|takes|picks|who|on[ ](?:\d+|winning)|at[ ]last|for[ ](?:once|the[ ]first)
        |(?:the|this)[ ](?:whole[ ])?(?:game|night|match|day|evening|one|time|thing|final)
        |the[ ](?:\w+[ ]){0,5}(?:trophy|cup|title|crown|championship))\b"""
)
"""What may follow `Ann won`. Anything else may be `the raffle` or `on Friday`."""
_BEFORE_AN_OBJECT = words("the a an at on in for next last most her his their every all")
_FIRST_PLACE = re.compile(r"\W*(?:🥇|1st\b)")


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
    before, after = phrases[max(at - 12, 0) : at][::-1], phrases[at + 1 : at + 12]
    stops = [
        next((n for n, p in enumerate(side) if p.kind is Kind.STOP), len(side)) for side in (before, after)
    ]
    return before[: stops[0]], after[: stops[1] + 1]


def _is_doubted(before: list[Phrase], after: list[Phrase]) -> bool:
    """Whether a win is only wished for or asked about, or is that of one round."""
    return (
        any(each.word in _DOUBTS or each.kind in (Kind.NOT, Kind.ELSEWHERE) for each in before)
        or any(each.kind in (*LABELS, Kind.NEXT) for each in (*before[:5], *after[:4]))
        or any(each.word in ("if", "?") or each.kind is Kind.ELSEWHERE for each in after[:4])
        or any(each.kind is Kind.GAME for each in after[:2])
    )


def _named_with(win: Phrase, before: list[Phrase], after: list[Phrase]) -> list[GridCell]:
    follows_a_score = any(each.kind is Kind.SCORE for each in before[:1])
    is_in_a_list = follows_a_score and any(each.kind in VALUES for each in after[:4])
    is_a_sign = not win.text[0].isalpha() and not is_in_a_list
    is_passive = win.word == "won" and [each.word for each in after[:1]] == ["by"]
    leads = win.word.split()[-1] in _BEFORE_THE_NAME or is_a_sign or is_passive
    verbs = [at for at, each in enumerate(after[:6]) if each.word in ("is", "was", "for", "goes")]
    if leads and verbs and not _names(after) and _OF_ANOTHER_GAME.isdisjoint(each.word for each in after):
        after = after[verbs[0] + 1 :]  # `the winner this week is Ann`
    following = _names(after) if leads and Kind.SCORE not in [each.kind for each in after[:1]] else []
    has_no_subject = win.word.startswith("congrat") or any(each.kind is Kind.COMMA for each in before[:1])
    return following or ([] if has_no_subject else _names(before))


def _is_of_this_game(win: Phrase, rest: list[Phrase]) -> bool:
    """Judged by the rest of its sentence: `Ann wins gg` is of this game, `Ann won bingo` is not."""
    is_a_cry = win.word == "wins" and all(
        p.kind is Kind.WORD and p.word not in _BEFORE_AN_OBJECT for p in rest[:1]
    )
    goes_on = any(each.kind in (Kind.NAME, Kind.WINS, Kind.TITLE) for each in rest[:2])
    return is_a_cry or goes_on or bool(_OF_THIS_GAME.match(" ".join(each.text for each in rest)))


def announced(clause: Clause) -> dict[str, GridCell]:
    """`Ann wins`, `Winner: Ann`, `Ann 95 🏆`; not `Ann won that hand` or `if Ann wins`."""
    for at, win in enumerate(clause.phrases):
        if win.kind is not Kind.WINS:
            continue
        before, after = _sentence(clause.phrases, at)
        names = [] if _is_doubted(before, after) else _named_with(win, before, after)
        end = max(cell.end for cell in (win.cell, *names))
        rest = [each for each in after if each.cell.column >= end]
        is_decoration = not win.text[0].isalpha() and not clause.entries and len(before) > 2
        if names and _is_of_this_game(win, rest) and not is_decoration:  # `happy birthday Ann 🏆`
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
