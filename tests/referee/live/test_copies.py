"""Referees are copied, and errors and reports go to other processes."""

import copy
import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from replay import api
from replay.api import IllegalMoveError, Referee, UpcardError
from replay.referee.match import passes
from tests.engines import bot_game


def state(referee):
    return referee.log(), referee.table(), referee.table("Ben"), referee.legal_moves(), referee.report()


def dealt():
    referee = Referee("five-crowns", ["Ann", "Ben"])
    for move in "dealer Ben", "Ann is dealt 5h 5c 9d", "upcard 5d":
        referee.apply(move)
    return referee


@pytest.mark.parametrize("copied", [Referee.copy, copy.copy, copy.deepcopy])
@pytest.mark.parametrize("who_moves", [0, 1])
def test_moves_on_one_referee_leave_the_other_alone(copied, who_moves):
    first = dealt()
    before = state(first)
    pair = [first, copied(first)]
    moving, (other,) = pair.pop(who_moves), pair
    for move in "Ann takes 5d, melds [5h 5c 5d], discards 9d", "Ben draws, discards 4c", "round 2":
        moving.apply(move)
        state(moving)
    assert state(other) == before
    other.apply("Ann draws Kt, discards 9d")
    assert (other.table().turn, moving.table().rules.number) == ("Ben", 2)


def test_copies_that_play_ahead_all_through_a_game_change_nothing():
    text = bot_game("shanghai", seed=1, rounds=2)
    (game,) = api.parse(text)
    moves = [line.text for round_ in game.log.rounds for line in (round_.heading, *round_.lines)]
    referee = Referee("shanghai", game.log.players)
    for index, move in enumerate(moves):
        twin = referee.copy()
        for ahead in moves[index : index + 3]:
            twin.apply(ahead)
        referee.apply(move)
    assert (referee.report().verdict, referee.report().totals) == ("legal", api.check(game).totals)


def test_a_copy_plays_no_line_again(monkeypatch):
    referee = dealt()
    monkeypatch.setattr("replay.referee.live.game.play_line", None)
    monkeypatch.setattr(passes, "play_round", None)
    assert referee.copy().table() == referee.table()


@pytest.mark.parametrize(
    "call",
    [
        lambda: dealt().apply("Ben draws"),
        lambda: dealt().apply({"type": "juggle"}),
        lambda: dealt().table("Zed"),
        lambda: Referee("chess", ["Ann", "Ben"]),
        lambda: Referee("shanghai", ["Ann", "ann", "Ben"]),
        lambda: Referee("shanghai", ["Ann", "Ben", "Cat"], {"buys": "many"}),
        lambda: api.best("5h 6h 7x", "five-crowns", 1),
    ],
)
def test_an_error_is_pickled_whole(call):
    with pytest.raises(UpcardError) as caught:
        call()
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), str(error), vars(error)) == (caught.type, str(caught.value), vars(caught.value))


@pytest.mark.parametrize("sample", ["mistakes", "score-sheet", "score-note", "at-the-table", "none"])
def test_a_report_is_pickled_whole(sample):
    report = api.check(next(api.read(f"sample:{sample}")))
    assert pickle.loads(pickle.dumps(report)) == report


def test_a_refusal_crosses_a_process_pool():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        error = pool.submit(dealt().apply, "Ben draws").exception(timeout=300)
        report = pool.submit(dealt().report).result(timeout=300)
    assert isinstance(error, IllegalMoveError)
    assert ([fault.code for fault in error.faults], report) == (["out-of-turn"], dealt().report())
