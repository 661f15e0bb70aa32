import pytest
from typer.testing import CliRunner

from notation.diagnostics import UpcardError
from replay.cli.app import build
from replay.rules.presets import preset_names
from replay.teaching.rulebook.faults import explanations
from tests.commands import upcard


def printed(*arguments):
    done = CliRunner().invoke(build(["rules"]), ["rules", *arguments], catch_exceptions=False)
    assert done.exit_code == 0
    return done.stdout


def test_without_a_game_the_games_are_listed():
    listing = printed()
    assert all(f"  {name} " in listing for name in preset_names())


def test_the_rules_and_options_show_house_rules(tmp_path):
    (tmp_path / "ours").write_text("rule buys: 5\nrule ace: low\n")
    text = printed("California", "--rules", str(tmp_path / "ours"), "--rule", "buys=2", "--players", "6")
    assert text.startswith("Shanghai Rummy, for 6 players\n")
    assert "3 decks and 6 jokers: 162 cards" in text
    assert "  - Each player has 2 buys a round. [house rule]\n" in text
    assert "  ace: low [house rule] (usually either)\n" in text
    assert "  decks: 3\n" in text
    assert "      5     11  a set of 3 and a run of 7\n" in text


@pytest.mark.parametrize("game", preset_names())
def test_the_rules_fit_80_columns(game):
    assert max(map(len, printed(game).splitlines())) <= 80


def test_options_without_a_meaning_are_left_out():
    text = printed("five-crowns")
    assert "  lay-off: never\n" in text
    assert "buys" not in text


@pytest.mark.parametrize("code", explanations())
def test_a_fault_is_explained_with_the_referees_own_words(code):
    text = printed("--explain", code)
    assert text.startswith(f"{code}: ")
    assert (f"[{code}]: " in text) == ("\nRight:\n" in text) == bool(explanations()[code].wrong)


def test_the_lines_that_differ_are_marked():
    marked = [line for line in printed("--explain", "player-count").splitlines() if line.startswith("  > ")]
    assert marked == ["  > players: Ann, Ben", "  > players: Ann, Ben, Cat"]


def test_a_card_that_cannot_be_written_gets_one_line(tmp_path):
    done = upcard("rules", "shanghai", "--html", "missing/card.html", cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "card.html: there is no folder missing" in done.stderr


def test_the_card_is_written(tmp_path):
    assert (
        upcard("rules", "shanghai", "--rule", "buys=2", "--html", "card.html", cwd=tmp_path).returncode == 0
    )
    assert "Each player has 2 buys a round." in (tmp_path / "card.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("shanghi", "did you mean `shanghai`?"),
        ("--explain invalid-mel", "did you mean `invalid-meld`?"),
        ("five-crowns --rule buys=2", "has no meaning in Five Crowns"),
        ("shanghai --players 0", "is for 3 to 8 players, not 0"),
        ("shanghai --rule decks=1 --rule deal=30", "cannot give 3 players 30 cards"),
        ("--html card.html", "name the game too"),
        ("shanghai --rules ours --html ours", "ours is also being read"),
    ],
)
def test_a_wrong_call_is_refused_and_changes_no_file(arguments, words, tmp_path, monkeypatch):
    (tmp_path / "ours").write_text("rule buys: 2\n")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UpcardError) as refusal:
        printed(*arguments.split())
    assert words in f"{refusal.value} {getattr(refusal.value, 'help', '')}"
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("ours", "rule buys: 2\n")]


def test_one_topic_comes_with_its_house_rules_and_options():
    text = printed("shanghai", "--about", "buying", "--rule", "buys=2")
    assert "Each player has 2 buys a round. [house rule]" in text
    assert ("  buy-penalty: 1\n" in text, "wild" in text) == (True, False)


@pytest.mark.parametrize("arguments", [["--about", "aces"], ["shanghai", "--about", "zebras"]])
def test_a_topic_needs_its_game_and_a_known_word(arguments):
    done = upcard("rules", *arguments)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
