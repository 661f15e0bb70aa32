"""The drill in which one of a round's first moves breaks a rule.

Hands stay hidden, so whatever the referee can find in the moves, a learner can find too.
"""

from collections.abc import Callable, Iterator

from notation import events as e
from notation.cards import Card
from notation.diagnostics import Diagnostic
from notation.log import Line
from notation.text.writer import write_line
from notation.words import listed
from replay.referee.codes import Code
from replay.referee.match.passes import judge
from replay.rules.melds import read_meld, wanted
from replay.sources.games import Game
from replay.teaching.card_signs import with_suits
from replay.teaching.drills.cards import Cards, Maker
from replay.teaching.drills.hands import Brief, about_the_round
from replay.teaching.lessons.moves import refusal
from replay.teaching.lessons.quiz import Choice, Judge, Page, Question, Verdict
from replay.teaching.lessons.words import move_in_words

MOVES = 5
SEATS = ("Ann", "Ben", "Cat")


def _line(player: str, *events: e.Event) -> Line:
    return Line(0, player, events)


class _Round:
    """Makes up moves that are likely to be legal."""

    def __init__(self, maker: Maker) -> None:
        self.maker, self.random, self.rules = maker, maker.random, maker.rules
        self.upcard = maker.natural()
        self.top: Card | None = self.upcard
        self.melds: dict[str, tuple[Cards, ...]] = {}

    def moves(self) -> Iterator[Line]:
        melds_at = self.random.choice((0, 0, 1, 2) if self.rules.contract else (2, 3, 4))
        if self.rules.going_out == "all-at-once":  # a meld would end the round
            melds_at = MOVES
        for turn in range(MOVES):
            player, buyer = SEATS[turn % len(SEATS)], SEATS[(turn + 1) % len(SEATS)]
            if self.rules.contract and buyer not in self.melds and self.random.random() < 0.3:
                yield _line(buyer, e.Buy(card=self.top))
                self.top = None
            yield _line(player, self._pick_up(), *self._play(player, turn == melds_at), self._discard())

    def _pick_up(self) -> e.Event:
        return e.Take(cards=(self.top,)) if self.top and self.random.random() < 0.4 else e.Draw()

    def _play(self, player: str, is_first_to_meld: bool) -> Iterator[e.Event]:
        rules, maker = self.rules, self.maker
        if player in self.melds:
            if rules.game.lay_off != "never" and len(self.melds[player]) >= len(rules.contract):
                yield from _lay_off(maker, player, self.melds[player])
        elif is_first_to_meld or (self.melds and not rules.contract and self.random.random() < 0.6):
            needs = maker.needs(rules.deal if is_first_to_meld else 3)
            needs = needs[:1] if rules.game.lay_down == "one-meld" else needs
            self.melds[player] = tuple(maker.meld(need) for need in needs)
            yield e.Meld(melds=self.melds[player])

    def _discard(self) -> e.Event:
        self.top = self.maker.natural()
        return e.Discard(cards=(self.top,))


def _lay_off(maker: Maker, owner: str, melds: tuple[Cards, ...]) -> Iterator[e.Event]:
    index = maker.random.randrange(len(melds))
    if cards := wanted(read_meld(melds[index], maker.rules).readings, maker.rules):
        yield e.LayOff(cards=(maker.random.choice(cards),), on=owner, meld=index + 1)


Slip = Callable[[Maker, list[Line], Line], Line]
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
    return _changing(line, e.Discard, *_lay_off(maker, owner.player or "", _melds(owner)), line.events[-1])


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


_SLIPS: tuple[Slip, ...] = (
    _no_draw, _second_draw, _older_discard, _wrong_player, _too_little_melded, _eager_lay_off, _misfit,
    _flawed_meld, _flawed_meld,
)  # fmt: skip


_HIDDEN_CAUSES = (Code.CARD_NOT_HELD, Code.TOO_MANY_COPIES)
"""Faults that take counting cards to find."""


class _Faulty(Judge):
    """An answer is the number of a move's line."""

    def __init__(self, fault: Diagnostic, game: Game) -> None:
        self.fault, self.game = fault, game

    def verdict(self, answer: str) -> Verdict:
        if int(answer) == self.fault.line:
            return refusal(self.fault, self.game)._replace(is_right=True)
        is_earlier = int(answer) < self.fault.line
        return Verdict(False, "That move is allowed." if is_earlier else "An earlier move breaks a rule.")


def _with_a_slip(maker: Maker, moves: list[Line]) -> tuple[int, list[Line]]:
    """The moves with one of them changed, and which one that is."""
    slip = maker.random.choice(_SLIPS)
    slipped = [slip(maker, moves[:index], move) for index, move in enumerate(moves)]
    index = maker.random.choice([n for n, move in enumerate(moves) if slipped[n] != move] or [0])
    return index, [*moves[:index], slipped[index], *moves[index + 1 :]]


def find_the_illegal_move(brief: Brief) -> Page | None:
    round_ = _Round(brief.maker)
    moves = list(round_.moves())[:MOVES]
    dealer = SEATS[0 if brief.rules.game.first_turn == "dealer" else -1]
    deal = [f"dealer {dealer}", f"upcard {round_.upcard}"]
    index, faulty = _with_a_slip(brief.maker, moves)
    legal, game = (brief.position(SEATS, [*deal, *map(write_line, each)]).game for each in (moves, faulty))
    lines, errors = game.log.rounds[0].lines[len(deal) :], judge(game).errors
    if [error.line for error in errors] != [lines[index].number]:
        return None
    if errors[0].code in _HIDDEN_CAUSES or judge(legal).errors:
        return None
    choices = tuple(Choice(move_in_words(line), str(line.number)) for line in lines)
    question = Question("Which is the first move that breaks a rule?", choices, _Faulty(errors[0], game))
    table = f"{dealer} deals {brief.rules.deal} cards each, and turns up {round_.upcard}."
    seats = f"{listed(SEATS)} sit clockwise."
    return Page(brief.rules, (f"{about_the_round(brief.rules)} {seats} {with_suits(table)}",), question)
