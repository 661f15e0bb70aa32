"""Where a player's cards went. A turn brings one and ends with one, so only buys and penalties add any."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from replay.referee.checks.ending.growth import may_grow
from replay.rules.melds import SHORTEST
from replay.rules.rounds import RoundRules

_LAST_TURN = {"discard": (0,), "either": (0, 1)}
"""The cards that the winner's last turn adds. Otherwise it is one, since it has a draw and no discard."""


class Count(NamedTuple):
    """What an ending says of the number of one player's cards."""

    had: tuple[int, ...]
    """The deal, with what buys and penalties may have added."""
    left: int | None
    laid_off: int
    """In written lay-offs."""


class Melded(NamedTuple):
    """One way in which a player may first have laid their melds."""

    cards: int
    is_down: bool
    """Whether they are enough to lay off after, and to go out with."""
    unwritten: int = 0
    """The unwritten lay-offs, by anybody, that they need to become what is written."""


def cards_had(rules: RoundRules, penalty_cards: int, buys: int | None, earlier_buys: int) -> tuple[int, ...]:
    """`buys` is `None` where they were not counted."""
    game = rules.game
    dealt, each = rules.deal + penalty_cards, 1 + game.buy_penalty
    limits = [rules.buys, None if game.buys_a_game is None else max(game.buys_a_game - earlier_buys, 0)]
    most = min(limit for limit in (*limits, game.pack_size // each) if limit is not None)
    had = [dealt + each * count for count in (range(most + 1) if buys is None else [buys])]
    # The buy that takes the last of the stock may get fewer penalty cards.
    short = range(each if rules.ends_with_the_stock else 1)
    return tuple(sorted({cards - lacking for cards in had for lacking in short if cards - lacking >= dealt}))


def unwritten_melds(count: Count, least: int, rules: RoundRules) -> Iterator[Melded]:
    """What a player whose melds are not written may have laid, if it was at least so many melds."""
    most = max(count.had) + 1
    if not least:
        yield Melded(0, not rules.game.goes_down)
    if not rules.game.goes_down:
        yield from (Melded(cards, True) for cards in range(SHORTEST * max(least, 1), most + 1))
        return
    whole = len(rules.contract)
    for laid in range(max(least, 1 if rules.one_meld_a_turn else whole), whole + 1):
        for shortest in {sum(need.size for need in part) for part in combinations(rules.contract, laid)}:
            for cards in range(shortest, (most if rules.melds_may_be_longer else shortest) + 1):
                yield Melded(cards, laid == whole)
    if rules.game.more_melds:
        shortest = sum(need.size for need in rules.contract) + SHORTEST * max(least - whole, 1)
        yield from (Melded(cards, True) for cards in range(shortest, most + 1))


@lru_cache(maxsize=256)
def _played(count: Count, is_first: bool, has_melds: bool, rules: RoundRules) -> Sequence[int]:
    """How many cards the player can have put on the table, the fewest first."""
    ends_a_hand = is_first or (rules.game.last_turn and not count.left)
    extra = _LAST_TURN.get(rules.going_out, (1,)) if ends_a_hand else (0,)
    had = sorted({cards + more for cards in count.had for more in extra})
    if rules.keeps_last_card and has_melds:  # each turn that ends without a discard adds a card
        had = list(range(had[0], max(had[-1], rules.game.pack_size) + 1))
    fewest = 0 if is_first or rules.game.holds_melds or rules.going_out == "no-discard" else 1
    if is_first:
        return () if count.left else had
    if count.left is None:
        return range(had[-1] - fewest + 1)
    return [cards - count.left for cards in had] if count.left >= fewest else ()


def _may_lay_off(melded: Melded, is_first: bool, rules: RoundRules) -> bool:
    return melded.is_down and may_grow(rules) and not (is_first and rules.game.lay_off == "last-turn")


def spare_lay_offs(count: Count, ways: Iterable[Melded], is_first: bool, rules: RoundRules) -> int | None:
    """The most unwritten lay-offs that a player can have made, less those that their own melds need.

    `None` if their cards cannot add up. `is_first` says whether they are the first to be out.
    """
    spares = []
    for melded in ways:
        played = _played(count, is_first, melded.cards > 0, rules)
        if not played or (is_first and not melded.is_down):
            continue
        if rules.all_at_once and melded.is_down and not is_first:
            continue
        if _may_lay_off(melded, is_first, rules):
            if (spare := played[-1] - melded.cards - count.laid_off) >= 0:
                spares.append(spare - melded.unwritten)
        elif melded.cards in played and not count.laid_off:
            spares.append(-melded.unwritten)
    return max(spares, default=None)


def may_be_left(count: Count, ways: Iterable[Melded], rules: RoundRules) -> tuple[int, ...]:
    """How many cards a hand that is not shown may hold."""
    sizes: set[int] = set()
    for melded in ways:
        lefts = [cards - melded.cards - count.laid_off for cards in count.had]
        if rules.keeps_last_card and melded.cards:
            lefts.append(max(lefts[-1], 0) + 1)
        if _may_lay_off(melded, False, rules):
            sizes.update(range(lefts[-1] + 1))
        else:
            sizes.update(left for left in lefts if left >= 0)
        emptied = count._replace(left=0)
        if any(spare_lay_offs(emptied, [melded], is_first, rules) is not None for is_first in (True, False)):
            sizes.add(0)
    return tuple(sorted(sizes))
