import json

import pytest

from tests.commands import upcard
from tests.terminal import Terminal

SHORT = ("--rule", "contracts=S3 S3, R4")


def test_the_same_seed_gives_the_same_games_in_any_process():
    call = ("simulate", "shanghai", "--games", 10, "--seed", 7, *SHORT)
    alone = upcard(*call, PYTHONHASHSEED="1")
    assert (alone.returncode, alone.stderr) == (0, "")
    assert upcard(*call, "--jobs", 2, PYTHONHASHSEED="2").stdout == alone.stdout
    assert len({game.partition("\nround 1\n")[2] for game in alone.stdout.split("game: ")[1:]}) == 10
    assert upcard("simulate", "shanghai", "--seed", 8, *SHORT).stdout not in alone.stdout


def test_the_games_are_legal_and_say_how_they_were_made(tmp_path):
    (tmp_path / "house.txt").write_text("rule deal: 3 4\n")
    logs = upcard(
        "simulate", "--games", 2, "--players", 3, "--bots", "Casual", "--rules", tmp_path / "house.txt"
    ).stdout
    games = json.loads(upcard("check", "--format", "json", "-", input=logs).stdout)["games"]
    assert [(g["game"], g["verdict"], len(g["players"]), len(g["rounds"])) for g in games] == [
        ("five-crowns", "legal", 3, 2)
    ] * 2
    assert (logs.count("\nsimulated: game "), logs.count(" casual"), logs.count(" careful")) == (2, 6, 0)
    seed = logs.partition("game 1 of seed ")[2].split()[0]
    again = upcard("simulate", "--players", 3, "--bots", "casual", "--rule", "deal=3 4", "--seed", seed)
    assert logs.startswith(again.stdout + "\ngame: ")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["shangai"], "did you mean `shanghai`?"),
        (["shanghai", "--players", 2], "Shanghai Rummy is for 3 to 8 players, not 2"),
        (["--players", 10**9], "Five Crowns is for 2 to 14 players"),
        (["--bots", "carful"], "`carful` is not a bot; did you mean `careful`?"),
        (["--players", 2, "--bots", "casual,casual,careful"], "3 bots are named for 2 players"),
        (["--rule", "buys=2"], "the rule `buys` has no meaning in Five Crowns"),
        (["--players", 7, "--rule", "decks=1"], "a pack of 58 cannot give 7 players 13 cards"),
    ],
)
def test_a_table_that_cannot_play_gets_one_clear_line(arguments, message):
    done = upcard("simulate", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def test_a_long_run_shows_its_progress():
    with Terminal("simulate", "--games", 100_000, "--rule", "deal=3") as terminal:
        terminal.wait_for("of 100,000 games played")
