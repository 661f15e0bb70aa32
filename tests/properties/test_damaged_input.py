"""A short, seeded run of the fuzzer's mutators: damaged input gets a verdict, never a traceback."""

from collections import Counter
from random import Random

import pytest

from tests.fuzz.drive import drive
from tests.fuzz.grids import mutate_text, mutate_workbook
from tests.fuzz.targets import json_seeds, log_seeds, sheet_seeds
from tests.fuzz.text import mutate_log
from tests.fuzz.trees import mutate_json


@pytest.mark.parametrize(
    ("suffix", "seeds", "mutate", "count"),
    [
        (".rummy", log_seeds, mutate_log, 200),
        (".json", json_seeds, mutate_json, 150),
        (".csv", sheet_seeds, mutate_text, 150),
        (".xlsx", sheet_seeds, mutate_workbook, 40),
    ],
)
def test_damaged_input_gets_a_verdict(suffix, seeds, mutate, count):
    verdicts = Counter()
    for number in range(count):
        chance = Random(number)
        verdicts.update(drive(mutate(chance.choice(seeds()), chance), suffix))
    assert verdicts["unreadable"], "the damage is too slight"
    assert verdicts["illegal"] > count / 10, "too few inputs reach the referee"
