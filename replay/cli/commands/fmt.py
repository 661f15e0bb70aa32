"""`upcard fmt`"""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from replay.sources.formatting import Formatted

Logs = Annotated[
    list[str],
    typer.Argument(
        metavar="PATH",
        help="Logs or folders. - and sample:NAME go to standard output.",
        show_default=False,
    ),
]
Check = Annotated[
    bool, typer.Option("--check", help="Change nothing; end with status 1 if a file would change.")
]
Diff = Annotated[bool, typer.Option("--diff", help="As --check, and print what would change.")]


def command(paths: Logs, check: Check = False, diff: Diff = False) -> None:
    """Rewrite logs in the written spelling, with their comments."""
    from replay.sources.kinds import LOG_SUFFIXES
    from replay.sources.paths import file_names
    from replay.views.terminal.progress import Progress

    act = _show_changes if diff else _name_if_changed if check else _rewrite
    with Progress("files read", paths) as progress:
        statuses = [_format(name, act) for name in progress.counted(file_names(paths, LOG_SUFFIXES))]
    raise typer.Exit(max(statuses))


def _format(name: str, act: Callable[["Formatted"], int]) -> int:
    """The exit status for one file."""
    from pathlib import Path

    from notation.diagnostics import UnreadableError
    from replay.sources.formatting import formatted
    from replay.sources.paths import shown_name
    from replay.views.terminal.problems import Problems, say

    problems, shown = Problems(), shown_name(name)
    try:
        with formatted(name, problems.tell) as file:
            if not problems.errors:
                return act(file)
        say(f"{shown}: left as it is")
    except UnreadableError as error:
        problems.tell(shown, error.diagnostic())
    except BrokenPipeError:
        raise
    except OSError as error:
        cause = "this folder has no .rummy files" if Path(name).is_dir() else (error.strerror or str(error))
        say(f"{shown}: cannot be formatted: {cause.lower()}")
    return 2


def _rewrite(file: "Formatted") -> int:
    from pathlib import Path

    from replay.sources.paths import STANDARD_INPUT
    from replay.views.terminal.problems import print_text, say

    if file.name == STANDARD_INPUT or not Path(file.name).is_file():
        print_text(file.lines())
    elif file.changed:
        file.save()
        say(f"{file.name}: formatted")
    return 0


def _name_if_changed(file: "Formatted") -> int:
    from replay.views.terminal.problems import print_text

    if changed := file.changed:
        print_text([f"{file.name}: would be formatted\n"])
    return int(changed)


def _show_changes(file: "Formatted") -> int:
    from replay.views.terminal.problems import print_text

    if changed := file.changed:
        print_text(file.diff() if sys.stdout.isatty() else file.patch())
    return int(changed)
