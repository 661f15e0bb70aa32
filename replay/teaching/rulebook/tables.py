"""The rule book for a number of players, which decides the pack."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from notation.diagnostics import UpcardError
from notation.words import counted
from replay.rules.errors import RuleError
from replay.rules.presets import USUAL_TABLE, House, make_rules, preset_named, read_option
from replay.teaching.rulebook.book import Rulebook


def _player_range(game: str, house: House) -> tuple[int, int]:
    own = dict(read_option(game, name, value) for name, value in house)
    least, most = own.get("player_range", make_rules(game, USUAL_TABLE).player_range)
    return least, most


def _playable(game: str, house: House) -> Iterator[Rulebook]:
    least, most = _player_range(game, house)
    for players in range(least, most + 1):
        with suppress(RuleError):
            yield Rulebook(make_rules(game, players, house), players)


def rulebook_for(game: str, house: House = (), players: int | None = None) -> Rulebook:
    """Without a number of players, for the table nearest to four that can play. Raises `UpcardError`."""
    least, most = _player_range(preset_named(game), house)
    if players is None:
        counts = (book.players for book in _playable(game, house))
        players = min(counts, key=lambda count: abs(count - USUAL_TABLE), default=least)
    elif not least <= players <= most:
        title = make_rules(game, USUAL_TABLE).title
        cure = f"; --rule player-range={min(least, players)}-{max(most, players)} allows it"
        message = f"{title} is for {least} to {most} players, not {players}"
        raise UpcardError(message + cure if 1 < players < 100 else message)
    return Rulebook(make_rules(game, players, house), players)


def other_packs(book: Rulebook, house: House) -> str:
    """`With 5 to 8 players: 3 decks and 6 jokers.` Empty where every table has the same pack."""
    sentences = []
    tables = _playable(book.rules.name, house)
    for (decks, jokers), group in groupby(tables, lambda table: (table.rules.decks, table.rules.jokers)):
        first, *rest = (table.players for table in group)
        if (decks, jokers) != (book.rules.decks, book.rules.jokers):
            who = f"{first} to {rest[-1]} players" if rest else counted(first, "player")
            pack = [counted(decks, "deck"), *([counted(jokers, "joker")] if jokers else [])]
            sentences.append(f"{who}: {', '.join(pack)}")
    return f"With {'; '.join(sentences)}." if sentences else ""
