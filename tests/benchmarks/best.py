"""`upcard best` against a plain search over all subsets, and its worst hands against its median."""

import json
import os
import random
import statistics
import subprocess
import sys
import time

from notation.cards import Card
from replay.analysis.solver.hands import HandSolver
from replay.rules.presets import make_rules
from replay.rules.rounds import round_rules
from replay.views.terminal.best import as_json

RULES = make_rules("five-crowns", 4)
KINGS_WILD = round_rules(RULES, 11)
COMMAND = [sys.executable, "-c", "from replay.cli.app import main; main()", "best", "--round", "11"]
HANDS, SEARCHED = 50_000, 200
PACK = [card for card, copies in RULES.pack.items() for _ in range(copies)]


def is_meld(cards):
    """Five Crowns' rule and no other, so that the plain search pays nothing for house rules."""
    naturals = [card for card in cards if card not in KINGS_WILD.wilds]
    ranks = {card.rank for card in naturals}
    if len(ranks) <= 1:
        return True
    if len(ranks) < len(naturals) or len({card.suit for card in naturals}) > 1:
        return False
    return max(ranks) - min(ranks) < len(cards) <= 11


def exhaustive(hand):
    """Tests every subset for a meld, then finds every subset's least penalty from those of smaller ones."""
    subsets = range(1, 1 << len(hand))
    melds = {1 << place: [] for place in range(len(hand))}
    for subset in subsets:
        cards = [card for place, card in enumerate(hand) if subset >> place & 1]
        if len(cards) >= 3 and is_meld(cards):
            melds[subset & -subset].append(subset)
    least = [0]
    for subset in subsets:
        first = subset & -subset
        penalty = KINGS_WILD.cost[hand[first.bit_length() - 1]] + least[subset ^ first]
        for meld in melds[first]:
            if meld & subset == meld and least[subset ^ meld] < penalty:
                penalty = least[subset ^ meld]
        least.append(penalty)
    return least[-1]


def _command_time(hands):
    """The processor time of the whole command, start-up included, and the penalties that it prints."""
    text = "".join(" ".join(hand) + "\n" for hand in hands)
    before, clock = os.times(), time.perf_counter()
    done = subprocess.run(
        [*COMMAND, "--format", "json"], input=text, capture_output=True, text=True, check=True
    )
    after, clock = os.times(), time.perf_counter() - clock
    used = after.children_user + after.children_system - before.children_user - before.children_system
    # Windows does not count a child's time.
    return used or clock, [json.loads(line)["penalty"] for line in done.stdout.splitlines()]


def speed_up():
    rng = random.Random(1)
    hands = [rng.sample(PACK, 13) for _ in range(HANDS)]
    ours, penalties = _command_time(hands)
    start = time.process_time()
    expected = [exhaustive(hand) for hand in hands[:SEARCHED]]
    plain = time.process_time() - start
    assert penalties[:SEARCHED] == expected and len(penalties) == HANDS
    return (plain / SEARCHED) / (ours / HANDS)


def hand_time(hand, solver):
    """To read, solve and print it: the best of three, since other programs share the processor."""
    text, times = " ".join(hand), []
    for _ in range(3):
        start = time.perf_counter()
        as_json(solver.solve(text), KINGS_WILD)
        times.append(time.perf_counter() - start)
    return min(times)


def _slowest_near(hand, rng, solver, steps):
    """Changes a card at a time, and keeps each change that makes the hand slower."""
    slowest = hand_time(hand, solver)
    for _ in range(steps):
        other = hand.copy()
        other[rng.randrange(len(other))] = card = rng.choice(PACK)
        if other.count(card) <= RULES.pack[card] and (taken := hand_time(other, solver)) > slowest:
            hand, slowest = other, taken
    return hand_time(hand, solver), " ".join(sorted(hand))


HARD = [
    "3h 3h 4h 4h 5h 5h 6h 6h 7h 7h JK JK Ks Kd",
    "3h 4h 5h 6h 7h 8h 9h 10h Jh Qh JK JK Ks 3c",
    "5h 5s 5d 6h 6s 6d 7h 7s 7d 8h JK Kd Qt 3c",
    "9h 9h 9s 9s 9d 9d 9c 9c 9t 9t JK JK 3c 5d",
    "3h 5s 7d 9c Jt Qh 4s 6d JK JK JK Ks Kd Kc",
]


def worst_to_median(steps=600):
    rng, solver = random.Random(2), HandSolver(RULES, 11)
    median = statistics.median(hand_time(rng.sample(PACK, 13), solver) for _ in range(2000))
    worst, hand = max(_slowest_near([*map(Card, text.split())], rng, solver, steps) for text in HARD)
    return worst / median, hand


def measure():
    return [
        ("best: times as fast as a search over all subsets", speed_up(), "at least 100"),
        ("best: the worst 14-card hand, in median hands", worst_to_median()[0], "at most 200"),
    ]


if __name__ == "__main__":
    for what, ratio, target in measure():
        print(f"{what}: {ratio:.0f} ({target})")
