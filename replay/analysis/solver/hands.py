"""From a hand as a user writes it to its best melds."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from notation.cards import JOKER, Card, rank_named
from notation.diagnostics import UpcardError
from notation.text.chunks import LONGEST_LINE
from notation.words import counted, quoted, rank_plural
from replay.analysis.solver.arrangement import Arrangement, Meld
from replay.analysis.solver.best import best_melds, best_turn
from replay.analysis.solver.effort import exactly
from replay.families.contract.solver.gap import IMPOSSIBLE, is_whole_hand, missing, wanted
from replay.rules.contracts import in_words
from replay.rules.errors import RuleError
from replay.rules.mappings import house_of
from replay.rules.presets import House, make_rules
from replay.rules.rounds import RoundRules, round_rules
from replay.rules.ruleset import Rules

USUAL_TABLE = 4
PENALTY_CARDS = 6
"""What a hand may hold beyond its deal, its draw and its buys."""
LARGEST_HAND = 50
"""Where buys are unlimited."""

_MOST_WORDS = 4096
_WORDS: dict[str, Card] = {card.value: card for card in Card}
"""Words that are known to be one card each. The grammar is much slower, and reads only the others."""


class Best(NamedTuple):
    """The cheapest way to meld a hand."""

    penalty: int
    """What the cards left cost."""
    melds: tuple[Meld, ...]
    left: tuple[Card, ...]
    discard: Card | None
    round: int
    missing: int = 0
    """The fewest cards that the hand lacks for its contract. It then has no melds."""
    wanted: tuple[Card, ...] = ()
    """The cards that would each leave one fewer missing."""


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
                f"`{card}` has no suit; write a card as its rank and its suit, such as `{card}h`"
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
    if not rules.player_range[0] <= players <= rules.player_range[1]:
        raise UpcardError(
            "{} is for {} to {} players, not {}".format(rules.title, *rules.player_range, players)
        )
    return rules


def round_named(name: int | str, rules: Rules) -> int:
    """The round that `3` means, or without contracts `7s`, `kings` or `tiebreak`."""
    word = str(name).strip().casefold()
    if word.isdecimal():
        if len(word) < 9 and 1 <= int(word) <= rules.rounds:
            return int(word)
    elif not rules.has_contracts:
        if word == "tiebreak":
            return rules.rounds + 1
        if (rank := rank_named(word)) in rules.deal:
            return rules.deal.index(rank) + 1
    raise UpcardError(f"{rules.title} has no round {quoted(word)}; its rounds are 1 to {rules.rounds}")


def largest_hand(rules: Rules) -> int:
    buys = [LARGEST_HAND if buys is None else buys for buys in rules.buys]
    return min(max(rules.deal) + 1 + max(buys) * (1 + rules.buy_penalty) + PENALTY_CARDS, LARGEST_HAND)


class HandSolver:
    """Solves the hands of one game. Without a round, it takes the one that deals a hand's size."""

    def __init__(self, rules: Rules, round: int | str | None = None, discard: bool | None = None) -> None:
        self.rules, self.discard, self.largest = rules, discard, largest_hand(rules)
        given = None if round is None else round_named(round, rules)
        if given is None and rules.has_contracts:
            given = 1
        self.rounds = [round_rules(rules, given or self._dealing(size)) for size in range(self.largest + 1)]
        self.pack = frozenset(rules.pack)
        self.fewest_copies = min(rules.pack.values())

    def _dealing(self, size: int) -> int:
        return self.rules.deal.index(min(self.rules.deal, key=lambda deal: (abs(deal - size), deal))) + 1

    def solve(self, text: str) -> Best:
        """Raises `UpcardError` unless the game could hold this hand."""
        hand = read_hand(text)
        kinds = set(hand)
        is_plain = 0 < len(hand) <= self.largest and len(hand) - len(kinds) < self.fewest_copies
        if not (is_plain and kinds <= self.pack):
            self._check(hand)
        rules = self.rounds[len(hand)]
        discards = len(hand) == rules.deal + 1 if self.discard is None else self.discard
        arrange = best_turn if discards else best_melds
        if not rules.contract:
            return Best(*arrange(hand, rules), rules.number)
        with exactly():
            return _with_shortfall(arrange(hand, rules), hand, rules)

    def _check(self, hand: list[Card]) -> None:
        rules = self.rules
        if not hand:
            raise UpcardError("there are no cards; write a hand such as `5h 6h 7h Kd`")
        if len(hand) > self.largest:
            raise UpcardError(
                f"{len(hand)} cards are too many for a hand of {rules.title}: the limit is {self.largest}"
            )
        for card, copies in Counter(hand).items():
            if copies > (most := rules.pack.get(card, 0)):
                if not most:
                    raise UpcardError(
                        f"{card} is not in the pack: {rules.title} has no {_kind_lacked(card, rules)}"
                    )
                option, held = "jokers" if card is JOKER else "decks", counted(most, "copy", "copies")
                raise UpcardError(
                    f"the hand has {card} {copies} times, but the pack has {held}; "
                    f"a larger pack takes more players, or the rule `{option}={copies}`"
                )


def _with_shortfall(way: Arrangement, hand: list[Card], rules: RoundRules) -> Best:
    if way.melds:
        return Best(*way, rules.number)
    kept = hand if is_whole_hand(rules) else way.left
    if (count := missing(kept, rules)) == IMPOSSIBLE:
        raise UpcardError(f"under these rules no such hand can lay {in_words(rules.contract)}")
    return Best(*way, rules.number, count, tuple(wanted(kept, rules)))


def _kind_lacked(card: Card, rules: Rules) -> str:
    return "jokers" if card is JOKER else rank_plural(card.rank) if card.suit in rules.suits else "stars"


_solver = lru_cache(maxsize=32)(HandSolver)


def best(
    cards: str | Iterable[str],
    game: str = "five-crowns",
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
