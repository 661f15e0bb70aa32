"""A game against the bots, with a tutor."""

from collections.abc import Iterable, Iterator

from notation import events as e
from notation import message as m
from notation.diagnostics import UpcardError
from notation.log import Line
from notation.message import Message
from notation.words import written
from replay.analysis.advice.review import advise
from replay.engine.bots import BOTS
from replay.referee.live.secrets import as_seen_by
from replay.referee.live.snapshot import Snapshot
from replay.sessions.blocks import (
    CHOICES,
    GAP,
    TABLE,
    Block,
    Cue,
    HelpTopic,
    RulesBlock,
    SheetBlock,
    paragraph,
)
from replay.sessions.commands import STOP_WORDS, Choose, Command, GiveCards, Next, PlayOn, Quit, Say, Undo
from replay.sessions.draft import Draft
from replay.sessions.play import words
from replay.sessions.play.setup import PlayOptions, set_up
from replay.sessions.screen import Conversation, Question, numbered
from replay.sessions.table import Moved, ShownTable, shown_table
from replay.teaching.narration.narrator import Narrator
from replay.teaching.narration.score_sheet import score_sheet
from replay.teaching.tutor.choices import MELDING, Actions, MenuMove, Tutor
from replay.teaching.tutor.typed import read_move

_PROMPTS = {"draw": "Draw or take> ", "play": "Your move> ", "buy": "Buy it? (y/N)> "}
# The table, the end of the move before, or the end of the round says these.
_UNTOLD = (e.Deal, e.Reshuffle, e.GoOut, e.Show, e.Scores, e.Totals, e.Winner)


class PlaySession(Conversation):
    def __init__(self, file: str, text: str = "", options: PlayOptions | None = None) -> None:
        """Goes on from the text of the log called `file`, or deals a new game. Raises `UpcardError`."""
        super().__init__()
        self.start = Draft.of(file, text)
        self.game = set_up(self.start, options or PlayOptions())
        self.dealer, self.name = self.game.dealer, self.game.name
        self.tutor, self.narrator = Tutor(self.dealer, self.name), Narrator()
        self.menu: list[MenuMove] = []
        self.moved: Moved | None = None
        self.queried: Actions | None = None
        """A discard that looked like a slip, and is played if it is given again."""
        self.planned: Actions = ()
        """What was typed after a draw. It is judged only once the card is in the hand."""
        self.has_played = False
        self._welcome()
        self._go_on()

    def saved(self) -> str:
        return "".join(line + "\n" for line in self.game.above) + self.dealer.text()

    def _draft(self) -> Draft:
        """The game with the line numbers that it has in its file."""
        return Draft.of(self.start.name, self.saved())

    def table(self) -> ShownTable:
        return shown_table(self.tutor.view, self.dealer.totals, self.moved)

    def question(self) -> Question | None:
        if self.dealer.finished:
            prompt, choices = "Review the game? (1, 2, or Enter to end)> ", numbered(words.REVIEWS)
            return Question(topic="review", prompt=prompt, choices=choices, words=("advice", "replay"))
        completions = (*words.PLAY_WORDS, *self.game.bots)
        if not (awaited := self.dealer.waiting):
            return Question(topic="next-round", prompt="Press Enter for the next round> ", words=completions)
        if awaited.player != self.name:
            return None
        choices = words.menu_choices(self.menu, self.tutor.view)
        prompt = _PROMPTS[awaited.kind]
        return Question(
            topic=awaited.kind, prompt=prompt, player=self.name, choices=choices, words=completions
        )

    def take(self, command: Command) -> None:
        awaited = self.dealer.waiting
        is_a_bots_move = awaited is not None and awaited.player != self.name
        match command:
            case Quit():
                self._stop()
            case Next() if awaited and is_a_bots_move:
                self._bot_moves(awaited.player)
            case _ if is_a_bots_move:
                self.refuse(command)
            case Next() if not awaited:
                self._typed("")
            case Say(text=text):
                self._typed(text.strip())
            case Choose(choice=choice):
                self._typed(choice)
            case GiveCards(cards=cards) if cards and awaited:
                self._typed(f"{'discard' if len(cards) == 1 else 'meld'} {written(cards)}")
            case PlayOn(cards=cards, player=owner, meld=number) if awaited:
                self._attempt((e.LayOff(cards=cards, on=owner, meld=number),))
            case Undo():
                self._typed("undo")
            case _:
                self.refuse(command)

    def _welcome(self) -> None:
        others = m.listed(Message(m.player(name), f" ({kind})") for name, kind in self.game.bots.items())
        self.say(
            Message(f"{self.dealer.rules.title}. You are ", m.player(self.name), ", against ", others, ".")
        )
        self.said += map(paragraph, self.game.remarks)
        aim = "The lowest total wins."
        self.say(f"The game is saved in {self.start.name} as you play. {aim}", by_touch=aim)
        self.said += words.meld_rules(self.tutor.view)
        if not self.start.lines:
            round_ = self.dealer.live.log.rounds[-1]
            self._tell([round_.heading, *round_.lines], self.tutor.view)

    def _stop(self) -> None:
        self.is_over, file = True, self.start.argument
        if self.dealer.finished:
            commands = (f"upcard replay {file}", ""), (f"upcard check --advice {file}", "")
            self.said.append(HelpTopic(heading="To look back later:", rows=commands))
        else:
            self.said.append(
                HelpTopic(heading=f"The game is saved. To go on with it: upcard play {file}", rows=())
            )

    # ---- From one move to the next

    def _go_on(self) -> None:
        """Says what the table has come to, after a move."""
        awaited = self.dealer.waiting
        if awaited and awaited.player != self.name:
            return
        planned, self.planned = self.planned, ()
        if awaited is None:
            self._close_round()
        elif planned and awaited.kind == "play" and self._tries(planned):
            self._go_on()
        else:
            self._ask_for_a_move(awaited.kind)

    def _ask_for_a_move(self, kind: str) -> None:
        self.menu, self.queried = self.tutor.choices(), None
        self.said += [GAP, *(words.offer_to_buy(self.tutor.view, self.name) if kind == "buy" else [TABLE])]
        self.said += [*self._progress(), CHOICES]
        if not self.has_played:
            self.say(words.FIRST_ADVICE, by_touch="")
        self.has_played = True

    def _close_round(self) -> None:
        report, self.menu = self._draft().report, []
        self.said += [GAP, words.narrated(self.narrator.close(report.rounds[-1], self.tutor.view))]
        if self.dealer.finished:
            self.said += [GAP, SheetBlock(sheet=score_sheet(report, self.dealer.rules)), GAP]
            self.said += [paragraph(words.your_result(report, self.name), "success"), CHOICES]

    def _bot_moves(self, name: str) -> None:
        bot = BOTS[self.game.bots[name]]
        self._play(bot(self.dealer.view(name), name, self.game.bot_chance).action)
        self._go_on()

    def _play(self, action: e.Action) -> None:
        before = self.tutor.view
        self._tell(self.dealer.play(action), before)

    def _tell(self, lines: Iterable[Line], before: Snapshot) -> None:
        after = self.tutor.view
        for line in lines:
            for event in as_seen_by(self.name, line).events:
                if isinstance(event, e.RoundStart):
                    self.said.append(GAP)
                if not isinstance(event, _UNTOLD):
                    told = self.narrator.tell(line.player, event, before, after)
                    self.said.append(words.narrated(told))
                    self.moved = Moved(self.name, told.cards) if line.player == self.name else None

    # ---- Answers

    def _typed(self, text: str) -> None:
        word = text.casefold()
        if word in STOP_WORDS:
            self._stop()
        elif self.dealer.finished:
            self._review(word)
        elif (blocks := self._command(word)) is not None:
            self.said += blocks
        elif self.dealer.waiting:
            self._move(text)
        elif text:
            self.say("The round is over. Press Enter to go on, or type `quit`.")
        else:
            lines = self.dealer.deal()
            self._tell(lines, self.tutor.view)
            self._go_on()

    def _move(self, text: str) -> None:
        try:
            actions = read_move(text, self.name, self.tutor.view, self.menu)
        except UpcardError as error:
            self.said.append(words.not_played(error))
        else:
            self._attempt(actions)

    def _attempt(self, actions: Actions) -> None:
        if actions != self.queried and (doubt := self.tutor.doubt(actions, self.menu)):
            typed = Message(
                doubt,
                ": choice 1" * (self.menu[0].kind in MELDING),
                ". If you mean this discard, type it again.",
            )
            self.say(typed, "caution", "Wait", m.sentences(doubt, "if you mean it, tap Discard again"))
            self.queried = actions
        elif self._tries(actions):
            self._go_on()

    def _tries(self, actions: Actions) -> bool:
        """Plays a move if it is legal, as far as its draw if it has one."""
        starts = isinstance(actions[0], e.Draw | e.Take)
        now, later = (actions[:1], actions[1:]) if starts else (actions, ())
        try:
            fault = self.tutor.objection(now)
        except UpcardError as error:
            self.said.append(words.not_played(error))
            return False
        if fault:
            self.said += words.refused(fault, self.tutor.view)
            return False
        for action in now:
            if not isinstance(action, e.GoOut):
                self._play(action)
        self.planned = later
        return True

    def _command(self, word: str) -> list[Block] | None:
        match word:
            case "hint" | "h" if self.dealer.waiting:
                return [words.hint_for(self.tutor.hint(), self.menu, self.tutor.odds())]
            case "help" | "?":
                return words.help_on_moves(self.dealer.rules)
            case "rules":
                return [RulesBlock(rules=words.rulebook_at(self.tutor.view).page())]
            case "table" | "hand":
                return [TABLE, *self._progress(), CHOICES] if self.dealer.waiting else [TABLE]
            case "scores" | "score" | "sheet":
                sheet = score_sheet(self._draft().report, self.dealer.rules)
                return [
                    SheetBlock(sheet=sheet)
                    if sheet.rounds
                    else paragraph("No round has been scored yet.", "echo")
                ]
            case "undo":
                return [paragraph("A legal move stands, as it would at a table.", "echo")]
        return None

    def _progress(self) -> Iterator[Block]:
        return words.progress(self.tutor.nearness(), self.tutor.view, self.name)

    def _review(self, word: str) -> None:
        if word in ("1", "advice", "y", "yes"):
            self.said += words.advice_for(advise(self._draft().game), self.name)
        elif word in ("2", "replay"):
            self.said.append(Cue(what="replay"))
        elif word in ("", "n", "no", "q"):
            self._stop()
