import json

from tests.commands import upcard
from tests.tables import crowns


def test_the_sheet_shows_recomputed_beside_recorded():
    done = upcard("score", "sample:mistakes")
    rows = [line.split() for line in done.stdout.splitlines()]
    assert ["2", "4s", "20", "(4)", "7", "0"] in rows
    assert ["Total", "29", "(13)", "25", "(15)", "37"] in rows
    assert ("the corrections change who won" in done.stdout, done.returncode) == (True, 1)


def test_csv_has_a_column_for_recorded_numbers_that_differ():
    assert upcard("score", "sample:mistakes", "--format", "csv").stdout.splitlines() == [
        "Round,Ann,Ben,Cat,Ann (recorded),Ben (recorded)",
        "1,0,0,37,0,0",
        "2,20,7,0,4,7",
        "3,9,18,0,9,18",
        "Total,29,25,37,13,15",
    ]


def test_json_has_each_round():
    (game,) = json.loads(upcard("score", "sample:mistakes", "--format", "json").stdout)["games"]
    assert (game["rounds"][1]["scores"]["Ann"], game["rounds"][1]["recorded"]["Ann"]) == (20, 4)
    assert game["winners"] == ["Ben"]


def test_names_stay_text():
    text = crowns("scores: =1+1 0, <b>|x 20", players="=1+1, <b>|x")
    assert upcard("score", "-", "--format", "csv", input=text).stdout.startswith("Round,'=1+1,<b>|x\n")
    assert r"| =1+1 | \<b\>\|x |" in upcard("score", "-", "--format", "markdown", input=text).stdout


def test_an_unreadable_game_is_explained_and_gets_no_sheet():
    done = upcard("score", "-", "--format", "csv", input=crowns("Ann juggles"))
    assert (done.returncode, done.stdout, "`juggles` is not an action" in done.stderr) == (2, "", True)
