"""One line of input: edited and completed on a terminal, read plainly from a pipe."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Protocol

from notation.safe import printable

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import Completer


class Asker(Protocol):
    def __call__(self, prompt: str, words: Iterable[str] = ()) -> str | None:
        """The answer, or None after Ctrl-C or at the end of input. Tab completes the `words`."""


def asker() -> Asker:
    """The way to ask whoever is at standard input. It keeps a history of their answers."""
    return _Editor() if at_terminal() else _ask_plainly


def at_terminal() -> bool:
    """Whether somebody types at a terminal that can move its cursor."""
    is_typed = sys.stdin is not None and sys.stdin.isatty()
    return is_typed and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def completions(text: str, words: Iterable[str]) -> Iterator[tuple[str, int]]:
    """Each word or phrase that the end of the text begins, with the number of characters that it replaces."""
    starts = [at for at in range(len(text)) if (at == 0 or text[at - 1] in " ,;:") and text[at] != " "]
    for start in starts if text.strip() else [len(text)]:
        begun = text[start:]
        if found := [word for word in words if word.casefold().startswith(begun.casefold())]:
            yield from ((word, len(begun)) for word in found)
            return


def _ask_plainly(prompt: str, words: Iterable[str] = ()) -> str | None:
    print(prompt, end="", flush=True)
    try:
        answer = _read_line()
    except KeyboardInterrupt:
        answer = None
    if answer is None or not sys.stdin.isatty():
        # Nothing echoes a pipe, and a transcript without the answers would make no sense.
        print(printable(answer or ""))
    return answer


def _read_line() -> str | None:
    if sys.stdin is None:
        return None
    line = sys.stdin.buffer.readline()
    encoding = sys.stdin.encoding if sys.stdin.isatty() else "utf-8-sig"
    return line.decode(encoding, "replace").strip() if line else None


class _Editor:
    def __init__(self) -> None:
        self._session: PromptSession[str] | None = None
        self._words: tuple[str, ...] = ()

    def __call__(self, prompt: str, words: Iterable[str] = ()) -> str | None:
        self._words = tuple(dict.fromkeys(map(printable, words)))
        self._session = self._session or _session(lambda: self._words)
        sys.stdout.flush()
        try:
            return self._session.prompt(prompt).strip()
        except (KeyboardInterrupt, EOFError):
            return None


def _session(words: Callable[[], Iterable[str]]) -> "PromptSession[str]":
    from prompt_toolkit import PromptSession
    from prompt_toolkit.output import create_output
    from prompt_toolkit.shortcuts import CompleteStyle

    output = create_output()
    # A prompt of one line need not know where the cursor is, and a terminal that never says makes it wait.
    output.enable_cpr = False  # type: ignore[attr-defined]
    return PromptSession(
        completer=_completer(words),
        complete_style=CompleteStyle.READLINE_LIKE,
        complete_while_typing=False,
        output=output,
    )


def _completer(words: Callable[[], Iterable[str]]) -> "Completer":
    from prompt_toolkit.completion import CompleteEvent, Completer, Completion
    from prompt_toolkit.document import Document

    class Words(Completer):
        def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
            for word, length in completions(document.text_before_cursor, words()):
                yield Completion(f"{word} ", -length, display=word)

    return Words()
