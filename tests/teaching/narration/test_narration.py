import re

import pytest

from notation import events as e
from replay.referee.codes import Code
from replay.referee.live.game import LiveGame
from replay.referee.live.secrets import as_seen_by
from replay.sources.paths import read_games
from replay.teaching.narration.narrator import Narrator, story
from replay.teaching.narration.phrases import _PHRASERS
from replay.teaching.rulebook.faults import explain
from replay.teaching.rulebook.topics import Topic
from tests.tables import CASES, crowns, game_of, shanghai
from tests.words import drawn

ROUND = crowns("""
    dealer Ben
    Ann is dealt 7s 8s Kt
    Ben is dealt Qh Qd 4c
    upcard 6t
    Ann draws 9h, discards Kt
    Ben draws JK, discards 4c  # Ben keeps the joker
    Ann draws 3d, melds [7s 8s 3d], discards 9h, goes out
    Ben draws 3c, discards Qd
    scores: Ann 0, Ben 82
""")


def tellings(text, viewer=None):
    return [drawn(told) for _, told in story(game_of(text), viewer)]


def telling(text, start, viewer=None):
    return next(told for told in tellings(text, viewer) if told.sentence.startswith(start))


def test_a_round_is_told_in_plain_sentences():
    assert [drawn(told.sentence) for _, told in story(game_of(ROUND))] == [
        "Round 1 of 11 begins, with 3 cards each. Threes and jokers are wild.",
        "Ben deals.",
        "Ann is dealt 7♠ 8♠ K★.",
        "Ben is dealt Q♥ Q♦ 4♣.",
        "The upcard is the 6 of stars.",
        "Ann draws the 9 of hearts from the stock.",
        "Ann discards the king of stars.",
        "Ben draws a joker from the stock.",
        "Ben discards the 4 of clubs.",
        "Ann draws the 3 of diamonds from the stock.",
        "Ann melds [7♠ 8♠ 3♦].",
        "Ann discards the 9 of hearts.",
        "Ann goes out.",
        "Ben draws the 3 of clubs from the stock.",
        "Ben discards the queen of diamonds.",
        "The scorekeeper writes Ann 0, Ben 82.",
        "Round 1 is over. Ann went out.",
    ]


def test_a_wild_is_told_with_why_it_is_wild_and_what_it_stands_for():
    assert telling(ROUND, "Ann melds").details == (
        "[7♠ 8♠ 3♦] is a run in spades, 7 to 9; the wild 3♦ stands for 9♠.",
        "Threes are wild now, because this round deals 3 cards.",
    )


@pytest.mark.parametrize(
    ("meld", "words"),
    [
        ("8s 8h JK", "a book of eights; the joker stands for an 8."),
        ("5h JK JK 8h", "a run in hearts, 5 to 8; the wilds JK JK stand for 6♥ 7♥."),
        ("JK JK 4d", "a meld of nothing but wilds."),
        ("? ? ?", "a meld whose cards were not all seen."),
        ("9h JK JK", "a book of nines; the wilds JK JK stand for nines (one of several ways to read it)."),
    ],
)
def test_a_meld_is_described(meld, words):
    assert telling(crowns(f"Ann melds [{meld}]", round=2), "Ann melds").details[0].endswith(f"] is {words}")


def test_a_score_is_added_up():
    assert telling(ROUND, "Round 1 is over").details == (
        "Ann scores 0: no cards left.",
        "Ben scores 82: JK (50) + 3♣ (wild, 20) + Q♥ (12).",
        "Totals: Ann 0, Ben 82.",
    )


def test_bonuses_penalties_and_a_wrong_sheet_are_in_the_sum():
    text = crowns("Ann goes out\nBen shows K 4 5\nBen gets +10\nscores: Ann -5, Ben 22", out_bonus=5)
    assert telling(text, "Round 1 is over").details[:2] == (
        "Ann scores -5: no cards left, less a bonus of 5.",
        "Ben scores 32: K (13) + 5 + 4, plus a penalty of 10. The sheet says 22.",
    )


def test_a_rule_is_full_the_first_time_and_brief_afterwards():
    draws = [rule for told in tellings(ROUND) for rule in told.rules if rule.topic is Topic.DRAW]
    assert [rule.is_full for rule in draws] == [True, False, False, False]
    assert "take the top discard" in draws[0].text
    assert draws[1].text == "A turn starts with one new card."


def test_a_rule_that_changes_with_the_round_is_explained_again():
    text = shanghai(
        "Ann goes out\nround 2\nBen goes out\nround 3\nCat goes out", going_out="either either discard"
    )
    cited = [rule for told in tellings(text) for rule in told.rules if rule.topic is Topic.GOING_OUT]
    assert [(rule.is_full, rule.label) for rule in cited] == [
        (True, "House rule"),
        (False, "House rule"),
        (True, "House rule"),
    ]


def test_a_buy_is_told_with_its_price_under_the_house_rules():
    told = telling(shanghai("Ann draws, discards 9s\nCat buys", buy_penalty=2), "Cat buys")
    assert told.sentence == "Cat buys the 9 of spades, and draws 2 cards as the penalty."
    assert told.details == ("That is buy 1 of the 3 that Cat has in this round.",)
    assert [rule.topic for rule in told.rules if rule.is_house] == [Topic.BUY]


def test_lay_offs_and_swaps_tell_the_meld_that_they_change():
    text = shanghai(
        """
        Ann draws, melds [7s 7h 7d] [5h 6h 7h JK], discards 2c
        Ben draws, swaps 8h for JK, discards 2d
        Cat draws, discards 3d
        Ann draws, lays off 7c
        """,
        round=2,
    )
    assert telling(text, "Ben swaps").details == (
        "Ann's meld 2 is now [5♥ 6♥ 7♥ 8♥]: a run in hearts, 5 to 8.",
    )
    assert telling(text, "Ann lays off").details == ("Ann's meld 1 is now [7♠ 7♥ 7♦ 7♣]: a set of sevens.",)


def test_discarding_the_last_card_is_told_not_to_win():
    told = telling(
        shanghai("Ann draws, melds [7s 7h 7d], discards 2c", deal=3, contracts="S3"), "Ann discards"
    )
    assert told.details == ("Ann has no cards left, but is not out.",)
    assert "A discard does not win" in told.rules[0].text


def test_a_faulty_step_tells_its_fault_and_the_rule_in_full_again():
    told = tellings(crowns("Ann draws, discards 9s\nBen draws, draws"))[4]
    assert [fault.code for fault in told.faults] == ["already-drew"]
    assert [(rule.topic, rule.is_full) for rule in told.rules] == [(Topic.DRAW, True)]


@pytest.mark.parametrize("code", Code)
def test_every_fault_is_told_with_a_rule(code):
    faulty = [told for told in tellings(explain(code).wrong) if told.faults]
    assert code in [fault.code for told in faulty for fault in told.faults]
    assert all(told.rules for told in faulty)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("Ann draws, discards 9s", "Some cards of this round were not recorded."),
        ("Ann goes out", "The record has only the ending of this round: what lay on the table."),
        ("scores: Ann 0, Ben 12", "The record has only the scores of this round."),
    ],
)
def test_a_round_says_how_much_is_recorded(lines, words):
    assert tellings(crowns(lines))[0].details == (words,)


def test_an_unfinished_round_is_not_scored():
    last = tellings(crowns("Ann draws, discards 9s"))[-1]
    assert (last.sentence, last.details) == ("The record of round 1 stops here, before its end.", ())


def test_comments_and_notes_are_shown():
    told = tellings(crowns("# above\nAnn draws, discards 9s  # beside\nnote: tea {0}\n# below"))
    assert [each.comments for each in told] == [(), ("above",), ("beside",), (), ("below",)]
    assert told[3].sentence == "Note: tea {0}"


def test_every_event_of_a_round_can_be_told():
    events = {kind for kind in vars(e).values() if isinstance(kind, type) and issubclass(kind, e.Event)}
    header = {e.GameName, e.Players, e.HouseRule, e.Cut, e.Tag}
    assert events - header - {e.Event, e.Action} == set(_PHRASERS)


def test_the_accidents_of_real_tables_are_told():
    games = read_games([CASES / "real-tables" / "accidents.rummy"])
    sentences = {drawn(told.sentence) for game in games for _, told in story(game)}
    assert sentences >= {
        "Gran gets a penalty of 10 points.",
        "Ann takes the melds back.",
        "It is a misdeal: the round starts again.",
        "Ann holds 7♥ 7♣ 7♠ K♦.",
        "Dev joins the game, with a total of 23.",
        "Ben leaves the game.",
        "The tiebreak begins, with 6 cards each. Sixes and jokers are wild.",
        "Ann draws 4♠ and 1 unseen card as a penalty.",
        'Cat asks "May I?", wanting to buy the 9 of spades.',
        "Cat does not want to buy the discard.",
        "Ben is named the winner.",
    }


def test_a_viewer_is_told_only_their_own_cards():
    told = tellings(ROUND, "Ann")
    assert [told[n].sentence for n in (2, 3, 7)] == [
        "Ann is dealt 7♠ 8♠ K★.",
        "Ben is dealt 3 cards.",
        "Ben draws a card from the stock.",
    ]
    assert (told[7].details, told[7].cards, told[8].comments) == ((), (), ())


def test_what_a_viewer_is_told_does_not_depend_on_hidden_cards():
    def told_to_ann(hand, drawn):
        lines = f"Ann is dealt 5h 5h 9d\nBen is dealt {hand}\nAnn draws 6c, discards 9d\n"
        return tellings(crowns(lines + f"Ben draws {drawn}, discards 4c  # has {hand}"), "Ann")

    assert told_to_ann("Qh Qd 4c", "8s") == told_to_ann("JK 3d 4c", "3s")
    first, second = told_to_ann("Qh Qd Kc", "8s"), told_to_ann("JK 3d 7c", "3s")
    assert first == second
    assert [fault.code for told in first for fault in told.faults] == ["card-not-held"]


@pytest.mark.parametrize("slip", ["card-not-held", "too-many-copies", "not-in-pack", "not-top-discard"])
def test_a_fault_names_no_card_that_the_viewer_has_not_seen(slip):
    game = next(read_games([CASES / "slips" / f"{slip}.rummy"]))
    for viewer in game.log.players:
        seen, told_faults = set(), 0
        for step, told in story(game, viewer):
            seen = set() if isinstance(step.event, e.RoundStart) else seen
            seen |= set(re.findall(r"\w+", step.event.model_dump_json() if step.event else ""))
            for fault in told.faults:
                words = f"{fault.message} {fault.label} {fault.help} {fault.excerpt} {fault.related}"
                words = re.sub(r"no \d+s", "", words)  # a rank in the plural, not a spade
                assert set(re.findall(r"\b(?:JK|(?:10|[2-9AJQK])[shdct])\b", words)) <= seen
                told_faults += 1
        assert told_faults


def test_a_live_game_is_told_from_two_snapshots_without_hidden_cards():
    live, narrator, sentences = LiveGame.start("shanghai", ["Ann", "Ben", "Cat"]), Narrator(), []
    for text in "Ann draws 5d", "Ann discards 5d", "Cat buys 5d, draws JK", "Ben draws Kh":
        line, before = live.read(text), live.table("Ann")
        live.play(line)
        (event,) = as_seen_by("Ann", line).events
        sentences.append(narrator.tell(line.player, event, before, live.table("Ann")).sentence)
    assert drawn(sentences) == [
        "Ann draws the 5 of diamonds from the stock.",
        "Ann discards the 5 of diamonds.",
        "Cat buys the 5 of diamonds, and draws a card as the penalty.",
        "Ben draws a card from the stock.",
    ]
