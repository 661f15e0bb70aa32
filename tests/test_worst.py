"""The worst inputs get their verdicts, and the work on them grows in step with their size.

Work is counted in lines of Python that are run, which no load on the machine changes. A scan inside one call
to C, such as `in` on a list, counts as one line; the benchmarks time those.
"""

import sys
from collections import Counter

import pytest

from tests import worst
from tests.tables import report_of
from tests.worst import WORST, a_fault_on_every_line

GROWTH = 4
MOST_GROWTH_OF_WORK = 10
"""In any one function. Work in step with the input grows 4 times, and a square law 16 times."""
LITTLE_WORK = 10_000
"""Below this, a function may just have been needed late in the game."""


def long_lines(count):
    return worst.longest_lines(count, percent=4)


def many_players(count):
    return worst.most_players(count, seats=20)


SMALL_SIZES = {
    worst.longest_round: 1000,
    worst.one_open_lay_off_after_another: 200,
    worst.a_swap_for_ever: 400,
    worst.largest_options: 2400,
    worst.a_fault_on_every_line: 1000,
    worst.every_meld_is_faulty: 120,
    worst.a_fault_in_every_round: 100,
    worst.melds_taken_back: 100,
    long_lines: 1600,
    many_players: 100,
    worst.longest_header: 400,
    worst.bad_house_rules: 500,
    worst.unreadable_lines: 200,
}
"""The larger size of each stays under the limits at which reading or judging stops. `open_choices` is not
here, since its round ends after 40 lines."""


def work_by_function(judge, text):
    counts = Counter()

    def enter(frame, event, argument):
        function = frame.f_code.co_filename, frame.f_code.co_qualname

        def count(frame, event, argument):
            counts[function] += 1
            return count

        return count

    before = sys.gettrace()
    sys.settrace(enter)
    try:
        judge(text)
    finally:
        sys.settrace(before)
    return counts


def growing_too_fast(judge, small, large):
    """Each function is counted apart, or costly work that is linear would hide a cheap square law."""
    for text in small, large:
        judge(text)  # fills the caches, so that the tests that ran before make no difference
    before, after = work_by_function(judge, small), work_by_function(judge, large)
    assert after.total() > 1.5 * before.total(), "the larger input is hardly more work, so it shows nothing"
    return {
        function: (before[function], work)
        for function, work in after.items()
        if work > max(MOST_GROWTH_OF_WORK * before[function], LITTLE_WORK)
    }


@pytest.mark.parametrize("make", SMALL_SIZES, ids=lambda make: make.__name__)
def test_work_grows_no_faster_than_a_worst_input(make):
    size = SMALL_SIZES[make]
    assert growing_too_fast(report_of, make(size), make(GROWTH * size)) == {}


def test_counting_work_finds_a_cheap_square_law_beside_costly_linear_work():
    def wasteful(text):
        lines = text.split("\n")
        for _ in lines:
            for _ in lines:
                pass
        return report_of(text)

    found = growing_too_fast(wasteful, worst.melds_taken_back(24), worst.melds_taken_back(GROWTH * 24))
    assert [name for _, name in found] == [wasteful.__qualname__]


@pytest.mark.parametrize("make", WORST, ids=lambda make: make.__name__)
def test_a_small_one_of_each_worst_input_gets_its_verdict(make):
    assert report_of(make(600)).verdict == WORST[make]


def test_judging_stops_after_so_many_errors_and_says_so():
    report = report_of(a_fault_on_every_line(20_000))
    assert (report.verdict, len(report.errors)) == ("illegal", 5000)
    assert report.unchecked[-1] == "the report stops after 5,000 faults"
