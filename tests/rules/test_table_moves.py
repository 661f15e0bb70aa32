from notation.cards import Card
from notation.events import LayOff, Swap
from replay import api
from replay.rules.table_moves import lay_offs, swaps
from tests.tables import game_of, shanghai

DOWN = "Ann draws, melds [7s 7h 7d] [4c 5c JK 7c], discards 9s"
HAND = [Card(name) for name in ("7c", "6c", "8c", "8c", "Kd")]


def table(**rules):
    *_, last = api.steps(game_of(shanghai(DOWN, round=2, **rules)))
    return last.table


def test_each_card_that_fits_is_listed_once_for_each_meld():
    now = table()
    assert [fit.action for fit in lay_offs(HAND, now.targets, now.rules)] == [
        LayOff(cards=("7c",), on="Ann", meld=1),
        LayOff(cards=("8c",), on="Ann", meld=2),
    ]


def test_a_wild_is_swapped_for_the_card_that_it_stands_for():
    now = table()
    assert [fit.action for fit in swaps(HAND, now.targets, now.rules)] == [
        Swap(card="6c", wild="JK", on="Ann", meld=2)
    ]
