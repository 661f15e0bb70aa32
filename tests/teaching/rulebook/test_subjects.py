import pytest

from notation.diagnostics import UpcardError
from replay.rules.options import OPTIONS
from replay.rules.presets import preset_names
from replay.teaching.rulebook.subjects import subject_named, subject_page, subjects
from replay.teaching.rulebook.tables import rulebook_for
from replay.teaching.rulebook.topics import Topic


def test_every_rule_and_option_belongs_to_a_subject():
    assert {topic for subject in subjects() for topic in subject.topics} == set(Topic)
    assert {option for subject in subjects() for option in subject.options} == set(OPTIONS)


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("Buy", "buying"),
        ("May I?", "buying"),
        ("buy-penalty", "buying"),
        ("jokers", "wilds"),
        ("wild cards", "wilds"),
        ("points", "scoring"),
        ("Going Out", "going out"),
        ("when the stock runs out", "stock"),
        ("lay-offs", "laying off"),
        ("books", "sets"),
        ("ties", "winning"),
        ("who deals", "dealing"),
    ],
)
def test_a_subject_goes_by_everyday_words(words, name):
    assert subject_named(words).name == name


def test_an_unknown_word_gets_the_nearest_and_the_list():
    with pytest.raises(UpcardError, match=r"did you mean `buying`\? The topics are buying, wilds, "):
        subject_named("byuing")


@pytest.mark.parametrize("game", preset_names())
def test_every_subject_has_something_to_say(game):
    assert all(subject_page(rulebook_for(game), subject.name).rules for subject in subjects())


@pytest.mark.parametrize("thing", ["buying", "aces", "contracts", "swapping"])
def test_what_a_game_lacks_is_said(thing):
    page = subject_page(rulebook_for("five-crowns"), thing)
    assert (page.lack, page.options) == (f"Five Crowns has no {thing}.", [])
    assert not subject_page(rulebook_for("shanghai"), thing).lack


def test_a_game_without_jokers_says_so_of_its_wilds():
    assert subject_page(rulebook_for("three-thirteen"), "jokers").lack == "Three Thirteen has no jokers."
