"""How many wilds a meld may hold, and where."""

from collections.abc import Sequence
from itertools import pairwise

from notation.cards import Laid, Pinned, Rank
from replay.rules.readings import NATURAL, UNSEEN, Reading, Set, is_wild
from replay.rules.rounds import RoundRules
from replay.rules.ruleset import Kind


def wilds_in(reading: Reading, cards: Sequence[Laid]) -> int:
    """The fewest wilds that these cards hold under this reading."""
    if UNSEEN not in reading.cells or isinstance(reading, Set):
        return sum(map(is_wild, reading.cells))
    unseen = sum(
        1 for card in cards if card is None or (isinstance(card, Pinned) and type(card.card) is Rank)
    )
    return max(len(cards) - reading.cells.count(NATURAL) - unseen, 0)


def holds_wilds(kind: Kind, rules: RoundRules) -> bool:
    """Whether `wilds-in` lets a meld of this kind have any."""
    return rules.game.wilds_in in ("any", f"{kind}s")


def wilds_touch(reading: Reading, rules: RoundRules) -> bool:
    """Whether a run has two wilds side by side, where it may not."""
    if rules.game.wilds_touch or isinstance(reading, Set):
        return False
    return any(is_wild(first) and is_wild(second) for first, second in pairwise(reading.cells))


def may_lie(reading: Reading, rules: RoundRules) -> bool:
    """Whether its wilds may be where they are. Unlike the wild limit, that holds after lay-offs too."""
    if holds_wilds(reading.kind, rules):
        return not wilds_touch(reading, rules)
    return not any(map(is_wild, reading.cells))


def wild_limit(size: int, rules: RoundRules) -> int:
    """How many wilds `wild-limit` lets a meld of this size hold when it is laid."""
    limit = rules.game.wild_limit
    if isinstance(limit, int):
        return limit
    return size if limit == "none" else size // 2 if limit == "half" else (size - 1) // 2


def most_wilds(kind: Kind, size: int, rules: RoundRules) -> int:
    """How many wilds a meld may hold when it is laid, by all the rules."""
    if not holds_wilds(kind, rules):
        return 0
    room = size if rules.game.wilds_touch or kind == "set" else (size + 1) // 2
    return min(wild_limit(size, rules), room)


def may_be_laid_as(reading: Reading, cards: Sequence[Laid], rules: RoundRules) -> bool:
    if rules.wilds_go_anywhere:
        return True
    is_within = wilds_in(reading, cards) <= most_wilds(reading.kind, len(cards), rules)
    return is_within and not wilds_touch(reading, rules)
