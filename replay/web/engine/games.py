"""The games on offer. The first screen asks for them, so this imports little."""

from replay.rules.presets import MAIN_GAMES, USUAL_TABLE, make_rules
from replay.sessions.commands import Wire
from replay.sessions.record.words import menu_of_games


class GameOnOffer(Wire):
    name: str
    title: str
    rounds: int
    players: tuple[int, int]
    is_main: bool


def games() -> list[GameOnOffer]:
    return [
        GameOnOffer(
            name=game.name,
            title=game.title,
            rounds=game.rounds,
            players=game.player_range,
            is_main=game.name in MAIN_GAMES,
        )
        for game in (make_rules(name, USUAL_TABLE) for name in menu_of_games())
    ]
