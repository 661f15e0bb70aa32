"""Runs a game for bots and people: deals, asks each player in turn for a move, and keeps the log."""

from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple, Self

from notation import events as e
from notation.cards import JOKER, by_rank
from notation.diagnostics import Diagnostic, UpcardError
from notation.events import hides_a_card
from notation.log import Line
from replay.analysis.solver.best import best_melds
from replay.engine.cards import RealCards
from replay.engine.log import turn_by_turn
from replay.engine.scores import is_scored, round_scores, totals_so_far
from replay.referee.live.game import LiveGame
from replay.referee.live.snapshot import Snapshot
from replay.referee.match.rounds import kinds_in
from replay.referee.scoring.ledger import lowest
from replay.rules.games import Game
from replay.rules.presets import House, check_players

MOST_TURNS = 60
"""For each player. Where the rules allow it, the round is then a stalemate, as when no card is left."""

_MOVES = (e.Draw, e.Take, e.Meld, e.LayOff, e.Swap, e.Discard)


class Awaited(NamedTuple):
    """Whose move the dealer waits for: the start of a turn, the rest of it, or whether they want to buy."""

    player: str
    kind: Literal["draw", "play", "buy"]


class GameDealer:
    """Holds the cards, and trusts the moves that it is given. `faults` says whether one is legal."""

    def __init__(self, live: LiveGame, rng: Random) -> None:
        self.live, self.rng, self.rules = live, rng, live.rules
        self.totals = dict.fromkeys(live.log.players, 0)
        self._cards = RealCards({}, [], [], rng)
        self._to_ask: list[str] = []
        self._callers: list[str] = []
        self._turns = 0
        self._table = live.table()

    @classmethod
    def start(
        cls, game: str, players: Sequence[str], rng: Random, house: House = (), first_round: int = 1
    ) -> Self:
        """Raises `UpcardError` for a table that the rules do not allow."""
        dealer = cls(LiveGame.start(game, players, house, first_round), rng)
        check_players(dealer.rules, len(players))
        dealer._deal_cards(dealer._cut() if dealer.rules.cut_for_deal else rng.choice(players))
        return dealer

    @classmethod
    def resume(cls, game: Game, rng: Random) -> Self:
        """Goes on from a log's last line. Raises `UpcardError` unless it is legal and has every card."""
        dealer, lines = cls(LiveGame(game), rng), game.log.rounds[-1].lines
        table, dealer.totals = dealer._table, totals_so_far(game)
        if not kinds_in(lines) & {e.Deal, e.Upcard}:
            dealer._deal_cards(table.dealer or rng.choice(list(table.hands)))
            return dealer
        dealer._choose_the_starter()
        if not (dealer._table.turn or table.over):
            raise UpcardError("it is not known whose turn it is; add the round's `dealer` line")
        dealer._cards = RealCards.left_by(dealer.live.table(), rng)
        dealer._turns = sum(isinstance(event, e.Draw | e.Take) for line in lines for event in line.events)
        if table.over and not is_scored(lines):
            dealer._close_round()
        dealer._call_a_stalemate_if_stuck()
        return dealer

    @property
    def waiting(self) -> Awaited | None:
        """`None` when the round is over."""
        if self._to_ask:
            return Awaited(self._to_ask[0], "buy")
        turn = self._table.turn
        return Awaited(turn, "play" if self._table.has_drawn else "draw") if turn else None

    @property
    def finished(self) -> bool:
        return self._table.over and not self.live.rounds_left()

    def view(self, name: str) -> Snapshot:
        """The table as one player has seen it."""
        return self.live.table(name)

    def text(self) -> str:
        """The log so far, with every card."""
        return turn_by_turn(self.live.log)

    def deal(self) -> list[Line]:
        """Starts the next round, and gives its first lines."""
        if self.waiting or self.finished:
            raise UpcardError("the game is over" if self.finished else "the round is still being played")
        left = self.live.rounds_left()
        self._write(
            None, e.RoundStart(number=self.rng.choice(left) if self.rules.round_order == "any" else left[0])
        )
        self._deal_cards(self._table.dealer or next(iter(self._table.hands)))
        return [self.live.log.rounds[-1].heading, *self.live.log.rounds[-1].lines]

    def faults(self, action: e.Action) -> list[Diagnostic]:
        """The referee's faults in the waiting player's move. Raises `UpcardError` if it is no move."""
        name, kind = self._awaited()
        if kind == "buy" and not isinstance(action, e.Ask | e.Buy | e.Pass):
            raise UpcardError(f"{name} is asked whether to buy {self._cards.pile[-1]}: buy it, or pass")
        if isinstance(action, e.Pass) and (kind == "buy" or self._table.may[name].keep_last_card):
            return []
        if kind != "buy" and not isinstance(action, _MOVES):
            raise UpcardError("a turn is a draw or a take, any cards played, and then a discard")
        if isinstance(action, e.Draw) and action.cards != (None,):
            raise UpcardError("the card that is drawn cannot be chosen")
        if hides_a_card(action):
            raise UpcardError("name the cards of this move")
        return self.live.faults(self.live.line(name, e.Buy() if isinstance(action, e.Ask) else action))

    def play(self, action: e.Action) -> list[Line]:
        """Makes the waiting player's move, and gives the lines that it and all that follows from it add."""
        (name, kind), lines = self._awaited(), self.live.log.rounds[-1].lines
        written = len(lines)
        if kind == "buy":
            self._hear(name, wants=not isinstance(action, e.Pass))
        elif isinstance(action, e.Draw):
            self._offer_the_discard(name)
        elif isinstance(action, e.Take):
            self._turns += 1
            self._write(name, e.Take(cards=(self._cards.take(name),)))
        elif isinstance(action, e.Pass):
            self.live.keep_last_card()
            self._table = self.live.table()
        else:
            self._play_cards(name, action)
        if self._table.over:
            self._close_round()
        self._call_a_stalemate_if_stuck()
        return lines[written:]

    def _awaited(self) -> Awaited:
        if not (awaited := self.waiting):
            raise UpcardError("the round is over")
        return awaited

    def _write(self, name: str | None, event: e.Event) -> None:
        """For a line that changes whose move it is."""
        self._note(name, event)
        self._table = self.live.table()

    def _note(self, name: str | None, event: e.Event) -> None:
        self.live.play(self.live.line(name, event))

    def _cut(self) -> str:
        pack = [card for card, copies in self.rules.pack.items() if card is not JOKER for _ in range(copies)]
        cuts = dict(zip(self.totals, self.rng.sample(pack, len(self.totals)), strict=True))
        self.live.log.header.append(Line(0, None, (e.Cut(cards=tuple(cuts.items())),)))
        return min(cuts, key=lambda name: cuts[name].rank)

    def _deal_cards(self, dealer: str) -> None:
        self._cards = RealCards.dealt(self._table.rules, list(self._table.hands), self.rng)
        self._turns = 0
        if e.Dealer not in kinds_in(self.live.log.rounds[-1].lines):
            self._note(None, e.Dealer(name=dealer))
        for name, hand in self._cards.hands.items():
            self._note(name, e.Deal(cards=by_rank(hand)))
        for upcard in self._cards.pile:
            self._note(None, e.Upcard(card=upcard))
        self._table = self.live.table()
        self._choose_the_starter()

    def _choose_the_starter(self) -> None:
        table = self._table
        if self.rules.first_turn == "any" and not (table.turn or table.over):
            self.live.let_start(
                self.rng.choice([name for name, hand in table.hands.items() if not hand.buys])
            )
            self._table = self.live.table()

    def _clockwise_from(self, name: str) -> list[str]:
        """The others, starting on this player's left."""
        seats = list(self._table.hands)
        return seats[seats.index(name) + 1 :] + seats[: seats.index(name)]

    def _play_cards(self, name: str, action: e.Action) -> None:
        was_out = self._table.out
        self._cards.play(name, action)
        self._write(name, action)
        if self._table.out and not was_out:
            self._note(name, e.GoOut())

    def _offer_the_discard(self, drawer: str) -> None:
        """The player in turn does not want it, so the others may buy it before the draw."""
        table = self._table
        drawable = len(self._cards.stock) if table.rules.ends_with_the_stock else self._cards.drawable - 1
        if drawable > self.rules.buy_penalty:
            self._to_ask = [name for name in self._clockwise_from(drawer) if table.may[name].buy]
        if not self._to_ask:
            self._draw(drawer)

    def _hear(self, name: str, *, wants: bool) -> None:
        self._to_ask.remove(name)
        if wants:
            self._callers.append(name)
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
        if not self.rules.stalemates or table.over or table.has_drawn or self._to_ask:
            return
        if not cards.drawable or self._turns >= MOST_TURNS * len(cards.hands):
            self._write(None, e.Stalemate())
            self._close_round()

    def _close_round(self) -> None:
        hands, table, lines = self._cards.hands, self._table, self.live.log.rounds[-1].lines
        for name, hand in hands.items():
            if table.may[name].lay_out and (melds := best_melds(hand, table.rules).melds):
                self._play_cards(name, e.Meld(melds=melds))
        scores = round_scores(hands, table.out, lines, table.rules)
        for name, hand in hands.items():
            if hand:
                self._note(name, e.Show(cards=by_rank(hand)))
        for name, points in scores.items():
            self.totals[name] += points
        self._note(None, e.Scores(points=tuple(scores.items())))
        self._write(None, e.Totals(points=tuple(self.totals.items())))
        if self.finished:
            self._note(None, e.Winner(names=lowest((name, self.totals[name]) for name in hands)))
