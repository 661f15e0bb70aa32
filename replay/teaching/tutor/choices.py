"""What a learner can do at the dealer's table, and why a move is refused. It goes by what they have seen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import Literal, NamedTuple

from notation import events as e
from notation.cards import Card, Laid
from notation.diagnostics import Diagnostic, UpcardError
from replay.analysis.best_play import Planner
from replay.analysis.bots import careful
from replay.analysis.odds.next_draw import NoOddsError, Odds, odds
from replay.analysis.solver.best import best_melds
from replay.engine.bots import Move, Player
from replay.engine.cards import cards_played
from replay.engine.dealer import Dealer
from replay.families.contract.solver.gap import missing
from replay.referee.codes import Code
from replay.referee.live.snapshot import Snapshot
from replay.teaching.card_signs import sign, spoken_fault
from replay.teaching.narration_secrets import discreet

Actions = tuple[e.Action, ...]
Kind = Literal["draw", "take", "buy", "pass", "out", "finish", "meld", "lay-off", "swap", "discard"]

_HOMES_OF_A_WILD = 2
"""A wild fits nearly every meld. The rest can be typed."""
_PLAYS_CARDS = (e.Meld, e.LayOff, e.Swap, e.Discard, e.GoOut)


class Choice(NamedTuple):
    kind: Kind
    actions: Actions
    penalty: int = 0
    """For a `finish`: what the cards left will cost."""


class Progress(NamedTuple):
    """How near a hand is to its goal."""

    melds: Sequence[Sequence[Laid]] = ()
    missing: int = 0
    """The cards that the contract lacks."""


class Tutor:
    """Stands behind one player while the dealer waits for their move."""

    def __init__(self, dealer: Dealer, name: str) -> None:
        self.dealer, self.name = dealer, name

    @property
    def view(self) -> Snapshot:
        return self.dealer.view(self.name)

    def choices(self) -> list[Choice]:
        """The legal moves that are worth a place in a menu, the discards last."""
        return [choice for choice in self._candidates() if self._is_legal(choice.actions)]

    def progress(self) -> Progress:
        view = self.view
        hand = view.hands[self.name].cards
        if not view.rules.contract:
            return Progress(melds=best_melds(hand, view.rules).melds)
        has_laid = any(meld.owner == self.name for meld in view.melds)
        return Progress(missing=0 if has_laid else missing(hand, view.rules))

    def hint(self) -> Move:
        return careful(self.view, self.name, Random(0))

    def odds(self) -> Odds | None:
        """Those of the draw that the player is about to make. In a last turn only the points matter."""
        with suppress(NoOddsError):
            if self.dealer.waiting == (self.name, "draw") and not self.view.out:
                return odds(self.view, self.name)
        return None

    def objection(self, actions: Actions) -> Diagnostic | None:
        """The referee's first fault in a move. Raises `UpcardError` for what is no move at this table."""
        faults = self._faults(actions) or self._unfinished(actions)
        return spoken_fault(discreet(faults[0], self.name), self.view.hands) if faults else None

    def doubt(self, actions: Actions, menu: Sequence[Choice]) -> str | None:
        """Why a legal discard looks like a slip of the eye or the finger."""
        view, first = self.view, actions[0]
        if not isinstance(first, e.Discard) or not self._is_legal(actions) or menu[0].actions == actions:
            return None
        if menu[0].kind in ("out", "finish", "meld"):
            return f"you can {'go out' if menu[0].kind == 'out' else 'lay cards down first'}: choice 1"
        is_wasted = not view.out and first.cards[0] in view.rules.wilds and self.hint().action != first
        return f"{sign(first.cards[0])} is wild, and can stand for any card" if is_wasted else None

    def _is_legal(self, actions: Actions) -> bool:
        with suppress(UpcardError):
            return self.objection(actions) is None
        return False

    def _faults(self, actions: Actions) -> list[Diagnostic]:
        first = actions[0]
        if isinstance(first, e.Buy) and first.penalty:
            raise UpcardError("the penalty card cannot be chosen; type just `buy`")
        is_own_turn = self.view.turn == self.name
        if isinstance(first, e.Buy | e.Ask) and is_own_turn:
            return self._judged((e.Buy(),)) or self.dealer.faults(first)
        if len(actions) == 1 and not (isinstance(first, e.GoOut) and is_own_turn):
            return self.dealer.faults(first)
        for action in actions:
            if not isinstance(action, e.GoOut) or not is_own_turn:
                self.dealer.faults(action)  # alone it may be illegal, but it must be a move
            if not isinstance(action, _PLAYS_CARDS):
                raise UpcardError("that move stands alone; type the rest after it")
        return self._judged(actions)

    def _judged(self, actions: Actions) -> list[Diagnostic]:
        live = self.dealer.live
        return live.faults(live.line(self.name, *actions))

    def _unfinished(self, actions: Actions) -> list[Diagnostic]:
        """Melds cannot be picked up again, so they are taken only if the turn could end after them."""
        kinds = set(map(type, actions))
        if e.Meld not in kinds or e.Discard in kinds or not (left := self._left_after(actions)):
            return []
        faults = self._judged((*actions, e.Discard(cards=(left[0],))))
        return [fault for fault in faults if fault.code != Code.LAST_CARD]

    def _left_after(self, actions: Actions) -> list[Card]:
        hand = Counter(self.view.hands[self.name].cards)
        for action in actions:
            hand.subtract(filter(None, cards_played(action)))
            hand.update([action.wild] if isinstance(action, e.Swap) and action.wild else [])
        return list(hand.elements())

    def _candidates(self) -> Iterator[Choice]:
        view = self.view
        if view.turn != self.name:
            yield from (Choice("buy", (e.Buy(card=view.pile[-1]),)), Choice("pass", (e.Pass(),)))
        elif not view.has_drawn:
            yield Choice("draw", (e.Draw(),))
            yield from [Choice("take", (e.Take(cards=view.pile[-1:]),))] if view.pile else []
        else:
            hand = view.hands[self.name].cards
            yield from self._melds(view, hand)
            yield from _on_the_table(Player(view, self.name, Random(0)))
            yield Choice("pass", (e.Pass(),))
            yield from (Choice("discard", (e.Discard(cards=(card,)),)) for card in dict.fromkeys(hand))

    def _melds(self, view: Snapshot, hand: Sequence[Card]) -> Iterator[Choice]:
        play = Planner(view, self.name).best(hand)
        if play.is_out:
            yield Choice("out", play.events)
        elif view.out and (play.melds or play.lay_offs):
            yield Choice("finish", play.events, play.penalty)
        elif view.rules.contract and play.melds:
            yield Choice("meld", (*play.swaps, e.Meld(melds=play.melds)))


def _on_the_table(player: Player) -> Iterator[Choice]:
    for card in dict.fromkeys(player.hand):
        homes = player.homes(card)
        for meld in homes[:_HOMES_OF_A_WILD] if card in player.rules.wilds else homes:
            yield Choice("lay-off", (e.LayOff(cards=(card,), on=meld.owner, meld=meld.number),))
    yield from (Choice("swap", (swap,)) for swap in dict.fromkeys(player.swaps()))
