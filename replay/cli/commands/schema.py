"""`upcard schema`"""

from enum import StrEnum
from typing import Annotated

import typer


class SchemaName(StrEnum):
    LOG = "log"
    REPORT = "report"
    REFEREE = "referee"


Which = Annotated[
    SchemaName,
    typer.Argument(
        metavar="log|report|referee",
        help="log: games, as `convert` writes them. report: what `check --format json` prints. "
        "referee: its requests and answers.",
    ),
]


def command(subject: Which) -> None:
    """Print the JSON Schema of a game, a report, or the lines of `referee`."""
    import json

    from notation.json.schema import log_schema, schema_of
    from replay.referee.protocol.messages import protocol_schema
    from replay.referee.report import GameReport, Report

    if subject is SchemaName.LOG:
        schema = log_schema()
    elif subject is SchemaName.REFEREE:
        schema = protocol_schema()
    else:
        schema = schema_of(Report | GameReport, "upcard report, version 1", "serialization")
    print(json.dumps(schema, indent=2))
