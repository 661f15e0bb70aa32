"""The work on a paste grows in step with its size."""

import pytest

from tests.notes import by_player, by_round, reports
from tests.sheets import as_text, table
from tests.test_worst import GROWTH, growing_too_fast

PASTES = {
    "chatter": lambda n: by_round("{wild}: {entries}") + "[19:42] Ann: me 5 more, Ben is 7 behind?\n" * n,
    "games": lambda n: "".join(f"Game {at}\n" + by_round("{wild}: {entries}") for at in range(n // 10)),
    "a line a player": lambda n: ("Five Crowns\n" + by_player("{name}: {scores} = {total}")) * (n // 10),
    "tables": lambda n: (as_text(table(), " | ") + "\n") * (n // 10),
    "one endless game": lambda n: "Ann 0, Ben 15\nAnn 12, Ben 0\n" * 4 * n,
    "very long games": lambda n: ("Game 1\n" + "Ann 0, Ben 15\nAnn 12, Ben 0\n" * 30) * (n // 60),
    "one endless table": lambda n: "Round | Ann | Ben\n" + "1 | 0 | 15\n" * 4 * n,
    "words in columns": lambda n: "a  b  c\n" * n,
    "senders": lambda n: "".join(f"Ann{chr(97 + at % 26)}{chr(97 + at // 26)}: me 5\n" for at in range(n)),
    "a long line": lambda n: "Ann 0 (5) Ben 7 R1 wins 3 " * (n // 2),
    "a long sum": lambda n: "".join(f"{name} {'1+' * 4 * n}1\n" for name in ("Ann", "Ben")),
    "corrections": lambda n: by_round("{wild}: {entries}") + "sorry Ben 5 not 4\n" * n,
    "a long column": lambda n: "".join(f"{name}\n" + "5\n" * n for name in ("Ann", "Ben")),
}


@pytest.mark.parametrize("paste", PASTES)
def test_work_grows_no_faster_than_a_paste(paste):
    make = PASTES[paste]
    assert growing_too_fast(reports, make(60), make(GROWTH * 60)) == {}
