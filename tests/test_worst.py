import pytest

from tests.tables import report_of
from tests.worst import WORST, a_fault_on_every_line


@pytest.mark.parametrize("make", WORST, ids=lambda make: make.__name__)
def test_a_small_one_of_each_worst_input_gets_its_verdict(make):
    assert report_of(make(600)).verdict == WORST[make]


def test_judging_stops_after_so_many_errors_and_says_so():
    report = report_of(a_fault_on_every_line(20_000))
    assert (report.verdict, len(report.errors)) == ("illegal", 5000)
    assert report.unchecked[-1] == "the report stops after 5,000 faults"
