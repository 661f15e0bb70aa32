import pytest

from notation.diagnostics import ReadCode, UpcardError
from replay.analysis.advice.tips import AdviceCode
from replay.referee.codes import Code
from replay.rules.errors import RuleCode
from replay.sources.sheets.findings import SheetCode
from replay.teaching.rulebook.faults import explain, explanations
from tests.tables import report_of

WITH_EXAMPLES = [code for code, explanation in explanations().items() if explanation.wrong]


def test_every_code_is_explained():
    assert {*Code, *ReadCode, *RuleCode, *SheetCode, *AdviceCode} <= explanations().keys()


def test_every_fault_of_the_referee_has_an_example():
    assert set(Code) <= set(WITH_EXAMPLES)


@pytest.mark.parametrize("code", WITH_EXAMPLES)
def test_the_wrong_example_has_this_fault_alone_and_the_right_one_has_none(code):
    assert [fault.code for fault in report_of(explain(code).wrong).diagnostics] == [code]
    assert report_of(explain(code).right).diagnostics == ()


def test_a_mistyped_code_gets_a_suggestion():
    with pytest.raises(UpcardError, match="did you mean `buy-limit`"):
        explain("buy-limt")
