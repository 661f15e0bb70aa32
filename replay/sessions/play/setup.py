"""Sitting down against the bots: a new game, or the one in a file."""

from dataclasses import dataclass
from datetime import date
from itertools import count, cycle
from pathlib import Path
from random import Random, randrange

from notation import events as e
from notation.diagnostics import UpcardError
from notation.log import Line
from notation.text.names import check_names, fold
from notation.words import listed, quoted
from replay.analysis.bots import BOTS
from replay.cli.journal import Journal
from replay.engine.dealer import Dealer
from replay.engine.simulation import Simulation, made_up_names
from replay.rules.presets import House, preset_named
from replay.sessions.draft import Draft
from replay.views.safe import printable

_USUAL_GAME, _USUAL_NAME, _USUAL_BOTS = "five-crowns", "Player", ("casual", "careful")
_ENOUGH_NAMES = 100


@dataclass(frozen=True, slots=True)
class Wishes:
    """What the command line asks for. `None` leaves the choice open."""

    game: str | None = None
    file: str | None = None
    name: str | None = None
    players: int | None = None
    round: int | None = None
    seed: int | None = None
    bots: tuple[str, ...] | None = None
    house: House = ()


@dataclass(frozen=True, slots=True)
class Sitting:
    dealer: Dealer
    name: str
    bots: dict[str, str]
    """The kind of bot in each other seat."""
    whims: Random
    """The bots' own chance, so that they do not disturb the shuffles."""
    journal: Journal
    above: tuple[str, ...] = ()
    """The file's earlier games."""
    remarks: tuple[str, ...] = ()

    def save(self) -> None:
        lines = (*self.above, *self.dealer.text().split("\n")[:-1])
        if lines != self.journal.lines:
            self.journal.replace(lines)

    def saved(self) -> Draft:
        """The game as the file has it, with the file's line numbers."""
        return Draft(self.journal.name, self.journal.lines)


def sit_down(wishes: Wishes) -> Sitting:
    """Raises `UpcardError`. Nothing is written yet."""
    journal = Journal(wishes.file or _free_name(preset_named(wishes.game or _USUAL_GAME)))
    has_text = any(line.strip() for line in journal.lines)
    return _resumed(journal, wishes) if has_text else _new(journal, wishes)


def _free_name(game: str) -> str:
    names = (Path(f"{game}-{number}.rummy") for number in count(1))
    return str(next(name for name in names if not (name.exists() or name.is_symlink())))


def _new(journal: Journal, wishes: Wishes) -> Sitting:
    name = " ".join((_USUAL_NAME if wishes.name is None else wishes.name).split())
    check_names([name])
    if printable(name) != name:
        raise UpcardError("the name has a character that cannot be shown")
    seed = randrange(1_000_000_000) if wishes.seed is None else wishes.seed
    table = Simulation(
        wishes.game or _USUAL_GAME, seed, wishes.players, wishes.house, wishes.bots or _USUAL_BOTS
    )
    bots = dict(zip(_bot_names(table.seats - 1, name, Random(seed)), cycle(table.bots)))
    first = 1 if wishes.round is None else wishes.round
    dealer = Dealer.start(table.game, [name, *bots], Random(f"{seed} cards"), wishes.house, first)
    tags = {"date": date.today().isoformat(), "seed": str(seed), "you": name}
    _tag(dealer, tags | {"bots": ", ".join(f"{bot} {kind}" for bot, kind in bots.items())})
    return Sitting(dealer, name, bots, Random(f"{seed} bots"), journal)


def _bot_names(seats: int, taken: str, rng: Random) -> list[str]:
    """Names that are easy to type come first."""
    names = [name for name in made_up_names(_ENOUGH_NAMES, rng) if fold(name) != fold(taken)]
    return sorted(names, key=lambda name: not (name.isascii() and name.isalpha()))[:seats]


def _tag(dealer: Dealer, tags: dict[str, str]) -> None:
    dealer.live.log.header += [Line(0, None, (e.Tag(key=key, value=value),)) for key, value in tags.items()]


def _resumed(journal: Journal, wishes: Wishes) -> Sitting:
    draft = Draft(journal.name, journal.lines)
    log, name = draft.log, _seat(draft, wishes)
    # The same file gives the same cards, so stopping and going on again is no way to a better draw.
    seed = f"{log.tags.get('seed', wishes.seed)} {sum(len(line.events) for line in log.lines())}"
    try:
        dealer = Dealer.resume(draft.game, Random(f"{seed} cards"))
    except UpcardError as error:
        raise UpcardError(f"{journal.name}: {error}") from None
    if name not in dealer.live.table().hands:
        raise UpcardError(f"{journal.name}: {name} takes no part in the last round")
    if "you" not in log.tags:
        _tag(dealer, {"you": name})
    known = dict(entry.strip().rpartition(" ")[::2] for entry in log.tags.get("bots", "").split(","))
    others = zip([other for other in log.players if other != name], cycle(_USUAL_BOTS))
    bots = {bot: known[bot] if known.get(bot) in BOTS else usual for bot, usual in others}
    has_wishes = wishes.house or wishes.bots or wishes.players is not None or wishes.round is not None
    remarks = ("The players, the round and the rules are those of the file.",) * bool(has_wishes)
    above = journal.lines[: min(line.number for line in log.header if line.number) - 1]
    return Sitting(dealer, name, bots, Random(f"{seed} bots"), journal, above, remarks)


def _seat(draft: Draft, wishes: Wishes) -> str:
    """Whose seat the person takes in a game that is to go on."""
    if draft.game.rules is None or not draft.log.rounds:
        raise UpcardError(
            f"{draft.name} holds no game to go on with, so it is left as it is; name a new file"
        )
    if wishes.game and preset_named(wishes.game) != draft.rules.name:
        raise UpcardError(
            f"{draft.name} holds a game of {draft.rules.title}; name a new file for another game"
        )
    wanted = wishes.name or draft.log.tags.get("you")
    if name := draft.names.find(wanted or ""):
        return name
    cause = (
        f"{quoted(wanted)} is not a player in {draft.name}" if wanted else f"{draft.name} has no seat for you"
    )
    raise UpcardError(f"{cause}; take one with --name: {listed(draft.log.players, 'or')}")
