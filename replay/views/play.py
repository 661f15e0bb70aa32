"""What `upcard play` shows: the table, the menu of moves, hints and refusals."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from notation import events as e
from notation.cards import Card, Laid, physical
from notation.diagnostics import Diagnostic, UpcardError
from notation.text.writer import write_event
from notation.words import counted, listed
from replay.analysis.advice.review import Advice
from replay.analysis.odds.next_draw import Odds
from replay.engine.bots import Move
from replay.referee.live.snapshot import Snapshot
from replay.referee.report import GameReport
from replay.rules.ruleset import Rules
from replay.teaching.card_signs import spoken
from replay.teaching.narration.narrator import Told
from replay.teaching.rulebook.book import Rulebook, Topic, Wording, topics_of
from replay.teaching.tutor.choices import Actions, Choice, Progress
from replay.views import results
from replay.views.terminal.cards import CardInk, in_order
from replay.views.terminal.narration import told_lines
from replay.views.terminal.paragraphs import flowed, labelled, shown_width, wrapped

COMMANDS = ("hint", "help", "rules", "table", "scores", "quit")
VERBS = ("draw", "take", "discard", "meld", "lay off", "swap", "buy", "pass")

_TURN = """\
Type the number of a choice, or a move:
  draw, take  (d, t)         start your turn: the stock, or the top discard
  7h, discard 7h             end your turn. Suits are {suits}
  meld                       lay down the melds that the tutor has found
  meld 5h 5c JK, 7s 8s 9s    or your own, all at once"""
_LAY_OFF = "  lay off 8h on Ann 2        add to Ann's meld 2; `lay off 8h` finds a place"
_SWAP = "  swap 8h for JK on Ann      take a wild from a meld"
_BUY = "  buy, pass  (y, n)          when you are offered a discard out of turn"
_COMMANDS = """\
Or a command:
  hint                       what the analyst would do, and why
  rules                      the rules of this game
  table, scores              the table again; the score sheet
  quit                       stop. The game is saved after every move
Cards in (round brackets) are wild. An illegal move costs nothing."""

REVIEW = """\
  1. Advice: what you could have done better
  2. Replay: step through the game, with every card shown"""

HOW_TO_ANSWER = "Type a choice's number. `hint` suggests a move, and `help` shows the rest."

_MANY_CARDS = 7
_LEFT_TO_THE_DEALER = (Topic.DEALER, Topic.FIRST_TURN, Topic.UPCARD)


def help_lines(game: Rules) -> list[str]:
    """Only the moves that this game has."""
    suits = "s h d c" + ", and t for stars" * ("t" in game.suits)
    moves = {_LAY_OFF: game.lay_off != "never", _SWAP: game.wild_swap != "never", _BUY: game.has_contracts}
    parts = [_TURN.format(suits=suits), *(move for move, exists in moves.items() if exists), _COMMANDS]
    return "\n".join(parts).split("\n")


def told(step: Told, ink: CardInk) -> list[str]:
    """A rule is given once, when it first matters. `rules` has them all."""
    rules = tuple(rule for rule in step.rules if rule.is_full and rule.topic not in _LEFT_TO_THE_DEALER)
    return told_lines(replace(step, rules=rules), ink)


def meld_rules(view: Snapshot, ink: CardInk) -> list[str]:
    """What to collect, which a beginner must know before anybody has melded."""
    book = Rulebook(view.rules.game, len(view.hands))
    rules = filter(None, (book.rule(topic, view.rules) for topic in (Topic.SET, Topic.RUN)))
    return [line for rule in rules for line in _rule(rule, ink)]


def _rule(rule: Wording, ink: CardInk) -> list[str]:
    return labelled("House rule" if rule.is_house else "Rule", "cyan", rule.full, ink)


def progress(near: Progress, view: Snapshot, name: str, ink: CardInk) -> list[str]:
    cards = view.hands[name].cards
    lines = _by_suit(cards, view, ink) if len(cards) >= _MANY_CARDS else []
    if near.melds:
        groups = [_meld(meld, view, ink).split(" ") for meld in near.melds]
        lines += flowed([["Melds in your hand:"], *groups], ink.columns)
    return lines + [f"You are {counted(near.missing, 'card')} short of the contract."] * bool(near.missing)


def _by_suit(cards: Sequence[Card], view: Snapshot, ink: CardInk) -> list[str]:
    def suit(card: Card) -> str:
        return "~" if card in view.rules.wilds else card.suit

    suits = groupby(sorted(in_order(cards, view.rules), key=suit), suit)
    return flowed(
        [["By suit:"], *([ink.card(c, view.rules) for c in each] for _, each in suits)], ink.columns
    )


def offer(view: Snapshot, name: str, ink: CardInk) -> list[str]:
    """A discard that may be bought, and the hand to judge it by."""
    hand, rules = view.hands[name], view.rules
    left = "" if rules.buys is None else f" You have {counted(rules.buys - hand.buys, 'buy')} left."
    cards = [ink.card(card, rules) for card in in_order(hand.cards, rules)]
    sentence = wrapped(f"{view.turn} does not want the top discard, so you may buy it.{left}", ink)
    return sentence + flowed([["Your hand:", *cards]], ink.columns)


def _meld(cards: Sequence[Laid], view: Snapshot, ink: CardInk) -> str:
    return f"[{ink.cards([physical(card) for card in cards], view.rules)}]"


def _action(action: e.Action, view: Snapshot, ink: CardInk) -> str:
    rules = view.rules
    match action:
        case e.Meld(melds=melds):
            return "meld " + " ".join(_meld(meld, view, ink) for meld in melds)
        case e.LayOff(cards=cards, on=owner, meld=number):
            return (
                f"lay off {ink.cards(map(physical, cards), rules)} on {ink.text(owner or '')}'s meld {number}"
            )
        case e.Swap(card=card, wild=wild, on=owner, meld=number):
            traded = f"{ink.card(card, rules)} for {ink.card(wild, rules)}"
            return f"swap {traded} in {ink.text(owner or '')}'s meld {number}"
        case e.Discard(cards=cards):
            return f"discard {ink.cards(cards, rules)}"
        case e.Take(cards=cards):
            return f"take {ink.cards(cards, rules)} from the discard pile"
        case e.Buy(card=card):
            price = f", with {counted(rules.game.buy_penalty, 'penalty card')}" * bool(rules.game.buy_penalty)
            return f"buy {ink.card(card, rules)}{price}"
        case e.Pass():
            return "end your turn, and keep your last card" if view.has_drawn else "pass (or press Enter)"
    return "draw from the stock"


def _label(choice: Choice, view: Snapshot, ink: CardInk) -> str:
    moves = listed(_action(action, view, ink) for action in choice.actions)
    if choice.kind == "out":
        return f"{ink('Go out', 'bold green')}: {moves}"
    leaves = f", leaving {counted(choice.penalty, 'point')}" * (choice.kind == "finish")
    return moves[0].upper() + moves[1:] + leaves


def in_menu_order(choices: Sequence[Choice], view: Snapshot, name: str) -> list[Choice]:
    """The discards come last, in the order in which the table shows the hand."""
    hand: list[Actions] = [
        (e.Discard(cards=(card,)),) for card in in_order(view.hands[name].cards, view.rules)
    ]
    return sorted(choices, key=lambda choice: hand.index(choice.actions) if choice.kind == "discard" else -1)


def menu(choices: Sequence[Choice], view: Snapshot, ink: CardInk) -> list[str]:
    lines, discards = [], []
    for number, choice in enumerate(choices, 1):
        mark = ink(f"{number:>3}.", "cyan")
        if choice.kind == "discard" and isinstance(action := choice.actions[0], e.Discard):
            cell = f"{mark} {ink.cards(action.cards, view.rules)}"
            discards.append(cell + " " * (11 - shown_width(cell)))
        else:
            first, *rest = flowed([_label(choice, view, ink).split(" ")], ink.columns - 5)
            lines += [f"{mark} {first}", *(f"     {line}" for line in rest)]
    across = max(ink.columns // 11, 1)
    rows = ["".join(discards[at : at + across]).rstrip() for at in range(0, len(discards), across)]
    return lines + [f"{'Or discard' if lines else 'Discard'} a card:"] * bool(rows) + rows


def hint(move: Move, choices: Sequence[Choice], chances: Odds | None, ink: CardInk) -> list[str]:
    """The move is given as it can be typed."""
    action = move.action
    typed = {e.Ask: "buy", e.Pass: "pass", e.Draw: "draw", e.Take: "take"}.get(type(action))
    verb, _, rest = write_event(action).partition(" ")
    numbers = [
        n for n, choice in enumerate(choices, 1) if choice.actions == (action,) or choice.kind == typed
    ]
    number = f" (choice {numbers[0]})" if numbers else ""
    words = f"`{typed or verb.removesuffix('s') + ' ' + rest}`{number}: {spoken(move.reason)}."
    if chances and chances.chance == 1:
        words += f" Any card that you draw lets you {chances.goal}."
    elif chances and chances.outs:
        outs = f"{sum(chances.outs.values())} of the {chances.unseen} cards that a draw could bring"
        words += f" {outs} would let you {chances.goal} ({float(chances.chance):.0%})."
    return labelled("Hint", "bold cyan", words, ink)


def refusal(fault: Diagnostic, view: Snapshot, ink: CardInk) -> list[str]:
    """The referee's own help is for mending a log, so a player is given the rule in its place."""
    cause = f": {fault.label}" if fault.label else ""
    lines = labelled("Not allowed", "bold red", f"{fault.message}{cause}.", ink)
    book = Rulebook(view.rules.game, len(view.hands))
    rules = [rule for topic in topics_of(fault.code) if (rule := book.rule(topic, view.rules))]
    for rule in rules[:2]:
        lines += _rule(rule, ink)
    if fault.help and not rules and (help := fault.help.partition("if your table allows")[0].strip("; ")):
        lines += labelled("Help", "cyan", f"{help}.", ink)
    return [*lines, "  The move is taken back."]


def mistake(error: UpcardError, ink: CardInk) -> list[str]:
    help = getattr(error, "help", None)
    if help and "passes" in help:  # the notation's verbs, not all of which are moves at this table
        help = "`help` lists the moves"
    words = f"{error}; {help}" if help else str(error)
    return labelled("Not played", "bold red", words if words.endswith("?") else f"{words}.", ink)


def second_thought(doubt: str, ink: CardInk) -> list[str]:
    return labelled("Wait", "bold yellow", f"{doubt}. If you mean this discard, type it again.", ink)


def result(report: GameReport, name: str) -> str:
    if report.winners != (name,):
        return results.result(report)
    return f"You win with {counted(report.totals[name] or 0, 'point')}!"


def advice(found: Advice, name: str, ink: CardInk) -> list[str]:
    tips = [tip for tip in found.diagnostics if tip.player == name]
    lines = []
    for tip in tips:
        words = spoken("; ".join(filter(None, [tip.message, tip.label, tip.help])), [name])
        lines += labelled(f"Round {tip.round}, line {tip.line}", "bold cyan", f"{words}.", ink)
    lost = f"These choices cost you {counted(found.points_lost[name], 'point')}."
    return lines + wrapped(lost if tips else "The analyst finds nothing that you missed.", ink, "  ")
