"""`upcard schema`"""

from enum import StrEnum
from typing import Annotated

import typer


class SchemaName(StrEnum):
    LOG = "log"
    REPORT = "report"


Which = Annotated[
    SchemaName,
    typer.Argument(help="log: games, as `convert` writes them. report: what `check --format json` prints."),
]


def command(subject: Which) -> None:
    """Print the JSON Schema of a game or of a report."""
    import json

    from notation.json.schema import log_schema, schema_of
    from replay.referee.report import GameReport, Report

    if subject is SchemaName.LOG:
        schema = log_schema()
    else:
        schema = schema_of(Report | GameReport, "upcard report, version 1", "serialization")
    print(json.dumps(schema, indent=2))
