"""What `record` says to the scorekeeper."""

from notation import message as m
from notation.diagnostics import UnreadableError, UpcardError
from notation.message import Message
from notation.text.mistakes import VERBS
from notation.text.names import ROUND_WORDS
from notation.words import counted
from replay.referee.report import GameReport
from replay.referee.scoring.hand_score import HandScore
from replay.rules import round_words
from replay.rules.presets import MAIN_GAMES, USUAL_TABLE, make_rules, preset_names
from replay.rules.ruleset import Rules
from replay.sessions.blocks import Block, HelpTopic, Misread, Standing, Standings, paragraph
from replay.sessions.record.wanted import Subject, Wanted, empty_handed
from replay.sessions.screen import Choice, Question, numbered
from replay.teaching.narration.cards import added_up
from replay.teaching.narration.outcome import result_sentence

COMMAND_WORDS = ("help", "undo", "keep", "sheet", "new", "quit", "change", "rename", "seat")
HOW_TO_ANSWER: dict[Subject, str] = {
    "game": "type the game's number or its name",
    "players": "type the names in the order of the seats, such as `Ann, Ben, Cat`",
    "hand": "type the cards left, with spaces between them (`K 4 JK`), or the score (`37`)",
    "score": "type the score, such as `37`",
    "first": "type the name of the player who went out first",
    "turn": "type a move, such as `draws, discards 9s`; `help` lists more",
    "between": "press Enter for the next round, or type a `scores:` line",
    "over": "the game is over: `new` starts another, `undo` takes a line back, and Enter ends",
}
INTRODUCTION = (
    "After each round, type the cards left in each hand (`K 4 JK`) or its score (`37`). Press Enter for "
    "whoever went out. `undo` takes an answer back, and `help` shows the rest, house rules too."
)
KEEP_OR_CORRECT = (
    "Not written yet. Type it again to correct it, or `keep` if the table really played it that way."
)
_HELP = {
    "At the end of a round": {
        "K 4 JK": "the cards left in the hand; suits are not needed",
        "two kings and a 5": "or in words",
        "Enter, or 0": "no cards left",
        "37, or 4 points": "the score, if you have added it up",
        "Ben K 4": "another player's hand, out of order",
    },
    "At any time": {
        "change round 3 Ben 12": "another score, or other cards, for an earlier round",
        "rename Ben to Benny": "another name, in the whole game",
        "seat Dev after Ann": "another seat; `seats: Ann, Cat, Ben` gives them all",
        "Ben buys": "count a buy; `Ben bought 2` gives the round's count",
        "Ben deals": "who deals this round",
    },
    "Or any line of the notation; the name of the player in turn may be left out": {
        "scores: Ann 0, Ben 12": "a whole round at once",
        "draws, discards 9s": "a turn: takes, melds [5h 5c JK], lays off 8h, goes out",
        "Ben buys 9s": "a buy, out of turn",
        "Ben gets +10": "a penalty or a bonus",
        "Dev joins": "a newcomer; also: Ben sits out, Ben leaves, misdeal, stalemate",
        "round 5": "another round than the next",
        "rule out-bonus: 5": "a house rule; `upcard rules GAME` lists them",
        "note: any remark": "also: date: 2026-07-12, place: The lake house",
    },
    "Commands": {
        "undo": "take the last answer back",
        "keep": "write a line although it breaks a rule",
        "sheet": "all the scores so far",
        "new": "start another game in this file",
        "quit": "stop; the same command goes on later",
    },
}


def help_blocks() -> list[Block]:
    topics = (HelpTopic(heading=heading, rows=tuple(rows.items())) for heading, rows in _HELP.items())
    return [*topics, paragraph("Tab completes names and verbs. The up arrow brings an answer back.")]


def menu_of_games() -> list[str]:
    return sorted(preset_names(), key=lambda name: name not in MAIN_GAMES)


def _prompt(wanted: Wanted) -> str:
    alone = {"game": "Which game", "players": "Who plays", "over": "Game over (Enter ends)"}
    if wanted.subject in alone:
        return alone[wanted.subject]
    rules, player = wanted.draft.table.rules, wanted.player
    asked = {
        "hand": f"{player}'s cards left",
        "score": f"{player}'s score",
        "first": "who went out first",
        "turn": f"{player}'s turn" if player else "who starts, and their move",
        "between": "is over; Enter goes on",
    }
    name = round_words.short_name(rules.number, rules.is_tiebreak)
    return f"{name} ({round_words.tag(rules)}) {asked[wanted.subject]}"


def question_for(wanted: Wanted) -> Question:
    choices: tuple[Choice, ...] = ()
    words = (*wanted.draft.log.players, *VERBS, *ROUND_WORDS, "rule", *COMMAND_WORDS)
    if wanted.subject == "game":
        games = [make_rules(name, USUAL_TABLE) for name in menu_of_games()]
        choices, words = (
            numbered(f"{game.title} ({game.rounds} rounds)" for game in games),
            tuple(menu_of_games()),
        )
    elif wanted.subject == "first":
        choices = tuple(Choice(id=name, label=Message(m.player(name))) for name in empty_handed(wanted.draft))
    elif wanted.subject == "players":
        words = ()
    prompt = f"{_prompt(wanted)}> "
    return Question(topic=wanted.subject, prompt=prompt, player=wanted.player, choices=choices, words=words)


def scored(player: str, points: int) -> Message:
    return Message(m.player(player), f": {counted(points, 'point')}")


def hand_added_up(player: str, score: HandScore) -> Message:
    """`Ann: K (13) + 4 + JK (50) = 67 points`"""
    if len(score.cards) == 1 and not score.extra:  # it may have been typed as a number
        (card,) = score.cards
        wild = "the wild " if card.rank in score.rules.wild_ranks else ""
        return Message(
            m.player(player), ": one card, ", wild, card, f", costs {counted(score.points, 'point')}"
        )
    total = f" = {counted(score.points, 'point')}" if score.cards or score.extra else ""
    return Message(m.player(player), ": ", added_up(score), total)


def standings(report: GameReport) -> Standings:
    round_, totals = report.rounds[-1], report.totals
    players = (
        Standing(
            name=name,
            has_played=name not in round_.absent,
            score=round_.counted(name),
            total=totals[name],
            leads=name in report.leaders,
        )
        for name in sorted(report.players, key=lambda name: (totals[name] is None, totals[name] or 0))
    )
    return Standings(
        round=round_words.short_name(round_.round, round_.tiebreak).lower(), players=tuple(players)
    )


def final_result(report: GameReport, rules: Rules) -> Message:
    can_play_off = len(report.winners) > 1 and rules.tiebreak
    return m.sentences(
        result_sentence(report), "type `round tiebreak` to play it off" if can_play_off else None
    )


def misread(error: UpcardError, text: str) -> Misread:
    columns = error.columns if isinstance(error, UnreadableError) and error.columns != (1, 1) else None
    return Misread(text=text, message=str(error), columns=columns, help=getattr(error, "help", None))
