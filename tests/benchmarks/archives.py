"""The work that is measured: simulated games, made once and kept in `build/`."""

import os
import random
import subprocess
from pathlib import Path

from notation import events as e
from replay import api
from tests.commands import UPCARD

FOLDER = Path(__file__).parents[2] / "build" / "benchmarks"
TABLES = [(game, players) for game in ("five-crowns", "shanghai") for players in (3, 4, 5)]
ACTIONS = (e.Draw, e.Take, e.Discard, e.Meld, e.LayOff, e.Swap, e.Buy)


def _kept(name, make):
    path = FOLDER / name
    if not path.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        path.write_text(make(), encoding="utf-8")
    return path


def _simulated(game, players, count, seed):
    flags = {"--games": count, "--players": players, "--seed": seed, "--jobs": min(os.cpu_count() or 1, 8)}
    call = [UPCARD, "simulate", game, *(f"{flag}={value}" for flag, value in flags.items())]
    return _apart(subprocess.run(call, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout)


def _apart(text):
    return ["game:" + game for game in f"\n{text}".split("\ngame:")[1:]]


def texts(archive):
    return _apart(archive.read_text(encoding="utf-8"))


def games(count):
    """As many games of each kind and size of table, no two alike, mixed."""

    def make():
        kinds = [_simulated(*table, count // len(TABLES), seed) for seed, table in enumerate(TABLES)]
        return "\n".join(game for one_of_each in zip(*kinds, strict=True) for game in one_of_each)

    return _kept(f"{count}.rummy", make)


def shanghai(count, players):
    return _kept(
        f"shanghai-{count}-{players}.rummy", lambda: "\n".join(_simulated("shanghai", players, count, 1))
    )


def with_rule(archive, rule):
    """The same games, under a house rule by which they were not played."""
    ruled = (text.replace("\nplayers:", f"\nrule {rule}\nplayers:", 1) for text in texts(archive))
    return _kept(f"{archive.stem}-ruled.rummy", lambda: "\n".join(ruled))


def in_files(archive):
    folder = archive.with_suffix("")
    if not folder.exists():
        folder.mkdir()
        for number, game in enumerate(texts(archive)):
            (folder / f"{number:05}.rummy").write_text(game, encoding="utf-8")
    return folder


def converted(archive, form):
    call = [UPCARD, "convert", str(archive), "--to", form]
    return _kept(f"{archive.stem}.{form}", lambda: subprocess.check_output(call, encoding="utf-8"))


def actions(archive):
    lines = (line for game in api.read(archive) for line in game.log.lines())
    return sum(isinstance(event, ACTIONS) for line in lines for event in line.events)


def chess_games(count, moves=80):
    """Random legal games of a usual length, without comments or variations."""
    import chess.pgn

    def game(chance):
        while True:
            board = chess.Board()
            while len(board.move_stack) < moves and (legal := list(board.legal_moves)):
                board.push(chance.choice(legal))
            if len(board.move_stack) == moves:
                return str(chess.pgn.Game.from_board(board))

    chance = random.Random(1)
    return _kept(f"{count}.pgn", lambda: "\n\n".join(game(chance) for _ in range(count))), count * moves
