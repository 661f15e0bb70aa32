"""The bots of games in which any melds will do, such as Five Crowns."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache

from notation import events as e
from notation.cards import JOKER, Card, card_of, without
from notation.message import Message
from notation.words import counted
from replay.analysis.solver.arrangement import Arrangement
from replay.analysis.solver.best import best_melds, best_turn
from replay.engine.bots import Bot, Decision, FamilyBots, discard, draw, take
from replay.families.crowns.glance import at_a_glance, turn_at_a_glance
from replay.rules.melds import SHORTEST
from replay.rules.rounds import RoundRules
from replay.rules.wild_limits import most_wilds

_POINTS_AN_OUT = 1.0
"""What it is worth to keep a card, for each unseen card that would meld it."""
_RESTLESS = 0.15
"""How often a bot breaks up its melds once the stock has been through: the card it waits for may be held."""
_CASUAL_NOTICES = 0.5
_CASUAL_PATIENCE = 0.6
"""How often it holds on to its pairs, rather than throw any card that is in no meld."""


@lru_cache(maxsize=256)
def _best_turn(hand: tuple[Card, ...], rules: RoundRules) -> Arrangement:
    return best_turn(hand, rules)


class CrownsBot(Bot, ABC):
    """Both bots go out as soon as they see that they can."""

    @abstractmethod
    def arrange(self, hand: Sequence[Card]) -> Arrangement:
        """The melds and the discard that it sees in a hand that has drawn."""

    @abstractmethod
    def pick_up(self, top: Card) -> Decision: ...

    @abstractmethod
    def throw_away(self, loose: list[Card]) -> Decision:
        """Discards one of the naturals that are in no meld."""

    def move(self) -> Decision:
        if self.view.has_drawn:
            return self._play()
        if self.top is None:
            return draw("there is no discard to take")
        if not self.can_draw:
            return take(self.top, "the stock is used up")
        return self.pick_up(self.top)

    def after(self, card: Card) -> Arrangement:
        return self.arrange([*self.hand, card])

    def _play(self) -> Decision:
        way = self.arrange(self.hand)
        if way.melds and not way.left and not way.discard:
            return Decision(e.Meld(melds=way.melds), "every card melds")
        if way.melds and not way.left:
            return Decision(e.Meld(melds=way.melds), "every card but the discard melds")
        if self.view.out and way.melds:
            reason = f"this is the last turn, and these melds leave {counted(way.penalty, 'point')}"
            return Decision(e.Meld(melds=way.melds), reason)
        if self.view.out or self.view.has_melded:
            return self._finish()
        if self.view.restocked is not None and self.rng.random() < _RESTLESS:
            return discard(
                self.rng.choice(self._stale()), "the hand is stuck, so it is time to try another way"
            )
        loose = [*way.left, *filter(None, [way.discard])]
        naturals = self.naturals(loose)
        wilds = without(loose, *naturals)
        room = max(most_wilds(kind, SHORTEST, self.rules) for kind in ("set", "run"))
        if naturals and len(wilds) <= len(naturals) * room:
            return self.throw_away(naturals)
        if wilds[0] not in self.discardable:
            return self.throw_away(naturals or self.naturals(self.hand))
        return discard(self.dearest(wilds), "the melds have no room for another wild")

    def _stale(self) -> Sequence[Card]:
        return self.naturals(self.hand) or self.hand if self.rules.wilds_go_anywhere else self.discardable

    def _finish(self) -> Decision:
        if self.may.lay_off and (move := self.lay_off()):
            return move
        card = self.dearest(self.discardable)
        return discard(
            card, Message(card, f" is the {'dearest card left' if len(self.hand) > 1 else 'last card'}")
        )


class CarefulCrowns(CrownsBot):
    """Counts the cards that it has seen, and weighs what a card costs against its chance of being melded."""

    def arrange(self, hand: Sequence[Card]) -> Arrangement:
        return _best_turn(tuple(sorted(hand)), self.rules)

    def pick_up(self, top: Card) -> Decision:
        way = self.after(top)
        if not way.left:
            return take(top, Message("with ", top, " all the cards meld"))
        if self.view.out:
            return self._last_pick(top, way.penalty)
        now = best_melds(self.hand, self.rules)
        if top in self.rules.wilds and way.penalty < now.penalty:
            return take(top, Message(top, " is wild"))
        if len(way.left) < len(now.left) and way.penalty < now.penalty:
            return take(top, Message(top, " goes into a meld"))
        return draw(Message(top, " goes into no meld"))

    def _last_pick(self, top: Card, penalty: int) -> Decision:
        unseen = self.unseen
        expected = sum(self.after(card).penalty * n for card, n in unseen.items()) / max(unseen.total(), 1)
        reason = Message(
            top, f" leaves {counted(penalty, 'point')}, and a draw leaves {expected:.1f} on average"
        )
        return take(top, reason) if penalty <= expected else draw(reason)

    def throw_away(self, loose: list[Card]) -> Decision:
        card = max(loose, key=lambda card: self._promise(without(loose, card)) + self.rules.cost[card])
        if self._outs(card, without(loose, card)):
            return discard(card, Message(card, " costs most for its chance of a meld"))
        return discard(card, Message(card, " is in no meld, and goes with no other loose card"))

    def _promise(self, loose: Sequence[Card]) -> float:
        outs = (self._outs(card, without(loose, card)) for card in loose)
        return _POINTS_AN_OUT * sum(self.unseen[out] for cards in outs for out in cards)

    def _outs(self, card: Card, others: Sequence[Card]) -> set[Card]:
        """The cards that would make a meld of this one and another."""
        rules, outs = self.rules, set[Card]()
        for other in others:
            if other.rank == card.rank:
                outs.update(card_of(card.rank, suit) for suit in rules.game.suits)
            elif other.suit == card.suit and abs(other.rank - card.rank) <= 2:
                low, high = sorted((card.rank, other.rank))
                ranks = range(max(high - 2, rules.lowest), min(low + 2, rules.highest) + 1)
                outs.update(card_of(rank, card.suit) for rank in ranks if rank not in (low, high))
        return outs


class CasualCrowns(CrownsBot):
    """Collects cards of a rank, often draws without a look at the discard, and minds points too late."""

    def arrange(self, hand: Sequence[Card]) -> Arrangement:
        return turn_at_a_glance(hand, self.rules)

    def pick_up(self, top: Card) -> Decision:
        if top is JOKER or self.rng.random() < _CASUAL_NOTICES:
            loose = at_a_glance(self.hand, self.rules).left
            if len(self.after(top).left) < len(loose):
                return take(top, Message(top, " goes into a meld"))
            if top in self.rules.wilds and not self.view.out and self.naturals(loose):
                return take(top, Message(top, " is wild"))
            if not self.view.out and [card.rank for card in loose].count(top.rank) == 1:
                return take(top, Message(top, " makes a pair"))
        return draw("the stock may have something better")

    def throw_away(self, loose: list[Card]) -> Decision:
        ranks = [card.rank for card in loose]
        single = [card for card in loose if ranks.count(card.rank) == 1]
        card = self.rng.choice(single if single and self.rng.random() < _CASUAL_PATIENCE else loose)
        return discard(card, Message(card, " is in no meld"))


BOTS = FamilyBots(CarefulCrowns, CasualCrowns)
