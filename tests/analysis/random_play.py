"""Rounds played carelessly under random house rules, so that there is much to advise on."""

import random

from notation import events as e
from replay.analysis.solver.best import planner_for
from replay.referee.live.game import LiveGame
from replay.rules.table_moves import discards

PLAYERS = ("Ann", "Ben", "Cat")
CROWNS = {
    "lay-off": ["never", "last-turn"],
    "wild-limit": ["none", "half"],
    "wild-ranks": ["none", "K"],
    "wilds-touch": ["yes", "no"],
    "going-out": ["discard", "either"],
    "discard-wild": ["yes", "no"],
}
CONTRACT = {
    "contracts": ["S3", "R3", "S3 R3", "R4", "S3 S3"],
    "deal": ["6", "7"],
    "jokers": ["4", "10"],
    "wild-ranks": ["none", "2"],
    "wild-limit": ["none", "half"],
    "meld-size": ["exact", "at-least"],
    "lay-down": ["contract", "contract", "one-meld"],
    "lay-off": ["next-turn", "same-turn"],
    "wild-swap": ["never", "runs", "any"],
    "swap-when": ["always", "down", "not-down"],
    "going-out": ["no-discard", "discard", "either", "keep-last"],
    "take-when-down": ["yes", "no"],
    "same-rank-sets": ["yes", "no"],
    "ace": ["either", "wrap"],
    "wilds-touch": ["yes", "no"],
    "wilds-in": ["any", "any", "runs"],
    "spare-card": ["may-stay", "may-stay", "must-go"],
    "more-melds": ["no", "no", "yes"],
    "swapped-wild": ["keep", "at-once"],
    "discard-wild": ["yes", "no"],
}


def careless_round(seed, watch=None):
    """`watch` is called with the game and the player after each draw."""
    rng = random.Random(seed)
    game, options = rng.choice([("five-crowns", CROWNS), ("shanghai", CONTRACT), ("shanghai", CONTRACT)])
    house = tuple((name, rng.choice(values)) for name, values in options.items())
    live = LiveGame.start(game, PLAYERS, house, rng.randint(1, 4) if options is CROWNS else 1)
    stock = [card for card, copies in live.rules.pack.items() for _ in range(copies)]
    rng.shuffle(stock)

    def play(player, *events):
        line = live.line(player, *events)
        faults = live.faults(line)
        assert not faults, (seed, line.text, faults[0].message)
        live.play(line)

    play(None, e.Dealer(name="Cat"))
    for player in PLAYERS:
        play(player, e.Deal(cards=tuple(stock.pop() for _ in range(live.table().rules.deal))))
    play(None, e.Upcard(card=stock.pop()))
    while stock and not (table := live.table()).over:
        player = table.turn
        if table.has_drawn:  # the last card was kept
            player = PLAYERS[(PLAYERS.index(player) + 1) % len(PLAYERS)]
        take = e.Take(cards=table.pile[-1:] or (None,))
        takes = rng.random() < 0.3 and not live.faults(live.line(player, take))
        play(player, take if takes else e.Draw(cards=(stock.pop(),)))
        if watch:
            watch(live, player)
        table = live.table(player)
        hand = table.hands[player].cards
        best = planner_for(table, player).best(hand)
        may_meld = table.rules.contract or table.out or best.is_out
        if rng.random() < 0.4 or not may_meld:
            play(
                player,
                e.Discard(
                    cards=(
                        rng.choice(
                            discards(hand, table.rules)
                            if not table.rules.game.discard_wild
                            else best.left or hand
                        ),
                    )
                ),
            )
        else:
            play(player, *best.events)
            assert not best.is_out or not live.table().hands[player].cards
    return live
