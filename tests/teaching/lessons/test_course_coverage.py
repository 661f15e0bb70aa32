"""Every printed rule is told in its course, and the learner is asked about it."""
# ruff: noqa: E501

import pytest

from tests.lessons import pages, questions
from tests.words import drawn

ALLOWED = None

# The rule, its lesson, the words that tell it, an answer that turns on it, and the fault in that answer.
FIVE_CROWNS = [
    ("five suits, from 3 to king", "cards", "goes from 3 up to 10", "upcard 2h", "not-in-pack"),
    ("two decks of 58, three jokers in each", "cards", "three jokers: 58 cards", "6", ALLOWED),
    ("eleven rounds deal 3 to 13", "wilds", "up to 13 cards in round 11", "6", ALLOWED),
    ("jokers are wild", "wilds", "always wild", "Kd Kc JK", ALLOWED),
    ("the rank dealt is wild", "wilds", "the number of cards dealt", "Qh Qc 6d", ALLOWED),
    ("no other rank is wild", "wilds", "kings are wild in the last round", "Qh Qc 4d", "invalid-meld"),
    ("the stock and the upcard", "turn", "turned face up, to start the discard pile", "Sam draws 9t", ALLOWED),
    ("the dealer's left starts", "turn", "dealer's left starts, and play goes clockwise", "Ben draws", "out-of-turn"),
    ("the deal passes left", "going-out", "deal passes to the left", "round 4 / dealer Ben", "wrong-dealer"),
    ("a turn starts with a draw", "turn", "First pick up one card", "Sam discards Kd", "must-draw-first"),
    ("one draw", "turn", "pick up one card", "Sam takes Qt, draws 9t", "already-drew"),
    ("only the top discard", "turn", "the top card of the discard pile", "Sam takes 7d", "not-top-discard"),
    ("one discard", "turn", "put one card face up", "Sam discards Kd 9t", "out-of-turn"),
    ("discarding a wild", "turn", "even a wild", "Sam discards JK", ALLOWED),
    ("discarding the card just taken", "turn", "the one that you just picked up", "Sam discards 9t", ALLOWED),
    ("the discard is not left out", "turn", "Then discard", "Ann draws", "missing-discard"),
    ("a book is three or more", "melds", "three or more cards of one rank", "8h 8c", "invalid-meld"),
    ("identical cards in a book", "melds", "twins are fine", "8h 8h 8t", ALLOWED),
    ("a run has one suit", "melds", "all of one suit", "5c 6h 7c", "invalid-meld"),
    ("a run is 3 to 11 in sequence", "melds", "3 to king: eleven cards", "9h 10h Qh", "invalid-meld"),
    ("wilds side by side", "wilds", "any number of wilds, side by side", "9t JK 6c Qt", ALLOWED),
    ("only wilds", "wilds", "nothing but wilds", "JK 6h 6d", ALLOWED),
    ("no meld before going out", "going-out", "melds stay hidden", "Sam melds [6h 7h 8h], discards Kd", "early-meld"),
    ("going out takes a discard", "going-out", "discard the last card", "Sam melds [6h 7h 8h 4t 10h]", "no-discard-left"),
    ("a last turn", "going-out", "one last turn", "Sam melds [9d 10d Jd], discards Kc", ALLOWED),
    ("no laying off", "going-out", "another player's melds", "Sam melds [9d 10d Jd], lays off Qh on Ann, discards Kc", "not-allowed"),
    ("face value, J 11, Q 12, K 13", "scoring", "a jack 11, a queen 12 and a king 13", "17", "wrong-score"),
    ("a wild 20, a joker 50", "scoring", "costs 20, and a joker 50", "70", "wrong-score"),
    ("cards count as they were left", "scoring", "even if you could have melded", "6", "wrong-score"),
    ("the lowest total wins", "scoring", "lowest total wins", "winner: Ann", "wrong-winner"),
    ("a tie is shared", "scoring", "they share the win", "winner: Sam, Ben", ALLOWED),
    ("the reshuffle", "turn", "become the new stock", "reshuffle", ALLOWED),
    ("a meld's order", "melds", "never matters", "6t 4t 5t 7t", ALLOWED),
]  # fmt: skip

SHANGHAI = [
    ("the lowest cut deals, ace low", "deal", "ace (A) is lowest of all", "dealer Ben", "wrong-dealer"),
    ("a tied cut", "deal", "any of them may deal", "dealer Sam", ALLOWED),
    ("the dealer plays first", "deal", "The dealer plays first", "Ben draws", "out-of-turn"),
    ("the deal passes left", "scoring", "deal passes to the left", "round 2 / dealer Ann", "wrong-dealer"),
    ("a turn starts with a draw", "turn", "starts with one card", "Sam discards Kc", "must-draw-first"),
    ("one draw", "turn", "draw it from the stock, or take", "Sam takes Qh, draws", "already-drew"),
    ("melding, then one discard", "turn", "lay down melds. Last, you discard", "Sam discards Kc Ah", "out-of-turn"),
    ("only the top discard is live", "turn", "only the top discard is live", "Sam takes 7d", "not-top-discard"),
    ("the cards under it are dead", "buying", "the cards under it are dead", "Ben takes 3s", "dead-discard"),
    ("a buy, with a penalty card", "buying", "The price is a penalty card", "Sam buys 7d, draws 6c", ALLOWED),
    ("buying the upcard", "buying", "first face-up card of a round can be bought", "Sam buys Qh", ALLOWED),
    ("a late buy", "buying", "or straight after", "Sam buys 9h", "dead-discard"),
    ("the nearest has the right", "buying", "whose turn comes soonest", "Ann buys Jh", "buy-priority"),
    ("a set", "melds", "three cards of one rank", "8h 8c 9d", "invalid-meld"),
    ("a run, ace low", "melds", "An ace goes below the 2", "Ah 2h 3h 4h", ALLOWED),
    ("a run, ace high, in any order", "melds", "never makes a meld wrong", "Jd Kd Qd Ad", ALLOWED),
    ("a run does not wrap", "melds", "never turns the corner", "Kc Ac 2c 3c", "invalid-meld"),
    ("no fewer melds", "contract", "no fewer melds", "Sam melds [Qs Qd Qh], discards Kc", "wrong-contract"),
    ("no more melds", "contract", "and no more", "Sam melds [Qs Qd Qh] [7h 7c 7d] [4c 4d 4h], discards Kc", "wrong-contract"),
    ("none longer; the fifth card stays", "contract", "stays in your hand", "Sam melds [Jc Jd Js] [5h 6h 7h 8h 9h], discards Ac", "wrong-contract"),
    ("a player melds once", "contract", "only once", "Sam melds [4c 4d 4h], discards 10c", "already-down"),
    ("nobody has to meld", "contract", "nobody has to meld", "Sam discards Ac", ALLOWED),
    ("laying off when down", "laying-off", "once you are down", "Sam lays off Kd on Ann's meld 1, discards 4s", "not-down"),
    ("from the next turn", "laying-off", "not until your next turn", "Sam melds [Jc Jd Js] [5h 6h 7h 8h], lays off Kd on Ann's meld 1, discards 4s", "too-soon"),
    ("any number, on anybody", "laying-off", "as many cards as you like", "Sam lays off 9h 10h Kd 2c", ALLOWED),
    ("a discard does not win", "laying-off", "it never wins", "Sam discards 6c, goes out", "not-out"),
    ("an empty hand stays in", "laying-off", "You stay in with no cards", "Sam discards 6c / Ann draws", ALLOWED),
    ("the last card ends the round", "laying-off", "The round ends at once", "Sam lays off 7c on Ann's meld 2", ALLOWED),
    ("the preset's wild limit", "melds", "no more than half", "Kh JK JK", "too-many-wilds"),
    ("the preset's card values", "scoring", "15 for an ace and 25 for a joker", "47", "wrong-score"),
    ("the preset's limit on buys", "buying", "three times in a round", "Sam buys 4h", "buy-limit"),
    ("no buying back", "buying", "buy back their own discard", "Ben buys Jh", "buy-own-discard"),
    ("the preset's swaps", "jokers", "swap it for the card", "Sam swaps 8h for JK on Ann's meld 2", ALLOWED),
    ("the reshuffle", "turn", "become the new stock", "reshuffle", ALLOWED),
    ("the order places a wild", "jokers", "its place tells", "Sam lays off 9h on Ann's meld 2", ALLOWED),
    ("a wild never moves", "jokers", "never moves", "Sam lays off 8h on Ann's meld 2", "does-not-fit"),
    ("a wild's end stays open", "jokers", "the choice stays open", "Sam lays off 5c", ALLOWED),
    ("a lay-off's meld stays open", "jokers", "fits several melds", "Sam lays off 4c", "does-not-fit"),
    ("a wild rank as itself is natural", "jokers", "counts as an ordinary card", "2h 3h JK JK", ALLOWED),
]  # fmt: skip

RULES = [
    pytest.param(game, *row[1:], id=f"{game}: {row[0]}")
    for game, rows in {"five-crowns": FIVE_CROWNS, "shanghai": SHANGHAI}.items()
    for row in rows
]


def all_the_words(game, lesson):
    told = [text for page in pages(game, lesson) for text in page.paragraphs]
    asked = [text for each in questions(game, lesson) for text in (each.then, *dict(each.choices))]
    return " ".join(drawn(told + asked))


@pytest.mark.parametrize(("game", "lesson", "words", "answer", "fault"), RULES)
def test_a_printed_rule_is_told_and_asked_about(game, lesson, words, answer, fault):
    assert words in all_the_words(game, lesson)
    choices = [(each, choice) for each in questions(game, lesson) for choice in each.choices]
    assert fault in [each.mark(choice).code for each, choice in choices if choice.answer == answer]


@pytest.mark.parametrize("words", ["Three to eight", "11 cards. The rest of the pack"])
def test_the_table_of_shanghai_is_described(words):
    assert words in all_the_words("shanghai", "deal")
