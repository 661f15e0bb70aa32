"""The Lark parsers for `grammars/rummy.lark`."""

import io
from functools import cache
from importlib.resources import files

from lark import Lark, Token, Tree

Node = Tree[Token]

_SPOKEN_PART = "\n// ===="


def _source() -> str:
    return files("notation.grammars").joinpath("rummy.lark").read_text(encoding="utf-8")


def _compiled(name: str, grammar: str, start: list[str]) -> Lark:
    """The phone app's build puts a parser beside the grammar, since compiling one there takes seconds."""
    # Lark's own cache is left off: it unpickles a file with a guessable name from the temporary folder.
    if (ready := files("notation.grammars") / f"{name}.parser").is_file():
        return Lark.load(io.BytesIO(ready.read_bytes()))
    return Lark(grammar, parser="lalr", start=start, maybe_placeholders=False)


@cache
def parser() -> Lark:
    """For the written notation, which is the grammar's first part."""
    written, _, _ = _source().partition(_SPOKEN_PART)
    return _compiled("written", written, ["header", "statement", "phrase"])


@cache
def spoken_parser() -> Lark:
    """For the whole grammar, which takes several times as long to compile."""
    return _compiled("spoken", _source(), ["statement", "phrase"])


def pattern(terminal: str) -> str:
    """The regular expression of one of the written notation's terminals."""
    return parser().get_terminal(terminal).pattern.to_regexp()


def tokens(node: Node, *types: str) -> list[Token]:
    """The tokens under a node, in order; only those of the given types, if any are given."""
    found: list[Token] = []
    for child in node.children:
        if isinstance(child, Tree):
            found += tokens(child, *types)
        elif not types or child.type in types:
            found.append(child)
    return found


def branches(node: Node) -> list[Node]:
    return [child for child in node.children if isinstance(child, Tree)]


def columns(first: Token, last: Token) -> tuple[int, int]:
    """From the start of one token to the end of another, counted from 1."""
    return (first.start_pos or 0) + 1, (last.start_pos or 0) + len(last.rstrip()) + 1
