"""A game that is told as a story. It is not read, since a misreading would accuse somebody."""

from collections import Counter
from itertools import pairwise

from notation.grid.cells import GridCell
from notation.words import listed, rank_plural
from replay.sources.notes.clauses import Clause
from replay.sources.notes.phrases import VALUES, Kind
from replay.sources.notes.rosters import name_lists
from replay.sources.notes.rows import MOST_ABOVE, NoteGame
from replay.sources.notes.words import LINKING, SELF, SELF_NAME, may_name
from replay.sources.sheets.findings import RefusalError, SheetCode
from replay.sources.sheets.game import named_games
from replay.sources.sheets.words import label_of

_PLAY = (Kind.CARD, Kind.MOVE)
_ACTS = (Kind.MOVE, Kind.OUT, Kind.DEALS, Kind.BUYING)
_VERBS = (*LINKING, "went", "put", "made", "picked", "bought", "buys", "goes", "says", "wins", "won")
_MOST_WORDS = 14
_MOST_PLAYERS = 8


def is_a_story(clauses: list[Clause], games: list[NoteGame]) -> bool:
    """Whether a note has more cards and moves than rounds, or has its scores in long sentences."""
    play = sum(phrase.kind in _PLAY for clause in clauses for phrase in clause.phrases)
    rounds = [row for game in games for row in game.rounds]
    typed = sum(len(game.table.body) for game in games if game.table)
    words = Counter[int]()
    for clause in clauses:
        words[clause.line.number] += clause.words
    wordy = [row for row in rounds if words[row.clauses[-1].line.number] > _MOST_WORDS]
    if not rounds and not typed:
        scored = sum(
            p.kind in VALUES for c in clauses for p in c.phrases if words[c.line.number] > _MOST_WORDS
        )
        return play > 2 or (scored > 3 and any(Kind.TITLE in clause.said for clause in clauses))
    return play > max(len(rounds) + typed, 2) or len(wordy) > (len(rounds) + typed) / 2


def players_in(clauses: list[Clause]) -> list[str]:
    """The capitalised words that do something, or come again and again, in the order of any list of them."""
    phrases = [phrase for clause in clauses for phrase in clause.phrases if phrase.kind is not Kind.COLON]
    times = Counter(phrase.text.removesuffix("'s") for phrase in phrases)
    names: dict[str, None] = {}
    for word, after in pairwise(phrases):
        name = SELF_NAME if word.word in SELF else word.text.removesuffix("'s")
        acts = after.word in _VERBS or after.word.endswith(("ed", "n't")) or after.kind in _ACTS
        is_a_name = word.kind is Kind.NAME or (may_name(word) and name.istitle() and not times[name.lower()])
        if is_a_name and (times[name] > 2 or (acts and (name != SELF_NAME or after.word != "didn't"))):
            names[name] = None
    lists = (
        [cell.text for cell in each.names] for clause in clauses[:MOST_ABOVE] for each in name_lists(clause)
    )
    return next((each for each in lists if set(each) == set(names)), list(names)[:_MOST_PLAYERS])


def refusal_of_story(clauses: list[Clause], game: str | None, start: GridCell) -> RefusalError:
    """It shows the first lines of the log that the story would be."""
    named = named_games(clause.line.message for clause in clauses if Kind.TITLE in clause.said)
    names = players_in(clauses)
    names += ["…"] * (2 - len(names))
    lines = f"game: {game or next(iter(named), '…')}", f"players: {', '.join(names)}", _first_round(clauses)
    help = (
        f"write it as a log, whose first lines are {listed(f'`{line}`' for line in lines)}; then give each "
        f"turn or hand a line that starts with its player, such as `{names[0]} drew, threw the 9 of clubs`"
    )
    return RefusalError(
        start, SheetCode.STORY, "this is a story in running prose, which upcard does not read", help
    )


def _first_round(clauses: list[Clause]) -> str:
    """In a story, `sevens` alone are more often cards than a round."""
    phrases = (phrase for clause in clauses for phrase in clause.phrases)
    named = (
        each
        for each in phrases
        if each.kind is Kind.ROUND or (each.kind is Kind.WILD and "wild" in each.word)
    )
    label = next(filter(None, (label_of(each.text) for each in named)), None)
    return f"round {1 if not label else rank_plural(label.value) if label.kind == 'wild' else label.value}"
