import shlex

import pytest

from replay.analysis.record_book.people import alias_flag
from tests.family import book_of, game, scores

GAME = game(None, scores(0, 5, 9))


def asked(*names, aliases=(), more=""):
    records = book_of("".join(GAME.replace("Ann", name) for name in names) + more, *aliases)
    assert not records.unreadable
    return [pair.flag for pair in records.lookalikes]


@pytest.mark.parametrize(
    "names",
    [
        "Pete/Peter", "Mike/Michael", "Ann/Anne", "Ann/Ann K.", "Ann K./Ann Kelly", "Zoe/Zoë", "Jon/John",
        "Petre/Peter", "Cathy/Kathy", "Mary Jo/Maryjo", "Mom/Mum",
    ],
)  # fmt: skip
def test_names_that_look_alike_get_a_question(names):
    assert len(asked(*names.split("/"))) == 1


@pytest.mark.parametrize(
    "names", ["Tim/Tom", "Mark/Mary", "Ann K./Ann B.", "Player 1/Player 12", "Al/Alice", "Ann/Dan", "Ann/ANN"]
)
def test_other_names_get_none(names):
    assert asked(*names.split("/")) == []


def test_the_name_with_more_games_is_kept_and_nobody_is_joined_unasked():
    assert asked("Peter", "Pete", "Pete") == ["--alias Peter=Pete"]
    assert {"Pete", "Peter"} <= set(
        book_of(GAME.replace("Ann", "Pete") + GAME.replace("Ann", "Peter")).players
    )


def test_an_alias_answers_the_question():
    assert asked("Peter", "Pete", aliases=["Pete=Peter"]) == []


def test_two_at_one_table_are_two_even_if_that_game_does_not_count():
    assert asked("Peter", "Pete", more=game(None, players="Pete, Peter")) == []


@pytest.mark.parametrize("name", ["Zoë", "Ann K.", "D'Arcy", "A$h", 'Ann "K"'])
def test_the_flag_can_be_pasted_into_a_shell(name):
    assert shlex.split(alias_flag(name, "Ann")) == ["--alias", f"{name}=Ann"]
