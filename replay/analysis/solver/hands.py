"""From a hand as a user writes it to its best melds."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import ceil

from notation.cards import JOKER, Card, Known, rank_named
from notation.diagnostics import UpcardError
from notation.text.chunks import LONGEST_LINE
from notation.words import counted, quoted, rank_plural, rank_singular
from replay.analysis.solver.arrangement import Best
from replay.analysis.solver.best import solver_of
from replay.rules.errors import RuleError
from replay.rules.presets import USUAL_GAME, USUAL_TABLE, House, check_players, house_of, make_rules
from replay.rules.rounds import round_rules
from replay.rules.ruleset import Rules

PENALTY_CARDS = 6
"""What a hand may hold beyond its deal, its draw and its buys."""
LARGEST_HAND = 50
"""Where buys are unlimited."""

_MOST_WORDS = 4096
_WORDS: dict[str, Card] = {card.value: card for card in Card}
"""Words that are known to be one card each. The grammar is much slower, and reads only the others."""


def read_hand(text: str) -> list[Card]:
    """Cards in any spelling. Raises `UpcardError`."""
    if len(text) > LONGEST_LINE:
        raise UpcardError(f"a hand cannot take more than {LONGEST_LINE:,} characters to write")
    words = text.replace(",", " ").split()
    try:
        return [_WORDS[word] for word in words]
    except KeyError:
        cards = _parsed(text)
    if len(cards) == len(words) and len(_WORDS) < _MOST_WORDS:
        _WORDS.update({w: card for w, card in zip(words, cards, strict=True) if _is_new_spelling(w, card)})
    return cards


def _is_new_spelling(word: str, card: Card) -> bool:
    try:
        return word not in _WORDS and _parsed(word) == [card]
    except UpcardError:
        return False


def _parsed(text: str) -> list[Card]:
    from notation.text.parser import parse_cards

    cards = []
    for card in parse_cards(" ".join(text.split())):
        if card is None:
            raise UpcardError("a hand with an unseen card (`?`) cannot be solved; name every card")
        if not isinstance(card, Card):
            raise UpcardError(
                f"the {rank_singular(card.rank)} has no suit; write it with one, such as `{card}h`"
            )
        cards.append(card)
    return cards


def table_rules(game: str, players: int | None, house: House) -> Rules:
    """The rules for so many players, who set the size of the pack."""
    if players is None:
        try:
            return make_rules(game, USUAL_TABLE, house)
        except RuleError:  # a small pack may still serve a small table
            return make_rules(game, 2, house)
    rules = make_rules(game, max(players, 1), house)
    check_players(rules, players)
    return rules


def round_named(name: int | str, rules: Rules) -> int:
    """The round that `3` means, or where the game has them `7s`, `kings` or `tiebreak`."""
    word = str(name).strip().casefold()
    if word.isdecimal():
        if len(word) < 9 and 1 <= int(word) <= rules.rounds:
            return int(word)
    elif rules.tiebreak and word == "tiebreak":
        return rules.rounds + 1
    elif rules.deal_sets_wild and (rank := rank_named(word)) in rules.deal:
        return rules.deal.index(rank) + 1
    raise UpcardError(f"{rules.title} has no round {quoted(word)}; its rounds are 1 to {rules.rounds}")


def largest_hand(rules: Rules) -> int:
    buys = [LARGEST_HAND if buys is None else buys for buys in rules.buys]
    return min(max(rules.deal) + 1 + max(buys) * (1 + rules.buy_penalty) + PENALTY_CARDS, LARGEST_HAND)


def likely_round(size: int, rules: Rules) -> int:
    """For a hand whose round is not given: the one that deals nearest to its size, or else the first."""
    if not rules.deal_sets_wild:
        return 1
    return rules.deal.index(min(rules.deal, key=lambda deal: (abs(deal - size), deal))) + 1


def check_hand(hand: Sequence[Known], rules: Rules) -> None:
    """Raises `UpcardError` unless the game could hold this hand."""
    if not hand:
        raise UpcardError("there are no cards; write a hand such as `5h 6h 7h Kd`")
    if len(hand) > (largest := largest_hand(rules)):
        raise UpcardError(
            f"{len(hand)} cards are too many for a hand of {rules.title}: the limit is {largest}"
        )
    for card in dict.fromkeys(hand):
        if isinstance(card, Card):
            copies, most = hand.count(card), rules.pack.get(card, 0)
        else:
            copies = sum(other.rank == card.rank for other in hand)
            most = sum(count for other, count in rules.pack.items() if other.rank == card.rank)
        if not most:
            raise UpcardError(f"{card} is not in the pack: {rules.title} has no {_kind_lacked(card, rules)}")
        if copies > most:
            option = "jokers" if card is JOKER else "decks"
            needed = copies if isinstance(card, Card) else ceil(copies / len(rules.suits))
            raise UpcardError(
                f"the hand has {card} {copies} times, but the pack has {counted(most, 'copy', 'copies')}; "
                f"a larger pack takes more players, or the rule `{option}={needed}`"
            )


def _kind_lacked(card: Known, rules: Rules) -> str:
    if card is JOKER:
        return "jokers"
    return "stars" if isinstance(card, Card) and card.suit not in rules.suits else rank_plural(card.rank)


class HandSolver:
    """Solves the hands of one game. Without a round, it takes the one that deals a hand's size."""

    def __init__(self, rules: Rules, round: int | str | None = None, discard: bool | None = None) -> None:
        self.rules, self.discard, self.largest = rules, discard, largest_hand(rules)
        given = None if round is None else round_named(round, rules)
        self.rounds = [
            round_rules(rules, given or likely_round(size, rules)) for size in range(self.largest + 1)
        ]
        self.solver = solver_of(rules)
        self.pack = frozenset(rules.pack)
        self.fewest_copies = min(rules.pack.values())

    def solve(self, text: str) -> Best:
        """Raises `UpcardError` unless the game could hold this hand."""
        hand = read_hand(text)
        kinds = set(hand)
        is_plain = 0 < len(hand) <= self.largest and len(hand) - len(kinds) < self.fewest_copies
        if not (is_plain and kinds <= self.pack):
            check_hand(hand, self.rules)
        rules = self.rounds[len(hand)]
        discards = len(hand) == rules.deal + 1 if self.discard is None else self.discard
        return self.solver.answer(hand, rules, 1 if discards else 0)


_solver = lru_cache(maxsize=32)(HandSolver)


def best(
    cards: str | Iterable[str],
    game: str = USUAL_GAME,
    round: int | str | None = None,
    *,
    discard: bool | None = None,
    rules: Mapping[str, object] | None = None,
    players: int | None = None,
) -> Best:
    """The cheapest way to meld a hand: `best("6s 7s 8s 9h 9c", "five-crowns", 3)`.

    A discard is chosen if the hand has one card more than the round deals, unless `discard` says otherwise.
    `rules` are house rules by name, and `players` sets the size of the pack. Raises `UpcardError`.
    """
    solver = _solver(table_rules(game, players, house_of(rules)), round, discard)
    return solver.solve(cards if isinstance(cards, str) else " ".join(cards))
