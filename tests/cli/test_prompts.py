import io

import pytest

from replay.cli.prompts import asker, completions

WORDS = ["Mary Ann", "Ann", "lays off", "leaves", "draws"]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("ma", [("Mary Ann", 2)]),
        ("Mary A", [("Mary Ann", 6)]),
        ("Ann lays o", [("lays off", 6)]),
        ("Ann draws,l", [("lays off", 1), ("leaves", 1)]),
        ("Ann x", []),
    ],
)
def test_the_end_of_the_line_is_completed(text, found):
    assert list(completions(text, WORDS)) == found


def test_a_pipe_is_read_plainly_and_echoed_safely(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b" Jos\xc3\xa9\r\n\x1b[2J\xff\n\n")))
    ask = asker()
    assert [ask("> ") for _ in range(4)] == ["José", "\x1b[2J\ufffd", "", None]
    assert capsys.readouterr().out == "> José\n> \ufffd[2J\ufffd\n> \n> \n"
