"""The end of a game against the bots: the result, and the offer to look back at it."""

from replay.analysis.advice.review import advise
from replay.cli.full_screen import browse
from replay.cli.prompts import STOP_WORDS, Ask, at_terminal
from replay.sessions.draft import Draft
from replay.sessions.play.setup import Sitting
from replay.sessions.replay.pages import sheet_lines, transcript
from replay.views import play as screen
from replay.views.terminal.cards import CardInk


def offer_review(sitting: Sitting, ask: Ask, ink: CardInk) -> None:
    saved = sitting.saved()
    print("", *sheet_lines(saved.report, saved.rules, ink), "", sep="\n")
    print(ink(ink.text(screen.result(saved.report, sitting.name)), "bold green"))
    print(screen.REVIEW)
    while answer := (
        ask("Review the game? (1, 2, or Enter to end)> ", ("advice", "replay")) or ""
    ).casefold():
        if answer in ("1", "advice", "y", "yes"):
            print("\n".join(screen.advice(advise(saved.game), sitting.name, ink)))
        elif answer in ("2", "replay"):
            _replay(saved, ink)
        elif answer in ("n", "no", "q", *STOP_WORDS):
            break
    file = ink.text(sitting.journal.as_argument)
    print(f"To look back later:\n  upcard replay {file}\n  upcard check --advice {file}")


def _replay(saved: Draft, ink: CardInk) -> None:
    if at_terminal():
        browse([lambda: saved.game])
    else:
        print("\n".join(transcript(saved.game, saved.rules, saved.report, None, ink)))
