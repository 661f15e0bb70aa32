"""Games to and from text of any form, and the command line run in this process."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from replay.cli.app import main
from replay.rules.games import with_rules
from replay.sources.conversion import convert
from replay.sources.paths import games_in
from replay.sources.settings import Settings

EVERYTHING = """\
# above the game
game: shanghai  # on the game
players: Ann, Mary Ann, José  #on the players
date: 2026-07-12
# in the header
rule buys: 2  # on a rule
rule points: A=20
rule points: JK=50
cut: Ann 2c, José ?, Mary Ann Kd
note: once
note: twice

round 1  # on a round
José joins with 39
Mary Ann joins
dealer Ann
Ann is dealt 5h 5c ?
upcard ?
#
Ann draws 5d 6d, melds [5h 5c JK=5d] [?] [], discards  # illegal
José asks, passes
Mary Ann buys 9d, draws 4s ?
José buys
José draws
José buys 2c, draws, draws 3c
Ann draws 9?, goes down, lays off 9? JK=9? 2?=8h, swaps 8? for 2?, discards 10?
Ann takes 9d, lays off 8h JK=9h on Mary Ann's meld 2, lays off 3c, swaps 8h for JK on José, goes out
Ann takes it back
Ann draws 4s 9c as a penalty
Ann holds nothing
José shows K 4c ?
José gets -25
reshuffle
stalemate
misdeal
note: the "dog" ate a \\ card
buys: Ann 2, José 0
scores: Ann 0, José -12
totals: Mary Ann 3

round kings
Ann sits out
José leaves

round tiebreak
winner: José, Ann
"""


def read(text, name="input"):
    data = text if isinstance(text, bytes) else text.encode()
    return [with_rules(pending()) for pending in games_in(io.BytesIO(data), name, Settings())]


def converted(text, form):
    def refuse_errors(_, problem):
        assert problem.severity != "error", problem

    return "".join(convert(read(text), form, refuse_errors))


def json_game(*events, **keys):
    rounds = [{"round": 1, "events": list(events)}]
    return json.dumps({"game": "shanghai", "players": ["Ann", "Ben", "Cat"], "rounds": rounds} | keys)


class Ran(NamedTuple):
    status: int
    out: str
    err: str


def upcard(*arguments, stdin=""):
    out, err, status = io.StringIO(), io.StringIO(), 0
    given = patch.multiple(
        sys, argv=["upcard", *map(str, arguments)], stdin=io.TextIOWrapper(io.BytesIO(stdin.encode()))
    )
    with given, redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as stop:
            status = stop.code
    return Ran(status, out.getvalue(), err.getvalue())
