import json
import random
from itertools import groupby
from pathlib import Path

import pytest

from replay import api
from replay.rules.presets import preset_names
from tests.commands import talking_to
from tests.conversion import upcard
from tests.engines import Client, StrictClient, as_json, bot_game, outcome, validator

SAMPLES = Path(__file__).parents[3] / "samples"
START = b'{"do": "start", "game": "five-crowns", "players": ["Ann", "Ben"]'


@pytest.fixture
def client():
    client = StrictClient()
    assert client.send(START + b"}") == {"ok": True}
    for move in "dealer Ben", "Ann is dealt 5h 5c 9d", "Ben is dealt 7s 8s Kt", "upcard 5d":
        assert client.ask("apply", move=move) == {"ok": True}
    return client


def codes(answer):
    return [fault["code"] for fault in answer.get("faults", ())]


def test_a_round_is_played_in_lines_and_in_events(client):
    for move in (
        "Ann takes 5d",
        {"type": "meld", "player": "Ann", "melds": [["5h", "5c", "5d"]]},
        "Ann discards 9d",
        [
            {"type": "draw", "player": "Ben", "cards": ["4c"]},
            {"type": "discard", "player": "Ben", "cards": ["Kt"]},
        ],
        {"type": "scores", "points": {"Ann": 0, "Ben": 19}},
        {"round": 2},
    ):
        assert client.ask("apply", move=move) == {"ok": True}
    assert client.ask("report")["report"]["totals"] == {"Ann": 0, "Ben": 19}
    assert client.ask("log")["log"].endswith("Ben draws 4c, discards Kt\nscores: Ann 0, Ben 19\n\nround 2\n")


@pytest.mark.parametrize("do", ["apply", "why-not"])
def test_an_illegal_move_has_faults_and_changes_nothing(client, do):
    before = client.ask("log"), client.ask("table")
    answer = client.ask(do, move="Ann takes 5d, discards Kt")
    (fault,) = answer["faults"]
    assert (answer["ok"], "error" in answer) == (False, False)
    assert fault.items() >= {"code": "card-not-held", "player": "Ann", "round": 1, "event": 6}.items()
    assert (client.ask("log"), client.ask("table")) == before


def test_why_not_does_not_play_a_legal_move(client):
    assert client.ask("why-not", move="Ann draws") == {"ok": True}
    assert not client.ask("table")["table"]["has_drawn"]


def test_the_legal_moves_come_in_both_forms(client):
    assert client.ask("legal-moves", player="Ben") == {"ok": True, "moves": [], "events": []}
    answer = client.ask("legal-moves")
    assert answer["moves"] == ["Ann draws", "Ann takes 5d"]
    assert answer["events"][1] == {"type": "take", "player": "Ann", "cards": ["5d"]}


def test_a_viewer_gets_the_table_without_the_other_hands(client):
    table = client.ask("table", viewer="Ben")["table"]
    assert (table["turn"], table["pile"], table["stock"]) == ("Ann", ["5d"], 109)
    assert [(hand["cards"], hand["hidden"]) for hand in table["hands"].values()] == [
        ([], 3),
        (["7s", "8s", "Kt"], 0),
    ]


def test_the_table_says_what_a_wild_stands_for(client):
    client.ask("apply", move="Ann draws JK, melds [5h 5c JK], discards 9d")
    (meld,) = client.ask("table")["table"]["melds"]
    assert (meld["owner"], meld["kind"], meld["cards"]) == ("Ann", "set", ["5h", "5c", "JK"])
    assert [bool(each) for each in meld["stands_for"]] == [False, False, True]


@pytest.mark.parametrize("id", [7, "seven"])
def test_an_id_comes_back_also_with_an_error(client, id):
    assert [client.ask(do, id=id)["id"] for do in ("log", "juggle")] == [id, id]


def test_start_takes_rules_and_a_round_and_replaces_the_game(client):
    players = ["Ann", "Ben", "Cat"]
    assert client.ask("start", game="shanghai", players=players, rules={"buys": 2}, first_round=3)["ok"]
    assert client.ask("log")["log"] == "game: shanghai\nplayers: Ann, Ben, Cat\nrule buys: 2\n\nround 3\n"


def test_an_ignored_fault_is_listed_and_its_move_is_played():
    client = StrictClient()
    client.send(START + b', "ignore": ["invalid-meld"]}')
    answer = client.ask("apply", move="Ann draws, melds [5h 5c 9d], discards 4c")
    assert (answer["ok"], codes(answer), answer["faults"][0]["ignored"]) == (True, ["invalid-meld"], True)
    assert client.ask("table")["table"]["out"] == "Ann"
    assert not client.ask("apply", move="Ann draws")["ok"]


@pytest.mark.parametrize("do", ["log", "report", "table", "legal-moves"])
def test_nothing_is_answered_before_the_start(do):
    assert "there is no game yet" in StrictClient().ask(do)["error"]


BAD_LINES = [
    (b"Ann draws", "not valid JSON"),
    (b'{"do": "log"} {"do": "log"}', "(column 15)"),
    (b'{"do": "apply", "move": NaN}', "no `NaN`"),
    (b'{"do": "apply", "move": -Infinity}', "no `Infinity`"),
    (b'{"do": "apply", "move": "note: caf\xe9"}', "not UTF-8 (byte 35)"),
    ('{"do": "log"}'.encode("utf-16"), "not UTF-8"),
    (b'{"do": "apply", "move": "note: \\ud800"}', "half of a character"),
    (b'{"do": "log", "id": "\\ud800"}', "half of a character"),
    (b"[" * 100_000, "nested too deeply"),
    (b'{"do": "log", "id": ' + b"9" * 5000 + b"}", "too long a number"),
    (b" " * 3_000_000 + b'{"do": "log"}', "longer than 1,000,000 bytes"),
    (b'["log"]', "a request is an object"),
    (b"{}", "needs the key `do`"),
    (b'{"do": "aply"}', "`aply` is not a request; did you mean `apply`?"),
    (b'{"do": ["log"]}', "a list is not a request"),
    (b'{"do": "log", "do": "report"}', "given twice"),
    (b'{"do": "log", "id": 1.5}', "text or a whole number"),
    (b'{"do": "table", "viewr": "Ann"}', "did you mean `viewer`?"),
    (b'{"do": "table", "viewer": 1}', "`viewer` must be text"),
    (b'{"do": "legal-moves", "player": "Zed"}', "`Zed` is not a player"),
    (b'{"do": "apply"}', "needs the key `move`"),
    (b'{"do": "apply", "move": 5}', "a line of the notation or a JSON event"),
    (b'{"do": "apply", "move": []}', "from 1 to 50 events"),
    (b'{"do": "apply", "move": ["Ann draws"]}', "each item of a move's list is a JSON event"),
    (b'{"do": "apply", "move": "Ann draws\\nBen draws"}', "a move is one line"),
    (b'{"do": "apply", "move": "Ann juggles"}', "juggles"),
    (b'{"do": "apply", "move": {"type": "draws", "player": "Ann"}}', "did you mean `draw`?"),
    (b'{"do": "apply", "move": {"type": "draw", "player": "Zed"}}', "`Zed` is not a player"),
    (b'{"do": "apply", "move": {"type": "draw", "player": "Ann", "cards": ["5x"]}}', "is not a card"),
    (b'{"do": "apply", "move": {"round": 2, "events": []}}', "moves of their own"),
    (b'{"do": "start", "game": "chess", "players": ["Ann", "Ben"]}', "`chess` is not a game"),
    (b'{"do": "start", "game": "shanghai", "players": "Ann"}', "`players` must be a list"),
    (START + b', "rules": {"buys": 2}}', "has no meaning in Five Crowns"),
    (START + b', "rules": {"deal": {"1": 3}}}', "the rule `deal` is an object"),
    (START + b', "first_round": 12}', "has no round 12"),
    (START + b', "ignore": ["out-of-tune"]}', "did you mean `out-of-turn`?"),
]


@pytest.mark.parametrize(("line", "cause"), BAD_LINES, ids=[cause for _, cause in BAD_LINES])
def test_a_bad_line_gets_an_error_and_the_game_goes_on(client, line, cause):
    before = client.ask("log")
    answer = client.send(line)
    assert (answer["ok"], cause in answer["error"]) == (False, True), answer
    assert client.ask("log") == before
    assert client.ask("apply", move="Ann takes 5d") == {"ok": True}


def test_each_answer_comes_before_the_next_line_is_sent():
    start = '\ufeff{"do": "start", "game": "five-crowns", "players": ["Zoë", "Ben"]}\r\n'
    with talking_to("referee", LC_ALL="C") as send:
        assert send(start.encode()) == b'{"ok": true}\n'
        assert not json.loads(send(b"\n\xff\n"))["ok"]
        assert json.loads(send('{"do": "apply", "move": "Zoë draws"}\n'.encode()))["ok"]
        assert json.loads(send(b'{"do": "log"}\n'))["log"].endswith("Zoë draws\n")


def test_an_answer_is_one_line_for_every_reader_of_lines():
    lines = [START.decode() + "}", '{"do": "apply", "move": "# a\\u2028b\\u0085c\\u202ed"}', '{"do": "log"}']
    status, out, _ = upcard("referee", stdin="\n".join(lines))
    assert (status, out.isascii(), out.count("\n")) == (0, True, 3)
    assert json.loads(out.splitlines()[-1])["log"].endswith("# a\u2028b\x85c\u202ed\n")


def test_the_schema_is_printed_and_refuses_what_the_referee_does():
    assert json.loads(upcard("schema", "referee").out) == validator().schema
    validator().check_schema(validator().schema)
    for request in {"do": "juggle"}, {"do": "apply"}, {"do": "apply", "move": {"type": "draw"}}:
        assert not validator().is_valid(request)


def each_event(round_):
    return round_["events"]


def each_line(round_):
    return [list(events) for _, events in groupby(round_["events"], lambda event: event["line"])]


def replayed(text, moves_of):
    game, client = as_json(text), Client()
    rules = {rule["name"]: rule["value"] for rule in game["rules"]}
    first = game["rounds"][0]["round"]
    assert client.ask("start", game=game["game"], players=game["players"], rules=rules, first_round=first)[
        "ok"
    ]
    for round_ in game["rounds"]:
        for move in {"round": round_["round"]}, *moves_of(round_):
            assert client.ask("apply", move=move) == {"ok": True}, move
    return outcome(client.ask("report")["report"])


def checked(text):
    return outcome(api.check(api.parse(text)[0]).model_dump(mode="json"))


@pytest.mark.parametrize("moves_of", [each_event, each_line])
@pytest.mark.parametrize("preset", preset_names())
def test_a_bot_game_is_never_refused_and_ends_as_check_says(preset, moves_of):
    text = bot_game(preset, seed=1, rounds=3)
    assert replayed(text, moves_of) == checked(text)


@pytest.mark.parametrize(("name", "rounds"), [("five-crowns", 11), ("shanghai", 2), ("at-the-table", 1)])
def test_the_turns_of_a_sample_are_never_refused(name, rounds):
    text = (SAMPLES / f"{name}.rummy").read_text("utf-8").partition(f"\nround {rounds + 1}")[0]
    assert replayed(text, each_event) == checked(text)


@pytest.mark.parametrize("form", ["moves", "events"])
@pytest.mark.parametrize(
    ("game", "rules"),
    [("five-crowns", {"wild-ranks": "K Q"}), ("shanghai", {"deal": 7, "wild-ranks": "2 3", "decks": 6})],
)
def test_a_round_can_be_played_from_the_legal_moves_alone(game, rules, form):
    chance, client, players = random.Random(1), Client(), ["Ann", "Ben", "Cat"]
    client.ask("start", game=game, players=players, rules=rules)
    round_rules = api.Referee(game, players, rules).table().rules
    stock = [card for card, copies in round_rules.game.pack.items() for _ in range(copies)]
    chance.shuffle(stock)
    hands = [f"{name} is dealt {' '.join(stock.pop() for _ in range(round_rules.deal))}" for name in players]
    for move in "dealer Cat", *hands, f"upcard {stock.pop()}":
        client.ask("apply", move=move)
    while (legal := client.ask("legal-moves"))["moves"]:
        pairs = [
            pair for pair in zip(legal["moves"], legal["events"], strict=True) if pair[1]["type"] != "buy"
        ]
        line, event = chance.choice(
            [pair for pair in pairs if pair[1]["type"] in ("meld", "lay-off")] or pairs
        )
        if event["type"] == "draw":
            line, event["cards"] = f"{line} {stock[-1]}", [stock.pop()]
        assert client.ask("apply", move=line if form == "moves" else event) == {"ok": True}
    report = client.ask("report")["report"]
    assert (report["verdict"], report["rounds"][0]["ended"]) == ("legal", True)
