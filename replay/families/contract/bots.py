"""The bots of games with a contract, such as Shanghai."""

from abc import ABC, abstractmethod
from random import Random

from notation import events as e
from notation.cards import Card
from notation.words import counted
from replay.analysis.solver.arrangement import without
from replay.engine.bots import Move, Player, discard, draw, steps_apart, take
from replay.families.contract.laying import next_meld, still_to_lay, whole_contract
from replay.families.contract.solver.gap import gap, is_whole_hand, missing, spare
from replay.referee.live.snapshot import Snapshot

_ASK, _PASS = e.Ask(), e.Pass()
_MOST_SPARE = 8
"""A bot buys no more once it holds this many cards beyond its contract."""
_NEARLY_OUT = 2
_CASUAL_NOTICES = 0.7


class ContractPlayer(Player, ABC):
    """Both bots lay the contract as soon as they hold it, and then lay off all that they can."""

    def __init__(self, view: Snapshot, name: str, rng: Random) -> None:
        super().__init__(view, name, rng)
        self.is_down = view.hands[name].down
        self.needs, self.offers = still_to_lay([m for m in view.melds if m.owner == name], self.rules)

    @abstractmethod
    def notices(self) -> bool:
        """Whether it sees a chance that lies on the table."""

    @abstractmethod
    def risks_a_buy(self) -> bool: ...

    @abstractmethod
    def least_useful(self, cards: list[Card]) -> Card: ...

    def move(self) -> Move:
        if self.view.turn != self.name:
            return self._answer_offer()
        if not self.view.has_drawn:
            return self._pick_up()
        return self._swap() or self._meld() or self._lay_off() or self._end_turn()

    @property
    def room(self) -> int:
        """The cards beyond the contract that the hand will have after a draw."""
        to_keep = self.rules.going_out == "discard"
        return len(self.hand) + 1 - sum(need.size for need in self.needs) - to_keep

    def _use_of(self, card: Card) -> str | None:
        if self.is_down:
            return (
                f"{card} can be laid off" if self.rules.game.lay_off != "never" and self.homes(card) else None
            )
        if missing([*self.hand, card], self.rules, self.needs) < missing(self.hand, self.rules, self.needs):
            return f"{card} brings the contract one card nearer"
        return (
            f"{card} is wild" if card in self.rules.wilds and self.rules.game.wild_limit == "none" else None
        )

    def _pick_up(self) -> Move:
        if self.top is None:
            return draw("there is no live discard")
        if self.is_down and not self.rules.game.take_when_down:
            return draw("a player who is down may not take the discard")
        if self.notices() and (use := self._use_of(self.top)) and self._can_hold_another():
            return take(self.top, use)
        return draw(f"{self.top} {'fits no meld' if self.is_down else 'brings the contract no nearer'}")

    def _can_hold_another(self) -> bool:
        """Whether a card can be kept without giving up one that is as useful."""
        if self.is_down or self.room >= 0:
            return True
        return missing(self.hand, self.rules, self.needs) > 1 - self.room

    def _answer_offer(self) -> Move:
        if self.top is None or self.is_down:
            return Move(_PASS, "more cards would only be more to get rid of")
        if self.room < 0 and missing(self.hand, self.rules, self.needs) <= 2 - self.room:
            return Move(_ASK, "the contract takes more cards than the hand has, and only a buy adds any")
        too_many = self.room + self.rules.game.buy_penalty >= (
            0 if is_whole_hand(self.rules) else _MOST_SPARE
        )
        if self.room >= 0 and (too_many or not self.risks_a_buy()):
            return Move(_PASS, "more cards could cost more than they help")
        if self.notices() and (use := self._use_of(self.top)):
            return Move(_ASK, use)
        return Move(_PASS, f"{self.top} is not worth a buy")

    def _swap(self) -> Move | None:
        game = self.rules.game
        if game.wild_swap == "never" or game.swap_when == ("not-down" if self.is_down else "down"):
            return None
        swap = next(filter(self._gains_by, self.swaps()), None)
        if swap and self.notices():
            return Move(swap, f"{swap.card} frees a wild, which fits in more places")
        return None

    def _gains_by(self, swap: e.Swap) -> bool:
        if self.is_down or not (swap.card and swap.wild):
            return self._may_lay_off()
        after = [*without(self.hand, swap.card), swap.wild]
        return missing(after, self.rules, self.needs) <= missing(self.hand, self.rules, self.needs)

    def _meld(self) -> Move | None:
        one_a_turn = self.rules.game.lay_down == "one-meld"
        if self.is_down or (one_a_turn and self.view.has_melded):
            return None
        if one_a_turn:
            melds = next_meld(self.hand, self.rules, self.needs, self.offers)
            return Move(e.Meld(melds=melds), "this is the contract's next meld") if melds else None
        melds = whole_contract(self.hand, self.rules, self.needs)
        return Move(e.Meld(melds=melds), "the contract is complete") if melds else None

    def _may_lay_off(self) -> bool:
        when = self.rules.game.lay_off
        return self.is_down and (when == "same-turn" or (when == "next-turn" and not self.view.has_melded))

    def _lay_off(self) -> Move | None:
        needs_a_discard = self.rules.going_out == "discard" and len(self.hand) == 1
        return self.lay_off() if self._may_lay_off() and not needs_a_discard else None

    def _end_turn(self) -> Move:
        if len(self.hand) == 1 and self.rules.going_out == "keep-last":
            return Move(_PASS, "the last card cannot be laid off yet, and may not be discarded")
        if len(self.hand) == 1:
            return discard(self.hand[0], f"{self.hand[0]} is the last card")
        if self.is_down:
            card = self.least_useful(self.naturals(self.hand) or self.hand)
            return discard(card, f"{card} is the least likely to be laid off, for what it costs")
        nearest = gap(self.hand, self.rules, self.needs)
        unused = self.naturals(without(self.hand, *(card for part in nearest.parts for card in part)))
        if cards := unused or spare(self.hand, self.rules, self.needs):
            card = self.least_useful(self.naturals(cards) or cards)
            lacks = f", which lacks {counted(nearest.missing, 'card')}" if nearest.missing else ""
            return discard(card, f"{card} is not needed for the contract{lacks}")
        card = self.rng.choice(self.naturals(self.hand) or self.hand)
        return discard(card, "every card has a place in the contract, but one has to go")


class CarefulContract(ContractPlayer):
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
        if self.homes(card):
            return 8
        if self.is_down:
            runs = (meld.stands_for + meld.cards for meld in self.view.melds if meld.kind == "run")
            return 3 * any(isinstance(c, Card) and steps_apart(card, c) == 2 for run in runs for c in run)
        kinds, others = {need.kind for need in self.needs}, without(self.hand, card)
        worth = 3 * sum(other.rank == card.rank for other in others) if "set" in kinds else 0
        if "run" in kinds and card not in others:
            worth += sum(max(4 - steps_apart(card, other), 0) for other in set(others))
        return worth


class CasualContract(ContractPlayer):
    """Does not always look at the table, buys whatever helps, and throws any card that it does not need."""

    def notices(self) -> bool:
        return self.rng.random() < _CASUAL_NOTICES

    def risks_a_buy(self) -> bool:
        return True

    def least_useful(self, cards: list[Card]) -> Card:
        return self.rng.choice(cards)
