import re

import pytest

from notation.diagnostics import UpcardError
from replay.cli.loop import Terminal
from replay.cli.playing import play_in
from replay.referee.match.audit import judge
from replay.sessions.play.setup import PlayOptions
from replay.sources.paths import read_games
from replay.views.terminal.cards import CardInk

CROWNS = """\
game: five-crowns
players: Ann, Ben
rule deal: 4
you: Ann

round 1
dealer Ben
Ann is dealt 5h 5c 5d 9s
Ben is dealt {ben}
upcard {upcard}
"""
SHANGHAI = """\
game: shanghai
players: Ann, Ben, Cat
rule contracts: S3 S3
rule deal: 7
you: Ann
bots: Ben careful, Cat careful

round 1
dealer {dealer}
Ann is dealt 5h 5c 5d 9s 9h Kd 2c
Ben is dealt 3h 4c 6d 7s 8h 10d Jc
Cat is dealt Qh Qs 3d 4s 6h 7c 8d
upcard {upcard}
"""


def crowns(upcard="5s", ben="6c 8t Jd Kh"):
    return CROWNS.format(upcard=upcard, ben=ben)


class Person:
    """Answers `play`'s prompts. Once the answers run out, an `advisor` may go on."""

    def __init__(self, path, capsys):
        self.path, self.capsys = path, capsys

    def types(self, *answers, onto=None, advisor=lambda prompt, said: None, **options):
        if onto is not None:
            self.path.write_text(onto, encoding="utf-8")
        pending, shown = list(answers), []

        def ask(prompt, words=()):
            shown.append(self.capsys.readouterr().out)
            return pending.pop(0) if pending else advisor(prompt, " ".join(shown[-1].split()))

        play_in(
            options.pop("file", str(self.path)), PlayOptions(**options), Terminal(ask, CardInk(columns=80))
        )
        assert not pending
        self.screen = "".join(shown) + self.capsys.readouterr().out
        return " ".join(self.screen.split())

    @property
    def text(self):
        return self.path.read_text(encoding="utf-8")

    @property
    def report(self):
        return judge(list(read_games([self.path]))[-1])


@pytest.fixture
def person(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Person(tmp_path.joinpath("game.rummy").relative_to(tmp_path), capsys)


def follows_hints(prompt, said):
    assert not re.search("Not (allowed|played)", said), said
    hint = re.search("Hint: `(.*?)`", said)
    return "" if "Enter" in prompt else hint[1] if hint else "hint"


@pytest.mark.parametrize(
    ("game", "start", "house"),
    [
        ("five-crowns", 10, {"lay-off": "last-turn", "out-bonus": "5"}),
        ("three-thirteen", 1, {"deal": "3 4"}),
        ("shanghai", 1, {"contracts": "S3 S3", "deal": "8"}),
        ("shanghai-7", 1, {"contracts": "S3 R4", "lay-down": "one-meld", "under-card": "live"}),
        (
            "contract-rummy",
            1,
            {"contracts": "S3 S3", "deal": "7", "going-out": "keep-last", "lay-off": "same-turn"},
        ),
    ],
)
def test_typing_each_hint_plays_a_legal_game_to_its_end(person, game, start, house):
    options = {"game": game, "round": start, "house": tuple(house.items()), "players": 3, "seed": 1}
    said = person.types(advisor=follows_hints, **options)
    report = person.report
    assert (report.verdict, report.finished, report.diagnostics) == ("legal", True, ())
    assert report.rounds[0].round == start
    assert f"with {min(report.totals.values())} point" in said
    assert max(map(len, person.screen.splitlines())) <= 80


def test_help_lists_only_the_moves_of_this_game(person):
    said = person.types("help", onto=crowns())
    assert ("t for stars" in said, "lay off" in said, "buy" in said) == (True, False, False)


def test_a_hint_shows_cards_as_the_table_does(person):
    assert "Hint: `take` (choice 2): with 5♠ all the cards meld." in person.types("hint", onto=crowns())


@pytest.mark.parametrize(
    "answers",
    [
        ("2", "1"),
        ("t", "out"),
        ("take", "meld 5h 5c 5d 5s", "d 9s"),
        ("take", "meld 5h, 5c, 5d, 5s, discard 9s"),
        ("Ann takes 5s, melds [5h 5c 5d 5s], discards 9s, goes out",),
        ("grab the five, put down four 5s and throw away the nine of spades",),
        ("I take it", "lay down a pair of fives, a 5 of hearts and the 5 of clubs", "a 9"),
    ],
    ids=["numbers", "commands", "no brackets", "commas", "notation", "a spoken turn", "spoken moves"],
)
def test_each_way_of_going_out_is_accepted(person, answers):
    person.types(*answers, onto=crowns())
    assert re.search(r"Ann takes 5s, melds \[(5. ?){4}\], discards 9s, goes out\n", person.text)
    assert person.report.winners == ("Ann",)


@pytest.mark.parametrize(
    ("answer", "explanation"),
    [
        ("meld 5h 5c 9s", "neither a book nor a run"),
        ("meld 5h 5c 5d", "Rule: To go out"),
        ("melds [5h 5c 5d 9s], discards Qs", "Rule: A meld is"),
        ("Kh", "Ann does not hold K♥"),
        ("draw", "second card in one turn"),
        ("buy", "there is no buying in Five Crowns"),
        ("goes out", "melds stay in your hand"),
        ("discards Qs, goes out", "which melds you lay"),
        ("discards ?", "name the cards"),
        ("Ben discards Kh", "you make only Ann's moves"),
        ("Ann gets -100", "a turn is a draw"),
        ("draws JK as a penalty", "a turn is a draw"),
        ("discard 5", "which one"),
        ("meld three 5s and two kings", "you hold no kings"),
        ("meld four 5s", "you hold only 5"),
        ("17", "the choices go from 1 to 5"),
        ("dicsard 9s", "did you mean `discards`?"),
    ],
)
def test_an_illegal_move_is_explained_and_taken_back(person, answer, explanation):
    said = person.types("take", answer, onto=crowns("Qs"))
    assert explanation in said
    assert person.text == crowns("Qs") + "Ann takes Qs\n"


def test_the_card_that_is_drawn_cannot_be_chosen(person):
    assert "cannot be chosen" in person.types("draws JK", onto=crowns())
    assert "cannot be chosen" in person.types(
        "buys 9d, draws JK", onto=SHANGHAI.format(dealer="Ben", upcard="9d")
    )
    assert "JK" not in person.text


def test_a_draw_stands_when_the_rest_of_its_line_is_refused(person):
    assert "Not allowed" in person.types("draws, discards 2c", onto=crowns())
    assert re.search(r"\nAnn draws \w+\n$", person.text)


def test_stopping_and_going_on_brings_the_same_draw(person):
    texts = set()
    for seed in range(3):
        person.types("draw", onto=crowns().replace("you:", "seed: 7\nyou:"), seed=seed)
        texts.add(person.text)
    assert len(texts) == 1


def test_nothing_that_is_shown_depends_on_a_hidden_hand(person):
    probes = [
        "hint",
        "take Kh",
        "table",
        "scores",
        "take",
        "hint",
        "Kh",
        "meld Kh Kh Kh",
        "meld [6c 7c 8c] [Kh Kh JK]",
    ]
    shown = {person.types(*probes, onto=crowns("Qs", ben)) for ben in ("6c 8t Kh Kh", "3s JK 7h 10d")}
    assert len(shown) == 1


def test_a_bots_draw_is_not_named(person):
    said = person.types("take", "Qs", onto=crowns("Qs", "6c 8t 10d Kh"))
    assert re.search(r"\nBen draws \w+,", person.text)
    assert re.findall("Ben draws [^.]*", said) == ["Ben draws a card from the stock"]


def test_a_discard_that_overlooks_going_out_is_queried_once(person):
    assert "you can go out" in person.types("take", "9s", onto=crowns())
    assert person.text.endswith("Ann takes 5s\n")
    person.types("9s", "9s")
    assert "Ann takes 5s, discards 9s\n" in person.text


def test_throwing_a_wild_away_is_queried(person):
    assert "JK is wild" in person.types("take", "JK", onto=crowns("JK").replace("5c 5d", "7c Qd"))
    assert person.text.endswith("Ann takes JK\n")


def test_the_player_buys_and_is_then_offered_the_contract(person):
    said = person.types(
        "y", "n", "draw", "meld 5h 5c 5d", "meld", onto=SHANGHAI.format(dealer="Ben", upcard="9d")
    )
    assert re.search(r"upcard 9d\nAnn buys 9d, draws \w+\nBen draws", person.text)
    assert "Not allowed" in said
    assert re.search(r"Ann draws \w+, melds \[.{8,9}\] \[.{8,9}\]\n$", person.text)
    assert person.report.verdict == "legal"


def test_a_bot_buys_what_the_player_leaves(person):
    said = person.types("buy", "draw", onto=SHANGHAI.format(dealer="Ann", upcard="Qd"))
    assert "it is Ann's own turn" in said
    assert "Cat buys the queen of diamonds, and draws a card as the penalty." in said
    assert re.search(r"Cat buys Qd, draws \w+\nAnn draws \w+\n$", person.text)


@pytest.mark.parametrize("answer", ["1", "lay 5s", "lay off 5s on Ann 1", "lays off 5s on ann's meld 1"])
def test_each_way_of_laying_off_is_accepted(person, answer):
    moves = """\
Ann takes 9d, melds [5h 5c 5d] [9s 9h 9d], discards Kd
Ben draws Ks, discards Ks
Cat draws 5s, discards 5s
Ann takes 5s
"""
    person.types(answer, onto=SHANGHAI.format(dealer="Ann", upcard="9d") + moves)
    assert re.search(r"Ann takes 5s, lays off 5s( on Ann's meld 1)?\n$", person.text)


def test_the_review_has_the_players_own_advice_and_the_replay(person):
    person.types("take", "5s", "5s", onto=crowns(), advisor=follows_hints)
    said = person.types("1", "2", "")
    assert re.search(r"Round 1, line 11: Ann could have gone out", said)
    assert "Ben is dealt 6♣ 8★ J♦ K♥" in said


def test_the_default_file_is_always_a_new_one(person, tmp_path):
    (tmp_path / "shanghai-1.rummy").write_text("mine")
    for _ in range(2):
        person.types(file=None, game="Shanghai", seed=3)
    assert (tmp_path / "shanghai-1.rummy").read_text() == "mine"
    assert (tmp_path / "shanghai-2.rummy").read_text() == (tmp_path / "shanghai-3.rummy").read_text() != ""


def test_earlier_games_and_comments_in_the_file_are_kept(person):
    start = "game: Shanghai\nplayers:A,B,C\n???\n\n# rematch\n" + crowns("Qs") + "# hm\n"
    person.types("take", onto=start)
    assert person.text == start + "Ann takes Qs\n"


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("milk\n", {}, "holds no game"),
        (crowns().replace("you: Ann\n", ""), {}, "take one with --name: Ann or Ben"),
        (crowns(), {"game": "shanghai"}, "holds a game of Five Crowns"),
        (crowns() + "Ben draws 4s\n", {}, "has errors"),
        (crowns() + "Ann draws\n", {}, "every card"),
        ("", {"players": 1}, "2 to 14 players"),
        ("", {"round": 12}, "1 to 11"),
        ("", {"bots": ("carefull",)}, "did you mean `careful`"),
        ("", {"name": "Dealer"}, "cannot be a name"),
        ("", {"name": "\x1b[2J"}, "cannot be"),
    ],
)
def test_what_cannot_be_played_is_refused_and_left_alone(person, text, options, cause):
    with pytest.raises(UpcardError, match=cause):
        person.types(onto=text, **options)
    assert person.text == text
