"""What wilds and unseen cards may stand for, and which melds may share a contract."""

import pytest

from tests.tables import crowns, faults, judged, shanghai

HEARTS = "2h 3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh"


def laid(melds, contract, then="", **rules):
    """The faults of a contract, and of what its owner plays in the same turn."""
    lines = f"Ann draws, melds {melds}\n" + (then and f"Ann {then}")
    return faults(shanghai(lines, contracts=contract, deal=20, lay_off="same-turn", **rules))


@pytest.mark.parametrize(
    ("melds", "contract", "rules", "is_legal"),
    [
        ("[2h 3h 4h] [3s 4s 5s]", "R3 R3", {"run_gap": 1}, True),
        ("[2h 3h 4h] [3s 3d 3c]", "R3 S3", {"run_gap": 1, "same_rank_sets": "no"}, True),
        ("[3s 3d 3c] [2h 3h 4h]", "R3 S3", {"run_gap": 1, "same_rank_sets": "no"}, True),
        ("[3s 3d 3c] [3s 3d 3c]", "S3 S3", {"run_gap": 1}, True),
        ("[3s 3d 3c] [4s 4d 4c]", "S3 S3", {"same_rank_sets": "no"}, True),
        ("[2h 3h 4h] [3h 4h 5h]", "R3 R3", {"same_rank_sets": "no"}, True),
        ("[2h 3h 4h] [6h 7h ?]", "R3 R3", {"run_gap": 1}, True),
        ("[2h 3h 4h] [5h 6h ?]", "R3 R3", {"run_gap": 1}, False),
    ],
)
def test_only_runs_of_one_suit_need_a_gap_and_only_sets_another_rank(melds, contract, rules, is_legal):
    assert laid(melds, contract, **rules) == ([] if is_legal else ["wrong-contract"])


@pytest.mark.parametrize("melds", ["[2h 9s Kd 4c] [5h 6h 7h]", "[5h 6h 7h] [2h 9s Kd 4c]"])
def test_an_invalid_meld_counts_as_whatever_the_contract_needs(melds):
    assert laid(melds, "R3 R3", run_gap=1) == ["invalid-meld"]


@pytest.mark.parametrize(
    ("meld", "is_valid"),
    [
        ("[7s 7h JK=7d]", True),
        ("[7s 7h 7d=7d]", True),
        ("[7s 7h JK=8d]", False),
        ("[7s 7h JK=7t]", False),
        ("[7s 7h 9c=7d]", False),
        ("[7s 7h 7c=7d]", False),
    ],
)
def test_in_a_set_only_a_wild_stands_for_another_card_and_that_is_of_the_pack(meld, is_valid):
    assert laid(meld, "S3") == ([] if is_valid else ["invalid-meld"])


@pytest.mark.parametrize(
    ("meld", "contract", "then", "fits"),
    [
        ("[5h 6h JK]", "R3", "lays off 8h", True),
        ("[5h 6h JK]", "R3", "lays off 7h", False),
        ("[6h 5h JK]", "R3", "lays off 3h", True),
        ("[6h 5h JK]", "R3", "lays off 8h", False),
        ("[5h 6h ?]", "R3", "lays off 3h", True),
        ("[5h JK JK]", "R3", "lays off 2h", True),
        ("[JK JK JK]", "R3", "lays off 2h", True),
        ("[5h 6h JK]", "R3", "swaps 7h for JK", True),
        ("[5h 6h JK]", "R3", "swaps 7h for ?", True),
        ("[5h 6h JK]", "R3", "swaps 6h for ?", False),
        ("[5h 5s JK]", "S3", "swaps 5d for JK", True),
        ("[5h 5s 5c]", "S3", "swaps 5d for ?", False),
        ("[5h 6h ?]", "R3", "swaps 7h for JK", True),
        ("[5h 6h ?]", "R3", "swaps 7h for 9c", False),
        ("[7h 5h 8h JK]", "R4", "swaps 6h for 2c", False),
        ("[7h 5h 8h JK 2c]", "R5", "swaps 6h for 2c", True),
        ("[7h 5h 8h JK 2c]", "R5", "swaps 6h for JK", True),
        ("[7h 5h 8h JK ?]", "R5", "swaps 6h for 2c", True),
    ],
)
def test_the_written_order_places_a_wild_only_among_two_naturals_and_no_unseen_card(
    meld, contract, then, fits
):
    assert laid(meld, contract, then, wild_ranks=2, wild_limit="none") == ([] if fits else ["does-not-fit"])


def test_a_run_at_the_wild_limit_is_still_placed_by_its_order():
    assert laid("[6h 5h JK JK]", "R4", "lays off 9h") == ["does-not-fit"]


def test_only_readings_within_the_wild_limit_stay_open():
    rules = {"wild_ranks": 2, "wild_limit": 1}
    assert laid("[3h JK 2h 4h]", "R4", "lays off 6h", **rules) == []
    assert laid("[3h JK 2h 4h]", "R4", "lays off 7h", **rules) == ["does-not-fit"]


@pytest.mark.parametrize(
    ("meld", "limit", "expected"),
    [("[5h JK JK ?]", 1, ["too-many-wilds"]), ("[5h JK 7h ?]", 1, []), ("[5h ? ? ?]", 0, [])],
)
def test_an_unseen_card_is_taken_for_a_natural_one(meld, limit, expected):
    assert laid(meld, "R4", wild_limit=limit) == expected


def test_cards_that_are_too_few_for_a_meld_have_no_wilds_too_many():
    assert laid("[5h 5s]", "S3", wild_limit=0) == ["invalid-meld"]


def test_one_ace_in_a_run_of_fourteen_may_stand_at_either_end():
    run = f"[{HEARTS} JK Ah]".replace("2h 3h", "3h 2h")
    assert laid(run, "R14", "swaps Ah for JK") == []


@pytest.mark.parametrize(("ends", "wilds"), [("Ah Ah", 0), ("Ah JK", 1)])
def test_a_wild_ace_is_natural_at_one_end_of_a_run_for_each_copy(ends, wilds):
    run = f"[{ends} {HEARTS}]"
    assert laid(run, "R14", wild_ranks="A", wild_limit=wilds) == []
    assert laid(run, "R14", wild_ranks="A", wild_limit=0) == ["too-many-wilds"] * wilds


@pytest.mark.parametrize(
    ("meld", "ace", "is_valid"),
    [
        ("[Ah 2h 3h]", "high", False),
        ("[2h 3h 4h]", "high", True),
        ("[JK 2h 3h]", "high", True),
        ("[Qh Kh Ah]", "low", False),
        ("[Qh Kh JK]", "low", True),
    ],
)
def test_a_run_stops_where_the_ace_rule_says(meld, ace, is_valid):
    assert laid(meld, "R3", ace=ace) == ([] if is_valid else ["invalid-meld"])


def test_a_wild_written_beyond_the_end_of_the_ranks_stands_at_the_other_end():
    assert laid("[JK 2h 3h]", "R3", "lays off 5h", ace="high") == []
    assert laid("[JK Ah 2h]", "R3", "lays off 4h") == []


def test_a_five_crowns_run_has_at_most_eleven_cards():
    run = "[3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh JK]"
    assert faults(crowns(f"Ann melds {run}", round=10)) == ["invalid-meld"]


def test_a_penalty_card_makes_a_larger_score_possible():
    scores = "scores: Ann 0, Ben 200"
    judged(crowns(f"Ben draws ? as a penalty\n{scores}"))
    judged(crowns(f"{scores}  #= error impossible-score"))


@pytest.mark.parametrize(("score", "is_possible"), [(5, True), (7, False), (900, True), (905, False)])
def test_with_unlimited_buys_a_hand_may_cost_up_to_the_whole_pack(score, is_possible):
    """Two decks hold 64 cards at 5, 32 at 10 and 8 aces at 15; five jokers at 28 bring that to 900."""
    text = shanghai(f"scores: Ann 0, Ben {score}", buys="unlimited", jokers=5, points="JK=28")
    assert faults(text) == ([] if is_possible else ["impossible-score"])


def test_a_tiebreak_has_no_bonus():
    lines = "scores: Ann -5, Ben 20\nround 2\nscores: Ann 20, Ben -5\nround tiebreak\nscores: Ann 0, Ben 20"
    assert judged(crowns(lines, deal="3 4", out_bonus=5)).winners == ("Ann",)
