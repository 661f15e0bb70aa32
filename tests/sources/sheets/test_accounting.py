"""Every cell of a sheet is used, or named. What is no game or no player never becomes one."""

import io
import zipfile

import pytest
from openpyxl import load_workbook

from replay.api import check, parse
from replay.sources.paths import read_games
from replay.sources.settings import Settings
from tests.sheets import (
    NAMES,
    RUNNING,
    SCORES,
    SUMS,
    TOTALS,
    WILDS,
    as_text,
    as_workbook,
    errors,
    games,
    notes,
    report,
    reports,
    table,
    turned,
)  # fmt: skip
from tests.sources.sheets.test_layouts import DEALERS, TOTAL, with_column
from tests.sources.sheets.test_meaning import FIVES, SHANGHAI, changed

BOTH_WAYS = pytest.mark.parametrize("way", [list, turned])
SEASON = [
    ["Date", *NAMES, "Winner"],
    ["2026-01-05", 120, 88, 140, "Ben"],
    ["2026-01-12", 97, "away", 160, "Ann"],
]


def faults(found):
    return [(code, number, player) for code, _, number, player in errors(found)]


def signed(sign, rows=SCORES):
    return table(cells=[[points or sign for points in row] for row in rows])


# ---- Blanks, crosses and dashes


@BOTH_WAYS
@pytest.mark.parametrize("sign", ["", "x", "X", "-"])
def test_a_sign_in_every_round_is_who_went_out(way, sign):
    found = report(way(signed(sign, [[0, 0, 23], *SCORES[1:]])))
    assert (errors(found), found.totals) == ([], TOTALS | {"Ben": 55})


@pytest.mark.parametrize("sign", ["", "x"])
def test_one_sign_is_who_went_out_if_nobody_else_did(sign):
    found = report(changed(table(), 5, 1, sign))
    assert (found.totals, "Ann went out in round 5" in notes(found)) == (TOTALS, True)


def test_a_blank_among_running_totals_stands_still():
    rows = [
        [total if score else "" for score, total in zip(*both, strict=True)]
        for both in zip(SCORES, RUNNING, strict=True)
    ]
    assert report(table(cells=rows)).totals == TOTALS


def test_a_total_that_is_disproved_names_no_winner():
    found = report([*changed(table(), 4, 1, "?"), ["Total", 50, 72, 92]])
    assert (faults(found), found.winners) == ([("wrong-total", 11, "Ann")], ())


# ---- Buys, dealers and who went out


@BOTH_WAYS
@pytest.mark.parametrize("heading", ["Buys", "Ben buys", "B buys"])
@pytest.mark.parametrize("count", [4, "IIII", "✓✓✓✓"])
def test_buys_beside_the_scores(way, heading, count):
    rows = with_column(
        with_column(table(SHANGHAI[:3], FIVES), 3, [heading, 1, count, ""]),
        2,
        [heading.replace("Ben", "Ann").replace("B ", "A "), 1, 1, 1],
    )
    assert faults(report(way(rows), game="shanghai")) == [("buy-limit", 2, "Ben")]


@BOTH_WAYS
def test_buys_in_a_table_of_their_own(way):
    buys = table(SHANGHAI[:3], [[1, 0, 2], [0, 4, 1], [1, 1, 1]], corner="Buys")
    assert faults(report([*way(table(SHANGHAI[:3], FIVES)), [], *way(buys)], game="shanghai")) == [
        ("buy-limit", 2, "Ben")
    ]


def test_a_tally_of_buys_proves_no_score_wrong():
    found = report([["Hand", "Ann", "Ann buys", "Ben", "Cat"], ["Round 7", 35, 1, 0, 20]], game="shanghai")
    assert (found.verdict, [each.code for each in found.diagnostics][-1]) == (
        "consistent",
        "impossible-score",
    )


def test_the_dealers_give_the_order_of_the_seats():
    found = report(with_column(table(), 1, ["Dealer", *(["Ann", "Cat", "Ben"] * 4)[:11]]))
    assert (errors(found), found.players) == ([], ("Ann", "Cat", "Ben"))


def test_a_wrong_dealer():
    rows = with_column(table(), 1, ["Dealer", *DEALERS])
    assert faults(report(changed(rows, 2, 1, "C"))) == [("wrong-dealer", 2, "Cat")]


def test_who_went_out_must_have_no_points():
    rows = with_column(table(), 4, ["Went out", *(NAMES[row.index(0)] for row in SCORES)])
    (game,) = games(changed(rows, 3, 4, "Ben"))
    assert (faults(check(game)), check(game).totals) == ([("contradiction", 3, "Ben")], TOTALS)
    assert "Ben is said to have gone out" in game.log.rounds[2].lines[-1].events[0].text


# ---- Columns that are no player


@pytest.mark.parametrize(
    "column",
    [
        ["Session", *[1] * 11],
        ["Room", *[7] * 11],
        ["Everybody", *map(sum, SCORES)],
        ["Cat▲", *(row[2] for row in RUNNING)],
        ["Bisher", *(row[2] for row in RUNNING)],
        ["Diff (A-B)", *(row[0] - row[1] for row in SCORES)],
        ["filled?", *[1] * 10, 0],
        ["Unnamed: 0", *range(11)],
    ],
    ids=lambda column: column[0],
)
def test_a_column_that_is_no_player(column):
    found = report(with_column(table(), 4, column))
    assert (errors(found), found.totals) == ([], TOTALS)


def test_a_column_that_may_be_no_player_is_refused():
    rows = with_column([*table(), TOTAL], 4, ["Biscuits", *range(30, 8, -2), ""])
    assert "`Biscuits` alone has no total" in report(rows).errors[0].message


def test_words_that_all_headings_share_are_no_part_of_a_name():
    assert report(table(names=[f"Points left [{name}]" for name in NAMES])).totals == TOTALS


# ---- Rows and cells that are not read


def test_stray_numbers_are_named_with_their_cells():
    found = report(with_column(table(), 4, ["Notes", "2 jokers!", *[""] * 10]))
    assert (found.totals, "not read: `2 jokers!`, in cell E2" in notes(found)) == (TOTALS, True)


@pytest.mark.parametrize(
    "rows",
    [
        [*table()[:4], ["Oops", 25, "", ""], *table()[4:]],
        with_column(table(), 4, ["Notes", "Ben +10 penalty", *[""] * 10]),
    ],
)
def test_numbers_that_could_change_a_total_are_refused_unless_the_totals_agree(rows):
    assert "could change a total" in report(rows).errors[0].message
    assert report([*rows, TOTAL]).totals == TOTALS


def test_a_remark_after_a_score():
    assert report(changed(table(), 9, 1, "36 ouch")).totals == TOTALS


@pytest.mark.parametrize("label", ["12", "Extra round", "12 (OT)", "Sudden death"])
def test_an_extra_round_for_a_tie(label):
    found = report([*changed(table(), 11, 2, 32), [label, "", 9, 0]])
    assert (errors(found), found.totals["Ben"], found.winners) == ([], 92, ("Cat",))


def test_totals_and_a_winner_that_stand_apart():
    beside = with_column(with_column(table(), 4, [""] * 12), 5, ["Standings", *NAMES, *[""] * 8])
    assert faults(report(with_column(beside, 6, ["", 107, 27, 92, *[""] * 8]))) == [
        ("wrong-total", 11, "Ben")
    ]
    assert faults(report([["Winner", "Cat"], [], *table()])) == [("wrong-winner", 11, "Cat")]
    header, first, *rest = table()
    panel = [[*header, "", "Winner", "Cat"], [*first, "", "Pot", "$4.00"], *rest]
    assert faults(report(panel)) == [("wrong-winner", 11, "Cat")]


def test_a_game_that_goes_on_in_a_second_block():
    rows = [
        [*a, "", *b] for a, b in zip(table(WILDS[:6]), [*table(WILDS[6:], SCORES[6:]), [""] * 4], strict=True)
    ]
    assert report(rows).totals == TOTALS


# ---- Several games


def test_games_side_by_side_that_share_their_labels():
    rows = [
        ["", "Game 1", "", "", "Game 2"],
        *([*a, *b[1:]] for a, b in zip(table(), table(names=["Dev", "Eve", "Flo"]), strict=True)),
    ]
    assert [each.winners for each in reports(rows)] == [("Ben",), ("Eve",)]


def test_a_clubs_tables_under_one_row_of_labels():
    header, *players = turned(table(corner="Player"))
    rows = [
        ["Table", *header],
        *([number if row is players[0] else "", *row] for number in (1, 2) for row in players),
    ]
    assert [each.totals for each in reports(rows)] == [TOTALS, TOTALS]


def test_an_apps_export_that_goes_past_midnight():
    rows = [
        [7, f"2026-07-{12 + n // 8}T23:{n:02}:00", n, name, row[at], RUNNING[n - 1][at], row[at] == 0]
        for n, row in enumerate(SCORES, 1)
        for at, name in enumerate(NAMES)
    ]
    header = ["game_id", "played_at", "roundNumber", "player_name", "score", "running_total", "went_out"]
    assert report([header, *rows]).totals == TOTALS
    assert faults(report([header, *changed(rows, 1, 6, True)])) == [("contradiction", 1, "Ben")]


@BOTH_WAYS
def test_a_list_of_final_totals_is_that_many_games(way):
    found = games(way(SEASON))
    assert [game.log.tags["date"] for game in found] == ["2026-01-05", "2026-01-12"]
    assert [(check(game).totals, check(game).winners) for game in found][1] == (
        {"Ann": 97, "Cat": 160},
        ("Ann",),
    )


def test_a_wrong_winner_in_a_list_of_final_totals():
    assert [faults(each) for each in reports(changed(SEASON, 1, 4, "Cat"))] == [
        [("wrong-winner", 11, "Cat")],
        [],
    ]


@pytest.mark.parametrize(("total", "expected"), [(72, []), (82, [("contradiction", None, "Ben")])])
def test_a_summary_of_the_games_is_no_further_game(total, expected):
    book = as_workbook(July=table(), Summary=[["Date", *NAMES], ["2026-07-12", SUMS[0], total, SUMS[2]]])
    assert faults(report(book, name="a.xlsx")) == expected


@pytest.mark.parametrize(
    "rows",
    [
        [["Card", "Points"], ["Jack", 11], ["Queen", 12], ["King", 13], ["Joker", 50]],
        [["Item", "Ann", "Ben"], ["Ferry", 640, 0], ["Petrol", 0, 720]],
        [["", *NAMES], ["wifi", 11, 11, 11], ["the rug", 0, 60, 0]],
    ],
)
def test_a_worksheet_of_something_else_is_no_game(rows):
    found = report(as_workbook(Other=rows, Game=table()), name="a.xlsx")
    assert (found.totals, "Other" in notes(found)) == (TOTALS, True)


# ---- Workbooks and folders


def edited(change):
    book, stream = load_workbook(io.BytesIO(as_workbook(One=[*table(), TOTAL], Old=[["x"]]))), io.BytesIO()
    change(book)
    book.save(stream)
    return report(stream.getvalue(), name="a.xlsx")


def test_an_error_cell_is_a_bad_cell():
    found = edited(lambda book: book["One"].cell(12, 2, "#REF!"))
    assert errors(found) == [("bad-cell", "cell B12 of worksheet One", 11, "Ann")]


@pytest.mark.parametrize(
    ("change", "note"),
    [
        (
            lambda book: book["One"].cell(13, 2, "=SUM(B2:B12)"),
            "a formula with no saved value is not checked: cell B13",
        ),
        (
            lambda book: setattr(book["One"].row_dimensions[3], "hidden", True),
            "hidden rows are read like the others: 3",
        ),
        (lambda book: setattr(book["One"].column_dimensions["C"], "hidden", True), "hidden columns are read"),
        (lambda book: setattr(book["Old"], "sheet_state", "hidden"), "hidden, and not read: worksheet `Old`"),
    ],
)
def test_what_a_workbook_does_not_show_is_named(change, note):
    found = edited(change)
    assert (found.totals, note in notes(found)) == (TOTALS, True)


def test_a_formula_with_no_saved_value_is_not_who_went_out():
    assert edited(lambda book: book["One"].cell(2, 2, "=Z1")).rounds[0].recorded["Ann"] is None


def test_an_apple_numbers_file_is_named():
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("Index/Document.iwa", "x")
    (game,) = parse(stream.getvalue())
    assert "Apple Numbers" in check(game).errors[0].message


def test_a_folders_files_without_a_game_are_listed_and_change_nothing(tmp_path):
    files = {
        "a.txt": "Five Crowns\n3s: Ann 0, Ben 17",
        "b.md": "# Rules\nNo peeking.",
        "c.csv": "name,age\nAnn,31\n",
        "d.json": '{"name": "x"}',
    }
    for name, text in (files | {"e.csv": as_text(table())}).items():
        (tmp_path / name).write_text(text)
    passed = []
    found = list(
        read_games([tmp_path], Settings(passed_over=lambda name, _: passed.append(name[-5:].lstrip("/\\"))))
    )
    assert ([bool(game.rules) for game in found], passed) == ([True, True], ["b.md", "c.csv", ".json"])


def test_a_folder_without_any_game_is_an_error(tmp_path):
    (tmp_path / "b.md").write_text("# Rules")
    assert [check(game).errors[0].message for game in read_games([tmp_path])] == [
        "this folder has no games in it"
    ]


@pytest.mark.parametrize(("total", "expected"), [(72, []), (102, []), (27, [("wrong-total", 11, "Ben")])])
def test_a_total_may_stand_above_a_penalty_or_hold_it(total, expected):
    found = report([*table(), ["Total", 107, total, 92], ["Penalty", "", 30, ""]])
    assert (faults(found), found.totals["Ben"]) == (expected, 102)


@BOTH_WAYS
@pytest.mark.parametrize(
    "rows",
    [
        [*table(), ["Result", "", "", "WON"]],
        [*table(), ["", "Cat wins!", "", ""]],
        table(names=["Ann", "Ben", "Cat 🏆"]),
    ],
)
def test_ways_to_announce_a_winner(way, rows):
    assert faults(report(way(rows))) == [("wrong-winner", 11, "Cat")]
