"""What the rules and the rest of a round make of spoken lines."""

import pytest

from notation.json.writer import write_lines
from notation.text.formatter import format_log
from notation.text.writer import write_line
from replay import api
from replay.rules.spoken import lines
from tests.tables import crowns, error_of, faults, game_of, judged, report_of, shanghai


def written(text):
    return [write_line(line) for line in game_of(text).log.rounds[-1].lines]


def marked(fault):
    return fault.excerpt[fault.column - 1 : fault.end_column - 1]


@pytest.mark.parametrize(
    ("round", "said", "melds"),
    [
        (1, "two kings, two queens and two jokers", "[K? K? JK] [Q? Q? JK]"),
        (1, "two kings and two queens with two jokers", "[K? K? JK] [Q? Q? JK]"),
        (1, "six kings", "[K? K? K?] [K? K? K?]"),
        (1, "three nines, a nine and two jokers", "[9? 9? JK] [9? 9? JK]"),
        (1, "9s and 4s", "[9? 9? 9?] [4? 4? 4?]"),
        (1, "a set of kings with a joker and a set of 5s", "[K? K? JK] [5? 5? 5?]"),
        (2, "four 7s and 8 9 10 of hearts", "[7? 7? 7?] [7? 8h 9h 10h]"),
        (2, "three kings and a run", "[K? K? K?] [? ? ? ?]"),
        (2, "[9h 9c 9d] and 4h, 5h, a joker, 7h", "[9h 9c 9d] [4h 5h JK 7h]"),
        (3, "the 3 through 10 of hearts", "[3h 4h 5h 6h] [7h 8h 9h 10h]"),
    ],
)
def test_melds_are_grouped_as_the_contract_needs(round, said, melds):
    text = shanghai(f"Ann drew, went down with {said}, threw a 2", round=round)
    assert written(text) == [f"Ann draws, melds {melds}, discards 2?"]
    assert faults(text) == []


@pytest.mark.parametrize(
    ("said", "code", "words"),
    [
        ("three nines and a nine with two jokers", "too-many-wilds", "a nine with two jokers"),
        ("three kings and the 8 of hearts, 9c, 10h", "invalid-meld", "the 8 of hearts, 9c, 10h"),
        ("three kings and a run", "wrong-contract", "went down with three kings and a run"),
    ],
)  # fmt: skip
def test_cards_that_have_no_legal_grouping_are_faulted_as_they_were_said(said, code, words):
    error = error_of(shanghai(f"Ann drew, went down with {said}, threw a 2  #= error {code}"))
    assert marked(error) == words


def test_an_ending_holds_the_whole_contract_where_it_is_laid_a_meld_a_turn():
    text = shanghai("Ann put down six kings", game="shanghai-strict")
    assert written(text) == ["Ann melds [K? K? K?] [K? K? K?]"]


def test_a_fault_in_one_card_points_at_its_words():
    error = error_of(crowns("Ann drew, threw the ace of spades away  #= error not-in-pack"))
    assert "the ace of spades" in marked(error)


@pytest.mark.parametrize("move", ["played the 9 of hearts on Ann", "played the 3 of hearts on Ann's run"])
def test_a_later_move_decides_which_end_a_wild_took(move):
    judged(
        shanghai(
            f"""
            Ann drew, went down with three kings and 5 6 7 of hearts with a joker, threw a 2
            Ben drew, threw a 2
            Cat drew, threw a 4
            Ann drew, {move}, threw a 5
            """,
            round=2,
        )
    )


def test_a_later_swap_decides_which_meld_has_the_wild():
    text = """
        Ann drew, went down with 5 6 7 of hearts and a joker, and three 8s, threw a 2
        Ben drew, swapped the 8 of clubs for Ann's joker, threw a 2
    """
    judged(shanghai(text, round=2))


def test_a_described_meld_is_the_one_that_a_card_must_fit():
    text = """
        Ann drew, went down with three kings and 4 5 6 7 of hearts, threw a 2
        Ben drew, threw a 2
        Cat drew, threw a 4
        Ann drew, added a king to her own {}, threw a 5
    """
    assert faults(shanghai(text.format("kings"), round=2)) == []
    assert faults(shanghai(text.format("run"), round=2)) == ["does-not-fit"]
    judged(
        shanghai(text.format("queens").replace("threw a 5", "threw a 5  #= warning doubtful-words"), round=2)
    )


@pytest.mark.parametrize(
    ("text", "last"),
    [
        (shanghai("Ann drew, went down with two sets, threw a 2"), "Ann draws, goes down, discards 2?"),
        (shanghai("Ann drew, laid down, threw a 2"), "Ann draws, goes down, discards 2?"),
        (shanghai("Ann was stuck with a wild"), "Ann shows JK"),
        (shanghai("Ann drew, threw a 2\nBen had two kings and seven cards"), "Ben holds K K ? ? ? ? ? ? ?"),
        (shanghai("Ann went out\nBen has 2 Ks"), "Ben shows 2? Ks"),
        (shanghai("Ann was stuck with a king\nBen has 2 Ks"), "Ben shows K K"),
        (crowns("Ann shows 2 Ks", round=3), "Ann shows K K"),
        (crowns("Ann shows a 5", round=2), "Ann shows 5"),
        (crowns("Ann drew, laid everything down, threw a 4"), "Ann draws, goes out, discards 4?"),
        (crowns("Ann went out with a set of kings", round=2), "Ann melds [K? K? K? ?], goes out"),
        (crowns("Ann drew and went out with three kings"), "Ann draws, melds [K? K? K?], goes out, discards"),
        (crowns("Ann drew, went out with a 4"), "Ann draws, discards 4?, goes out"),
        (shanghai("Ann drew, went down\nAnn played three 9s"), "Ann lays off 9? 9? 9?"),
    ],
)  # fmt: skip
def test_the_rules_and_the_round_settle_the_words(text, last):
    assert written(text)[-1] == last


@pytest.mark.parametrize(
    ("line", "taken"),
    [
        ("Ann shows a 5", "is read as two cards: an ace and 5"),
        ("Ann has 2 Ks", "is read as two cards: a 2 and Ks"),
        ("Ann took from the pile", "is read as taking the top discard"),
        ("Ann drew, lobbed a 4 onto the pile", "is read as `discards`"),
    ],
)
def test_where_two_readings_fit_a_warning_says_which_was_taken(line, taken):
    (warning,) = judged(shanghai(f"{line}  #= warning doubtful-words")).diagnostics
    assert taken in warning.message


def test_the_written_spelling_raises_no_doubt():
    judged(shanghai("Ann shows 3 Ks\nBen shows A 5"))


def test_a_headings_remark_is_kept_and_held_against_the_rules():
    assert "round 2  # a set and a run\n" in format_log(
        game_of(shanghai("", round="2 (a set and a run)")).log
    )
    judged(shanghai("", round="2 (a set of 3 and a run of 4)"))
    judged(shanghai("", round="2 (two runs)  #= warning doubtful-words"))
    judged(crowns("", round="3, sevens wild  #= warning doubtful-words"))


def test_past_its_bound_the_search_accuses_nobody_and_loses_no_word(monkeypatch):
    monkeypatch.setattr(lines, "_STEPS_A_MELD", 0)
    monkeypatch.setattr(lines, "_FREE_STEPS", 0)
    text = shanghai(
        "Ann drew, put down two kings, two 5s and two jokers, threw a 2  #= warning doubtful-words"
    )
    judged(text)
    assert "two kings, two 5s and two jokers" in format_log(game_of(text).log)


@pytest.mark.parametrize(("start", "total"), [("highest", 31), ("lowest", 0), ("average", 16)])
def test_a_newcomer_starts_with_one_of_the_others_totals(start, total):
    text = crowns(
        f"scores: Ann 0, Ben 31\nround 2\nCat joins with the {start} score\nscores: Ann 12, Ben 5, Cat 0",
        players="Ann, Ben, Cat",
    )
    assert report_of(text).totals["Cat"] == total
    (from_json,) = api.parse("".join(write_lines([game_of(text).log])))
    assert api.check(from_json).totals["Cat"] == total


def test_the_live_referee_takes_spoken_moves():
    referee = api.Referee("shanghai", ["Ann", "Ben", "Cat"])
    referee.apply("Ann drew, went down with two kings, two 5s and two jokers, threw a 2")
    assert "melds [K? K? JK] [5? 5? JK]" in referee.log()
