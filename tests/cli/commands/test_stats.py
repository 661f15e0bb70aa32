import json

import pytest

from tests.commands import upcard
from tests.family import DRAWER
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
    done = stats(drawer, "--alias", "Benny=Ben", "--html", drawer / "book.html")
    assert (done.returncode, "list.csv:1: this is not a score sheet" in done.stderr) == (2, True)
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
