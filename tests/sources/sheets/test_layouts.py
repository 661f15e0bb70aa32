"""One game, kept in many ways: each must give the same scores, and no fault."""

import pytest

from notation.text.reader import read_text
from notation.text.writer import write_log
from replay.referee.match.audit import judge
from replay.rules.games import with_rules
from tests.sheets import (
    NAMES,
    NUMBERS,
    RUNNING,
    SCORES,
    SUMS,
    TOTALS,
    WILDS,
    as_text,
    as_workbook,
    errors,
    games,
    report,
    reports,
    table,
    turned,
)  # fmt: skip

TOTAL = ["Total", *SUMS]
MERGED = ["", "Ann", "", "Ben", "", "Cat", ""]
DEALERS = (NAMES * 4)[:11]
WORDS = "Threes Fours Fives Sixes Sevens Eights Nines Tens Jacks Queens Kings".split()  # noqa: SIM905
RANKS = [*range(3, 11), "J", "Q", "K"]


def cells(spell, rows=SCORES):
    return table(cells=[[spell(points) for points in row] for row in rows])


def with_column(rows, at, column):
    return [[*row[:at], extra, *row[at:]] for row, extra in zip(rows, column, strict=True)]


def pairs(*header):
    both = zip(NUMBERS, SCORES, RUNNING, strict=True)
    return [*header, *([n, *(x for pair in zip(s, t, strict=True) for x in pair)] for n, s, t in both)]


def alternating(label, first_total=0):
    rows = [["Round", *NAMES]]
    for n, scores, totals in zip(NUMBERS, SCORES, RUNNING, strict=True):
        rows += [[n, *scores], *([[label, *totals]] if n > first_total else [])]
    return rows


BOTH = list(zip(SCORES, RUNNING, strict=True))
DASHED_TOTALS = [
    [total if score else "-" for score, total in zip(*rows, strict=True)]
    for rows in zip(SCORES, RUNNING, strict=True)
]
SECOND_HALF = [end - half for end, half in zip(SUMS, RUNNING[4], strict=True)]

LAYOUTS = {
    "numbered": table(),
    "total row": [*table(), TOTAL],
    "total row on top": [table()[0], TOTAL, *table()[1:]],
    "unlabelled total row": [*table(), ["", *SUMS]],
    "final score row": [*table(), ["Final score:", *SUMS]],
    "total row in another language": [*table(corner="Kierros"), ["Yhteensä", *SUMS]],
    "no labels": [NAMES, *SCORES],
    "no labels, but a total": [NAMES, *SCORES, [], SUMS],
    "only the total is labelled": [*table([""] * 11, corner=""), TOTAL],
    "empty corner": table(corner=""),
    "title in the corner": table(corner="Game night"),
    "cards dealt": table(range(3, 14), corner="Cards"),
    "cards dealt, called rounds": table(range(3, 14)),
    "wilds": table(WILDS, corner="Wild"),
    "wilds with apostrophes": table([wild.replace("s", "'s") for wild in WILDS], corner=""),
    "wilds in capitals": table([wild.upper() for wild in WILDS], corner="WILD"),
    "ranks": table(RANKS, corner=""),
    "wilds in words": table([f"{word} wild" for word in WORDS], corner=""),
    "n cards": table([f"{n} cards" for n in range(3, 14)], corner=""),
    "round n": table([f"Round {n}" for n in NUMBERS], corner=""),
    "Rn": table([f"R{n}" for n in NUMBERS], corner=""),
    "n.": table([f"{n}." for n in NUMBERS], corner="#"),
    "ordinals": table(["1st", "2nd", "3rd", *(f"{n}th" for n in range(4, 12))], corner="Hand"),
    "roman": table("I II III IV V VI VII VIII IX X XI".split()),  # noqa: SIM905
    "round and wild in one": table([f"Round {n} ({wild})" for n, wild in enumerate(WILDS, 1)]),
    "round and wild columns": with_column(table(), 1, ["Wild", *RANKS]),
    "cards and round columns": with_column(table(), 0, ["Cards", *range(3, 14)]),
    "labels on the right": with_column([NAMES, *SCORES], 3, ["Round", *NUMBERS]),
    "one label missing": table([1, 2, 3, "", *range(5, 12)]),
    "dealer": with_column(table(), 1, ["Dealer", *DEALERS]),
    "dealer for labels": table(DEALERS, corner="Dealer"),
    "who went out": with_column(table(), 4, ["Went out", *(NAMES[row.index(0)] for row in SCORES)]),
    "round winner": with_column(table(), 4, ["Winner", *(NAMES[row.index(0)] for row in SCORES)]),
    "notes": with_column(table(), 4, ["Notes", "", "so close", "", 7, *[""] * 7]),
    "unknown text column": with_column(table(), 4, ["Snacks", "crisps", "cake", *[""] * 9]),
    "row sums": with_column(table(), 4, ["Total", *map(sum, SCORES)]),
    "unnamed row sums": with_column(table(), 4, ["", *map(sum, SCORES)]),
    "date column": with_column(table(), 0, ["Date", *["2026-07-12"] * 11]),
    "spare columns": table(names=[*NAMES, "Player 4", "Player 5"]),
    "spare column with a total": [*table(names=[*NAMES, "Player 4"]), [*TOTAL, 0]],
    "titles": [["Five Crowns", "at the lake"], ["Date:", "12 July 2026"], [], *table(), [], ["Good game!"]],
    "players listed above": [["Players:", *NAMES], [], *table()],
    "off the corner": [[], [], *(["", "", *row] for row in [*table(), TOTAL])],
    "blank rows between": [line for row in table() for line in (row, [])],
    "blank columns between": [[x for cell in row for x in (cell, "")] for row in table()],
    "names written again": [*table()[:7], table()[0], *table()[7:], TOTAL],
    "newest first": [table()[0], *table()[:0:-1], TOTAL],
    "rank and winner": [*table(), TOTAL, ["Rank", 3, 1, 2], ["Winner", "Ben"]],
    "unlabelled rank": [*table(), TOTAL, ["", 3, 1, 2]],
    "places in words": [*table(), TOTAL, ["Place", "3rd", "1st", "2nd"]],
    "winner marked": [*table(), TOTAL, ["Winner", "", "X", ""]],
    "statistics": [*table(), TOTAL, ["Average", 9.7, 6.5, 8.4], ["Rounds won", 4, 4, 3], ["Owes", 35, 0, 20]],
    "subtotal": [*table()[:6], ["Subtotal", *RUNNING[4]], *table()[6:], TOTAL],
    "subtotals of halves": [
        *table()[:6], ["Subtotal", *RUNNING[4]], *table()[6:], ["Subtotal", *SECOND_HALF], TOTAL,
    ],
    "total under every round": alternating("Total"),
    "sum under every round": alternating(""),
    "sum under every round but the first": alternating("", 1),
    "sums and no labels at all": [row[1:] for row in alternating("", 1)],
    "running totals": table(cells=RUNNING),
    "running totals and a total row": [*table(cells=RUNNING), TOTAL],
    "running totals without labels": [NAMES, *RUNNING],
    "running totals with dashes": table(cells=DASHED_TOTALS),
    "running totals from zero": [table()[0], ["Start", 0, 0, 0], *table(cells=RUNNING)[1:]],
    "pairs under merged names": pairs(MERGED, ["Round", *["Score", "Total"] * 3]),
    "pairs of hand and total": pairs(MERGED, ["", *["Hand", "Total"] * 3]),
    "pairs without headings": pairs(["Round", "Ann", "", "Ben", "", "Cat", ""]),
    "pairs headed total": pairs(["Round", "Ann", "Total", "Ben", "Total", "Cat", "Total"]),
    "pairs named": pairs(["Round", *(f"{name}{end}" for name in NAMES for end in (" score", "'s total"))]),
    "pairs of one name": pairs(["Round", *(name for name in NAMES for _ in "12")]),
    "pairs and a total row": [
        *pairs(["Round", *(f"{name}{end}" for name in NAMES for end in ("", " (total)"))]),
        ["Total", 107, "", 72, "", 92, ""],
    ],
    "totals in a second block": table(
        cells=[[*s, "", *t] for s, t in zip(SCORES, RUNNING, strict=True)], names=[*NAMES, "", *NAMES]
    ),
    "score and total in a cell": table(
        cells=[[f"{s} / {t}" for s, t in zip(*rows, strict=True)] for rows in BOTH]
    ),
    "as `score` prints it": with_column([*table(), TOTAL], 4, ["Ann (recorded)", *[5] * 11, 55]),
    "buys beside scores": table(
        cells=[[x for points in row for x in (points, 0)] for row in SCORES],
        names=[f"{name}{end}" for name in NAMES for end in ("", " buys")],
    ),
    "dashes": cells(lambda points: points or "–"),
    "out": cells(lambda points: points or "OUT"),
    "stars": cells(lambda points: points or "0*"),
    "wild first": table([f"Wild: {rank}" for rank in RANKS], corner=""),
    "card values below": [*table(), [], ["Joker", 50], ["Wilds", 20], ["Kings", 13]],
    "standings below": [*table(), TOTAL, [], ["Player", "Total", "Rank"], ["Ben", 72, 1], ["Ann", 107, 3]],
    "places below": [*table(), [], ["1st", "Ben", 72], ["2nd", "Cat", 92], ["3rd", "Ann", 107]],
    "standings beside": [[*table()[0], "", "Player", "Total"], [*table()[1], "", "Ben", 72], *table()[2:]],
    "ruled off": [table()[0], ["---"] * 4, *table()[1:], ["====="] * 4, TOTAL],
    "floats": cells(float),
    "exponents": cells(lambda points: f"{points:.2E}"),
    "a sum that takes in the total": [*table(), TOTAL, ["Sum", 214, 144, 184]],
    "padded text": cells(lambda points: f" {points:02} "),
    "points": cells(lambda points: f"{points} pts"),
    "added up in the cell": cells(lambda points: f"={points - 3}+3" if points > 5 else points),
    "formulas for totals": [*table(), ["Total", "=SUM(B2:B12)", "=SUM(C2:C12)", "=SUM(D2:D12)"]],
}  # fmt: skip


def assert_is_the_game(found):
    assert errors(found) == []
    assert [[round_.counted(name) for name in NAMES] for round_ in found.rounds] == SCORES
    assert [round_.round for round_ in found.rounds] == list(NUMBERS)
    assert (found.verdict, found.totals, found.winners) == ("consistent", TOTALS, ("Ben",))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_players_across_the_top(layout):
    assert_is_the_game(report(LAYOUTS[layout]))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_players_down_the_side(layout):
    assert_is_the_game(report([["Sunday's game"], [], *turned(LAYOUTS[layout])]))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_sheet_can_be_written_as_a_log(layout):
    (game,) = games(LAYOUTS[layout])
    (log,) = read_text(write_log(game.log))
    assert (log.problems, log.tags) == ([], game.log.tags)
    assert_is_the_game(judge(with_rules(log)))


def test_every_layout_as_a_worksheet():
    book = as_workbook(
        **{f"Night {n}": rows for n, rows in enumerate(LAYOUTS.values()) if "=" not in str(rows)}
    )
    found = reports(book, name="nights.xlsx")
    assert len(found) == sum("=" not in str(rows) for rows in LAYOUTS.values())
    for each in found:
        assert_is_the_game(each)


@pytest.mark.parametrize("separator", [";", "\t", "|", ", ", " ", "   "])
@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\n"), ("cp1252", "\r")])
def test_separators_encodings_and_line_ends(separator, encoding, end):
    text = "Café night, July, 2026\n" + as_text([*table(), TOTAL], separator)
    assert_is_the_game(report(text.replace("\n", end).encode(encoding), name="<stdin>"))


def test_decimal_commas_and_a_declared_separator():
    assert_is_the_game(report("sep=;\n" + as_text(cells(lambda points: f"{points},00"), ";")))
    assert_is_the_game(report(as_text(cells(lambda points: f"{points},0"), ";")))


def test_a_markdown_table():
    header, *rows = [["", *row, ""] for row in [*table(), ["**Total**", *SUMS]]]
    assert_is_the_game(report(as_text([header, ["", "---", *["--:"] * 3, ""], *rows], " | "), name="game.md"))


def test_a_list_with_one_score_a_row_is_read():
    rows = [[n, name, row[at]] for n, row in enumerate(SCORES, 1) for at, name in enumerate(NAMES)]
    assert_is_the_game(report([["Round", "Player", "Score"], *rows]))
    both = [["Game", "Round", "Name", "Points"], *([game, *row] for game in (1, 2) for row in rows)]
    assert [each.totals for each in reports(both)] == [TOTALS, TOTALS]


ONE = [*table(), TOTAL]
SEVERAL = {
    "stacked": [["Friday"], *ONE, [], ["Saturday"], *ONE],
    "stacked, down the side": [["Friday"], *turned(ONE), [], ["Saturday"], *turned(ONE)],
    "stacked without labels": [NAMES, *SCORES, [], NAMES, *SCORES],
    "side by side": [[*row, "", *row] for row in ONE],
    "under one row of names": [*ONE, [], *ONE[1:]],
    "with a game column": [["Game", *ONE[0]], *([game, *row] for game in (1, 2) for row in table()[1:])],
}


@pytest.mark.parametrize("layout", SEVERAL)
def test_several_games_on_one_sheet(layout):
    first, second = reports(SEVERAL[layout])
    assert_is_the_game(first)
    assert_is_the_game(second)


def test_stacked_games_down_the_side_may_have_other_players():
    other = table(names=["Dev", "Eve", "Flo"])
    assert [each.winners for each in reports([*turned(ONE), [], *turned(other)])] == [("Ben",), ("Eve",)]


@pytest.mark.parametrize(
    "names",
    [["J", "Q", "K"], ["Jack", "King", "Max"], ["Player 1", "Player 2", "Player 3"], ["小明", "Nan", "O"]],
)
@pytest.mark.parametrize("turn", [list, turned])
def test_names_that_look_like_something_else(names, turn):
    assert report(turn(table(RANKS, names=names))).totals == dict(zip(names, SUMS, strict=True))
