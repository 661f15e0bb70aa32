"""Every rule in words, made from the values of the options, so that house rules come out right."""

from typing import NamedTuple

from replay.referee.codes import Code
from replay.rules.presets import make_rules
from replay.rules.rounds import RoundRules, round_rules
from replay.rules.ruleset import Rules
from replay.teaching.rulebook import basics as rulebook_basics
from replay.teaching.rulebook import play as rulebook_play
from replay.teaching.rulebook import scoring as rulebook_scoring
from replay.teaching.rulebook.topics import Scope
from replay.teaching.rulebook.topics import Topic as Topic

_WORDINGS = rulebook_basics.WORDINGS | rulebook_play.WORDINGS | rulebook_scoring.WORDINGS

T = Topic
_SECTIONS = {
    "The game": (T.PLAYERS, T.ROUNDS, T.WINNER, T.TIEBREAK),
    "The deal": (T.PACK, T.DEALER, T.DEAL, T.UPCARD, T.FIRST_TURN),
    "Melds": (T.SET, T.RUN, T.WILDS, T.WILD_LIMIT),
    "A turn": (T.DRAW, T.TAKE, T.TAKE_WHEN_DOWN, T.DISCARD, T.RESHUFFLE),
    "Laying cards down": (
        T.CONTRACT, T.LAY_DOWN, T.MELD_SIZE, T.RUN_GAP, T.SAME_RANK_SETS, T.LAY_OFF, T.SWAP, T.WILD_PLACE,
    ),
    "Buying": (T.BUY, T.BUY_LIMIT, T.BUY_WHEN_DOWN, T.BUY_OWN_DISCARD, T.BUY_PRIORITY, T.UNDER_CARD),
    "Going out": (T.GOING_OUT, T.ROUND_END, T.STALEMATE),
    "Scoring": (T.SCORE, T.POINTS, T.OUT_BONUS, T.BLIND_BONUS),
}  # fmt: skip

_BROKEN: dict[str, tuple[Topic, ...]] = {
    Code.PLAYER_COUNT: (T.PLAYERS,),
    Code.ROUND_ORDER: (T.ROUNDS,),
    Code.WRONG_DEALER: (T.DEALER,),
    Code.DEAL_SIZE: (T.DEAL,),
    Code.MISPLACED: (),  # a slip in the record, against no rule of play
    Code.NOT_IN_PACK: (T.PACK,),
    Code.TOO_MANY_COPIES: (T.PACK,),
    Code.NOT_IN_STOCK: (T.RESHUFFLE,),
    Code.EARLY_RESHUFFLE: (T.RESHUFFLE,),
    Code.OUT_OF_TURN: (T.FIRST_TURN,),
    Code.MUST_DRAW_FIRST: (T.DRAW,),
    Code.ALREADY_DREW: (T.DRAW,),
    Code.MISSING_DISCARD: (T.DISCARD,),
    Code.NOT_TOP_DISCARD: (T.TAKE,),
    Code.DEAD_DISCARD: (T.TAKE, T.UNDER_CARD),
    Code.CARD_NOT_HELD: (T.OWN_CARDS,),
    Code.NOT_ALLOWED: (),  # these four are against the rule of whatever move was made
    Code.NOT_DOWN: (),
    Code.ALREADY_DOWN: (),
    Code.DOES_NOT_FIT: (),
    Code.INVALID_MELD: (T.SET, T.RUN),
    Code.TOO_MANY_WILDS: (T.WILD_LIMIT,),
    Code.EARLY_MELD: (T.GOING_OUT,),
    Code.NO_DISCARD_LEFT: (T.GOING_OUT,),
    Code.LAST_CARD: (T.GOING_OUT,),
    Code.WRONG_CONTRACT: (T.CONTRACT, T.LAY_DOWN, T.MELD_SIZE, T.RUN_GAP, T.SAME_RANK_SETS),
    Code.TOO_SOON: (T.LAY_OFF,),
    Code.BUY_IN_TURN: (T.BUY,),
    Code.BUY_OWN_DISCARD: (T.BUY_OWN_DISCARD,),
    Code.BUY_LIMIT: (T.BUY_LIMIT,),
    Code.BUY_WHEN_DOWN: (T.BUY_WHEN_DOWN,),
    Code.BUY_PENALTY: (T.BUY,),
    Code.BUY_PRIORITY: (T.BUY_PRIORITY,),
    Code.TAKE_WHEN_DOWN: (T.TAKE_WHEN_DOWN,),
    Code.NOT_OUT: (T.GOING_OUT,),
    Code.WRONG_HAND: (T.OWN_CARDS,),
    Code.ROUND_OVER: (T.ROUND_END,),
    Code.ROUND_NOT_OVER: (T.GOING_OUT, T.ROUND_END),
    Code.WRONG_SCORE: (T.POINTS,),
    Code.IMPOSSIBLE_SCORE: (T.POINTS,),
    Code.NOBODY_OUT: (T.SCORE,),
    Code.WRONG_TOTAL: (T.WINNER,),
    Code.WRONG_WINNER: (T.WINNER,),
}


class Wording(NamedTuple):
    topic: Topic
    full: str
    brief: str
    is_house: bool
    """Whether it reads otherwise than in the game's usual rules."""
    is_brief_house: bool = False
    """Whether the brief wording does too."""


class Section(NamedTuple):
    heading: str
    rules: list[Wording]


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
        return Wording(topic, *words, words != usual, usual is None or words.brief != usual.brief)

    def sections(self, packs: str = "") -> list[Section]:
        """The whole game, in the order in which a beginner needs it. `packs` says what other tables use."""

        def worded(topic: Topic) -> Wording | None:
            rule = self.rule(topic)
            return rule._replace(full=f"{rule.full} {packs}") if rule and packs and topic is T.PACK else rule

        found = (Section(name, [*filter(None, map(worded, topics))]) for name, topics in _SECTIONS.items())
        return [section for section in found if section.rules]

    def rounds(self) -> list[tuple[RoundRules, bool]]:
        """Each round, and whether a house rule sets its deal or its contract."""
        numbers = range(1, self.rules.rounds + 1)
        pairs = ((round_rules(self.rules, n), round_rules(self.usual, n)) for n in numbers)
        return [
            (own, own.number > self.usual.rounds or (own.deal, own.contract) != (usual.deal, usual.contract))
            for own, usual in pairs
        ]


def topics_of(code: str) -> tuple[Topic, ...]:
    """The rules that a fault breaks. None where that depends on the move, or no rule of play is at stake."""
    return _BROKEN.get(code, ())
