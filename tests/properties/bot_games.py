"""Short bot games under random presets and house rules. A seed always gives the same game.

UPCARD_SEEDS=5000 runs each property on that many games.
"""

import os
from functools import lru_cache
from random import Random

from replay.engine.simulation import Simulation
from replay.rules.errors import RuleError
from replay.rules.options import OPTIONS
from replay.rules.presets import make_rules, preset_names

CONTRACTS = [
    "S3",
    "R4",
    "S3 S3",
    "S3 R4",
    "R4 R4",
    "R3 R3",
    "S4 R3",
    "S3 S4",
    "S3 S3 S3",
    "S3 R7",
    "R4 R5",
    "R4 R4 R4",
]
VALUES = {
    "player-range": ["2-9"],
    "decks": ["1", "2", "3"],
    "jokers": ["0", "1", "4", "10"],
    "wild-ranks": ["K", "3", "7 Q"],
    "wild-limit": ["none", "half", "minority", "1", "2"],
    "points": ["JK=25", "3-9=5, 10-K=10", "wild=face", "wild=0, 5=0", "3-K=1, JK=1, wild=1"],
    "buys": ["0", "1", "2 4", "unlimited"],
    "buy-penalty": ["0", "1", "2", "3"],
    "going-out": ["no-discard", "discard", "either", "keep-last", "all-at-once", "discard keep-last"],
    "out-bonus": ["5", "0 10 25"],
    "blind-bonus": ["25"],
    "run-ranks": ["3-A", "A-K", "4-Q"],
    "meld-size": ["exact", "at-least", "exact at-least"],
    "buys-a-game": ["1", "4"],
    "cut-bonus": ["50"],
    "run-gap": ["0", "1", "3"],
}


def seeds(usual):
    return range(int(os.environ.get("UPCARD_SEEDS", usual)))


def _house(game, rng):
    rules = make_rules(game, 4)
    rounds = range(rng.randint(1, 3))
    if rules.goes_down:
        house = {"contracts": ", ".join(rng.choice(CONTRACTS) for _ in rounds)}
        house |= {"deal": " ".join(str(rng.randint(6, 13)) for _ in rounds)} if rng.random() < 0.3 else {}
    else:
        house = {"deal": " ".join(str(rng.randint(3, 13)) for _ in rounds)}
    share = rng.choice([0, 0.15, 0.4])
    for name, option in OPTIONS.items():
        values = option.values(rules)
        if values and name not in ("contracts", "deal") and rng.random() < share:
            is_own = name == "going-out" and rules.holds_melds
            house[name] = rng.choice(values.choices if is_own else VALUES.get(name) or values.choices)
    return tuple(house.items())


def simulation(seed):
    rng = Random(seed)
    while True:
        game = rng.choice(preset_names())
        house, players = _house(game, rng), rng.choice([2, 3, 3, 4, 4, 5, 6, 8])
        try:
            rules = make_rules(game, players, house)
        except RuleError:
            continue
        # Without contracts there is no stalemate, so the stock must be able to complete a hand.
        has_stock = rules.pack_size - players * max(rules.deal) > (1 if rules.stalemates else 12)
        if has_stock and rules.player_range[0] <= players:
            return Simulation(game, seed, players, house, rng.choice([("careful", "casual"), ("casual",)]))


@lru_cache(maxsize=256)
def bot_game(seed):
    return simulation(seed).log(1)
