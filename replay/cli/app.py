"""The `upcard` command. Each subcommand is the function `command` in the module of its name."""

import atexit
import gc
import os
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from replay.cli.streams import prepare_streams

COMMANDS = {
    "web": "At the table",
    "check": "Audit",
    "score": "Audit",
    "record": "Audit",
    "stats": "Audit",
    "infer": "Audit",
    "referee": "Audit",
    "convert": "Convert",
    "fmt": "Convert",
    "schema": "Convert",
    "ask": "Analyse",
    "best": "Analyse",
    "odds": "Analyse",
    "simulate": "Analyse",
    "rules": "Learn",
    "replay": "Learn",
    "learn": "Learn",
    "play": "Learn",
}
"""Each command, with the panel of `--help` that lists it."""

INTERRUPTED = 130
CANNOT_GO_ON = 2
_TAKE_CARDS = {"ask", "best"}


def _without_types(parameters: list[Any]) -> list[Any]:
    """Typer's help would put `<bool>` beside a flag, and `<list[str]>` beside a `PATH`."""
    for each in parameters:
        if each.param_type_name == "argument" or each.is_flag:
            each.display_type_rich = lambda ctx: None
    return parameters


class _Command(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_types(super().get_params(ctx))


class _Group(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return _without_types(super().get_params(ctx))


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"upcard {version('upcard')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """The referee for Five Crowns, Shanghai and other rummy games.

    Try it on a sample: upcard check sample:mistakes
    """


def build(commands: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        cls=_Group,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    for name in commands:
        app.command(name, cls=_Command, rich_help_panel=COMMANDS[name])(
            import_module(f"replay.cli.commands.{name}").command
        )
    return app


def _fail(message: str) -> None:
    from notation.safe import printable

    print(f"upcard: {printable(message)}", file=sys.stderr)
    sys.exit(CANNOT_GO_ON)


def _run() -> None:
    called = [name for name in sys.argv[1:2] if name in COMMANDS]
    # On Windows, Typer expands `~`, `*` and `?` if it reads the arguments itself. `J*` and `9?` are cards.
    given = [*map(os.path.expanduser, sys.argv[1:])] if _TAKE_CARDS.intersection(called) else None
    try:
        build(called or COMMANDS)(given, prog_name="upcard")
    except SystemExit as stop:
        # Typer turns a closed pipe into status 1, which here would say that a rule was broken.
        if isinstance(stop.__context__, BrokenPipeError):
            raise stop.__context__ from None
        raise
    finally:
        sys.stdout.flush()


def main() -> None:
    # Games make many small objects and no cycles, so collecting often only costs time.
    gc.set_threshold(200_000, 20, 100)
    atexit.register(gc.freeze)  # nor is there any point in collecting them all at the end
    from notation.diagnostics import UpcardError

    if sys.stdout is None:
        _fail("standard output is closed")
    prepare_streams()
    try:
        _run()
    except UpcardError as error:
        help = getattr(error, "help", None)
        _fail(f"{error}; {help}" if help else str(error))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except OSError as error:
        if not error.filename:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would flush, and fail, again at exit
        cause = "the output was closed early" if isinstance(error, BrokenPipeError) else error.strerror
        _fail(f"{error.filename}: {cause}" if error.filename else cause or str(error))
