"""Made-up notes, sheets and stories, by writers who had not seen the readers."""

import json
from pathlib import Path

import pytest

from replay import api

INDEXES = sorted(Path(__file__).parents[1].glob("cases/*/records.json"))
RECORDS = {
    f"{index.parent.name}/{name}": (index.parent / name, case)
    for index in INDEXES
    for name, case in json.loads(index.read_text("utf-8")).items()
}


def folded(totals):
    return {name.casefold(): total for name, total in totals.items()}


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_is_read_as_its_writer_meant_it_or_refused_where_that_is_allowed(name):
    path, case = RECORDS[name]
    reports = [api.check(game) for game in api.read(path, game=next(reversed(case["args"]), None))]
    if case["kind"] == "story":
        assert [error.code for report in reports for error in report.errors] == ["story"]
    elif not case.get("may_refuse") or all(report.verdict != "unreadable" for report in reports):
        found = [(folded(report.totals), report.verdict) for report in reports]
        verdicts = {True: "illegal", False: "consistent"}
        assert found == [(folded(game["totals"]), verdicts[game["faulty"]]) for game in case["games"]]
