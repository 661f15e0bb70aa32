import random
import re
from pathlib import Path

import pytest

import samples
from replay.api import Card, IllegalMoveError, Referee, UpcardError, check, parse, steps
from tests.tables import crowns, game_of, shanghai


def table(game, *moves, **rules):
    referee = Referee(game, ["Ann", "Ben", "Cat"], rules)
    for move in moves:
        referee.apply(move)
    return referee


def test_an_illegal_move_is_explained_and_changes_nothing():
    referee = table("five-crowns", "dealer Cat", "Ann is dealt 5h 5c 9d", "upcard 7s")
    before = referee.table(), referee.log()
    assert [fault.code for fault in referee.why_not("Ann draws 4c, discards Kd")] == ["card-not-held"]
    assert [fault.code for fault in referee.why_not("Ann juggles")] == ["syntax"]
    with pytest.raises(IllegalMoveError, match="out-of-turn"):
        referee.apply("Ben draws")
    assert (referee.table(), referee.log()) == before


def test_the_legal_moves_of_a_turn():
    referee = table("five-crowns", "dealer Cat", "Ann is dealt 5h 5c 9d", "upcard 5d")
    assert referee.legal_moves() == ["Ann draws", "Ann takes 5d"]
    referee.apply("Ann takes 5d")
    assert referee.legal_moves("ann") == ["Ann melds [5c 5d 5h]"] + [
        f"Ann discards {c}" for c in ("5h", "5c", "9d", "5d")
    ]
    referee.apply("Ann melds [5c 5d 5h]")
    assert referee.legal_moves() == ["Ann discards 9d"]


def test_buys_lay_offs_and_swaps_are_listed():
    moves = "Ben is dealt 7c 7c 2s", "Ann draws, melds [7s 7h JK], discards 9s"
    referee = table("shanghai", *moves, deal=3, contracts="S3")
    assert referee.legal_moves() == ["Ben draws", "Ben takes 9s", "Cat buys 9s"]
    referee.apply("Ben draws 2s")
    assert referee.legal_moves("Ben")[0] == "Ben swaps 7c for JK on Ann's meld 1"
    for move in "Ben discards 2s", "Cat draws, discards 3s", "Ann draws 7d":
        referee.apply(move)
    assert referee.legal_moves("Ann")[::2] == ["Ann lays off 7d on Ann's meld 1", "Ann discards 7d"]


def test_a_meld_is_legal_only_if_the_turn_can_be_finished():
    hand = "Ann is dealt 7s 7h 7d 4c 4d 2s 3s 9h Jh Kc Qd"
    assert table("shanghai", hand, "Ann draws 4h").is_legal("Ann melds [7s 7h 7d]")
    referee = table("shanghai", hand, "Ann draws 5h")
    assert [fault.code for fault in referee.why_not("Ann melds [7s 7h 7d]")] == ["wrong-contract"]
    referee = table("five-crowns", "Ann is dealt 7s 7h 7d 4c 4d 9h", "Ann draws Kd", deal=6)
    assert [fault.code for fault in referee.why_not("Ann melds [7s 7h 7d]")] == ["early-meld"]


def test_the_live_referee_judges_scores_and_rounds():
    referee = table(
        "five-crowns", "round 1", "Ann draws, melds [5h 5c 5d], discards 9d", "Ben draws, discards 4c"
    )
    assert [fault.code for fault in referee.why_not("round 2")] == ["round-not-over"]
    referee.apply("Cat draws, discards 4c, shows K K 4")
    assert [fault.code for fault in referee.why_not("scores: Cat 20")] == ["wrong-score"]
    for move in "scores: Ann 0, Ben 15, Cat 30", "round 2", "Cat sits out":
        referee.apply(move)
    assert referee.legal_moves() == ["Ben draws", "Ben takes"]
    assert referee.report().totals == {"Ann": 0, "Ben": 15, "Cat": 30}
    assert check(parse(referee.log())[0]).totals == referee.report().totals


@pytest.mark.parametrize("name", ["five-crowns", "shanghai"])
@pytest.mark.parametrize("draws_are_seen", [True, False])
def test_scores_and_totals_are_refused_just_where_check_faults_them(name, draws_are_seen):
    text = Path(samples.__file__).with_name(f"{name}.rummy").read_text(encoding="utf-8")
    (game,) = parse(text if draws_are_seen else re.sub(r"draws \w+", "draws", text))
    referee, verdicts = Referee(game.log.game, game.log.players), set()
    for line in (line.text for round_ in game.log.rounds for line in (round_.heading, *round_.lines)):
        for change in (0, 1, 5, 900) if line.startswith(("scores", "totals")) else ():
            written = re.sub(r"\d+$", lambda points, change=change: str(int(points[0]) + change), line)
            expected = [fault.code for fault in check(*parse(f"{referee.log()}{written}\n")).errors]
            assert [fault.code for fault in referee.why_not(written)] == expected
            verdicts.add(bool(expected))
        referee.apply(line)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    "call", [("chess", ["Ann", "Ben"]), ("shanghai", ["Ann"]), ("shanghai", ["A", "B", "a"])]
)
def test_a_game_that_cannot_be_played_is_refused(call):
    with pytest.raises(UpcardError):
        Referee(*call)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("five-crowns", {"deal": 4, "wild-ranks": "K Q"}),
        ("shanghai", {"deal": 7, "wild-ranks": "2 3", "decks": 6}),
    ],
)
def test_any_walk_through_the_legal_moves_is_a_legal_game(game, rules, seed):
    chance, referee = random.Random(seed), table(game, "dealer Ann", **rules)
    now = referee.table()
    stock = [card for card, copies in now.rules.game.pack.items() for _ in range(copies)]
    chance.shuffle(stock)
    for name in now.hands:
        referee.apply(f"{name} is dealt {' '.join(stock.pop() for _ in range(now.rules.deal))}")
    referee.apply(f"upcard {stock.pop()}")
    while len(stock) > 1 and not referee.table().over:
        moves = referee.legal_moves()
        move = chance.choice([move for move in moves if "melds" in move or "lays" in move] or moves)
        referee.apply(
            move + (f" {stock.pop()}" if "draws" in move else f", draws {stock.pop()}" * ("buys" in move))
        )
    assert check(parse(referee.log())[0]).verdict == "legal"
    assert "melds" in referee.log()


def test_a_player_sees_only_their_own_cards_and_what_was_picked_up():
    moves = (
        "Ann is dealt 5h 5c 9d",
        "Ben is dealt 7s 8s Kt",
        "upcard 6t",
        "Ann takes 6t, discards 9d",
        "Ben draws 4c",
    )
    referee = table("five-crowns", *moves)
    last_step = list(steps(parse(referee.log())[0], "Ben"))[-2]
    for seen in referee.table("Ben"), last_step.table:
        assert (seen.hands["Ann"].cards, seen.hands["Ann"].hidden) == ((Card("6t"),), 2)
        assert seen.hands["Ben"].cards == ("7s", "8s", "Kt", "4c")
        assert (seen.turn, seen.has_drawn, seen.pile, seen.stock) == ("Ben", True, ("9d",), 105)


def test_each_step_keeps_its_own_table():
    walked = list(steps(game_of(crowns("Ann is dealt 5h 5c 9d\nAnn draws 5d, discards 9d"))))
    assert [step.event and step.event.type for step in walked] == ["round", "deal", "draw", "discard", None]
    assert [len(step.table.hands["Ann"].cards) for step in walked] == [0, 3, 4, 3, 3]


def test_a_snapshot_shows_where_open_lay_offs_turned_out_to_be():
    lines = """
        Ann draws, melds [9c JK 9s] [5h 6h JK 8h], discards 2s
        Ben draws, discards 3s
        Cat draws, discards 3s
        Ann draws, lays off 9h, lays off 10h, swaps 9d for JK
    """
    first, second = list(steps(game_of(shanghai(lines, round=2))))[-1].table.melds
    assert (first.kind, first.cards) == ("set", ("9c", "9s", "9d"))
    assert (second.kind, second.written) == ("run", "5h 6h JK=7h 8h 9h 10h")


def test_house_rules_may_be_truth_values_and_lists():
    rules = {"buy-when-down": True, "take-when-down": False, "buys": [1, 2], "contracts": ["S3 S3", "R4"]}
    log = Referee("shanghai", ["Ann", "Ben", "Cat"], rules).log()
    assert log.split("\n")[2:6] == [
        "rule buy-when-down: yes",
        "rule take-when-down: no",
        "rule buys: 1, 2",
        "rule contracts: S3 S3, R4",
    ]


@pytest.mark.parametrize("players", ["Abe", [0, 1]])
def test_players_must_be_a_list_of_names(players):
    with pytest.raises(UpcardError, match="a list of names"):
        Referee("five-crowns", players)
