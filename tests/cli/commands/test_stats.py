import json

import pytest

from tests.commands import upcard
from tests.family import DRAWER, SHANGHAI, game, scores
from tests.sheets import as_text, as_workbook, table


def stats(*arguments):
    return upcard("stats", *arguments)


@pytest.fixture
def drawer(tmp_path):
    (tmp_path / "a.csv").write_text(as_text(table()))
    (tmp_path / "b.xlsx").write_bytes(as_workbook(One=table(names=["Ann", "Benny", "Cat"])))
    return tmp_path


def test_sheets_and_logs_together(drawer):
    (drawer / "c.rummy").write_text(DRAWER)
    done = stats(drawer, "--format", "json", "--alias", "Benny=Ben")
    players = {
        name: (each["games"], each["wins"]) for name, each in json.loads(done.stdout)["players"].items()
    }
    assert (done.returncode, players) == (1, {"Ben": (7, 4), "Ann": (7, 3), "Cat": (7, 0)})


def test_an_unreadable_file_is_named_and_the_rest_is_counted(drawer):
    (drawer / "list.csv").write_text("eggs,milk\n")
    (drawer / "smudged.csv").write_text("Wild,Ann,Ben\n3s,0,15\n4s,l2,0\n")
    done = stats(drawer, "--alias", "Benny=Ben", "--html", drawer / "book.html")
    assert (done.returncode, "smudged.csv:3: Ann has `l2` in cell B3" in done.stderr) == (2, True)
    assert "list.csv is passed over: this is not a score sheet" in done.stderr
    assert "Ben leads with 2 wins" in done.stdout
    page = (drawer / "book.html").read_text(encoding="utf-8")
    assert ("Ben leads with 2 wins" in page, str(drawer) in page) == (True, False)


def test_the_page_is_not_written_over_a_game(drawer):
    done = stats("--html", drawer / "a.csv", drawer / "b.xlsx")
    assert (done.returncode, (drawer / "a.csv").read_text()) == (2, as_text(table()))


def test_control_characters_do_not_reach_the_terminal(tmp_path):
    (tmp_path / "a.rummy").write_text(DRAWER.replace("Ann", "A\x1bc"))
    output = stats(tmp_path).stdout
    assert ("\x1b" in output, "A\ufffdc leads" in output) == (False, True)


@pytest.mark.parametrize(("order", "day"), [("day-first", "3 April 2026"), ("month-first", "4 March 2026")])
def test_a_date_in_doubt_is_settled_by_an_option(tmp_path, order, day):
    (tmp_path / "a.csv").write_text(as_text([["3/4/2026"], *table()]))
    output = stats(tmp_path, "--dates", order).stdout
    assert (f"1 game, {day}" in output, "3/4/2026" in output) == (True, False)


def test_what_was_assumed_is_said_once(drawer):
    (drawer / "c.csv").write_text(as_text([["Five Crowns", "3/4/2026"], *table(), ["Total", 1, 72, 92]]))
    output = stats(drawer).stdout
    assert "Five Crowns: 3 games (1 with faults)" in output
    assert "note: 3 games: the cells are read as round scores" in output
    assert "c.csv: the date `3/4/2026` is left out: add `--dates day-first`" in output


def test_the_overall_standings_come_first():
    lines = upcard("stats", "-", input=DRAWER + SHANGHAI).stdout.splitlines()
    assert lines[0].startswith("Overall standings: 6 games")
    assert [line.split() for line in lines[4:6]] == [
        ["Ann", "6", "3", "75%", "7"],
        ["Ben", "6", "2", "50%", "3"],
    ]


def test_every_holder_of_a_record_is_named():
    output = upcard("stats", "-", input=game("2026-01-01", scores(0, 20, 9), scores(8, 0, 20))).stdout
    assert "worst hand        Ben, 20 points (1 January 2026, round 1)\n    shared with     Cat, 20" in output


def test_a_season_without_games_says_what_was_left_out():
    done = upcard("stats", "-", "--since", "2027", input=DRAWER)
    assert (done.returncode, done.stdout) == (2, "")
    assert "no game to count since 1 January 2027; left out: 5 games outside these dates" in done.stderr


def test_it_asks_whether_two_names_are_one_person(drawer):
    assert (
        "Are Ben and Benny one person? They never sat at one table. If so, add --alias"
        in stats(drawer).stdout
    )
