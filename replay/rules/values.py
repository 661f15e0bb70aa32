"""Reading and writing the values of options. Readers raise `ValueError` with the cause."""

import re
from collections.abc import Callable
from itertools import groupby
from typing import Any, NamedTuple

from notation.cards import ACE, HIGH_ACE, KING, RANK_SIGNS, rank_named, rank_of
from notation.words import listed, quoted
from replay.rules.ruleset import Contract, Need, Points, as_a_list

MOST_ROUNDS = 100
MOST_CONTRACT_MELDS = 8
MOST_POINTS = 1000


class Values(NamedTuple):
    """A kind of value. `read` takes text in lower case."""

    described: str
    read: Callable[[str], Any]
    write: Callable[[Any], str] = str
    choices: tuple[str, ...] = ()


def number(least: int, most: int, **words: object) -> Values:
    """A number, or one of some words that stand for other values."""
    described = listed([*(f"`{word}`" for word in words), f"a number from {least} to {most}"], "or")

    def read(text: str) -> object:
        if text in words:
            return words[text]
        if not re.fullmatch(r"[0-9]{1,9}", text) or not least <= int(text) <= most:
            raise ValueError(f"{quoted(text)} is not {described}")
        return int(text)

    return Values(described, read, lambda value: next((w for w in words if words[w] == value), str(value)))


def choice(*words: str) -> Values:
    described = listed([f"`{word}`" for word in words], "or")

    def read(text: str) -> str:
        if (word := re.sub(r"[\s_]+", "-", text)) not in words:
            raise ValueError(f"{quoted(text)} is not {described}")
        return word

    return Values(described, read, choices=words)


def _pieces(text: str, separator: str, most: int, what: str) -> list[str]:
    pieces = [piece.strip() for piece in re.split(separator, text) if piece.strip()]
    if not 0 < len(pieces) <= most:
        raise ValueError(f"it must list from 1 to {most} {what}")
    return pieces


def each_round(values: Values) -> Values:
    def write(items: tuple[object, ...]) -> str:
        while len(items) > 1 and items[-1] == items[-2]:
            items = items[:-1]
        return " ".join(map(values.write, items))

    return Values(
        f"a list, each {values.described}",
        lambda text: tuple(map(values.read, _pieces(text, r"[\s,;]", MOST_ROUNDS, "rounds"))),
        write,
        values.choices,
    )


def one_or_each_round(values: Values) -> Values:
    """As `each_round`, but a value that is the same in every round stands alone."""
    each = each_round(values)

    def read(text: str) -> object:
        items = each.read(text)
        return items[0] if len(set(items)) == 1 else items

    return each._replace(read=read, write=lambda value: each.write(as_a_list(value)))


def _player_range(text: str) -> tuple[int, int]:
    bounds = re.fullmatch(r"([0-9]{1,2})(?:\s*(?:-|–|to)\s*([0-9]{1,2}))?", text)
    if not bounds or not 1 <= int(bounds[1]) <= int(bounds[2] or bounds[1]):
        raise ValueError(f"{quoted(text)} is not a range of players such as `2-8`")
    return int(bounds[1]), int(bounds[2] or bounds[1])


def _rank(text: str) -> int:
    if (rank := rank_named(text)) is None:
        raise ValueError(f"{quoted(text)} is not a rank")
    return rank


def _ranks(text: str) -> tuple[int, ...]:
    return () if text == "none" else tuple(sorted(set(map(_rank, _pieces(text, r"[\s,;]", KING, "ranks")))))


def _run_ranks(text: str) -> tuple[int, int] | None:
    if text == "all":
        return None
    ends = re.split(r"\s*(?:-|–|\sto\s)\s*", text)
    if len(ends) != 2:
        raise ValueError(f"{quoted(text)} is not `all` or a range of ranks such as `3-A`")
    low, high = map(_rank, ends)
    high = HIGH_ACE if high == ACE else high
    if high - low < 2:
        raise ValueError(f"{quoted(text)} does not rise through three ranks or more")
    return low, high


def _need(text: str) -> Need:
    need = re.fullmatch(r"([sr])([0-9]{1,2})", text)
    if not need or not 3 <= int(need[2]) <= HIGH_ACE:
        raise ValueError(f"{quoted(text)} is not a set such as `S3` or a run such as `R4`, of 3 to 14 cards")
    return Need("set" if need[1] == "s" else "run", int(need[2]))


def _contracts(text: str) -> tuple[Contract, ...]:
    rounds = _pieces(text, "[,;]", MOST_ROUNDS, "rounds")
    return tuple(
        tuple(map(_need, _pieces(one, r"[\s+]", MOST_CONTRACT_MELDS, "melds a round"))) for one in rounds
    )


def _ranks_in(cards: str) -> list[int]:
    if cards in ("jk", "joker", "jokers"):
        return [0]
    first, _, last = cards.replace("–", "-").partition("-")
    low, high = _rank(first), _rank(last or first)
    if high == ACE != low:
        return [*range(low, KING + 1), ACE]
    if low > high:
        raise ValueError(f"{quoted(cards)} runs from a higher rank to a lower one")
    return list(range(low, high + 1))


def _prices(text: str) -> list[tuple[list[int] | None, int | None]]:
    """What each entry names (`None` for the wild ranks), and its cost (`None` for face value)."""
    prices = []
    for entry in _pieces(re.sub(r"\s*([=–-])\s*", r"\1", text), r"[\s,;]", 50, "prices"):
        cards, equals, cost = entry.partition("=")
        if not equals:
            raise ValueError(f"{quoted(entry)} is not a price such as `A=15` or `2-9=5`")
        ranks = None if cards in ("wild", "wilds") else _ranks_in(cards)
        if ranks == [0] and cost == "face":
            raise ValueError("a joker has no face value")
        prices.append((ranks, number(0, MOST_POINTS, face=None).read(cost)))
    return prices


def repriced(points: Points, prices: list[tuple[list[int] | None, int | None]]) -> Points:
    """A `points` rule changes only the cards that it names."""
    by_rank, wild = list(points.by_rank), points.wild
    for ranks, cost in prices:
        if ranks is None:
            wild = cost
        for rank in ranks or ():
            by_rank[rank] = rank if cost is None else cost
    return Points(tuple(by_rank), wild)


def _write_points(points: Points) -> str:
    costs = points.by_rank

    def price(rank: int) -> str:
        neighbours = [near for near in (rank - 1, rank + 1) if ACE <= near <= KING]
        is_face = costs[rank] == rank and any(costs[near] == near for near in neighbours)
        return "face" if is_face else str(costs[rank])

    entries = []
    for cost, group in groupby(range(ACE, KING + 1), price):
        signs = [RANK_SIGNS[rank - 1] for rank in group]
        entries.append(f"{'-'.join(dict.fromkeys([signs[0], signs[-1]]))}={cost}")
    return ", ".join([*entries, f"JK={costs[0]}", f"wild={'face' if points.wild is None else points.wild}"])


_YES_NO = choice("yes", "no")
YES_NO = _YES_NO._replace(
    read=lambda text: _YES_NO.read(text) == "yes", write=lambda on: "yes" if on else "no"
)
PLAYER_RANGE = Values("a range such as `2-8`", _player_range, lambda bounds: "{}-{}".format(*bounds))
RANKS = Values("ranks, or `none`", _ranks, lambda ranks: " ".join(RANK_SIGNS[r - 1] for r in ranks) or "none")
RUN_RANKS = Values(
    "`all` or a range of ranks such as `3-A`",
    _run_ranks,
    lambda ends: "-".join(map(rank_of, ends)) if ends else "all",
)
CONTRACTS = Values(
    "one contract a round, between commas: `S3 S3, S3 R4`",
    _contracts,
    lambda rounds: ", ".join(" ".join(map(str, contract)) for contract in rounds),
)
POINTS = Values("prices such as `2-9=5, 10-K=face, JK=25, wild=20`", _prices, _write_points)
