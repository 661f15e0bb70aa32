"""Every later version reads the files in tests/frozen as the first one did, and keeps its public names."""

import json
import re
from inspect import get_annotations
from operator import attrgetter
from typing import get_args

import pytest

from notation import events
from replay import api
from replay.referee.report import Report
from tests.freezing import FROZEN, INPUTS, events_of, flags, parameters, report_of

WORDING = {"message", "label", "help", "unchecked"}
BY_PLAYER = {"scores", "recorded", "left", "totals", "recorded_totals"}


def record(name):
    return (FROZEN / name).read_text("utf-8")


INTERFACE = json.loads(record("interface.json"))


def as_far_as_frozen(now, frozen):
    """Today's value without the keys that are new, and with the old wording."""
    if isinstance(now, list) and isinstance(frozen, list):
        return [*map(as_far_as_frozen, now, frozen), *now[len(frozen) :]]
    if isinstance(now, dict) and isinstance(frozen, dict):
        kept = {key: as_far_as_frozen(now[key], frozen[key]) for key in frozen if key in now}
        worded = {key: frozen[key] for key in WORDING & kept.keys()}
        return kept | worded | {key: now[key] for key in BY_PLAYER & kept.keys()}
    return now


def without_the_note_on_encoding(report):
    """Format version 1 guessed an encoding in silence."""
    for game in report["games"]:
        game["diagnostics"] = [each for each in game["diagnostics"] if "is guessed to" not in each["message"]]
    return report


def test_only_new_keys_and_wording_may_differ():
    frozen = {"line": 1, "help": "old", "totals": {"Ann": 0}, "rounds": [{"out": None}]}
    assert as_far_as_frozen(frozen | {"help": "new", "rounds": [{"out": None, "new": 1}]}, frozen) == frozen
    for change in {"line": 2}, {"totals": {"Ann": 0, "Ben": 0}}, {"rounds": [{}]}, {"rounds": []}:
        assert as_far_as_frozen(frozen | change, frozen) != frozen
    assert as_far_as_frozen(frozen | {"rounds": frozen["rounds"] * 2}, frozen) != frozen


def test_no_frozen_input_is_lost():
    assert sorted(path.stem for path in (FROZEN / "reports").iterdir()) == INPUTS


@pytest.mark.parametrize("name", INPUTS)
def test_a_frozen_input_is_read_whole_and_into_the_same_events(name):
    assert all(game.rules for game in api.read(FROZEN / "inputs" / name))
    frozen = [json.loads(line) for line in record(f"events/{name}.jsonl").splitlines()]
    assert as_far_as_frozen(events_of(name), frozen) == frozen


@pytest.mark.parametrize("name", INPUTS)
def test_a_frozen_report_keeps_every_value(name):
    frozen = json.loads(record(f"reports/{name}.json"))
    assert as_far_as_frozen(without_the_note_on_encoding(json.loads(report_of(name))), frozen) == frozen
    assert len(Report.model_validate(frozen).games) == len(frozen["games"])


def event_types(kind):
    return set(get_args(get_annotations(kind).get("type"))).union(*map(event_types, kind.__subclasses__()))


@pytest.mark.parametrize("suffix", [".rummy", ".json", ".jsonl"])
def test_every_type_of_event_is_in_some_frozen_file_of_each_form(suffix):
    records = [record(f"events/{name}.jsonl") for name in INPUTS if name.endswith(suffix)]
    lines = [json.loads(line) for text in records for line in text.splitlines()]
    frozen = {event["type"] for line in lines for event in line["events"]}
    assert frozen == event_types(events.Event), f"freeze a new {suffix} file; see tests/frozen/README.md"


def test_each_frozen_option_decides_its_game():
    for text in re.split(r"(?m)^(?=game:)", record("inputs/options.rummy"))[1:]:
        both = [text, re.sub(r"(?m)^rule .*", "", text, count=1)]
        ruled, plain = [api.check(game) for each in both for game in api.parse(each)]
        assert {ruled.verdict, plain.verdict} == {"consistent", "illegal"}, text


@pytest.mark.parametrize(("name", "frozen"), INTERFACE["signatures"].items())
def test_a_public_function_can_be_called_as_before(name, frozen):
    now = parameters(attrgetter(name)(api))
    by_position = next((n for n, parameter in enumerate(frozen) if parameter.startswith("*")), len(frozen))
    assert now[:by_position] == frozen[:by_position]
    assert set(frozen) <= set(now)
    assert all("=" in new or new.startswith("*") for new in set(now) - set(frozen))


@pytest.mark.parametrize(("name", "frozen"), INTERFACE["names"].items())
def test_a_public_name_keeps_its_members(name, frozen):
    assert name in api.__all__
    public = getattr(api, name)
    fields = [field for base in getattr(public, "__mro__", ()) for field in get_annotations(base)]
    assert set(frozen) <= {*dir(public), *fields}


def test_every_command_keeps_its_flags_and_their_values():
    now = flags()
    for command, frozen in INTERFACE["commands"].items():
        assert frozen.keys() <= now[command].keys(), command
        assert all(set(values) <= set(now[command][flag]) for flag, values in frozen.items()), command
