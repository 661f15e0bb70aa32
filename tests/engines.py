"""A program that talks to `upcard referee`, and the JSON events that it sends."""

import io
import json
from functools import cache

from jsonschema import Draft202012Validator

from replay.engine.simulation import Simulation
from replay.referee.protocol.exchange import Exchange
from replay.referee.protocol.messages import protocol_schema
from tests.conversion import converted


@cache
def validator(part=None):
    """For any line of the protocol, or for one of its definitions."""
    schema = protocol_schema()
    return Draft202012Validator({"$ref": f"#/$defs/{part}", "$defs": schema["$defs"]} if part else schema)


class Client:
    def __init__(self):
        self._exchange = Exchange()

    def send(self, line):
        (answer,) = self._exchange.answers(io.BytesIO(line + b"\n"))
        return json.loads(answer)

    def ask(self, do, **keys):
        return self.send(json.dumps({"do": do, **keys}).encode())


class StrictClient(Client):
    """Holds every answer to the schema, and every request that was understood."""

    def send(self, line):
        answer = super().send(line)
        validator("RefereeAnswer").validate(answer)
        if "error" not in answer:
            validator().validate(json.loads(line))
        return answer


def as_json(text):
    return json.loads(converted(text, "jsonl"))


def events_of(text):
    """Those of a log's only round, as an engine has them: without lines."""
    (round_,) = as_json(text)["rounds"]
    return [{key: value for key, value in event.items() if key != "line"} for event in round_["events"]]


@cache
def bot_game(preset, seed, rounds, players=4):
    """The first rounds of one."""
    log = Simulation(preset, seed, players, (), ("casual",)).log(1)
    return log.partition(f"\nround {rounds + 1}\n")[0]


def outcome(report):
    """What a report in JSON says of the play, wherever its lines stood."""
    rounds = [{key: value for key, value in each.items() if key != "line"} for each in report["rounds"]]
    faults = [(each["code"], each["round"]) for each in report["diagnostics"]]
    return report["verdict"], report["totals"], report["winners"], rounds, faults
