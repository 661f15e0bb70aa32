"""Moves and faults in words for somebody who has never seen a log."""

from notation import message as m
from notation.diagnostics import Diagnostic, FaultWords
from notation.log import Line
from notation.message import Message
from replay.referee.codes import Code
from replay.rules.games import Game
from replay.rules.rounds import round_rules
from replay.teaching.narration import phrases
from replay.teaching.narration.phrases import Voice
from replay.teaching.rulebook.book import Rulebook

LEARNER = "Sam"
"""The seat that the learner takes. It needs a name, since the referee speaks of every player by name."""


_PLAIN_ENOUGH = (Code.OUT_OF_TURN, Code.DEAD_DISCARD)
"""Whose turn it is, and that a buy comes too late, need no reason. Their rules are mostly about more."""


def with_reasons(words: FaultWords) -> Message:
    """What the referee says, without its advice on mending a log."""
    return m.sentences(words.message, words.label, words.reason)


def fault_in_words(fault: Diagnostic, game: Game) -> Message:
    """Where the referee gives no reason, the rule is added."""
    words = fault.words
    if words.label or words.reason or game.rules is None or fault.code in _PLAIN_ENOUGH:
        return with_reasons(words)
    round_ = round_rules(game.rules, fault.round) if fault.round else None
    broken = Rulebook(game.rules, len(game.log.players)).broken_by(fault.code, round_)
    return m.sentences(words.message, *(rule.full for rule in broken))


def move_in_words(line: Line) -> Message:
    """`Ann draws a card from the stock, then discards 7d`, or `You draw …`."""
    return phrases.told(line.player, line.events, Voice(you=LEARNER))


def move_as_offer(line: Line) -> Message:
    """The learner's own move as a command: `Discard 7d`."""
    return (
        m.capitalised(phrases.offered(line.events, LEARNER))
        if line.player == LEARNER
        else move_in_words(line)
    )
