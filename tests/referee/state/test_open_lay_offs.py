"""Lay-offs of several cards, on melds that are in doubt or could take them in very many ways."""

from tests.tables import judged, shanghai

LAP = "Ben draws, discards 3s\nCat draws, discards 5d\n"


def after(first_turn, second_turn, **rules):
    return judged(shanghai(f"{first_turn}\n{LAP}{second_turn}", **rules))


def test_an_invalid_meld_accepts_any_cards_and_a_valid_one_beside_it_does_not():
    down = "Ann draws, melds [7s 7h 8d] [4c 4d 4h], discards 9s  #= error invalid-meld"
    after(down, "Ann draws, lays off Kh 2s")
    after(down, "Ann draws, lays off Kh 2s on Ann's meld 1")
    after(down, "Ann draws, lays off Kh 4s, lays off 2s 9d")
    after(down, "Ann draws, lays off Kh 4s on Ann's meld 2  #= error does-not-fit")


def test_cards_that_are_laid_off_beside_an_invalid_meld_may_lengthen_the_valid_one():
    down = "Ann draws, melds [7s 7h 8d] [4c 5c 6c 7c], discards 9s  #= error invalid-meld"
    after(down, "Ann draws, lays off 8c Kh, lays off 9c on Ann's meld 2", round=2)


def test_cards_do_not_fit_a_player_who_has_no_melds():
    down = "Ann draws, melds [7s 7h 7d] [4c 4d 4h], discards 9s"
    after(down, "Ann draws, lays off 7c 4s on Ben  #= error does-not-fit")


def test_a_lay_off_with_too_many_ways_to_try_is_legal_and_so_is_what_follows_from_it():
    down = "Ann draws, melds [2h 3h 4h] [2s 3s 4s] [Kc Kd Ks], discards 9s"
    many = "5h 6h 7h 8h 5s 6s 7s 8s Kh Kc Kd Ks JK JK ?"
    after(down, f"Ann draws, lays off {many}, lays off 9h", contracts="R3 R3 S3", deal=30)
    kings = "Kh Kc Kd Ks JK 2c 2d 2h 2s"
    down = "Ann draws, melds [Kc Kd Ks] [5h 6h 7h], discards 9s"
    after(down, f"Ann draws, lays off {kings} 8h, lays off 9h", contracts="S3 R3", deal=30, wild_ranks=2)
