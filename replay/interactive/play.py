"""A game against the bots, with a tutor."""

from collections.abc import Iterable

from notation import events as e
from notation.diagnostics import UpcardError
from notation.log import Line
from notation.words import listed
from replay.analysis.bots import BOTS
from replay.cli.prompts import STOP_WORDS, Ask, Stopped
from replay.interactive.play_review import offer_review
from replay.referee.live.snapshot import Snapshot, as_seen_by
from replay.sessions.play.setup import Sitting
from replay.sessions.replay.pages import sheet_lines
from replay.teaching.narration.narrator import Narrator
from replay.teaching.rulebook.book import Rulebook
from replay.teaching.tutor.choices import Actions, Choice, Tutor
from replay.teaching.tutor.typed import read_move
from replay.views import play as screen
from replay.views.safe import printable
from replay.views.terminal.cards import CardInk
from replay.views.terminal.paragraphs import wrapped
from replay.views.terminal.rulebook import rules_lines
from replay.views.terminal.table import Moved, table_lines

_PROMPTS = {"draw": "Draw or take> ", "play": "Your move> ", "buy": "Buy it? (y/N)> "}
# The table, the end of the move before, or the end of the round says these.
_UNTOLD = (e.Deal, e.Reshuffle, e.GoOut, e.Show, e.Scores, e.Totals, e.Winner)


class Playing:
    """The loop of the person at the table."""

    def __init__(self, sitting: Sitting, ask: Ask, ink: CardInk) -> None:
        self.sitting, self.dealer, self.name = sitting, sitting.dealer, sitting.name
        self.ask, self.ink = ask, ink
        self.tutor, self.narrator = Tutor(self.dealer, self.name), Narrator()
        self.unshown: list[str] = []
        """Nothing is shown before it is saved, or a kill could take back a card that was seen."""
        self.moved: Moved | None = None
        self.has_played = False

    def run(self) -> None:
        self._welcome()
        try:
            self._play_rounds()
        except (Stopped, KeyboardInterrupt):
            if self.sitting.journal.lines:
                file = self.ink.text(self.sitting.journal.as_argument)
                print(f"The game is saved. To go on with it: upcard play {file}")
            return
        self._show()
        offer_review(self.sitting, self.ask, self.ink)

    def _welcome(self) -> None:
        sitting = self.sitting
        others = listed(f"{name} ({kind})" for name, kind in sitting.bots.items())
        self._say(f"{self.dealer.rules.title}. You are {self.name}, against {others}.", *sitting.remarks)
        self._say(f"The game is saved in {sitting.journal.name} as you play. The lowest total wins.")
        self.unshown += screen.meld_rules(self.tutor.view, self.ink)
        if not sitting.journal.lines:
            round_ = self.dealer.live.log.rounds[-1]
            self._tell([round_.heading, *round_.lines], self.tutor.view)

    def _play_rounds(self) -> None:
        while True:
            while question := self.dealer.waiting:
                if question.player == self.name:
                    self._take_a_decision(question.kind)
                else:
                    self._bot_moves(question.player)
            self._close_round()
            if self.dealer.finished:
                return
            while self._answer("Press Enter for the next round> ", []):
                self._say("The round is over. Press Enter to go on, or type `quit`.")
            lines = self.dealer.deal()
            self._tell(lines, self.tutor.view)

    def _close_round(self) -> None:
        self.sitting.save()
        report = self.sitting.saved().report
        self.unshown += ["", *screen.told(self.narrator.close(report.rounds[-1], self.tutor.view), self.ink)]

    # ---- Moves

    def _bot_moves(self, name: str) -> None:
        bot = BOTS[self.sitting.bots[name]]
        self._play(bot(self.dealer.view(name), name, self.sitting.whims).action)

    def _play(self, action: e.Action) -> None:
        before = self.tutor.view
        self._tell(self.dealer.play(action), before)

    def _tell(self, lines: Iterable[Line], before: Snapshot) -> None:
        after = self.tutor.view
        for line in lines:
            for event in as_seen_by(self.name, line).events:
                if not isinstance(event, _UNTOLD):
                    told = self.narrator.tell(line.player, event, before, after)
                    self.unshown += [""] * isinstance(event, e.RoundStart) + screen.told(told, self.ink)
                    self.moved = (self.name, told.cards) if line.player == self.name else None

    def _take_a_decision(self, kind: str) -> None:
        view = self.tutor.view
        menu = screen.in_menu_order(self.tutor.choices(), view, self.name)
        self.unshown += ["", *(self._offer() if kind == "buy" else self._table())]
        self.unshown += screen.menu(menu, view, self.ink)
        if not self.has_played:
            self._say(screen.HOW_TO_ANSWER)
        self.has_played, queried = True, None
        while True:
            text = self._answer(_PROMPTS[kind], menu)
            try:
                actions = read_move(text, self.name, view, menu)
                if actions != queried and (doubt := self.tutor.doubt(actions, menu)):
                    self.unshown += screen.second_thought(doubt, self.ink)
                    queried = actions
                elif self._tries(actions):
                    return
            except UpcardError as error:
                self.unshown += screen.mistake(error, self.ink)
            if self.tutor.view != view:
                return

    def _tries(self, actions: Actions) -> bool:
        """Plays a move if it is legal. What follows a draw is judged only once the card is in the hand."""
        starts = isinstance(actions[0], e.Draw | e.Take)
        now, later = (actions[:1], actions[1:]) if starts else (actions, ())
        if fault := self.tutor.objection(now):
            self.unshown += screen.refusal(fault, self.tutor.view, self.ink)
            return False
        for action in now:
            if not isinstance(action, e.GoOut):
                self._play(action)
        while later and (question := self.dealer.waiting) and question.kind == "buy":
            self._bot_moves(question.player)
        return self._tries(later) if later and self.dealer.waiting == (self.name, "play") else True

    # ---- Asking and showing

    def _answer(self, prompt: str, menu: list[Choice]) -> str:
        """The next answer that is not a command."""
        while True:
            self._show()
            words = [*screen.VERBS, *screen.COMMANDS, *map(printable, self.sitting.bots)]
            text = self.ask(prompt, words)
            if text is None or text.casefold() in STOP_WORDS:
                raise Stopped
            if (lines := self._command(text.casefold(), menu)) is None:
                return text
            self.unshown += lines

    def _command(self, word: str, menu: list[Choice]) -> list[str] | None:
        view, ink = self.tutor.view, self.ink
        match word:
            case "hint" | "h" if self.dealer.waiting:
                return screen.hint(self.tutor.hint(), menu, self.tutor.odds(), ink)
            case "help" | "?":
                return screen.help_lines(self.dealer.rules)
            case "rules":
                return rules_lines(Rulebook(self.dealer.rules, len(view.hands)), ink)
            case "table" | "hand":
                return self._table() + screen.menu(menu, view, ink)
            case "scores" | "score" | "sheet":
                return self._scores()
            case "undo":
                return ["  A legal move stands, as it would at a table."]
        return None

    def _table(self) -> list[str]:
        view = self.tutor.view
        lines = table_lines(view, self.ink, self.dealer.totals, self.moved)
        return lines if view.over else lines + self._progress()

    def _offer(self) -> list[str]:
        return screen.offer(self.tutor.view, self.name, self.ink) + self._progress()

    def _progress(self) -> list[str]:
        return screen.progress(self.tutor.progress(), self.tutor.view, self.name, self.ink)

    def _scores(self) -> list[str]:
        report = self.sitting.saved().report
        if not any(round_.ended for round_ in report.rounds):
            return ["  No round has been scored yet."]
        return sheet_lines(report, self.dealer.rules, self.ink)

    def _say(self, *paragraphs: str) -> None:
        for text in paragraphs:
            self.unshown += wrapped(text, self.ink)

    def _show(self) -> None:
        self.sitting.save()
        lines, self.unshown = self.unshown, []
        for line in lines:
            print(line)
