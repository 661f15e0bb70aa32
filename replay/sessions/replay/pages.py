"""What stands round a game's steps: its opening, the table at each step, its scores and its outcome."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import PurePath

from notation import events as e
from notation import message as m
from notation.events import Cut, Tag
from notation.message import Fragment, Message
from replay.referee.codes import Code
from replay.referee.live.steps import Step
from replay.referee.report import GameReport, RoundReport
from replay.rules.games import Game
from replay.rules.ruleset import Rules
from replay.sessions.blocks import GAP, Block, FaultBlock, Narration, SheetBlock, ShownFault, paragraph
from replay.sessions.table import Moved, ShownTable, shown_table
from replay.teaching.family import teacher_of
from replay.teaching.narration.narrator import Told, story
from replay.teaching.narration.outcome import (
    correction_sentence,
    result_sentence,
    stood_sentences,
    verdict_sentence,
)
from replay.teaching.narration.score_sheet import score_sheet
from replay.teaching.rulebook.book import Rulebook
from replay.teaching.rulebook.topics import Topic


def game_in_a_line(game: Game) -> str:
    """Enough to pick a game from a list."""
    log = game.log
    place = f"{PurePath(log.source.name).name}:{log.line}"
    title = game.rules.title if game.rules else "(cannot be read)"
    return "  ".join(filter(None, [place, title, log.tags.get("date"), ", ".join(log.players)]))


def _header(game: Game, viewer: str | None) -> Iterator[tuple[str, Fragment]]:
    log = game.log
    yield "Players, clockwise", m.joined(map(m.player, log.players), ", ")
    for _, tag in log.find(Tag):
        yield tag.key.capitalize(), tag.value
    for _, cut in log.find(Cut):
        cuts = (Message(m.player(name), " ", m.cards([card])) for name, card in cut.cards)
        yield "Cut for the first deal", m.joined(cuts, ", ")
    for has_events, lines in groupby(log.header if viewer is None else (), lambda line: bool(line.events)):
        comments = [line.comment.strip() for line in lines if line.comment and line.comment.strip()]
        for comment in comments if has_events else filter(None, [" ".join(comments)]):
            yield "Comment", comment


def opening_blocks(game: Game, rules: Rules, report: GameReport, viewer: str | None) -> Iterator[Block]:
    """Who plays what and by which house rules, and the faults that no step tells."""
    book = Rulebook(rules, len(game.log.players))
    yield paragraph(
        Message(rules.title, Message(", as ", m.player(viewer), " saw it") if viewer else ""), "heading"
    )
    yield from (paragraph(text, "fact", label) for label, text in _header(game, viewer))
    basics = [
        rule.brief for rule in map(book.rule, (Topic.SET, Topic.RUN, Topic.SCORE, Topic.WINNER)) if rule
    ]
    aim = m.joined([teacher_of(rules).aim, f"A meld is a {rules.set_word} or a run.", *basics])
    yield paragraph(aim, "rule", "The game")
    yield from (paragraph(words, "rule", "House rule") for words in book.house_rules())
    of_the_referee = set(Code)
    for fault in report.diagnostics:
        if not report.rounds or fault.code not in of_the_referee:
            yield FaultBlock(fault=ShownFault.of(fault))


def ending_blocks(report: GameReport, rules: Rules) -> Iterator[Block]:
    """Who won, the verdict, and the score sheet."""
    yield paragraph("The game is over." if report.finished else "The record ends here.", "heading")
    sentences = result_sentence, verdict_sentence, correction_sentence, stood_sentences
    yield from (paragraph(words, "echo") for sentence in sentences if (words := sentence(report)))
    if any(round_.ended for round_ in report.rounds):
        yield from (GAP, SheetBlock(sheet=score_sheet(report, rules)))
        if report.unchecked:
            yield GAP
    yield from (paragraph(note, "fact", "Unchecked") for note in report.unchecked)


def scores_so_far(report: GameReport, rules: Rules, closed: int) -> list[Block]:
    """The score sheet as it stood after so many rounds."""
    rounds = report.rounds[:closed]
    if not any(round_.ended for round_ in rounds):
        return [paragraph("No round has been scored yet.")]
    if closed < len(report.rounds):
        unknown = dict.fromkeys(report.players)
        report = report.model_copy(
            update={"rounds": rounds, "totals": rounds[-1].totals, "recorded_totals": unknown}
        )
    return [paragraph("The scores so far", "heading"), SheetBlock(sheet=score_sheet(report, rules))]


def _totals_before(report: RoundReport) -> dict[str, int | None]:
    if not report.ended or report.tiebreak:
        return report.totals
    return {
        name: None if total is None else total - (report.counted(name) or 0)
        for name, total in report.totals.items()
    }


def table_at(step: Step, told: Told, earlier: RoundReport | None) -> ShownTable:
    """`earlier` is the round before the step's own."""
    totals = step.round.totals if step.event is None else _totals_before(step.round)
    if step.event and earlier:  # a total that this round makes unknown was known before it
        totals = {name: earlier.totals[name] if total is None else total for name, total in totals.items()}
    table = shown_table(step.table, totals, Moved(step.player, told.cards))
    return table.model_copy(update={"has_cards": step.round.has_cards})


def transcript(game: Game, rules: Rules, report: GameReport, viewer: str | None) -> Iterator[Block]:
    """The whole game, to be read at a sitting."""
    yield from opening_blocks(game, rules, report, viewer)
    for step, told in story(game, viewer):
        if isinstance(step.event, e.RoundStart):
            yield GAP
        yield Narration.of(told)
    yield GAP
    yield from ending_blocks(report, rules)
