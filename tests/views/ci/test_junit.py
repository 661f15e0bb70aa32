from xml.etree import ElementTree

from tests.conversion import json_game, upcard
from tests.tables import crowns

WRONG_SCORE = crowns("Ann goes out\nBen shows K K 4\nscores: Ben 27")


def suite(text, *options):
    out = upcard("check", "-", "--format", "junit", *options, stdin=text).out
    (only,) = ElementTree.fromstring(out.encode())
    return only


def test_each_game_is_a_case_that_passes_fails_or_cannot_be_read():
    games = suite(crowns("") + WRONG_SCORE + crowns("Ann juggles"))
    assert [games.get(key) for key in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [[(part.tag, part.get("type")) for part in case] for case in games] == [
        [],
        [("failure", "wrong-score")],
        [("error", "syntax")],
    ]
    assert len({case.get("name") for case in games}) == 3
    assert "scores: Ben 27" in games[1][0].text


def test_an_ignored_fault_is_only_output_and_a_requirement_is_a_failure():
    (ignored,) = suite(WRONG_SCORE, "--ignore", "wrong-score")
    (required,) = suite(WRONG_SCORE, "--ignore", "wrong-score", "--require", "finished")
    assert [(case[0].tag, case[0].get("type")) for case in (ignored, required)] == [
        ("system-out", None),
        ("failure", "required"),
    ]


def test_users_text_stays_text():
    name, title = '</failure>&amp"\x1b\uffff', "]]><!-- \x00\x0b\ufffe\n<b>"
    draws = [{"type": "draw", "player": name}] * 2
    (case,) = suite(json_game(*draws, players=[name, "Ben", "Cat"], tags={"<a>": title}))
    assert [part.tag for part in case.iter()] == ["testcase", "properties", "property", "failure"]
    assert case[0][0].attrib == {"name": "<a>", "value": "]]><!-- \ufffd\ufffd\ufffd; <b>"}
    assert '</failure>&amp"\ufffd\ufffd' in case[1].get("message")
