"""Runs a game for bots and people: deals, asks each player in turn for a move, and keeps the log."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Literal, NamedTuple, Self

from notation import events as e
from notation.cards import JOKER
from notation.diagnostics import Diagnostic, UpcardError
from notation.log import Line
from replay.engine.cards import Cards, cards_played, in_order
from replay.engine.log import turn_by_turn
from replay.engine.scores import is_scored, round_scores, standing
from replay.referee.live.game import LiveGame
from replay.referee.live.snapshot import Snapshot
from replay.referee.match.rounds import kinds_in
from replay.referee.scoring.ledger import lowest
from replay.rules.presets import House
from replay.rules.ruleset import Rules
from replay.sources.games import Game

MOST_TURNS = 60
"""For each player. A round with a contract is then a stalemate, as it is when no card is left to draw."""

_MOVES = (e.Draw, e.Take, e.Meld, e.LayOff, e.Swap, e.Discard)
_ONLOOKER = "#"
"""No player can have this name, so its view holds only what everybody has seen."""


class Question(NamedTuple):
    """Whose move the dealer waits for: the start of a turn, the rest of it, or whether they want to buy."""

    player: str
    kind: Literal["draw", "play", "buy"]


class Dealer:
    """It holds the cards and trusts the moves that it is given. `faults` says whether one is legal."""

    def __init__(self, live: LiveGame, rng: Random) -> None:
        self.live, self.rng, self.rules = live, rng, live.rules
        self.totals = dict.fromkeys(live.log.players, 0)
        self._cards = Cards({}, [], [], rng)
        self._to_play = list(range(1, self.rules.rounds + 1))
        self._to_ask: list[str] = []
        self._callers: list[str] = []
        self._turns = 0
        self._table = live.table(_ONLOOKER)

    @classmethod
    def start(
        cls, game: str, players: Sequence[str], rng: Random, house: House = (), first_round: int = 1
    ) -> Self:
        """Raises `UpcardError` for a table that the rules do not allow."""
        dealer = cls(LiveGame.start(game, players, house, first_round), rng)
        check_table(dealer.rules, len(players))
        dealer._strike_off(first_round)
        dealer._deal_cards(dealer._cut() if dealer.rules.has_contracts else rng.choice(players))
        return dealer

    @classmethod
    def resume(cls, game: Game, rng: Random) -> Self:
        """Goes on from a log's last line. Raises `UpcardError` unless it is legal and has every card."""
        dealer, lines = cls(LiveGame(game), rng), game.log.rounds[-1].lines
        table, (totals, rounds) = dealer._table, standing(game)
        dealer.totals = totals
        for number in rounds:
            dealer._strike_off(number)
        if not kinds_in(lines) & {e.Deal, e.Upcard}:
            dealer._deal_cards(table.dealer or rng.choice(list(table.hands)))
            return dealer
        if not (table.turn or table.over):
            raise UpcardError("it is not known whose turn it is; add the round's `dealer` line")
        dealer._cards = Cards.left_by(dealer.live.table(), rng)
        dealer._turns = sum(isinstance(event, e.Draw | e.Take) for line in lines for event in line.events)
        if table.over and not is_scored(lines):
            dealer._close_round()
        dealer._call_a_stalemate_if_stuck()
        return dealer

    @property
    def waiting(self) -> Question | None:
        """`None` when the round is over."""
        if self._to_ask:
            return Question(self._to_ask[0], "buy")
        turn = self._table.turn
        return Question(turn, "play" if self._table.has_drawn else "draw") if turn else None

    @property
    def finished(self) -> bool:
        return self._table.over and not self._to_play

    def view(self, name: str) -> Snapshot:
        """The table as one player has seen it."""
        table = self._table
        own = replace(table.hands[name], cards=tuple(self._cards.hands[name]), hidden=0)
        restocked = table.restocked and self.live.table(name).restocked
        return replace(table, hands={**table.hands, name: own}, restocked=restocked)

    def text(self) -> str:
        """The log so far, with every card."""
        return turn_by_turn(self.live.log)

    def deal(self) -> list[Line]:
        """Starts the next round, and gives its first lines."""
        if self.waiting or self.finished:
            raise UpcardError("the game is over" if self.finished else "the round is still being played")
        number = self.rng.choice(self._to_play) if self.rules.round_order == "any" else self._to_play[0]
        seats, last = list(self.totals), self._table.dealer
        self._strike_off(number)
        self._write(None, e.RoundStart(number=number))
        after = seats.index(last) + 1 if last else 0
        self._deal_cards(next(name for name in seats[after:] + seats if name in self._table.hands))
        return [self.live.log.rounds[-1].heading, *self.live.log.rounds[-1].lines]

    def faults(self, action: e.Action) -> list[Diagnostic]:
        """The referee's faults in the waiting player's move. Raises `UpcardError` if it is no move."""
        name, kind = self._question()
        if kind == "buy" and not isinstance(action, e.Ask | e.Buy | e.Pass):
            raise UpcardError(f"{name} is asked whether to buy {self._cards.pile[-1]}: buy it, or pass")
        if isinstance(action, e.Pass) and (kind == "buy" or self._keeps_last_card(name)):
            return []
        if kind != "buy" and not isinstance(action, _MOVES):
            raise UpcardError("a turn is a draw or a take, any cards played, and then a discard")
        if isinstance(action, e.Draw) and action.cards != (None,):
            raise UpcardError("the card that is drawn cannot be chosen")
        if None in cards_played(action) or (isinstance(action, e.Swap) and action.wild is None):
            raise UpcardError("name the cards of this move")
        return self.live.faults(self.live.line(name, e.Buy() if isinstance(action, e.Ask) else action))

    def play(self, action: e.Action) -> list[Line]:
        """Makes the waiting player's move, and gives the lines that it and all that follows from it add."""
        (name, kind), lines = self._question(), self.live.log.rounds[-1].lines
        written = len(lines)
        if kind == "buy":
            self._hear(name, wants=not isinstance(action, e.Pass))
        elif isinstance(action, e.Draw):
            self._offer_the_discard(name)
        elif isinstance(action, e.Take):
            self._turns += 1
            self._write(name, e.Take(cards=(self._cards.take(name),)))
        elif isinstance(action, e.Pass):
            left = self._clockwise_from(name)[0]
            self._table = replace(self._table, turn=left, has_drawn=False, has_melded=False)
        else:
            self._play_cards(name, action)
        if self._table.over:
            self._close_round()
        self._call_a_stalemate_if_stuck()
        return lines[written:]

    def _question(self) -> Question:
        if not (question := self.waiting):
            raise UpcardError("the round is over")
        return question

    def _write(self, name: str | None, event: e.Event) -> None:
        """For a line that changes whose move it is."""
        self._note(name, event)
        self._table = self.live.table(_ONLOOKER)

    def _note(self, name: str | None, event: e.Event) -> None:
        self.live.play(self.live.line(name, event))

    def _strike_off(self, number: int) -> None:
        is_fixed = self.rules.round_order == "fixed"
        self._to_play = [n for n in self._to_play if (n > number if is_fixed else n != number)]

    def _cut(self) -> str:
        pack = [card for card, copies in self.rules.pack.items() if card is not JOKER for _ in range(copies)]
        cuts = dict(zip(self.totals, self.rng.sample(pack, len(self.totals)), strict=True))
        self.live.log.header.append(Line(0, None, (e.Cut(cards=tuple(cuts.items())),)))
        return min(cuts, key=lambda name: cuts[name].rank)

    def _deal_cards(self, dealer: str) -> None:
        self._cards = Cards.dealt(self._table.rules, list(self._table.hands), self.rng)
        self._turns = 0
        if e.Dealer not in kinds_in(self.live.log.rounds[-1].lines):
            self._note(None, e.Dealer(name=dealer))
        for name, hand in self._cards.hands.items():
            self._note(name, e.Deal(cards=in_order(hand)))
        self._write(None, e.Upcard(card=self._cards.pile[-1]))

    def _clockwise_from(self, name: str) -> list[str]:
        """The others, starting on this player's left."""
        seats = list(self._table.hands)
        return seats[seats.index(name) + 1 :] + seats[: seats.index(name)]

    def _keeps_last_card(self, name: str) -> bool:
        table = self._table
        return table.rules.going_out == "keep-last" and table.has_drawn and len(self._cards.hands[name]) == 1

    def _play_cards(self, name: str, action: e.Action) -> None:
        was_out = self._table.out
        self._cards.play(name, action)
        self._write(name, action)
        if self._table.out and not was_out:
            self._note(name, e.GoOut())

    def _offer_the_discard(self, drawer: str) -> None:
        """The player in turn does not want it, so the others may buy it before the draw."""
        table = self._table
        leaves_a_draw = self._cards.drawable > self.rules.buy_penalty + 1
        if table.rules.contract and table.live and leaves_a_draw:
            self._to_ask = [name for name in self._clockwise_from(drawer) if may_buy(table, name)]
        if not self._to_ask:
            self._draw(drawer)

    def _hear(self, name: str, *, wants: bool) -> None:
        self._to_ask.remove(name)
        self._callers += [name] * wants
        if self._to_ask or not (drawer := self._table.turn):
            return
        callers, self._callers = self._callers, []
        if callers:
            self._sell(callers)
        if not (callers and self._table.live):  # an uncovered card is first offered to the player in turn
            self._draw(drawer)

    def _sell(self, nearest_first: list[str]) -> None:
        calls = self.rng.sample(nearest_first, len(nearest_first))
        for name in self._table.asks:  # in a log that was resumed
            self._note(name, e.Pass())
        for name in calls if len(calls) > 1 else ():
            self._note(name, e.Ask())
        buyer = (calls if self.rules.buy_priority == "first-call" else nearest_first)[0]
        if self.rules.buy_penalty:
            self._refill()
        card = self._cards.take(buyer)
        penalty = tuple([self._cards.draw(buyer) for _ in range(self.rules.buy_penalty)])
        self._write(buyer, e.Buy(card=card, penalty=penalty or None))

    def _refill(self) -> None:
        if not self._cards.stock:
            self._cards.reshuffle()
            self._note(None, e.Reshuffle())

    def _draw(self, name: str) -> None:
        self._refill()
        self._turns += 1
        self._write(name, e.Draw(cards=(self._cards.draw(name),)))

    def _call_a_stalemate_if_stuck(self) -> None:
        table, cards = self._table, self._cards
        if not table.rules.contract or table.over or table.has_drawn or self._to_ask:
            return
        if not cards.drawable or self._turns >= MOST_TURNS * len(cards.hands):
            self._write(None, e.Stalemate())
            self._close_round()

    def _close_round(self) -> None:
        hands, table, lines = self._cards.hands, self._table, self.live.log.rounds[-1].lines
        scores = round_scores(hands, table.out, lines, table.rules)
        for name, hand in hands.items():
            if hand:
                self._note(name, e.Show(cards=in_order(hand)))
        for name, points in scores.items():
            self.totals[name] += points
        self._note(None, e.Scores(points=tuple(scores.items())))
        self._write(None, e.Totals(points=tuple(self.totals.items())))
        if self.finished:
            self._note(None, e.Winner(names=lowest((name, self.totals[name]) for name in hands)))


def check_table(rules: Rules, players: int) -> None:
    least, most = rules.player_range
    if not least <= players <= most:
        raise UpcardError(f"{rules.title} is for {least} to {most} players, not {players}")


def may_buy(table: Snapshot, name: str) -> bool:
    """Whether a player who is not in turn is worth asking."""
    hand, rules = table.hands[name], table.rules
    return (
        (rules.buys is None or hand.buys < rules.buys)
        and (rules.game.buy_when_down or not hand.down)
        and (rules.game.buy_own_discard or table.discarder != name)
    )
