"""What a snapshot says is open must be what the referee then accepts."""

import pytest

from replay import api
from tests.tables import crowns, faults, game_of, shanghai

DOWN = "Ann draws, melds [7s 7h 7d] [4c JK 6c 7c]"
PASSED = f"{DOWN}, discards 9s\nBen draws, discards 2d\n"
AGAIN = f"{PASSED}Cat draws, discards 3d\n"


def contract(text, **rules):
    return shanghai(text, round=2, **rules)


@pytest.mark.parametrize(
    ("text", "permission", "move", "is_open"),
    [
        (contract(PASSED), "take", "Cat takes 2d", True),
        (contract(PASSED), "take", "Ann takes 2d", False),
        (contract(AGAIN), "take", "Ann takes 3d", True),
        (contract(AGAIN, take_when_down="no"), "take", "Ann takes 3d", False),
        (contract(AGAIN), "buy", "Ben buys 3d", True),
        (contract(AGAIN, buys=0), "buy", "Ben buys 3d", False),
        (contract(AGAIN), "buy", "Cat buys 3d", False),
        (contract(AGAIN, buy_own_discard="yes"), "buy", "Cat buys 3d", True),
        (contract(PASSED), "buy", "Ann buys 2d", False),
        (contract(PASSED, buy_when_down="yes"), "buy", "Ann buys 2d", True),
        (crowns("Ann draws, discards 9s", "Ann, Ben, Cat"), "buy", "Cat buys 9s", False),
        (contract(DOWN), "lay_off", "Ann lays off 8c on Ann", False),
        (contract(DOWN, lay_off="same-turn"), "lay_off", "Ann lays off 8c on Ann", True),
        (contract(AGAIN + "Ann draws"), "lay_off", "Ann lays off 8c on Ann", True),
        (contract(PASSED + "Cat draws"), "lay_off", "Cat lays off 8c on Ann", False),
        (contract(DOWN, deal=7, lay_off="same-turn"), "lay_off", "Ann lays off 8c on Ann", True),
        (
            contract(DOWN, deal=7, lay_off="same-turn", going_out="discard"),
            "lay_off",
            "Ann lays off 8c",
            False,
        ),
        (contract(PASSED + "Cat draws"), "swap", "Cat swaps 5c for JK on Ann", True),
        (contract(PASSED + "Cat draws", swap_when="down"), "swap", "Cat swaps 5c for JK on Ann", False),
        (contract(PASSED + "Cat draws"), "meld", "Cat melds [Ks Kh Kd] [4h 5h 6h 7h]", True),
        (contract(AGAIN + "Ann draws"), "meld", "Ann melds [Ks Kh Kd]", False),
    ],
)
def test_a_move_is_open_just_when_the_referee_accepts_it(text, permission, move, is_open):
    *_, last = api.steps(game_of(text))
    player, _ = move.split(" ", 1)
    assert getattr(last.table.may[player], permission) == is_open
    assert (faults(text + move) == []) == is_open


def test_what_is_left_of_the_contract():
    *_, last = api.steps(game_of(contract("Ann draws, melds [7s 7h 7d]", lay_down="one-meld")))
    assert {name: [str(need) for need in may.to_lay] for name, may in last.table.may.items()} == {
        "Ann": ["R4"],
        "Ben": ["S3", "R4"],
        "Cat": ["S3", "R4"],
    }
