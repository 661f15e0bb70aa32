"""What a sheet's cells are taken to mean, and where its faults are shown."""

import pickle
from io import BytesIO

import pytest

from notation.text.reader import read_text
from notation.text.writer import write_log
from replay.sources.kinds import kind_of
from replay.sources.paths import games_in, read_games
from replay.sources.settings import Settings
from replay.sources.sheets.dates import date_in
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

SHANGHAI = ["2 sets", "1 set + 1 run", "two runs", "3 books", "set + run of 7"]
SEVEN = ["S3 S3", "S3 R4", "R4 R4", "S3 S3 S3", "S3 S3 R4", "S3 R4 R4", "R4 R4 R4"]
FIVES = [[0, 15, 40], [25, 0, 5], [10, 65, 0]] * 3


def changed(rows, row, column, text):
    rows = [list(each) for each in rows]
    rows[row][column] = text
    return rows


def with_dev(cells, rows=SCORES):
    padded = [*cells, *[""] * 11]
    return table(cells=[[*row, dev] for row, dev in zip(rows, padded, strict=False)], names=[*NAMES, "Dev"])


# ---- Faults


def test_a_fault_names_the_cell_the_round_and_the_player():
    found = report([["Title"], [], *changed(table(), 2, 3, 4)])
    assert errors(found) == [("impossible-score", "cell D5", 2, "Cat")]
    (error,) = found.errors
    assert (error.line, error.column) == (5, 4)
    assert (error.excerpt, error.underline) == ("2 | 11 | 0 | 4", (14, 15))
    assert "face value" in error.help


def test_a_fault_down_the_side_and_in_a_worksheet():
    book = as_workbook(July=turned(changed(table(), 2, 3, 4)))
    assert errors(report(book, name="a.xlsx")) == [
        ("impossible-score", "cell C4 of worksheet July", 2, "Cat")
    ]


@pytest.mark.parametrize("label", ["Total", "", "Yhteensä"])
def test_a_wrong_total_row(label):
    assert errors(report([*table(), [label, 107, 27, 92]])) == [("wrong-total", "cell C13", 11, "Ben")]


def test_a_total_row_belongs_to_the_last_recorded_round():
    rows = [*table(cells=SCORES[:3] + [[]] * 8), ["Total", 21, 21, 38]]
    assert errors(report(rows)) == [("wrong-total", "cell D13", 3, "Cat")]


def test_a_total_row_that_is_not_the_last_running_total():
    found = report([*table(cells=RUNNING), ["Total", 107, 27, 92]])
    assert errors(found) == [("wrong-total", "cell C13", 11, "Ben")]
    assert found.totals == TOTALS


def test_a_slip_in_running_totals_does_not_make_them_scores():
    found = report(changed(table(cells=RUNNING), 9, 1, 11))
    assert errors(found) == [("impossible-score", "cell B10", 9, "Ann")]
    assert found.totals == TOTALS


def test_a_wrong_running_total_beside_its_score():
    rows = [["", "Ann", "", "Ben", ""], ["", *["Score", "Total"] * 2], [1, 0, 0, 19, 19], [2, 5, 5, 0, 29]]
    assert errors(report(rows)) == [("wrong-total", "cell E4", 2, "Ben")]


def test_a_wrong_winner():
    assert errors(report([*table(), ["Winner: Cat"]])) == [("wrong-winner", "cell A13", 11, "Cat")]


def test_a_round_without_a_zero():
    assert [error[::2] for error in errors(report(changed(table(), 1, 1, 15)))] == [("nobody-out", 1)]


def test_a_stalemate_in_the_notes():
    rows = [["Round", *NAMES, "Notes"], [1, 0, 5, 10], [2, 5, 20, 10, "stalemate"], [3, 10, 0, 5]]
    assert report(rows, game="shanghai").verdict == "consistent"


@pytest.mark.parametrize("text", ["1O", "12.5", "#REF!", "x", "(5)"])
def test_a_cell_that_is_no_score(text):
    found = report(changed(table(), 4, 1, text))
    assert (found.verdict, errors(found)) == ("unreadable", [("bad-cell", "cell B5", 4, "Ann")])


def test_a_column_that_is_not_read_is_never_dropped_in_silence():
    assert {error[::3] for error in errors(report(with_dev([7.5] * 11)))} == {("bad-cell", "Dev")}
    assert "`Dev` has no scores" in notes(report(with_dev(["lots"] * 11)))


@pytest.mark.parametrize("text", ["1O", "2S", "#REF!"])
def test_a_latecomer_whose_only_cell_is_no_score(text):
    assert errors(report(with_dev([""] * 10 + [text]))) == [("bad-cell", "cell E12", 11, "Dev")]


def test_scores_without_a_name():
    assert errors(report(changed(with_dev([5, 8, 3] * 4), 0, 2, ""))) == [("bad-cell", "cell C1", None, None)]


def test_two_players_of_one_name():
    assert errors(report(table(names=["Ann", "Ben", "ann"]))) == [("duplicate-player", "cell D1", None, None)]


# ---- Who is at the table


@pytest.mark.parametrize(("cells", "rows"), [([13, 5, 0], SCORES), ([13, 18, 18], RUNNING)])
def test_a_leaver_never_wins(cells, rows):
    found = report([*with_dev(cells, rows), ["Total", *SUMS, 18]])
    assert (errors(found), found.totals["Dev"], found.winners) == ([], 18, ("Ben",))
    assert "Dev has no scores after round 3, so has left and cannot win" in notes(found)


@pytest.mark.parametrize(("cells", "rows"), [([30, 0, 50], SCORES), ([30, 30, 80], RUNNING)])
def test_a_latecomer_joins_where_their_scores_start(cells, rows):
    found = report(with_dev([""] * 8 + cells, rows))
    assert (errors(found), found.totals["Dev"]) == ([], 80)
    assert "Dev has no scores before round 9, so joins there" in notes(found)


def test_a_latecomers_head_start_in_the_total_row():
    found = report([*with_dev([""] * 8 + [30, 0, 5]), ["Total", *SUMS, 103]])
    assert (errors(found), found.totals["Dev"], found.winners) == ([], 103, ("Ben",))
    assert "starting from 68" in notes(found)


def test_a_latecomers_first_running_total_may_be_more_than_any_hand():
    found = report(with_dev(["", 500, *range(506, 560, 6)], RUNNING))
    assert (errors(found), found.totals["Dev"]) == ([], 554)


def test_a_latecomer_with_a_head_start_may_go_out_at_once():
    rows = table(cells=[[0, 19, 17], [5, 19, 22], [15, 29, 32, 20], [15, 39, 42, 25]], names=[*NAMES, "Dev"])
    found = report(rows)
    assert (errors(found), found.totals["Dev"], found.rounds[2].out) == ([], 25, "Dev")


def test_an_empty_cell_is_not_recorded():
    found = report(changed(table(), 4, 1, ""))
    assert (errors(found), found.totals["Ann"], found.winners) == ([], None, ())
    assert "Ann's score is not recorded in round 4" in notes(found)


def test_a_gap_in_running_totals_loses_nothing():
    found = report(changed(table(cells=RUNNING), 4, 1, ""))
    assert (errors(found), found.totals) == ([], TOTALS)


def test_empty_cells_of_those_who_went_out_accuse_nobody():
    found = report([*table(cells=[[points or "" for points in row] for row in SCORES]), ["Total", *SUMS]])
    assert (errors(found), found.totals, found.winners) == ([], TOTALS, ("Ben",))


def test_a_whole_round_not_recorded():
    found = report(table(cells=[*SCORES[:3], [], *SCORES[4:]]))
    assert (errors(found), len(found.rounds)) == ([], 11)


def test_a_player_may_sit_out_a_round_of_a_sheet():
    found = report(changed(table(), 4, 1, "sat out"))
    assert (errors(found), found.totals["Ann"], found.rounds[3].absent) == ([], 100, ("Ann",))


# ---- Rounds


@pytest.mark.parametrize("labels", [range(5, 12), WILDS[4:], range(7, 14)])
@pytest.mark.parametrize("cells", [SCORES[4:], RUNNING[4:]])
def test_a_sheet_that_starts_late(labels, cells):
    found = report([*table(labels, cells), ["Total", *SUMS]])
    assert (errors(found), found.rounds[0].round, found.totals) == ([], 5, TOTALS)


def test_totals_brought_forward():
    header, *rounds = table(range(5, 12), SCORES[4:])
    found = report([header, ["Brought forward", *RUNNING[3]], *rounds])
    assert (errors(found), found.winners, found.totals) == ([], ("Ben",), TOTALS)


def test_labels_from_three_are_cards_unless_they_say_round():
    cards = report(table(range(3, 7)))
    assert (cards.rounds[0].round, "3 is round 1" in notes(cards)) == (1, True)
    assert report(table([f"Round {n}" for n in range(3, 7)])).rounds[0].round == 3


def test_playing_down_from_the_kings():
    found = report(table(WILDS[::-1], SCORES[::-1]))
    assert (errors(found), found.winners) == ([], ("Ben",))


@pytest.mark.parametrize("cells", [SCORES[:4] + [[0, 0, 0]] * 7, RUNNING[:4] + [RUNNING[3]] * 7])
def test_a_templates_rounds_to_come_are_not_played(cells):
    found = report(table(cells=cells))
    assert (errors(found), len(found.rounds), found.finished) == ([], 4, False)


def test_penalties_and_bonuses():
    found = report([*table(), ["Penalty", "", 25, ""], ["Bonus", 10], ["Total", 97, 97, 92]])
    assert (errors(found), found.winners) == ([], ("Cat",))


def test_negative_scores_point_to_the_house_rule():
    rows = table(cells=[[points or -10 for points in row] for row in SCORES])
    assert any("--rule out-bonus=10" in (each.help or "") for each in report(rows).diagnostics)
    found = report(rows, house=(("out-bonus", "10"),))
    assert (errors(found), found.totals["Ben"]) == ([], 32)


def test_a_tiebreak_row_is_read_as_the_tiebreak():
    found = report([*changed(table(), 11, 2, 32), ["Total", 107, 92, 92], ["Tiebreak", "", 9, 0]])
    assert (errors(found), found.winners) == ([], ("Cat",))


# ---- Scores or totals, and which game


def test_a_sheet_says_whether_its_cells_were_taken_for_scores_or_totals():
    assert "read as round scores" in notes(report(table()))
    assert "read as running totals" in notes(report(table(cells=RUNNING)))


def test_numbers_that_fit_both_readings_need_the_option():
    rows = table(cells=[[0, 15], [0, 22]], names=NAMES[:2])
    (error,) = report(rows).errors
    assert (error.code, "--sheet totals" in error.help) == ("unclear-sheet", True)
    assert [report(rows, sheet=sheet).totals["Ben"] for sheet in ("scores", "totals")] == [37, 22]
    assert [report([*rows, ["Total", 0, n]]).totals["Ben"] for n in (37, 22)] == [37, 22]


@pytest.mark.parametrize(
    ("rows", "name", "game"),
    [
        (table(), "a.csv", "five-crowns"),
        (table(WILDS[:3]), "a.csv", "five-crowns"),
        ([["5 Crowns!"], *table(range(1, 4))], "a.csv", "five-crowns"),
        ([["Game:", "Three Thirteen"], *table(WILDS)], "a.csv", "three-thirteen"),
        (table(range(1, 4)), "FiveCrowns_2026-03-13.csv", "five-crowns"),
        (table(SHANGHAI, FIVES), "a.csv", "shanghai"),
        (table([*SEVEN, "2 sets + run", "two 5-card runs", "3 long runs"], FIVES * 2), "a.csv", "shanghai"),
        (table(SHANGHAI[:3], FIVES), "a.csv", "shanghai"),
        (table(range(1, 4)), "Crowns with Greg.csv", "five-crowns"),
        (table(range(1, 4), FIVES), "shanghai 7 july.csv", "shanghai"),
        ([["Shanghai"], *table(SEVEN, FIVES)], "a.csv", "shanghai-7"),
        ([["Contract rummy"], *table(SEVEN, FIVES)], "a.csv", "contract-rummy"),
    ],
)
def test_the_game_is_found_where_the_sheet_makes_it_plain(rows, name, game):
    found = report(rows, name=name, game=None)
    assert (found.game, found.verdict) == (game, "consistent")
    assert "going by" in notes(found)


@pytest.mark.parametrize(
    ("rows", "choice"),
    [
        (table(range(1, 4)), "--game five-crowns"),
        (table(SEVEN, FIVES), "`--game contract-rummy` or `--game shanghai-7`"),
        (table(SHANGHAI[:3]), "`--game contract-rummy`"),
        (table(WILDS, [[0, 1, 5], [2, 0, 1]]), "`--game five-crowns` or `--game three-thirteen`"),
    ],
)
def test_a_sheet_that_does_not_make_its_game_plain_asks_for_it(rows, choice):
    (error,) = report(rows, game=None).errors
    assert (error.code, choice in error.help) == ("unclear-sheet", True)


@pytest.mark.parametrize("label", ["3 long runs", "Three big runs", "3 five-card runs"])
def test_the_count_in_a_contract_is_no_round_number(label):
    found = report(table([*SEVEN, "2 sets + run", "set + run of 10", label], FIVES * 2), game="shanghai")
    assert ([each.round for each in found.rounds], errors(found)) == ([*range(1, 11)], [])


def test_contracts_place_a_sheet_that_starts_late():
    assert [each.round for each in report(table(SHANGHAI[2:], FIVES), game="shanghai").rounds] == [3, 4, 5]


# ---- Titles, dates and names


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("2026-07-12", ["2026-07-12"]),
        ("Night of 12.7.26", ["2026-07-12"]),
        ("Sunday 12th July, 2026", ["2026-07-12"]),
        ("Jul 12, 2026", ["2026-07-12"]),
        ("12-Jul-26", ["2026-07-12"]),
        ("7/25/2026", ["2026-07-25"]),
        ("12/07/2026", ["2026-07-12", "2026-12-07"]),
    ],
)
def test_dates_are_read_as_people_write_them(text, days):
    assert [day.isoformat() for day in date_in(text).readings] == days


def test_a_title_and_a_date_are_kept():
    (game,) = games([['"Game night #3, 12.07.2026"'], *table()])
    assert game.log.tags == {"title": "Game night no. 3", "date": "2026-07-12"}


def test_a_date_in_doubt_is_not_guessed():
    rows = [["Date", "3/4/2026"], *table()]
    assert games(rows)[0].log.tags == {"date": "3/4/2026"}
    assert "could be 2026-03-04 or 2026-04-03" in notes(report(rows))


def test_names_become_ones_that_a_log_can_hold():
    (game,) = games(table(names=["'=1+1", "Ben (guest)", "<b>\x1b[2J"]))
    assert game.log.players == ("=1+1", "Ben guest", "<b> 2J")
    assert read_text(write_log(game.log))[0].players == game.log.players


# ---- Files


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        ("Dear Ann,\nthank you.\n", "no table of names and scores"),
        ("name,age,height\nAnn,31,170\nBen,45,182\n", "nobody scores 0"),
        ("id,price,stock\n1,31,170\n2,45,182\n3,12,5\n", "nobody scores 0"),
        ("Date,Ann,Ben\n2026-01-01,5,10\n2026-01-08,3,8\n", "nobody scores 0"),
        ("Dues\nDate,Ann,Ben\n2026-01-01,97,120\n2026-01-08,143,88\n", "nobody scores 0"),
        ("Card,Low,High\n3,3,5\n4,4,5\nKing,13,10\nJoker,50,25\n", "values of cards"),
        ("Card,Five Crowns,Shanghai\n3,3,5\n4,4,5\n5,5,5\n", "values of cards"),
        ("Round,Ann,Ben\n1,,\n2,,\n", "no table of names and scores"),
        ("Round,Ann,Ben\n" + "1,0,5\n" * 300, "too many"),
    ],
)
def test_a_csv_that_is_no_score_sheet(text, cause):
    (error,) = report(text).errors
    assert (error.code, cause in error.message) == ("not-a-sheet", True)


def test_worksheets_without_scores_are_passed_over_aloud():
    found = reports(as_workbook(Rules=[["No peeking"]], One=table(), Empty=[], Two=table()), name="a.xlsx")
    assert [each.totals for each in found] == [TOTALS, TOTALS]
    assert "worksheet `Rules`" in notes(found[0])


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.CSV", b"anything", "sheet"),
        ("a.jsonl", b"", "json"),
        ("a.rummy", b"Round,Ann,Ben\n1,0,5\n", "log"),
        ("<stdin>", b"\xef\xbb\xbf {", "json"),
        ("<stdin>", b"PK\x03\x04", "sheet"),
        ("<stdin>", b"Game: Five Crowns\nRound,Ann,Ben\n1,0,5\n", "sheet"),
        ("<stdin>", b"[draft]\ngame: five-crowns\nplayers: 1, 2\n", "log"),
        ("<stdin>", b"round 1\nscores: Ann 0, Ben 12\n", "note"),
        ("<stdin>", b"[14/03/2025, 19:42] Ann: 3s me 0, Ben 12\n", "note"),
        ("a.txt", b"Ann: 0,12,5\nBen: 9,0,0\n", "note"),
        ("a.txt", b"game: shanghai\nround 1\nAnn draws, discards 9s\n", "log"),
    ],
)
def test_telling_kinds_of_file_apart(name, content, kind):
    assert kind_of(name, content) == kind


def test_a_folder_gives_its_sheets_and_logs(tmp_path):
    (tmp_path / "a.csv").write_text(as_text(table()))
    (tmp_path / "b.xlsx").write_bytes(as_workbook(One=table()))
    (tmp_path / "~$b.xlsx").write_bytes(b"lock")
    (tmp_path / "c.rummy").write_text("game: shanghai\nplayers: Ann, Ben, Cat\n")
    assert [game.rules.name for game in read_games([tmp_path])] == ["five-crowns", "five-crowns", "shanghai"]


def test_a_game_can_go_to_another_process():
    (pending,) = games_in(BytesIO(as_text(table()).encode()), "a.csv", Settings())
    assert pickle.loads(pickle.dumps(pending))().players == tuple(NAMES)
