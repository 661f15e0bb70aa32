"""The end of a game against the bots: the result, and the offer to look back at it."""

from replay.analysis.advice import advise
from replay.interactive.play_setup import Sitting
from replay.interactive.prompting import Ask, at_terminal
from replay.interactive.record_draft import Draft
from replay.interactive.replay import review
from replay.views import play as screen
from replay.views import record_screen, score_sheet
from replay.views.narration_pages import transcript
from replay.views.table_cards import CardInk


def offer_review(sitting: Sitting, ask: Ask, ink: CardInk) -> None:
    saved = sitting.saved()
    print(f"\n{score_sheet.as_text(saved.report, saved.rules, ink)}")
    print(ink(ink.text(screen.result(saved.report, sitting.name)), "bold green"))
    print(screen.REVIEW)
    while answer := (
        ask("Review the game? (1, 2, or Enter to end)> ", ("advice", "replay")) or ""
    ).casefold():
        if answer in ("1", "advice", "y", "yes"):
            print("\n".join(screen.advice(advise(saved.game), sitting.name, ink)))
        elif answer in ("2", "replay"):
            _replay(saved, ink)
        elif answer in ("n", "no", "q", "quit", "exit", "stop"):
            break
    file = ink.text(record_screen.argument(saved.name))
    print(f"To look back later:\n  upcard replay {file}\n  upcard check --advice {file}")


def _replay(saved: Draft, ink: CardInk) -> None:
    if at_terminal():
        review(saved.game)
    else:
        print("\n".join(transcript(saved.game, saved.rules, saved.report, None, ink)))
