"""The bots. Each plays every game under any house rules, from what one player has seen."""

from random import Random

from replay.engine.bots import Bot, Move
from replay.families.contract.bots import CarefulContract, CasualContract
from replay.families.crowns.bots import CarefulCrowns, CasualCrowns
from replay.referee.live.snapshot import Snapshot


def careful(view: Snapshot, name: str, rng: Random) -> Move:
    return (CarefulContract if view.rules.contract else CarefulCrowns)(view, name, rng).move()


def casual(view: Snapshot, name: str, rng: Random) -> Move:
    return (CasualContract if view.rules.contract else CasualCrowns)(view, name, rng).move()


BOTS: dict[str, Bot] = {"careful": careful, "casual": casual}
