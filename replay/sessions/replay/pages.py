"""What stands round a game's narration: its opening, its scores and its outcome."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import PurePath

from notation.events import Cut, RoundStart, Tag
from replay.referee.codes import Code
from replay.referee.match.unchecked import rounds_in_words
from replay.referee.report import GameReport, RoundReport
from replay.rules.ruleset import Rules
from replay.sources.games import Game
from replay.teaching.card_signs import sign
from replay.teaching.narration.narrator import Told, story
from replay.teaching.rulebook.book import Rulebook, Topic
from replay.views import results
from replay.views.terminal import score_sheet
from replay.views.terminal.cards import CardInk
from replay.views.terminal.narration import fault_lines, told_lines
from replay.views.terminal.paragraphs import labelled, shown_width, wrapped

_AIMS = {
    "crowns": "Each player draws and discards until all their cards make melds.",
    "contract": "Each player collects the round's melds, lays them down, and gets rid of the other cards.",
}


def game_in_a_line(game: Game) -> str:
    """Enough to pick a game from a list."""
    log = game.log
    place = f"{PurePath(log.source.name).name}:{log.line}"
    title = game.rules.title if game.rules else "(cannot be read)"
    return "  ".join(filter(None, [place, title, log.tags.get("date"), ", ".join(log.players)]))


def _header(game: Game, viewer: str | None) -> Iterator[tuple[str, str]]:
    log = game.log
    yield "Players, clockwise", ", ".join(log.players)
    for _, tag in log.find(Tag):
        yield tag.key.capitalize(), tag.value
    for _, cut in log.find(Cut):
        yield "Cut for the first deal", ", ".join(f"{name} {sign(card)}" for name, card in cut.cards)
    for has_events, lines in groupby(log.header if viewer is None else (), lambda line: bool(line.events)):
        comments = [line.comment.strip() for line in lines if line.comment and line.comment.strip()]
        for comment in comments if has_events else filter(None, [" ".join(comments)]):
            yield "Comment", comment


def opening_lines(game: Game, rules: Rules, viewer: str | None, ink: CardInk) -> list[str]:
    """Who plays what, and by which house rules."""
    book = Rulebook(rules, len(game.log.players))
    title = rules.title + (f", as {viewer} saw it" if viewer else "")
    lines = [ink(line, "bold") for line in wrapped(title, ink)]
    for label, text in _header(game, viewer):
        lines += labelled(label, "dim", text, ink)
    melds = [rule.brief for rule in map(book.rule, (Topic.SET, Topic.RUN, Topic.SCORE, Topic.WINNER)) if rule]
    aim = f"{_AIMS[rules.family]} A meld is a {rules.set_word} or a run. {' '.join(melds)}"
    lines += labelled("The game", "cyan", aim, ink)
    for rule in (rule for section in book.sections() for rule in section.rules if rule.is_house):
        lines += labelled("House rule", "cyan", rule.full, ink)
    if changed := [own.number for own, is_house in book.rounds() if is_house]:
        what = "deal or contract" if rules.has_contracts else "deal"
        lines += labelled(
            "House rule", "cyan", f"This table has its own {what} in {rounds_in_words(changed)}.", ink
        )
    return lines


def sheet_lines(report: GameReport, rules: Rules, ink: CardInk) -> list[str]:
    """The score sheet without its outcome. A wide one is drawn for a few players at a time."""
    bare = report.model_copy(update={"winners": (), "leaders": (), "diagnostics": ()})
    _, sheet, *notes = score_sheet.as_text(bare, rules, ink).split("\n\n")
    rows, players = sheet.splitlines(), report.players
    if len(players) > 1 and max(map(shown_width, rows)) > ink.columns:
        halves = players[: (len(players) + 1) // 2], players[(len(players) + 1) // 2 :]
        first, second = (
            sheet_lines(bare.model_copy(update={"players": half}), rules, ink) for half in halves
        )
        return [*first, "", *second]
    rows[0] = ink.text(rows[0])
    return rows + [line for note in "".join(notes).splitlines() for line in wrapped(note, ink)]


def so_far(report: GameReport, rounds: Sequence[RoundReport]) -> GameReport:
    """The report as it stood after its first rounds."""
    if len(rounds) == len(report.rounds):
        return report
    totals = rounds[-1].totals if rounds else dict.fromkeys(report.players, 0)
    unknown = dict.fromkeys(report.players)
    return report.model_copy(update={"rounds": tuple(rounds), "totals": totals, "recorded_totals": unknown})


def ending_lines(report: GameReport, rules: Rules, ink: CardInk) -> list[str]:
    """Who won, the verdict, and the score sheet."""
    lines = [ink("The game is over." if report.finished else "The record ends here.", "bold")]
    for words in results.result(report), results.verdict(report), *results.corrections(report):
        lines += wrapped(words, ink, "  ", "    ")
    if any(round_.ended for round_ in report.rounds):
        lines += ["", *sheet_lines(report, rules, ink), *[""] * bool(report.unchecked)]
    return lines + [line for note in report.unchecked for line in labelled("Unchecked", "dim", note, ink)]


def _short_lines(told: Told, ink: CardInk) -> list[str]:
    """A plain move and its brief rule share a line, so that a whole game can be read at a sitting."""
    if len(told.rules) != 1 or told.rules[0].is_full or told.details or told.faults or told.comments:
        return told_lines(told, ink)
    rule = told.rules[0]
    sentence, aside = ink.text(told.sentence), ink.text(f"({'House rule: ' * rule.is_house}{rule.text})")
    line = f"{ink(sentence, 'bold')}  {ink(aside, 'dim')}"
    return [line] if shown_width(line) <= ink.columns else told_lines(told, ink)


def transcript(
    game: Game, rules: Rules, report: GameReport, viewer: str | None, ink: CardInk
) -> Iterator[str]:
    """The whole game, line by line."""
    yield from opening_lines(game, rules, viewer, ink)
    yield from roundless_faults(report, ink)
    for step, told in story(game, viewer):
        yield from [""] * isinstance(step.event, RoundStart)
        yield from _short_lines(told, ink)
    yield ""
    yield from ending_lines(report, rules, ink)


def roundless_faults(report: GameReport, ink: CardInk) -> list[str]:
    """What no step tells: warnings from reading the file, and the faults of a game without rounds."""
    of_the_referee = set(Code)
    untold = (d for d in report.diagnostics if not report.rounds or d.code not in of_the_referee)
    return [line for fault in untold for line in fault_lines(fault, ink)]
