"""How a game with contracts is taught."""

from random import Random

from notation import events as e
from notation import message as m
from notation.cards import ACE, Cards
from notation.words import counted
from replay.families.contract.solver.gap import gap, missing
from replay.families.contract.solver.lay import lay_contract
from replay.referee.live.snapshot import Snapshot
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Need
from replay.teaching.family import Nearness, Teacher
from replay.teaching.lessons.quiz import Marking
from replay.teaching.narration.phrases import offered


class ContractTeacher:
    aim = "Each player collects the round's melds, lays them down, and gets rid of the other cards."
    rounds = "each with a contract of melds to lay down"
    goal = "lay the contract"

    def melds_to_collect(self, cards: int, rules: RoundRules, random: Random) -> list[Need]:
        return list(rules.contract)

    def reaches_goal(self, hand: Cards, rules: RoundRules) -> Marking:
        if way := lay_contract(hand, rules):
            return Marking(True, m.sentence(offered([e.Meld(melds=way.melds)])))
        short, wilds = gap(hand, rules), [card for card in hand if card in rules.wilds]
        nearest = m.joined(
            [m.melds(_ace_last(part) for part in short.parts if part), m.listed(wilds)], " with "
        )
        lack = f", which is {counted(short.missing, 'card')} short"
        return Marking(False, m.sentence("the nearest you get is ", nearest, lack))

    def nearness(self, table: Snapshot, player: str) -> Nearness:
        to_lay = table.may[player].to_lay
        return Nearness(missing=missing(table.hands[player].cards, table.rules, to_lay) if to_lay else 0)


def _ace_last(part: Cards) -> Cards:
    """A high ace goes after the king."""
    return (*part[1:], part[0]) if part[0].rank == ACE and len(part) > 1 and part[1].rank > 4 else part


TEACHER: Teacher = ContractTeacher()
