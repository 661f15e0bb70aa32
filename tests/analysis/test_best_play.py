"""The planner against every sequence of moves that the referee allows."""

from dataclasses import replace

from notation import events as e
from notation.log import Round
from replay.analysis.best_play import Planner
from replay.referee.live import LiveGame
from replay.rules.points import cost
from tests.analysis.random_play import careless_round


def endings(live, player, known):
    """Whether the player is out, and what their cards cost, for each way to end the turn."""
    table = live.table()
    hand = table.hands[player].cards
    key = tuple(sorted(hand)), tuple(meld.readings for meld in table.melds), table.has_drawn
    if key in known:
        return
    known.add(key)
    keeps_last = table.rules.going_out == "keep-last" and len(hand) == 1
    if table.turn != player or keeps_last:
        yield table.out == player, cost(hand, table.rules)
    for line in live.legal_moves(player) if table.turn == player else ():
        if isinstance(line.events[0], e.LayOff | e.Swap | e.Discard):
            (round_,) = live.log.rounds
            log = replace(live.log, rounds=[Round(round_.heading, [*round_.lines, line])])
            yield from endings(LiveGame(replace(live.game, log=log)), player, known)


def test_no_legal_turn_of_a_player_who_is_down_is_better():
    compared = []

    def compare(live, player):
        table = live.table(player)
        if table.hands[player].down and len(table.hands[player].cards) <= 3:
            play, ends = (
                Planner(table, player).best(table.hands[player].cards),
                set(endings(live, player, set())),
            )
            assert play.is_out == any(is_out for is_out, _ in ends), live.log.rounds[0].lines[-1]
            assert play.penalty == min(penalty for _, penalty in ends)
            compared.append(play)

    for seed in range(20):
        careless_round(seed, compare)
    assert any(play.swaps for play in compared) and any(len(play.lay_offs) > 1 for play in compared)
