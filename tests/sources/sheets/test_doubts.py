"""Sheets that could be read in two ways."""

import pytest

from tests.sheets import (
    NAMES,
    RUNNING,
    SCORES,
    SUMS,
    TOTALS,
    WILDS,
    errors,
    games,
    notes,
    report,
    table,
    turned,
)

BOTH_WAYS = pytest.mark.parametrize("way", [list, turned])
SEVEN_ROUNDS = [[0, 15, 40], [25, 0, 5], [10, 65, 0], [0, 5, 30], [45, 0, 10], [5, 20, 0], [0, 35, 15]]


def faults(found):
    return [(code, number, player) for code, _, number, player in errors(found)]


# ---- A round, or totals without a label


@BOTH_WAYS
@pytest.mark.parametrize(
    "rows", [[*table(cells=RUNNING), ["", 107, 27, 92]], [NAMES, *RUNNING, [107, 27, 92]]]
)
def test_a_slip_in_unlabelled_totals_is_no_twelfth_round(way, rows):
    found = report(way(rows))
    assert (faults(found), found.totals) == ([("wrong-total", 11, "Ben")], TOTALS)
    assert "are read as totals" in notes(found)


def test_unlabelled_totals_do_not_bring_a_leaver_back():
    cells = [[*row, dev] for row, dev in zip(RUNNING, [13, 18] + [""] * 9, strict=True)]
    found = report([[*NAMES, "Dev"], *cells, [*SUMS, 18]])
    assert (faults(found), found.winners) == ([], ("Ben",))


@pytest.mark.parametrize("everybody_out", [3, 11])
def test_running_totals_that_all_stand_still_are_a_round(everybody_out):
    rows = [*RUNNING[: everybody_out - 1], RUNNING[everybody_out - 2], *RUNNING[everybody_out:]]
    assert report([NAMES, *rows]).finished


def test_a_round_that_adds_up_those_above_by_chance():
    found = report([NAMES, [0, 17, 23], [11, 0, 5], [11, 0, 28], *SCORES[3:]])
    assert (faults(found), found.finished) == ([], True)


@pytest.mark.parametrize("label", ["", "Final", "Final round"])
def test_a_last_round_without_its_number(label):
    found = report(table([*range(1, 11), label]))
    assert (faults(found), found.totals, "read as round 11" in notes(found)) == ([], TOTALS, True)


def test_a_row_called_final_may_be_the_totals():
    assert faults(report([*table(), ["Final", 107, 27, 92]])) == [("wrong-total", 11, "Ben")]


# ---- Labels


@BOTH_WAYS
@pytest.mark.parametrize(
    "labels",
    [
        "SS|SR|RR|SSS|SSR|SRR|RRR",
        "2B|1B1R|2R|3B|2B 1R|1B 2R|3R",
        "3-3|3-4|4-4|3-3-3|3-3-4|3-4-4|4-4-4",
        "2x3|1x3 1x4|2x4|3x3|2x3 1x4|1x3 2x4|3x4",
        "2 threes|1 three 1 four|2 fours|3 threes|2 threes 1 four|1 three 2 fours|3 fours",
        "First|Second|Third|Fourth|Fifth|Sixth|Seventh",
        "1/3|2/4|3/5|4/6|5/7|6/8|7/9",
    ],
)
def test_seven_rounds_however_they_are_called(way, labels):
    found = report(way(table(labels.split("|"), SEVEN_ROUNDS)), game="shanghai-7")
    assert (faults(found), found.totals, found.winners) == ([], {"Ann": 85, "Ben": 140, "Cat": 100}, ("Ann",))


@BOTH_WAYS
def test_a_table_with_words_on_both_sides_is_read_the_right_way_round(way):
    found = report(way(table(["Dreien", "Vieren", "Fünfen", "Sechsen"])))
    assert found.totals == {"Ann": 28, "Ben": 21, "Cat": 42}
    assert "Ann, Ben and Cat are taken to be the players" in notes(found)


@pytest.mark.parametrize(
    ("labels", "game", "fitting"),
    [
        (WILDS, "shanghai", "five-crowns"),
        (["SS", "SR", "RR", "SSS", "SSR"], "shanghai", "shanghai-7"),
        (["2 sets", "set + run", "2 runs"], "five-crowns", "shanghai"),
    ],
)
def test_labels_of_another_game_are_pointed_out(labels, game, fitting):
    found = report(table(labels, SEVEN_ROUNDS), game=game)
    (note,) = (each for each in found.diagnostics if "not labelled as" in each.message)
    assert f"`--game {fitting}`" in note.help


# ---- A player, or something else


@pytest.mark.parametrize("heading", ["Dealer", "Minutes", "Duration (min)"])
def test_numbers_that_are_neither_rounds_nor_scores(heading):
    found = report([[heading, *NAMES], *([at % 3 + 1, *row] for at, row in enumerate(SCORES))])
    assert (faults(found), found.totals) == ([], TOTALS)


def test_a_player_who_scores_as_rounds_count():
    rows = [["Ann", "Ben"], [3, 0], [4, 0], [5, 0], [6, 0], [0, 9]]
    assert report(rows, game="three-thirteen").totals == {"Ann": 18, "Ben": 9}


def test_a_name_that_holds_a_word_of_the_headings():
    assert report(table(names=["Sum Yi", "Ben", "Min"])).players == ("Sum Yi", "Ben", "Min")


@pytest.mark.parametrize("sign", ["x", "-"])
def test_a_leaver_who_is_crossed_out_does_not_win(sign):
    cells = [[*row, dev] for row, dev in zip(SCORES, [13, 5] + [sign] * 9, strict=True)]
    found = report(table(cells=cells, names=[*NAMES, "Dev"]))
    assert (faults(found), found.totals["Dev"], found.winners) == ([], 18, ("Ben",))


@pytest.mark.parametrize(
    "under", [[[], ["Jokers cost", 50]], [[], ["Ben", 72], ["Cat", 92]], [["Won: Ben", 72]]]
)
def test_jottings_under_players_down_the_side(under):
    found = report([*turned(table()), *under])
    assert (faults(found), found.totals, "stands apart" in notes(found)) == ([], TOTALS, True)


@pytest.mark.parametrize("line", [["Winner", "Cat"], ["Winner: Cat"]])
def test_a_wrong_winner_under_players_down_the_side(line):
    assert faults(report([*turned(table()), [], line])) == [("wrong-winner", 11, "Cat")]


def test_a_title_over_players_down_the_side_is_no_player():
    rows = [["Game night"], *turned([NAMES, *SCORES])]
    assert (games(rows)[0].log.tags, "Game night" in notes(report(rows))) == ({"title": "Game night"}, False)


# ---- Scores or totals


def test_dashes_speak_for_round_scores():
    rows = table(WILDS, [[13, "-", 15], [22, 30, "-"], [49, "-", "-"]])
    assert report(rows).totals == {"Ann": 84, "Ben": 30, "Cat": 15}


def test_the_same_number_again_speaks_for_running_totals():
    assert report(table(cells=[[0, 41], [0, 41], [0, 41]], names=NAMES[:2])).totals["Ben"] == 41
