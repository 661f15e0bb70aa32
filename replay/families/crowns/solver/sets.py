"""The best sets among the cards that the runs have left, where a meld may hold any number of wilds.

Only the count of each rank matters. Three or more are a set as they are, two need a wild and one needs two.
"""

from collections.abc import Sequence

RankCounts = dict[int, int]
"""The naturals of each rank, the dearest rank first."""
Weights = Sequence[int]
"""Of one card, by its rank."""

NEVER = 1 << 40


def short_ranks(counts: RankCounts, weights: Weights) -> tuple[list[int], list[int]]:
    """The weight of a card for each pair, and for each single."""
    pairs, singles = [], []
    for rank, count in counts.items():
        if count == 1:
            singles.append(weights[rank])
        elif count == 2:
            pairs.append(weights[rank])
    return pairs, singles


def least_lost(pairs: list[int], singles: list[int], wilds: int, discards: int) -> tuple[int, int]:
    """The least weight left, and how many pairs get a wild for it. The discard is one of the cards left."""
    least, paired = NEVER, 0
    for count in range(wilds if wilds < len(pairs) else len(pairs), -1, -1):
        lone_pairs, lone_singles = pairs[count:], singles[wilds - count >> 1 :]
        lost = 2 * sum(lone_pairs) + sum(lone_singles)
        if discards and lost:
            lost -= max(lone_pairs[:1] + lone_singles[:1])
        if lost < least:
            least, paired = lost, count
        if wilds < 2:
            break
    return least, paired


def least_by_breaking(counts: RankCounts, weights: Weights, wilds: int) -> tuple[int, int, int]:
    """As `least_lost`, with the rank of the discard, where all cards would meld and a set must give one."""
    ways = [
        (*least_lost(*short_ranks(counts | {rank: count - 1}, weights), wilds, 0), rank)
        for rank, count in counts.items()
        if count
    ]
    return min(ways, key=lambda way: way[0], default=(NEVER, 0, 0))
