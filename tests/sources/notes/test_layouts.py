"""One game, noted in many ways: each must give the same scores, and no fault."""

import pytest

from notation.text.reader import read_text
from notation.text.writer import write_log
from replay.referee.match.audit import judge
from replay.rules.games import with_rules
from tests.notes import by_player, by_round, report, reports
from tests.sheets import NAMES, RUNNING, SCORES, TOTALS, as_text, errors, games, table, turned
from tests.sources.sheets.test_layouts import assert_is_the_game

PLAIN = by_round("{wild}: {entries}")
TOTAL = "Totals: Ann 107, Ben 72, Cat 92\n"
AS_ME = ["me", "Ben", "Cat"]


def out(word):
    return lambda name, score: f"{name} {score or word}"


def halves(name, score):
    return f"{name} {score - 3}+3" if score > 5 else f"{name} {score}"


def bare(line, between, entry="{score}"):
    return by_round(line, entry, between)


def aligned(rows, width=7):
    return "".join("".join(f"{cell!s:{width}}" for cell in row).rstrip() + "\n" for row in rows)


def markdown(header, *rows):
    return as_text([["", *row, ""] for row in (header, [":--"] * len(header), *rows)], " | ")


NOTES = {
    "wilds": PLAIN,
    "with totals and the winner": PLAIN + TOTAL + "Ben wins!",
    "totals first": "Final: Ann 107, Ben 72, Cat 92\n" + PLAIN,
    "ranks": by_round("{rank}) {entries}"),
    "round n": by_round("Round {n} - {entries}", "{name}: {score}"),
    "Rn": by_round("R{n} {entries}", "{name}={score}", " "),
    "a numbered list": by_round("{n}. {entries}", "{name} - {score}", " / "),
    "hyphens": by_round("#{n} {entries}", "{name} -{score}", " "),
    "round and wild": by_round("Round {n} ({wild} wild): {entries}"),
    "label last": by_round("{entries} (round {n})"),
    "no labels": by_round("{entries}"),
    "no labels, but totals": by_round("{entries}") + "Ann 107, Ben 72, Cat 92",
    "all in one line": by_round("R{n}: {entries};").replace("\n", " "),
    "out": by_round("{wild}: {entries}", out("went out")),
    "a tick": by_round("{wild}: {entries}", out("✓")),
    "a cross": by_round("{wild}: {entries}", out("x")),
    "a dash": by_round("{wild}: {entries}", out("-")),
    "zero and out": by_round("{wild}: {entries}", out("0 (out)")),
    "who went out is left out": by_round("{wild}: {entries}", lambda name, n: n and f"{name} {n}"),
    "verbs": by_round("In round {n} {entries}.", "{name} got {score} points", " and "),
    "the score first": by_round("{wild}: {entries}", "{score} for {name}"),
    "cards added up": by_round("{wild}: {entries}", halves),
    "totals in brackets": by_round("{wild}: {entries}", "{name} {score} ({total})"),
    "scores in brackets": by_round("{wild}: {entries}", "{name} {total} (+{score})"),
    "scores in brackets, unsigned": by_round("{wild}: {entries}", "{name} {total} ({score})"),
    "an arrow to the total": by_round("{wild}: {entries}", "{name} +{score} → {total}"),
    "a slash to the total": by_round("{wild}: {entries}", "{name} {score}/{total}"),
    "added to the total": by_round("{wild}: {entries}", "{name} {before}+{score}={total}"),
    "running totals": by_round("{wild}: {entries}", "{name} {total}"),
    "after each round": by_round("After round {n}: {entries}", "{name} {total}"),
    "lists": by_round("## Round {n}\n\n{entries}\n", "- **{name}**: {score}", "\n")
    + "## Totals\n- Ben 72\n- Cat 92",
    "lists without headings": by_round("{entries}\n", between="\n"),
    "a table for each round": by_round(
        "### {wild}\n| Player | Score |\n|--|--|\n{entries}", "| {name} | {score} |", "\n"
    ),
    "a ranking": PLAIN + "\n1. Ben 72\n2. Cat 92\n3. Ann 107",
    "medals": PLAIN + "🥇 Ben 72\n🥈 Cat 92\n🥉 Ann 107",
    "initials with a key": "A = Ann, B = Ben, C = Cat\n"
    + by_round("{wild} {entries}", "{name[0]}{score}", " "),
    "initials after the names": "Players: Ann, Ben and Cat\n"
    + by_round("{wild} {entries}", "{name[0]} {score}", " "),
    "initials from halfway": PLAIN[:90]
    + PLAIN[90:].replace("Ann", "a").replace("Ben", "b").replace("Cat", "c"),
    "a mistyped name": PLAIN.replace("Ben 15", "Benn 15"),
    "names once, then slashes": "Ann / Ben / Cat\n" + bare("{wild}  {entries}", " / "),
    "names once, then dashes": "Ann vs Ben vs Cat\n" + bare("{n}: {entries}", "-"),
    "names once, then spaces": "Ann Ben Cat\n" + bare("{entries}", " ") + "107 72 92",
    "names once, then pairs": "order: Ann, Ben, Cat\n" + bare("{wild}: {entries}", ", ", "{score}/{total}"),
    "names in the first round": PLAIN.split("\n")[0]
    + "\n"
    + bare("{wild}: {entries}", " ").split("\n", 1)[1],
    "a line a player": by_player("{name}: {scores}"),
    "a line a player, with its total": by_player("{name}: {scores} = {total}"),
    "a line a player, total in brackets": by_player("{name} - {scores} ({total})", " "),
    "a line a player, total in words": by_player("{name} {scores} - total {total}", "/"),
    "a line a player, total below": by_player("{name}: {scores}\ntotal {total}\n"),
    "a line a player, unmarked total": by_player("{name}: {scores}, {total}"),
    "a line a player, in two halves": by_player("{name}: {scores}", rows=SCORES[:6])
    + "after tea\n"
    + by_player("{name}: {scores}", rows=SCORES[6:]),
    "a sum a player": by_player("{name} {scores} = {total}", "+"),
    "scores under each name": by_player("{name}\n{scores}\nTotal: {total}\n"),
    "a list under each name": by_player("## {name} ({total})\n{scores}\n"),
    "a column under each name": by_player("{name}:\n{scores}\n= {total}\n", "\n"),
    "a numbered list under each name": "".join(
        f"### {name}\n" + "".join(f"{n}. {row[at]}\n" for n, row in enumerate(SCORES, 1))
        for at, name in enumerate(NAMES)
    ),
    "typed columns": aligned(table(corner="")),
    "typed columns with gaps": aligned(table(cells=[[n or "" for n in row] for row in SCORES])) + TOTAL,
    "typed columns, turned": aligned(turned(table(cells=RUNNING))),
    "markdown": "# Sunday\n"
    + markdown(*table(), ["**Total**", "**107**", "**72**", "**92**"])
    + "\nWinner: **Ben**",
    "markdown, turned": markdown(*turned(table(corner="Player"))),
    "markdown and standings": markdown(*table())
    + "\n"
    + markdown(["Player", "Total"], ["Ben", 72], ["Cat", 92]),
    "under a log's header": "game: five-crowns\nplayers: Ann, Ben, Cat\n" + PLAIN,
    "lists under a log's header": "game: five-crowns\nplayers: Ann, Ben, Cat\n"
    + by_round("round {n}\n{entries}", between="\n"),
    "whatsapp": by_round(
        "[14/03/2026, 19:{n:02}:10] Ann: {wild} {entries}\n[14/03/2026, 19:{n:02}:30] Mum: 😂", names=AS_ME
    ),
    "whatsapp on android": by_round("3/14/26, 7:{n:02}\u202fPM - Ann ❤️: {wild} {entries}", names=AS_ME),
    "discord": by_round("Ann — Today at 8:{n:02} PM\n{wild} {entries}\n:tada: 2", names=AS_ME),
    "telegram": by_round("Ann, [14.03.2026 19:{n:02}]\n{wild} {entries}\n", names=AS_ME),
    "senders without times": by_round("Ann: {wild} {entries}\nBen: ugh", names=AS_ME),
    "senders on their own lines": by_round("Ann\n{wild} {entries}\n\nBen\nnot again\n", names=AS_ME),
    "each sends their own": by_round("[19:{n:02}] Ann: {wild}\n{entries}", "[19:30] {name}: {score}", "\n"),
    "an email": "From: Ann Lee <ann@example.com>\nSubject: cards\n\n"
    + by_round("{wild}: {entries}", names=AS_ME)
    + "\nAnn\n555 123 4567",
    "an email that quotes itself": PLAIN
    + "\nOn 3 May 2026, at 19:32, Ann wrote:\n"
    + by_round("> {wild}: {entries}", rows=SCORES[:4]),
    "a correction": PLAIN.replace("Ben 4, Cat 0\n", "Ben 14, Cat 0\nsorry, Ben had 4 not 14\n"),
    "a round sent again": PLAIN.replace("5s: ", "5s: Ann 10, Ben 14, Cat 0\ncorrection 5s: "),
    "chatter with numbers": "Last week Ann had 200\n"
    + PLAIN
    + "Ben won by 20. Back at 7 on the 19th, bring $5 and 2 chairs",
    "chatter about a score": PLAIN + "Poor Ann got 36 with the jacks",
}


@pytest.mark.parametrize("layout", NOTES)
def test_a_note_gives_its_game(layout):
    found = report(NOTES[layout])
    assert_is_the_game(found)
    assert sorted(found.players) == NAMES


@pytest.mark.parametrize("layout", NOTES)
def test_a_note_can_be_written_as_a_log(layout):
    (game,) = games(NOTES[layout], name="note.txt")
    (log,) = read_text(write_log(game.log))
    assert_is_the_game(judge(with_rules(log)))


@pytest.mark.parametrize("layout", [name for name, text in NOTES.items() if "92" in text])
def test_a_slip_in_the_last_total_is_found(layout):
    start, _, end = NOTES[layout].rpartition("92")
    ((code, _, number, player),) = errors(report(f"{start}93{end}"))
    assert (code in ("wrong-total", "impossible-score"), number, player) == (True, 11, "Cat")


@pytest.mark.parametrize(
    "layout", ["wilds", "no labels", "lists", "a line a player", "names once, then spaces", "markdown"]
)
@pytest.mark.parametrize("between", ["\nGame 2\n", "\nFive Crowns again, 12 July\n"])
def test_two_games_in_one_note(layout, between):
    second = NOTES[layout].replace("17", "18").replace("72", "73")
    found = reports(NOTES[layout] + between + second)
    assert [(each.totals, errors(each)) for each in found] == [(TOTALS, []), (TOTALS | {"Ben": 73}, [])]


@pytest.mark.parametrize(
    "names",
    [
        ["Jan", "May", "June"],
        ["J", "Q", "K"],
        ["Arun", "Drew", "Nada"],
        ["R", "H", "B"],
        ["Mary Ann", "Ann", "Mr. Li"],
        ["小明", "Zoë", "O'Neil"],
    ],
)
@pytest.mark.parametrize("line", ["R{n} {entries}", "{rank}: {entries}", "{wild}\n{entries}"])
def test_names_that_look_like_something_else(names, line):
    between = "\n" if "\n" in line else ", "
    assert report(by_round(line, names=names, between=between)).totals == dict(
        zip(names, TOTALS.values(), strict=True)
    )
