"""Guessing the contracts from the melds that were laid."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from notation.events import Draw, Meld, Take
from notation.log import Log, Round
from replay.analysis.infer.evidence import Evidence, by_round, commonest, events_in, with_rounds_changed
from replay.rules.melds import read_meld
from replay.rules.rounds import round_rules
from replay.rules.ruleset import Contract, Need, Rules, as_a_list, in_round

_FEWEST_SIGHTINGS = 3


def _has_turns(round_: Round) -> bool:
    return any(events_in(round_, Draw)) or any(events_in(round_, Take))


def contracts_seen(log: Log, rules: Rules) -> Counter[int]:
    """How often each round's contract is laid just as the rules have it. An ending's melds may have grown."""
    with_turns = replace(log, rounds=[round_ for round_ in log.rounds if _has_turns(round_)])
    laid = _laid_contracts(Evidence([with_turns], (), rules, rules))
    return Counter(n for n, contract in laid if sorted(contract) == sorted(in_round(rules.contracts, n)))


def guessed_rounds(seen: Counter[int], rounds: int) -> list[int]:
    return [number for number in range(1, rounds + 1) if seen[number] < _FEWEST_SIGHTINGS]


def _laid_contracts(seen: Evidence) -> Iterator[tuple[int, Contract]]:
    for number, round_ in seen.rounds():
        rules = round_rules(seen.rules, number)
        # In a round that records only its ending, melds have grown by what was laid off.
        has_turns = _has_turns(round_)
        for laid in events_in(round_, Meld):
            kinds = [{each.kind for each in read_meld(meld, rules).readings} for meld in laid.melds]
            if all(kinds):
                needs = [
                    Need(max(kind), len(meld) if has_turns else min(len(meld), 3 if "set" in kind else 4))
                    for kind, meld in zip(kinds, laid.melds, strict=True)
                ]
                yield number, tuple(sorted(needs, key=lambda need: (need.kind == "run", need.size)))


def _least_contract(laid: list[Contract]) -> Contract:
    kinds = commonest(tuple(need.kind for need in contract) for contract in laid)
    alike = [contract for contract in laid if tuple(need.kind for need in contract) == kinds]
    return tuple(map(min, zip(*alike, strict=True)))


def _plainest_contract(laid: list[Contract]) -> Contract:
    least = _least_contract(laid)
    return tuple(Need(kind, min(size, 3 if kind == "set" else 4)) for kind, size in least)


def contracts_to_try(seen: Evidence) -> Iterator[tuple[Contract, ...]]:
    laid = by_round(_laid_contracts(seen))
    usual, faulty = seen.preset.contracts, seen.faulty_rounds
    readers: list[Callable[[list[Contract]], Contract]] = [_least_contract, commonest]
    if "at-least" in as_a_list(seen.rules.meld_size):
        readers.insert(0, _plainest_contract)
    for read in readers:
        changes = {number: read(each) for number, each in laid.items() if number in faulty}
        contracts = with_rounds_changed(usual, len(usual), changes)
        yield from (contracts, contracts[: seen.last_round])
