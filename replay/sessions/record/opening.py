"""Getting a file ready to be kept: mending a write that was cut short, and applying the command's options."""

from dataclasses import dataclass

from notation.diagnostics import ReadCode, UpcardError
from notation.words import counted, listed, quoted
from replay.referee.codes import Code
from replay.rules.presets import House, preset_named, slug
from replay.sessions.draft import Draft
from replay.sessions.record import header
from replay.sessions.record.wanted import next_wanted


@dataclass(frozen=True, slots=True)
class RecordOptions:
    """What is answered before the first question."""

    game: str | None = None
    players: str | None = None
    house: House = ()


def opened(name: str, text: str, options: RecordOptions) -> tuple[Draft, list[str]]:
    """The lines to go on from, and what to say about them. Raises `UpcardError`."""
    draft, remarks = _mended(name, text)
    if draft.log.players:
        remarks.insert(0, _where_it_stands(draft))
    before, draft = draft, _with_options(draft, options)
    miscounts = [fault for fault in draft.faults_since(before) if fault.code == Code.PLAYER_COUNT]
    for problem in draft.unreadable + miscounts:
        raise UpcardError(f"{problem.message}{f'; {problem.help}' if problem.help else ''}")
    return draft, remarks


def _mended(name: str, text: str) -> tuple[Draft, list[str]]:
    """The file's lines, with half a last line made a comment. Raises `UpcardError` for any other damage."""
    draft, remarks = Draft.of(name, text), []
    last = draft.lines[-1] if text and not text.endswith("\n") else ""
    aside = draft.replaced(len(draft.lines), [f"# cut short: {last}"])
    is_ours = len(draft.lines) > 1 or "game: ".startswith(last[:6])
    if last and draft.unreadable and is_ours and not aside.unreadable:
        return aside, [f"The last line, {quoted(last)}, was cut short. It is now a comment: type it again."]
    for problem in draft.unreadable:
        if draft.log.game is None and problem.code == ReadCode.MISSING_HEADER:
            raise UpcardError(f"{draft.name} is not a log, so it is left as it is; name a new file")
        help = f"mend it (`upcard check {draft.name}` explains), or name a new file"
        raise UpcardError(f"{draft.name}:{problem.line}: {problem.message}; {help}")
    if last.partition("#")[0].strip():
        cure = "`undo` takes it back" if draft.log.rounds else "type it again"
        remarks.append(f"The last line, {quoted(last, 70)}, may have been cut short. If so, {cure}.")
    return draft, remarks


def _where_it_stands(draft: Draft) -> str:
    words = f"{draft.name} has a game of {draft.rules.title} for {listed(draft.log.players)}."
    if errors := draft.report.errors:
        words += f" `upcard check` shows its {counted(len(errors), 'fault')}."
    statements = [line.text.strip() for line in draft.log.lines() if line.events]
    return f"{words} It ends with {quoted(statements[-1], 70)}." if draft.log.rounds else words


def _with_options(draft: Draft, options: RecordOptions) -> Draft:
    names = header.split_names(options.players) if options.players is not None else None
    if options.game and next_wanted(draft).subject in ("game", "players", "over"):
        draft = header.new_game(draft, options.game).draft
    if draft.log.game is None:
        if names is not None or options.house:
            raise UpcardError("--players and house rules need --game; or leave them out, and be asked")
        return draft
    _check_same_game(draft, options.game, names)
    for name, value in options.house:
        if {slug(option): text for option, text in draft.game.house}.get(slug(name)) != value:
            draft = header.with_rule(draft, name, value).draft
    return draft if names is None or draft.log.players else header.with_players(draft, names).draft


def _check_same_game(draft: Draft, game: str | None, names: list[str] | None) -> None:
    players = list(draft.log.players)
    is_other_game = game and preset_named(game) != preset_named(draft.log.game or "")
    if players and (is_other_game or (names and [draft.names.find(name) for name in names] != players)):
        message = f"{draft.name} ends with a game of {draft.rules.title} for {listed(players)}"
        raise UpcardError(f"{message}; leave out --game and --players to go on with it, or name a new file")
