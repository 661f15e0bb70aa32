from datetime import date

import pytest

from notation.diagnostics import UpcardError
from replay.analysis.record_book.book import record_book
from replay.analysis.record_book.season import season_of
from replay.sources.paths import read_bytes
from tests.family import DRAWER, game, scores

TODAY = date(2026, 6, 10)


@pytest.mark.parametrize(
    ("written", "first", "last"),
    [
        ("2026-03-14", "2026-03-14", "2026-03-14"),
        ("14th March 2026", "2026-03-14", "2026-03-14"),
        ("Mar 14, 2026", "2026-03-14", "2026-03-14"),
        ("14/3/26", "2026-03-14", "2026-03-14"),
        ("2024-02", "2024-02-01", "2024-02-29"),
        ("2/2026", "2026-02-01", "2026-02-28"),
        (" sept  2025", "2025-09-01", "2025-09-30"),
        ("2025", "2025-01-01", "2025-12-31"),
        ("June", "2026-06-01", "2026-06-30"),
        ("July", "2025-07-01", "2025-07-31"),
    ],
)
def test_an_end_is_a_day_a_month_or_a_year(written, first, last):
    assert str(season_of(written, None, None, TODAY).since) == first
    assert str(season_of(None, written, None, TODAY).until) == last


@pytest.mark.parametrize(
    ("since", "until"), [("September", "March"), ("Sept 2025", "March"), ("September", "2026-03")]
)
def test_a_month_without_its_year_goes_by_the_other_end(since, until):
    season = season_of(since, until, None, TODAY)
    assert (season.since, season.until) == (date(2025, 9, 1), date(2026, 3, 31))


@pytest.mark.parametrize(
    "written", ["", "soon", "2026-02-30", "2026-13", "14 March", "0000", "2026-03-14x", "26"]
)
def test_what_is_no_date_is_refused(written):
    with pytest.raises(UpcardError, match=r"--until `.*` is not a date; write"):
        season_of(None, written, None, TODAY)


def test_a_date_with_two_readings_needs_their_order():
    assert season_of("3/4/2026", None, "day-first", TODAY).since == date(2026, 4, 3)
    with pytest.raises(UpcardError, match="could be 2026-03-04 or 2026-04-03"):
        season_of("3/4/2026", None, None, TODAY)


def test_a_season_does_not_end_before_it_starts():
    with pytest.raises(UpcardError, match="--since 2026-01-01 is after --until 2025-12-31"):
        season_of("2026", "2025", None, TODAY)


def test_both_ends_count_and_the_rest_is_told():
    text = DRAWER + game(None, scores(0, 5, 5)) + game("3/2/2026", scores(0, 5, 5))
    season = season_of("2026-02-01", "2026-03-01", None, TODAY)
    records = record_book(read_bytes(text.encode(), "club/drawer.rummy"), season=season)
    assert [str(each.date) for each in records.books[0].games] == ["2026-02-01", "2026-03-01"]
    assert (records.players["Ann"].games, records.exit_status) == (2, 0)
    outside, undated = records.notes
    assert outside == "left out: 3 games outside these dates"
    assert undated.startswith("left out: 2 games without a date (drawer.rummy:")
    assert "add `--dates day-first`" in undated
