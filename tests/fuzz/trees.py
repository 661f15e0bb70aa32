"""Damage to the JSON form of a log: to its events, its values and its syntax."""

import copy
import json
from functools import cache

from tests.conversion import EVERYTHING, converted
from tests.fuzz.text import GAMES, NAMES, NUMBERS, ODD_TEXT, card, encoded, garble, rule, shuffle_items

ODD_VALUES = [
    None, True, False, 0, -1, 1.0, 1.5, 10**9, 10**30, float("nan"), float("inf"), "", " ", "\ud800", "1",
    "tiebreak", "7s", "K", "JK=8h", "JK=?", [], [[]], [None], [[None]], {}, {"": None}, {"type": []},
]  # fmt: skip
KEYS = ["line", "comment", "player", "type", "cards", "card", "version", "games", "rounds", "events", "tags"]


def places(value):
    """Each container in a tree, once with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def event_lists(tree):
    return [box[key] for box, key in places(tree) if key == "events" and isinstance(box[key], list)] or [[]]


@cache
def every_event():
    return [event for events in event_lists(json.loads(converted(EVERYTHING, "json"))) for event in events]


def some_place(tree, chance, kind=object):
    found = [(box, key) for box, key in places(tree) if isinstance(box[key], kind)]
    return chance.choice(found or [([""], 0)])


def names_in(tree):
    lists = [box[key] for box, key in places(tree) if key == "players" and isinstance(box[key], list)]
    return [name for names in lists for name in names if isinstance(name, str)] or ["Ann"]


def shuffle_events(tree, chance):
    events = chance.choice(event_lists(tree))
    events[:] = map(copy.deepcopy, shuffle_items(events, chance))


def shuffle_list(tree, chance):
    box, key = some_place(tree, chance, list)
    box[key] = [copy.deepcopy(item) for item in shuffle_items(list(box[key]), chance)]


def add_event(tree, chance):
    text = json.dumps(chance.choice(every_event()), ensure_ascii=False)
    for name in ("Mary Ann", "José", "Ann"):
        text = text.replace(f'"{name}"', json.dumps(chance.choice(names_in(tree))))
    events = chance.choice(event_lists(tree))
    events.insert(chance.randint(0, len(events)), json.loads(text))


def change_alike(tree, chance):
    """A card for a card, a name for a name, a number for a number."""
    box, key = some_place(tree, chance, str | int)
    if isinstance(box[key], int):
        box[key] = int(chance.choice(NUMBERS))
    elif box[key] in names_in(tree):
        box[key] = chance.choice(names_in(tree))
    elif key == "game":
        box[key] = chance.choice(GAMES)
    elif key != "type":
        box[key] = None if (new := card(json.dumps(box), chance)) == "?" else new


def change_oddly(tree, chance):
    box, key = some_place(tree, chance)
    other, its_key = some_place(tree, chance)
    box[key] = copy.deepcopy(chance.choice([other[its_key], *chance.choices(ODD_VALUES, k=3)]))


def change_text(tree, chance):
    box, key = some_place(tree, chance, str)
    box[key] = garble(box[key], chance)


def rename(tree, chance):
    old, new = chance.choice(names_in(tree)), chance.choice(NAMES) + chance.choice([""] * 60 + ODD_TEXT)
    for box, key in list(places(tree)):
        if box[key] == old:
            box[key] = new
    for box, key in list(places(tree)):
        if key == old:
            box[new] = box.pop(key)


def change_keys(tree, chance):
    box, key = some_place(tree, chance, dict)
    if keys := isinstance(box[key], dict) and list(box[key]):
        value = box[key].pop(chance.choice(keys))
        box[key].update(chance.choice([{}, {}, {chance.choice(KEYS + ODD_TEXT): value}]))


def add_header(tree, chance):
    name, value = rule(chance)
    text = chance.choice(["tea", "game", "rule buys", "round 1", "players"]) + chance.choice(ODD_TEXT)
    additions = [
        {"rules": {name: value}},
        {"rules": [{"name": name, "value": value}]},
        {"tags": {text: text}},
    ]
    for box, key in list(places(tree)):
        if key == "players":
            box.update(chance.choice(additions))


def add_comment(tree, chance):
    box, key = some_place(tree, chance, dict)
    if isinstance(box[key], dict):
        box[key]["comment"] = chance.choice(ODD_TEXT) + chance.choice(["", "so"])


def drop_lines(tree, chance):
    share = chance.choice([0.1, 1])
    for box, key in list(places(tree)):
        if key == "line" and chance.random() < share:
            del box[key]


EDITS = {
    shuffle_events: 5, shuffle_list: 2, add_event: 6, change_alike: 6, change_oddly: 2, change_text: 1,
    rename: 1, change_keys: 1, add_header: 2, add_comment: 1, drop_lines: 1,
}  # fmt: skip


def mutate_json(data, chance):
    text = data.decode(errors="replace")
    try:
        tree = [json.loads(text)]
    except (ValueError, RecursionError):
        return encoded(garble(text, chance), chance)
    for edit in chance.choices(list(EDITS), list(EDITS.values()), k=chance.choice([1, 1, 2, 3])):
        edit(tree, chance)
    style = {"indent": chance.choice([None, None, None, 0]), "ensure_ascii": chance.random() < 0.5}
    text = "\n".join(json.dumps(each, **style) for each in tree)
    return encoded(garble(text, chance) if chance.random() < 0.08 else text, chance)
