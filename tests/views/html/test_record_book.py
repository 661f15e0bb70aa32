import re

import pytest

from replay.views.html.charts import Series, line_chart
from replay.views.html.record_book import record_book_page
from tests.browser import DESKTOP, PHONE, accessibility_faults, browser, open_page, scrolls_sideways  # noqa: F401
from tests.family import DRAWER, SHANGHAI, book_of, game, scores


def saved(folder, text):
    path = folder / "book.html"
    path.write_text(record_book_page(book_of(text)), encoding="utf-8")
    return path


@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_the_page_fits_and_is_accessible(open_page, tmp_path, viewport, scheme):  # noqa: F811
    page = open_page(saved(tmp_path, DRAWER + SHANGHAI), viewport, color_scheme=scheme)
    assert page.locator(".lead").all_inner_texts()[:2] == ["Ann leads with 3 wins"] * 2
    assert page.get_by_role("img", name="Wins, game by game: Ann 3, Ben 2 and Cat 0").is_visible()
    page.get_by_text("1 fault").click()
    assert page.get_by_text("Cat's total is 18, but the sheet says 8").is_visible()
    assert not scrolls_sideways(page)
    assert accessibility_faults(page) == []


def test_names_stay_text(open_page, tmp_path):  # noqa: F811
    name = '<b>"Ann"</b>' + "n" * 70
    page = open_page(saved(tmp_path, DRAWER.replace("Ann", name)), PHONE)
    assert page.locator(".name").first.inner_text().strip() == name
    assert page.locator("bdi b, svg b").count() == 0
    assert not scrolls_sideways(page)


def test_a_chart_draws_higher_values_higher_and_passes_over_gaps():
    svg = line_chart([Series("Ann", [0, None, 50, 100], 0), Series("Ben", [None] * 4, 1)], "1234", "Totals")
    (points,) = re.findall(r'points="([^"]*)"', svg)
    assert [float(point.split(",")[1]) for point in points.split()] == [180, 95, 10]


def test_the_names_of_lines_that_end_together_do_not_overlap():
    svg = line_chart([Series(name, [5, 5], n) for n, name in enumerate("ABC")], "12", "Totals")
    heights = [float(y) for y in re.findall(r'y="([\d.]+)"[^>]*font-weight', svg)]
    assert heights == [154, 167, 180]


def test_the_page_opens_with_the_overall_standings_and_names_every_holder():
    tied = game("2026-06-01", scores(0, 60, 9), scores(8, 0, 20))
    page = record_book_page(book_of(DRAWER + tied + SHANGHAI + game(None)))
    assert re.findall("<h2>(.*)</h2>", page)[0] == "Overall standings"
    worst_hand = page.partition("<h4>Worst hand")[2].partition("</li>")[0]
    assert re.findall("<bdi>(.*)</bdi>", worst_hand) == ["Cat", "Ben"]
    assert "Left out: 1 game without play" in page
