import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from notation.diagnostics import UnreadableError
from replay.referee.match.audit import judge
from tests.conversion import EVERYTHING, converted, json_game, read

GAME = json_game()
WHOLE = converted(EVERYTHING, "jsonl").strip()


def problems(text):
    return [problem for game in read(text, "x.json") for problem in game.log.problems]


def draw(**keys):
    return json_game({"type": "draw", "player": "Ann"} | keys)


@pytest.mark.parametrize(
    ("text", "words", "at"),
    [
        ('{"games": [' + GAME + ",]}", "a comma before the closing bracket", "]}"),
        ('{"games": [' + GAME + " " + GAME + "]}", "a comma or a closing bracket is missing", '{"game"'),
        ("{'games': []}", "double quotes", "'games"),
        ("// mine\n{\n}", "JSON has no comments", "//"),
        ('{"game": None}', "only `null`", "None"),
        ('{"version": 2, "games": [{"new": 1}]}', "version 2", '"version"'),
        ('{"games": [{"new": 1}], "version": 2}', "version 2", '"version"'),
        (json_game(version=2, new=1), "version 2", "2"),
        ('{"games": [], "app": 1}', "`app` is not a key of the document", '"app"'),
        ('{"games": {}}', "`games` must be a list", "{}"),
        ('{"name": "a package"}', "not a game: its first key is `name`", "{"),
        ('{"game": "x", "verdict": "legal", "diagnostics": []}', "a report of `upcard check`", "{"),
        ("[7]", "a game must be an object", "7"),
        (json_game(date=None), "`date` is not a key of a game", '"date"'),
        (GAME[:-1] + ', "game": "x"}', "`game` is given twice", '"game": "x"'),
        (json_game(players=["Ann", "ann"]), "two players are called", '["Ann"'),
        (json_game(players=["Ann\nround 2"], tags={"a": "\ud800"}), "half of a character", '"\\ud800'),
        (json_game(players=["Ann # Ben"]), "cannot be a name", '["Ann'),
        (json_game(rounds=[{"round": "first"}]), "does not name a round", '"first"'),
        (draw(card="5h"), "`card` is not a key of an event of type `draw`", '"card"'),
        (draw(type="drew"), "not a type of event", '"drew"'),
        (draw(cards="5h"), '`cards` must be a list, but this is `"5h"`', '"5h"'),
        (draw(cards=["5h", "H5"]), '`"H5"` is not a card', '"H5"'),
        (draw(cards=["K"]), '`"K"` is not a card', '"K"'),
        (draw(cards=[]), "`cards` is empty", "[]"),
        (draw(line=True), "`line` must be a whole number", "true"),
        (draw(player=None), "needs the key `player`", "null"),
        (draw(player="Dev"), "`Dev` is not a player", '{"type"'),
        ('{"line": ' + "9" * 5000 + "}", "too many digits", "999"),
        ("[" * 200_000, "nested too deeply", "[[["),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_names_the_cause_and_the_place(text, words, at):
    (problem,) = problems(text)
    assert words in problem.message
    assert text.split("\n")[problem.line - 1][problem.column - 1 :].startswith(at)


@pytest.mark.parametrize("text", ["", " \n", "[]", '{"version": 1, "games": []}'])
def test_a_file_without_games_is_refused(text):
    with pytest.raises(UnreadableError, match="no game"):
        read(text, "x.json")


def test_wherever_a_document_is_cut_off_it_says_so():
    text = json.dumps({"version": 1, "games": [json.loads(draw(cards=[None], comment="é\n", line=12))]})
    for end in range(1, len(text)):
        assert ["cut off" in problem.message for problem in problems(text[:end])] == [True], text[:end]


@pytest.mark.parametrize("broken", [GAME[:40], GAME[:-2], GAME[:12], "junk", GAME.replace(",", ";")])
@pytest.mark.parametrize("position", [0, 1, 2])
def test_a_broken_line_of_json_lines_spoils_no_other(broken, position):
    lines = [GAME, GAME]
    lines.insert(position, broken)
    games = read("\n".join(lines) + "\n", "x.jsonl")
    assert [game.rules is None for game in games] == [line == broken for line in lines]
    assert games[position].log.problems[0].line == position + 1


def test_a_mistake_that_recurs_is_told_once():
    (problem,) = problems(json_game(*[{"type": "draw", "plyer": "Ann"}] * 300))
    assert (problem.where, problem.help) == ("game 1, round 1, event 1", "did you mean `player`?")
    assert "300 times" in problem.message


def spots(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from spots(item, (*path, key))


number = st.floats(allow_nan=False, allow_infinity=False)
scalar = st.none() | st.booleans() | st.integers() | number | st.text(max_size=5)
anything = st.recursive(scalar, lambda x: st.lists(x, max_size=2) | st.dictionaries(st.text(max_size=3), x))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.sampled_from(list(spots(json.loads(WHOLE)))[1:]), anything)
def test_any_value_anywhere_is_read_or_refused(path, value):
    game = parent = json.loads(WHOLE)
    for step in path[:-1]:
        parent = parent[step]
    parent[path[-1]] = value
    (read_game,) = read(json.dumps(game), "x.json")
    report = judge(read_game)
    assert (report.verdict == "unreadable") == (read_game.rules is None)
    assert read_game.rules or all(error.where.startswith("game 1") for error in report.errors)
