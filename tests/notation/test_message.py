import re

import pytest
from pydantic import TypeAdapter

from notation import message as m
from notation.cards import Card
from notation.message import Message, Part
from replay import api
from replay.views.signs import with_signs
from tests.tables import CASES, crowns, error_of, shanghai


def test_the_seven_of_spades_and_the_sevens_are_spelt_alike_and_drawn_apart():
    said = Message(Card("7s"), " is one of the ", m.rank(7))
    assert str(said) == "7s is one of the 7s"
    assert with_signs(said) == "7♠ is one of the sevens"


def test_a_name_or_a_note_that_looks_like_a_card_stays_as_it_is():
    assert with_signs(Message(m.player("Kt"), " wrote 7s beside ", Card("Kt"))) == "Kt wrote 7s beside K★"


def test_text_that_stands_together_is_one_part():
    said = Message("a", Message("b", ""), m.player("Ann"), "c")
    assert said.parts == (Part("text", "ab"), Part("player", "Ann"), Part("text", "c"))


def test_a_message_passes_through_json_as_its_parts():
    adapter, said = TypeAdapter(Message), Message(m.player("Ann"), " holds ", Card("7s"))
    assert adapter.dump_python(said) == [
        {"kind": "player", "value": "Ann"},
        {"kind": "text", "value": " holds "},
        {"kind": "card", "value": "7s"},
    ]
    assert adapter.validate_json(adapter.dump_json(said)) == said


@pytest.mark.parametrize(
    ("start", "expected"),
    [("it", "It is out."), (m.player("de Wit"), "de Wit is out."), (m.rank(6), "Sixes is out.")],
)
def test_a_sentence_gets_a_capital_unless_it_starts_with_a_name(start, expected):
    assert with_signs(m.sentence(start, " is out")) == expected


def test_a_list_is_joined_with_commas_and_a_word():
    assert [str(m.players(names, "or")) for names in ("", "A", "AB", "ABC")] == [
        "",
        "A",
        "A or B",
        "A, B or C",
    ]


def test_a_fault_keeps_the_repair_and_the_house_rule_apart_from_its_reason():
    text = "Ann draws, discards 9s\nCat buys 9s #= error buy-limit"
    error = error_of(shanghai(text, buys=0))
    assert error.words.rule == ("buys", "1")
    assert (str(error.words.reason), str(error.words.cure)) == ("", error.help)
    error = error_of(crowns("Ann draws, discards 9s\nscores: Ann 0, Ben 5 #= error round-not-over"))
    assert (str(error.words.reason), str(error.words.repair)) == ("", "add the moves that are missing")


def test_no_fault_of_any_case_has_a_card_or_a_player_in_its_plain_text():
    checked = 0
    for game in (game for path in sorted(CASES.rglob("*.rummy")) for game in api.read(path) if game.rules):
        names = [re.escape(name) for name in game.log.players if len(name) > 1]
        stray = re.compile(rf"(?<![\w-])((10|[2-9AJQK])[shdct]|JK|{'|'.join(names)})(?![\w-])")
        for fault in api.check(game).diagnostics:
            if fault in game.log.problems:
                continue
            checked += 1
            for said in fault.words.message, fault.words.label, fault.words.reason, fault.words.repair:
                # What stands in backticks is a line to type, so it is spelt as in a log.
                texts = "|".join(part.value for part in said.parts if part.kind == "text")
                assert not stray.search(re.sub("`.*?`", "", texts)), said
    assert checked > 100
