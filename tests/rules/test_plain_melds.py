"""The short ways through a meld and a lay-off end where the long ways do."""

import random

import pytest

from notation.cards import Card, Rank, pinned, run_of
from replay.referee.state import layout
from replay.referee.state.answers import Budget
from replay.rules import melds
from replay.rules.presets import make_rules
from replay.rules.rounds import round_rules

RULES = [
    round_rules(make_rules(game, 4, tuple(house.items())), number)
    for game, number, house in [
        ("five-crowns", 1, {}),
        ("five-crowns", 6, {"wild-limit": "half"}),
        ("shanghai", 1, {}),
        ("shanghai", 1, {"ace": "wrap", "wild-ranks": "2", "wilds-touch": "no"}),
    ]
]


def near_melds(rules, count):
    chance, pack = random.Random(1), [*rules.game.pack]
    odd = [*sorted(rules.wilds), *sorted(rules.wilds), None, Rank("7"), pinned(Card("JK"), Card("7h"))]
    for _ in range(count):
        first, size = chance.choice(pack[:-1]), chance.randint(3, 6)
        alike = [card for card in pack if card.rank == first.rank]
        cards = (
            run_of(first.suit, first.rank, size) if chance.random() < 0.6 else chance.choices(alike, k=size)
        )
        yield tuple(chance.choice(chance.choice([[card]] * 6 + [odd, odd, pack])) for card in cards)


@pytest.mark.parametrize("rules", RULES)
def test_a_plain_meld_has_the_readings_that_the_search_finds(rules, monkeypatch):
    read = melds.read_meld.__wrapped__
    found = {cards: read(cards, rules) for cards in near_melds(rules, 3000)}
    assert sum(bool(melds._plain(cards, rules)) for cards in found) > 300
    monkeypatch.setattr(melds, "_plain", lambda *_: None)
    assert found == {cards: read(cards, rules) for cards in found}


@pytest.mark.parametrize("rules", RULES[2:])
def test_a_lay_off_on_a_settled_meld_fits_as_it_would_on_an_open_one(rules, monkeypatch):
    def outcomes():
        for cards in near_melds(rules, 3000):
            if readings := melds.read_meld(cards[:3], rules).readings:
                table = layout.Layout(rules, Budget())
                table.add("Ann", cards[:3], readings, None)
                fits = table.lay_off(cards[:2:-1] or cards[:1], [0])
                yield fits, table.readings(0), table.cards(0)

    short = [*outcomes()]
    assert {fits for fits, *_ in short} == {True, False}
    monkeypatch.setattr(layout.Layout, "_only_reading", lambda *_: None)
    assert short == [*outcomes()]
