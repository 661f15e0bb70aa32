import json
import pickle
from io import BytesIO

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from notation import events as e
from notation.cards import Card, Pinned, Rank
from notation.json import stream as json_stream
from notation.json.reader import json_games
from notation.json.schema import log_schema
from notation.log import Line, Round
from notation.text.writer import write_log
from replay.referee.match.audit import judge
from tests.conversion import EVERYTHING, converted, json_game, read
from tests.tables import CASES

VALIDATOR = Draft202012Validator(log_schema())
LOGS = sorted((CASES / "undeclared-rule").glob("*.rummy"))
PLAYERS = ["Ann", "Mary Ann", "Mary", "小明", "O'Neil", "Drew"]


def faults(text):
    reports = map(judge, read(text))
    return [(d.code, d.line, d.column, d.player, d.message) for r in reports for d in r.diagnostics]


def mapped(value, change):
    if isinstance(value, dict):
        return change({key: mapped(item, change) for key, item in value.items()})
    return [mapped(item, change) for item in value] if isinstance(value, list) else value


def without_lines(text):
    return json.dumps(mapped(json.loads(text), lambda o: {k: o[k] for k in o if not k.endswith("line")}))


def test_the_sample_has_every_kind_of_event():
    kinds = {*e.Event.__subclasses__(), *e.Action.__subclasses__()} - {e.Action}
    assert {type(event) for line in read(EVERYTHING)[0].log.lines() for event in line.events} == kinds


@pytest.mark.parametrize("form", ["json", "jsonl", "rummy"])
def test_every_kind_of_event_survives_a_trip_through_json(form):
    both = EVERYTHING + "\n" + EVERYTHING
    assert converted(converted(both, form), "rummy") == both


@pytest.mark.parametrize("form", ["json", "jsonl"])
def test_every_kind_of_event_fits_the_schema(form):
    VALIDATOR.check_schema(VALIDATOR.schema)
    VALIDATOR.validate(json.loads(converted(EVERYTHING, form)))


@pytest.mark.parametrize(
    "event",
    [
        {"type": "draw"},
        {"type": "draws", "player": "Ann"},
        {"type": "draw", "player": "Ann", "card": "5h"},
        {"type": "draw", "player": "Ann", "cards": ["5x"]},
        {"type": "draw", "player": "Ann", "melds": [["5h"]]},
        {"type": "lay-off", "player": "Ann", "cards": ["5h"], "meld": 1},
    ],
)
def test_the_schema_refuses_what_the_reader_does(event):
    assert not VALIDATOR.is_valid(json.loads(json_game(event)))
    assert read(json_game(event))[0].rules is None


@pytest.mark.parametrize("path", LOGS, ids=lambda path: path.stem)
def test_a_log_and_its_json_get_the_same_faults(path):
    log = converted(path.read_text(encoding="utf-8"), "rummy")
    as_json = converted(log, "json")
    assert faults(as_json) == faults(log) != []
    assert [fault[0] for fault in faults(without_lines(as_json))] == [fault[0] for fault in faults(log)]


def test_a_doubtful_tag_is_doubted_in_both_forms():
    log = "game: shanghai\nplayers: Ann, Ben, Cat\nrules buys: 4\n"
    assert [fault[:2] for fault in faults(converted(log, "json"))] == [("doubtful-tag", 3)]


VARIANTS = {
    "bom": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "utf-16": lambda text: text.encode("utf-16"),
    "sorted keys": lambda text: json.dumps(json.loads(text), sort_keys=True, indent=1),
    "reversed keys": lambda text: json.dumps(mapped(json.loads(text), lambda o: dict(reversed(o.items())))),
    "a bare list": lambda text: json.dumps(json.loads(text)["games"]),
    "one game": lambda text: json.dumps(json.loads(text)["games"][0], indent=0),
    "decimal points": lambda text: text.replace(": 39", ": 39.0").replace(": 1,", ": 1.0,"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_other_shapes_of_a_json_file_are_read_as_the_same_game(variant):
    assert converted(VARIANTS[variant](converted(EVERYTHING, "json")), "rummy") == EVERYTHING


def test_null_is_a_missing_key_even_of_another_type_of_event():
    nulls = dict.fromkeys(["player", "cards", "on", "meld", "penalty", "points", "comment"])
    data = mapped(json.loads(converted(EVERYTHING, "json")), lambda o: nulls | o if "type" in o else o)
    VALIDATOR.validate(data)
    assert converted(json.dumps(data), "rummy") == EVERYTHING


@pytest.mark.parametrize("block", [1, 7, 64])
@pytest.mark.parametrize("form", ["json", "jsonl"])
def test_json_reads_the_same_wherever_a_block_of_input_ends(monkeypatch, form, block):
    monkeypatch.setattr(json_stream, "_BLOCK", block)
    both = EVERYTHING + "\n" + EVERYTHING
    assert converted(converted(both, form), "rummy") == both


def test_a_large_document_is_read_a_game_at_a_time():
    stream = BytesIO(('{"games": [' + ",".join([json_game()] * 50_000) + '], "version": 1}').encode())
    first = next(json_games(stream, "large.json"))
    assert stream.tell() < len(stream.getvalue()) / 3
    assert pickle.loads(pickle.dumps(first))().players == ("Ann", "Ben", "Cat")


def moves(*events):
    return converted(json_game(*events), "rummy").partition("round 1\n")[2].splitlines()


def ann(kind, **keys):
    return {"type": kind, "player": "Ann", **keys}


def test_without_lines_a_turn_is_a_line():
    turn = [ann("draw"), ann("go-out", comment=" early"), ann("discard", cards=["5h"])]
    assert moves(ann("ask"), *turn, ann("draw")) == [
        "Ann asks",
        "Ann draws, goes out, discards 5h  # early",
        "Ann draws",
    ]


def test_a_draw_never_becomes_the_penalty_of_a_buy():
    assert moves(ann("buy"), ann("draw", cards=["5h"])) == ["Ann buys", "Ann draws 5h"]
    assert moves(ann("buy", line=9), ann("draw", cards=["5h"], line=9)) == ["Ann buys, draws, draws 5h"]


def test_lines_that_repeat_or_fall_still_get_rising_numbers():
    log = read(json_game(ann("ask", line=9), ann("pass", line=2), {"type": "reshuffle", "line": 2}))[0].log
    assert [line.number for line in log.rounds[0].lines] == [9, 10, 11]
    assert [log.source.place(line).line for line in log.rounds[0].lines] == [9, 2, 2]


def test_a_fault_is_located_by_game_round_and_event():
    game = json.loads(json_game(ann("draw"), ann("discard", cards=["5t"])))
    text = json.dumps([json.loads(json_game()), game], indent=1)
    (fault,) = judge(read(text)[1]).errors
    assert (fault.code, fault.where) == ("not-in-pack", "game 2, round 1, event 2")
    assert text.splitlines()[fault.line].strip() == '"type": "discard",'
    assert fault.excerpt[fault.underline[0] - 1 : fault.underline[1] - 1] == "5t"


def test_short_rules_take_numbers_lists_and_booleans():
    rules = {"buys": [2, 3], "buy-when-down": True, "Wild Limit": "none", "decks": None}
    game = read(json_game(rules=rules))[0].rules
    assert (game.buys, game.buy_when_down, game.wild_limit, game.decks) == ((2, 3), True, "none", 2)


def some(strategy, least=1):
    return st.lists(strategy, min_size=least, max_size=3).map(tuple)


card = st.none() | st.sampled_from(Card)
laid = card | st.builds("{}={}".format, st.sampled_from(Card), st.sampled_from(Card)).map(Pinned)
name = st.sampled_from(PLAYERS)
number = st.integers(-999, 999)
free_text = st.text(st.characters(exclude_categories=["C"], exclude_characters="#"), max_size=8).map(
    str.strip
)
comment = st.none() | st.text(st.characters(exclude_categories=["C"]), max_size=8).map(str.rstrip)
target = st.just({}) | st.fixed_dictionaries({"on": name, "meld": st.none() | st.integers(0, 9)})
action = st.one_of(
    *(st.builds(kind, cards=some(card)) for kind in (e.Deal, e.Draw, e.Penalty, e.Take, e.Discard)),
    *(st.builds(kind, cards=some(card | st.sampled_from(Rank), 0)) for kind in (e.Show, e.Hold)),
    st.sampled_from([e.Ask(), e.Pass(), e.GoOut(), e.TakeBack(), e.SitOut(), e.Leave(), e.Join()]),
    st.builds(e.Meld, melds=some(some(laid, 0))),
    st.builds(lambda cards, aim: e.LayOff(cards=cards, **aim), some(laid), target),
    st.builds(lambda card, wild, aim: e.Swap(card=card, wild=wild, **aim), card, card, target),
    st.builds(e.Buy, card=card, penalty=st.none() | some(card)),
    st.builds(e.Adjust, points=number),
)
points = st.dictionaries(name, number, min_size=1).map(lambda each: tuple(each.items()))
statement = st.one_of(
    st.builds(e.Dealer, name=name),
    st.builds(e.Upcard, card=card),
    st.builds(e.Scores, points=points),
    st.builds(e.Note, text=free_text),
)
line = st.builds(Line, st.just(0), name, some(action), st.just(""), comment) | st.builds(
    Line, st.just(0), st.none(), st.tuples(statement), st.just(""), comment
)


@settings(derandomize=True, max_examples=150, deadline=None)
@example([Line(0, PLAYERS[0], (e.Meld(melds=((Pinned("As=JK"), Pinned("JK=JK")),)),))], "json")
@given(st.lists(line, max_size=8), st.sampled_from(["json", "jsonl"]))
def test_any_game_round_trips(lines, form):
    log = read(f"game: shanghai\nplayers: {', '.join(PLAYERS)}\n")[0].log
    log.rounds = [Round(Line(3, None, (e.RoundStart(number=1),)), lines)]
    text = write_log(log)
    reread = read(text)[0].log.rounds[0].lines
    assert [each.events for each in reread if each.player] == [each.events for each in lines if each.player]
    as_json = converted(text, form)
    VALIDATOR.validate(json.loads(as_json))
    assert converted(as_json, "rummy") == converted(text, "rummy") == text
    assert converted(as_json, form) == as_json
