"""One slip in the record gives one error, and a second, separate fault still gets its own."""

from replay.referee.match import passes
from replay.referee.match.audit import untried_errors
from tests.tables import crowns, game_of, judged, shanghai

DEALT = """
dealer Ann
Ann is dealt 2s 3s 4s 9h
Ben is dealt 5h 6h 7h Kd
Cat is dealt 8c 8d Jc Qs
Dev is dealt 2d 3c 5s 10d
upcard Ah
Ann draws Qd, discards 9h
"""


def after_a_turn(text, **rules):
    return judged(shanghai(DEALT + text, "Ann, Ben, Cat, Dev", deal=4, **rules))


def test_a_buy_of_a_discard_that_is_not_written_has_the_only_error():
    after_a_turn("""
        Ben draws 4c
        Dev buys Kd, draws 6c  #= error not-top-discard
        Cat draws 9s, discards 9s""")


def test_a_buy_out_of_a_turn_that_is_not_written_has_the_only_error():
    after_a_turn("""
        Dev buys Kd, draws 6c  #= error not-top-discard
        Cat draws 9s, discards 9s""")


def test_a_buy_out_of_a_missing_first_turn_has_the_only_error():
    judged(shanghai("dealer Ann\nupcard Ah\nCat buys 9h  #= error not-top-discard\nBen draws, discards 4s"))


def test_a_late_buy_of_the_top_discard_does_not_excuse_a_missing_discard():
    judged(
        shanghai("""
        Ann draws, discards 9h
        Ben draws, melds [7s 7h 7d] [4c 4d 4h]
        Cat buys 9h  #= error dead-discard
        Cat draws, discards 2c  #= error missing-discard""")
    )


def test_a_wrong_card_in_a_buy_does_not_excuse_the_turn_that_follows():
    after_a_turn("""
        Dev buys Kd, draws 6c  #= error not-top-discard
        Ben draws 4c
        Cat draws 9s, discards 9s  #= error missing-discard""")


def test_a_buy_that_is_written_twice_counts_once_toward_the_limit():
    after_a_turn(
        """
        Dev buys 9h, draws 6c
        Dev buys 9h, draws 6c  #= error dead-discard
        Ben draws 4c, discards Kd
        Dev buys Kd, draws 7c""",
        buys=2,
    )


MISNAMED = """
    Dev buys 9h, draws 6c  # it was Cat
    Ben draws 4c, discards Kd
"""


def test_a_buy_under_the_wrong_name_has_one_error_for_both_hands():
    after_a_turn(
        MISNAMED + "Cat draws 9s, discards 6c  #= error card-not-held\nDev holds 2d 3c 5s 10d",
    )
    after_a_turn(MISNAMED + "Dev holds 2d 3c 5s 10d  #= error wrong-hand\nCat draws 9s, discards 6c")
    after_a_turn(MISNAMED + "Cat holds 8c 8d Jc Qs 9h 6c  #= error wrong-hand\nDev holds 2d 3c 5s 10d")


def test_after_a_buy_under_the_wrong_name_the_other_hand_is_still_checked():
    after_a_turn(
        MISNAMED
        + "Cat draws 9s, discards 6c  #= error card-not-held\nDev holds 2d 3c 5s Jd  #= error wrong-hand"
    )


def test_a_forbidden_buy_may_be_another_players():
    buy = "Ann buys 9h, draws 6c  #= error buy-own-discard\nBen draws 4c, discards Kd\n"
    after_a_turn(buy + "Cat draws 9s, discards 6c")
    after_a_turn(buy + "Cat draws 9s, discards 7c  #= error card-not-held")


def test_a_buy_that_is_not_written_shows_in_the_card_that_it_uncovered():
    after_a_turn(
        """
        Ben takes Ah, discards Kd  #= error not-top-discard
        Dev holds 2d 3c 5s 10d 9h 6c""",
        under_card="live",
    )


def test_a_buy_that_is_not_written_shows_in_a_copy_too_many():
    judged(
        shanghai(
            """
            Ann draws, discards 9h
            Ben draws, discards 2c
            Cat draws, discards 9h  #= error too-many-copies
            Ann holds ? ? ? ?
            Ben holds ? ? ? ? ? ?""",
            deal=4,
            decks=1,
        )
    )


def test_an_unnamed_buy_that_is_written_twice_adds_its_cards_once():
    after_a_turn("Dev buys\nDev buys  #= error dead-discard\nDev holds 2d 3c 5s 10d 9h 6c")


def test_an_unnamed_buy_may_be_of_a_discard_that_is_not_written():
    after_a_turn("""
        Ben draws 4c
        Dev buys, draws 6c
        Cat draws 9s, discards 9s  #= error missing-discard
        Dev holds 2d 3c 5s 10d Kd 6c""")


def test_a_wrong_name_on_the_first_turn_leaves_open_who_dealt():
    text = """
        Ben draws, discards 4s
        Ben draws, discards 5s  #= error out-of-turn
        Ann draws, melds [9s 9h 9d], discards 6s
        Ben draws, discards 7s
        round 2
        Ben draws"""
    judged(crowns(text))


def test_a_reshuffle_that_is_not_written_may_have_come_before_a_buy():
    text = """
        upcard 4h
        Ann draws, discards 9c
        Ben draws, discards 5d
        Ann buys 5d
        Cat draws, discards 9c"""
    judged(shanghai(text, deal=17, decks=1, jokers=2))


def test_a_reshuffle_after_a_turn_that_is_not_written_has_the_only_error():
    text = """
        Ann draws, discards 9c
        reshuffle  #= error early-reshuffle
        Cat draws, discards 5d"""
    judged(shanghai(text, deal=17, decks=1, jokers=2))


def test_a_copy_too_many_may_be_a_miswritten_discard_of_a_known_card():
    text = """
        upcard Kh
        Ann takes Kh, discards 2c
        Ben draws, discards 3c
        Cat draws, discards 4c
        Ann draws, discards 9h
        Ben draws, discards 9h  #= error too-many-copies
        Ann holds 5s 6s 7s 8s"""
    judged(shanghai(text, deal=4, decks=1))


def test_a_wrong_name_after_a_turn_that_keeps_its_last_card_gives_one_error():
    text = """
        Ann draws, melds [7s 7h 7d]
        Ann draws, discards 4s  #= error out-of-turn
        Cat draws, discards 5s"""
    judged(shanghai(text, deal=3, contracts="S3", going_out="keep-last"))


def test_a_wild_that_was_melded_unseen_can_come_back_by_a_swap():
    judged(
        shanghai(
            """
            Ann is dealt JK 7s 7h 2c
            Ann draws 3c, melds [? ? ?], discards 2c
            Ben draws, swaps ? for ? on Ann, discards JK""",
            deal=4,
            contracts="S3",
            jokers=1,
        )
    )


def test_buys_past_the_limit_do_not_have_the_round_played_again(monkeypatch):
    runs = []
    play_round = passes.play_round
    monkeypatch.setattr(passes, "play_round", lambda *how: runs.append(how) or play_round(*how))
    turns = "Ann draws, discards {0}h\nCat buys {0}h\nBen draws, discards {0}c\nCat draws, discards {0}d\n"
    game = game_of(shanghai("".join(map(turns.format, "9876")), buys=1))
    assert [error.code for error in untried_errors(game, game.rules)] == ["buy-limit"] * 3
    assert len(runs) == 1
