"""The record book as one page to pass round."""

from itertools import accumulate
from pathlib import PurePath

from markupsafe import Markup

from notation.words import listed
from replay.analysis.record_book.book import FORM_GAMES, Book, RecordBook
from replay.analysis.record_book.games import BookEntry
from replay.analysis.record_book.left_out import left_out_notes
from replay.views import record_book_words as words
from replay.views.html.charts import COLOURS, Series, line_chart
from replay.views.html.pages import render

_MOST_GAMES = 200
_MOST_CHARTS = 30


def record_book_page(records: RecordBook) -> str:
    games = [game for book in records.books for game in book.games]
    return render(
        "record_book.html",
        records=records,
        span=words.span(games),
        words=words,
        charts_of=_Charts,
        unreadable=[(PurePath(each.file).name, each.message) for each in records.unreadable],
        left_out=list(left_out_notes(records.left_out)),
        form_games=FORM_GAMES,
        most_games=_MOST_GAMES,
        most_charts=_MOST_CHARTS,
    )


class _Charts:
    """A player has one colour all through a book. Those who play most have the first, which never repeat."""

    def __init__(self, book: Book) -> None:
        self._book = book
        regulars = sorted(book.players, key=lambda name: -book.players[name].games)
        self._colours = {name: index for index, name in enumerate(regulars)}

    def colour(self, name: str) -> int:
        return self._colours[name] % len(COLOURS)

    def wins(self) -> Markup:
        book = self._book
        games = [game for game in book.games if game.winners]
        if len(games) < 2:
            return Markup()
        names = words.rivals(book)
        won = {name: [0, *accumulate(int(name in game.winners) for game in games)] for name in names}
        series = [Series(name, won[name], self._colours[name]) for name in names]
        ends = listed(f"{name} {won[name][-1]}" for name in names)
        return line_chart(series, [str(n) for n in range(len(games) + 1)], f"Wins, game by game: {ends}")

    def form(self) -> Markup:
        book = self._book
        names = [name for name in words.rivals(book) if book.players[name].form]
        dates = sorted({point.date for name in names for point in book.players[name].form})
        if len(dates) < 2:
            return Markup()
        form = {name: {point.date: point.average for point in book.players[name].form} for name in names}
        series = [
            Series(name, [form[name].get(date) for date in dates], self._colours[name]) for name in names
        ]
        one_year = dates[0].year == dates[-1].year
        labels = [f"{date.day} {date:%b}" if one_year else f"{date:%b %Y}" for date in dates]
        ends = listed(f"{name} {book.players[name].form[-1].average:.0f}" for name in names)
        return line_chart(series, labels, f"Average totals over time, ending at {ends}")

    def race(self, game: BookEntry) -> Markup:
        if len(game.rounds) < 2:
            return Markup()
        series = [Series(name, result.running, self._colours[name]) for name, result in game.players.items()]
        return line_chart(
            series, [str(n) for n in game.rounds], f"Totals after each round: {words.outcome(game)}"
        )
