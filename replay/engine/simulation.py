"""Whole games between bots."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import cycle
from random import Random

from notation import events as e
from notation.diagnostics import UpcardError
from notation.log import Line
from notation.words import counted, listed, nearest, quoted
from replay.engine.bots import BOTS, Strategy
from replay.engine.dealer import GameDealer
from replay.rules import round_words
from replay.rules.presets import USUAL_TABLE, House, check_players, make_rules

MOST_MOVES = 20_000
"""In one round. Not every game has a stalemate, and house rules can make going out impossible."""

_NAMES = (
    "Ann", "Ben", "Cat", "Dev", "Eve", "Finn", "Gus", "Hana", "Ivy", "Jo", "Kofi", "Lena", "Mo", "Nia",
    "Omar", "Pia", "Raj", "Sam", "Tess", "Uma", "Vic", "Wes", "Yara", "Mary Ann", "Uncle Bob", "Aunt Bea",
    "Grandpa Joe", "Jean-Luc", "O'Neil", "José", "Zoë", "Søren", "Łucja", "Åsa", "Nguyễn", "Оля", "小明",
    "さくら",
)  # fmt: skip


def made_up_names(count: int, rng: Random) -> list[str]:
    names = rng.sample(_NAMES, min(count, len(_NAMES)))
    return names + [f"Player {number}" for number in range(len(names) + 1, count + 1)]


def play_out_round(dealer: GameDealer, seats: Mapping[str, Strategy], rng: Random) -> None:
    for _ in range(MOST_MOVES):
        if not (question := dealer.waiting):
            return
        name = question.player
        dealer.play(seats[name](dealer.view(name), name, rng).action)
    raise UpcardError(
        f"no bot went out in {MOST_MOVES:,} moves of {round_words.of(dealer.live.table().rules)}; "
        "these rules may need more decks, more wilds or fewer players"
    )


@dataclass(frozen=True, slots=True)
class Simulation:
    """A series of games. Each depends only on these fields and its number, so any process can play it."""

    game: str
    seed: int
    players: int | None = None
    """`None` is four, or one for each of more bots, or as near to that as the rules allow."""
    house: House = ()
    bots: tuple[str, ...] = tuple(BOTS)
    """They take the seats in this order, over and over."""

    def __post_init__(self) -> None:
        for name in self.bots:
            if name not in BOTS:
                meant = nearest(name, BOTS)
                help = f"did you mean `{meant}`?" if meant else f"the bots are {listed(BOTS)}"
                raise UpcardError(f"{quoted(name)} is not a bot; {help}")
        rules = make_rules(self.game, self.seats, self.house)
        check_players(rules, self.seats)
        if len(self.bots) > max(self.seats, len(BOTS)):
            raise UpcardError(f"{len(self.bots)} bots are named for {counted(self.seats, 'player')}")

    @property
    def seats(self) -> int:
        if self.players is not None:
            return self.players
        least, most = make_rules(self.game, 1, self.house).player_range
        return max(least, min(max(USUAL_TABLE, len(self.bots)), most))

    def play(self, number: int) -> GameDealer:
        """Plays one game to its end."""
        cards, bot_chance = (Random(f"{self.seed} {number} {use}") for use in ("cards", "bots"))
        bots = dict(zip(made_up_names(self.seats, cards), cycle(self.bots)))
        dealer = GameDealer.start(self.game, list(bots), cards, self.house)
        tags = {
            "simulated": f"game {number} of seed {self.seed}",
            "bots": ", ".join(f"{name} {bot}" for name, bot in bots.items()),
        }
        dealer.live.log.header += [Line(0, None, (e.Tag(key=k, value=v),)) for k, v in tags.items()]
        seats = {name: BOTS[bot] for name, bot in bots.items()}
        play_out_round(dealer, seats, bot_chance)
        while not dealer.finished:
            dealer.deal()
            play_out_round(dealer, seats, bot_chance)
        return dealer

    def log(self, number: int) -> str:
        return self.play(number).text()
