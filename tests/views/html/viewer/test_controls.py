"""Moving through a game in a real browser."""

# ruff: noqa: F401, F811

import pytest

from tests.browser import PHONE, browser, open_page
from tests.commands import upcard
from tests.tables import crowns
from tests.viewer import SUNDAY, cards, heard, moved, step, view


def test_keys_step_through_the_game(view):
    page = view(SUNDAY)
    visited = []
    for key in ["ArrowLeft", "ArrowRight", "ArrowRight", "ArrowLeft", "n", "ArrowRight", "p", "p", "f"]:
        page.keyboard.press(key)
        visited.append(step(page))
    for key in ["a", "End", "ArrowRight", "Home"]:
        page.keyboard.press(key)
        visited.append(step(page))
    assert visited == [0, 1, 2, 1, 19, 20, 19, 0, 17, 13, 27, 27, 0]


def test_buttons_and_lists_step_through_the_game(view):
    page = view(SUNDAY)
    visited = []
    for name in ["Forward", "Next round", "Back", "Previous round", "Next fault"]:
        page.get_by_role("button", name=name).click()
        visited.append(step(page))
    assert visited == [1, 19, 18, 0, 17]
    page.click("#move-9")
    assert step(page) == 9
    page.keyboard.press("ArrowDown")
    assert step(page) == 10
    assert page.evaluate("document.activeElement.id") == "move-10"
    page.select_option("#round", label="Round 2")
    assert step(page) == 19
    page.fill("#position", "4")
    assert step(page) == 4


def test_the_table_follows_the_steps_and_marks_the_moved_cards(view):
    page = view(SUNDAY, "#step=6")
    assert (cards(page, "#hand-0"), moved(page)) == (["5c", "5h", "9d", "Jc"], ["Jc"])
    assert "Ann draws the jack of clubs" in page.inner_text("[aria-live]")
    page.keyboard.press("ArrowRight")
    assert (cards(page, "#hand-0"), cards(page, "#pile")) == (["5c", "5h", "9d"], ["6t", "Jc"])
    assert page.locator("#pile .moved").count() == 1
    page.click("#move-9")
    assert cards(page, "#seat-1 .melds") == moved(page) == ["7s", "8s", "3d=9s"]
    assert "Meld 1: 7 of spades, 8 of spades, 3 of diamonds as 9 of spades" in heard(page, "#seat-1")
    page.keyboard.press("ArrowLeft")
    assert "3 of diamonds (wild)" in heard(page, "#seat-1")
    assert cards(page, ".melds") == []


def test_a_fault_at_the_top_jumps_to_its_move(view):
    page = view(SUNDAY)
    assert page.text_content(".stamp") == "Illegal"
    page.get_by_role("link", name="Cat's cards cost 37, but the sheet says 27").click()
    assert step(page) == 17
    assert 'img "queen of hearts"' in " ".join(heard(page, "#story .callout").split())


def test_advice_and_the_score_sheet_jump_to_their_moves(view):
    page = view(SUNDAY)
    page.click("#tip-0 a")
    assert step(page) == 13
    assert page.inner_text("#story .advice").startswith("Advice: Cat")
    page.click("#row-1 a")
    assert step(page) == 27


def test_a_link_opens_at_its_step(view):
    wanted = {"#step=9": 9, "#round=2": 19, "#line=10": 8, "#step=999": 27, "#step=-1&view=%": 0, "#x": 0}
    page, reached = view(SUNDAY), {}
    for fragment in wanted:
        page.goto(page.url.partition("#")[0] + fragment)
        page.reload()
        reached[fragment] = int(page.input_value("#position"))
    assert reached == wanted


def test_a_page_for_one_player_opens_in_their_view_and_a_link_can_leave_it(open_page, tmp_path):
    log, path = tmp_path / "sunday.rummy", tmp_path / "game.html"
    log.write_text(SUNDAY, encoding="utf-8")
    assert upcard("replay", log, "--player", "cat", "--html", path).returncode == 1
    page = open_page(path, fragment="#step=8")
    assert cards(page, "#hand-1") == ["?"] * 4
    page.select_option("#view", label="All cards")
    page.reload()
    assert cards(page, "#hand-1") == ["7s", "8s", "Kt", "3d"]


def test_a_copied_link_keeps_the_step_and_the_view(view):
    page = view(SUNDAY, "#step=8", permissions=["clipboard-read", "clipboard-write"])
    page.select_option("#view", label="Cat’s view")
    page.click("#link")
    page.get_by_text("Copied").wait_for()
    link = page.evaluate("navigator.clipboard.readText()")
    assert link.endswith("game.html#step=8&view=Cat")
    page.keyboard.press("End")
    page.goto(link)
    page.wait_for_selector("#move-8[aria-current]")
    assert cards(page, "#hand-1") == ["?"] * 4


def test_autoplay_pauses_and_stops_at_a_fault(view):
    page = view(SUNDAY)
    page.clock.install()
    page.keyboard.press("Space")
    page.get_by_role("button", name="Pause").click()
    paused_at = step(page)
    page.clock.run_for(60_000)
    assert step(page) == paused_at > 0
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(600_000)
    assert step(page) == 17
    assert page.get_attribute("#play", "aria-label") == "Play"


@pytest.mark.parametrize(("motion", "travels"), [("no-preference", True), ("reduce", False)])
def test_cards_travel_unless_motion_is_reduced(view, motion, travels):
    page = view(SUNDAY, "#step=5", reduced_motion=motion)
    animations = page.evaluate("document.getElementById('forward').click(), document.getAnimations().length")
    assert bool(animations) == travels


def test_a_phone_keeps_the_moving_player_and_the_buttons_in_sight(view):
    names = ["Ann", "Ben", "Cat", "Dev", "Eve", "Fay", "Gus", "Hal"]
    turns = "\n".join(f"{name} draws, discards" for name in names)
    page = view(crowns(turns, players=", ".join(names), round=11), "#step=16", PHONE)
    seat, dock = page.locator("#seat-7").bounding_box(), page.locator(".dock").bounding_box()
    assert 0 < seat["y"] < seat["y"] + seat["height"] <= dock["y"]
    assert dock["y"] + dock["height"] <= PHONE["height"] + 1


@pytest.mark.parametrize(
    ("choice", "label", "start"), [("#view", "Cat’s view", 0), ("#round", "Round 2", 19)]
)
def test_after_a_choice_the_keys_step_and_leave_it_alone(view, choice, label, start):
    page = view(SUNDAY)
    page.focus(choice)
    page.select_option(choice, label=label)
    chosen = page.input_value(choice)
    for key in "ArrowRight", "ArrowRight", "ArrowLeft":
        page.keyboard.press(key)
    assert (step(page), page.input_value(choice)) == (start + 1, chosen)


def test_a_choice_by_pointer_gives_up_the_focus(view):
    page = view(SUNDAY)
    page.focus("#view")
    page.dispatch_event("#view", "pointerdown")
    page.select_option("#view", label="Ann’s view")
    page.keyboard.press("ArrowDown")
    assert page.input_value("#view") == "1"


def test_an_address_keeps_what_it_leaves_out(view):
    page = view(SUNDAY, "#view=ben")
    assert page.input_value("#view") == "2"
    page.evaluate("location.hash = '#round=2'")
    page.wait_for_selector("#move-19[aria-current]")
    assert page.input_value("#view") == "2"
    page.evaluate("location.hash = '#view=CAT'")
    page.wait_for_url("**/*#step=19&view=Cat")


def test_back_returns_from_a_fault_to_the_list(view):
    page = view(SUNDAY, "#view=Ann", PHONE)
    page.click(".fault a")
    assert page.locator(".fault a").bounding_box()["y"] < 0
    page.go_back()
    page.wait_for_selector(".fault a:focus")
    assert 0 < page.locator(".fault a").bounding_box()["y"] < PHONE["height"] / 2
    assert page.input_value("#view") == "1"
