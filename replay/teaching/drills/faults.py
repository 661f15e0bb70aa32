"""The drill in which one of a round's first moves breaks a rule.

Hands stay hidden, so whatever the referee can find in the moves, a learner can find too.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from notation import events as e
from notation import message as m
from notation.cards import Card, Cards
from notation.diagnostics import Diagnostic
from notation.log import Line
from notation.message import Message
from notation.text.writer import write_line
from replay.referee.codes import Code
from replay.referee.live.snapshot import Snapshot
from replay.referee.match.audit import judge
from replay.rules import round_words, table_moves
from replay.rules.games import Game
from replay.rules.melds import SHORTEST, read_meld
from replay.rules.table_moves import Target
from replay.teaching.drills.cards import Maker
from replay.teaching.drills.hands import Brief, about_the_round
from replay.teaching.lessons.moves import refusal
from replay.teaching.lessons.quiz import Answer, LessonPage, Marker, Marking, Quiz
from replay.teaching.lessons.words import move_in_words

MOVES = 5
SEATS = ("Ann", "Ben", "Cat")


class _Round:
    """Makes up moves, and asks the referee what is open to each player on the way."""

    def __init__(self, brief: Brief) -> None:
        self.maker, self.random, self.rules = brief.maker, brief.maker.random, brief.rules
        self.upcard = self.maker.natural()
        self.dealer = SEATS[0 if self.rules.game.first_turn == "dealer" else -1]
        self.deal = [f"dealer {self.dealer}", *[f"upcard {self.upcard}"] * self.rules.game.upcard]
        self.live = brief.position(SEATS, self.deal).live()

    def moves(self) -> Iterator[Line]:
        melds_at = self.random.choice((2, 3, 4) if self.rules.game.holds_melds else (0, 0, 1, 2))
        if self.rules.all_at_once:  # a meld would end the round
            melds_at = MOVES
        for turn in range(MOVES):
            player, buyer = SEATS[turn % len(SEATS)], SEATS[(turn + 1) % len(SEATS)]
            table = self.live.table()
            if table.may[buyer].buy and self.random.random() < 0.3:
                yield self._played(buyer, e.Buy(card=table.pile[-1]))
                table = self.live.table()
            takes = table.may[player].take and self.random.random() < 0.4
            pick_up = e.Take(cards=table.pile[-1:]) if takes else e.Draw()
            cards = self._play(table, player, turn == melds_at)
            yield self._played(player, pick_up, *cards, e.Discard(cards=(self.maker.natural(),)))

    def _played(self, player: str, *events: e.Event) -> Line:
        line = self.live.line(player, *events)
        self.live.play(line)
        return line

    def _play(self, table: Snapshot, player: str, is_first_to_meld: bool) -> Iterator[e.Event]:
        may = table.may[player]
        if may.laid:
            own = [target for target in table.targets if target.owner == player]
            yield from _lay_off(self.maker, own if may.lay_off else [])
        elif is_first_to_meld or (table.out and self.random.random() < 0.6):
            needs = self.maker.needs(self.rules.deal if is_first_to_meld else SHORTEST)
            yield e.Meld(
                melds=tuple(map(self.maker.meld, needs[:1] if self.rules.one_meld_a_turn else needs))
            )


def _lay_off(maker: Maker, targets: Sequence[Target]) -> list[e.Event]:
    """One of those that fit, if any does."""
    fits = list(table_moves.lay_offs(maker.naturals, targets, maker.rules))
    return [maker.random.choice(fits).action] if fits else []


_Slip = Callable[[Maker, list[Line], Line], Line]
"""Changes a move, given those before it. The move comes back unchanged if the slip has no place in it."""


def _melds(line: Line) -> tuple[Cards, ...]:
    melds = (meld for event in line.events if isinstance(event, e.Meld) for meld in event.melds)
    return tuple(tuple(card for card in meld if isinstance(card, Card)) for meld in melds)


def _changing(line: Line, kind: type[e.Event], *events: e.Event) -> Line:
    changed = (new for old in line.events for new in (events if isinstance(old, kind) else (old,)))
    return line._replace(events=tuple(changed))


def _no_draw(_maker: Maker, _earlier: list[Line], line: Line) -> Line:
    return _changing(line, e.Draw)


def _second_draw(_maker: Maker, _earlier: list[Line], line: Line) -> Line:
    return _changing(line, e.Take, line.events[0], e.Draw())


def _older_discard(maker: Maker, earlier: list[Line], line: Line) -> Line:
    discards = [event.cards for move in earlier for event in move.events if isinstance(event, e.Discard)]
    return _changing(line, e.Draw, e.Take(cards=maker.random.choice(discards))) if discards else line


def _wrong_player(maker: Maker, _earlier: list[Line], line: Line) -> Line:
    return line._replace(player=maker.random.choice(SEATS))


def _flawed_meld(maker: Maker, _earlier: list[Line], line: Line) -> Line:
    if not (melds := list(_melds(line))):
        return line
    index = maker.random.randrange(len(melds))
    melds[index] = maker.near_miss(melds[index])
    return _changing(line, e.Meld, e.Meld(melds=tuple(melds)))


def _too_little_melded(maker: Maker, _earlier: list[Line], line: Line) -> Line:
    if not (melds := _melds(line)):
        return line
    longest = max(melds, key=len)
    shorter = tuple(meld[:-1] if meld is longest else meld for meld in melds)
    return _changing(line, e.Meld, e.Meld(melds=maker.random.choice((shorter, melds[:-1] or shorter))))


def _eager_lay_off(maker: Maker, earlier: list[Line], line: Line) -> Line:
    owner = next((move for move in (*earlier, line) if _melds(move)), None)
    if owner is None:
        return line
    melds = enumerate((read_meld(meld, maker.rules).readings for meld in _melds(owner)), 1)
    targets = [Target(owner.player or "", number, readings) for number, readings in melds if readings]
    return _changing(line, e.Discard, *_lay_off(maker, targets), line.events[-1])


def _misfit(maker: Maker, _earlier: list[Line], line: Line) -> Line:
    for event in line.events:
        if isinstance(event, e.LayOff) and isinstance(card := event.cards[0], Card):
            near = [
                other
                for other in maker.naturals
                if other.suit == card.suit and abs(other.rank - card.rank) == 1
            ]
            return _changing(
                line, e.LayOff, event.model_copy(update={"cards": (maker.random.choice(near or [card]),)})
            )
    return line


_SLIPS: tuple[_Slip, ...] = (
    _no_draw, _second_draw, _older_discard, _wrong_player, _too_little_melded, _eager_lay_off, _misfit,
    _flawed_meld, _flawed_meld,
)  # fmt: skip


_HIDDEN_CAUSES = (Code.CARD_NOT_HELD, Code.TOO_MANY_COPIES)
"""Faults that take counting cards to find."""


class _Faulty(Marker):
    """An answer is the number of a move's line."""

    def __init__(self, fault: Diagnostic, game: Game) -> None:
        self.fault, self.game = fault, game

    def mark(self, answer: str) -> Marking:
        if int(answer) == self.fault.line:
            return refusal(self.fault, self.game)._replace(is_right=True)
        is_earlier = int(answer) < self.fault.line
        return Marking(
            False, Message("That move is allowed." if is_earlier else "An earlier move breaks a rule.")
        )


def _with_a_slip(maker: Maker, moves: list[Line]) -> tuple[int, list[Line]]:
    """The moves with one of them changed, and which one that is."""
    slip = maker.random.choice(_SLIPS)
    slipped = [slip(maker, moves[:index], move) for index, move in enumerate(moves)]
    index = maker.random.choice([n for n, move in enumerate(moves) if slipped[n] != move] or [0])
    return index, [*moves[:index], slipped[index], *moves[index + 1 :]]


def find_the_illegal_move(brief: Brief) -> LessonPage | None:
    round_ = _Round(brief)
    moves, deal = list(islice(round_.moves(), MOVES)), round_.deal
    index, faulty = _with_a_slip(brief.maker, moves)
    legal, game = (brief.position(SEATS, [*deal, *map(write_line, each)]).game for each in (moves, faulty))
    lines, errors = game.log.rounds[0].lines[len(deal) :], judge(game).errors
    if [error.line for error in errors] != [lines[index].number]:
        return None
    if errors[0].code in _HIDDEN_CAUSES or judge(legal).errors:
        return None
    choices = tuple(Answer(move_in_words(line), str(line.number)) for line in lines)
    question = Quiz(Message("Which is the first move that breaks a rule?"), choices, _Faulty(errors[0], game))
    seats = Message(m.players(SEATS), " sit clockwise")
    dealt = Message(
        m.player(round_.dealer), f" deals {round_words.deal(brief.rules)}, and turns up ", round_.upcard
    )
    return LessonPage(brief.rules, (m.sentences(about_the_round(brief.rules), seats, dealt),), question)
