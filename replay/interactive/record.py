"""The scorekeeper's loop: ask, judge the answer, write it down."""

from collections import Counter
from collections.abc import Callable

from notation import events as e
from notation.diagnostics import UnreadableError, UpcardError
from notation.text.chunks import LONGEST_LINE
from notation.text.mistakes import VERBS
from notation.text.names import ROUND_WORDS
from notation.words import counted, listed, quoted
from replay.cli.journal import Journal
from replay.cli.prompts import STOP_WORDS, Ask
from replay.referee.checks.handlers import TURN_EVENTS
from replay.sessions.draft import Draft
from replay.sessions.record.answers import Entry, readings
from replay.sessions.record.opening import Opening, opened
from replay.sessions.record.undo import without_last_statement
from replay.sessions.record.wanted import Question, next_question
from replay.views import record_screen as screen
from replay.views.safe import printable
from replay.views.terminal import score_sheet
from replay.views.terminal.ink import Ink


class Recorder:
    def __init__(self, journal: Journal, ask: Ask, ink: Ink) -> None:
        self.journal, self.ask, self.ink = journal, ask, ink
        self.saved = Draft(journal.name, journal.lines)
        self.earlier: list[tuple[Draft, bool]] = []
        """For `undo`: the file, and `moved_on`, before each answer."""
        self.doubtful: Entry | None = None
        """An answer that breaks a rule, and waits to be kept or corrected."""
        self.moved_on = True
        self.wants_new_game = False
        self.announced: object = None
        self.scores_shown: object = None

    def run(self, opening: Opening) -> None:
        """Keeps the log until the scorekeeper stops. Raises `UpcardError` for a file that is no log."""
        self._open(opening)
        while True:
            question = self._question()
            self._announce(question)
            text = self.ask(_prompt(question), _words(question))
            if text is None or text.casefold() in STOP_WORDS:
                break
            if not text and question.topic == "over" and not self.doubtful:
                break
            self._answer_each_line(text)
        self._close()

    def _open(self, opening: Opening) -> None:
        draft, remarks = opened(self.journal, opening)
        if draft.lines != self.saved.lines:
            self.journal.save(draft.lines)
        self.saved = draft
        self.moved_on = not draft.log.rounds or not draft.kinds & (TURN_EVENTS | {e.Meld})
        for remark in remarks:
            self._say(remark)

    def _close(self) -> None:
        name = self.journal.as_argument
        if self.doubtful:
            self._say("The last answer was not written.")
        if not self.saved.lines:
            self._say("Nothing was written.")
        elif self._question().topic == "over":
            self._say(f"The game is in {name}. `upcard score {name}` shows its score sheet.")
        else:
            self._say(f"The game is saved. `upcard record {name}` goes on with it.")

    def _question(self) -> Question:
        return (
            Question("game", self.saved) if self.wants_new_game else next_question(self.saved, self.moved_on)
        )

    # ---- Answers

    def _answer_each_line(self, text: str) -> None:
        """Pasted text is taken a line at a time, as far as it is accepted."""
        first, *rest = [line.strip() for line in text.splitlines() if line.strip()] or [""]
        while self._answer(first) and rest:
            first, *rest = rest
            self._announce(self._question())
        if rest:
            self._say(f"The {counted(len(rest), 'line')} after it, from {quoted(rest[0])} on, were not read.")

    def _answer(self, text: str) -> bool:
        """Says whether the answer was accepted."""
        if self.journal.reload():
            self.saved, self.earlier, self.doubtful = Draft(self.journal.name, self.journal.lines), [], None
            self._say(f"{self.journal.name} was changed by another program, so that answer was not written.")
            self._open(Opening())
            return False
        question = self._question()
        if command := self._command(text.casefold(), question):
            command()
            return True
        try:
            return self._enter(text, question)
        except UpcardError as error:
            print(screen.mistake(error, text, self.ink))
            return False

    def _command(self, word: str, question: Question) -> Callable[[], None] | None:
        if not word and self.doubtful:  # Enter must not pass for a hand with no cards here
            return lambda: self._say(screen.KEEP_OR_CORRECT)
        if not word and question.topic == "between":
            return self._move_on
        if word in ("help", "?"):
            return lambda: print(screen.HELP)
        commands = {"undo": self._undo, "keep": self._keep, "sheet": self._sheet, "new": self._new_game}
        return commands.get(word)

    def _enter(self, text: str, question: Question) -> bool:
        if printable(text) != text or len(text) > LONGEST_LINE:
            raise UpcardError("the answer is too long, or has a character that cannot be shown")
        entry = self._chosen(readings(text, question, self.saved), text)
        if entry is None:
            return False
        for problem in entry.draft.unreadable:
            raise UnreadableError(problem.code, problem.message, help=problem.help)
        faults = entry.draft.faults_since(self.saved)
        if not faults:
            self._write(entry)
            return True
        self.doubtful = entry
        for fault in faults:
            print(screen.fault(self.journal.name, fault, self.ink))
        self._say(screen.KEEP_OR_CORRECT)
        return False

    def _chosen(self, entries: list[Entry], text: str) -> Entry | None:
        if len(entries) == 1:
            return entries[0]
        self._say(f"{quoted(text)} may be a card or a score.", 2)
        self._say(f"c  {entries[0].echo}", 4)
        self._say(f"s  {entries[1].echo}", 4)
        answer = (self.ask("Card or score (c/s)> ", ("card", "score")) or "").casefold()
        for word, entry in zip(("card", "score"), entries, strict=True):
            if answer and word.startswith(answer):
                return entry
        self._say("Not written.", 2)
        return None

    def _write(self, entry: Entry) -> None:
        self.journal.save(entry.draft.lines)
        self.earlier.append((self.saved, self.moved_on))
        self.saved, self.doubtful, self.wants_new_game = entry.draft, None, False
        self.moved_on = not entry.is_notation
        self._say(entry.echo, 2)

    # ---- Commands

    def _keep(self) -> None:
        if self.doubtful:
            self._write(self.doubtful)
            self._say("Kept. `upcard check` will show the fault.", 2)
        else:
            self._say("There is nothing to keep: every answer so far is written.", 2)

    def _undo(self) -> None:
        if self.doubtful or self.wants_new_game:
            self.doubtful, self.wants_new_game = None, False
            self._say("That is dropped. Another `undo` takes back the answer before it.", 2)
            return
        before, moved_on = self.earlier.pop() if self.earlier else (without_last_statement(self.saved), True)
        if before is None:
            self._say("There is nothing to undo.", 2)
            return
        self.journal.save(before.lines)
        for line in (Counter(self.saved.lines) - Counter(before.lines)).elements():
            self._say(line and f"Taken back: {line}", 2)
        self.saved, self.moved_on = before, moved_on

    def _move_on(self) -> None:
        self.moved_on = True

    def _new_game(self) -> None:
        self.wants_new_game, self.doubtful = True, None

    def _sheet(self) -> None:
        if self.saved.game.rules is None:
            self._say("There are no scores yet.", 2)
        else:
            print(score_sheet.as_text(self.saved.report, self.saved.rules, self.ink), end="")

    # ---- What is said between the prompts

    def _announce(self, question: Question) -> None:
        draft, topic = question.draft, question.topic
        if topic in ("between", "over") or draft.lines != self.saved.lines:
            self._show_scores()
        in_round = topic not in ("game", "players", "over")
        place = (draft.log.line, len(draft.log.rounds), draft.table.rules) if in_round else topic
        if place == self.announced:
            return
        if topic == "game":
            print(screen.game_menu())
        elif topic == "players":
            self._say("Type the players' names in the order of their seats, such as `Ann, Ben, Cat`.")
            if again := draft.earlier_players:
                self._say(f"Or press Enter for {listed(again)} again.")
        elif in_round:
            if not isinstance(self.announced, tuple):
                self._say(screen.INTRODUCTION)
            print()
            self._say(screen.round_heading(draft.table.rules, draft.table.dealer), style="bold")
        self.announced = place

    def _show_scores(self) -> None:
        report = self.saved.report
        scores = report.line, len(report.rounds), report.totals, report.winners
        if report.rounds and scores != self.scores_shown:
            self.scores_shown = scores
            print(f"\n{screen.standings(report, self.ink)}")
            if report.finished:
                print()
                self._say(screen.result(report, self.saved.table.rules), style="bold green")
                self._say("`sheet` shows all the scores, and `new` starts another game.")

    def _say(self, text: str, indent: int = 0, style: str = "none") -> None:
        for line in self.ink.wrap(printable(text), indent):
            print(" " * indent + self.ink(line, style))


def _prompt(question: Question) -> str:
    has_round = question.topic not in ("game", "players") and question.draft.log.rounds
    return screen.prompt(question.topic, question.draft.table.rules if has_round else None, question.player)


def _words(question: Question) -> list[str]:
    if question.topic == "game":
        return screen.games()
    players = map(printable, question.draft.log.players)
    return [*players, *VERBS, *ROUND_WORDS, "rule", *screen.COMMANDS] if question.topic != "players" else []
