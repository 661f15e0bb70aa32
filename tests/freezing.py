"""What tests/frozen records. `python -m tests.freezing` records new inputs, and never rewrites a record."""

import inspect
import json
from contextlib import chdir
from enum import EnumType
from importlib import import_module
from pathlib import Path
from typing import get_args, get_type_hints

from typer.main import get_command

from replay import api
from replay.cli.app import build
from tests.conversion import upcard

FROZEN = Path(__file__).with_name("frozen")
INPUTS = sorted(path.name for path in (FROZEN / "inputs").iterdir())


def report_of(name):
    """The text that `check --format json` prints."""
    with chdir(FROZEN / "inputs"):
        return upcard("check", name, "--format", "json").out


def events_of(name):
    return [
        {"game": number, "line": game.log.source.place(line).line, "player": line.player}
        | {"events": [event.model_dump(mode="json") for event in line.events], "comment": line.comment}
        for number, game in enumerate(api.read(FROZEN / "inputs" / name), 1)
        for line in game.log.lines()
    ]


def parameters(function):
    """Each as `name`, `name=default` or `*name`. A lone `*` stands before those that are keyword-only."""
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return str(inspect.Signature(bare))[1:-1].split(", ")


def _choices(hint):
    enums = [kind for kind in (hint, *get_args(hint)) if isinstance(kind, EnumType)]
    return [member.value for kind in enums for member in kind]


def flags():
    """Each command's flags, with the values that they offer."""
    return {
        name: {
            flag: _choices(
                get_type_hints(import_module(f"replay.cli.commands.{name}").command)[parameter.name]
            )
            for parameter in command.params
            for flag in parameter.opts + parameter.secondary_opts
            if flag.startswith("-")
        }
        for name, command in get_command(build()).commands.items()
    }


def _event_lines(name):
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in events_of(name))


if __name__ == "__main__":
    for name in INPUTS:
        for record, text_of in (f"reports/{name}.json", report_of), (f"events/{name}.jsonl", _event_lines):
            if not (FROZEN / record).exists():
                (FROZEN / record).write_bytes(text_of(name).encode())
