"""Random sheets: a possible game is never accused, and no sheet gives a traceback."""

import random
from itertools import accumulate

from replay.rules.presets import make_rules
from replay.sources.sheets.game import can_score
from tests.sheets import WILDS, errors, reports, table, turned
from tests.sources.sheets.test_layouts import LAYOUTS

NAMES = ["Ann", "Ben", "Cat", "Dev", "Eve", "Flo"]
JUNK = [
    "",
    "-",
    "0",
    "1",
    "7",
    "-5",
    "999",
    "Total",
    "Ann",
    "Round 2",
    "Ks",
    "2 sets",
    "left",
    "?",
    "Winner",
    "n/a",
]


def possible_game(chance):
    names = NAMES[: chance.randint(2, 6)]
    rules, rounds = make_rules("five-crowns", len(names)), []
    for number in range(1, chance.choice([1, 2, 3, 4, 6, 9, 11, 11]) + 1):
        possible = [points for points in range(45) if can_score(points, rules, number)]
        out = chance.choice(names)
        rounds.append([0 if name == out else chance.choice(possible) for name in names])
    return names, rounds


def as_kept(names, rounds, chance):
    columns = list(zip(*rounds, strict=True))
    cells = chance.choice([rounds, list(zip(*map(accumulate, columns), strict=True))])
    zero = chance.choice([0, "-"])
    corner, labels = chance.choice(
        [("Round", range(1, 12)), ("", range(1, 12)), ("Cards", range(3, 14)), ("", WILDS)]
    )
    rows = table(labels, [[points or zero for points in row] for row in cells], corner, names)
    rows += chance.choice([[], [["Total", *map(sum, columns)]]])
    return chance.choice([list, turned])(rows)


def test_a_possible_game_is_read_rightly_or_asked_about():
    chance, asked = random.Random(1), 0
    for _ in range(400):
        names, rounds = possible_game(chance)
        rows = as_kept(names, rounds, chance)
        (found,) = reports(rows)
        if [error[0] for error in errors(found)] == ["unclear-sheet"]:
            asked += 1
        else:
            assert (errors(found), list(found.totals.values())) == (
                [],
                [*map(sum, zip(*rounds, strict=True))],
            ), rows
    assert asked < 20


def test_a_damaged_sheet_always_gets_a_verdict():
    chance = random.Random(2)
    for _ in range(400):
        rows = [list(row) for row in chance.choice(list(LAYOUTS.values())) if row][: chance.randint(2, 30)]
        for _ in range(chance.randint(1, 12)):
            row = chance.choice(rows)
            row[chance.randrange(len(row))] = chance.choice(JUNK)
        for found in reports(
            chance.choice([list, turned])(rows), game=chance.choice([None, "five-crowns", "shanghai"])
        ):
            assert found.rounds or found.errors
