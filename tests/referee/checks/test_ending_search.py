"""The search for an ending is bounded. Past its bound it allows more, and says so."""

from tests.tables import crowns, error_of, report_of, shanghai

NOT_FOLLOWED = "round 1: so many lay-offs are open that not all of them were followed"
LOOSE = {"decks": 16, "jokers": 100, "wild_limit": "none", "meld_size": "at-least", "buys": "unlimited"}


def test_an_ending_with_too_many_ways_to_read_it_is_allowed_and_the_report_says_so():
    melds = "[JK JK JK JK JK JK JK JK JK] " * 6
    report = report_of(shanghai(f"Ann melds {melds}", contracts="S3 S3 S3 R3 R3 R3", **LOOSE))
    assert (report.verdict, NOT_FOLLOWED in report.unchecked) == ("consistent", True)


def test_a_swap_without_end_is_allowed_and_the_report_says_so():
    report = report_of(shanghai("Ann melds [5h 5c JK] [9c 9d 9s]\n" + "Ben swaps ? for JK\n" * 2000))
    assert (report.verdict, NOT_FOLLOWED in report.unchecked) == ("consistent", True)


def test_a_gap_in_a_run_is_a_fault_where_nobody_had_a_card_to_fill_it():
    first = "Ann melds [4h 5h 6h], goes out\nBen lays off 8h on Ann, shows Kd Qc"
    error = error_of(crowns(f"{first}  #= error does-not-fit", lay_off="last-turn"))
    assert "no way" in error.help
    assert report_of(crowns(first, "Ann, Ben, Cat", lay_off="last-turn")).verdict == "consistent"
