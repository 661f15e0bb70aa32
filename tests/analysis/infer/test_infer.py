import pytest

from tests.conversion import upcard
from tests.tables import CASES

UNDECLARED = CASES / "undeclared-rule"
HEADER = "game: shanghai\nplayers: Ann, Ben, Cat\n"
CROWNS = "game: five-crowns\nplayers: Ann, Ben\n"
LEGAL = HEADER + "round 1\nAnn draws, discards 9s\nCat buys 9s, draws 4c\n"

# A made-up app: two players, ten cards, the dealer's left starts, and a discard wins.
APP = """\
game: shanghai
players: Ann, Ben
round 1
dealer Ann
Ann is dealt 2d 3h 4s 5c 6s 7s 8c 9c 2c 3c
Ben is dealt Ks Kc Kh Qs Qd Qc Qh Kd Ks 5d
upcard 4d
Ben draws Qs, melds [Ks Kc Kh Kd] [Qs Qd Qc Qh], lays off Ks, lays off Qs, discards 5d, goes out
scores: Ann 50, Ben 0
"""


def inferred(text, *options):
    return upcard("infer", "-", *options, stdin=text)


def rules(ran):
    return [line.removeprefix("rule ") for line in ran.out.splitlines() if line.startswith("rule ")]


def turns(*melds, header=HEADER):
    return "".join(f"{header}round {number}\nAnn draws, melds {meld}, discards\n" for number, meld in melds)


def buying(times):
    laps = "Ann draws, discards\nCat buys\nBen draws, discards\nCat draws, discards\n"
    return HEADER + "round 1\n" + laps * times


@pytest.mark.parametrize(
    "rule",
    [
        "buy-own-discard: yes",
        "buy-penalty: 2",
        "buy-when-down: yes",
        "buys: 5",
        "lay-off: same-turn",
        "meld-size: at-least",
        "wild-limit: 2",
    ],
)
def test_one_undeclared_rule_is_found_and_makes_the_games_legal(rule, tmp_path):
    games = UNDECLARED / f"{rule.partition(':')[0]}.rummy"
    ran = upcard("infer", games)
    assert (ran.status, rules(ran)) == (0, [rule])
    assert f"Explains {upcard('check', games, '--format', 'concise').out.count('error[')} faults" in ran.out
    assert "Thin" not in ran.out
    (tmp_path / "house").write_text(ran.out, encoding="utf-8")
    assert upcard("check", games, "--rules", tmp_path / "house").status == 0


def test_rules_whose_faults_hide_each_other_are_all_found():
    assert rules(inferred(APP)) == [
        "player-range: 2-8",
        "deal: 10",
        "first-turn: left",
        "meld-size: at-least",
        "lay-off: same-turn",
        "going-out: either",
    ]


def test_unknown_card_values_do_not_stand_in_the_way():
    ran = inferred(APP.replace("Ann 50", "Ann 49"))
    assert (ran.status, rules(ran)) == (1, rules(inferred(APP)))
    assert "# 1 fault remains: wrong-score." in ran.out


@pytest.mark.parametrize(
    ("games", "rule"),
    [
        (turns((1, "[7s 7h 2d] [9s 9c 2c]")), "wild-ranks: 2"),
        (turns((1, "[7s 7h 5d] [9s 9c 5c]")), "wild-ranks: 5"),
        (turns((1, "[JK JK 7s] [9s 9c 9d]"), (2, "[JK JK JK] [4s 5s 6s 7s]")), "wild-limit: 3"),
        (turns((1, "[7s 7h 7d] [3c 4c 5c 6c]")) * 2, "contracts: S3 R4, S3 R4, R4 R4, S3 S3 S3, S3 R7"),
        (HEADER + "round 1\nAnn is dealt JK JK JK JK JK 2s 3s 4s 5s 6s 7s\n", "jokers: 5"),
        (HEADER + "round 1\nAnn is dealt 2s 2s 2s 3h 3h 3h 4s 5s 6s 7s 8s\n", "decks: 3"),
        (CROWNS + "round 1\nscores: Ann -10, Ben 12\nround 2\nscores: Ann 6, Ben -10\n", "out-bonus: 10"),
        (CROWNS + "round 3\nscores: Ann 0, Ben 12\nround 1\nscores: Ann 0, Ben 12\n", "round-order: any"),
        (
            "game: three-thirteen\nplayers: Ann, Ben\nround 1\nAnn melds [Qs Ks As], goes out\n",
            "ace: high",
        ),
        (buying(4), "buys: 4"),
    ],
    ids=lambda value: value[-20:],
)
def test_options_that_no_single_fault_names_are_found(games, rule):
    ran = inferred(games)
    assert ran.status == 0
    assert [found[: len(rule)] for found in rules(ran)] == [rule]


def test_legal_games_need_no_rule():
    assert inferred(LEGAL) == (0, "# No house rule is needed: there is no fault in 1 game of shanghai.\n", "")


def test_a_lone_fault_is_thin_evidence():
    ran = inferred(buying(4) + LEGAL)
    assert "# Thin evidence: this may be a slip, not a rule. See <stdin>:17.\nrule buys: 4" in ran.out


@pytest.mark.parametrize(
    "games",
    [turns((1, "[7s 7h 5d] [9s 9c 9d]")), LEGAL.replace("4c", "4c 4d") + LEGAL * 2],
    ids=["any rank could be wild", "other games break the rule"],
)
def test_a_slip_is_not_a_rule(games):
    ran = inferred(games)
    assert (ran.status, rules(ran)) == (1, [])
    assert "# 1 fault remains" in ran.out


def test_games_outside_the_sample_count_against_a_rule():
    ran = inferred(LEGAL.replace("4c", "4c 4d") * 15 + LEGAL * 40)
    assert rules(ran) == []
    assert "# 15 faults remain: buy-penalty." in ran.out


def test_a_rule_is_stretched_to_the_whole_archive():
    ran = inferred(buying(4) * 30 + buying(6) + buying(5) * 30)
    assert rules(ran) == ["buys: 6"]
    assert "# Explains 93 faults in 61 of 61 games: buy-limit." in ran.out


def test_given_rules_are_kept():
    ran = inferred(buying(4), "--rule", "points=A=20")
    assert rules(ran) == ["points: A=20", "buys: 4"]


def test_other_presets_and_unreadable_games_are_left_out_aloud():
    games = CROWNS + buying(4) + "game: bridge\nplayers: Ann\n"
    ran = inferred(games)
    assert (ran.status, rules(ran)) == (2, ["buys: 4"])
    assert "Left out: 1 game of five-crowns" in ran.out and "unknown-game" in ran.err
    assert "no fault in 1 game of five-crowns" in inferred(games, "--game", "five-crowns").out


def test_nothing_readable_gives_no_file():
    assert inferred("hello")[:2] == (2, "")


def test_prices_that_the_scores_hint_at_are_found_together():
    endings = [("3h 9c 8d", 20), ("3s 4c 8d", 15), ("Qh 9c Kd", 29), ("Jh 9c 4d", 23)]
    text = "".join(
        f"{CROWNS}round 1\nAnn melds [5h 5c 5d]\nBen shows {left}\nscores: Ann 0, Ben {score}\n"
        for left, score in endings
    )
    ran = inferred(text)
    assert (rules(ran), "No fault remains" in ran.out) == (["points: wild=face, J-K=10"], True)


def test_a_contract_that_was_seldom_seen_is_marked_as_a_guess():
    one_round = HEADER + "rule contracts: S3 S3\n"
    laid = (1, "[5h 5c 5d] [7s 8s 9s 10s]")
    assert "Thin evidence for round 1: seldom" in inferred(turns(laid, laid, header=one_round)).out
    assert "Thin" not in inferred(turns(laid, laid, laid, header=one_round)).out
    assert "Thin evidence for rounds 2-10: seldom" in inferred(turns(laid, laid, laid)).out


def test_a_bonus_for_the_cut_is_found_where_it_is_not_the_winners():
    rounds = ["Ann 0, Ben -30, Cat 45", "Ann -15, Ben 0, Cat 45", "Ann 20, Ben 0, Cat -45"]
    text = HEADER + "".join(f"round {n}\nscores: {scores}\n" for n, scores in enumerate(rounds, 1))
    assert rules(inferred(text)) == ["cut-bonus: 50"]
