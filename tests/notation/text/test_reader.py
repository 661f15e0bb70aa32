import io

import pytest
from pydantic import ValidationError

from notation import events as e
from notation.cards import JOKER, Card, Pinned, Rank
from notation.diagnostics import UnreadableError
from notation.text.grammar import parser, spoken_parser
from notation.text.names import Names
from notation.text.reader import read_line, read_logs, read_text

HEADER = "game: shanghai\nplayers: Ann, Ben\n"
NAMES = Names(["Ann", "Ben"])


def events(text, names=NAMES):
    return read_line(text, names).events


def cards(text):
    return tuple(None if word == "?" else Card(word) for word in text.split())


def problems(text):
    return [(p.line, p.code) for log in read_text(text) for p in log.problems]


@pytest.mark.parametrize("compiled", [parser, spoken_parser])
def test_the_grammar_has_no_conflicts(caplog, compiled):
    from lark import Lark, logger

    logger.setLevel("DEBUG")
    Lark(compiled().source_grammar, parser="lalr", start=compiled().options.start, debug=True)
    assert "conflict" not in caplog.text.lower()


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("10h", "10h"), ("Th", "10h"), ("tt", "10t"), ("JT", "Jt"), ("1s", "As"), ("as", "As"), ("5♥️", "5h"),
        ("5♡", "5h"), ("k★", "Kt"), ("K*", "Kt"), ("q⭐️", "Qt"), ("9♧", "9c"), ("jk", "JK"), ("JOKER", "JK"),
        ("🃏", "JK"), ("a joker", "JK"), ("5 of hearts", "5h"), ("the queen of stars", "Qt"),
        ("an Ace of Spades", "As"), ("a 10 of clubs", "10c"), ("??", "?"), ("", "?"),
    ],
)  # fmt: skip
def test_a_card_in_every_spelling(typed, card):
    (discard,) = events(f"Ann discards {typed}")
    assert discard.cards == cards(card)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("ANN: Drew 5h and discarded 9c.", "Ann draws 5h, discards 9c"),
        ("\tann  picked   up 5h;discard 9c !", "Ann takes 5h, discards 9c"),
        ("Ann\u00a0took 5h & went out", "Ann takes 5h, goes out"),
        ("Ann puts down (5h, 5c and 5d), (7s;8s;JK) is out!", "Ann melds [5h 5c 5d] [7s 8s JK], goes out"),
        (
            "Ann laid down[5h 5c 5d]laid off 5s on ben’s meld 2",
            "Ann melds [5h 5c 5d], lays off 5s on Ben's meld 2",
        ),
        ("Ann swapped 8h for a joker on Ben", "Ann swaps 8h for JK on Ben"),
        ("Ann asked, bought 9d drew 4s", "Ann asks, buys 9d, draws 4s"),
        ("Ann buys 9d, draws 4s as a penalty", "Ann buys 9d, draws 4s"),
        ("Ann buys 9d, draws", "Ann buys 9d"),
        ("Ann was dealt 5H,5C,9D", "Ann is dealt 5h 5c 9d"),
        ("Ann has a king, 4 & a joker", "Ann shows K 4 JK"),
        ("Ann showed", "Ann shows nothing"),
        ("Scores Ann: 0; Ben = −5.", "scores: Ann 0, Ben -5"),
        ("totals ann 3 and ben +4", "totals: Ann 3, Ben 4"),
        ("Winner Ann & Ben", "winner: Ann, Ben"),
        ("Dealer: ben.", "dealer Ben"),
        ("ROUND: 3", "round 3"),
        ("Round kings:", "round Ks"),
        ("round sixes", "round 6s"),
        ("round 10's", "round 10s"),
    ],
)
def test_spellings_of_a_line(typed, written):
    assert [event.model_dump() for event in events(typed)] == [
        event.model_dump() for event in events(written)
    ]


def test_a_line_is_read_as_its_events():
    assert events("Ann buys 9d, draws ? 4s") == (e.Buy(card=Card("9d"), penalty=cards("? 4s")),)
    assert events("Ann lays off JK=8h 9h on Ben's meld 2") == (
        e.LayOff(cards=(Pinned("JK=8h"), Card("9h")), on="Ben", meld=2),
    )
    assert events("Ann shows A JK 4h ?") == (e.Show(cards=(Rank.ACE, JOKER, Card("4h"), None)),)
    assert events("Ann draws As as a penalty") == (e.Penalty(cards=cards("As")),)
    assert events("Ann takes it back, gets -25") == (e.TakeBack(), e.Adjust(points=-25))
    assert events("Ann joins with 39") == (e.Join(points=39),)
    assert events("round 7s") == (e.RoundStart(wild=7),)
    assert events("note: Ann’s tea, on Ben") == (e.Note(text="Ann’s tea, on Ben"),)
    assert events("Ann draws asks")[1] == e.Ask()


def test_events_are_frozen_and_validated():
    (draw,) = events("Ann draws 5h")
    with pytest.raises(ValidationError):
        draw.cards = ()
    with pytest.raises(ValidationError):
        e.Draw(cards=("5x",))


@pytest.mark.parametrize(
    ("players", "line", "player", "target"),
    [
        ("Mary, Mary Ann", "mary  ann lays off 5h on Mary", "Mary Ann", "Mary"),
        ("Mary, Mary Ann", "Mary lays off 5h on Mary Ann's meld 1", "Mary", "Mary Ann"),
        ("Drew, On", "Drew drew 5h, lays off 5h on On", "Drew", "On"),
        ("5h, JK", "5h lays off 5h JK on JK", "5h", "JK"),
        ("Dealer Dan, Round Robin", "Round Robin lays off 5h on Dealer Dan", "Round Robin", "Dealer Dan"),
        ("José, Straße", "JOSE\u0301 lays off 5h on STRASSE", "José", "Straße"),
        ("O’Neil, James", "O'Neil lays off 5h on James' meld 1", "O’Neil", "James"),
        ("Mr. T, Sam Jr.", "Sam Jr. lays off 5h on Mr. T.", "Sam Jr.", "Mr. T"),
        ("Ann, Ben.", "Ben lays off 5h on Ann", "Ben", "Ann"),
        ("Mum and Dad, Ron on Tour", "Mum and Dad lays off 5h on Ron on Tour", "Mum and Dad", "Ron on Tour"),
        ("🙂, <b>=1+1", "🙂 lays off 5h on <b>=1+1", "🙂", "<b>=1+1"),
        ("Ann, Anna", "Anna lays off 5h on Ann", "Anna", "Ann"),
    ],
)
def test_the_longest_declared_name_wins(players, line, player, target):
    (log,) = read_text(f"game: shanghai\nplayers: {players}\nround 1\n{line}\n")
    assert log.problems == []
    (read,) = log.rounds[0].lines
    assert (read.player, read.events[-1].on) == (player, target)


def test_numbers_as_names_in_a_list():
    assert events("scores: Player 1 5, 2 0", Names(["Player 1", "2"])) == (
        e.Scores(points=(("Player 1", 5), ("2", 0))),
    )


@pytest.mark.parametrize(
    ("line", "code", "marked", "words"),
    [
        ("Ann draws 5x", "syntax", "5x", "`5x` is not a card"),
        ("Ann draws h5", "syntax", "h5", "did you mean `5h`?"),
        ("Ann draws 11h", "syntax", "11h", "is not a card"),
        ("Ann shows 5h5c", "syntax", "5h5c", "put a space between cards"),
        ("Ann draws, discrads 5h", "syntax", "discrads", "did you mean `discards`?"),
        ("Ann lays of 5h", "syntax", "lays of", "did you mean `lays off`?"),
        ("Ann draws, Ben discards", "syntax", "Ben", "a line of their own"),
        ("Ann melds [5h 5c 5d, discards 9d", "syntax", "[5h 5c 5d", "add `]`"),
        ("Ann melds [5h 5c 5d)", "syntax", "[5h 5c 5d", "add `]`"),
        ("Ann melds [5h 5z 5d]", "syntax", "5z", "is not a card"),
        ("Ann melds", "syntax", "", "a card"),
        ("Ann swaps 8h", "syntax", "", "`for` and the wild"),
        ("Ann", "syntax", "", "an action"),
        ("round", "syntax", "", "the round's number"),
        ("round tree", "syntax", "tree", "the round's number"),
        ("scores: Ann twelve", "syntax", "twelve", "a whole number"),
        ("socres: Ann 0", "syntax", "socres", "did you mean `scores:`?"),
        ("place: home", "syntax", "place", "`note:`"),
        ("rule buys: 2", "syntax", "rule", "above the game's first round"),
        ("Bne draws", "unknown-player", "Bne", "did you mean `Ben`?"),
        ("Bne: draws", "unknown-player", "Bne", "did you mean `Ben`?"),
        ("reshufle", "unknown-player", "reshufle", "did you mean `reshuffle`?"),
        ("discards 5h", "unknown-player", "discards", "starts with the name"),
        ("dealer Zed", "unknown-player", "Zed", "the players are Ann, Ben"),
        ("scores: Ann 0, Zed 3", "unknown-player", "Zed", "is not a player"),
        ("Ann lays off 5h on Zed's meld 1", "unknown-player", "Zed", "is not a player"),
        ("scores: Ann 0, ann 3", "duplicate-player", "ann", "listed twice"),
    ],
)
def test_a_mistake_is_told_in_a_players_words(line, code, marked, words):
    with pytest.raises(UnreadableError) as caught:
        read_line(line, NAMES)
    error = caught.value
    assert (error.code, line[error.columns[0] - 1 : error.columns[1] - 1]) == (code, marked)
    assert words in f"{error} {error.help}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", [(1, "missing-header")]),
        ("Dear diary,\nwe played cards.\n", [(1, "missing-header")]),
        ("players: Ann, Ben\nround 1\nAnn juggles\n", [(2, "missing-header")]),
        ("game: shanghai\nplayers: Ann, Dealer\nround 1\nAnn juggles\n", [(2, "syntax")]),
        ("game: shanghai\nplayers: Ann (Mum), Ben\n", [(2, "syntax")]),
        (
            "game: shanghai\nplayers: Ann, Ben, ann\nround 1\nAnn draws\nBen juggles\n",
            [(2, "duplicate-player"), (5, "syntax")],
        ),
        ("round 1\nAnn draws\n" + HEADER + "round 1\nAnn juggles\n", [(1, "missing-header"), (6, "syntax")]),
        (
            "Round 2 of the cup\n" + HEADER + "played: today\nwinner: Ann\n",
            [(1, "doubtful-tag"), (5, "doubtful-tag")],
        ),
        (HEADER + "players: Cat\n", [(3, "syntax")]),
        (HEADER + "Ann draws\nAnn: draws\nscores: Ann 0\n", [(3, "syntax"), (4, "syntax"), (5, "syntax")]),
        (HEADER + "rule buys 2\n", [(3, "syntax")]),
        (HEADER + "cut: Ann 2c, Zed 3c\n", [(3, "unknown-player")]),
        (
            HEADER + "rules buys: 2\nplayer: Cat\nplace: home\ndate: today\n",
            [(3, "doubtful-tag"), (4, "doubtful-tag")],
        ),
        (HEADER + "round x\nAnn juggles\n", [(3, "syntax"), (4, "syntax")]),
        (HEADER + "round 1\nnote: " + "x" * 9_994 + "\n", []),
        (HEADER + "round 1\nnote: " + "x" * 9_995 + "\nAnn juggles\n", [(4, "too-large"), (5, "syntax")]),
        ("x" * 500_000, [(1, "too-large")]),
        (HEADER + "round 1\n" + "Ann juggles\n" * 100_000 + HEADER, [(1, "too-large")]),
    ],
    ids=lambda value: repr(value)[-30:],
)
def test_nothing_is_skipped_in_silence(text, expected):
    assert problems(text) == expected


def test_the_header_is_kept_in_any_order():
    (log,) = read_text(
        "Sunday\nDate: 1 May\ngame: Shanghai.\ncut: ann 2c, Ben = 9h\nplayers: Ann; Ben  # us\n"
    )
    assert (log.line, log.game, log.players) == (3, "Shanghai", ("Ann", "Ben"))
    assert log.tags == {"title": "Sunday", "date": "1 May"}
    assert log.find(e.Cut)[0][1].cards == (("Ann", Card("2c")), ("Ben", Card("9h")))
    assert log.header[-1].comment == " us"


def test_a_comment_above_a_game_belongs_to_it():
    first, second = read_text(f"{HEADER}round 1\n# ours\n\n# theirs\n{HEADER}")
    assert [line.comment for line in first.rounds[0].lines] == [" ours"]
    assert (second.line, second.header[0].comment) == (7, " theirs")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends(encoding, newline):
    text = "game: shanghai\nplayers: Zoë, O’Neil\nround 1\n" + "# padding\n" * 2000 + "ZOË draws"
    (log,) = read_logs(io.BytesIO(text.replace("\n", newline).encode(encoding)), "f")
    assert log.players == ("Zoë", "O’Neil")
    assert log.rounds[0].lines[-1][:2] == (2004, "Zoë")


def test_a_binary_file_is_not_text():
    with pytest.raises(UnreadableError, match="not a text file"):
        read_logs(io.BytesIO(bytes(range(256)) * 4), "f")


def test_games_are_read_one_at_a_time():
    stream = io.BytesIO((HEADER + "round 1\n" + "Ann draws\n" * 50).encode() * 2000)
    assert next(read_logs(stream, "f")).players == ("Ann", "Ben")
    assert stream.tell() < len(stream.getvalue()) / 4


@pytest.mark.parametrize(
    ("index", "part", "marked"),
    [(0, None, "buys 9d, draws 4s"), (0, Card("4s"), "4s"), (1, 1, "(7s 8s JK)"), (2, None, "went out")],
)
def test_an_event_and_its_parts_know_their_columns(index, part, marked):
    (log,) = read_text(
        HEADER + "round 1\n  ann buys 9d, draws 4s; melds [5h 5c 5d] (7s 8s JK) went out. # hm"
    )
    place = log.source.place(log.rounds[0].lines[0], index, part)
    assert (place.line, place.excerpt[place.column - 1 : place.end_column - 1]) == (4, marked)
