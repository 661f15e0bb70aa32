import re

import pytest

from notation.diagnostics import UpcardError
from replay.cli.commands.record import keep_score
from replay.cli.loop import Terminal
from replay.referee.match.audit import judge
from replay.sessions.record.opening import RecordOptions
from replay.sources.paths import read_games
from replay.views.terminal.cards import CardInk

CROWNS = "game: five-crowns\nplayers: Ann, Ben, Cat\n"
SHANGHAI = "game: shanghai\nplayers: Ann, Ben, Cat\n"


class Keeper:
    """Types answers into `record`, and reads the file that it keeps."""

    def __init__(self, path, capsys):
        self.path, self.capsys = path, capsys

    def types(self, *answers, onto=None, **options):
        if onto is not None:
            self.path.write_text(onto, encoding="utf-8")
        pending, self.prompts = list(answers), []

        def ask(prompt, words=()):
            self.prompts.append(prompt)
            answer = pending.pop(0) if pending else None
            return answer() if callable(answer) else answer

        keep_score(str(self.path), RecordOptions(**options), Terminal(ask, CardInk(columns=500)))
        assert not pending
        return self.capsys.readouterr().out

    @property
    def text(self):
        return self.path.read_text(encoding="utf-8")

    @property
    def report(self):
        return judge(list(read_games([self.path]))[-1])


@pytest.fixture
def keeper(tmp_path, capsys):
    return Keeper(tmp_path / "game.rummy", capsys)


def test_a_whole_game_of_cards_left_is_added_up_and_won(keeper):
    rounds = ["K 4 JK", "", "37"], ["0", "Q", "4 5 6 7"], ["k, q", "out", "9"]
    said = keeper.types(
        "1", "Ann, Ben and Cat", "rule deal: 3 4 5", *(a for each in rounds for a in each), ""
    )
    assert keeper.report.totals == {"Ann": 67 + 0 + 25, "Ben": 12, "Cat": 37 + 38 + 9}
    assert (keeper.report.verdict, keeper.report.winners) == ("consistent", ("Ben",))
    assert [round_.out for round_ in keeper.report.rounds] == ["Ben", "Ann", "Ben"]
    assert "Ann: K (13) + 4 + JK (50) = 67 points" in said
    assert "Ben wins with 12 points." in said


def test_the_prompt_names_the_wild_or_the_contract(keeper):
    keeper.types(onto=CROWNS + "round 9\n")
    assert keeper.prompts == ["Round 9 (jacks wild) Ann's cards left> "]
    keeper.types(onto=SHANGHAI + "round 2\n")
    assert keeper.prompts == ["Round 2 (S3 R4) Ann's cards left> "]


@pytest.mark.parametrize(
    ("start", "answer", "line", "echo"),
    [
        (CROWNS + "round 2\n", "37", "scores: Ann 37", "37 points"),
        (CROWNS + "round 2\n", "9", "scores: Ann 9", "9 points"),
        (CROWNS + "round 2\n", "4", "Ann shows 4", "one card, the wild 4, costs 20 points (no hand costs 4)"),
        (SHANGHAI + "round 1\n", "7", "Ann shows 7", "one card, 7, costs 5 points (no hand costs 7)"),
        (CROWNS + "round 6\n", "8 points", "scores: Ann 8", "8 points"),
        (CROWNS + "round 6\n", "8h", "Ann shows 8h", "20 points"),
        (CROWNS + "round 6\n", "Cat K 4", "Cat shows K 4", "17 points"),
    ],
)
def test_an_answer_is_written_and_says_how_it_was_taken(keeper, start, answer, line, echo):
    assert echo in keeper.types(answer, onto=start)
    assert keeper.text == f"{start}{line}\n"


@pytest.mark.parametrize(("choice", "added"), [("c", "Ann shows 8\n"), ("s", "scores: Ann 8\n"), ("", "")])
def test_a_number_that_may_be_a_wild_or_a_score_is_asked_about(keeper, choice, added):
    start = CROWNS + "round 6\n"
    assert "may be a card or a score" in keeper.types("8", choice, onto=start)
    assert keeper.text == start + added


def test_a_faulty_answer_is_not_written_until_it_is_corrected(keeper):
    said = keeper.types("K Q", "", "K Q J", onto=CROWNS)
    assert "error[wrong-hand]" in said
    assert keeper.text == CROWNS + "\nround 1\nAnn shows K Q J\n"


def test_a_faulty_hand_that_is_kept_still_counts(keeper):
    keeper.types("K Q", "keep", "", "37", onto=CROWNS)
    assert [fault.code for fault in keeper.report.errors] == ["wrong-hand"]
    assert keeper.report.totals == {"Ann": 25, "Ben": 0, "Cat": 37}


def test_a_round_in_which_nobody_went_out_is_queried(keeper):
    assert "nobody-out" in keeper.types("K Q J", "K Q J", "K Q J", onto=CROWNS)
    assert "Cat" not in keeper.text.removeprefix(CROWNS)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("K X", "`X` is not a card"),
        ("Ann drwas", "did you mean `draws`?"),
        ("Anne draws", "did you mean `Ann`?"),
        ("discards 5x", "`5x` is not a card"),
        ("scroes: Ann 0", "did you mean `scores:`?"),
        ("udno", "did you mean `undo`?"),
        ("draws", "say who"),
        ("rule buys: 2", "no meaning in Five Crowns"),
        ("rule deal: 99", "deal"),
        ("players: Ann, Ben", "`Cat` is not a player"),
        ("note: \x1b[2J", "cannot be shown"),
    ],
)
def test_an_unreadable_answer_is_explained_and_can_never_be_kept(keeper, answer, cause):
    start = CROWNS + "round 1\nCat shows K K K\n"
    said = keeper.types(answer, "keep", onto=start)
    assert cause in said
    assert "\x1b" not in said
    assert keeper.text == start


def test_all_four_levels_in_one_game(keeper):
    answers = """
        dealer Cat / is dealt 5h 5c 9d / is dealt 7s 8s Kt / is dealt Qh Qd 4c / upcard 6t
        draws Jc, discards Jc / draws 3d, melds [7s 8s 3d], discards Kt / goes out / takes Kt, discards 4c
        draws 5d / melds [5h 5c 5d], discards 9d / scores: Ann 0, Ben 0, Cat 37
        draws, melds [9s 9h 9c 9d], discards 5s / draws, melds [6h 6c 6d], discards 6s
        draws, melds [7h 7c 7s], discards 7d / K / Q
        Ben melds [6h 7h 8h 5c 10h], goes out / Ann melds [Qs Qd Qh], shows 4c 9t / 39
        Ann 0, Ben 12, Cat 9 / totals: Ann 26, Ben 12, Cat 97
    """
    said = keeper.types(*re.split(r" / |\n +", answers.strip()), onto=CROWNS)
    assert "Not written" not in said
    assert [round_.level for round_ in keeper.report.rounds] == ["cards", "table", "ending", "scores"]
    assert keeper.report.totals == {"Ann": 26, "Ben": 12, "Cat": 97}
    assert keeper.prompts[6] == "Round 1 (3s wild) Ben's turn> "
    assert "totals: Ann 26, Ben 12, Cat 97 (in round 4)" in said


def test_a_buy_needs_a_name_and_is_judged(keeper):
    said = keeper.types("Ann draws, discards 9s", "buys 9s", "Ann buys 9s", "Cat buys 9s", onto=SHANGHAI)
    assert "say who" in said
    assert "error[buy-own-discard]" in said
    assert keeper.text.endswith("Ann draws, discards 9s\nCat buys 9s\n")


def test_with_a_bonus_for_going_out_record_asks_who_was_first(keeper):
    keeper.types("", "", "K K K", "Ben", onto=CROWNS + "rule out-bonus: 5\n")
    assert keeper.report.totals == {"Ann": 0, "Ben": -5, "Cat": 39}


def test_a_tie_can_be_played_off(keeper):
    said = keeper.types("", "", "K K K", "round tiebreak", "K", "", onto=CROWNS + "rule deal: 3\n")
    assert "Ann and Ben share the win" in said
    assert keeper.report.winners == ("Ben",)


def test_a_newcomer_gets_a_seat_and_undo_takes_it_away_even_later(keeper):
    start = CROWNS + "\nround 1\nscores: Ann 0, Ben 20, Cat 30\n"
    keeper.types("Dev joins with 30", "Ben sits out", "", "K", "Q", onto=start)
    assert keeper.report.totals == {"Ann": 0, "Ben": 20, "Cat": 43, "Dev": 42}
    keeper.types(*["undo"] * 5)
    assert keeper.text == start


def test_undo_goes_back_over_a_rounds_start_in_a_later_run(keeper):
    keeper.types("", "K K K", "37", "Q", onto=CROWNS)
    keeper.types("undo", "undo")
    assert keeper.text == CROWNS + "\nround 1\nAnn shows nothing\nBen shows K K K\n"
    assert keeper.prompts[-1] == "Round 1 (3s wild) Cat's cards left> "


def test_undo_spares_comments_and_the_header(keeper):
    said = keeper.types("undo", "undo", onto=CROWNS + "round 1\nAnn shows K K K # ouch\n# tea\n")
    assert keeper.text == CROWNS + "# ouch\n# tea\n"
    assert "nothing to undo" in said


def test_each_answer_is_in_the_file_before_the_next_prompt(keeper):
    seen = []
    keeper.types("shanghai", lambda: seen.append(keeper.text) or "A B C", lambda: seen.append(keeper.text))
    assert seen[0] == "game: shanghai\n"
    assert seen[1].startswith("game: shanghai\nplayers: A, B, C\ndate: 2")


def test_record_goes_on_from_a_file_cut_at_any_byte(keeper):
    whole = "game: five-crowns\nplayers: José, Ben\n\nround 1\nJosé shows K 4 JK\nscores: Ben 0\n".encode()
    for size in range(1, len(whole)):
        keeper.path.write_bytes(whole[:size])
        said = keeper.types()
        assert keeper.path.read_bytes().startswith(whole[: whole.rfind(b"\n", 0, size) + 1])
        assert ("cut short" in said) == (whole[size - 1 : size] != b"\n")
        assert keeper.prompts


def test_half_a_line_becomes_a_comment(keeper):
    keeper.types("K K K", onto=CROWNS + "round 1\nAnn sho")
    assert keeper.text == CROWNS + "round 1\n# cut short: Ann sho\nAnn shows K K K\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("milk\neggs\n", "is not a log"),
        ("milk", "is not a log"),
        (CROWNS + "round 1\nAnn dances\nBen shows K K K\n", r"game.rummy:4: `dances` is not an action"),
    ],
)
def test_a_file_that_cannot_be_read_is_left_alone(keeper, text, cause):
    with pytest.raises(UpcardError, match=cause):
        keeper.types(onto=text)
    assert keeper.text == text


def test_earlier_games_stay_and_another_can_be_started(keeper):
    start = "# ours\ngame: bridge\n???\n\n" + CROWNS + "round 11\nscores: Ann 0, Ben 5, Cat 9\n"
    keeper.types("new", "2", "Ann Ben Dev", "", onto=start)
    assert keeper.text.startswith(start + "\ngame: shanghai\nplayers: Ann, Ben, Dev\n")
    assert keeper.report.rounds[0].out == "Ann"


def test_enter_seats_the_same_players_in_the_next_game(keeper):
    assert "Enter for Ann, Ben and Cat again" in keeper.types("new", "2", "", onto=CROWNS)
    assert keeper.text.startswith(f"{CROWNS}\n{SHANGHAI}")


def test_an_edit_by_another_program_is_taken_in(keeper):
    def edits():
        keeper.path.write_text(CROWNS + "round 1\nAnn shows Q Q Q\n")
        return "K K K"

    assert "changed by another program" in keeper.types(edits, "", onto=CROWNS)
    assert keeper.text.endswith("Ann shows Q Q Q\nBen shows nothing\n")


def test_options_answer_the_first_questions_and_may_be_repeated_later(keeper):
    options = {"game": "Five Crowns", "players": "Ann, Ben", "house": (("points", "JK=25"),)}
    keeper.types("JK K K", **options)
    keeper.types("", **options)
    assert keeper.report.totals == {"Ann": 51, "Ben": 0}
    assert keeper.text.count("rule points") == 1
    with pytest.raises(UpcardError, match="ends with a game of Five Crowns for Ann and Ben"):
        keeper.types(game="shanghai")


def test_too_few_players_on_the_command_line_are_refused(keeper):
    with pytest.raises(UpcardError, match="for 3 to 8 players"):
        keeper.types(game="shanghai", players="Ann, Ben")
    assert not keeper.path.exists()


def test_pasted_lines_are_taken_as_far_as_they_are_accepted(keeper):
    said = keeper.types("round 3\n\nAnn shows K\nBen dances\nCat shows Q", onto=CROWNS)
    assert keeper.text == CROWNS + "\nround 3\nAnn shows K\n"
    assert "`Cat shows Q`" in said
