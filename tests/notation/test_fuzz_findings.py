"""Inputs that once gave a traceback or a hang, or that `convert` changed. The fuzzer is in tests/fuzz."""

import pytest

from notation.text.formatter import fitted
from replay.api import check, parse
from replay.sources.conversion import convert
from tests.conversion import converted, json_game


@pytest.mark.parametrize("space", ["\ufeff", "\xa0", "\x0c", "\u2028"])
@pytest.mark.parametrize("after", ["{", '"game":', '"shanghai",'])
def test_a_space_that_json_does_not_know_is_named(space, after):
    text = json_game().replace(after, after + space, 1)
    ((problem,),) = [check(game).diagnostics for game in parse(text)]
    assert f"invisible character (U+{ord(space):04X})" in problem.message
    assert text[problem.column - 1] == space


def test_json_files_may_be_joined_with_their_byte_order_marks():
    assert [check(game).verdict for game in parse(f"\ufeff{json_game()}\n" * 2)] == ["consistent"] * 2


def test_lines_after_the_highest_number_are_written_so_that_they_can_be_read():
    text = json_game({"type": "note", "text": "far", "line": 999_999_999}, {"type": "draw", "player": "Ann"})
    assert [check(game).verdict for game in parse(converted(text, "json"))] == ["consistent"]


@pytest.mark.parametrize("text", [r'{"version": "\ud800", "games": []}', r'{"games": [], "\ud800": 1}'])
def test_half_a_character_outside_the_games_can_be_reported(text):
    (game,) = parse(text)
    assert r"\\ud800" in check(game).model_dump_json()


def test_a_name_that_hides_the_first_round_is_not_written():
    problems = []
    games = parse(json_game(players=["Ann", "Ben", "Round 1"]))
    assert not list(convert(games, "rummy", lambda _, problem: problems.append(problem)))
    assert [problem.message.split(" would")[0] for problem in problems] == ["`round 1`"]


def test_a_tag_with_a_million_spaces_is_made_one_line():
    (game,) = parse(json_game(tags={"place": f"lake{' ' * 1_000_000}house{' ' * 1_000_000}\n attic"}))
    assert fitted(game.log)[0].tags["place"] == f"lake{' ' * 1_000_000}house attic"


def with_events(event, count):
    return json_game().replace("[]", f"[{','.join([event] * count)}]")


@pytest.mark.parametrize(
    ("event", "count", "words"),
    [
        ("1", 7_000_000, "more than 3,000,000 values"),
        ("{}", 500_001, "more than 500,000 events"),
        ("1", 2_000_000, "at least 2,000 times"),
    ],
)
def test_a_huge_game_is_refused_before_it_fills_the_memory(event, count, words):
    ((problem,),) = [check(game).diagnostics for game in parse(with_events(event, count))]
    assert words in problem.message


def test_a_game_in_json_may_be_longer_than_a_log():
    (game,) = parse(with_events(" " * 1000 + '{"type": "note", "text": "tea"}', 20_000))
    assert len(game.log.rounds[0].lines) == 20_000


def test_endless_actions_with_one_line_number_are_split_and_keep_it():
    (game,) = parse(with_events('{"type": "draw", "player": "Ann", "line": 9}', 101))
    assert [len(line.events) for line in game.log.rounds[0].lines] == [50, 50, 1]
    assert {fault.line for fault in check(game).errors} == {9}
