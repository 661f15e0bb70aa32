"""Past its limit, a search of a hand allows the move, and the report says so."""

import pytest

from replay.referee.state import hand_searches
from tests.tables import crowns, report_of, shanghai

NO_CONTRACT = "Ann is dealt 5h 5c 5d 9c 9d 8s Kh Qd Js 2c 3d\nAnn draws 7s, "
DOWN = "Ann draws, melds [5h 5c 5d] [9c 9d 9s], discards\nBen draws, discards\nCat draws, discards\n"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (crowns("Ann is dealt 5h 5c Kd\nAnn draws JK, discards 5c, goes out"), "not-out"),
        (
            crowns("Ann is dealt 5h 5c 9d 7s 8s Kd\nAnn draws JK, melds [5h ? ?] [? ? ?], discards", round=4),
            "invalid-meld",
        ),
        (shanghai(NO_CONTRACT + "goes down"), "wrong-contract"),
        (shanghai(DOWN + "Ann holds Kh Qd Js 2c 3d\nAnn draws 7s, lays off ?"), "does-not-fit"),
        (
            crowns("Ben is dealt 5h 5c JK\nAnn draws, goes out\nBen draws 9s, discards 9s\nscores: Ben 7"),
            "wrong-score",
        ),
    ],
)
def test_a_search_that_is_cut_short_accuses_nobody(text, code, monkeypatch):
    assert [error.code for error in report_of(text).errors] == [code]
    monkeypatch.setattr(hand_searches, "MOST_STEPS", 0)
    report = report_of(text)
    assert report.errors == []
    assert any(
        note.endswith("some hands can be melded in too many ways to try them all")
        for note in report.unchecked
    )
