"""Sheets with one score a row, as apps export them: `Round, Player, Score`."""

from notation.grid.reader import Cell
from notation.text.names import fold
from notation.words import quoted
from replay.sources.sheets.findings import RefusalError, SheetCode
from replay.sources.sheets.seats import Row
from replay.sources.sheets.words import Topic, topic_of

_MOST_NAMES = 100


def as_tables(rows: list[Row]) -> list[list[Row]]:
    """Each game of such a list with a column for each player, its cells keeping their addresses."""
    for start, header in enumerate(rows):
        at = {topic_of(cell.text): index for index, cell in reversed(list(enumerate(header)))}
        label = at.get(Topic.ROUND, at.get(Topic.WILD))
        score = at.get(Topic.SCORE, at.get(Topic.TOTAL))
        if label is None or score is None or Topic.PLAYER not in at:
            continue
        games: dict[tuple[str, ...], list[Row]] = {}
        keys = [at[topic] for topic in (Topic.GAME, Topic.DATE) if topic in at]
        for row in rows[start + 1 :]:
            if row[label].text and row[at[Topic.PLAYER]].text:
                entry = [row[index] for index in (label, at[Topic.PLAYER], score, *keys)]
                games.setdefault(tuple(row[key].text for key in keys), []).append(entry)
        if any(len({entry[0].text for entry in game}) < len(game) for game in games.values()):
            return [_table([header[index] for index in (label, *keys)], game) for game in games.values()]
        break  # no round comes twice, so this is a table with the standings beside it
    return []


def _table(headings: Row, entries: list[Row]) -> list[Row]:
    names: dict[str, Cell] = {}
    rounds: dict[str, tuple[Row, dict[str, Cell]]] = {}
    for label, name, score, *keys in entries:
        names.setdefault(fold(name.text), name)
        scores = rounds.setdefault(label.text, ([label, *keys], {}))[1]
        if scores.setdefault(fold(name.text), score) is not score:
            message = f"{name.text} has a second score for round {quoted(label.text)}"
            help = "if this is another game, add a `Game` column that tells them apart"
            raise RefusalError(score, SheetCode.UNCLEAR_SHEET, message, help)
        if len(names) > _MOST_NAMES:
            raise RefusalError(name, SheetCode.NOT_A_SHEET, "this list has too many players for one game")
    body = [
        [*left, *(scores.get(key, left[0]._replace(text="")) for key in names)]
        for left, scores in rounds.values()
    ]
    return [[*headings, *names.values()], *body]
