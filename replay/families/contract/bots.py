"""The bots of games with a contract, such as Shanghai."""

from abc import ABC, abstractmethod
from random import Random

from notation import events as e
from notation.cards import Card, without
from notation.message import Message
from notation.words import counted
from replay.engine.bots import Bot, Decision, FamilyBots, discard, draw, take
from replay.families.contract.laying import next_meld, whole_contract
from replay.families.contract.solver.gap import gap, in_the_way, missing, spare
from replay.families.contract.solver.more_melds import further_melds
from replay.referee.live.snapshot import Snapshot
from replay.rules import table_moves
from replay.rules.table_moves import Fit

_ASK, _PASS = e.Ask(), e.Pass()
_MOST_SPARE = 8
"""A bot buys no more once it holds this many cards beyond its contract."""
_NEARLY_OUT = 2
_CASUAL_NOTICES = 0.7


def _steps_apart(first: Card, second: Card) -> int:
    """How far two cards are from one another in a run, where an ace may stand at either end."""
    if first.suit != second.suit:
        return 99
    low, high = sorted((first.rank, second.rank))
    return min(high - low, 14 - high) if low == 1 else high - low


class ContractBot(Bot, ABC):
    """Both bots lay the contract as soon as they hold it, and then lay off all that they can."""

    def __init__(self, view: Snapshot, name: str, rng: Random) -> None:
        super().__init__(view, name, rng)
        self.is_down = view.hands[name].down
        self.needs = tuple(sorted(self.may.to_lay, key=lambda need: -need.size))

    @abstractmethod
    def notices(self) -> bool:
        """Whether it sees a chance that lies on the table."""

    @abstractmethod
    def risks_a_buy(self) -> bool: ...

    @abstractmethod
    def least_useful(self, cards: list[Card]) -> Card: ...

    def move(self) -> Decision:
        if self.view.turn != self.name:
            return self._answer_offer()
        if not self.view.has_drawn:
            return self._pick_up()
        if self.may.must_play:
            return (self._lay_off() if self.is_down else self._meld()) or self._end_turn()
        return self._swap() or self._meld() or self._lay_off() or self._end_turn()

    @property
    def room(self) -> int:
        """The cards beyond the contract that the hand will have after a draw."""
        to_keep = 1 if self.rules.must_discard_last else 0
        return len(self.hand) + 1 - sum(need.size for need in self.needs) - to_keep

    def _use_of(self, card: Card) -> Message | None:
        if self.is_down:
            return Message(card, " can be laid off") if self.may.lay_off_later and self.fits(card) else None
        if missing([*self.hand, card], self.rules, self.needs) < missing(self.hand, self.rules, self.needs):
            return Message(card, " brings the contract one card nearer")
        return (
            Message(card, " is wild") if card in self.rules.wilds and self.rules.wilds_go_anywhere else None
        )

    def _pick_up(self) -> Decision:
        if self.top is None:
            return draw("there is no live discard")
        if not self.may.take:
            return draw("a player who is down may not take the discard")
        if self.notices() and (use := self._use_of(self.top)) and self._can_hold_another():
            return take(self.top, use)
        return draw(
            Message(self.top, f" {'fits no meld' if self.is_down else 'brings the contract no nearer'}")
        )

    def _can_hold_another(self) -> bool:
        """Whether a card can be kept without giving up one that is as useful."""
        if self.is_down or self.room >= 0:
            return True
        return missing(self.hand, self.rules, self.needs) > 1 - self.room

    def _answer_offer(self) -> Decision:
        if self.top is None or self.is_down:
            return Decision(_PASS, "more cards would only be more to get rid of")
        if self.room < 0 and missing(self.hand, self.rules, self.needs) <= 2 - self.room:
            return Decision(_ASK, "the contract takes more cards than the hand has, and only a buy adds any")
        too_many = self.room + self.rules.game.buy_penalty >= (0 if self.rules.all_at_once else _MOST_SPARE)
        if self.room >= 0 and (too_many or not self.risks_a_buy()):
            return Decision(_PASS, "more cards could cost more than they help")
        if self.notices() and (use := self._use_of(self.top)):
            return Decision(_ASK, use)
        return Decision(_PASS, Message(self.top, " is not worth a buy"))

    def _swap(self) -> Decision | None:
        swaps = table_moves.swaps(self.naturals(self.hand), self.targets if self.may.swap else (), self.rules)
        swap = next(filter(self._gains_by, swaps), None)
        if swap and self.notices():
            return Decision(swap.action, Message(swap.card, " frees a wild, which fits in more places"))
        return None

    def _gains_by(self, swap: Fit) -> bool:
        if not swap.wild:
            return False
        after = [*without(self.hand, swap.card), swap.wild]
        if self.rules.game.swapped_wild == "at-once":
            return self._can_play_at_once(swap, swap.wild, after)
        if self.is_down:
            return self.may.lay_off
        return missing(after, self.rules, self.needs) <= missing(self.hand, self.rules, self.needs)

    def _can_play_at_once(self, swap: Fit, wild: Card, hand: list[Card]) -> bool:
        if not self.is_down:
            melds = () if self.rules.one_meld_a_turn else whole_contract(sorted(hand), self.rules, self.needs)
            return any(wild in meld for meld in melds)
        targets = [
            each._replace(readings=swap.after) if each is swap.target else each for each in self.targets
        ]
        return self.may.lay_off and any(table_moves.lay_offs([wild], targets, self.rules))

    def _meld(self) -> Decision | None:
        if not self.may.meld:
            return None
        if self.is_down:
            more = further_melds(self.hand, self.rules)
            return Decision(e.Meld(melds=more), "more melds may follow the contract") if more else None
        if self.rules.one_meld_a_turn:
            melds = next_meld(self.hand, self.rules, self.needs, self.may.laid)
            return Decision(e.Meld(melds=melds), "this is the contract's next meld") if melds else None
        melds = whole_contract(self.hand, self.rules, self.needs)
        return Decision(e.Meld(melds=melds), "the contract is complete") if melds else None

    def _lay_off(self) -> Decision | None:
        return self.lay_off() if self.may.lay_off else None

    def _end_turn(self) -> Decision:
        if self.may.keep_last_card:
            return Decision(_PASS, "the last card cannot be laid off yet, and may not be discarded")
        if len(self.hand) == 1:
            return discard(self.hand[0], Message(self.hand[0], " is the last card"))
        if self.is_down:
            card = self.least_useful(self.naturals(self.hand) or self.hand)
            return discard(card, Message(card, " is the least likely to be laid off, for what it costs"))
        if cards := in_the_way(self.hand, self.rules, self.needs):
            card = self.dearest(cards)
            return discard(card, Message(card, " lengthens a run, and must go before that is laid"))
        nearest = gap(self.hand, self.rules, self.needs)
        unused = self.naturals(without(self.hand, *(card for part in nearest.parts for card in part)))
        if cards := unused or [c for c in spare(self.hand, self.rules, self.needs) if c in self.discardable]:
            card = self.least_useful(self.naturals(cards) or cards)
            lacks = f", which lacks {counted(nearest.missing, 'card')}" if nearest.missing else ""
            return discard(card, Message(card, f" is not needed for the contract{lacks}"))
        card = self.rng.choice(self.naturals(self.hand) or self.hand)
        return discard(card, "every card has a place in the contract, but one has to go")


class CarefulContract(ContractBot):
    """Misses nothing on the table, keeps the cards with prospects, and sheds points when the end is near."""

    def notices(self) -> bool:
        return True

    def risks_a_buy(self) -> bool:
        return not self._end_is_near()

    def _end_is_near(self) -> bool:
        others = (hand for name, hand in self.view.hands.items() if name != self.name)
        return any(hand.down and len(hand.cards) + hand.hidden <= _NEARLY_OUT for hand in others)

    def least_useful(self, cards: list[Card]) -> Card:
        weight = 1.0 if self._end_is_near() else 0.2
        return min(cards, key=lambda card: self._prospects(card) - weight * self.rules.cost[card])

    def _prospects(self, card: Card) -> float:
        """In points. A card that fits the table is worth keeping, also to keep it from the others."""
        if self.fits(card):
            return 8
        if self.is_down:
            runs = (meld.stands_for + meld.cards for meld in self.view.melds if meld.kind == "run")
            is_near = any(isinstance(c, Card) and _steps_apart(card, c) == 2 for run in runs for c in run)
            return 3 if is_near else 0
        kinds, others = {need.kind for need in self.needs}, without(self.hand, card)
        worth = 3 * sum(other.rank == card.rank for other in others) if "set" in kinds else 0
        if "run" in kinds and card not in others:
            worth += sum(max(4 - _steps_apart(card, other), 0) for other in set(others))
        return worth


class CasualContract(ContractBot):
    """Does not always look at the table, buys whatever helps, and throws any card that it does not need."""

    def notices(self) -> bool:
        return self.rng.random() < _CASUAL_NOTICES

    def risks_a_buy(self) -> bool:
        return True

    def least_useful(self, cards: list[Card]) -> Card:
        return self.rng.choice(cards)


BOTS = FamilyBots(CarefulContract, CasualContract)
