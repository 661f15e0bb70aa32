"""How a game is taught in which the whole hand is melded at once."""

from random import Random

from notation import events as e
from notation import message as m
from notation.cards import Cards
from notation.message import Message
from replay.analysis.solver.best import best_melds, best_turn
from replay.referee.live.snapshot import Snapshot
from replay.rules.melds import SHORTEST
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Need
from replay.teaching.family import Nearness, Teacher
from replay.teaching.lessons.quiz import Marking
from replay.teaching.narration.phrases import offered


class CrownsTeacher:
    aim = "Each player draws and discards until all their cards make melds."
    rounds = "each with its own wild rank"
    goal = "go out"

    def melds_to_collect(self, cards: int, rules: RoundRules, random: Random) -> list[Need]:
        sizes = [SHORTEST] * random.randint(max(cards // 5, 1), max(cards // SHORTEST, 1))
        for _ in range(cards - sum(sizes)):
            sizes[random.randrange(len(sizes))] += 1
        return [Need(random.choice(("set", "run")), size) for size in sizes]

    def reaches_goal(self, hand: Cards, rules: RoundRules) -> Marking:
        way = best_turn(hand, rules)
        if not way.melds:
            return Marking(False, Message("These cards make no meld at all."))
        move = offered([e.Meld(melds=way.melds), *([e.Discard(cards=(way.discard,))] if way.discard else [])])
        if not way.left:
            return Marking(True, m.sentence(move))
        return Marking(
            False, m.sentence("at best you could ", move, ", but that leaves ", m.listed(way.left))
        )

    def nearness(self, table: Snapshot, player: str) -> Nearness:
        return Nearness(melds=best_melds(table.hands[player].cards, table.rules).melds)


TEACHER: Teacher = CrownsTeacher()
