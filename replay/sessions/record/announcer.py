"""What `record` says between its questions: the standings, and each round's heading."""

from collections.abc import Iterator

from notation import message as m
from notation.message import Message
from replay.referee.checks.handlers import TURN_EVENTS
from replay.rules import round_words
from replay.sessions.blocks import CHOICES, GAP, Block, paragraph
from replay.sessions.draft import Draft
from replay.sessions.record import words
from replay.sessions.record.dealing import DealerAndStarter, dealing_in, left_of
from replay.sessions.record.wanted import Wanted


class Announcer:
    """Says each thing once, when it has changed."""

    def __init__(self) -> None:
        self.place: object = None
        self.deal: DealerAndStarter | None = None
        self.scores: object = None

    def news(self, wanted: Wanted, saved: Draft) -> Iterator[Block]:
        subject, draft, _ = wanted
        if subject in ("between", "over") or draft.lines != saved.lines:
            yield from self._standings(saved)
        if subject not in ("game", "players", "over"):
            yield from self._heading(draft)
        elif subject != self.place:
            self.place = subject
            yield from self._before_the_game(wanted)

    def _before_the_game(self, wanted: Wanted) -> Iterator[Block]:
        if wanted.subject == "game":
            yield CHOICES
        elif wanted.subject == "players":
            yield paragraph("Type the players' names in the order of their seats, such as `Ann, Ben, Cat`.")
            if again := wanted.draft.earlier_players:
                yield paragraph(Message("Or press Enter for ", m.players(again), " again."))

    def _heading(self, draft: Draft) -> Iterator[Block]:
        rules, deal = draft.table.rules, dealing_in(draft)
        place, is_first = (draft.log.line, len(draft.log.rounds), rules), not isinstance(self.place, tuple)
        if is_first:
            yield paragraph(words.INTRODUCTION)
        if place != self.place:
            facts = m.joined([*round_words.facts(rules), deal.in_words], "; ")
            yield from (GAP, paragraph(Message(f"{round_words.title(rules)}: ", facts), "heading"))
        elif deal != self.deal and not draft.kinds & TURN_EVENTS:
            yield paragraph(deal.in_words, "echo")
        if is_first and not draft.table.dealer:
            other = left_of(deal.dealer, draft.log.players, draft.round.absent)
            yield paragraph(f"The dealer is a guess. If it is wrong, say who deals: `{other} deals`.", "echo")
        self.place, self.deal = place, deal

    def _standings(self, draft: Draft) -> Iterator[Block]:
        report = draft.report
        scores = report.line, len(report.rounds), report.totals, report.winners
        if not report.rounds or scores == self.scores:
            return
        self.scores = scores
        yield from (GAP, words.standings(report))
        if report.finished:
            yield from (GAP, paragraph(words.final_result(report, draft.rules), "success"))
            yield paragraph("`sheet` shows all the scores, and `new` starts another game.")
