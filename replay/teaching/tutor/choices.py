"""What a learner can do at the dealer's table, and why a move is refused. It goes by what they have seen."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Literal, NamedTuple

from notation import events as e
from notation import message as m
from notation.diagnostics import Diagnostic, UpcardError
from notation.log import Line
from notation.message import Message
from replay.analysis.odds.next_draw import NoOddsError, Odds, odds
from replay.analysis.solver.best import planner_for
from replay.engine.bots import Decision, careful
from replay.engine.dealer import GameDealer
from replay.referee.live.secrets import fault_as_seen_by
from replay.referee.live.snapshot import Snapshot, claims_without_melds
from replay.rules import table_moves
from replay.rules.rounds import as_held
from replay.teaching.family import Nearness, teacher_of

Actions = tuple[e.Action, ...]
MoveKind = Literal["draw", "take", "buy", "pass", "out", "finish", "meld", "lay-off", "swap", "discard"]
MELDING: tuple[MoveKind, ...] = ("out", "finish", "meld")

_HOMES_OF_A_WILD = 2
"""A wild fits nearly every meld. The rest can be typed."""
_PLAYS_CARDS = (e.Meld, e.LayOff, e.Swap, e.Discard, e.GoOut)


class MenuMove(NamedTuple):
    kind: MoveKind
    actions: Actions
    penalty: int = 0
    """For a `finish`: what the cards left will cost."""


class Tutor:
    """Stands behind one player while the dealer waits for their move."""

    def __init__(self, dealer: GameDealer, name: str) -> None:
        self.dealer, self.name = dealer, name

    @property
    def view(self) -> Snapshot:
        return self.dealer.view(self.name)

    def choices(self) -> list[MenuMove]:
        """The legal moves that are worth a place in a menu. The discards come last."""
        return [choice for choice in self._candidates() if self._is_legal(choice.actions)]

    def nearness(self) -> Nearness:
        return teacher_of(self.dealer.rules).nearness(self.view, self.name)

    def hint(self) -> Decision:
        return careful(self.view, self.name, Random(0))

    def odds(self) -> Odds | None:
        """Those of the draw that the player is about to make. In a last turn only the points matter."""
        with suppress(NoOddsError):
            if self.dealer.waiting == (self.name, "draw") and not self.view.out:
                return odds(self.view, self.name)
        return None

    def objection(self, actions: Actions) -> Diagnostic | None:
        """The referee's first fault in a move. Raises `UpcardError` for what is no move at this table."""
        faults = self._faults(actions)
        if not faults and e.Meld in map(type, actions):  # melds cannot be picked up again
            faults = self.dealer.live.unfinished(self._line(actions))
        return fault_as_seen_by(self.name, faults[0]) if faults else None

    def doubt(self, actions: Actions, menu: Sequence[MenuMove]) -> Message | None:
        """Why a legal discard looks like a slip of the eye or the finger."""
        view, first = self.view, actions[0]
        if not isinstance(first, e.Discard) or not self._is_legal(actions) or menu[0].actions == actions:
            return None
        if menu[0].kind in MELDING:
            return Message(f"you can {'go out' if menu[0].kind == 'out' else 'lay cards down first'}")
        is_wasted = not view.out and first.cards[0] in view.rules.wilds and self.hint().action != first
        return Message(m.cards(first.cards), " is wild, and can stand for any card") if is_wasted else None

    def _is_legal(self, actions: Actions) -> bool:
        with suppress(UpcardError):
            return self.objection(actions) is None
        return False

    def _faults(self, actions: Actions) -> list[Diagnostic]:
        first, live = actions[0], self.dealer.live
        if isinstance(first, e.Buy) and first.penalty:
            raise UpcardError("the penalty card cannot be chosen; type just `buy`")
        is_own_turn = self.view.turn == self.name
        if isinstance(first, e.Buy | e.Ask) and is_own_turn:
            return live.faults(self._line((e.Buy(),))) or self.dealer.faults(first)
        if len(actions) == 1 and not (isinstance(first, e.GoOut) and is_own_turn):
            return self.dealer.faults(first)
        if claims_without_melds(actions, self.view, self.name):
            raise UpcardError("say which melds you lay, or type `out` alone")
        for action in actions:
            if not isinstance(action, e.GoOut) or not is_own_turn:
                self.dealer.faults(action)  # alone it may be illegal, but it must be a move
            if not isinstance(action, _PLAYS_CARDS):
                raise UpcardError("that move stands alone; type the rest after it")
        return live.faults(self._line(actions))

    def _line(self, actions: Actions) -> Line:
        return self.dealer.live.line(self.name, *actions)

    def _candidates(self) -> Iterator[MenuMove]:
        view = self.view
        if view.turn != self.name:
            yield from (MenuMove("buy", (e.Buy(card=view.pile[-1]),)), MenuMove("pass", (e.Pass(),)))
        elif not view.has_drawn:
            yield MenuMove("draw", (e.Draw(),))
            if view.may[self.name].take:
                yield MenuMove("take", (e.Take(cards=view.pile[-1:]),))
        else:
            yield from self._melds(view)
            yield from self._on_the_table(view)
            if view.may[self.name].keep_last_card:
                yield MenuMove("pass", (e.Pass(),))
            hand = dict.fromkeys(as_held(view.hands[self.name].cards, view.rules))
            yield from (MenuMove("discard", (e.Discard(cards=(card,)),)) for card in hand)

    def _melds(self, view: Snapshot) -> Iterator[MenuMove]:
        play = planner_for(view, self.name).best(view.hands[self.name].cards)
        if play.is_out:
            yield MenuMove("out", play.events)
        elif view.out and (play.melds or play.lay_offs):
            yield MenuMove("finish", play.events, play.penalty)
        elif play.melds and view.rules.game.goes_down:
            yield MenuMove("meld", play.up_to_the_melds)

    def _on_the_table(self, view: Snapshot) -> Iterator[MenuMove]:
        rules, may, hand = view.rules, view.may[self.name], sorted(set(view.hands[self.name].cards))
        for card in hand if may.lay_off else ():
            fits = table_moves.lay_offs([card], view.targets, rules)
            for fit in islice(fits, _HOMES_OF_A_WILD if card in rules.wilds else None):
                yield MenuMove("lay-off", (fit.action,))
        naturals = [card for card in hand if card not in rules.wilds]
        for fit in table_moves.swaps(naturals if may.swap else (), view.targets, rules):
            yield MenuMove("swap", (fit.action,))
