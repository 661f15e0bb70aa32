"""`ask` against the referee, on seeded cards under every preset and random house rules."""

import random

import pytest

from notation.cards import JOKER, pinned, rank_of
from notation.words import written
from replay.rules.options import can_set
from replay.rules.presets import make_rules, preset_names
from replay.rules.rounds import round_rules
from replay.teaching.disputes.settlement import settle
from replay.teaching.rulebook.book import Rulebook
from tests.families.exhaustive import close_hand
from tests.properties.bot_games import seeds
from tests.tables import faults, log

VALUES = {
    "wild-limit": ["none", "half", "minority", "0", "1"],
    "wild-ranks": ["5", "4 K"],
    "wilds-in": ["sets", "runs"],
    "wilds-touch": ["no"],
    "ace": ["low", "high", "either", "wrap"],
    "run-ranks": ["3-Q"],
    "meld-size": ["exact", "at-least"],
    "run-gap": ["0", "1"],
    "same-rank-sets": ["no"],
    "spare-card": ["must-go"],
    "more-melds": ["yes"],
    "discard-wild": ["no"],
    "going-out": ["discard", "either"],
    "points": ["JK=7, wild=face"],
}
NO_MELD = {"invalid-meld", "too-many-wilds"}


class Table:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.game = preset_names()[seed % len(preset_names())]
        usual = make_rules(self.game, 3)
        self.house = {
            name: rng.choice(values)
            for name, values in VALUES.items()
            if can_set(name, usual) and rng.random() < 0.25
        }
        if usual.goes_down:
            self.house |= {"deal": "8", "lay-down": "contract"}
        self.book = Rulebook(make_rules(self.game, 3, tuple(self.house.items())), 3)
        self.rules = round_rules(self.book.rules, rng.randint(1, 3 if usual.goes_down else 6))

    def ask(self, cards):
        settled = settle(written(cards), self.book, self.rules.number)
        return settled, {ruling.question: ruling for ruling in settled.rulings}

    def faults(self, text, cure=None):
        house = self.house | dict([cure.split("=")] if cure else [])
        return set(faults(log(self.game, text, "Ann, Ben, Cat", self.rules.number, house)))

    def by_rank(self, cards):
        share = self.rng.choice([0.3, 1])
        return [
            rank_of(card.rank) if card is not JOKER and self.rng.random() < share else card for card in cards
        ]

    def with_a_pin(self, cards):
        meaning = self.rng.choice([card for card in self.rules.game.pack if card is not JOKER])
        if cards[-1] in self.rules.wilds and self.rng.random() < 0.5:
            return [*cards[:-1], pinned(cards[-1], meaning)]
        return cards


@pytest.mark.parametrize("seed", seeds(36))
def test_a_meld_is_what_the_referee_lets_be_laid(seed):
    table = Table(seed)
    for _ in range(25):
        whole = close_hand(table.rng, table.rules, table.rng.randint(3, min(table.rules.deal + 1, 5)))
        for cards in table.with_a_pin(whole), table.by_rank(whole):
            settled, said = table.ask(cards)
            move = f"Ann draws, melds [{written(cards)}]"
            found = table.faults(move)
            assert bool(settled.meld) == (not found & NO_MELD), cards
            if cure := said["meld"].allowed_by:
                assert not table.faults(move, cure) & NO_MELD, cards
            if "fits-contract" in said:
                assert (said["fits-contract"].answer == "no") == ("wrong-contract" in found), cards


@pytest.mark.parametrize("seed", seeds(36))
def test_a_hand_reaches_its_goal_if_the_referee_believes_it(seed):
    table = Table(seed)
    goes_down = table.rules.game.goes_down
    for _ in range(8):
        drawn, *dealt = hand = close_hand(table.rng, table.rules, table.rules.deal + 1)
        if len(dealt) == table.rules.deal:
            settled, said = table.ask(hand)
            move = f"Ann is dealt {written(dealt)}\nAnn draws {drawn}, goes {'down' if goes_down else 'out'}"
            is_yes = settled.lays_contract if goes_down else settled.goes_out
            assert is_yes == (not table.faults(move)), hand
            if cure := said["lay-contract" if goes_down else "go-out"].allowed_by:
                assert not table.faults(move, cure), hand


@pytest.mark.parametrize("seed", seeds(36))
def test_a_yes_or_a_no_for_ranks_holds_for_the_whole_cards(seed):
    table = Table(seed)
    for size in [3, 4, 5, table.rules.deal, table.rules.deal + 1] * 4:
        whole = close_hand(table.rng, table.rules, size)
        (truth, known), (settled, said) = table.ask(whole), table.ask(cards := table.by_rank(whole))
        assert settled.cost == truth.cost
        for question in said.keys() & known.keys():
            assert said[question].answer in (known[question].answer, "depends"), (cards, whole, question)
