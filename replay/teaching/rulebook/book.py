"""Every rule in words, made from the values of the options, so that house rules come out right."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from notation import message as m
from notation.message import Message
from notation.words import counted
from replay.referee.codes import Code
from replay.rules import round_words
from replay.rules.presets import make_rules
from replay.rules.rounds import RoundRules, round_rules
from replay.rules.ruleset import Rules
from replay.teaching.rulebook import basics, play, scoring
from replay.teaching.rulebook.topics import Scope, Topic

_WORDINGS = basics.WORDINGS | play.WORDINGS | scoring.WORDINGS

_SECTIONS = {
    "The game": (Topic.PLAYERS, Topic.ROUNDS, Topic.WINNER, Topic.TIEBREAK),
    "The deal": (Topic.PACK, Topic.DEALER, Topic.DEAL, Topic.UPCARD, Topic.FIRST_TURN),
    "Melds": (Topic.SET, Topic.RUN, Topic.WILDS, Topic.WILD_LIMIT, Topic.WILDS_IN, Topic.WILDS_TOUCH),
    "A turn": (Topic.DRAW, Topic.TAKE, Topic.TAKE_WHEN_DOWN, Topic.DISCARD, Topic.RESHUFFLE),
    "Laying cards down": (
        Topic.CONTRACT,
        Topic.LAY_DOWN,
        Topic.MELD_SIZE,
        Topic.SPARE_CARD,
        Topic.RUN_GAP,
        Topic.SAME_RANK_SETS,
        Topic.LAY_OFF,
        Topic.SWAP,
        Topic.WILD_PLACE,
    ),
    "Buying": (
        Topic.BUY,
        Topic.BUY_LIMIT,
        Topic.GAME_BUY_LIMIT,
        Topic.BUY_WHEN_DOWN,
        Topic.BUY_OWN_DISCARD,
        Topic.BUY_PRIORITY,
        Topic.UNDER_CARD,
    ),
    "Going out": (Topic.GOING_OUT, Topic.ROUND_END, Topic.STALEMATE),
    "Scoring": (Topic.SCORE, Topic.POINTS, Topic.OUT_BONUS, Topic.BLIND_BONUS, Topic.CUT_BONUS),
}

_BROKEN: dict[str, tuple[Topic, ...]] = {
    Code.PLAYER_COUNT: (Topic.PLAYERS,),
    Code.ROUND_ORDER: (Topic.ROUNDS,),
    Code.WRONG_DEALER: (Topic.DEALER,),
    Code.DEAL_SIZE: (Topic.DEAL,),
    Code.MISPLACED: (),  # a slip in the record, against no rule of play
    Code.NOT_IN_PACK: (Topic.PACK,),
    Code.TOO_MANY_COPIES: (Topic.PACK,),
    Code.NOT_IN_STOCK: (Topic.RESHUFFLE,),
    Code.EARLY_RESHUFFLE: (Topic.RESHUFFLE,),
    Code.OUT_OF_TURN: (Topic.FIRST_TURN,),
    Code.MUST_DRAW_FIRST: (Topic.DRAW,),
    Code.ALREADY_DREW: (Topic.DRAW,),
    Code.MISSING_DISCARD: (Topic.DISCARD,),
    Code.NOT_TOP_DISCARD: (Topic.TAKE,),
    Code.DEAD_DISCARD: (Topic.TAKE, Topic.UNDER_CARD),
    Code.CARD_NOT_HELD: (Topic.OWN_CARDS,),
    Code.NOT_ALLOWED: (),  # these four are against the rule of whatever move was made
    Code.NOT_DOWN: (),
    Code.ALREADY_DOWN: (),
    Code.DOES_NOT_FIT: (),
    Code.INVALID_MELD: (Topic.SET, Topic.RUN),
    Code.TOO_MANY_WILDS: (Topic.WILD_LIMIT, Topic.WILDS_IN, Topic.WILDS_TOUCH),
    Code.SPARE_CARD: (Topic.SPARE_CARD,),
    Code.WILD_DISCARD: (Topic.DISCARD,),
    Code.UNPLAYED_WILD: (Topic.SWAP,),
    Code.EARLY_MELD: (Topic.GOING_OUT,),
    Code.NO_DISCARD_LEFT: (Topic.GOING_OUT,),
    Code.LAST_CARD: (Topic.GOING_OUT,),
    Code.WRONG_CONTRACT: (
        Topic.CONTRACT,
        Topic.LAY_DOWN,
        Topic.MELD_SIZE,
        Topic.RUN_GAP,
        Topic.SAME_RANK_SETS,
    ),
    Code.TOO_SOON: (Topic.LAY_OFF,),
    Code.BUY_IN_TURN: (Topic.BUY,),
    Code.BUY_OWN_DISCARD: (Topic.BUY_OWN_DISCARD,),
    Code.BUY_LIMIT: (Topic.BUY_LIMIT, Topic.GAME_BUY_LIMIT),
    Code.BUY_WHEN_DOWN: (Topic.BUY_WHEN_DOWN,),
    Code.BUY_PENALTY: (Topic.BUY,),
    Code.BUY_PRIORITY: (Topic.BUY_PRIORITY,),
    Code.TAKE_WHEN_DOWN: (Topic.TAKE_WHEN_DOWN,),
    Code.NOT_OUT: (Topic.GOING_OUT,),
    Code.WRONG_HAND: (Topic.OWN_CARDS,),
    Code.ROUND_OVER: (Topic.ROUND_END,),
    Code.ROUND_NOT_OVER: (Topic.GOING_OUT, Topic.ROUND_END),
    Code.WRONG_SCORE: (Topic.POINTS,),
    Code.IMPOSSIBLE_SCORE: (Topic.POINTS,),
    Code.NOBODY_OUT: (Topic.SCORE,),
    Code.WRONG_TOTAL: (Topic.WINNER,),
    Code.WRONG_WINNER: (Topic.WINNER,),
}


@dataclass(frozen=True, slots=True)
class Wording:
    topic: Topic
    full: Message
    brief: Message
    is_house: bool
    """Whether it reads otherwise than in the game's usual rules."""
    is_brief_house: bool = False
    """Whether the brief wording does too."""

    @property
    def label(self) -> str:
        return "House rule" if self.is_house else "Rule"


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    rules: list[Wording]


@dataclass(frozen=True, slots=True)
class RoundRow:
    number: int
    deal: int
    label: str
    is_house: bool
    """Whether a house rule sets its deal or its contract."""


@dataclass(frozen=True, slots=True)
class RulesPage:
    """All the rules of one table."""

    title: str
    sections: list[Section]
    label_heading: str
    rounds: list[RoundRow]


class Rulebook:
    """The rules of one table. The number of players says which pack is the usual one."""

    def __init__(self, rules: Rules, players: int) -> None:
        self.rules, self.players = rules, players
        self.usual = make_rules(rules.name, players)

    def rule(self, topic: Topic, round_: RoundRules | None = None) -> Wording | None:
        """A rule of the whole game, or as it stands in one round. `None` if this game has no such rule."""
        if (words := _WORDINGS[topic](Scope(self.rules, round_))) is None:
            return None
        usual = _WORDINGS[topic](Scope(self.usual, round_ and round_rules(self.usual, round_.number)))
        is_brief_house = usual is None or words.brief != usual.brief
        return Wording(topic, Message(words.full), Message(words.brief), words != usual, is_brief_house)

    def broken_by(self, code: str, round_: RoundRules | None = None) -> list[Wording]:
        """The rules that a fault breaks."""
        return [rule for topic in topics_of(code) if (rule := self.rule(topic, round_))]

    def told(self, topics: Iterable[Topic], packs: str = "") -> list[Wording]:
        """Those of these rules that the game has. `packs` says what other tables use."""
        return [
            replace(rule, full=m.joined([rule.full, packs])) if packs and topic is Topic.PACK else rule
            for topic in topics
            if (rule := self.rule(topic))
        ]

    def sections(self, packs: str = "") -> list[Section]:
        """The whole game, in the order in which a beginner needs it."""
        found = (Section(name, self.told(topics, packs)) for name, topics in _SECTIONS.items())
        return [section for section in found if section.rules]

    def rounds(self) -> list[RoundRow]:
        rows = []
        for number in range(1, self.rules.rounds + 1):
            own, usual = round_rules(self.rules, number), round_rules(self.usual, number)
            is_house = number > self.usual.rounds or (own.deal, own.contract) != (usual.deal, usual.contract)
            rows.append(RoundRow(number, own.deal, round_words.label(own), is_house))
        return rows

    def house_rules(self) -> list[Message]:
        """All that differs from the game's usual rules."""
        own = [rule.full for section in self.sections() for rule in section.rules if rule.is_house]
        if changed := [row.number for row in self.rounds() if row.is_house]:
            what = "deal or contract" if self.rules.goes_down else "deal"
            own.append(Message(f"This table has its own {what} in {round_words.several(changed)}."))
        return own

    def page(self, packs: str = "") -> RulesPage:
        title = f"{self.rules.title}, for {counted(self.players, 'player')}"
        return RulesPage(title, self.sections(packs), round_words.label_heading(self.rules), self.rounds())


def topics_of(code: str) -> tuple[Topic, ...]:
    """The rules that a fault breaks. None where that depends on the move, or no rule of play is at stake."""
    return _BROKEN.get(code, ())
