import pytest

from notation.diagnostics import UpcardError
from tests.family import DRAWER, SHANGHAI, book_of, game, scores


@pytest.fixture(scope="module")
def book():
    (only,) = book_of(DRAWER).books
    return only


def test_the_standings_count_games_wins_and_totals(book):
    rows = [
        (name, c.games, c.decided, c.wins, c.average_total, c.best_total, c.rounds_won, c.worst_hand)
        for name, c in book.players.items()
    ]
    assert rows == [
        ("Ann", 5, 4, 3, 20.5, 0, 6, 40),
        ("Ben", 5, 4, 2, 23.0, 10, 3, 45),
        ("Cat", 5, 4, 0, 45.5, 18, 0, 60),
    ]


def test_streaks_follow_the_dates(book):
    assert [(c.longest_streak, c.current_streak) for c in book.players.values()] == [(2, 1), (2, 2), (0, 0)]
    assert book.players["Ann"].latest == (True, True, False, True)


def test_head_to_head_counts_each_pairs_results(book):
    met = {name: tuple(m.model_dump().values()) for name, m in book.players["Ann"].head_to_head.items()}
    assert met == {"Ben": (2, 1, 1), "Cat": (3, 1, 0)}


def test_form_averages_the_dated_games(book):
    form = [(point.date.month, point.total, point.average) for point in book.players["Ann"].form]
    assert form == [(1, 0, 0), (2, 40, 20), (3, 30, 23.3), (4, 12, 20.5)]


def test_each_record_names_its_player_and_game(book):
    assert [(feat.name, feat.player, feat.points, feat.game) for feat in book.records] == [
        ("best-game", "Ann", 0, 0),
        ("biggest-comeback", "Ann", 40, 1),
        ("biggest-win", "Ann", 25, 0),
        ("closest-finish", "Ann", 5, 1),
        ("worst-hand", "Cat", 60, 0),
    ]


def test_a_game_with_faults_is_marked_and_counts_as_recomputed(book):
    assert [len(each.faults) for each in book.games] == [0, 0, 0, 1, 0]
    assert book.games[3].winners == ("Ann", "Ben")


def test_scores_come_from_the_cards():
    text = game(None, "Ann shows K K\n" + scores(6, 0, 9), scores(0, 10, 9))
    (book,) = book_of(text).books
    assert (book.players["Ann"].best_total, book.games[0].winners) == (26, ("Ben",))
    assert book.records[-1].hand.cards == ("K", "K")


def test_an_impossible_score_sets_no_record():
    (book,) = book_of(game(None, scores(0, 5, 9), scores(0, 999, 20))).books
    assert (book.records[-1].player, book.records[-1].points) == ("Cat", 20)


def test_part_of_a_game_is_no_best_total():
    (book,) = book_of(game(None, scores(9, 5, 0), "Cat leaves\nscores: Ann 0, Ben 8")).books
    cat = book.players["Cat"]
    assert (cat.games, cat.wins, cat.best_total, cat.head_to_head) == (1, 0, None, {})
    assert book.games[0].players["Cat"].left


def test_kinds_are_kept_apart_and_only_counts_are_added():
    records = book_of(DRAWER + SHANGHAI)
    assert [book.title for book in records.books] == ["Five Crowns, 2-round games", "Shanghai Rummy"]
    assert [book.players["Ben"].worst_hand for book in records.books] == [45, 200]
    games = {name.casefold(): (tally.games, tally.wins) for name, tally in records.players.items()}
    assert games == {"ann": (6, 3), "ben": (6, 2), "cat": (5, 0), "dev": (1, 0)}


@pytest.mark.parametrize(
    "aliases",
    [["Mum=Mom", "Mother=Mom"], ["mother = MUM", "Mum=Mom"], ["Mother=Mum", "Mum=Mom", "Mom=Mother"]],
)
def test_aliases_join_names(aliases):
    one = game(None, scores(0, 5, 9), scores(0, 5, 9))
    records = book_of("".join(one.replace("Ann", name) for name in ("Mum", "Mom", "Mother")), *aliases)
    assert (list(records.players), records.players["Mom"].wins) == (["Mom", "Ben", "Cat"], 3)


@pytest.mark.parametrize(("alias", "cause"), [("Ann", "not an alias"), ("Ann=Ben", "who both play in")])
def test_a_bad_alias_is_refused(alias, cause):
    with pytest.raises(UpcardError, match=cause):
        book_of(DRAWER, alias)


def test_the_notes_name_unused_aliases_and_doubtful_games():
    undated = game("3/4/2026", scores(0, 10, 20), scores(30, 0, 5))
    records = book_of(DRAWER + undated, "Mum=Mom")
    for note, part in zip(
        records.notes, ["no player is called Mum", "without a date", "same scores"], strict=True
    ):
        assert part in note
    assert "`3/4/2026` is left out" in records.books[0].games[0].notes[0]


@pytest.mark.parametrize(("written", "kept"), [("FIVE CROWNS", None), ("Boxing Day", "Boxing Day")])
def test_the_name_of_the_game_is_no_title(written, kept):
    (only,) = book_of(f"title: {written}\n" + game(None, scores(0, 5, 5))).books
    assert only.games[0].title == kept


def test_a_tied_record_has_every_holder():
    text = game("2026-01-01", scores(0, 20, 9), scores(8, 0, 20)) + game(
        "2026-01-02", scores(9, 0, 7), scores(0, 8, 7)
    )
    records = {feat.name: feat for feat in book_of(text).books[0].records}
    holders = {name: [(each.player, each.game) for each in feat.holders] for name, feat in records.items()}
    assert holders["best-game"] == [("Ann", 0), ("Ben", 1)]
    assert holders["worst-hand"] == [("Ben", 0), ("Cat", 0)]
    assert (records["best-game"].player, records["best-game"].game) == ("Ann", 0)


@pytest.mark.parametrize("play", [(), ("",), ("Ann draws, discards 5h",)])
def test_a_game_without_play_counts_nowhere(play):
    records = book_of(DRAWER + game("2026-06-01", *play, players="Ann, Dev"))
    assert (records.games, records.players, records.books) == (
        5,
        book_of(DRAWER).players,
        book_of(DRAWER).books,
    )
    assert [each.why for each in records.left_out] == ["no-play"]
    assert "1 game without play" in records.notes[0]


def test_final_totals_alone_are_a_whole_game_without_hands():
    text = "game: five-crowns\nplayers: Ann, Ben\ndate: 2026-01-05\nround 11\ntotals: Ann 120, Ben 88\n"
    (book,) = book_of(text).books
    ben = book.players["Ben"]
    assert (ben.wins, ben.average_total, ben.best_total, ben.form[0].total) == (1, 88, 88, 88)
    assert (ben.rounds_won, ben.worst_hand) == (0, None)
    assert [(feat.name, feat.points) for feat in book.records] == [("best-game", 88), ("biggest-win", 32)]


def test_the_last_rounds_scores_alone_are_no_total():
    (book,) = book_of("game: five-crowns\nplayers: Ann, Ben\nround 11\nscores: Ann 0, Ben 8\n").books
    assert [career.best_total for career in book.players.values()] == [None, None]
