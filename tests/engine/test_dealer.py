from collections import Counter
from random import Random

import pytest

from notation import events as e
from notation.cards import Card
from notation.diagnostics import UpcardError
from notation.text.writer import write_line
from replay.engine import simulation
from replay.engine.dealer import Awaited, GameDealer
from replay.engine.simulation import Simulation
from tests.tables import crowns, game_of, report_of, shanghai

DEALT = """
dealer Ann
Ann is dealt 7s 7h 7d 9h
Ben is dealt 5h 6h 2c Kd
Cat is dealt 8c 8d Jc Qs
upcard Ah
"""


def resumed(text="", **rules):
    return GameDealer.resume(
        game_of(shanghai(DEALT + text, **{"deal": 4, "contracts": "S3"} | rules)), Random(1)
    )


def written(lines):
    return [write_line(line) for line in lines]


def test_a_game_can_start_at_any_round():
    dealer = GameDealer.start("five-crowns", ["Ann", "Ben"], Random(1), first_round=9)
    view = dealer.view("Ann")
    assert (len(view.hands["Ann"].cards), view.hands["Ben"].cards, view.hands["Ben"].hidden) == (11, (), 11)
    assert dealer.waiting == Awaited("Ben" if view.dealer == "Ann" else "Ann", "draw")


def test_a_draw_waits_for_the_others_and_the_nearest_of_them_buys():
    dealer = resumed()
    assert dealer.play(e.Draw()) == []
    assert dealer.waiting == Awaited("Ben", "buy")
    assert dealer.play(e.Ask()) == []
    *asks, buy, draw = written(dealer.play(e.Ask()))
    assert sorted(asks) == ["Ben asks", "Cat asks"]
    assert buy.startswith("Ben buys Ah, draws ")
    assert draw.startswith("Ann draws ")
    assert dealer.waiting == Awaited("Ann", "play")


def test_a_card_that_a_buy_uncovers_is_offered_to_the_player_in_turn():
    dealer = resumed("Ann draws 2s, discards 9h", under_card="live")
    dealer.play(e.Draw())
    dealer.play(e.Ask())
    assert dealer.waiting == Awaited("Ben", "draw")
    assert written(dealer.play(e.Take())) == ["Ben takes Ah"]


def test_going_out_ends_the_round_with_the_hands_and_the_scores():
    dealer = resumed("Ann draws 7c", deal=4, contracts="S4", going_out="either", out_bonus=5, blind_bonus=20)
    dealer.play(e.Meld(melds=(tuple(map(Card, ["7s", "7h", "7d", "7c"])),)))
    assert written(dealer.play(e.Discard(cards=(Card("9h"),)))) == [
        "Ann discards 9h",
        "Ann goes out",
        "Ben shows 2c 5h 6h Kd",
        "Cat shows 8c 8d Jc Qs",
        "scores: Ann -25, Ben 25, Cat 30",
        "totals: Ann -25, Ben 25, Cat 30",
        "winner: Ann",
    ]
    assert dealer.finished
    assert "\nAnn draws 7c, melds [7s 7h 7d 7c], discards 9h, goes out\n" in dealer.text()


def test_a_turn_that_keeps_its_last_card_ends_with_a_pass():
    dealer = resumed("Ann draws 7c, melds [7s 7h 7d 7c]", contracts="S4", going_out="keep-last")
    assert [fault.code for fault in dealer.faults(e.Discard(cards=(Card("9h"),)))] == ["last-card"]
    assert dealer.faults(e.Pass()) == dealer.play(e.Pass()) == []
    assert (dealer.waiting, dealer.view("Ben").has_drawn) == (Awaited("Ben", "draw"), False)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (e.Draw(cards=(Card("JK"),)), "cannot be chosen"),
        (e.Discard(), "name the cards"),
        (e.Pass(), "a turn is a draw or a take"),
        (e.Adjust(points=-100), "a turn is a draw or a take"),
    ],
)
def test_what_is_no_move_is_refused(action, message):
    with pytest.raises(UpcardError, match=message):
        resumed().faults(action)


def test_a_resumed_stock_is_the_rest_of_the_pack():
    text = "dealer Ben\nAnn is dealt 5h 6h Kd\nBen is dealt 9c 9c JK\nupcard 4t\nAnn draws Qs, discards Qs"
    dealer, drawn = GameDealer.resume(game_of(crowns(text)), Random(1)), []
    for _ in range(116 - 8):
        (line,) = dealer.play(e.Draw())
        drawn += line.events[0].cards
        dealer.play(e.Discard(cards=line.events[0].cards))
    assert Counter(drawn) == Counter(dealer.rules.pack) - Counter(
        ["5h", "6h", "Kd", "9c", "9c", "JK", "4t", "Qs"]
    )
    assert written(dealer.play(e.Draw()))[0] == "reshuffle"


@pytest.mark.parametrize(
    ("text", "message"),
    [("Ann draws, discards 9h", "records every card"), ("Ann draws 2s, discards 3s", "has errors")],
)
def test_only_a_full_and_legal_log_is_resumed(text, message):
    with pytest.raises(UpcardError, match=message):
        resumed(text)


def test_a_round_that_nobody_can_win_is_a_stalemate_after_sixty_turns_each():
    house = (("contracts", "S3"), ("lay-off", "never"), ("decks", "1"))
    log = Simulation("shanghai", 1, 3, house).log(1)
    assert (log.count(" discards "), log.count("\nstalemate\n")) == (3 * 60, 1)
    assert report_of(log).verdict == "legal"


def test_rules_under_which_no_bot_goes_out_are_an_error(monkeypatch):
    monkeypatch.setattr(simulation, "MOST_MOVES", 3)
    with pytest.raises(UpcardError, match="no bot went out in 3 moves of round 1"):
        Simulation("five-crowns", 1).play(1)
