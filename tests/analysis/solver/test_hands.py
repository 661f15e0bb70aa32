import pytest

from notation.diagnostics import UpcardError
from notation.words import written
from replay.analysis.solver.hands import best


def melds(answer):
    return sorted(map(written, answer.melds))


def test_a_card_is_used_once():
    answer = best("5h 6h 7h 7s 7c", round=11)
    assert (answer.penalty, melds(answer), written(answer.left)) == (11, ["7s 7h 7c"], "6h 5h")


def test_identical_cards_make_a_book():
    assert best("9h 9h 9s").penalty == 0


def test_the_order_of_the_cards_changes_nothing():
    assert best("4s 5s 5h 6s 7s 8s 8h JK", round=8) == best("JK 8h 8s 7s 6s 5h 5s 4s", round=8)


def test_a_discard_is_chosen_for_one_card_more_than_the_deal():
    assert best("5h 6h 7h Kd", round=1).discard == "Kd"
    assert best("5h 6h 7h Kd", round=1, discard=False).penalty == 13
    assert best("5h 6h 7h Kd", round=9).discard is None
    assert best("5h 6h 7h Kd", round=9, discard=True).discard == "Kd"


def test_a_meld_is_broken_where_no_other_card_can_be_discarded():
    answer = best("4h 4s 4d Qh Qs Qd", round=3)
    assert (answer.penalty, answer.discard.rank) == (8, 4)


def test_a_joker_that_cannot_be_melded_is_the_discard():
    assert best("JK 4h 9s Qd", round=1).discard == "JK"


def test_spare_wilds_go_below_a_run_that_ends_at_the_king():
    assert melds(best("Jh Qh Kh JK", round=2)) == ["JK Jh Qh Kh"]


def test_cards_that_cost_nothing_are_melded_too():
    assert best("4h 4s 4d", rules={"points": "4=0"}).left == ()


def test_a_wild_rank_may_stand_for_itself_under_a_wild_limit():
    assert melds(best("4h 5h 6h", round=3, rules={"wild-limit": 0})) == ["4h 5h 6h"]
    assert best("4h 5s 6h", round=3, rules={"wild-limit": 0}).penalty == 30


def test_a_run_from_ace_to_ace_needs_two_aces():
    run, house = "Ah 2h 3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh", {"contracts": "R14", "deal": 14}
    assert best(f"{run} Ah", "shanghai", rules=house).penalty == 0
    assert best(f"{run} As", "shanghai", rules=house)[-2:] == (1, ("Ah", "JK"))


def test_the_round_follows_from_the_size_or_the_wild_rank():
    assert [best(hand).round for hand in ("5h", "5h 6h 7h 8h 9h")] == [1, 3]
    assert [best("5h", round=name).round for name in ("7s", "kings", "tiebreak")] == [5, 11, 12]


def test_cards_in_any_spelling():
    for _ in range(2):  # the second time, their words are known
        assert best("5♥, 6H and a joker").penalty == best("5♥ 6H Joker").penalty == 0
    assert best(["5 of hearts", "T*"]).penalty == 15


def test_a_contract_takes_the_dearest_cards():
    answer = best("7s 7h Ks Kh Kd 2s 2h 2d 4c 9c JK", "shanghai", 1, rules={"points": "7=6"})
    assert (answer.penalty, melds(answer)) == (25, ["7h 7s JK", "Kd Kh Ks"])


def test_the_cards_that_a_contract_lacks():
    answer = best("7s 7h 7d 4c 5c 6c Kh 9d 2s Jh As", "shanghai", 2)
    assert (answer.melds, answer.missing, answer.wanted) == ((), 1, ("3c", "7c", "JK"))


def test_a_long_run_may_be_legal_where_no_part_of_it_is():
    hand = "5h JK JK JK 9h 10h"
    assert best(hand, "shanghai-7", rules={"contracts": "R5"}).penalty == 0
    assert best(hand, "shanghai", rules={"contracts": "R5"}).missing == 1


@pytest.mark.parametrize(
    ("cards", "more", "message"),
    [
        ("2h", {}, "2h is not in the pack: Five Crowns has no 2s"),
        ("5t", {"game": "shanghai"}, "Shanghai Rummy has no stars"),
        ("JK", {"game": "three-thirteen"}, "Three Thirteen has no jokers"),
        ("5h 5h 5h", {}, "5h 3 times, but the pack has 2 copies"),
        ("5h 5h", {"game": "three-thirteen", "players": 2}, "the pack has 1 copy"),
        ("5h " * 21, {}, "21 cards are too many for a hand of Five Crowns: the limit is 20"),
        ("5h " * 27, {"game": "shanghai"}, "the limit is 26"),
        ("5h", {"round": 12}, "no round `12`; its rounds are 1 to 11"),
        ("5h", {"round": 0}, "no round `0`"),
        ("5h", {"players": 40}, "for 2 to 14 players"),
        ("5h ?", {}, "unseen card"),
        ("5h K", {}, "the king has no suit"),
        ("5x", {}, "`5x` is not a card"),
        ("", {}, "there are no cards"),
    ],
)
def test_best_refuses_bad_input_with_the_reason(cards, more, message):
    with pytest.raises(UpcardError) as error:
        best(cards, **more)
    assert message in str(error.value)


def test_a_large_table_has_more_copies():
    assert best("5h 5h 5h", players=8).penalty == 0
