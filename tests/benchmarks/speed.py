"""`check` and `convert` on an archive, against python-chess and against themselves."""

from functools import partial

from tests.benchmarks import archives
from tests.benchmarks.processes import best_of, python, upcard

GAMES, CHESS_GAMES = 1200, 8000
PEER = """
import sys, chess.pgn
with open(sys.argv[1], encoding="utf-8") as file:
    while game := chess.pgn.read_game(file):
        assert not game.errors
"""
IMPORTS = "import lark, typer, rich.console, rich.table, pydantic; pydantic.create_model('M', x=int)"


def measure():
    archive = archives.games(GAMES)
    files, (pgn, moves), actions = (
        archives.in_files(archive),
        archives.chess_games(CHESS_GAMES),
        archives.actions(archive),
    )
    chess, check, convert, two_jobs, many, many_two_jobs = best_of(
        3,
        partial(python, PEER, pgn),
        partial(upcard, "check", archive),
        partial(upcard, "convert", archive, "--to", "jsonl"),
        partial(upcard, "check", archive, "--jobs", 2),
        partial(upcard, "check", files),
        partial(upcard, "check", files, "--jobs", 2),
    )
    imports, one_game = best_of(15, partial(python, IMPORTS), partial(upcard, "check", "sample:shanghai"))
    rates = f"{actions / check.cpu:,.0f} actions and {moves / chess.cpu:,.0f} moves a CPU second"
    return [
        (
            f"check against python-chess ({rates})",
            actions / check.cpu / (moves / chess.cpu),
            "at least 1.5, toward 3",
        ),
        ("convert --to jsonl against check, speed", check.cpu / convert.cpu, "at least 0.5"),
        ("check of one game against the imports alone, time", one_game.wall / imports.wall, "at most 1.75"),
        ("--jobs 2 against one job on one file, speed", check.wall / two_jobs.wall, "at least 1.6"),
        ("--jobs 2 against one job on many files, speed", many.wall / many_two_jobs.wall, "at least 1.6"),
    ]
