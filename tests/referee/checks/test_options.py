"""Each option decides a game: the same lines are faulted under one value and pass under another."""

import pytest

from replay.analysis.infer.inference import infer
from replay.rules.options import OPTIONS
from replay.sources.paths import find_games
from replay.sources.settings import Settings
from tests.tables import crowns, faults, report_of, shanghai

DOWN = "Ann draws, melds [7s 7h JK] [4c 4d 4h], discards 9s\n"
LAP = "Ben draws, discards 3s\nCat draws, discards 5d\n"
RUNS = "Ann draws, melds [2h 3h 4h 5h] [{}], discards Ks"
SIX = {"deal": 6}
ASKED = "Ann draws, discards 9s\nDev asks\nCat asks\n{} buys 9s"
FOUR = {"players": "Ann, Ben, Cat, Dev"}
ALL_SEVEN = "Ann draws, melds [7s 7h 7d 7c] [4c 4d 4h], goes out"
OUT = "Ann draws, melds [5h 5c 5d], discards 9c\n"
ONE_CARD_LEFT = {"decks": 1, "jokers": 1, "deal": 17}
LONGER = {"deal": 6, "meld_size": "at-least"}

# option, game, lines, other settings, the value that faults them, the fault, the value that allows them
CASES = [
    ("player-range", shanghai, "", {}, "4-8", "player-count", "3"),
    ("player-range", shanghai, "", {}, "2", "player-count", "2-3"),
    ("decks", crowns, "Ann is dealt 5h 5h 5h", {}, 2, "too-many-copies", 3),
    ("jokers", crowns, "Ann is dealt JK JK JK", {}, 2, "too-many-copies", 3),
    ("jokers", crowns, "upcard JK", {}, 0, "not-in-pack", 1),
    ("deal", crowns, "Ann is dealt 5h 6h 7h 8h", {}, "3 4", "deal-size", "4 3"),
    ("deal", crowns, "Ann melds [9h 9s 5c]", {}, "6", "invalid-meld", "5"),
    ("deal", shanghai, "Ann is dealt 5h 6h", {"round": 3}, "2 2 3", "deal-size", "3 2"),
    ("first-turn", crowns, "dealer Ann\nAnn draws", {}, "left", "out-of-turn", "dealer"),
    ("first-turn", shanghai, "dealer Ann\nBen draws", {}, "dealer", "out-of-turn", "left"),
    ("wild-ranks", shanghai, DOWN.replace("JK", "2c"), {}, "none", "invalid-meld", "2"),
    ("wild-ranks", crowns, "Ann melds [9h 9s Kc]", {}, "Q", "invalid-meld", "Q K"),
    ("wild-limit", shanghai, DOWN.replace("7h", "JK"), {}, "half", "too-many-wilds", "none"),
    ("wild-limit", shanghai, RUNS.format("7s JK JK 10s"), {"round": 3}, "minority", "too-many-wilds", "half"),
    ("wild-limit", shanghai, DOWN, {}, 0, "too-many-wilds", "minority"),
    ("wild-limit", crowns, "Ann melds [9h JK 3c]", {}, 1, "too-many-wilds", 2),
    ("ace", shanghai, RUNS.format("Js Qs Ks As"), {"round": 3}, "low", "invalid-meld", "high"),
    ("ace", shanghai, RUNS.format("As 2s 3s 4s"), {"round": 3}, "high", "invalid-meld", "low"),
    ("ace", crowns, "Ann melds [Qs Ks As]", {"game": "three-thirteen"}, "low", "invalid-meld", "either"),
    (
        "points",
        crowns,
        "Ben shows K 3 JK\nscores: Ben 38",
        {},
        "K=10",
        "wrong-score",
        "J-K=10, JK=25, wild=face",
    ),
    ("points", shanghai, "Ben shows A 9 2\nscores: Ben 12", {}, "2-9=face", "wrong-score", "A-9=face"),
    ("contracts", shanghai, DOWN, {}, "S3 R4", "wrong-contract", "S3 S3"),
    ("contracts", shanghai, "", {"round": 2}, "S3", "round-order", "S3, R4"),
    ("meld-size", shanghai, DOWN.replace("4h", "4h 4s"), {}, "exact", "wrong-contract", "at-least"),
    (
        "lay-down",
        shanghai,
        "Ann draws, melds [4c 4d 4h], discards 9s",
        {},
        "contract",
        "wrong-contract",
        "one-meld",
    ),
    ("lay-off", shanghai, DOWN + LAP + "Ann draws, lays off 4s", {}, "never", "not-allowed", "next-turn"),
    (
        "lay-off",
        shanghai,
        DOWN.replace("discards 9s", "lays off 4s"),
        {},
        "next-turn",
        "too-soon",
        "same-turn",
    ),
    ("lay-off", crowns, "scores: Ann 0, Ben 5", {}, "never", "impossible-score", "last-turn"),
    ("wild-swap", shanghai, DOWN + "Ben draws, swaps 7c for JK", {}, "never", "not-allowed", "any"),
    ("wild-swap", shanghai, DOWN + "Ben draws, swaps 7c for JK", {}, "runs", "does-not-fit", "any"),
    (
        "wild-swap",
        shanghai,
        RUNS.format("7s JK 9s 10s") + "\nBen draws, swaps 8s for JK",
        {"round": 3},
        "never",
        "not-allowed",
        "runs",
    ),
    ("swap-when", shanghai, DOWN + "Ben draws, swaps 7c for JK", {}, "down", "not-down", "not-down"),
    (
        "swap-when",
        shanghai,
        DOWN + LAP + "Ann draws, swaps 7c for JK",
        {},
        "not-down",
        "already-down",
        "down",
    ),
    ("going-out", shanghai, DOWN + "Ann goes out", SIX, "no-discard", "not-out", "discard"),
    ("going-out", shanghai, DOWN + "Ann goes out", SIX, "keep-last", "last-card", "either"),
    ("going-out", shanghai, ALL_SEVEN, LONGER, "discard", "no-discard-left", "no-discard"),
    ("going-out", shanghai, ALL_SEVEN, SIX, "either", "wrong-contract", "all-at-once"),
    ("going-out", shanghai, DOWN, SIX, "all-at-once", "early-meld", "either all-at-once"),
    ("buys", shanghai, "Ann draws, discards 9s\nCat buys", {"round": 2}, "1 0", "buy-limit", "0 unlimited"),
    ("buy-penalty", shanghai, "Ann draws, discards 9s\nCat buys, draws ? ?", {}, 1, "buy-penalty", 2),
    ("buy-when-down", shanghai, DOWN + "Ben draws, discards 3s\nAnn buys", {}, "no", "buy-when-down", "yes"),
    ("buy-own-discard", shanghai, "Ann draws, discards 9s\nAnn buys", {}, "no", "buy-own-discard", "yes"),
    ("take-when-down", shanghai, DOWN + LAP + "Ann takes", {}, "no", "take-when-down", "yes"),
    (
        "under-card",
        shanghai,
        "upcard 4d\nAnn draws, discards 9s\nCat buys\nBen takes 4d",
        {},
        "dead",
        "dead-discard",
        "live",
    ),
    ("out-bonus", crowns, "Ann goes out\nscores: Ann -5", {"round": 2}, "5 0", "wrong-score", "0 5"),
    ("blind-bonus", shanghai, ALL_SEVEN + "\nscores: Ann -25", LONGER, 0, "wrong-score", 25),
    ("round-order", crowns, "round 3\nround 2", {"round": None}, "fixed", "round-order", "any"),
    ("run-gap", shanghai, RUNS.format("7h 8h 9h 10h"), {"round": 3}, 2, "wrong-contract", 1),
    ("run-gap", shanghai, RUNS.format("5h 6h 7h 8h"), {"round": 3}, 0, "wrong-contract", "none"),
    ("same-rank-sets", shanghai, DOWN.replace("4c 4d 4h", "7c 7d 7d"), {}, "no", "wrong-contract", "yes"),
    ("buy-priority", shanghai, ASKED.format("Dev"), FOUR, "nearest", "buy-priority", "first-call"),
    ("buy-priority", shanghai, ASKED.format("Cat"), FOUR, "first-call", "buy-priority", "nearest"),
    ("first-turn", shanghai, "dealer Ann\nCat draws", {}, "dealer", "out-of-turn", "any"),
    ("upcard", crowns, "Ann takes 5d", {}, "no", "dead-discard", "yes"),
    ("wilds-in", shanghai, DOWN, {}, "runs", "too-many-wilds", "sets"),
    ("wilds-touch", shanghai, RUNS.format("7s JK JK 10s"), {"round": 3}, "no", "too-many-wilds", "yes"),
    ("ace", shanghai, RUNS.format("Ks As 2s 3s"), {"round": 3}, "either", "invalid-meld", "wrap"),
    ("run-ranks", shanghai, RUNS.format("Js Qs Ks As"), {"round": 3}, "2-K", "invalid-meld", "2-A"),
    (
        "meld-size",
        shanghai,
        RUNS.format("7s 8s 9s 10s Js"),
        {"round": 3},
        "at-least exact",
        "wrong-contract",
        "exact at-least",
    ),
    (
        "spare-card",
        shanghai,
        RUNS.format("7s 8s 9s 10s").replace("draws", "draws 6h"),
        {"round": 3},
        "must-go",
        "spare-card",
        "may-stay",
    ),
    ("more-melds", shanghai, DOWN + LAP + "Ann draws, melds [Ks Kh Kd]", {}, "no", "already-down", "yes"),
    (
        "swapped-wild",
        shanghai,
        DOWN + "Ben draws, swaps 7c for JK, discards 3s",
        {},
        "at-once",
        "unplayed-wild",
        "keep",
    ),
    ("discard-wild", shanghai, "Ann draws, discards JK", {}, "no", "wild-discard", "yes"),
    (
        "empty-stock",
        shanghai,
        "Ann draws, discards\nscores: Ann 100",
        ONE_CARD_LEFT,
        "reshuffle",
        "round-not-over",
        "ends",
    ),
    ("last-turn", crowns, OUT + "Ben draws", {}, "no", "round-over", "yes"),
    ("last-turn", crowns, OUT + "scores: Ann 0, Ben 24", {}, "yes", "round-not-over", "no"),
    ("going-out", crowns, "Ann draws, melds [5h 5c 5d 5s]", {}, "discard", "no-discard-left", "either"),
    ("buys-a-game", shanghai, "buys: Ben 2\nround 2\nbuys: Ben 1", {}, 2, "buy-limit", 3),
    (
        "scoring",
        crowns,
        "Ann melds [5h 5c 5d]\nBen shows 7s 8s 9s\nscores: Ben 0",
        {},
        "as-laid",
        "wrong-score",
        "best",
    ),
    (
        "scoring",
        crowns,
        "Ann melds [5h 5c 5d]\nBen shows 7s 8s 9s\nscores: Ben 24",
        {},
        "best",
        "wrong-score",
        "as-laid",
    ),
    ("cut-bonus", shanghai, "Ben shows K 4\nscores: Ben -35", {}, 25, "wrong-score", 50),
]


def test_every_option_has_a_case():
    assert {case[0] for case in CASES} == OPTIONS.keys()


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0]}={case[4]}")
def test_an_option_decides_whether_its_move_is_a_fault(case):
    option, game, lines, settings, forbidding, code, allowing = case
    assert faults(game(lines, **settings, **{option: forbidding})) == [code]
    assert faults(game(lines, **settings, **{option: allowing})) == []


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0]}={case[4]}")
def test_infer_finds_a_rule_wherever_a_hint_names_one(case, tmp_path):
    option, game, lines, settings, forbidding, *_ = case
    path = tmp_path / "game.rummy"
    path.write_text(text := game(lines, **settings, **{option: forbidding}), encoding="utf-8")
    (error,) = report_of(text).errors
    found = infer(find_games([str(path)], Settings()), Settings())
    assert not error.allowed_by or (found.findings and not found.remaining.faults)
