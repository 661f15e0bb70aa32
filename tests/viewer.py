"""Games for the viewer's tests, and ways to read its page."""

import pytest

from replay.sources.paths import read_games
from replay.views.html.viewer.page import viewer_page
from tests.tables import crowns, game_of

# Step 0 opens the round, 6 is Ann's draw, 9 Ben's meld, 18 the end of the round and 19 the next round.
SUNDAY = crowns(
    """
    dealer Cat
    Ann is dealt 5h 5c 9d
    Ben is dealt 7s 8s Kt
    Cat is dealt Qh Qd 4c
    upcard 6t
    Ann draws Jc, discards Jc
    Ben draws 3d, melds [7s 8s 3d], discards Kt, goes out  # what luck
    Cat takes Kt, discards 4c
    Ann draws 5d, melds [5h 5c 5d], discards 9d
    scores: Ann 0, Ben 0, Cat 27

    round 2
    Cat melds [9h 10h Jh Qh], goes out
    Ann melds [6s 6d 6t], shows 8c
    Ben melds [Ks Kh JK], shows 7d
    scores: Ann 8, Ben 7, Cat 0
    """,
    players="Ann, Ben, Cat",
)


def sample(name):
    (game,) = read_games([f"sample:{name}"])
    return game


@pytest.fixture
def view(open_page, tmp_path):
    """`view(log or game, "#step=3", PHONE, color_scheme="dark")` opens its page."""

    def open_(game, fragment="", *viewport, **options):
        path = tmp_path / "game.html"
        path.write_text(viewer_page(game_of(game) if isinstance(game, str) else game), encoding="utf-8")
        return open_page(path, *viewport, fragment=fragment, **options)

    return open_


def cards(page, selector):
    return page.eval_on_selector_all(f"{selector} [data-card]", "all => all.map(card => card.dataset.card)")


def moved(page):
    return page.eval_on_selector_all(".moved", "all => all.map(card => card.dataset.card)")


def step(page):
    """Where the replay stands. The slider, the move list and the address must agree on it."""
    number = int(page.input_value("#position"))
    assert page.get_attribute("#moves [aria-current]", "id") == f"move-{number}"
    assert f"step={number}" in page.url or (number == 0 and "step=" not in page.url)
    return number


def heard(page, selector="body"):
    """What a screen reader finds, which includes the names of drawn cards."""
    return page.locator(selector).aria_snapshot()
