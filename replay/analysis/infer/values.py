"""The options that could explain a fault, and the values worth trying for each, the closest first."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from notation.cards import Card, physical
from notation.diagnostics import Diagnostic
from notation.events import Deal, Draw, Event, Meld, Scores, Take
from notation.log import Log, Round
from replay.rules.melds import read_meld
from replay.rules.options import OPTIONS
from replay.rules.presets import make_rules, preset_names
from replay.rules.rounds import round_rules
from replay.rules.ruleset import Contract, Need, Rules, in_round
from replay.rules.values import MOST_ROUNDS

E = TypeVar("E", bound=Event)
T = TypeVar("T")

_PACK = "too-many-copies not-in-pack not-in-stock early-reshuffle"
_ENDING = "not-out round-over round-not-over"
_SCORES = "wrong-score impossible-score nobody-out wrong-total"

CURES = {
    option: frozenset(codes.split())
    for option, codes in {
        "player-range": "player-count",
        "first-turn": "out-of-turn wrong-dealer",
        "wild-limit": "too-many-wilds",
        "meld-size": "wrong-contract",
        "lay-off": "too-soon not-allowed",
        "going-out": f"{_ENDING} no-discard-left last-card missing-discard early-meld",
        "buy-penalty": "buy-penalty",
        "buys": "buy-limit",
        "buy-when-down": "buy-when-down",
        "buy-own-discard": "buy-own-discard",
        "buy-priority": "buy-priority",
        "take-when-down": "take-when-down",
        "under-card": "dead-discard",
        "wild-swap": "not-allowed does-not-fit",
        "swap-when": "not-down already-down",
        "round-order": "round-order",
        "same-rank-sets": "wrong-contract",
        "run-gap": "wrong-contract",
        "ace": "invalid-meld does-not-fit",
        "lay-down": "wrong-contract already-down",
        "jokers": _PACK,
        "decks": _PACK,
        "deal": f"deal-size {_ENDING} wrong-hand card-not-held early-meld no-discard-left round-order",
        "contracts": "wrong-contract round-order wrong-winner",
        "wild-ranks": "invalid-meld does-not-fit",
        "blind-bonus": _SCORES,
        "out-bonus": _SCORES,
    }.items()
}
"""The faults that each option can cause. Of two options that explain as much, the earlier is the plainer."""

SCORE_FAULTS = frozenset([*_SCORES.split(), "wrong-winner"])

EXPLAIN_ANYTHING = frozenset(["wild-ranks", "decks", "jokers"])
"""Some rank being wild mends any meld, and a larger pack any extra copy, so these need better evidence."""

_MOST_DECKS, _MOST_JOKERS, _MOST_BUYS = 8, 24, 40


@dataclass(frozen=True, slots=True)
class Evidence:
    """Some games, and the faults of one option's kinds that they have had."""

    logs: Sequence[Log]
    faults: Sequence[Diagnostic]
    preset: Rules
    """The rules before any was inferred."""
    rules: Rules
    """With those inferred so far."""

    @property
    def faulty_rounds(self) -> set[int]:
        return {fault.round for fault in self.faults if fault.round}

    @property
    def last_round(self) -> int:
        return max((number for number, _ in self.rounds()), default=self.preset.rounds)

    def rounds(self) -> Iterator[tuple[int, Round]]:
        rounds = (round_ for log in self.logs for round_ in log.rounds)
        numbered = ((round_.start.number or 0, round_) for round_ in rounds)
        return ((number, round_) for number, round_ in numbered if 0 < number <= MOST_ROUNDS)


def _events(round_: Round, kind: type[E]) -> Iterator[E]:
    return (event for line in round_.lines for event in line.events if isinstance(event, kind))


def _commonest(values: Iterable[T]) -> T:
    return Counter(values).most_common(1)[0][0]


def _by_round(seen: Iterable[tuple[int, T]]) -> dict[int, list[T]]:
    grouped: dict[int, list[T]] = defaultdict(list)
    for number, value in seen:
        grouped[number].append(value)
    return grouped


def _changed(usual: tuple[T, ...], rounds: int, changes: dict[int, T]) -> tuple[T, ...]:
    """A list with some rounds changed, and as much longer as rounds in a row need."""
    while rounds + 1 in changes:
        rounds += 1
    return tuple(changes.get(number, in_round(usual, number)) for number in range(1, rounds + 1))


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
    dealt = _by_round((n, len(deal.cards)) for n, round_ in seen.rounds() for deal in _events(round_, Deal))
    sizes = {number: _commonest(each) for number, each in dealt.items()}
    last = seen.last_round
    deal = _changed(preset.deal, seen.rules.rounds, sizes)
    if preset.has_contracts and len(set(preset.deal)) == 1 == len(set(sizes.values())):
        yield tuple(set(sizes.values()))
    if preset.has_contracts and in_round(deal, last) != in_round(preset.deal, last):
        yield deal[:last]  # a table that deals more in its last rounds does not go back to fewer
    yield deal
    if not preset.has_contracts:
        yield deal[:last]
        yield preset.deal[::-1]
        yield preset.deal + preset.deal[-2::-1]
    elif not sizes:
        yield from ((size,) for size in _outwards(preset.deal[0], 7, 15))


def _laid_contracts(seen: Evidence) -> Iterator[tuple[int, Contract]]:
    for number, round_ in seen.rounds():
        rules = round_rules(seen.rules, number)
        # In a round that records only its ending, melds have grown by what was laid off.
        has_turns = any(_events(round_, Draw)) or any(_events(round_, Take))
        for laid in _events(round_, Meld):
            kinds = [{each.kind for each in read_meld(meld, rules).readings} for meld in laid.melds]
            if all(kinds):
                needs = [
                    Need(max(kind), len(meld) if has_turns else min(len(meld), 3 if "set" in kind else 4))
                    for kind, meld in zip(kinds, laid.melds, strict=True)
                ]
                yield number, tuple(sorted(needs, key=lambda need: (need.kind == "run", need.size)))


def _least_contract(laid: list[Contract]) -> Contract:
    kinds = _commonest(tuple(need.kind for need in contract) for contract in laid)
    alike = [contract for contract in laid if tuple(need.kind for need in contract) == kinds]
    return tuple(map(min, zip(*alike, strict=True)))


def _plainest_contract(laid: list[Contract]) -> Contract:
    least = _least_contract(laid)
    return tuple(Need(kind, min(size, 3 if kind == "set" else 4)) for kind, size in least)


def _contracts(seen: Evidence) -> Iterator[tuple[Contract, ...]]:
    laid = _by_round(_laid_contracts(seen))
    usual, faulty = seen.preset.contracts, seen.faulty_rounds
    readers: list[Callable[[list[Contract]], Contract]] = [_least_contract, _commonest]
    if seen.rules.meld_size == "at-least":
        readers.insert(0, _plainest_contract)
    for read in readers:
        changes = {number: read(each) for number, each in laid.items() if number in faulty}
        contracts = _changed(usual, len(usual), changes)
        yield from (contracts, contracts[: seen.last_round])


def _invalid_melds(seen: Evidence) -> Iterator[list[Card]]:
    for number, round_ in seen.rounds():
        rules = round_rules(seen.preset, number)
        for meld in (meld for laid in _events(round_, Meld) for meld in laid.melds):
            if not read_meld(meld, rules).readings:
                yield [card for card in map(physical, meld) if card]


def _wild_ranks(seen: Evidence) -> Iterator[tuple[int, ...]]:
    suspects = Counter(rank for meld in _invalid_melds(seen) for rank in {card.rank for card in meld})
    likeliest = [rank for rank in (2, *dict(suspects.most_common())) if rank in seen.preset.ranks]
    for usual in seen.preset.wild_ranks, seen.rules.wild_ranks:
        yield from (tuple(sorted({*usual, rank})) for rank in likeliest)
    yield ()


def _bonuses(seen: Evidence) -> dict[int, list[int]]:
    scores = ((n, scores) for n, round_ in seen.rounds() for scores in _events(round_, Scores))
    return _by_round((n, -points) for n, each in scores for _, points in each.points if points < 0)


def _plain_bonuses(seen: Evidence) -> list[int]:
    counts = Counter(bonus for each in _bonuses(seen).values() for bonus in each)
    return sorted(bonus for bonus, _ in counts.most_common(4))


def _out_bonuses(seen: Evidence) -> Iterator[tuple[int, ...]]:
    yield from ((bonus,) for bonus in _plain_bonuses(seen))
    changes = {number: _commonest(each) for number, each in _bonuses(seen).items()}
    if len(changes) > seen.rules.rounds / 2:  # a bonus in a few rounds alone would explain any slip
        yield _changed(seen.preset.out_bonus, seen.rules.rounds, changes)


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
    "contracts": _contracts,
    "wild-ranks": _wild_ranks,
    "out-bonus": _out_bonuses,
    "blind-bonus": lambda seen: [bonus - min(seen.rules.out_bonus) for bonus in _plain_bonuses(seen)],
}


def faults_needed(option: str, value: str) -> int:
    """Many tables play 2s wild. Any other wild rank takes two faults to believe."""
    return max(2 * len(set(value.split()) - {"2", "none"}), 1) if option == "wild-ranks" else 1


def values_to_try(name: str, seen: Evidence) -> list[str]:
    """As a `rule` line writes them. After its own come those that faults name, and those of other presets."""
    option, preset = OPTIONS[name], seen.preset
    if (values := option.values(preset.family, preset.lowest_rank)) is None:
        return []
    own = map(values.write, _VALUES[name](seen)) if name in _VALUES else values.choices
    hints = (fault.allowed_by or "" for fault in seen.faults)
    named = [hint.partition(": ")[2] for hint in hints if hint.startswith(f"rule {name}: ")]
    others = [make_rules(other, len(seen.logs[0].players)) for other in preset_names()]
    theirs = [option.written(other) or "" for other in others if other.family == preset.family]
    return [value for value in dict.fromkeys([*own, *named, *theirs]) if value]
