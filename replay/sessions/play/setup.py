"""Setting up a game against the bots: a new game, or the one in a file."""

from dataclasses import dataclass
from datetime import date
from itertools import cycle
from random import Random, randrange

from notation import events as e
from notation.diagnostics import UpcardError
from notation.log import Line
from notation.safe import printable
from notation.text.names import check_names, fold
from notation.words import listed, quoted
from replay.engine.bots import BOTS
from replay.engine.dealer import GameDealer
from replay.engine.simulation import Simulation, made_up_names
from replay.rules.presets import USUAL_GAME, House, preset_named
from replay.sessions.draft import Draft

_USUAL_NAME, _USUAL_BOTS = "Player", ("casual", "careful")
_ENOUGH_NAMES = 100


@dataclass(frozen=True, slots=True)
class PlayOptions:
    """What the person asks for. `None` leaves the choice open."""

    game: str | None = None
    name: str | None = None
    players: int | None = None
    round: int | None = None
    seed: int | None = None
    bots: tuple[str, ...] | None = None
    house: House = ()


@dataclass(frozen=True, slots=True)
class BotGame:
    dealer: GameDealer
    name: str
    bots: dict[str, str]
    """The kind of bot in each other seat."""
    bot_chance: Random
    """The bots' own chance, so that they do not disturb the shuffles."""
    above: tuple[str, ...] = ()
    """The file's earlier games."""
    remarks: tuple[str, ...] = ()


def set_up(draft: Draft, options: PlayOptions) -> BotGame:
    """The game in the draft, or a new one if that is empty. Raises `UpcardError`."""
    return _resumed(draft, options) if any(line.strip() for line in draft.lines) else _new(options)


def _new(options: PlayOptions) -> BotGame:
    name = " ".join((_USUAL_NAME if options.name is None else options.name).split())
    check_names([name])
    if printable(name) != name:
        raise UpcardError("the name has a character that cannot be shown")
    seed = randrange(1_000_000_000) if options.seed is None else options.seed
    table = Simulation(
        options.game or USUAL_GAME, seed, options.players, options.house, options.bots or _USUAL_BOTS
    )
    bots = dict(zip(_bot_names(table.seats - 1, name, Random(seed)), cycle(table.bots)))
    first = 1 if options.round is None else options.round
    dealer = GameDealer.start(table.game, [name, *bots], Random(f"{seed} cards"), options.house, first)
    tags = {"date": date.today().isoformat(), "seed": str(seed), "you": name}
    _tag(dealer, tags | {"bots": ", ".join(f"{bot} {kind}" for bot, kind in bots.items())})
    return BotGame(dealer, name, bots, Random(f"{seed} bots"))


def _bot_names(seats: int, taken: str, rng: Random) -> list[str]:
    """Names that are easy to type come first."""
    names = [name for name in made_up_names(_ENOUGH_NAMES, rng) if fold(name) != fold(taken)]
    return sorted(names, key=lambda name: not (name.isascii() and name.isalpha()))[:seats]


def _tag(dealer: GameDealer, tags: dict[str, str]) -> None:
    dealer.live.log.header += [Line(0, None, (e.Tag(key=key, value=value),)) for key, value in tags.items()]


def _resumed(draft: Draft, options: PlayOptions) -> BotGame:
    log, name = draft.log, _seat(draft, options)
    # The same file gives the same cards, so stopping and going on again is no way to a better draw.
    seed = f"{log.tags.get('seed', options.seed)} {sum(len(line.events) for line in log.lines())}"
    try:
        dealer = GameDealer.resume(draft.read(), Random(f"{seed} cards"))
    except UpcardError as error:
        raise UpcardError(f"{draft.name}: {error}") from None
    if name not in dealer.live.table().hands:
        raise UpcardError(f"{draft.name}: {name} takes no part in the last round")
    if "you" not in log.tags:
        _tag(dealer, {"you": name})
    known = {
        bot: kind
        for bot, _, kind in (entry.strip().rpartition(" ") for entry in log.tags.get("bots", "").split(","))
    }
    others = zip([other for other in log.players if other != name], cycle(_USUAL_BOTS))
    bots = {bot: known[bot] if known.get(bot) in BOTS else usual for bot, usual in others}
    has_options = options.house or options.bots or options.players is not None or options.round is not None
    remarks = ("The players, the round and the rules are those of the file.",) if has_options else ()
    above = draft.lines[: min(line.number for line in log.header if line.number) - 1]
    return BotGame(dealer, name, bots, Random(f"{seed} bots"), above, remarks)


def _seat(draft: Draft, options: PlayOptions) -> str:
    """Whose seat the person takes in a game that is to go on."""
    if draft.game.rules is None or not draft.log.rounds:
        raise UpcardError(
            f"{draft.name} holds no game to go on with, so it is left as it is; name a new file"
        )
    if options.game and preset_named(options.game) != draft.rules.name:
        raise UpcardError(
            f"{draft.name} holds a game of {draft.rules.title}; name a new file for another game"
        )
    wanted = options.name or draft.log.tags.get("you")
    if name := draft.names.find(wanted or ""):
        return name
    cause = (
        f"{quoted(wanted)} is not a player in {draft.name}" if wanted else f"{draft.name} has no seat for you"
    )
    raise UpcardError(f"{cause}; take one with --name: {listed(draft.log.players, 'or')}")
