"""Finds in a learner's hand the cards that a move names only by their rank: `a 9`, `three kings`."""

from collections.abc import Callable, Sequence
from itertools import islice, product

from notation import events as e
from notation.cards import Card, Cards, Laid, LaidCards, Rank, less, may_be, wholly_seen
from notation.diagnostics import UpcardError
from notation.words import listed, quoted, rank_plural, written
from replay.referee.live.snapshot import Snapshot
from replay.rules import table_moves
from replay.rules.hand_melds import choices
from replay.rules.melds import is_meld
from replay.teaching.tutor.choices import Actions

_MOST_WAYS = 256


def _ways(cards: LaidCards, hand: Sequence[Card]) -> list[LaidCards]:
    """Each way to give the ranks their suits. Raises `UpcardError` if the hand has too few of one."""
    ranks = [card for card in cards if isinstance(card, Rank)]
    options = []
    for rank in dict.fromkeys(ranks):
        alike, count = [card for card in hand if card.rank == rank.rank], ranks.count(rank)
        if len(alike) < count:
            few = f"only {written(alike)}"
            raise UpcardError(f"you hold {few if alike else f'no {rank_plural(rank.rank)}'}")
        options.append(list(choices(alike, count)))
    return [_filled(cards, sum(way, ())) for way in islice(product(*options), _MOST_WAYS)]


def _filled(cards: LaidCards, named: Cards) -> LaidCards:
    spare = list(named)
    filled: list[Laid] = []
    for card in cards:
        filled.append(
            spare.pop(next(n for n, each in enumerate(spare) if may_be(each, card)))
            if isinstance(card, Rank)
            else card
        )
    return tuple(filled)


def _named(cards: LaidCards, hand: list[Card], will_do: Callable[[LaidCards], bool]) -> LaidCards:
    """Takes the cards out of the hand. Raises `UpcardError` where the learner has a choice to make."""
    if Rank not in map(type, cards):
        return cards
    ways = _ways(cards, hand)
    first, *others = [way for way in ways if will_do(way)] or ways[:1]
    if others:
        which = listed([quoted(written(way)) for way in (first, *others[:5])], "or")
        raise UpcardError(f"{'which one' if len(cards) == 1 else 'which'}: {which}?")
    hand[:] = less(hand, less(wholly_seen(first), wholly_seen(cards)))
    return first


def _with_suits(action: e.Action, hand: list[Card], view: Snapshot) -> e.Action:
    def fits(cards: LaidCards) -> bool:
        return any(table_moves.lay_offs(wholly_seen(cards), view.targets, view.rules))

    def wins_a_wild(cards: LaidCards) -> bool:
        return any(table_moves.swaps(wholly_seen(cards), view.targets, view.rules))

    match action:
        case e.Meld(melds=melds):
            return e.Meld(
                melds=tuple(_named(meld, hand, lambda way: is_meld(way, view.rules)) for meld in melds)
            )
        case e.LayOff(cards=cards):
            return action.model_copy(update={"cards": _named(cards, hand, fits)})
        case e.Swap(card=card):
            return action.model_copy(update={"card": _named((card,), hand, wins_a_wild)[0]})
        case e.Discard(cards=cards):
            return action.model_copy(update={"cards": _named(cards, hand, bool)})
        case e.Take(cards=(Rank() as rank,)) if view.pile and may_be(view.pile[-1], rank):
            return e.Take(cards=view.pile[-1:])
        case e.Buy(card=card, penalty=penalty):
            is_on_top = isinstance(card, Rank) and view.pile and may_be(view.pile[-1], card)
            return e.Buy(
                card=view.pile[-1] if is_on_top else card, penalty=penalty if any(penalty or ()) else None
            )
    return action


def with_cards_named(actions: Sequence[e.Action], name: str, view: Snapshot) -> Actions:
    """Raises `UpcardError` if the hand has no such card, or several that would do."""
    taken = wholly_seen(view.pile[-1:]) if e.Take in map(type, actions) else ()
    named = [card for action in actions for card in wholly_seen(e.cards_played(action))]
    hand = list(less([*view.hands[name].cards, *taken], named))
    return tuple(_with_suits(action, hand, view) for action in actions)
