"""The viewer's page for every kind of record."""

# ruff: noqa: F401, F811

import pytest

from replay.analysis.odds.next_draw import NoOddsError
from replay.analysis.solver.effort import TooHardError
from replay.referee.match.audit import judge
from replay.views.html.viewer import faults as viewer_faults
from replay.views.html.viewer import page as viewer
from replay.views.html.viewer import timeline as viewer_film
from replay.views.html.viewer.page import viewer_page
from tests.browser import DESKTOP, PHONE, accessibility_faults, browser, open_page, scrolls_sideways
from tests.commands import upcard
from tests.tables import crowns, game_of
from tests.viewer import SUNDAY, cards, heard, sample, view

NAME = '</script><img src=x onerror="document.title=1">'
TEXT = "</script><!--<script>document.title=1</script>{{7*7}}"


def cells(page, row):
    return [" ".join(text.split()) for text in page.locator(f"{row} td").all_text_contents()]


@pytest.mark.parametrize(
    ("name", "fragment", "screen", "scheme"),
    [
        ("mistakes", "#step=9", DESKTOP, "light"),
        ("mistakes", "#step=24&view=Ann", PHONE, "dark"),
        ("at-the-table", "#step=50", DESKTOP, "dark"),
        ("score-sheet", "", PHONE, "light"),
    ],
)
def test_the_page_is_accessible_and_fits_the_screen(view, name, fragment, screen, scheme):
    page = view(sample(name), fragment, screen, color_scheme=scheme)
    assert accessibility_faults(page) == []
    assert not scrolls_sideways(page)


def test_names_tags_and_comments_stay_text(view):
    log = f"""game: five-crowns
        players: {NAME}, JK
        title: {TEXT}
        place: {TEXT}
        host: {TEXT}
        round 1
        {NAME} draws, discards 5h  # {TEXT}
        note: {TEXT}
        JK takes 5h, discards 5h
        JK draws
    """
    page = view(log, "#step=2", PHONE)
    assert page.title().startswith(TEXT)
    assert page.text_content("h1") == page.text_content("#story q") == TEXT
    assert page.text_content("#seat-0 h2") == NAME
    assert TEXT in page.text_content("#move-3")
    assert NAME in page.text_content(".faults")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)
    assert not scrolls_sideways(page)
    page.click("#move-4")
    assert page.text_content(".sentence").startswith("JK takes")
    page.select_option("#view", index=1)
    page.reload()
    assert page.input_value("#view") == "1"


def test_the_policy_stops_any_script_or_request_but_its_own(browser):
    page = browser.new_page(offline=True)
    page.set_content(viewer_page(game_of(SUNDAY)))
    refused = page.evaluate("""() => new Promise(done => {
        const refused = [];
        addEventListener("securitypolicyviolation", event => {
            if (refused.push(event.effectiveDirective) == 2) done(refused);
        });
        document.body.append(Object.assign(document.createElement("script"), {text: "document.title = 1"}));
        new Image().src = "data:,";
    })""")
    page.close()
    assert sorted(refused) == ["img-src", "script-src-elem"]


def test_the_sheet_has_the_recorded_beside_the_recomputed(view):
    page = view(SUNDAY)
    assert cells(page, "#row-0") == [
        "0 total 0",
        "0 (went out) total 0",
        "recorded 27, recomputed 37 total 37",
    ]
    assert cells(page, "#totals") == ["8", "7", "recorded 27, recomputed 37"]
    assert page.locator(".chart polyline").count() == 3


def test_without_scripts_the_verdict_faults_and_scores_remain(view):
    text = view(SUNDAY, java_script_enabled=False).inner_text("body")
    for words in ["Ben leads so far with 7 points", "Q♦ (12) + K★ (13)", "Score sheet", "web browser"]:
        assert words in text
    assert "Copy link" not in text


def test_an_ending_shows_its_melds_and_no_piles(view):
    page = view(SUNDAY, "#step=27")
    assert cards(page, "#seat-1") == ["7d", "Ks", "Kh", "JK=K"]
    assert "7 this round" in page.inner_text("#seat-1")
    assert page.locator(".pile").count() == 0


def test_hidden_hands_are_backs_and_have_no_odds(view):
    page = view(crowns("upcard 7s\nAnn takes 7s, discards 9d\nBen draws", round=2), "#step=4")
    assert "Hand: 7 of spades, 3 unseen cards" in heard(page, "#seat-0")
    assert cards(page, "#hand-1") == ["?"] * 5
    assert page.is_hidden("#odds")


def test_a_score_sheet_has_no_table_and_its_faults_lead_to_their_cells(view):
    page = view(sample("score-sheet"))
    assert page.locator("#stage, script").count() == 0
    assert "by the sheet it is Gran" in page.inner_text(".verdict")
    for width in 700, 900, 1280:
        page.set_viewport_size({"width": width, "height": 800})
        assert page.eval_on_selector(".scroller", "sheet => sheet.scrollWidth <= sheet.clientWidth"), width
    page.click(".fault a")
    assert "recorded 78" in page.text_content(".wrong:target")


def test_odds_that_are_too_hard_are_tried_once_in_a_round(monkeypatch):
    asked = []

    def too_hard(table, player):
        asked.append(table.rules.number)
        raise NoOddsError("too hard") from TooHardError()

    monkeypatch.setattr(viewer_film, "odds", too_hard)
    turns = "Ann draws, discards\nBen draws, discards\n"
    viewer_page(game_of(crowns(f"{turns}round 2\n{turns}")))
    assert asked == [1, 2]


def test_an_unreadable_game_says_why():
    page = viewer_page(game_of(crowns("Ann draws 5x")))
    assert "This game cannot be read." in page
    assert "<code>5x</code> is not a card" in page


def test_a_flood_of_faults_is_cut_short_and_the_game_still_replays_to_its_end(view, monkeypatch):
    monkeypatch.setattr(viewer_faults, "_MOST_FAULTS", 4)
    page = view(crowns("Ann draws, discards\nBen draws, lays off 5h, discards\n" * 6, round=11), "#step=29")
    assert page.locator(".fault").count() == 4
    assert "And 2 beyond these" in page.text_content(".faults")
    assert "Error" in page.inner_text("#story")


@pytest.mark.parametrize("game", ["five-crowns", "shanghai"])
def test_a_whole_game_of_seven_stays_under_a_megabyte(game):
    played = game_of(upcard("simulate", game, "--players", 7, "--seed", 1).stdout)
    assert judge(played).finished
    assert len(viewer_page(played).encode()) < 1_000_000


def test_a_deflated_game_plays_like_a_plain_one(view, monkeypatch):
    plain = heard(view(SUNDAY, "#step=9&view=Cat"))
    monkeypatch.setattr(viewer, "_MOST_PLAIN_DATA", 0)
    page = view(SUNDAY, "#step=9&view=Cat")
    page.wait_for_selector("#move-9[aria-current]")
    assert "Ben" not in page.text_content("#game")
    assert heard(page) == plain
