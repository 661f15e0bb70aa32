"""Every other way through a game, against a plain `check` of the same games."""

import time
from functools import partial

from replay import api
from tests.benchmarks import archives
from tests.benchmarks.processes import best_of, upcard

GAMES = 30
FAULTY = ("--rule", "buys=1")


def _commands():
    archive = archives.shanghai(GAMES, 4)
    check, faulty, infer, advice = best_of(
        5,
        partial(upcard, "check", archive),
        partial(upcard, "check", archive, *FAULTY, status=1),
        partial(upcard, "infer", archives.with_rule(archive, "buys: 1")),
        partial(upcard, "check", archive, "--advice"),
    )
    return [
        ("check --rule buys=1 against plain check, time", faulty.cpu / check.cpu, "at most 3"),
        ("infer on those faulty games against plain check, time", infer.cpu / check.cpu, "at most 8"),
        ("check --advice against plain check, time", advice.cpu / check.cpu, "at most 8"),
    ]


def _page():
    game = archives.shanghai(1, 8)
    check, page = best_of(5, partial(upcard, "check", game), partial(upcard, "replay", game, "--html", "-"))
    return "replay --html of eight players against check of it, time", page.cpu / check.cpu, "at most 8"


def _move_by_move(game):
    referee = api.Referee(game.log.game, game.log.players)
    for round_ in game.log.rounds:
        for line in round_.heading, *round_.lines:
            referee.apply(line.text)
    assert referee.report().finished


def _cpu(run):
    start = time.process_time()
    run()
    return time.process_time() - start


def _live():
    """Both are in this process, so neither has a start-up. Each has its turn at every game."""
    whole = moves = 0
    for text in archives.texts(archives.shanghai(GAMES, 4)):
        (game,) = api.parse(text)
        whole += min(_cpu(lambda text=text: api.check(*api.parse(text))) for _ in range(2))
        moves += min(_cpu(partial(_move_by_move, game)) for _ in range(2))
    return "a game through Referee.apply against parse and check, time", moves / whole, "at most 8"


def measure():
    return [*_commands(), _page(), _live()]
