"""Which game a sheet records, where it makes that plain."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from notation.words import listed
from replay.rules.points import possible_costs, sizes_left
from replay.rules.presets import MAIN_GAMES, game_names, make_rules, preset_names
from replay.rules.rounds import RoundRules, round_rules
from replay.rules.ruleset import Rules
from replay.sources.sheets.cells import value_of
from replay.sources.sheets.findings import RefusalError, SheetCode, SheetFinding
from replay.sources.sheets.labels import contracts, fits, label_columns
from replay.sources.sheets.row_kinds import round_rows
from replay.sources.sheets.rows import read_rows
from replay.sources.sheets.table import ScoreTable

_SPELT_OUT = {"3": "three", "5": "five", "13": "thirteen", "crown": "crowns"}
_LONGEST_NAME = 4
_MOST_NAMED = 3


def _presets(players: int) -> list[Rules]:
    """Of presets that no score sheet could tell apart, the first."""
    games = [make_rules(name, players) for name in preset_names()]
    looks = [(game.deal, game.contracts, game.points) for game in games]
    return [game for index, game in enumerate(games) if looks.index(looks[index]) == index]


def can_score(points: int, rules: Rules, number: int) -> bool:
    """Whether some hand costs this much in a round."""
    return points >= 0 and bool(_costs(round_rules(rules, max(number, 1))) >> points & 1)


@lru_cache(maxsize=256)
def _costs(rules: RoundRules) -> int:
    return possible_costs(rules.game.pack, sizes_left(rules), rules)


def named_games(texts: Iterable[str]) -> list[str]:
    """The games that these texts name, in their order."""
    return list(dict.fromkeys(game for text in texts for game in _games_in(text)))


@lru_cache(maxsize=1024)
def _games_in(text: str) -> tuple[str, ...]:
    text = re.sub(r"\d+[-/.]\d+[-/.]\d+", " ", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)).casefold()
    text = re.sub(r"(?:five|5|\b)\W?crowns\b", " five crowns", re.sub(r"([a-z])\1{2,}", r"\1", text))
    words = re.findall(r"[a-z]+|\d+", text)
    found, start = [], 0
    while start < len(words):
        lengths = (n for n in range(_LONGEST_NAME, 0, -1) if _preset(words[start : start + n]))
        length = next(lengths, 1)
        found.append(_preset(words[start : start + length]))
        start += length
    return tuple(filter(None, found))


def _preset(words: list[str]) -> str | None:
    # `Shanghai 7 July` and `Scores 3 13` end in dates, not in the name of a game.
    if words[-1] == "7" or all(word.isdigit() for word in words):
        return None
    return game_names().get("-".join(_SPELT_OUT.get(word, word) for word in words))


def find_game(table: ScoreTable, titles: list[str]) -> tuple[str, str]:
    """The game, and the reason for taking it. Raises `RefusalError` where it is not plain."""
    games = _presets(len(table.columns.seats))
    by_contracts = _by_contracts(table, games)
    if named := _fittest(table, named_games(titles)):
        kin = [game.name for game in by_contracts if named in game.name]
        if kin and named not in kin:
            return kin[0], "its name and the contracts"
        return named, "its title"
    by_contracts = _usual(table, by_contracts)
    if len(by_contracts) == 1:
        return by_contracts[0].name, "the contracts"
    by_rounds = _by_length(table, games) if any(contracts(table, table.body)) else _by_wilds(table, games)
    if len(by_rounds) == 1:
        return by_rounds[0].name, "the rounds"
    choices = _options(by_contracts or by_rounds or games)
    message = "this record does not say which game it is"
    raise RefusalError(
        table.corner, SheetCode.UNCLEAR_SHEET, message, flags=f"add {choices}, or name it in a title"
    )


def _fittest(table: ScoreTable, named: list[str]) -> str | None:
    """The first game that is named, unless the rounds are plainly those of another that is named too."""

    def misfits(name: str) -> bool:
        rules = make_rules(name, len(table.columns.seats))
        scores = [value_of(cell.text).points or 0 for row in round_rows(table) for cell in table.scores(row)]
        odd = sum(not any(can_score(n, rules, at) for at in (1, rules.rounds)) for n in scores if 0 < n < 100)
        return any(misfit(table, rules)) or odd > len(scores) / 3

    return min(named[:_MOST_NAMED], key=misfits) if len(named) > 1 else next(iter(named), None)


def misfit(table: ScoreTable, rules: Rules) -> Iterator[SheetFinding]:
    """Says so if the round labels are those of another game, since every score would be misjudged."""
    rows, games = round_rows(table), _presets(len(table.columns.seats))
    if any(contracts(table, rows)):
        likely = [] if _by_contracts(table, [rules]) else _by_contracts(table, games)
    elif not rules.deal_sets_wild and any(column.plainly_wilds for column in label_columns(table, rows)):
        likely = _by_wilds(table, games)
    else:
        return
    if likely:
        message = f"the rounds are not labelled as those of {rules.title}"
        yield SheetFinding(table.corner, message, flags=f"they fit {_options(likely)}")


def _options(games: list[Rules]) -> str:
    return listed((f"`--game {game.name}`" for game in games), "or")


def _by_contracts(table: ScoreTable, games: list[Rules]) -> list[Rules]:
    written = [melds for melds in contracts(table, round_rows(table)) if melds]
    return [game for game in games if written and all(fits(m, game, n) for n, m in enumerate(written, 1))]


def _usual(table: ScoreTable, games: list[Rules]) -> list[Rules]:
    """Several games start with the same contracts. The main one is taken, if it allows every score."""
    for game in (game for game in games if game.name in MAIN_GAMES):
        rounds = read_rows(table, game).rounds
        if all(can_score(e.points, game, r.number) for r in rounds for e in r.values.values() if e.points):
            return [game]
    return games


def _by_length(table: ScoreTable, games: list[Rules]) -> list[Rules]:
    """A table may have contracts of its own, in as many rounds as the game that it plays."""
    written = [melds for melds in contracts(table, round_rows(table)) if melds]
    return [game for game in games if written and len(game.contracts) == len(written)]


def _by_wilds(table: ScoreTable, games: list[Rules]) -> list[Rules]:
    """The games with these rounds. Where their scores do not tell them apart, the first is the usual one."""
    alike = [game for game in games if game.deal_sets_wild]
    usual, rows = alike[0], round_rows(table)
    columns, rounds = label_columns(table, rows), read_rows(table, usual).rounds
    last = max((max(column.values) for column in columns), default=len(rounds))
    if last != usual.rounds and not any(column.plainly_wilds for column in columns):
        return []
    small = [(entry.points, r.number) for r in rounds for entry in r.values.values() if 0 < entry.points < 3]
    return alike if sum(not can_score(points, usual, number) for points, number in small) > 1 else [usual]
