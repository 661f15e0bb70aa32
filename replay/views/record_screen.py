"""What `upcard record` says to the scorekeeper."""

from collections.abc import Sequence
from typing import Literal

from notation.cards import Card, Rank
from notation.diagnostics import Diagnostic, UnreadableError, UpcardError
from notation.words import counted, listed, rank_plural
from replay.referee.report import GameReport
from replay.rules.contracts import in_words
from replay.rules.points import cost
from replay.rules.presets import make_rules, preset_names
from replay.rules.rounds import RoundRules
from replay.teaching.narration.rounds import round_title
from replay.views import results
from replay.views.safe import printable
from replay.views.terminal import faults
from replay.views.terminal.ink import Ink

Topic = Literal["game", "players", "hand", "score", "first", "turn", "between", "over"]
"""What a prompt asks for."""

COMMANDS = ("help", "undo", "keep", "sheet", "new", "quit")

WANTED: dict[Topic, str] = {
    "game": "type the game's number or its name",
    "players": "type the names in the order of the seats, such as `Ann, Ben, Cat`",
    "hand": "type the cards left, with spaces between them (`K 4 JK`), or the score (`37`)",
    "score": "type the score, such as `37`",
    "first": "type the name of the player who went out first",
    "turn": "type a move, such as `draws, discards 9s`; `help` lists more",
    "between": "press Enter for the next round, or type a `scores:` line",
    "over": "the game is over: `new` starts another, `undo` takes a line back, and Enter ends",
}

INTRODUCTION = """\
After each round, type the cards left in each hand (`K 4 JK`) or its score (`37`). \
Press Enter for whoever went out. `undo` takes an answer back, and `help` shows the rest, house rules too."""

HELP = """\
At the end of a round
  K 4 JK                 the cards left in the hand; suits are not needed
  Enter, or 0            no cards left
  37, or 4 points        the score, if you have added it up
  Ben K 4                another player's hand, out of order
Or any line of the notation; the name of the player in turn may be left out
  scores: Ann 0, Ben 12  a whole round at once
  draws, discards 9s     a turn: takes, melds [5h 5c JK], lays off 8h, goes out
  Ben buys 9s            a buy, out of turn
  Ben gets +10           a penalty or a bonus
  Dev joins with 39      also: Ben sits out, Ben leaves, misdeal, stalemate
  round 5                another round than the next
  rule out-bonus: 5      a house rule; `upcard rules GAME` lists them
  note: any remark       also: date: 2026-07-12, place: The lake house
Commands
  undo                   take the last answer back
  keep                   write a line although it breaks a rule
  sheet                  all the scores so far
  new                    start another game in this file
  quit                   stop; the same command goes on later
Tab completes names and verbs. The up arrow brings an answer back."""

KEEP_OR_CORRECT = (
    "Not written yet. Type it again to correct it, or `keep` if the table really played it that way."
)


def games() -> list[str]:
    """The presets in the order of the menu: the two main games first."""
    return sorted(preset_names(), key=lambda name: name not in ("five-crowns", "shanghai"))


def game_menu() -> str:
    rules = [make_rules(name, 4) for name in games()]
    return "\n".join(f"  {n}) {each.title} ({each.rounds} rounds)" for n, each in enumerate(rules, 1))


def _round_name(rules: RoundRules) -> str:
    return "Tiebreak" if rules.number > rules.game.rounds else f"Round {rules.number}"


def round_heading(rules: RoundRules, dealer: str | None) -> str:
    facts = [f"{rules.deal} cards each", in_words(rules.contract)]
    facts += [f"{rules.wilds_in_words} are wild"] * bool(rules.wilds_in_words)
    facts += [f"{dealer} deals"] * bool(dealer)
    return f"{round_title(rules)}: {'; '.join(filter(None, facts))}"


def prompt(topic: Topic, rules: RoundRules | None, player: str | None) -> str:
    if rules is None or topic == "over":
        return {"game": "Which game", "players": "Who plays"}.get(topic, "Game over (Enter ends)") + "> "
    wilds = f"{listed(map(rank_plural, sorted(rules.wild_ranks)))} wild"
    about = f"{_round_name(rules)} ({' '.join(map(str, rules.contract)) or wilds})"
    asked = {
        "hand": f"{player}'s cards left",
        "score": f"{player}'s score",
        "first": "who went out first",
        "turn": f"{player}'s turn" if player else "who starts, and their move",
        "between": "is over; Enter goes on",
    }[topic]
    return printable(f"{about} {asked}> ")


def scored(player: str, points: int) -> str:
    return f"{player}: {counted(points, 'point')}"


def added_up(player: str, cards: Sequence[Card | Rank], rules: RoundRules) -> str:
    """`Ann: K 13 + 4 + JK 50 = 67 points`"""
    if not cards:
        return f"{player}: no cards left"
    total = counted(cost(cards, rules), "point")
    if len(cards) == 1:
        return f"{player}: one card, {_card(cards[0], rules)} = {total}"
    terms = (
        card if card == str(rules.cost[card]) else f"{_card(card, rules)} ({rules.cost[card]})"
        for card in cards
    )
    return f"{player}: {' + '.join(terms)} = {total}"


def _card(card: Card | Rank, rules: RoundRules) -> str:
    return f"wild {card}" if card.rank in rules.wild_ranks else card


def standings(report: GameReport, ink: Ink) -> str:
    """The last round's scores and the totals, the leader first."""
    round_, totals = report.rounds[-1], report.totals
    order = sorted(report.players, key=lambda name: (totals[name] is None, totals[name] or 0))
    room = max(faults.width(name) for name in report.players)
    lines = [
        ink(f"  {'':{room}}  {'tiebreak' if round_.tiebreak else f'round {round_.round}':>8}  total", "dim")
    ]
    for name in order:
        score = "-" if name in round_.absent else _number(round_.counted(name))
        row = (
            f"  {printable(name)}{' ' * (room - faults.width(name))}  {score:>8}  {_number(totals[name]):>5}"
        )
        lines.append(ink(f"{row}  lowest", "bold") if name in report.leaders else row)
    return "\n".join(lines)


def _number(points: int | None) -> str:
    return "?" if points is None else str(points)


def result(report: GameReport, rules: RoundRules) -> str:
    can_play_off = len(report.winners) > 1 and not rules.contract
    return results.result(report) + " Type `round tiebreak` to play it off." * can_play_off


def mistake(error: UpcardError, text: str, ink: Ink) -> str:
    """Why an answer was not understood."""
    lines = ink.wrap(printable(f"Not written: {error}" + "." * (not str(error).endswith("?"))), 2)
    if isinstance(error, UnreadableError) and error.columns != (1, 1) and len(text) < ink.columns - 6:
        start, end = (faults.width(text[: column - 1]) for column in error.columns)
        lines += [f"  {printable(text)}", "  " + " " * start + ink("^" * max(end - start, 1), "bold red")]
    if help := getattr(error, "help", None):
        lines += ink.wrap(printable(f"help: {help}"), 2)
    return "\n".join(f"  {line}" for line in lines)


def fault(file: str, diagnostic: Diagnostic, ink: Ink) -> str:
    return faults.render(file, diagnostic, ink).rstrip("\n")
