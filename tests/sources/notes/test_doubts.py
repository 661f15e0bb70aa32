"""What a note does not make plain is named, or refused. It is never guessed."""

import pytest

from replay.api import check, parse
from tests.notes import by_player, by_round, report, reports
from tests.sheets import SCORES, TOTALS, errors, games, notes

THREE = by_round("{wild}: {entries}", rows=SCORES[:3])
SO_FAR = {"Ann": 21, "Ben": 21, "Cat": 28}


def refusal(text, **settings):
    found = report(text, **settings)
    assert found.verdict == "unreadable"
    return found.errors[0]


def test_a_fault_points_into_the_text_as_it_was_written():
    (error,) = report(THREE + "[19:42] Ann: **Totals** me 21, Ben 12, Cat 28").errors
    assert (error.code, error.line, error.where) == ("wrong-total", 4, None)
    assert error.excerpt[error.column - 1 : error.end_column - 1] == "12"


@pytest.mark.parametrize(
    "remark", ["pizza in 20 mins", "we are in room 4", "I threw away a joker", "Ben is 7 behind"]
)
def test_a_number_or_a_card_that_is_not_read_is_named_with_its_line(remark):
    found = report(THREE + remark)
    assert (found.totals, f"not read: `{remark}`, in line 4" in notes(found)) == (SO_FAR, True)


@pytest.mark.parametrize(
    "remark",
    [
        "actually Ben had 14",
        "Cat got stuck holding a big pile worth 88",
        "6s was a mess: 12 for one of us, 30 for another",
        "12 0",
        "beers: Ann 3, Ben 0, Cat 5",
        "bonus: Cat made 12 scones",
        "Ben 5 extra as a penalty for peeking at the deck",
    ],
)
def test_what_could_change_a_total_is_refused(remark):
    error = refusal(THREE + remark)
    assert (error.code, error.line, "could change a total" in error.message) == ("unclear-sheet", 4, True)


def test_totals_that_add_up_without_a_remark_show_it_to_be_idle():
    assert report(THREE + "Cat once had 88 in that round\nTotals: Ann 21, Ben 21, Cat 28").totals == SO_FAR


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (THREE.replace("5s", "7s"), "read as round 5, and the one before it as round 2"),
        (THREE + "Totals: Ann 30, Ben 21, Cat 50", "most of these totals are not what the rounds give"),
        (THREE.replace("Ben 4", "Dev 4"), "Dev and Ben never score in the same round"),
        (THREE + "5s: Ann 10, Ben 14, Cat 0", "could change a total"),
        ("Ann: 0, 11, 10, 7\nBen: 17, 4, 0\nCat: 23, 5, 0, 14", "Ben has 3 scores, and Ann has 4"),
        ("3s 0 17 23\n4s 11 0 5", "it is not plain whose they are"),
        ("R1 Ann 15, Ben 17\nR2 Ann 9, Ben 5\nR3 Ann 12, Ben 7", "nobody goes out in 3 of these 3 rounds"),
    ],
)
def test_a_reading_that_does_not_explain_the_note_is_refused(text, cause):
    error = refusal(text)
    assert (error.code, cause in error.message, bool(error.help)) == ("unclear-sheet", True, True)


def test_the_flag_that_a_refusal_names_has_the_note_judged():
    text = THREE + "Totals: Ann 30, Ben 21, Cat 50"
    assert "`--sheet scores`" in refusal(text).help
    assert [error.player for error in report(text, sheet="scores").errors] == ["Ann", "Cat"]


@pytest.mark.parametrize(
    "text", ["eggs 12, milk 2\nbread 1, jam 3", "Dear Ann,\nthank you.", "Ann 555 123 4567\nBen 555 765 4321"]
)
def test_a_text_that_is_no_game(text):
    assert refusal(text).code == "not-a-sheet"


def test_other_numbers_beside_a_game_make_no_second_one():
    found = report("site 41, gate code 2290\n\nFive Crowns\n" + THREE)
    assert (found.totals, "line 1" in notes(found)) == (SO_FAR, True)


def test_a_story_is_not_read_and_shows_how_its_log_would_start():
    error = refusal(
        "Shanghai today, the second hand. Piet went down with three kings and the 4, 5, 6 and 7 of clubs. "
        "Magda drew and threw the queen of spades, and I was left with two aces.",
        game=None,
    )
    assert error.code == "story"
    assert "`game: shanghai`, `players: Piet, Magda, Me` and `round 2`" in error.help


@pytest.mark.parametrize(
    "claim",
    [
        "Cat wins!",
        "Winner: Cat",
        "congrats Cat 🎉",
        "🏆 Cat",
        "and the winner is Cat",
        "Cat came first",
        "Cat won by 3",
        "Cat wins the Lake Cup",
        "our winner this week is Cat",
        "this one went to Cat",
    ],
)
def test_a_wrong_winner_is_a_fault(claim):
    found = report(by_round("{wild}: {entries}") + claim)
    assert [(error.code, error.line) for error in found.errors] == [("wrong-winner", 12)]


@pytest.mark.parametrize(
    "remark",
    [
        "Cat won that hand",
        "Cat won last week",
        "if Cat wins I quit",
        "Cat wins?",
        "Cat never wins",
        "Cat won on Friday",
        "Cat won the wooden spoon",
        "Cat won bingo",
        "Cat won 3 hands in a row",
        "Cat wins next time",
        "Congrats Cat on the new job",
        "happy birthday Cat 🏆",
        "did Cat win",
        "Wins so far: Ann 3, Ben 5, Cat 2",
        "jokers 50, wilds 20",
    ],
)
def test_other_talk_of_winning_accuses_nobody(remark):
    assert errors(report(by_round("{wild}: {entries}") + remark)) == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Ben 17", "Ben 12+5=18", "Ben's 12+5 is 17, but the note says 18"),
        ("Ben 17", "Ben 17 (out)", "Ben is said to have gone out, but scores 17"),
    ],
)
def test_a_note_that_contradicts_itself(old, new, message):
    found = report(THREE.replace(old, new))
    assert ([(e.code, e.message) for e in found.errors], found.totals) == (
        [("contradiction", message)],
        SO_FAR,
    )


@pytest.mark.parametrize(
    "buys",
    [
        "Ben 15 (4 buys), Cat 20",
        "Ben 15, Cat 20\nbuys: Ben 4, Cat 1",
        "Ben 15, Cat 20\nBen bought four times",
    ],
)
def test_buys_are_counted(buys):
    found = report(f"Shanghai\nHand 1: Ann 0, {buys}", game=None)
    assert [(error.code, error.player) for error in found.errors] == [("buy-limit", "Ben")]


def test_dealers_are_checked():
    text = (
        THREE.replace("3s", "3s (Ann dealt)")
        .replace("4s", "4s (Ben dealt)")
        .replace("5s", "5s (dealer: Ben)")
    )
    assert [(error.code, error.line) for error in report(text).errors] == [("wrong-dealer", 3)]


def test_a_penalty_and_a_bonus():
    assert report(THREE + "penalty: Ben 10\nAnn bonus -5").totals == {"Ann": 16, "Ben": 31, "Cat": 28}


def test_an_extra_round_settles_a_tie():
    rows = [*SCORES[:10], [6, 32, 0]]
    assert report(by_round("{wild}: {entries}", rows=rows) + "Tiebreak: Ben 9, Cat out").winners == ("Cat",)


@pytest.mark.parametrize(
    ("start", "name"), [("", "Me"), ("[19:42] Dev: ", "Dev"), ("Location: cabin\n", "Me")]
)
def test_me_is_the_sender_or_else_me(start, name):
    assert report(f"{start}3s: me 0, Ben 17").players == (name, "Ben")


def test_final_totals_alone_are_games():
    found = reports("Five Crowns\nGame 1: Ann 120, Ben 88\nGame 2: Ann 75, Ben 140, Cat 99", game=None)
    assert [(each.winners, each.finished) for each in found] == [(("Ben",), True), (("Ann",), True)]


def test_the_title_and_the_date_are_kept():
    (game,) = games(
        "5 crowns at the lake\n12 July 2026\n" + by_player("{name}: {scores}"), name="a.txt", game=None
    )
    assert (game.rules.name, game.log.tags) == (
        "five-crowns",
        {"title": "5 crowns at the lake", "date": "2026-07-12"},
    )


def test_a_log_without_play_stays_a_log():
    found = report("game: five-crowns\nplayers: Ann, Ben\nlast week: Ann 30, Ben 20\n", name="a.rummy")
    assert (found.verdict, found.rounds) == ("consistent", ())


@pytest.mark.parametrize(("encoding", "is_guessed"), [("utf-8", False), ("utf-16", False), ("cp1252", True)])
def test_a_guessed_encoding_is_named(encoding, is_guessed):
    found = report(
        by_round("{wild}: {entries}", names=["Zoë", "Ben", "Cat"]).replace("\n", "\r\n").encode(encoding)
    )
    assert (found.totals["Zoë"], "Windows-1252" in notes(found)) == (TOTALS["Ann"], is_guessed)


@pytest.mark.parametrize(
    "text",
    [
        "Ann 0, Ben 5 " * 800,
        "Ann 0, Ben 5\n" * 100_001,
        ", ".join(f"P{chr(97 + n // 26)}{chr(97 + n % 26)}x 0" for n in range(101)),
    ],
    ids=len,
)
def test_the_limits_of_a_log_hold_for_a_note(text):
    assert [error.code for game in parse(text) for error in check(game).errors] == ["too-large"]


@pytest.mark.parametrize(
    ("opening", "line", "codes"),
    [
        ("Cat won! Here are the scores", "{wild}: {entries}", ["wrong-winner"]),
        ("Cat won yesterday", "{wild}: {entries}", []),
        ("[18:59] Ann: Cat won!", "[19:{n:02}] Ann: {wild} {entries}", []),
    ],
)
def test_a_winner_who_is_named_before_the_scores(opening, line, codes):
    assert [error.code for error in report(f"{opening}\n{by_round(line)}").errors] == codes


@pytest.mark.parametrize(
    ("line", "more"),
    [
        ("6s: Ann out, everyone else 12", [0, 12, 12]),
        ("6s: Ben 7, the rest of us 0", [0, 7, 0]),
        ("6s: we all got 0", [0, 0, 0]),
        ("6s: Ann and Ben both 9, Cat 0", [9, 9, 0]),
    ],
)
def test_one_score_for_several_players(line, more):
    assert [*report(THREE + line).totals.values()] == [
        a + b for a, b in zip(SO_FAR.values(), more, strict=True)
    ]


def test_a_nickname_needs_a_likeness_or_a_total():
    text = THREE.replace("Cat 0", "Kitty 0").replace("Cat 5", "Kitty 5")
    assert "may be one player" in refusal(text).message
    found = report(text + "Totals: Ann 21, Ben 21, Kitty 28")
    assert (sorted(found.totals.values()), "`Cat` is read as Kitty" in notes(found)) == ([21, 21, 28], True)


def test_numbers_in_brackets_that_are_no_totals_accuse_nobody():
    text = by_round("{wild}: {entries}", "{name} {score} (2)")
    assert "no running totals" in refusal(text).message


@pytest.mark.parametrize(
    ("remark", "total"), [("Dev comes in on 28", 34), ("Dev joins, starting with 28", 34), ("Dev is here", 6)]
)
def test_what_a_latecomer_starts_with(remark, total):
    assert report(f"{THREE}{remark}\n6s: Ann 0, Ben 7, Cat 8, Dev 6").totals["Dev"] == total


def test_a_word_with_a_number_in_one_round_is_no_player():
    assert (
        "only one round" in refusal(by_round("{wild}: {entries}").replace("Cat 14", "Cat 14, Room 4")).message
    )


def test_talk_of_a_winner_that_is_not_understood_is_named():
    assert "not read: `no win for Cat`" in notes(report(THREE + "no win for Cat"))


def test_a_name_before_wont_is_no_winner():
    assert errors(report("Cat won't believe it\n" + by_round("{wild}: {entries}") + "Cat won't pay")) == []


def test_a_number_after_a_players_line_is_never_dropped():
    found = report(by_player("{name}: {scores}. Sat in seat 4"))
    assert [each.line for each in found.diagnostics if "`4`" in each.message] == [1, 2, 3]


@pytest.mark.parametrize(
    "text",
    [
        "Final: Ann 120, Ben 88\nAnn wins",
        "Game 1: Ann 75, Ben 140\nAnn won\nGame 2: Ann 120, Ben 88\nAnn won",
        "1 March: Ann 120, Ben 88. Won by Ann.\n8 March: Ann 75, Ben 140. Won by Ann.",
    ],
)
def test_the_winner_is_checked_against_final_totals(text):
    assert [(e.code, e.player) for each in reports(text) for e in each.errors] == [("wrong-winner", "Ann")]


@pytest.mark.parametrize("name", ["game.rummy", "game.txt"])
def test_a_header_with_cuts_is_a_log_and_no_note(name):
    found = report(
        "game: shanghai\nplayers: Ann, Ben, Cat\n" + "cut: Ann 5h, Ben 5c, Cat 5d\n" * 3, name=name
    )
    assert (found.verdict, found.rounds) == ("consistent", ())


@pytest.mark.parametrize(
    "end", [", me away\nTotal: Ann 9, Ben 20, me 5\nI won", ", dealer me\npenalty: me 5"]
)
def test_a_winner_or_a_dealer_without_scores_is_named_and_not_checked(end):
    found = report(f"Five Crowns\n3s: Ann 0, Ben 20\n4s: Ann 9, Ben 0{end}")
    assert (found.verdict, "won or dealt is not checked" in notes(found)) == ("consistent", True)
