import pytest

from tests.commands import upcard
from tests.tables import crowns, shanghai

FIRST = crowns("Ann is dealt 5h 5c 9d\nBen is dealt Qh Qd 4c\nAnn draws Jc, discards Jc")
SECOND = shanghai("Dev draws, discards 9s\nFay buys 9s, draws 2c 3c", players="Dev, Eve, Fay")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "one.rummy").write_text(FIRST)
    (tmp_path / "two.rummy").write_text(FIRST + SECOND)
    return tmp_path


def test_an_illegal_game_is_printed_to_its_end_with_its_faults():
    done = upcard("replay", "sample:mistakes")
    lines = done.stdout.splitlines()
    assert (done.returncode, done.stderr) == (1, "")
    assert sum(line.startswith("  FAULT: ") for line in lines) == 3
    assert "  Ben wins with 25 points." in lines
    assert max(map(len, lines)) <= 80
    assert "\x1b" not in done.stdout


def test_a_player_is_told_what_they_saw():
    done = upcard("replay", "-", "--player", "ben", input=FIRST)
    assert done.returncode == 0
    assert done.stdout.startswith("Five Crowns, as Ben saw it\n")
    assert "Ann is dealt 3 cards." in done.stdout
    assert "Ben is dealt Q♥ Q♦ 4♣." in done.stdout


def test_several_games_are_all_printed(folder):
    done = upcard("replay", "two.rummy", cwd=folder)
    assert done.returncode == 1
    assert done.stdout.index("Ann draws") < done.stdout.index("Game 2 of 2") < done.stdout.index("Dev draws")


def test_one_game_is_chosen_and_house_rules_are_laid_over_it(folder):
    done = upcard("replay", "two.rummy", "--number", 2, "--rule", "buy-penalty=2", cwd=folder)
    assert done.returncode == 0
    assert "Ann" not in done.stdout
    assert "House rule: If the player in turn" in done.stdout


def test_a_score_sheet_is_told():
    done = upcard(
        "replay", "-", "--game", "shanghai", "--sheet", "totals", input="Ann,Ben,Cat\n0,15,20\n25,15,50\n"
    )
    assert "Cat scores 30, as recorded." in done.stdout


def test_users_text_cannot_command_a_terminal():
    done = upcard("replay", "-", input=crowns("note: a\x9b2Jb\nAnn draws  # c\u202ed"))
    assert "Note: a" in done.stdout
    assert not {"\x9b", "\u202e"} & set(done.stdout)


def test_the_page_is_written(folder):
    done = upcard("replay", "two.rummy", "--number", 2, "--html", "page.html", cwd=folder)
    assert (done.returncode, done.stdout) == (1, "")
    assert "Fay" in (folder / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("missing.rummy", "there is no such file"),
        ("missing.rummy --html page.html", "there is no such file"),
        ("one.rummy --player Zed", "`Zed` is not in this game; its players are Ann and Ben"),
        ("two.rummy --number 3", "there is no game 3: two.rummy holds 2 games"),
        ("two.rummy --html page.html", "choose one with --number"),
        ("one.rummy --html ./one.rummy", "is also being read"),
        ("one.rummy --html two.rummy", "it holds a log, not a page"),
        ("one.rummy --html page.html --player Zed", "`Zed` is not in this game"),
    ],
)
def test_a_wrong_call_gets_one_line_and_changes_no_file(folder, arguments, words):
    done = upcard("replay", *arguments.split(), cwd=folder)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert words in done.stderr
    assert {file.name: file.read_text() for file in folder.iterdir()} == {
        "one.rummy": FIRST,
        "two.rummy": FIRST + SECOND,
    }
