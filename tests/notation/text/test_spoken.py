"""The words of the table, as far as they can be read without the rules."""

import pytest

from notation.diagnostics import UnreadableError
from notation.text.grammar import spoken_parser
from notation.text.names import Names
from notation.text.parser import parse, parse_cards
from notation.text.reader import read_line, read_text
from notation.text.writer import write_line
from notation.words import written_hand
from tests.properties.bot_games import bot_game

NAMES = Names(["Ann", "Ben", "Jack"])


def pairs(table):
    return [tuple(side.strip() for side in line.split("->")) for line in table.strip().splitlines()]


MOVES = """
drew from the deck and threw away the king of hearts -> draws, discards Kh
picked up a card and discarded 5 clubs -> draws, discards 5c
pulled one off the top, then chucked a deuce -> draws, discards 2?
picked from the pile but got rid of Q diamonds -> draws, discards Qd
took the top card off the deck and let the 6 go -> draws, discards 6?
has drawn and thrown an 8 -> draws, discards 8?
drew the 10 of stars and threw it straight back -> draws 10t, discards 10t
drew two cards -> draws ? ?
grabbed it and threw the king out -> takes, discards K?
picked the jack up, threw a 4 and she's out -> takes J?, discards 4?, goes out
drew from the discard pile, put the 5 of spades on the pile -> takes, discards 5s
took Ben's king and ditched her last card, the eight of clubs, to go out -> takes K?, discards 8c, goes out
took the 8 that Ben threw -> takes 8?
- deck, threw K stars -> draws, discards Kt
took it back -> takes it back
left -> leaves
has left -> leaves
bought it, with a penalty card -> buys, draws ?
buys the queen and takes his penalty card -> buys Q?
bought the seven as well and got a 4 as a penalty -> buys 7?, draws 4?
bought twice -> buys, buys
wants to buy the king -> asks
went down with three 9s and the 4, 5, 6, 7 of diamonds -> melds [9? 9? 9?] [4d 5d 6d 7d]
laid out 4-5-6-7 of hearts and the nine through queen of clubs -> melds [4h 5h 6h 7h] [9c 10c Jc Qc]
put down 10-J-Q-K-A of spades and the A 2 of clubs -> melds [10s Js Qs Ks As] [Ac 2c]
laid the 4-7 of clubs and J to A of hearts -> melds [4c 5c 6c 7c] [Jh Qh Kh Ah]
laid 7-8-10 of hearts -> melds [7h 8h 10h]
laid the 9 to Jack of hearts -> melds [9h 10h Jh]
melded K K K 4 5 6 of hearts -> melds [K? K? K? 4h 5h 6h]
went out with a run in stars from the 5 up to the 7 -> melds [5t 6t 7t], goes out
put down a 4 5 6 7 run in hearts -> melds [4h 5h 6h 7h]
put down a run of four, 5 6 7 8 of clubs -> melds [5c 6c 7c 8c]
made the kings of hearts, clubs and spades -> melds [Kh Kc Ks]
got 3 9s down -> melds [9? 9? 9?]
melds [7h 8h a joker as the 9 of hearts] -> melds [7h 8h JK=9h]
showed 4 5 6 of stars and threw a 9 -> melds [4t 5t 6t], discards 9?
had three fives on the table and a six in her hand -> melds [5? 5? 5?], shows 6
laid three kings with a 5 and a 6 left over -> melds [K? K? K?], shows 5 6
laid down three jacks, kept a three and threw a 9 -> melds [J? J? J?], discards 9?, shows 3
played a 2 on Ben -> lays off 2? on Ben
added a nine to Ben's nines and a seven onto her own sevens -> lays off 9? on Ben, lays off 7? on Ann
laid the 3 and 4 of hearts off on her run -> lays off 3h 4h
put a 9 on Ben's second meld -> lays off 9? on Ben's meld 2
extended Ben's run with the 8 of hearts -> lays off 8h on Ben
traded a 9 for Ben's joker and played it on Jack -> swaps 9? for JK on Ben, lays off JK on Jack
replaced the joker in Ben's run with the 8 of hearts -> swaps 8h for JK on Ben
gave Ben the 6 of diamonds for his joker -> swaps 6d for JK on Ben
was stuck with the king of spades, a pair of fours and an 8 -> shows Ks 4 4 8
left with a queen and a five of diamonds -> shows Q 5d
ended up with the 4 and 9 of clubs -> shows 4c 9c
couldn't lay anything: 1 king and two pairs of 5s -> shows K 5 5 5 5
was stuck with a 6, 7 hearts and a king -> shows 6 7h K
has a queen left -> shows Q
laid three kings, nothing left -> melds [K? K? K?], shows nothing
laid three kings with nothing left -> melds [K? K? K?], shows nothing
made her contract with three 8s and three kings -> melds [8? 8? 8?] [K? K? K?]
starts by drawing from the deck and discarding a 4 -> draws, discards 4?
never got down and had nothing left -> shows nothing
comes in late and takes the highest score -> joins with the highest score
joined the game on 40 points -> joins with 40
"""
LINES = """
Ann dealt -> dealer Ann
Ann dealt and turned up the nine of clubs -> dealer Ann, upcard 9c
the upcard was Q diamonds -> upcard Qd
hand 3 -> round 3
Round three - 5s wild -> round 3
second hand (a set and a run) -> round 2
scores Ann 0 Ben 8+8+5 -> scores: Ann 0, Ben 21
scores were Ann 5 plus 6, Ben 8 + 8 = 16 and Jack 5 points -> scores: Ann 11, Ben 16, Jack 5
Ben scored 12 -> scores: Ben 12
"""
HANDS = """
a king and a 5 -> K 5
three 10s -> 10 10 10
a joker, 2 Ks, three 10s and a 5 -> JK K K 10 10 10 5
a 5, a 6 -> 5 6
7 8 9 of hearts -> 7h 8h 9h
A 5 -> A 5
a 5 -> A 5
a k 5 -> A K 5
a k joker -> A K JK
2 Ks -> 2 Ks
3 10s -> 3 10s
2 Ks and a joker -> 2 Ks JK
"""


@pytest.mark.parametrize(
    ("said", "written"), [(f"Ann {said}", f"Ann {written}") for said, written in pairs(MOVES)] + pairs(LINES)
)
def test_a_spoken_line_is_read_as_its_written_one(said, written):
    line = read_line(said, NAMES)
    assert write_line(line) == written
    assert write_line(read_line(written, NAMES)) == written


@pytest.mark.parametrize(("said", "written"), pairs(HANDS))
def test_cards_in_words_and_in_signs(said, written):
    assert written_hand(parse_cards(said)) == written


@pytest.mark.parametrize("line", ["shows 7 8 9h", "shows A 5", "shows K, leaves", "shows 3 10s"])
def test_the_written_notation_keeps_its_meaning(line):
    said = line.replace("9h", "9 of hearts").replace("leaves", "left")
    assert write_line(read_line(f"Ann {said}", NAMES)) == f"Ann {line}"


@pytest.mark.parametrize(
    ("line", "marked", "words"),
    [
        ("Ann draws 2", "2", "may be a card, or how many"),
        ("Ann played a 2", "played a 2", "may be a lay-off or a discard"),
        ("Ann threw two hearts", "two hearts", "one card or several"),
        ("Ann was stuck with kings", "kings", "say how many"),
        ("Ann was stuck with 4-9", "4-9", "name each card"),
        ("Ann added a 5 to the 6 7 8 of hearts", "added a 5 to the 6 7 8 of hearts", "by its owner"),
        ("Ann bought a king and a 5", "bought a king and a 5", "a buy takes one card"),
        ("Ann threw the", "the", "no card follows"),
        ("Ann threw a quen", "quen", "did you mean `queen`?"),
        ("Ann was left with a king for 13", "for 13", "a line of their own"),
        ("Ann nearly went out", "nearly", "is not an action"),
        ("scores: Ann 8+8 = 17", "8+8 = 17", "add up to 16"),
        ("round 1: Ann 0, Ben 12", "Ann", "does not belong"),
    ],
)
def test_words_that_say_nothing_definite_are_refused_with_the_cure(line, marked, words):
    with pytest.raises(UnreadableError) as caught:
        read_line(line, NAMES)
    error = caught.value
    assert line[error.columns[0] - 1 : error.columns[1] - 1] == marked
    assert words in f"{error} {error.help}"


@pytest.mark.parametrize("seed", range(4))
def test_written_words_mean_the_same_in_a_spoken_line(seed):
    (log,) = read_text(bot_game(seed))
    names = Names(log.players)
    for line in [line for line in log.lines() if line.player][:150]:
        said = parse(f"{line.player} then{line.text.removeprefix(line.player)}", "statement", names)
        assert (said.is_spoken, said.events) == (True, line.events)


def test_a_written_log_does_not_compile_the_whole_grammar():
    text = bot_game(0)
    spoken_parser.cache_clear()
    read_text(text)
    assert spoken_parser.cache_info().misses == 0
