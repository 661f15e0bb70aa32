"""The values worth trying for each option, the closest first."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations

from notation.cards import Card, wholly_seen
from notation.events import Deal, Meld, Scores
from replay.analysis.infer.contracts import contracts_to_try
from replay.analysis.infer.evidence import Evidence, by_round, commonest, events_in, with_rounds_changed
from replay.rules.melds import read_meld
from replay.rules.options import OPTIONS
from replay.rules.presets import make_rules, related_presets
from replay.rules.rounds import round_rules
from replay.rules.ruleset import in_round

_USUAL_CUT_BONUSES = (50, 25, 20, 10)
_MOST_DECKS, _MOST_JOKERS, _MOST_BUYS = 8, 24, 40


def _outwards(start: int, least: int, most: int) -> list[int]:
    return sorted(range(least, most + 1), key=lambda number: (abs(number - start), -number))


def _player_ranges(seen: Evidence) -> Iterator[tuple[int, int]]:
    sizes = [*seen.preset.player_range, *(len(log.players) for log in seen.logs)]
    yield min(sizes), max(sizes)


def _buys(seen: Evidence) -> Iterator[tuple[int | None, ...]]:
    """Raises the limit of the rounds that broke it, and of those in which it was no lower."""
    usual = seen.preset.buys
    lowest = min((in_round(usual, number) or 0 for number in seen.faulty_rounds), default=0)
    for most in range(lowest + 1, _MOST_BUYS):
        yield tuple(limit if limit is None or limit < lowest else max(limit, most) for limit in usual)
    yield (None,)


def _deals(seen: Evidence) -> Iterator[tuple[int, ...]]:
    preset = seen.preset
    dealt = by_round((n, len(deal.cards)) for n, round_ in seen.rounds() for deal in events_in(round_, Deal))
    sizes = {number: commonest(each) for number, each in dealt.items()}
    last = seen.last_round
    deal = with_rounds_changed(preset.deal, seen.rules.rounds, sizes)
    if not preset.deal_sets_wild and len(set(preset.deal)) == 1 == len(set(sizes.values())):
        yield tuple(set(sizes.values()))
    if not preset.deal_sets_wild and in_round(deal, last) != in_round(preset.deal, last):
        yield deal[:last]  # a table that deals more in its last rounds does not go back to fewer
    yield deal
    if preset.deal_sets_wild:
        yield deal[:last]
        yield preset.deal[::-1]
        yield preset.deal + preset.deal[-2::-1]
    elif not sizes:
        yield from ((size,) for size in _outwards(preset.deal[0], 7, 15))


def _invalid_melds(seen: Evidence) -> Iterator[list[Card]]:
    for number, round_ in seen.rounds():
        rules = round_rules(seen.preset, number)
        for meld in (meld for laid in events_in(round_, Meld) for meld in laid.melds):
            if not read_meld(meld, rules).readings:
                yield list(wholly_seen(meld))


def _wild_ranks(seen: Evidence) -> Iterator[tuple[int, ...]]:
    suspects = Counter(rank for meld in _invalid_melds(seen) for rank in {card.rank for card in meld})
    likeliest = [rank for rank in (2, *dict(suspects.most_common())) if rank in seen.preset.ranks]
    for usual in seen.preset.wild_ranks, seen.rules.wild_ranks:
        yield from (tuple(sorted({*usual, rank})) for rank in likeliest)
    yield ()


def _bonuses(seen: Evidence) -> dict[int, list[int]]:
    scores = ((n, scores) for n, round_ in seen.rounds() for scores in events_in(round_, Scores))
    return by_round((n, -points) for n, each in scores for _, points in each.points if points < 0)


def _plain_bonuses(seen: Evidence) -> list[int]:
    counts = Counter(bonus for each in _bonuses(seen).values() for bonus in each)
    return sorted(bonus for bonus, _ in counts.most_common(4))


def _out_bonuses(seen: Evidence) -> Iterator[tuple[int, ...]]:
    yield from ((bonus,) for bonus in _plain_bonuses(seen))
    changes = {number: commonest(each) for number, each in _bonuses(seen).items()}
    if len(changes) > seen.rules.rounds / 2:  # a bonus in a few rounds alone would explain any slip
        yield with_rounds_changed(seen.preset.out_bonus, seen.rules.rounds, changes)


_VALUES: dict[str, Callable[[Evidence], Iterable[object]]] = {
    "player-range": _player_ranges,
    "wild-limit": lambda _: ["minority", "half", *range(1, 7), "none"],
    "going-out": lambda _: [(way,) for way in ("either", "discard", "no-discard", "keep-last")],
    "buy-penalty": lambda seen: _outwards(seen.preset.buy_penalty, 0, 6),
    "buys": _buys,
    "run-gap": lambda seen: [*range((seen.preset.run_gap or 0) - 1, -1, -1), None],
    "jokers": lambda seen: _outwards(seen.preset.jokers, 0, _MOST_JOKERS),
    "decks": lambda seen: _outwards(seen.preset.decks, 1, _MOST_DECKS),
    "deal": _deals,
    "contracts": contracts_to_try,
    "wild-ranks": _wild_ranks,
    "out-bonus": _out_bonuses,
    "cut-bonus": lambda seen: [*_USUAL_CUT_BONUSES, *_plain_bonuses(seen)],
    "blind-bonus": lambda seen: [bonus - min(seen.rules.out_bonus) for bonus in _plain_bonuses(seen)],
}


def values_to_try(name: str, seen: Evidence) -> list[str]:
    """As a `rule` line writes them. After its own come those that faults name, and those of other presets."""
    option, preset = OPTIONS[name], seen.preset
    if (values := option.values(preset)) is None:
        return []
    own = map(values.write, _VALUES[name](seen)) if name in _VALUES else values.choices
    hints = filter(None, (fault.words.rule for fault in seen.faults))
    named = [value for hinted, value in hints if hinted == name]
    if name == "points":  # each hint changes some prices, and leaves the rest
        different = list(dict.fromkeys(named))[:4]
        return [", ".join(some) for count in (1, 2, 3) for some in combinations(different, count)]
    others = [make_rules(other, len(seen.logs[0].players)) for other in related_presets(preset)]
    theirs = [option.written(other) or "" for other in others]
    return [value for value in dict.fromkeys([*own, *named, *theirs]) if value]
