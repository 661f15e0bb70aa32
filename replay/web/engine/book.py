"""The games of a device: their records, and the ways in which they come and go."""

import csv
import io
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from binascii import Error as NotBase64
from itertools import chain

from pydantic import BaseModel, ValidationError

from notation import message as m
from notation.diagnostics import UpcardError
from notation.message import Message
from notation.safe import spreadsheet_text
from notation.text.chunks import chunks
from notation.text.decoding import decode
from notation.text.parser import TextSource
from replay.analysis.record_book.book import Career, record_book
from replay.rules.games import Game
from replay.rules.presets import House
from replay.sessions.commands import Wire
from replay.sessions.draft import Draft
from replay.sessions.pad import keeper
from replay.sessions.pad.keeper import Kept
from replay.sources.paths import read_bytes
from replay.views import record_book_words as words
from replay.views.signs import with_signs
from replay.web.engine.records import SomeRecord, as_a_log

_LONGEST_SHARED = 500_000


class BookPlayer(Wire):
    name: str
    games: int
    wins: int
    average: int | None
    best: int | None


class BookRecord(Wire):
    heading: str
    number: int
    unit: str
    holders: tuple[tuple[str, str], ...]
    """Each with the occasion."""


class BookOfAKind(Wire):
    title: str
    leaders: str
    span: str
    players: tuple[BookPlayer, ...]
    records: tuple[BookRecord, ...]


class ShownBook(Wire):
    kinds: tuple[BookOfAKind, ...]
    doubts: tuple[str, ...]


class ImportedGame(Wire):
    kept: Kept
    is_against_bots: bool


class FoundLogs(Wire):
    logs: tuple[str, ...]
    refused: tuple[Message, ...]


class Shared(Wire):
    text: str
    """The result, to be read in a chat."""
    fragment: str
    """The whole game, for a link."""
    csv: str


class BackedUpProgress(BaseModel):
    """What a backup holds besides its games. A later release may write more."""

    houses: dict[str, House] = {}
    bookmarks: dict[str, str] = {}
    lessons_done: list[str] = []
    players: list[str] = []
    own_name: str = ""


def progress_in(line: str) -> BackedUpProgress:
    """Raises `UpcardError`."""
    try:
        return BackedUpProgress.model_validate_json(line)
    except ValidationError:
        raise UpcardError(
            "the backup's first line is damaged, so lessons and house rules were not restored"
        ) from None


def _player(name: str, career: Career) -> BookPlayer:
    average = None if career.average_total is None else round(career.average_total)
    return BookPlayer(
        name=name, games=career.games, wins=career.wins, average=average, best=career.best_total
    )


def book(logs: list[str]) -> ShownBook:
    found = record_book(Draft.of("an undated game", log).game for log in logs)
    kinds = (
        BookOfAKind(
            title=kind.title,
            leaders=words.leaders(kind.players),
            span=words.span(kind.games),
            players=tuple(_player(*each) for each in kind.players.items()),
            records=tuple(
                BookRecord(
                    heading=heading, number=number, unit=unit, holders=tuple(each[:2] for each in holders)
                )
                for heading, number, unit, holders in words.records(kind)
            ),
        )
        for kind in found.books
    )
    doubts = (f"{pair.question} If so, rename one of them in their games." for pair in found.lookalikes)
    return ShownBook(kinds=tuple(kinds), doubts=tuple(doubts))


def _why_not(game: Game) -> Message:
    first = next((each for each in game.log.problems if each.severity == "error"), None)
    if first is None:
        return Message("A game cannot be written as a log.")
    return m.sentence(f"{first.where or f'line {first.line}'}: {first.message}")


def logs_in(record: SomeRecord) -> FoundLogs:
    """A log stays as it was written, and is not read yet. Any other record becomes one."""
    data = record.content()
    games = read_bytes(data, record.name)
    first = next(games)
    if isinstance(first.log.source, TextSource) and first.log.game:
        texts = ("\n".join(each.lines).strip() + "\n" for each in chunks(decode(io.BytesIO(data))))
        return FoundLogs(logs=tuple(texts), refused=())
    found = [(as_a_log(game), _why_not(game)) for game in chain([first], games)]
    return FoundLogs(
        logs=tuple(log for log, _ in found if log), refused=tuple(why for log, why in found if not log)
    )


def bring_in(log: str) -> ImportedGame:
    """One game a call, so that no backup is too long to be restored. Raises `UpcardError`."""
    kept = keeper.reopen(log)
    return ImportedGame(kept=kept, is_against_bots=keeper.is_against_bots(log))


def _as_csv(kept: Kept) -> str:
    pad = kept.pad
    scored = [each for each in pad.rounds if any(cell.score is not None for cell in each.cells)]
    totals = {each.name: each.total for each in pad.standings}
    writer = csv.writer(text := io.StringIO())
    writer.writerow([pad.title, spreadsheet_text(pad.date or "")])
    writer.writerow(["Round", *map(spreadsheet_text, pad.players)])
    for each in scored:
        writer.writerow([each.number, *("n/a" if cell.is_absent else cell.score for cell in each.cells)])
    writer.writerow(["Total", *map(totals.get, pad.players)])
    return "\ufeff" + text.getvalue()  # without the mark, Excel misreads accents


def share(log: str) -> Shared:
    kept = keeper.reopen(log)
    pad = kept.pad
    places = (
        f"{f'{each.place}. ' if each.place else ''}{each.name} {'?' if each.total is None else each.total}"
        for each in pad.standings
    )
    text = "\n".join([", ".join(filter(None, [pad.title, pad.date])), with_signs(pad.result), *places])
    fragment = urlsafe_b64encode(zlib.compress(log.encode(), 9)).decode().rstrip("=")
    return Shared(text=text, fragment=fragment, csv=_as_csv(kept))


def unpack(fragment: str) -> Kept:
    """The game in a link. Raises `UpcardError`."""
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(urlsafe_b64decode(fragment[:_LONGEST_SHARED] + "=="), _LONGEST_SHARED)
        if inflater.unconsumed_tail:
            raise UpcardError("this link holds too much to be a game")
        if not inflater.eof:
            raise UpcardError("this link was cut short; ask for it again, or for the game as a file")
        return keeper.reopen(data.decode())
    except (NotBase64, ValueError, zlib.error):
        raise UpcardError("this link is damaged; ask for it again, or for the game as a file") from None
