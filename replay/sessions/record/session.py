"""Keeping the score: ask, judge the answer, write it down."""

from collections import Counter, deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from notation import events as e
from notation.diagnostics import UpcardError
from notation.message import Message
from notation.safe import printable
from notation.text.chunks import LONGEST_LINE
from notation.words import counted, quoted
from replay.referee.checks.handlers import TURN_EVENTS
from replay.sessions.blocks import CHOICES, GAP, FaultBlock, Misread, SheetBlock, ShownFault, paragraph
from replay.sessions.commands import (
    STOP_WORDS,
    Choose,
    Command,
    GiveScore,
    Next,
    Quit,
    Reload,
    Say,
    Undo,
)
from replay.sessions.draft import Draft
from replay.sessions.record import answers, words
from replay.sessions.record.announcer import Announcer
from replay.sessions.record.opening import RecordOptions, opened
from replay.sessions.record.understood import FollowUp, Understood
from replay.sessions.record.undo import without_last_statement
from replay.sessions.record.wanted import Wanted, next_wanted
from replay.sessions.screen import Choice, Conversation, Question
from replay.sessions.table import ShownTable, shown_table
from replay.teaching.narration.score_sheet import closing_notes, error_notes, score_sheet


class _Before(NamedTuple):
    """What `undo` goes back to."""

    draft: Draft
    moved_on: bool
    amendment: str = ""


class RecordSession(Conversation):
    def __init__(self, name: str, text: str = "", options: RecordOptions | None = None) -> None:
        """Goes on from the text of the log called `name`. Raises `UpcardError` if it is no log."""
        super().__init__()
        self.wants_new_game = False
        self.announcer = Announcer()
        self._open(name, text, options or RecordOptions())
        self._announce()

    def _open(self, name: str, text: str, options: RecordOptions) -> None:
        self.draft, remarks = opened(name, text, options)
        self.moved_on = not self.draft.log.rounds or not self.draft.kinds & (TURN_EVENTS | {e.Meld})
        self.earlier: list[_Before] = []
        self.doubtful: Understood | None = None
        """An answer that breaks a rule, and waits to be kept or corrected."""
        self.follow_up: FollowUp | None = None
        self.pasted: list[str] = []
        """The lines of a paste that are still to be read."""
        for remark in remarks:
            self.say(remark)

    def saved(self) -> str:
        return self.draft.text

    def _wanted(self) -> Wanted:
        return Wanted("game", self.draft) if self.wants_new_game else next_wanted(self.draft, self.moved_on)

    def question(self) -> Question:
        if self.follow_up:
            return self.follow_up.question
        question = words.question_for(self._wanted())
        if not self.doubtful:
            return question
        keep = Choice(id="keep", label=Message("Keep it: the table really played it that way"))
        return question.model_copy(update={"topic": "keep-or-correct", "choices": (keep, *question.choices)})

    def table(self) -> ShownTable | None:
        wanted = self._wanted()
        if wanted.subject in ("game", "players") or not wanted.draft.log.rounds:
            return None
        return shown_table(wanted.draft.table, self.draft.report.totals)

    def take(self, command: Command) -> None:
        match command:
            case Quit():
                self._close()
            case Reload(text=text):
                self.say(f"{self.draft.name} was changed by another program, so that answer was not written.")
                self._open(self.draft.name, text, RecordOptions())
            case Undo():
                self._undo()
            case Say(text=text):
                self._typed(text.strip())
            case Choose(choice=choice):
                self._typed(choice)
            case Next() if self.question().topic == "between":
                self.moved_on = True
            case GiveScore(points=points) if self.question().topic == "starting-total":
                self._typed(str(points))
            case _ if isinstance(command, answers.Given) and not self.follow_up:
                self._given(command)
            case _:
                self.refuse(command)
        if not (self.is_over or self.follow_up):
            self._announce()

    def _announce(self) -> None:
        self.said += self.announcer.news(self._wanted(), self.draft)

    # ---- Answers

    def _typed(self, text: str) -> None:
        if self.follow_up and text.casefold() not in ("undo", *STOP_WORDS):
            self._read_on(self._try(partial(self.follow_up.read, text.casefold()), text))
        elif text.casefold() in STOP_WORDS or not (text or self.doubtful or self._wanted().subject != "over"):
            self._close()
        else:
            first, *self.pasted = [line.strip() for line in text.splitlines() if line.strip()] or [""]
            self._read_on(self._answer(first))

    def _read_on(self, was_accepted: bool) -> None:
        """Pasted text is taken a line at a time, as far as it is accepted."""
        rest = deque(self.pasted)
        while was_accepted and rest:
            self._announce()
            was_accepted = self._answer(rest.popleft())
        self.pasted = list(rest) if self.follow_up else []
        if rest and not self.follow_up:
            self.say(f"The {counted(len(rest), 'line')} after it, from {quoted(rest[0])} on, were not read.")

    def _answer(self, text: str) -> bool:
        """Says whether the answer was accepted."""
        wanted = self._wanted()
        if command := self._command(text.casefold(), wanted):
            command()
            return True
        if printable(text) != text or len(text) > LONGEST_LINE:
            error = UpcardError("the answer is too long, or has a character that cannot be shown")
            self.said.append(words.misread(error, text))
            return False
        return self._try(partial(answers.understand, text, wanted, self.draft), text)

    def _try(self, read: Callable[[], Understood | FollowUp | None], text: str) -> bool:
        """Says whether the answer was accepted."""
        try:
            found = read()
        except UpcardError as error:
            self.said.append(words.misread(error, text))
            return False
        self.follow_up = found if isinstance(found, FollowUp) else None
        if isinstance(found, Understood):
            return self._enter(found, text)
        self.said += (
            [paragraph(found.reason, "echo"), CHOICES] if found else [paragraph("Not written.", "echo")]
        )
        return False

    def _given(self, command: answers.Given) -> None:
        try:
            understood = answers.given(command, self._wanted(), self.draft)
        except UpcardError as error:
            self.said.append(words.misread(error, command.do))
            return
        if understood:
            self._enter(understood, command.do)
        else:
            self.refuse(command)

    def _enter(self, understood: Understood, text: str) -> bool:
        for problem in understood.draft.unreadable:
            self.said.append(Misread(text=text, message=problem.message, columns=None, help=problem.help))
            return False
        faults = [] if understood.is_respelling else understood.draft.faults_since(self.draft)
        if not faults:
            self._write(understood)
            return True
        self.doubtful = understood
        self.said += [FaultBlock(fault=ShownFault.of(fault), file=self.draft.name) for fault in faults]
        self.say(words.KEEP_OR_CORRECT)
        return False

    def _write(self, understood: Understood) -> None:
        self.earlier.append(_Before(self.draft, self.moved_on, understood.amendment))
        self.draft, self.doubtful, self.wants_new_game = understood.draft, None, False
        self.moved_on = self.moved_on if understood.amendment else not understood.is_notation
        if understood.echo:
            self.say(understood.echo, "echo")

    # ---- Words that are no answer

    def _command(self, word: str, wanted: Wanted) -> Callable[[], None] | None:
        if not word and self.doubtful:  # Enter must not pass for a hand with no cards here
            return lambda: self.say(words.KEEP_OR_CORRECT)
        if not word and wanted.subject == "between":
            return self._move_on
        if word in ("help", "?"):
            return lambda: self.said.extend(words.help_blocks())
        return {"undo": self._undo, "keep": self._keep, "sheet": self._sheet, "new": self._new_game}.get(word)

    def _keep(self) -> None:
        if self.doubtful:
            self._write(self.doubtful)
            self.say("Kept. `upcard check` will show the fault.", "echo")
        else:
            self.say("There is nothing to keep: every answer so far is written.", "echo")

    def _undo(self) -> None:
        if self.doubtful or self.follow_up or self.wants_new_game:
            self.doubtful, self.follow_up, self.wants_new_game = None, None, False
            self.say("That is dropped. Another `undo` takes back the answer before it.", "echo")
            return
        before, moved_on, amendment = (
            self.earlier.pop() if self.earlier else (without_last_statement(self.draft), True, "")
        )
        if before is None:
            self.say("There is nothing to undo.", "echo")
            return
        added = (Counter(self.draft.lines) - Counter(before.lines)).elements()
        for line in [amendment] if amendment else filter(None, added):
            self.say(f"Taken back: {line}", "echo")
        self.draft, self.moved_on = before, moved_on

    def _move_on(self) -> None:
        self.moved_on = True

    def _new_game(self) -> None:
        self.wants_new_game, self.doubtful = True, None

    def _sheet(self) -> None:
        if self.draft.game.rules is None:
            self.say("There are no scores yet.", "echo")
            return
        report = self.draft.report
        self.said += [SheetBlock(sheet=score_sheet(report, self.draft.rules)), GAP]
        self.said += map(paragraph, [*closing_notes(report), *error_notes(report)])

    def _close(self) -> None:
        self.is_over, name = True, self.draft.argument
        if self.doubtful or self.follow_up:
            self.say("The last answer was not written.")
        if not self.draft.lines:
            self.say("Nothing was written.")
        elif self._wanted().subject == "over":
            self.say(f"The game is in {name}. `upcard score {name}` shows its score sheet.")
        else:
            self.say(f"The game is saved. `upcard record {name}` goes on with it.")
