import re
from pathlib import Path

import pytest

from replay import api
from tests.tables import found, marks

CASES = sorted((Path(__file__).parent / "cases").rglob("*.rummy"))


def expected(text, kind, start, end):
    lines = text.split("\n")[start - 1 : end]
    return next((line.partition(f"#= {kind} ")[2] for line in lines if f"#= {kind} " in line), None)


@pytest.mark.parametrize("path", CASES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_case_gives_the_results_marked_in_it(path):
    text = path.read_text(encoding="utf-8")
    reports = [api.check(game) for game in api.parse(re.sub(" *#= .*", "", text))]
    assert found(reports, "error") == marks(text, "error")
    ends = [report.line - 1 for report in reports[1:]] + [None]
    for report, end in zip(reports, ends, strict=True):
        assert report.verdict == expected(text, "verdict", report.line, end)
        totals = ", ".join(f"{name} {total}" for name, total in report.totals.items())
        assert expected(text, "totals", report.line, end) in (None, totals.replace("None", "?"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_the_steps_of_a_case_carry_the_faults_of_its_report(path):
    for game in list(api.read(path))[:8]:
        in_steps = [(d.line, d.code) for step in api.steps(game) for d in step.faults]
        judged = [(d.line, d.code) for d in api.check(game).diagnostics if d not in game.log.problems]
        assert sorted(in_steps) == sorted(judged)


@pytest.mark.parametrize("path", CASES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_the_rule_that_a_fault_offers_does_allow_the_move(path):
    for game in api.read(path):
        for error in api.check(game).errors:
            if error.allowed_by:
                name, _, value = error.allowed_by.removeprefix("rule ").partition(": ")
                (cured,) = [g for g in api.read(path, rules={name: value}) if g.log.line == game.log.line]
                assert cured.rules
                still = [(d.line, d.column, d.code) for d in api.check(cured).errors]
                assert (error.line, error.column, error.code) not in still, error.allowed_by
