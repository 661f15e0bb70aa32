"""The referee's verdict on endings, against a search over all plays. `pytest -s` prints the counts."""

from dataclasses import replace
from random import Random

import pytest

from replay.referee.match.audit import judge
from tests.properties.tiny_pack import JOKER, RUNS, SETS, Variant, legal_endings
from tests.tables import crowns, game_of, shanghai

NAMES = ("Ann", "Ben")
SAMPLES = 600


def is_accused(ending, variant):
    lines = [f"{NAMES[ending.out]} goes out"]
    for name, hand, meld in zip(NAMES, ending.hands, ending.melds, strict=True):
        lines += [f"{name} shows {' '.join(sorted(hand)) or 'nothing'}"]
        lines += [f"{name} melds [{' '.join(meld)}]"] if meld else []
    if ending.noted:
        player, verb, card, owner = ending.noted
        lines += [f"{NAMES[player]} {verb} {card}{' for JK' if verb == 'swaps' else ''} on {NAMES[owner]}"]
    text, pack = "\n".join(lines), {"decks": 1, "jokers": 1}
    if variant.going_out == "last-turn":
        text = crowns(text, lay_off="last-turn", **pack)
    else:
        contract = "S3" if variant.pack is SETS else "R3"
        rules = {
            "deal": 3,
            "contracts": contract,
            "buys": 0,
            "player_range": "2-8",
            "going_out": variant.going_out,
        }
        text = shanghai(text, "Ann, Ben", **rules, **pack)
    game = game_of(text)
    cards = {"suits": "shdc", "lowest_rank": 12} if variant.pack is SETS else {"suits": "s", "lowest_rank": 6}
    rules = game.rules.model_construct(**dict(game.rules) | cards)
    return bool(judge(replace(game, rules=rules)).errors)


def in_any_order(ending):
    """Where both hands are empty, either player's claim is true."""
    return ending._replace(
        out=any(ending.hands) and ending.out, melds=tuple(tuple(sorted(meld)) for meld in ending.melds)
    )


def altered(ending, variant, rng):
    """With one card changed, added or dropped, or with another lay-off or swap."""
    card, player = rng.choice(variant.pack), rng.randrange(2)
    if rng.random() < 0.3:
        verb = rng.choice(["lays off", "lays off" if card == JOKER else "swaps"])
        return ending._replace(noted=(player, verb, card, rng.randrange(2)))
    field = rng.choice(["hands", "melds"]) if ending.melds[player] else "hands"
    both = list(getattr(ending, field))
    cards = sorted(both[player]) if field == "hands" else list(both[player])
    at = rng.randrange(len(cards) + 1)
    cards[at : at + rng.randrange(2)] = rng.choice([[], [card], [card]])
    both[player] = frozenset(cards) if field == "hands" else tuple(cards)
    return ending._replace(**{field: tuple(both)})


@pytest.mark.parametrize("going_out", ["no-discard", "either", "last-turn"])
@pytest.mark.parametrize("pack", [SETS, RUNS], ids=["sets", "runs"])
def test_no_legal_ending_is_accused_and_most_impossible_ones_are(pack, going_out):
    variant, rng = Variant(pack, going_out), Random(1)
    endings = sorted(
        legal_endings(variant), key=lambda ending: str(ending._replace(hands=[*map(sorted, ending.hands)]))
    )
    sample = rng.choices(endings, k=SAMPLES)
    assert [ending for ending in sample if is_accused(ending, variant)] == []
    # A record may leave a player's meld out.
    legal = {
        in_any_order(ending._replace(melds=(first, second)))
        for ending in endings
        for first in (ending.melds[0], ())
        for second in (ending.melds[1], ())
    }
    impossible = [
        each for ending in sample if in_any_order(each := altered(ending, variant, rng)) not in legal
    ]
    passed = [ending for ending in impossible if not is_accused(ending, variant)]
    print(f"{len(endings)} legal endings; {len(passed)} of {len(impossible)} impossible ones pass")
    assert len(impossible) > SAMPLES / 3
    assert len(passed) < len(impossible) / 10
