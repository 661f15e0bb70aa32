"""What `play` says beside the narration: the menu of moves, hints, refusals and help."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from notation import events as e
from notation import message as m
from notation.cards import Card
from notation.diagnostics import Diagnostic, UnknownVerbError, UpcardError
from notation.events import cards_played
from notation.message import Fragment, Message
from notation.words import counted
from replay.analysis.advice.review import Advice
from replay.analysis.odds.next_draw import Odds
from replay.engine.bots import Decision
from replay.referee.live.snapshot import Snapshot
from replay.referee.report import GameReport
from replay.rules.ruleset import Rules
from replay.sessions.blocks import Block, CardRow, HelpTopic, Narration, Paragraph, paragraph
from replay.sessions.screen import Choice
from replay.sessions.table import shown_card, shown_hand
from replay.teaching.family import Nearness
from replay.teaching.narration.narrator import Told
from replay.teaching.narration.outcome import result_sentence
from replay.teaching.narration.phrases import offered, to_type
from replay.teaching.rulebook.book import Rulebook, Wording
from replay.teaching.rulebook.topics import Topic
from replay.teaching.tutor.choices import MenuMove

PLAY_WORDS = (
    "draw", "take", "discard", "meld", "lay off", "swap", "buy", "pass",
    "hint", "help", "rules", "table", "scores", "quit",
)  # fmt: skip
FIRST_ADVICE = "Type a choice's number. `hint` suggests a move, and `help` shows the rest."
REVIEWS = ("Advice: what you could have done better", "Replay: step through the game, with every card shown")

_COMMANDS = {
    "hint": "what the analyst would do, and why",
    "rules": "the rules of this game",
    "table, scores": "the table again; the score sheet",
    "quit": "stop. The game is saved after every move",
}
_MANY_CARDS = 7
_LEFT_TO_THE_DEALER = (Topic.DEALER, Topic.FIRST_TURN, Topic.UPCARD)


def help_on_moves(game: Rules) -> list[Block]:
    """Only the moves that this game has."""
    suits = "s h d c, and t for stars" if "t" in game.suits else "s h d c"
    moves = {
        "draw, take  (d, t)": "start your turn: the stock, or the top discard",
        "7h, discard 7h": f"end your turn. Suits are {suits}",
        "meld": "lay down the melds that the tutor has found",
        "meld 5h 5c JK, 7s 8s 9s": "or your own, all at once",
        "put down three kings": "any move may be in words: `throw the 4 of clubs`",
    }
    if game.lay_off != "never":
        moves["lay off 8h on Ann 2"] = "add to Ann's meld 2; `lay off 8h` finds a place"
    if game.wild_swap != "never":
        moves["swap 8h for JK on Ann"] = "take a wild from a meld"
    if game.buying:
        moves["buy, pass  (y, n)"] = "when you are offered a discard out of turn"
    return [
        HelpTopic(heading="Type the number of a choice, or a move:", rows=tuple(moves.items())),
        HelpTopic(heading="Or a command:", rows=tuple(_COMMANDS.items())),
        paragraph("Cards in (round brackets) are wild. An illegal move costs nothing."),
    ]


def narrated(told: Told) -> Narration:
    """A rule is given once, when it first matters. `rules` has them all."""
    rules = tuple(rule for rule in told.rules if rule.is_full and rule.topic not in _LEFT_TO_THE_DEALER)
    return Narration.of(replace(told, rules=rules))


def rulebook_at(view: Snapshot) -> Rulebook:
    return Rulebook(view.rules.game, len(view.hands))


def _rules(rules: Iterable[Wording | None]) -> list[Block]:
    return [paragraph(rule.full, "rule", rule.label) for rule in rules if rule]


def meld_rules(view: Snapshot) -> list[Block]:
    """What to collect, which a beginner must know before anybody has melded."""
    return _rules(rulebook_at(view).rule(topic, view.rules) for topic in (Topic.SET, Topic.RUN))


def progress(near: Nearness, view: Snapshot, name: str) -> Iterator[Block]:
    rules, cards = view.rules, view.hands[name].cards

    def suit(card: Card) -> str:
        return "~" if card in rules.wilds else card.suit

    if len(cards) >= _MANY_CARDS:
        suits = groupby(sorted(cards, key=suit), suit)
        yield CardRow(label="By suit", groups=tuple(shown_hand(each, rules) for _, each in suits))
    if near.melds:
        melds = tuple(tuple(shown_card(card, rules) for card in meld) for meld in near.melds)
        yield CardRow(label="Melds in your hand", groups=melds, are_melds=True)
    if near.missing:
        yield paragraph(f"You are {counted(near.missing, 'card')} short of the contract.")


def offer_to_buy(view: Snapshot, name: str) -> list[Block]:
    """A discard that may be bought, and the hand to judge it by."""
    hand, rules = view.hands[name], view.rules
    left = "" if rules.buys is None else f" You have {counted(rules.buys - hand.buys, 'buy')} left."
    sentence = Message(m.player(view.turn), f" does not want the top discard, so you may buy it.{left}")
    return [paragraph(sentence), CardRow(label="Your hand", groups=(shown_hand(hand.cards, rules),))]


def _label(move: MenuMove, view: Snapshot) -> Fragment:
    match move.kind:
        case "pass":
            return "end your turn, and keep your last card" if view.has_drawn else "pass"
        case "buy":
            return offered([e.Buy(card=view.pile[-1], penalty=(None,) * view.rules.game.buy_penalty or None)])
        case "out":
            return Message("go out: ", offered(move.actions))
        case "finish":
            return Message(offered(move.actions), f", leaving {counted(move.penalty, 'point')}")
    return offered(move.actions)


def menu_choices(menu: Sequence[MenuMove], view: Snapshot) -> tuple[Choice, ...]:
    return tuple(
        Choice(
            id=str(number),
            label=m.capitalised(_label(move, view)),
            card=shown_card(cards_played(move.actions[0])[0], view.rules) if move.kind == "discard" else None,
            is_stressed=move.kind == "out",
            move=move.kind,
        )
        for number, move in enumerate(menu, 1)
    )


def hint_for(decision: Decision, menu: Sequence[MenuMove], chances: Odds | None) -> Paragraph:
    """The move is given as it can be typed."""
    typed = to_type(decision.action)
    numbers = [n for n, move in enumerate(menu, 1) if [*map(to_type, move.actions)] == [typed]]
    number, odds = f" (choice {numbers[0]})" if numbers else "", None
    if chances and chances.chance == 1:
        odds = f"any card that you draw lets you {chances.goal}"
    elif chances and chances.outs:
        outs = f"{sum(chances.outs.values())} of the {chances.unseen} cards that a draw could bring"
        odds = f"{outs} would let you {chances.goal} ({float(chances.chance):.0%})"
    moves = f"`{typed}`{number}", offered([decision.action])
    text, by_touch = (m.sentences(Message(move, ": ", decision.reason), odds) for move in moves)
    return paragraph(text, "hint", "Hint", by_touch)


def refused(fault: Diagnostic, view: Snapshot) -> list[Block]:
    """A player is given the rule that was broken, or else the referee's reason."""
    words = fault.words
    rules = _rules(rulebook_at(view).broken_by(fault.code, view.rules)[:2])
    reason = [paragraph(Message(words.reason, "."), "rule", "Help")] if words.reason else []
    return [
        paragraph(Message(m.joined([words.message, words.label], ": "), "."), "refusal", "Not allowed"),
        *(rules or reason),
        paragraph("The move is taken back.", "echo"),
    ]


def not_played(error: UpcardError) -> Paragraph:
    # The notation's own list of verbs holds some that are no moves at this table.
    help = "`help` lists the moves" if isinstance(error, UnknownVerbError) else getattr(error, "help", None)
    return paragraph(m.full_stopped(m.joined([str(error), help], "; ")), "refusal", "Not played")


def your_result(report: GameReport, name: str) -> Fragment:
    if report.winners != (name,):
        return result_sentence(report)
    return f"You win with {counted(report.totals[name] or 0, 'point')}!"


def advice_for(found: Advice, name: str) -> Iterator[Block]:
    tips = [tip for tip in found.diagnostics if tip.player == name]
    for tip in tips:
        words = m.joined([tip.words.message, tip.words.label, tip.words.reason], "; ")
        yield paragraph(Message(words, "."), "hint", f"Round {tip.round}, line {tip.line}")
    lost = f"These choices cost you {counted(found.points_lost[name], 'point')}."
    yield paragraph(lost if tips else "The analyst finds nothing that you missed.", "echo")
