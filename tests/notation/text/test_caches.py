"""The caches change nothing: a line gives what Lark gives for it whole."""

from hypothesis import given, settings
from hypothesis import strategies as st

from notation.diagnostics import UnreadableError
from notation.text.caches import header
from notation.text.names import Names
from notation.text.parser import parse
from notation.text.reader import read_line, read_text

PLAYERS = ["Ann", "Mary", "Mary Drew", "JK", "Ron on Tour", "on", "Round 12", "Mary Ann"]
CARDS = ["5h", "10c", "JK", "As", "as", "?", "K", "5♥️", "a joker", "5 of hearts", "JK=8h", "Tt", "5x", "2"]
CARDS += ["a", "Ks", "three", "10s", "left"]
VERBS = [
    "draws",
    "drew",
    "takes",
    "discards",
    "is dealt",
    "lays off",
    "buys",
    "shows",
    "has",
    "threw",
    "holds",
    "swaps 8h for",
]
OTHERS = [
    "goes out",
    "asks",
    "as a penalty",
    "gets -5",
    "takes it back",
    ":",
    ".",
    "and",
    "# hm",
    "",
    "\ue000",
]

card_lists = st.lists(st.sampled_from(CARDS), max_size=5).flatmap(
    lambda cards: st.sampled_from([" ", " ", ", "]).map(lambda between: between.join(cards))
)
targets = st.sampled_from(
    ["", ""] + [f" on {n}{m}" for n in [*PLAYERS, "ann"] for m in ("", "'s meld 2", "’s meld 1")]
)
phrases = st.one_of(
    st.builds("{} {}{}".format, st.sampled_from(VERBS), card_lists, targets).map(str.strip),
    st.builds(
        lambda verb, melds: f"{verb} [" + "] [".join(melds) + "]",
        st.sampled_from(["melds", "melds", "plays", "lays off", "draws 5h and melds", "shows"]),
        st.lists(card_lists, min_size=1, max_size=3),
    ),
    st.sampled_from(OTHERS),
)
lines = st.builds(
    lambda name, parts, between: f"{name} {between.join(parts)}",
    st.sampled_from(PLAYERS),
    st.lists(phrases, min_size=1, max_size=3),
    st.sampled_from([", ", ", ", " "]),
)
sheet_lines = st.builds(
    lambda word, entries: f"{word} " + ", ".join(f"{name} {points}" for name, points in entries).strip(),
    st.sampled_from(["scores:", "totals:", "dealer", "upcard", "round", "winner:", "reshuffle"]),
    st.lists(
        st.tuples(
            st.sampled_from([*PLAYERS, "ann", ""]),
            st.sampled_from(["0", "12", "007", "1234567890", "-5", "12.", "12,", "5h", ""]),
        ),
        max_size=3,
    ),
)


def whole(text):
    try:
        line = read_line(text, Names(PLAYERS))
    except UnreadableError as error:
        return str(error)
    return line.player, [event.model_dump() for event in line.events], line.comment


def in_a_log(text):
    (log,) = read_text(f"game: shanghai\nplayers: {', '.join(PLAYERS)}\nround 1\n{text}\n")
    if log.problems:
        return log.problems[0].message
    line = list(log.lines())[-1]
    return line.player, [event.model_dump() for event in line.events], line.comment


@settings(max_examples=1500, derandomize=True, deadline=None, database=None)
@given(lines | sheet_lines)
def test_a_line_reads_the_same_through_the_caches(text):
    assert [in_a_log(text) for _ in range(3)] == [whole(text)] * 3  # each reading warms another cache


keys = st.sampled_from(
    ["place", " Date ", "game", "GAME ", "rule buys", "rule", "cut", "players", "and so", ",", ""]
)
values = st.text("ax1 ,;&:.\u00a0’\t", max_size=8) | st.sampled_from(
    [" and then", " five-crowns.", " Ann 5h", " Ann, José, x", " Ann, And, Ben", " Ann, ann", " Ann, Round"]
)
name_lists = st.lists(st.text("aB '-.", max_size=5) | st.sampled_from(["and", "and B", "a and B", "O'Neil"]))
cuts = st.lists(st.tuples(st.sampled_from([*PLAYERS, "ann", ""]), st.sampled_from(CARDS)).map(" ".join))


header_lines = st.one_of(
    st.builds("{}:{}".format, keys, values),
    name_lists.map(", ".join).map("players: {}".format),
    cuts.map(", ".join).map("cut: {}".format),
)


@settings(max_examples=1500, derandomize=True, deadline=None, database=None)
@given(header_lines)
def test_a_header_line_reads_the_same_through_the_caches(text):
    names = Names(PLAYERS)
    assert header(text, names) == () or header(text, names) == parse(text, "header", names).events
